package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An owner is the list or the node that the splices of one run change. Lists that
// end or start together share a gap, so an offset alone does not say which it is.
type owner struct {
	node    red.Node
	scope   syntax.Span // of the least node that takes the change along if it moves
	reach   syntax.Span // the old text that the run has read
	written bool        // one of its splices is, so all must be
}

// A splicer is given the new content of a run, in order, and makes splices of all
// that is not old text in its old place.
type splicer struct {
	plan    *Plan
	owner   *owner
	gone    []*entry // those that it has not passed yet
	edit    int32    // the nearest
	at      int      // how much of the old text is settled
	behind  bool     // what was kept last is not space
	pending []splice
}

// splice mends the gaps of a run, and turns its difference from the old text into splices.
func (r *run) splice() {
	start, end := r.gaps[0].span.Start, r.gaps[len(r.gaps)-1].span.End
	s := splicer{plan: r.plan, at: start, behind: true}
	s.owner = &owner{node: r.parent, scope: scopeOf(r.parent), reach: syntax.Span{Start: start, End: end}}
	s.gone = slices.DeleteFunc(slices.Clone(r.entries), func(e *entry) bool { return !e.gone() })
	if r.entries != nil {
		s.edit = r.entries[0].edit
	} else {
		s.edit = r.done[0].code.edit
	}
	for _, item := range append(r.done, item{gap: r.open}) {
		if g := item.gap; g.edited {
			g.breakLine(func() string {
				if g.last {
					return r.IndentAt(start)
				}
				return r.elementIndent()
			})
			r.mend(g, r.habit)
		}
		s.addGap(item.gap)
		if in := item.code; in != nil {
			_, body, _ := in.cut()
			s.pending, s.edit = append(s.pending, codeSplice(syntax.Span{}, body, in.edit)), in.edit
		} else if item.kept != nil {
			s.keep(item.kept.Span, true)
			s.edit = item.kept.edit
		}
	}
	s.keep(syntax.Span{Start: end, End: end}, false)
}

// scopeOf returns the span of the least node that is more than the list n.
func scopeOf(n red.Node) syntax.Span {
	for m := n; m.Parent().Exists(); m = m.Parent() {
		if !n.IsList() || m.Span() != n.Span() {
			return m.Span()
		}
	}
	return syntax.Span{End: math.MaxInt32}
}

func (s *splicer) addGap(g *Gap) {
	for _, p := range g.Pieces() {
		if int(p.start) >= s.at && p.flags&moved == 0 {
			s.keep(p.span(), !p.is(Spaces))
			continue
		}
		if len(s.pending) == 0 || s.pending[len(s.pending)-1].has(isCode) {
			s.pending = append(s.pending, splice{edit: s.edit})
		}
		last := &s.pending[len(s.pending)-1]
		last.pieces = append(last.pieces, p)
	}
}

// keep leaves a span as it is. It inserts what is pending, and deletes up to the span.
// Elements that go get a splice of their own, so that they go from wherever they are.
func (s *splicer) keep(span syntax.Span, isCode bool) {
	for _, each := range s.pending {
		each.owner, each.start, each.end = s.owner, int32(s.at), int32(s.at)
		if s.behind {
			each.flags |= extendsLeft
		}
		s.plan.splices.Push(each)
	}
	for ; len(s.gone) > 0 && s.gone[0].Span.End <= span.Start; s.gone = s.gone[1:] {
		s.edit = s.gone[0].edit
		s.deleteTo(s.gone[0].Span.Start)
		s.deleteTo(s.gone[0].Span.End)
	}
	s.deleteTo(span.Start)
	s.at, s.pending, s.behind = span.End, s.pending[:0], isCode
}

func (s *splicer) deleteTo(end int) {
	if end > s.at {
		s.plan.splices.Push(splice{owner: s.owner, start: int32(s.at), end: int32(end), edit: s.edit})
		s.at = end
	}
}

// within reports whether a splice changes the old nodes of span. An insertion at
// their edge may as well stand beside them.
func (s *splice) within(span syntax.Span) bool {
	atEdge := s.start == s.end && (int(s.start) == span.Start || int(s.end) == span.End)
	return span.Contains(s.span()) && (!atEdge || span.Contains(s.owner.scope))
}

// extent returns how far the code reaches that a splice replaces or inserts in front
// of. One that extends the code on its left comes before all others, so has the most.
func (s *splice) extent() int {
	switch {
	case s.has(extendsLeft):
		return math.MaxInt32
	case s.start == s.end:
		return max(s.owner.node.Span().End, s.owner.reach.End)
	default:
		return int(s.end)
	}
}

// sorted returns the splices in the order of the text, each before those within it.
func (p *Plan) sorted() []*splice {
	keys := make([]uint64, p.splices.Len())
	for i := range keys {
		keys[i] = uint64(p.splices.At(i).start)<<32 | uint64(i)
	}
	slices.Sort(keys)
	all := make([]*splice, len(keys))
	for i, key := range keys {
		all[i] = p.splices.At(int(uint32(key)))
	}
	for first, end := 0, 0; first < len(all); first = end {
		for end < len(all) && all[end].start == all[first].start {
			end++
		}
		slices.SortStableFunc(all[first:end], compareAtOneOffset)
	}
	// Code that an edit replaces or moves needs no other place for parentheses.
	return slices.CompactFunc(all, func(a, b *splice) bool {
		return a.span() == b.span() && a.edit == b.edit && (a.has(optional) || b.has(optional))
	})
}

func compareAtOneOffset(a, b *splice) int {
	switch {
	case a.extent() != b.extent():
		return cmp.Compare(b.extent(), a.extent())
	case a.start < a.end && b.start < b.end:
		return cmp.Or(cmp.Compare(a.edit, b.edit), cmp.Compare(a.flags&optional, b.flags&optional))
	case a.start < a.end:
		return -compareAtOneOffset(b, a)
	case b.start < b.end && a.within(b.span()):
		return 1
	case b.start < b.end:
		return -1
	case KeyOf(a.owner.node) == KeyOf(b.owner.node):
		return 0
	}
	deeper := depthOf(a.owner.node) - depthOf(b.owner.node)
	if a.has(extendsLeft) {
		deeper = -deeper // the inner list ends first
	}
	return cmp.Or(deeper, a.owner.node.SlotIndex()-b.owner.node.SlotIndex())
}

func depthOf(n red.Node) (depth int) {
	for range n.Ancestors() {
		depth++
	}
	return depth
}
