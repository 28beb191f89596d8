package incremental

import (
	"slices"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A comparison reads two trees side by side through the text that they have in
// common, and opens a node only if the other tree lacks it at that place.
type comparison struct {
	desc          *syntax.Description
	before, after frontier
	ranges        []syntax.Span
	unequal       syntax.Span // of the last old node that looked like the new one, and was not equal to it
}

// A scope is the hash of a path of kinds and slots from the root, alike in both trees. Trivia has
// a path of its own kind alone. With 64 bits, two paths are never in practice taken for one.
type scope uint64

// within returns the scope of a slot of a node in s.
func (s scope) within(kind syntax.Kind, slot int) scope {
	x := uint64(s) + (uint64(kind)<<32+uint64(slot+2))*0x9e3779b97f4a7c15 // and then splitmix64
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return scope(x ^ x>>31)
}

// A frontier is the part of a tree that is still to be read, the next on top.
type frontier []scopedSpan

// A scopedSpan is a node within a scope. Without a node, it is a lexeme or a piece
// of trivia, whose scope includes its kind.
type scopedSpan struct {
	node  *stored.Node
	span  syntax.Span
	scope scope
}

// seek drops what ends at or before offset, and returns what is there.
func (f *frontier) seek(offset int) scopedSpan {
	for (*f)[len(*f)-1].span.End <= offset {
		*f = (*f)[:len(*f)-1]
	}
	return (*f)[len(*f)-1]
}

func (c Change) compare() []syntax.Span {
	edited := syntax.Span{Start: c.Edits[0].Span.Start, End: c.Edits[len(c.Edits)-1].Span.End}
	before, after, from := stored.Narrow(c.before, c.after, edited)
	cmp := &comparison{
		desc:   c.desc,
		before: frontier{{node: before, span: syntax.Span{End: before.Width()}.Shift(from)}},
		after:  frontier{{node: after, span: syntax.Span{End: after.Width()}.Shift(from)}},
	}
	end, shift := from+before.Width(), 0
	for _, e := range c.Edits {
		cmp.kept(syntax.Span{Start: from, End: e.Span.Start}, shift)
		cmp.report(syntax.Span{End: len(e.Text)}.Shift(e.Span.Start + shift))
		from, shift = e.Span.End, shift+e.Growth()
	}
	cmp.kept(syntax.Span{Start: from, End: end}, shift)
	return cmp.ranges
}

// kept compares a span of the old text with the same bytes in the new.
func (c *comparison) kept(old syntax.Span, shift int) {
	for old.Len() > 0 {
		switch a, b := c.before.seek(old.Start), c.after.seek(old.Start+shift); {
		case a.node == nil && b.node == nil, a.span.Shift(shift) == b.span && (a.node == b.node || c.areEqual(a, b, old)):
			end := min(a.span.End, b.span.End-shift, old.End)
			if a.scope != b.scope {
				c.report(syntax.Span{Start: old.Start, End: end}.Shift(shift))
			}
			old.Start = end
		case b.node == nil || a.node != nil && a.span.Len() >= b.span.Len():
			c.open(&c.before)
		default:
			c.open(&c.after)
		}
	}
}

// areEqual reports whether two nodes in the same scope, within some kept text, are equal though they are
// not shared, as after a fresh parse. Within nodes that were not, it compares only those of half their size.
func (c *comparison) areEqual(a, b scopedSpan, kept syntax.Span) bool {
	if a.node == nil || b.node == nil || a.scope != b.scope || a.span.Start < kept.Start || a.span.End > kept.End ||
		a.span.Start < c.unequal.End && 2*a.span.Len() > c.unequal.Len() {
		return false
	}
	if stored.Equal(a.node, b.node) {
		return true
	}
	c.unequal = a.span
	return false
}

// open replaces the node on top of f with what it holds.
func (c *comparison) open(f *frontier) {
	last := len(*f) - 1
	top := (*f)[last]
	if top.node.NumParts() == 0 {
		*f = c.appendPieces((*f)[:last], top)
	} else {
		*f = c.appendParts((*f)[:last], top)
	}
	slices.Reverse((*f)[last:])
}

func (c *comparison) appendParts(f frontier, r scopedSpan) frontier {
	kind, offset, slot := r.node.Kind(), r.span.Start, 0
	hidden, slotted := r.node.IsChunk() || r.node.IsToken(), c.desc.Info(kind).Slots != nil
	for i := range r.node.NumParts() {
		part, within := r.node.Part(i), r.scope
		filler := part != nil && (part.IsNote() || part.Kind() == syntax.Skipped)
		switch {
		case hidden:
		case filler || !slotted:
			within = r.scope.within(kind, -1)
		default:
			within = r.scope.within(kind, slot)
			slot++
		}
		if part.Width() > 0 {
			f = stack.Append(f, scopedSpan{part, syntax.Span{Start: offset, End: offset + part.Width()}, within})
		}
		offset += part.Width()
	}
	return f
}

func (c *comparison) appendPieces(f frontier, token scopedSpan) frontier {
	offset := token.span.Start
	lexemeUpTo := func(end int) {
		if offset < end {
			within := token.scope.within(token.node.Kind(), -1)
			f = append(f, scopedSpan{nil, syntax.Span{Start: offset, End: end}, within})
		}
	}
	for piece := range token.node.Trivia() {
		span := syntax.Span{End: len(piece.Text)}.Shift(token.span.Start + piece.Offset)
		lexemeUpTo(span.Start)
		f, offset = append(f, scopedSpan{nil, span, scope(0).within(piece.Kind, -1)}), span.End
	}
	lexemeUpTo(token.span.End)
	return f
}

// report adds a span that starts no earlier than the last one ends.
func (c *comparison) report(span syntax.Span) {
	if last := len(c.ranges) - 1; last >= 0 && c.ranges[last].End == span.Start {
		c.ranges[last].End = span.End
	} else {
		c.ranges = append(c.ranges, span)
	}
}
