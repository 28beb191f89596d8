package flat

import (
	"fmt"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

// checkCaptures judges each capture that is dropped, moved or copied: where it
// was, and where it goes.
func (m *match) checkCaptures() string {
	for _, hole := range m.old.holes {
		if !m.stays[hole] {
			if skip := m.checkOrigin(hole); skip != "" {
				return skip
			}
		}
	}
	m.placed = map[*part]flatlist.Shape{}
	for _, hole := range m.next.holes {
		if m.stays[hole] {
			continue
		}
		if origin := m.origin[hole]; m.stays[origin] { // this is a copy
			if skip := m.checkOrigin(origin); skip != "" {
				return skip
			}
		}
		if skip := m.checkPlace(hole); skip != "" {
			return skip
		}
	}
	return ""
}

// checkOrigin reports why a capture is not something that can be moved.
func (m *match) checkOrigin(hole *part) string {
	r := m.taken(hole)
	if r.isEmpty() {
		return ""
	}
	shape := r.shape()
	switch {
	case isStatements(r, shape):
		return ""
	case shape.HasDirective:
		return fmt.Sprintf("%v has a directive in it", hole.Hole)
	case !hole.IsRun() && r.first().IsSpread():
		return fmt.Sprintf("%v takes %s, which stands for any number of arguments", hole.Hole, describe(r.first()))
	case !hole.IsRun() && r.IsNamedArgument(r.from):
		return fmt.Sprintf("%v takes the named argument %s, whose place says nothing", hole.Hole, describe(r.first()))
	case r.last().IsDependent():
		return fmt.Sprintf("%v takes %s, which cannot stand alone", hole.Hole, describe(r.last()))
	case r.to-r.from == 1 && isAtom(r.first(), hole):
		return ""
	case !r.IsWhole(r.from, r.to, shape):
		return notWhole(hole.Hole.String(), r)
	default:
		return ""
	}
}

// isAtom reports whether a capture of one item is whole because the pattern shows
// what it is: the name in "a.$NAME" or "int $NAME", or the type in "new $T()".
func isAtom(it *flatlist.Item, hole *part) bool {
	left, right := hole.list.Pulls(hole.index, hole.index+1)
	return it.IsWord && (left == flatlist.Attached || right == flatlist.Attached || hole.item.Declared)
}

// isStatements reports whether r is whole statements, and not one expression.
func isStatements(r run, shape flatlist.Shape) bool {
	start, end := r.first().StartsStatement, r.EndsStatement(r.to)
	return shape.HasStatement && (start || r.from == 0 && r.HoldsStatements) &&
		(end || r.HoldsStatements && (r.to == len(r.Items) || r.after().Role == flatlist.Semicolon))
}

// capturedShape returns the shape of a capture, or the loosest that it may have
// when the matches in it are rewritten.
func (m *match) capturedShape(r run) flatlist.Shape {
	shape := r.shape()
	for i := r.from; i < r.to && len(m.results) > 0; i++ {
		if result, ok := m.results[r.At(i)]; ok {
			shape = join(shape, result, i == r.from)
			shape.IsAssignable = shape.IsAssignable && result.IsAssignable
		}
	}
	return shape
}

// checkPlace judges a capture at a hole of the template, and gives it parentheses
// if it needs them.
func (m *match) checkPlace(hole *part) string {
	r, place := m.taken(m.origin[hole]), runOf([]*part{hole})
	if r.isEmpty() {
		amongStatements := place.first().StartsStatement && !place.first().IsBody
		if hole.isAlone() || amongStatements && m.origin[hole].item.StartsStatement {
			return ""
		}
		return fmt.Sprintf("%v is empty, and the template needs code there", hole.Hole)
	}
	shape := m.capturedShape(r)
	isMethod := r.to-r.from > 1 && r.IsMethod(r.to-1)
	shape.EndsWithField = shape.EndsWithField && !isMethod
	m.placed[hole] = shape
	left, right := place.pulls()
	switch {
	case isMethod && !place.after().IsCall() && place.after().Role != flatlist.Member:
		return fmt.Sprintf("%v ends with the name of a method, and the template does not call it", hole.Hole)
	case isStatements(r, shape):
		return m.checkMovedStatements(hole, r)
	case hole.isAlone() && r.isSegment() && place.Owner != nil && !place.IsInterpolation():
		return "" // as checkArguments decides
	case r.IsNamedArgument(r.from) || shape.HasComma || shape.HasEnclosed && hole.IsRun():
		if m.hasSameNeighbours(hole) {
			return ""
		}
		return fmt.Sprintf("%v is not one plain argument, and the template uses it as an operand", hole.Hole)
	case place.IsAssigned(place.from, place.to) && !shape.IsAssignable && !r.IsAssigned(r.from, r.to):
		return fmt.Sprintf("the template assigns to %v or changes it, and it is no variable", hole.Hole)
	case left == flatlist.Attached || right == flatlist.Attached:
		return m.checkAttached(hole, r, shape)
	case shape.Level == flatlist.None:
		isFunction := r.last().Is("{") && (!place.first().StartsStatement || len(place.Items) == 1)
		if m.hasSameNeighbours(hole) || isFunction && max(left, right) <= flatlist.Assign {
			return ""
		}
		return fmt.Sprintf("it is not known how the code of %v would group in the template", hole.Hole)
	}
	if needsParens(shape, place) && len(m.next.root.parts)+len(m.next.lists) > 2 {
		m.Parens = append(m.Parens, hole.First)
		m.placed[hole] = parenthesized
	}
	return ""
}

// hasSameNeighbours reports whether a hole of the template stands between the
// same tokens as in the pattern, where no operator reaches it.
func (m *match) hasSameNeighbours(hole *part) bool {
	old, next := runOf([]*part{m.origin[hole]}), runOf([]*part{hole})
	left, right := next.pulls()
	return max(left, right) <= flatlist.Assign && next.from > 0 &&
		old.before().Text == next.before().Text && old.after().Text == next.after().Text
}

// checkAttached judges a capture that the template joins to a token, as in "a.$X"
// and "new $X()", where parentheses cannot stand.
func (m *match) checkAttached(hole *part, r run, shape flatlist.Shape) string {
	place := runOf([]*part{hole})
	_, isRewritten := m.results[r.first()]
	switch {
	case isRewritten:
	case r.IsPath(r.from, r.to):
		return ""
	case r.to-r.from == 1 && r.first().Role == m.origin[hole].item.Role && place.before().Role != flatlist.Member:
		return ""
	case r.first().IsName() && shape.Level == flatlist.Primary && place.before().Role == flatlist.Member:
		return ""
	}
	return fmt.Sprintf("the template needs a name for %v", hole.Hole)
}
