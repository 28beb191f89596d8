package rewrite

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A shapeCheck walks the old tree, as the batch means to change it, beside the
// new one. Both stacks hold what is left to compare, the next on top. Subtrees
// and chunks that the trees share are passed whole, and separators are left out:
// a wrong one is a syntax error.
type shapeCheck struct {
	*plan
	meant, got []entry
}

// An entry is a node, nil for an empty slot, or the end of a parent. What is
// meant may also be a landing.
type entry struct {
	node      *green.Node
	offset    int
	separator syntax.Kind // of the list that it is in
	inList    bool
	anyKind   bool // a branch here or below may come back as another kind
	end       bool
	landing   *landing
}

func (e entry) isChunk() bool { return !e.end && e.node.Kind() == stored.ChunkKind }

func (p *plan) verifyShape(root red.Node) error {
	c := shapeCheck{plan: p, got: []entry{{node: root.Green()}}}
	c.meant = c.expect(nil, entry{node: p.root.Green()}, true)
	for len(c.meant) > 0 {
		meant, got := c.meant[len(c.meant)-1], c.got[len(c.got)-1]
		if !c.step(meant, got) {
			if meant.landing != nil {
				return refusal(p.root, meant.landing.origin, ErrShape, "the new code would not stay whole, or would take in its neighbours")
			}
			span := syntax.Span{Start: meant.offset, End: meant.offset}
			if !meant.end && meant.node != nil {
				span = c.view(meant).Span().Shift(meant.offset)
			}
			return refusal(p.root, span, ErrShape, "%s would become %s", c.name(meant), c.name(got))
		}
	}
	return nil
}

func (c *shapeCheck) name(e entry) string {
	switch {
	case e.end:
		return "the end of " + c.view(e).KindName()
	case e.node == nil:
		return "nothing"
	case e.node.IsToken():
		return fmt.Sprintf("%s %.40q", c.view(e).KindName(), e.node.Lexeme())
	default:
		return c.view(e).KindName()
	}
}

// view returns the node of an entry as a root, whose offsets count from its own.
func (c *shapeCheck) view(e entry) red.Node { return red.NewRoot(e.node, c.lang.Description()) }

// step compares the tops of the stacks, and reports whether they agree so far.
func (c *shapeCheck) step(meant, got entry) bool {
	switch {
	case meant.landing != nil:
		return c.matchLanding(meant)
	case meant.end && !got.isChunk() || got.end && !meant.isChunk():
		c.pop()
		return meant.end && got.end
	case meant.node == got.node && !meant.end && !got.end && !c.isTouched(meant):
		c.pop()
	case meant.isChunk() && (!got.isChunk() || meant.node.Width() >= got.node.Width()):
		c.meant = c.open(c.meant, true)
	case got.isChunk():
		c.got = c.open(c.got, false)
	case c.isLayout(meant) && c.isLayout(got):
		c.pop()
	case got.node == nil && c.view(meant).IsList(): // a list that may be absent when it is empty
		c.meant, c.got[len(c.got)-1].end = c.open(c.meant, true), true
	case meant.node == nil || got.node == nil || meant.node.IsToken() != got.node.IsToken():
		return false
	case meant.node.IsToken():
		c.pop()
		return meant.node.Kind() == got.node.Kind() && meant.node.Lexeme() == got.node.Lexeme()
	case meant.node.Kind() == got.node.Kind():
		c.meant, c.got = c.open(c.meant, true), c.open(c.got, false)
	case c.keepsOneArgument(meant, got):
		c.openOneArgument()
	case meant.anyKind || c.changesMark(meant):
		c.meant[len(c.meant)-1].anyKind = true
		c.meant, c.got = c.open(c.meant, true), c.open(c.got, false)
	default:
		return false
	}
	return true
}

func (c *shapeCheck) pop() { c.meant, c.got = c.meant[:len(c.meant)-1], c.got[:len(c.got)-1] }

// isTouched reports whether an edit may lie in an old node.
func (c *shapeCheck) isTouched(e entry) bool {
	i, _ := slices.BinarySearch(c.touched, e.offset)
	return i < len(c.touched) && c.touched[i] <= e.offset+e.node.Width()
}

// isLayout reports whether an entry is an empty slot, or a token without ink.
func (c *shapeCheck) isLayout(e entry) bool {
	return e.node == nil || e.node.IsToken() && !isInk(c.view(e).Info(), e.node.Lexeme())
}

// open replaces the top of a stack with its parts.
func (c *shapeCheck) open(stack []entry, old bool) []entry {
	parent := stack[len(stack)-1]
	stack = stack[:len(stack)-1]
	child := entry{offset: parent.offset, separator: parent.separator, inList: parent.inList, anyKind: parent.anyKind}
	var inside []*insertion
	if !parent.isChunk() {
		info := c.view(parent).Info()
		child.separator, child.inList = info.Separator, info.Role.Has(syntax.List)
		stack = append(stack, entry{node: parent.node, offset: parent.offset + parent.node.Width(), end: true})
		if s := c.sites[nodeKey{parent.node, parent.offset}]; old && s != nil {
			inside = s.inside
		}
	}
	first := len(stack)
	if child.inList {
		stack = appendLandings(stack, inside)
		for part := range (*stored.Node)(parent.node).Parts(0) {
			child.node = (*green.Node)(part)
			if part != nil && !part.IsNote() && part.Kind() != child.separator {
				stack = c.expect(stack, child, old)
			}
			child.offset += child.node.Width()
		}
	} else {
		slot := 0
		for each := range parent.node.Children {
			child.node, child.offset = each.Node, parent.offset+each.Offset
			if len(inside) > 0 && inside[0].slot == slot && each.Node == nil {
				stack, inside = append(stack, entry{landing: inside[0].landing}), inside[1:]
			} else {
				stack = c.expect(stack, child, old)
			}
			if each.Node.Kind() != syntax.Skipped {
				slot++
			}
		}
	}
	slices.Reverse(stack[first:])
	return stack
}

// expect appends a child or, for an old one, what the batch makes of it.
func (c *shapeCheck) expect(stack []entry, child entry, old bool) []entry {
	var s *site
	if old && child.node != nil {
		s = c.sites[nodeKey{child.node, child.offset}]
	}
	if s == nil {
		return append(stack, child)
	}
	stack = appendLandings(stack, s.before)
	switch {
	case s.gone() && (child.inList || child.node.Kind() == syntax.Skipped):
	case s.gone():
		stack = append(stack, entry{offset: child.offset})
	case s.becomes != nil:
		stack = append(stack, entry{landing: s.becomes, inList: child.inList})
	default:
		stack = append(stack, child)
	}
	return appendLandings(stack, s.after)
}

func appendLandings(stack []entry, insertions []*insertion) []entry {
	for _, in := range insertions {
		stack = append(stack, entry{landing: in.landing, inList: true})
	}
	return stack
}

// matchLanding takes from the new tree the nodes that cover just the new code:
// one, or in a list several. Old nodes within it are compared next.
func (c *shapeCheck) matchLanding(meant entry) bool {
	c.meant = c.meant[:len(c.meant)-1]
	parts := slices.DeleteFunc(slices.Clone(meant.landing.parts), func(p *part) bool { return !p.whole })
	var again []entry
	for want, first := meant.landing.span, true; ; first = false {
		for c.got[len(c.got)-1].isChunk() {
			c.got = c.open(c.got, false)
		}
		got := c.got[len(c.got)-1]
		if got.end || got.node == nil {
			return false
		}
		c.got = c.got[:len(c.got)-1]
		span := inkSpan(c.view(got)).Shift(got.offset)
		if first && span.Start != want.Start || span.End > want.End || span.End < want.End && !meant.inList {
			return false
		}
		for ; len(parts) > 0 && parts[0].span.Start < span.End; parts = parts[1:] {
			n := c.findPart(got, parts[0])
			if !n.Exists() {
				return false
			}
			if live := parts[0].live; live != nil {
				c.meant = append(c.meant, entry{node: live.node.Green(), offset: live.node.FullSpan().Start})
				again = append(again, entry{node: n.Green(), offset: got.offset + n.FullSpan().Start})
			}
		}
		if span.End == want.End {
			c.got = append(c.got, again...)
			return true
		}
	}
}

// findPart returns the node within got that is just the given part.
func (c *shapeCheck) findPart(got entry, p *part) red.Node {
	span := p.span.Shift(-got.offset)
	for n := c.view(got).Covering(span); n.Exists() && inkSpan(n) == span; n = n.Parent() {
		if p.live == nil || n.Kind() == p.live.node.Kind() {
			return n
		}
	}
	return red.Node{}
}
