package flatlist

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Context is what an item is part of, where it may look like an expression and be none.
type Context uint8

// The contexts.
const (
	InCode    Context = iota
	InType            // "&T" in "let a: &T", or "A & B" in "<T extends A & B>"
	InPattern         // an argument of an unknown macro that could be a pattern, as in "m!(Some(a))"
	InTokens          // an attribute, or an argument of a macro that reads it as tokens
)

// ContextOf returns the context that the items from one index up to another lie in.
// "a.B<C>" is a type wherever it stands.
func (l *List) ContextOf(from, to int) Context {
	switch opener := l.openingAngle(to - 1); {
	case l.At(from).Context == l.At(to-1).Context && l.At(from).Context != InCode:
		return l.At(from).Context
	case opener > from && l.IsPath(from, opener):
		return InType
	default:
		return InCode
	}
}

func (l *List) setContext(from, to int, c Context) {
	for i := from; i < to; i++ {
		l.Items[i].Context = c
	}
}

// inheritContext marks what follows from the list's brackets, which are the item of
// outer at i.
func (l *List) inheritContext(outer *List, i int) {
	switch owner := l.Owner; {
	case owner.Context == InTokens || outer.isAttribute(i):
		l.setContext(0, len(l.Items), InTokens)
	case outer.isMacroArguments(i):
		l.markMacroArguments(outer.At(i - 2).Text)
	case owner.Context == InPattern:
		l.markPossiblePatterns()
	case owner.holdsMembers:
		l.markMembers()
	case owner.Is("{") || owner.Is("[") && l.TypeFirst: // a constant, or the size of an array
	case owner.Context == InType || l.isType(outer.At(i-1), outer.At(i+1)):
		end := slices.IndexFunc(l.Items, func(it Item) bool { return it.Role == Semicolon }) // "[T; 2 * N]"
		if end < 0 {
			end = len(l.Items)
		}
		l.setContext(0, end, InType)
	}
}

// isType reports whether the list is a type in parentheses, given their neighbours.
func (l *List) isType(before, next *Item) bool {
	switch {
	case !l.TypeFirst:
		return false
	case l.Owner.Role == Prefix: // a cast
		return true
	case l.Owner.IsCall():
		return isOneOf(before.Text, l.TypeCalls)
	case l.Owner.Role != Operand:
		return false
	case l.Macro != "": // "sizeof(int[3])"
		isOperand := before.IsWord && before.Role == Prefix
		return l.At(0).IsName() && l.At(0).isKeyword() && !l.pure[l.At(0).Text] || isOperand && l.mayBeArrayType()
	default: // "(A & B) c"
		and := slices.IndexFunc(l.Items, func(it Item) bool { return it.Role == Infix && it.Text == "&" })
		startsOperand := next.IsName() || next.Is("(") || next.Role == Prefix
		return and > 0 && l.MayBeType(0, and) && startsOperand && !next.StartsStatement
	}
}

// isAttribute reports whether the item at i is the brackets of "#[a]" or "#![a]".
func (l *List) isAttribute(i int) bool {
	mark := l.At(i - 1)
	if mark.Text == "!" {
		mark = l.At(i - 2)
	}
	return l.At(i).Is("[") && l.Macros.Attribute != "" && mark.Text == l.Macros.Attribute
}

// isMacroArguments reports whether the item at i is the brackets of "m!(a)" or "m![a]".
func (l *List) isMacroArguments(i int) bool {
	mark := l.At(i - 1)
	return mark.Role == Suffix && l.Macros.Mark != "" && mark.Text == l.Macros.Mark && !l.At(i).Node.IsToken()
}

func (l *List) markMacroArguments(name string) {
	switch {
	case isOneOf(name, l.Macros.Expressions):
	case isOneOf(name, l.Macros.Tokens):
		l.setContext(0, len(l.Items), InTokens)
	case isOneOf(name, l.Macros.Patterns):
		from := l.SegmentEnd(0) + 1
		for i, to := from, l.endOfPattern(from); i < to; i++ {
			l.Items[i].Declared = true
		}
	default:
		l.markPossiblePatterns()
	}
}

// endOfPattern returns where a pattern that starts at i would end: at a separator, a
// guard, or the sign before a value.
func (l *List) endOfPattern(i int) int {
	for ; i < len(l.Items); i++ {
		it := &l.Items[i]
		if it.Role == Comma || it.Role == Semicolon || it.Role == Assignment || it.IsArrow() || it.IsHeader() {
			break
		}
	}
	return i
}

// markPossiblePatterns marks each argument that has nothing which only an expression has.
func (l *List) markPossiblePatterns() {
	for from := 0; from < len(l.Items); {
		to := l.endOfPattern(from)
		i := from
		for i < to && l.mayBeInPattern(i) {
			i++
		}
		if i == to {
			l.setContext(from, to, InPattern)
		}
		for from = to + 1; from < len(l.Items) && l.At(from-1).Text != "," && l.At(from-1).Text != ";"; {
			from++
		}
	}
}

func (l *List) mayBeInPattern(i int) bool {
	switch it := &l.Items[i]; {
	case it.IsCall(): // the name of a variant starts with a capital
		first, _ := utf8.DecodeRuneInString(l.At(l.startOfName(i - 1)).Text)
		return unicode.IsUpper(first)
	case it.Is("["):
		return it.Role == Operand
	case it.IsWord:
		return it.Role == Operand || it.Role == Prefix || it.Context == InType
	default:
		return it.isLiteral() || !it.Node.IsToken() || isOneOf(it.Text, ":: : | & .. ..= @") ||
			it.Text == "-" && it.Role == Prefix || it.TakesLeft == Attached && it.Role == Suffix
	}
}

// startOfName returns the index of the name in "A" or "A::<T>", given its last item.
func (l *List) startOfName(end int) int {
	if opener := l.openingAngle(end); opener >= 0 {
		return opener - 2
	}
	return end
}

// markMembers marks what the braces of an "enum" or a "struct" declare: "A" and its
// types in "A(T), B { c: U }, D = f(1)". In Java, a semicolon ends them.
func (l *List) markMembers() {
	inValue, inType := false, false
	for i := 0; i < len(l.Items) && l.Items[i].Role != Semicolon; i++ {
		switch it := &l.Items[i]; {
		case it.InDirective != l.InDirective:
		case it.Separates():
			inValue, inType = false, false
		case inValue || it.Role == Assignment && it.Context != InType:
			inValue = true
		case inType:
			it.Context = InType
		case it.Text == ":":
			inType = true
		case it.IsName():
			it.Declared = true
		case l.TypeFirst || it.Role != Suffix:
		case it.Is("("):
			it.Declared, it.Context = true, InType
		case it.Is("{"):
			it.holdsMembers = true
		}
	}
}

// findRecords marks the braces that belong to a word such as "enum".
func (l *List) findRecords() {
	isOpen := false
	for i := range l.Items {
		switch it := &l.Items[i]; {
		case it.IsWord && l.records[it.Text] && l.At(i-1).Role != Member:
			isOpen = l.At(i+1).IsName() || l.At(i+1).Is("{") || l.At(i+1).Text == ":"
		case !isOpen || it.Context == InType:
		case it.Is("{"):
			it.holdsMembers, isOpen = true, false
		case it.Role == Semicolon || it.Role == Assignment || it.IsCall() && l.TypeFirst: // "enum e f(void) {…}"
			isOpen = false
		}
	}
}

// findTypeArguments marks what lies within "<…>".
func (l *List) findTypeArguments() {
	for i := 0; i < len(l.Items); i++ {
		it := &l.Items[i]
		if it.Text != "<" || it.partner == 0 {
			continue
		}
		end := int(it.partner)
		isSpaced := i > 0 && !l.At(i-1).touches(it) && !it.touches(l.At(i+1))
		hasComma := slices.ContainsFunc(l.Items[i:end], func(it Item) bool { return it.Text == "," })
		if !isSpaced || !hasComma { // unlike "f(a < b, c > d)"
			l.setContext(i+1, end, InType)
		}
		i = end
	}
}

// findAnnotations marks the types that follow a sign, as in "a: T", "-> T" and "type A = T".
func (l *List) findAnnotations() {
	inPattern := l.Owner != nil && l.Owner.Is("{") && l.Owner.Declared
	if l.TypeMarks == "" || inPattern {
		return
	}
	inType, inAlias := false, false
	for i := range l.Items {
		switch it := &l.Items[i]; {
		case it.Context == InType:
		case it.Role == Assignment:
			inType, inAlias = inAlias, false
		case it.Role == Semicolon || it.Is("{"):
			inType, inAlias = false, false
		case it.Role == Comma || it.Text == "|" || it.IsArrow():
			inType = false
		case inType:
			it.Context = InType
		case it.Role == Declarer:
			inAlias = isOneOf(it.Text, l.Aliases)
		case it.Role == Unknown || it.Text == ":" && l.At(i-1).Declared:
			inType = isOneOf(it.Text, l.TypeMarks)
		}
	}
}

// MayBeType reports whether the items could be a type: they have no call, literal or
// operator between operands, except within "<…>".
func (l *List) MayBeType(from, to int) bool {
	for i := from; i < to; i++ {
		it := &l.Items[i]
		isPointer := it.Text == "*" || it.Text == "&"
		switch {
		case it.Text == "<" && it.partner > 0:
			i = int(it.partner)
		case it.IsCall():
			return false
		case it.IsWord || it.Is("[") || it.Is("(") || it.IsPartOfName():
		case (isPointer || it.Text == "?") && (it.Role != Infix || i == to-1 || l.At(i+1).Text == "*"):
		default:
			return false
		}
	}
	return true
}

// mayBeArrayType reports whether all of the list reads as "T[3]". No array has the length 0, so "a[0]" does not.
func (l *List) mayBeArrayType() bool {
	return len(l.Items) == 2 && l.Items[0].IsName() && l.Items[1].Is("[") && l.Items[1].Node.Slot(1).Text() != "0"
}
