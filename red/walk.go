package red

import (
	"iter"

	"github.com/holly-syntax/holly/internal/stored"
)

// Descendants yields n and every node and token below it, in preorder.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) { (&walker{yield: yield, branches: true}).start(n) }
}

// Tokens yields the tokens of n in order. Those of a root end with EOF.
func (n Node) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) { (&walker{yield: yield}).start(n) }
}

// maxRecursion is the depth from which a walker leaves the rest to a Cursor, which is slower.
const maxRecursion = 48

// A walker yields every node, and so needs a parent on the heap for each branch. It cuts those from
// batches. Each batch starts with a copy of the path, so a node that is kept holds on to only one.
type walker struct {
	yield    func(Node) bool
	branches bool                // they are yielded too, and not only the tokens
	path     [maxRecursion]*Node // by depth
	batch    []Node
}

func (w *walker) start(n Node) {
	if n.Exists() && (!w.branches && !n.IsToken() || w.yield(n)) && !n.IsToken() {
		w.enter(n, 0)
	}
}

// enter yields what is below a branch, and reports whether to go on.
func (w *walker) enter(n Node, depth int) bool {
	if depth == maxRecursion {
		return w.enterDeep(n)
	}
	if len(w.batch) == cap(w.batch) {
		w.nextBatch(depth)
	}
	if depth > 0 {
		n.parent = w.path[depth-1]
	}
	w.add(n, depth)
	_, more := w.parts(n.green, depth, int(n.offset), 0)
	return more
}

func (w *walker) add(n Node, depth int) {
	last := len(w.batch)
	w.batch = w.batch[:last+1]
	w.batch[last], w.path[depth] = n, &w.batch[last]
}

func (w *walker) nextBatch(depth int) {
	const least, most = 2, 255
	w.batch = make([]Node, 0, min(2*cap(w.batch)+least+depth, most))
	for i, old := range w.path[:depth] {
		n := *old
		if i > 0 {
			n.parent = w.path[i-1]
		}
		w.add(n, i)
	}
}

// parts yields those of a branch or a chunk, whose first has the given offset and index. It returns the next index.
func (w *walker) parts(n *stored.Node, depth int, offset, index int) (next int, more bool) {
	for _, part := range n.AllParts() {
		switch {
		case part == nil:
			index++
			continue
		case part.IsToken():
			parent := w.path[depth]
			more = w.yield(Node{part, parent, parent.tree, placeAt(offset, index)})
			index++
		case part.IsChunk():
			index, more = w.parts(part, depth, offset, index)
		case part.IsNote():
			continue
		default:
			parent := w.path[depth]
			child := Node{part, parent, parent.tree, placeAt(offset, index)}
			more = (!w.branches || w.yield(child)) && w.enter(child, depth+1)
			index++
		}
		if !more {
			return 0, false
		}
		offset += part.Width()
	}
	return index, true
}

func (w *walker) enterDeep(n Node) bool {
	for c := n.Cursor(); c.Next(); {
		if c.Depth() > 0 && (w.branches || c.node.IsToken()) && !w.yield(c.Node()) {
			return false
		}
	}
	return true
}
