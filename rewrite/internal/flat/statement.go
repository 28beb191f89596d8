package flat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

const (
	notStatement = "the match is not a whole statement"
	onlyBody     = `the match is the only body of an "if", an "else", a loop or a label`
)

// checkLines refuses a match that runs on past the end of a directive,
// unless the pattern has the same lines.
func (m *match) checkLines() string {
	const reason = "the match runs over the end of a directive, where the pattern does not"
	if m.Owner != nil && !m.first().InDirective || m.to-m.from == 1 {
		return ""
	}
	for _, p := range m.old.root.parts {
		r := m.taken(p)
		for i := r.from; i < r.to; i++ {
			breaks := r.At(i).AfterLine && i > m.from && r.At(i-1).InDirective && !m.InDirective
			ownBreak := i == r.from && i > m.from && p.item.AfterLine && m.old.root.At(p.index-1).InDirective
			if breaks != ownBreak {
				return reason
			}
		}
	}
	return ""
}

// checkStatements judges a change where either side is more than an expression.
func (m *match) checkStatements() string {
	next := runOf(m.next.root.parts)
	result := m.resultShape(next)
	m.results[m.first()] = flatlist.Shape{HasStatement: true}
	switch {
	case m.isClause(next):
		return ""
	case m.first().Role == flatlist.Directive && m.first().InDirective && next.first().Role == flatlist.Directive:
		if _, right := m.pulls(); right != flatlist.None {
			return "the match is not a whole directive"
		}
		return ""
	case m.first().InDirective && result.HasLineBreak:
		return "the template has several lines, and the match is in a directive"
	case !m.first().StartsStatement:
		return m.checkBlockOperand(next)
	}
	return cmp.Or(m.checkEnd(next), m.checkBody(next))
}

// checkBlockOperand judges statements in the place of what is none. That holds
// only for "if a { b } else { c }", where it is an expression.
func (m *match) checkBlockOperand(next run) string {
	left, right := m.pulls()
	isExpression := func(r run) bool {
		shape := r.shape()
		return !shape.HasComma && (shape.Level != flatlist.None ||
			r.BareHeaders != "" && r.first().IsHeader() && r.last().Role == flatlist.Block && countStatements(r) <= 1)
	}
	if max(left, right) > flatlist.Assign || m.after().IsContinuation() || !isExpression(m.run) || !isExpression(next) {
		return notStatement
	}
	return ""
}

// isClause reports whether both sides are clauses of a statement, as "LIMIT 1" is,
// or the header of one, as "case a:" is.
func (m *match) isClause(next run) bool {
	if m.first().Role != flatlist.Clause || next.first().Role != flatlist.Clause || countStatements(next) > 1 {
		return false
	}
	if m.last().Role == flatlist.Clause && next.last().Role == flatlist.Clause && m.last().Text == next.last().Text {
		return m.first().Text == next.first().Text
	}
	_, right := m.pulls()
	hasBlocks := m.Headers+m.BareHeaders != ""
	return !hasBlocks && right <= flatlist.Assign &&
		m.after().Role != flatlist.Comma && m.last().Role != flatlist.Semicolon
}

// checkEnd reports why the match does not end where a statement does, or why the
// result would not. next is the template, or empty.
func (m *match) checkEnd(next run) string {
	closed := m.EndsStatement(m.to)
	isTail := m.BareHeaders != "" && m.to == len(m.Items) && !next.isEmpty() && !closed
	switch after := m.after(); {
	case isTail && m.checkBlockOperand(next) == "":
		return ""
	case !closed && after.Role != flatlist.Semicolon:
		return notStatement
	case m.continuesAfter():
		return fmt.Sprintf("the statement goes on with %s after the match", describe(after))
	case next.isEmpty():
		return ""
	case (m.last().Role == flatlist.Semicolon || m.last().Role == flatlist.Block) && !m.resultIsClosed(next):
		return "the match ends a statement, and the template does not"
	default:
		return ""
	}
}

// continuesAfter reports whether an "else" or the like after the match belongs to
// a statement in it.
func (m *match) continuesAfter() bool {
	after := m.after()
	if after.Role == flatlist.Semicolon {
		after = m.At(m.to + 1)
	}
	if !after.IsContinuation() {
		return false
	}
	return !m.first().IsBody || slices.ContainsFunc(m.items(), func(it flatlist.Item) bool { return it.IsHeader() })
}

func (m *match) resultIsClosed(next run) bool {
	if hole := m.next.root.parts[next.to-1]; hole.Hole != nil {
		next = m.taken(m.origin[hole])
	}
	return !next.isEmpty() &&
		(next.last().Role == flatlist.Semicolon || next.last().Is("{") && next.last().Role != flatlist.Operand)
}

// checkBody refuses to put more than one plain statement where only one may stand.
func (m *match) checkBody(next run) string {
	if !m.first().IsBody {
		return ""
	}
	movesStatements := slices.ContainsFunc(m.next.root.parts, func(p *part) bool { return m.placed[p].HasStatement })
	endsTwice := m.after().Role == flatlist.Semicolon && m.resultIsClosed(next)
	declares := next.first().Declared || next.first().Role == flatlist.Declarer
	takesElse := next.first().IsHeader() && !m.first().IsHeader()
	isSeveral := countStatements(m.run) > 1 || countStatements(next) > 1
	if isSeveral || movesStatements || endsTwice || declares || takesElse {
		return onlyBody + ", and the result is not one plain statement"
	}
	return ""
}

// countStatements counts those that start in r, less the bodies of others.
func countStatements(r run) int {
	count := 1
	for _, it := range r.items()[1:] {
		if it.StartsStatement && !it.IsBody && !it.IsContinuation() {
			count++
		}
	}
	return count
}

// checkMovedStatements judges a capture of statements at a hole of the template.
func (m *match) checkMovedStatements(hole *part, r run) string {
	place := runOf([]*part{hole})
	fills := place.Owner != nil && place.Owner.Is("{") && len(place.Items) == 1
	closed := r.last().Role == flatlist.Semicolon || r.last().Role == flatlist.Block
	endsAsBefore := place.Owner == nil && place.to == len(place.Items) || place.after().Role == flatlist.Semicolon ||
		place.Owner != nil && place.to == len(place.Items)
	switch {
	case !fills && !place.first().StartsStatement:
		return fmt.Sprintf("%v is statements, and the template has no place for one there", hole.Hole)
	case place.first().IsBody && (countStatements(r) > 1 || r.first().IsHeader()):
		return fmt.Sprintf("%v is not one plain statement, and the template makes it a body without braces", hole.Hole)
	case !closed && !endsAsBefore:
		return fmt.Sprintf("%v does not end with a semicolon, and the template goes on after it", hole.Hole)
	case place.Owner == nil && place.to == len(place.Items) && !closed && m.last().Is("{") && m.to < len(m.Items):
		return fmt.Sprintf("%v does not end with a semicolon, and code follows the match", hole.Hole)
	default:
		return ""
	}
}
