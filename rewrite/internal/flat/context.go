package flat

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

// checkContext refuses to treat as an expression what is none or may be none, as
// "&$X" does the type in "let a: &T". Names may change anywhere.
func (m *match) checkContext() string {
	context := m.ContextOf(m.from, m.to)
	if context == flatlist.InCode {
		return ""
	}
	old, next := m.old.root.parts, m.next.root.parts
	if slices.EqualFunc(old, next, m.onlyRenames) || isFixedPath(old) && isFixedPath(next) {
		return ""
	}
	switch {
	case context == flatlist.InType && !m.changesType():
		return "this is part of a type, and the pattern or the template is written as an expression"
	case context == flatlist.InPattern:
		return "this is an argument of a macro that may read it as a pattern, and not as an expression"
	case context == flatlist.InTokens && !m.alike:
		return "this is part of an attribute or of a macro's tokens, and no expression"
	default:
		return ""
	}
}

func isFixedPath(parts []*part) bool {
	r := runOf(parts)
	return r.IsPath(r.from, r.to) && !slices.ContainsFunc(parts, func(p *part) bool { return p.Hole != nil })
}

// changesType reports whether the pattern names a type and the template could be
// one, as with "&Vec<$T>" and "&[$T]", or a constant becomes a literal.
func (m *match) changesType() bool {
	old, next := m.old.root, m.next.root
	isName := func(p *part) bool { return p.Hole == nil && p.item.IsName() }
	isOneToken := len(next.parts) == 1 && !next.parts[0].isBrackets()
	return slices.ContainsFunc(old.parts, isName) && old.MayBeType(0, len(old.parts)) &&
		(isOneToken || next.MayBeType(0, len(next.parts)))
}

// checkMethod refuses to turn the name of a method into a value, or the reverse,
// where "a.f(b)" is not "(a.f)(b)".
func (m *match) checkMethod(old, next run, result flatlist.Shape) string {
	switch isMethod := old.IsMethod(old.to - 1); {
	case isMethod && !result.EndsWithField:
		return "the match ends with the name of a method, and the result does not"
	case isMethod || !result.EndsWithField || !old.after().IsCall():
		return ""
	case isChain(next) || old.IsPath(old.from, old.to):
		return "the result is called, and it is not known whether it is a field or a method"
	default:
		return "" // it gets parentheses
	}
}
