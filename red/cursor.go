package red

import (
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Cursor walks a tree in preorder. It allocates only to grow its stack, which
// Reset keeps, and for the ancestors of a node that Node is asked for.
//
//	for c := root.Cursor(); c.Next(); {
//		if c.Kind() == wanted {
//			use(c.Node())
//		}
//	}
type Cursor struct {
	start  Node
	within syntax.Span

	// The current node. Before the first step, node is nil.
	node          *stored.Node
	offset, index int
	skip          bool

	// stack has a frame for each ancestor from start down, and for each chunk
	// on the way. Those of stack[:made] have their red node.
	stack []frame
	made  int
	depth int
}

type frame struct {
	node          *stored.Node
	next          int // the part to visit next
	offset, index int
	red           *Node // for a chunk, that of the node it is in
}

// Cursor returns a cursor that stands before n.
func (n Node) Cursor() *Cursor { return &Cursor{start: n, within: n.FullSpan()} }

// CursorIn returns a cursor that stands before n and visits only the nodes
// whose FullSpan overlaps or touches span. It passes the others in O(log n).
func (n Node) CursorIn(span syntax.Span) *Cursor { return &Cursor{start: n, within: span} }

// Reset puts the cursor before n, to visit all of it.
func (c *Cursor) Reset(n Node) {
	clear(c.stack)
	*c = Cursor{start: n, within: n.FullSpan(), stack: c.stack[:0]}
}

// Next moves to the next node or token, and reports false if there is none.
func (c *Cursor) Next() bool {
	switch {
	case c.node == nil:
		c.node, c.offset, c.index = c.start.green, int(c.start.offset), int(c.start.index)
		return c.node != nil
	case c.skip || c.node.IsToken():
		c.offset += c.node.Width()
		c.index++
	default:
		c.stack = stack.Append(c.stack, frame{node: c.node, offset: c.offset, index: c.index})
		c.index = 0
		c.depth++
	}
	c.skip = false
	for len(c.stack) > 0 && c.offset <= c.within.End {
		top := &c.stack[len(c.stack)-1]
		if top.next == top.node.NumParts() {
			c.pop()
			continue
		}
		part := top.node.Part(top.next)
		top.next++
		switch {
		case part == nil:
			c.index++
		case part.IsNote():
		case c.offset+part.Width() < c.within.Start:
			c.pass(part)
		case part.IsChunk():
			c.stack = stack.Append(c.stack, frame{node: part})
		default:
			c.node = part
			return true
		}
	}
	c.stack, c.skip = c.stack[:0], true
	return false
}

func (c *Cursor) pop() {
	last := len(c.stack) - 1
	if top := &c.stack[last]; !top.node.IsChunk() {
		c.index = top.index + 1
		c.depth--
	}
	c.stack, c.made = c.stack[:last], min(c.made, last)
}

// pass moves over a part without visiting it.
func (c *Cursor) pass(part *stored.Node) {
	c.offset += part.Width()
	if part.IsChunk() {
		c.index += part.NumChildren()
	} else {
		c.index++
	}
}

// SkipChildren makes the next step pass over what is below the current node.
func (c *Cursor) SkipChildren() { c.skip = true }

// Kind returns the kind of the current node.
func (c *Cursor) Kind() syntax.Kind { return c.node.Kind() }

// Green returns the current green node.
func (c *Cursor) Green() *green.Node { return (*green.Node)(c.node) }

// Depth returns how many levels the current node lies below the first.
func (c *Cursor) Depth() int { return c.depth }

// FullSpan returns the bytes of the current node with its outer trivia.
func (c *Cursor) FullSpan() syntax.Span { return c.withoutParent().FullSpan() }

// Span returns the bytes of the current node without its outer trivia.
func (c *Cursor) Span() syntax.Span { return c.withoutParent().Span() }

func (c *Cursor) withoutParent() Node { return Node{green: c.node, place: placeAt(c.offset, 0)} }

// Node returns the current node, which stays valid when the cursor moves on.
func (c *Cursor) Node() Node {
	parent := c.start.parent
	if c.made > 0 {
		parent = c.stack[c.made-1].red
	}
	for ; c.made < len(c.stack); c.made++ {
		f := &c.stack[c.made]
		if !f.node.IsChunk() {
			parent = &Node{f.node, parent, c.start.tree, placeAt(f.offset, f.index)}
		}
		f.red = parent
	}
	return Node{c.node, parent, c.start.tree, placeAt(c.offset, c.index)}
}
