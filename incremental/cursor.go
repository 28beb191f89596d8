package incremental

import (
	"math"
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// noLimit is where the next edit starts, after the last.
const noLimit = math.MaxInt

// A cursor stands at one stored node of the old tree, chunks included. It keeps
// its path, so a move costs the distance in the tree and not the depth.
type cursor struct {
	path    []place // from the root down; the last is where the cursor stands
	visited int
	ahead   intactRun
}

// A place is part index of parent.
type place struct {
	parent        *stored.Node
	before        *stored.Node // the last node with tokens before it in the text, if any
	index, offset int
}

func (pl *place) node() *stored.Node { return pl.parent.Part(pl.index) }

// state returns the lexer's state before the place.
func (pl *place) state() (s syntax.LexState) {
	if pl.before != nil {
		s = pl.before.State()
	}
	return s
}

func (c *cursor) reset(root *stored.Node) {
	c.path, c.visited = append(c.path[:0], place{parent: root}), 0
	c.ahead.offsets = c.ahead.offsets[:0]
}

// release lets go of the old tree.
func (c *cursor) release() {
	const keep = 64
	clear(c.path[:cap(c.path)])
	if cap(c.path) > keep {
		c.path = nil
	}
	if cap(c.ahead.offsets)+cap(c.ahead.passed) > 16*keep {
		c.ahead = intactRun{}
	}
}

func (c *cursor) top() *place { return &c.path[len(c.path)-1] }

// seek moves to the outermost node that starts at offset and is not empty, or
// else to the token that holds offset, which must lie before the end.
func (c *cursor) seek(offset int) *place {
	var outer place // that of the top's parent
	if top := c.top(); top.offset < offset && offset < top.offset+top.node().Width() && top.node().NumParts() == 0 {
		return top // as for each piece of a token's trivia
	}
	depth := len(c.path)
	for ; depth > 1; depth-- {
		if start := c.path[depth-2].offset; start < offset && offset < start+c.path[depth-1].parent.Width() {
			outer = c.path[depth-2]
			break
		}
	}
	c.path = c.path[:depth]
	if top := c.top(); offset < top.offset {
		top.index, top.offset, top.before = 0, outer.offset, outer.before
	}
	c.advance(offset)
	for c.top().offset < offset && c.descend(offset) {
	}
	return c.top()
}

// descend moves to the part of the current node that holds offset, and reports
// false if the node has no parts.
func (c *cursor) descend(offset int) bool {
	top := *c.top()
	n := top.node()
	if n.NumParts() == 0 {
		return false
	}
	c.path = append(c.path, place{n, top.before, 0, top.offset})
	c.visited++
	if top.offset+n.Part(0).Width() <= offset {
		c.advance(offset)
	}
	return true
}

// advance moves over the parts that end at or before offset.
func (c *cursor) advance(offset int) {
	top := c.top()
	index, end, last := top.index, top.offset, top.before
	for n := range top.parent.Parts(index) {
		if n.HasTokens() {
			if end+n.Width() > offset {
				break
			}
			end, last = end+n.Width(), n
		}
		index++
	}
	if index != top.index {
		c.visited += index - top.index
		top.index, top.offset, top.before = index, end, last
	}
}

// firstToken moves down to the first token of the current node, which must have one. It
// reports whether that starts a part of a list.
func (c *cursor) firstToken() (token *stored.Node, startsPart bool) {
	at := *c.top()
	for n := at.node(); ; c.path = append(c.path, at) {
		c.visited++
		startsPart = startsPart || at.parent.Unit() != 0
		if n.IsToken() {
			return n, startsPart
		}
		at.parent = n
		at.index, n = n.NextWithTokens(0)
	}
}

// nextToken moves from a token to the one after it, and returns as firstToken does.
func (c *cursor) nextToken() (token *stored.Node, startsPart bool) {
	last := c.top().node()
	end := c.top().offset + last.Width()
	for {
		top := c.top()
		if index, n := top.parent.NextWithTokens(top.index + 1); n != nil {
			top.index, top.offset, top.before = index, end, last
			return c.firstToken()
		}
		c.path = c.path[:len(c.path)-1]
	}
}

// writeText writes the old text of span.
func (c *cursor) writeText(text *strings.Builder, span syntax.Span) {
	for span.Len() > 0 {
		for c.seek(span.Start); !c.isWideAndWithin(span) && c.descend(span.Start); {
		}
		top := c.top()
		rest := top.node().Text()[span.Start-top.offset:]
		rest = rest[:min(len(rest), span.Len())]
		text.WriteString(rest)
		span.Start += len(rest)
	}
}

// isWideAndWithin reports whether the current node's text is best read at once.
func (c *cursor) isWideAndWithin(span syntax.Span) bool {
	const wide = 64
	top := c.top()
	return top.offset == span.Start && top.node().Width() > wide && top.node().Width() <= span.Len()
}
