package flatlist

import "github.com/holly-syntax/holly/syntax"

// A Shape is what its surroundings must know of some items in a row.
type Shape struct {
	Level Level // None unless they are one expression
	Start Start

	HasComma     bool // outside any brackets
	HasStatement bool // a keyword, a semicolon or a line break that no expression has
	HasColon     bool
	HasLineBreak bool
	HasDirective bool
	EndsWithType bool // as "a as T" does, so that a "<" after it would be a bracket
	IsAssignable bool
	HasParameter bool // of the macro that it is in, which may stand for any tokens
	HasEnclosed  bool // a comma that may lie within "<…>" or the like

	EndsWithField bool // as "a.f" does, so that arguments after it would make it a method
}

// A Start is a set of ways in which the first token of some code matters.
type Start uint8

// The ways.
const (
	OpensBlock Start = 1 << iota // at the start of a statement, it is no expression
	IsNumber                     // it is all of the code, and a dot after it would be a decimal point
)

func (l *List) startOf(from, to int) (s Start) {
	first := l.At(from)
	if first.Is("{") || first.Role == Declarer {
		s |= OpensBlock
	}
	if to-from == 1 && first.Node.Info().Role.Has(syntax.Number) {
		s |= IsNumber
	}
	return s
}

// ShapeOf returns the shape of the items from one index up to another.
func (l *List) ShapeOf(from, to int) Shape {
	first, last := l.At(from), l.At(to-1)
	s := Shape{Level: l.levelOf(from, to), Start: l.startOf(from, to)}
	s.IsAssignable = s.Level >= l.cast && s.Level != Chain && !last.IsCall() && !last.isLiteral() &&
		(first.Role != Prefix || first.Text == "*")
	s.EndsWithField = to-from > 1 && l.isField(to-1)
	parameters := l.parametersAt(from)
	for i := from; i < to; i++ {
		it := &l.Items[i]
		s.HasComma = s.HasComma || it.Role == Comma && !it.Enclosed
		s.HasEnclosed = s.HasEnclosed || it.Enclosed
		s.HasColon = s.HasColon || it.Text == ":"
		s.HasLineBreak = s.HasLineBreak || i > from && it.AfterLine
		s.HasDirective = s.HasDirective || it.Role == Directive || it.InDirective != first.InDirective
		s.HasParameter = s.HasParameter || parameters[it.Text]
		s.EndsWithType = s.EndsWithType || it.Role == Infix && it.entry.is(beforeType)
		s.HasStatement = s.HasStatement ||
			s.Level == None && (l.isOfStatement(it, last) || i > from && it.StartsStatement)
	}
	return s
}

func (l *List) isField(i int) bool {
	before := l.At(i - 1)
	return l.At(i).IsName() && !l.At(i).isKeyword() && before.Role == Member && isOneOf(before.Text, l.Fields)
}

// IsMethod reports whether the item at i is the "f" of "a.f(b)" or "a.f::<T>(b)", in a
// language where that is no field.
func (l *List) IsMethod(i int) bool {
	return l.isField(i) && (l.At(i+1).IsCall() || l.At(i+1).Role == Member && l.At(i+2).Text == "<")
}

func (l *List) isOfStatement(it, last *Item) bool {
	switch it.Role {
	case Declarer:
		return !last.Is("{") // unlike "function () {}"
	case Clause:
		return it.Text != ":"
	default:
		return it.Role == Semicolon || it.Role == Block || it.Role == Directive
	}
}

// levelOf returns the level of the items, or None if they are not one expression.
func (l *List) levelOf(from, to int) Level {
	level, wantsOperand, wantsArguments := Primary, true, false
	for i := from; i < to; i++ {
		it := &l.Items[i]
		if i > from && (it.StartsStatement || it.InDirective != l.Items[from].InDirective) {
			return None
		}
		switch it.Role {
		case Operand, Prefix:
			if !wantsOperand {
				return None
			}
			wantsOperand = it.Role == Prefix
			wantsArguments = wantsArguments || it.Role == Prefix && it.entry.is(beforeType)
		case Suffix, Member, Infix, Assignment:
			if i == from {
				return None
			}
			wantsOperand, wantsArguments = it.Role != Suffix, wantsArguments && !it.IsCall()
		default:
			return None
		}
		level = min(level, it.Level)
		if it.Role == Prefix && (it.entry.closers != "" || it.entry.is(opensCase)) {
			if it.partner == 0 || int(it.partner) >= to {
				return None
			}
			i, wantsOperand = int(it.partner), it.entry.is(opensLambda)
		}
	}
	switch {
	case wantsOperand:
		return None
	case wantsArguments:
		return min(level, Chain)
	default:
		return level
	}
}

// Pulls returns how tightly the neighbours of the items from one index up to
// another bind them.
func (l *List) Pulls(from, to int) (left, right Level) {
	first, last, next := l.At(from), l.At(to-1), l.At(to)
	switch {
	case first.afterDirective:
		left = Attached
	case from > 0 && !first.StartsStatement && (first.Role != Directive || !first.AfterLine):
		left = l.At(from - 1).TakesRight
	}
	endsDirective := last.InDirective && !l.InDirective && next.AfterLine
	if !next.StartsStatement && !endsDirective {
		right = next.TakesLeft
	}
	return left, right
}

// IsWhole reports whether the items, which have the given shape, are an operand
// that no neighbour takes a part of.
func (l *List) IsWhole(from, to int, s Shape) bool {
	left, right := l.Pulls(from, to)
	switch {
	case l.CutsAngles(from, to):
		return false
	case s.Level == None:
		return l.StartsSegment(from) && l.EndsSegment(to) || !s.HasComma && left <= Assign && right <= Assign
	default:
		opensWithPrefix := l.At(from).Role == Prefix && l.At(from).Level == s.Level && left < Attached
		return (s.Level > left || opensWithPrefix) && s.Level >= right
	}
}

// StartsSegment reports whether the item at i starts the list or a statement, or
// follows a separator.
func (l *List) StartsSegment(i int) bool {
	it := l.At(i)
	return !it.afterDirective && (i == 0 || it.StartsStatement || l.At(i-1).Separates())
}

// EndsSegment reports whether an index is that of a separator or a statement, or
// the end of the list.
func (l *List) EndsSegment(i int) bool {
	return i == len(l.Items) || l.At(i).StartsStatement || l.At(i).Separates()
}

// Separates reports whether the item is surely a separator.
func (it *Item) Separates() bool { return it.Role == Semicolon || it.Role == Comma && !it.Enclosed }

// IsNamedArgument reports whether the item at i is the name in "f(name=value)".
func (l *List) IsNamedArgument(i int) bool {
	return l.IsArguments() && l.At(i).IsWord && l.At(i+1).entry.is(named) && l.StartsSegment(i)
}

// IsAssigned reports whether the items are a variable that is assigned to or changed.
func (l *List) IsAssigned(from, to int) bool {
	before, next := l.At(from-1), l.At(to)
	if next.Role == Assignment || next.Role == Suffix && next.entry.is(mutator) {
		return !next.StartsStatement
	}
	return before.Role == Prefix && before.entry.is(mutator) && next.Role != Member && next.Role != Suffix
}

// IsPath reports whether the items are names with dots or the like between them.
func (l *List) IsPath(from, to int) bool {
	for i := from; i < to; i++ {
		it := &l.Items[i]
		isName := it.IsWord && it.entry == unlisted
		if (i-from)%2 == 0 && !isName || (i-from)%2 == 1 && !it.entry.is(member) {
			return false
		}
	}
	return (to-from)%2 == 1
}

// IsBeforeType reports whether the item is an operator such as "new".
func (it *Item) IsBeforeType() bool { return it.entry.is(beforeType) }

// IsPartOfName reports whether the item is "." or the like.
func (it *Item) IsPartOfName() bool { return it.entry.is(member|optional) && it.Role != Infix }
