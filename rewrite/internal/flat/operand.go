package flat

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

// checkOperand judges a change of one expression into another. old is in the text,
// and next in the template.
func (m *match) checkOperand(old, next run) string {
	was, result := old.shape(), m.resultShape(next)
	if m.head > 0 && m.tail > 0 { // the template has the neighbours too
		m.results[m.first()] = flatlist.Shape{Level: min(m.shape().Level, result.Level, flatlist.Assign)}
		return ""
	}
	if old.IsAssigned(old.from, old.to) && was.IsAssignable && !result.IsAssignable && m.tail == 0 {
		return "the match is assigned to or changed, and the result is no variable"
	}
	if skip := m.checkMethod(old, next, result); skip != "" {
		return skip
	}
	if m.changesPath() || isChain(old) && isChain(next) {
		return ""
	}
	if skip := m.checkWhole(old, was); skip != "" {
		return skip
	}
	left, right := m.corePulls(old)
	switch {
	case result.HasComma && (!was.HasComma || !old.isSegment()):
		return "the result has a comma, which would make several things of one"
	case result.Level == flatlist.Assign && was.Level != flatlist.Assign && !m.mayAssign(old):
		return "the result is an assignment, and the match is not a whole statement"
	case result.Level == flatlist.None && (left > flatlist.Assign || right > flatlist.Assign):
		return "it is not known how the result would group with the code beside it"
	case result.Level == flatlist.None && result.Start&flatlist.OpensBlock != 0 && old.first().StartsStatement:
		return "the result would be read as a statement, and not as an expression"
	case result.Level != flatlist.None && needsParens(result, old):
		if !m.parenthesize(next) {
			return "the changed part would need parentheses; write them in the template"
		}
		result = parenthesized
	}
	if m.head+m.tail > 0 {
		result.Level = min(result.Level, flatlist.Assign)
	}
	m.results[m.first()] = result
	return ""
}

// corePulls returns how tightly the neighbours of the core bind it, if the
// template does not have them too.
func (m *match) corePulls(core run) (left, right flatlist.Level) {
	left, right = core.pulls()
	if m.head > 0 {
		left = flatlist.None
	}
	if m.tail > 0 {
		right = flatlist.None
	}
	return left, right
}

func (m *match) checkWhole(core run, shape flatlist.Shape) string {
	left, right := m.corePulls(core)
	whole := core.IsWhole(core.from, core.to, shape)
	if shape.Level == flatlist.None && !shape.HasComma {
		whole = left <= flatlist.Assign && right <= flatlist.Assign
	}
	// "return $X" must not match the start of "return a + b", nor of "return a, b",
	// and "$A = $B" not that of "a = b, c".
	isListed := core.after().Role == flatlist.Comma && m.first().Role == flatlist.Clause
	goesOn := right > flatlist.Assign && core.after().Role != flatlist.Block
	if m.head > 0 && (goesOn || isListed) || isListed && shape.Level == flatlist.Assign {
		return notWhole("the match", m.run)
	}
	if !whole {
		return notWhole("the match", core)
	}
	return ""
}

// mayAssign reports whether an assignment may take the place of r.
func (m *match) mayAssign(r run) bool {
	left, right := r.pulls()
	inHeader := r.Owner != nil && r.Owner.Role == flatlist.Clause && r.before().Role == flatlist.Semicolon &&
		r.to == len(r.Items) // the step of a loop
	return inHeader || r.first().StartsStatement && left == flatlist.None && right == flatlist.None
}

// parenthesize puts the core of the template in parentheses, if a Decision can say so.
func (m *match) parenthesize(next run) bool {
	if m.head+m.tail == 0 {
		m.Whole = true
		return true
	}
	only := m.next.root.parts[next.from]
	if next.to-next.from > 1 || only.Hole == nil {
		return false
	}
	m.Parens = append(m.Parens, only.First)
	return true
}

// resultShape returns the shape that outermost parts of the template have when
// their holes are filled.
func (m *match) resultShape(r run) flatlist.Shape {
	parts := m.next.root.parts[r.from:r.to]
	if shape, ok := m.placed[parts[0]]; ok && len(parts) == 1 {
		return shape
	}
	result := r.shape()
	for i, p := range parts {
		if shape, ok := m.placed[p]; ok {
			if i > 0 && i < len(parts)-1 && shape.Level != flatlist.None {
				shape.Level = flatlist.Primary // the tokens on both sides bind it, or enclose it
			}
			shape.EndsWithField = shape.EndsWithField && i == len(parts)-1
			result = join(result, shape, i == 0)
			if i == len(parts)-1 {
				result.IsAssignable = result.IsAssignable && shape.IsAssignable
			}
		}
	}
	return result
}

// join returns the shape of code after some of it has become part.
func join(whole, part flatlist.Shape, atStart bool) flatlist.Shape {
	whole.Level = min(whole.Level, part.Level)
	whole.HasComma = whole.HasComma || part.HasComma
	whole.HasStatement = whole.HasStatement || part.HasStatement
	whole.HasColon = whole.HasColon || part.HasColon
	whole.HasLineBreak = whole.HasLineBreak || part.HasLineBreak
	whole.HasParameter = whole.HasParameter || part.HasParameter
	whole.EndsWithType = whole.EndsWithType || part.EndsWithType
	whole.EndsWithField = whole.EndsWithField || part.EndsWithField
	if atStart {
		whole.Start |= part.Start
	}
	return whole
}

var parenthesized = flatlist.Shape{Level: flatlist.Primary}

// needsParens reports whether an expression of the given shape would not stay
// whole in the place of r.
func needsParens(s flatlist.Shape, r run) bool {
	left, right := r.pulls()
	after := r.after()
	switch {
	case s.Level <= left || s.Level < right:
		return true
	case s.HasParameter && max(left, right) > flatlist.Assign:
		return true
	case s.EndsWithField && after.IsCall() && !r.IsMethod(r.to-1):
		return true
	case s.Start&flatlist.IsNumber != 0 && after.Role == flatlist.Member:
		return true
	case r.IsInterpolation() && r.Formats && (s.HasColon || s.Start&flatlist.OpensBlock != 0):
		return true
	default:
		return s.EndsWithType && (after.Text == "<" || after.Text == "<<")
	}
}

// changesPath reports whether the change is of one name to another with dots in
// either, where any such name may stand: "new A(x)" or "A a" to "new p.A(x)" or "p.A a".
func (m *match) changesPath() bool {
	if m.head+m.tail > 0 {
		return false
	}
	old, next, parts := m.run, runOf(m.next.root.parts), m.next.root.parts
	if old.last().IsCall() && next.last().IsCall() && !old.last().Declared && old.before().IsBeforeType() {
		old.to--
		next.to--
	}
	hasHole := slices.ContainsFunc(parts, func(p *part) bool { return p.Hole != nil })
	if hasHole || !old.IsPath(old.from, old.to) || !next.IsPath(next.from, next.to) || old.before().IsPartOfName() {
		return false
	}
	isType := old.TypeFirst && old.first().Declared && old.after().Declared && !old.after().IsCall()
	return old.before().IsBeforeType() || old.first().Role == flatlist.Suffix || isType ||
		old.first().Declared && old.to-old.from > 1
}

// isChain reports whether r only adds to the operand before it, as ".a(b)[c]" does.
func isChain(r run) bool {
	for i, it := range r.items() {
		isName := it.Role == flatlist.Operand && i > 0 && r.At(r.from+i-1).Role == flatlist.Member
		if it.Level != flatlist.Primary || !isName && it.Role != flatlist.Member && it.Role != flatlist.Suffix {
			return false
		}
	}
	return r.first().Node.IsToken() && r.last().Role != flatlist.Member
}
