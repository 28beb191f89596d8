package pattern

import (
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
)

// A screen rules out most nodes that a term does not fit. It reads only green nodes, and allocates nothing.
type screen struct {
	*Rules
	repeated string      // as in the Reading
	first    *green.Node // what that variable has taken
}

// mayFit is false only if t cannot fit n.
func (m *matcher) mayFit(t *Term, n *green.Node) bool {
	s := screen{Rules: m.Rules, repeated: m.reading.repeated}
	return s.fits(t, n)
}

func (s *screen) fits(t *Term, n *green.Node) bool {
	switch {
	case t == nil || n == nil:
		return true
	case t.Hole != nil:
		return s.repeats(t.Hole, n)
	case t.List:
		return s.fitsList(t, n)
	case t.Parts == nil:
		return n.IsToken() && (s.sameToken(t, n) || t.mayShareContent(n))
	case t.Kind != n.Kind():
		return s.IsDecorated(n.Kind())
	}
	for slot, part := range t.Parts {
		if child := n.At(slot); child.HasTokens() && !s.fits(part, child) {
			return false
		}
	}
	return true
}

// fitsList compares elements one by one, up to the first that may take or need any other number.
func (s *screen) fitsList(t *Term, n *green.Node) bool {
	switch {
	case t.Flat || !s.isList(n):
		return true
	case t.Parts[0].extent == wholeList:
		return s.fits(t.Parts[0], n)
	}
	terms, elisions := t.Parts, s.elisionsIn(n)
	for each := range n.Children { // to find a slot by its number is slow in a list with skipped tokens
		switch child := each.Node; {
		case child.Kind() == syntax.Skipped:
		case elisions.next(child) || s.IsDecorator(child.Kind()):
			return true
		case !s.isCode(n.Kind(), child):
		case len(terms) > 0 && (terms[0].IsRun() || terms[0].IsComma()):
			return true
		case len(terms) == 0 || !s.fits(terms[0], child):
			return false
		default:
			terms = terms[1:]
		}
	}
	return len(terms) == 0 || terms[0].IsRun() || terms[0].IsComma()
}

// repeats is false only if a hole must equal an earlier one, and n does not.
func (s *screen) repeats(h *Hole, n *green.Node) bool {
	if s.repeated == "" || h.Name != s.repeated || h.Run || s.isList(n) && (n.NumChildren() != 1 || s.IsValue(n.Kind())) {
		return true
	}
	if s.first == nil {
		s.first = n
		return true
	}
	var steps int64
	return s.sameGreen(s.first, n, &steps)
}
