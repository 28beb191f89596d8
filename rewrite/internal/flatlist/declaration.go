package flatlist

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// findDeclarations marks the declarations that no word announces, such as
// "char *f(int a)" and "f(a) {…}", and the names that are keys or labels.
// isExpression says that the list is not to be taken for a statement.
func (l *List) findDeclarations(isExpression bool) {
	for i := range l.Items {
		it, before, next := &l.Items[i], l.At(i-1), l.At(i+1)
		switch {
		case next.IsArrow() && next.TakesLeft == Attached && (it.IsName() || it.Is("(") || it.Is("{")):
			it.Declared = true
		case it.IsCall() && l.isParameters(i):
			it.Declared, before.Declared = true, true
		case it.Is("(") && next.IsCall() && l.isFunctionPointer(i, isExpression):
			it.Declared, next.Declared = true, true
		case it.IsCall() && next.Is("[") && l.isArrayPointer(i, isExpression):
			it.Declared, before.Declared = true, true
		case !it.IsName() || it.StartsStatement && next.Text != ":":
		case l.isKey(i):
			it.Declared = true
		default:
			l.markIfDeclared(i, isExpression)
		}
	}
}

// DeclaresVariable reports whether the item at i is a name that is declared, as a is in "T a = 1",
// "T b, a", "let (a, b)", "for a in" and "a -> b".
func (l *List) DeclaresVariable(i int) bool {
	it, before, next := l.At(i), l.At(i-1), l.At(i+1)
	switch {
	case next.IsArrow() && it.Declared || l.Loop.Close != "" && next.Text == l.Loop.Close:
		return true
	case next.IsName() || next.IsCall() || next.Role == Member || before.Role == Member:
		return false
	case l.isWithinPattern() || before.Role == Declarer || before.Role == Prefix && before.entry.is(opensLambda):
		return true
	case before.Role == Comma:
		return before.Enclosed || l.HoldsStatements && l.isInDeclaration(i)
	case !next.Node.Exists(): // a parameter, and not the tag of "(struct a)"
		return it.Declared && l.Owner != nil && (l.Owner.Declared || l.Owner.Role == Clause)
	default:
		return it.Declared && !l.StartsSegment(i) && isOneOf(next.Text, "= ; : [ ,")
	}
}

// isWithinPattern reports whether the list takes a value apart, as in "let (a, b)" and "let Some(a)".
func (l *List) isWithinPattern() bool {
	if l.Owner == nil {
		return false
	}
	word := l.Owner.Node.PrevSibling()
	if l.Owner.Role == Suffix {
		word = word.PrevSibling()
	}
	return word.IsToken() && isOneOf(word.Text(), l.Declarers)
}

// isInDeclaration reports whether the statement around the item at i has declared something before it.
func (l *List) isInDeclaration(i int) bool {
	for ; i > 0 && !l.At(i).StartsStatement; i-- {
		if l.At(i - 1).Declared {
			return true
		}
	}
	return false
}

// isParameters reports whether what stands around a call shows that it is none, as
// in "f(a) {…}", "f(A a) throws E" and "API(int) f(T *a)".
func (l *List) isParameters(i int) bool {
	before, next := l.At(i-1), l.At(i+1)
	if next.Role == Suffix && next.Is("{") {
		return !l.isConstruction(i)
	}
	isQualified := next.IsName() && next.isKeyword() && !next.StartsStatement && !l.At(i).InDirective
	followsMacro := l.At(i-2).IsCall() && !l.At(i-2).InDirective && l.At(i-3).Text != before.Text
	return l.TypeFirst && before.IsName() && (isQualified || followsMacro)
}

// isFunctionPointer reports whether the parentheses at i are the first of "T *(*f)(U a)".
func (l *List) isFunctionPointer(i int, isExpression bool) bool {
	first := l.Items[i].Node.Slot(1).FirstChild()
	return l.TypeFirst && first.IsToken() && first.Text() == "*" && l.typeBefore(i, isExpression) < i
}

// isArrayPointer reports whether the parentheses at i are those of "T (*a)[3]".
func (l *List) isArrayPointer(i int, isExpression bool) bool {
	return l.isFunctionPointer(i, isExpression) && l.startsDeclaration(l.typeBefore(i, isExpression), isExpression)
}

// isSpacedAsParameter reports whether the items from start to the name at i are a whole argument
// that is written as "T *p" is. A macro looks like a function, so only that tells it from a product.
func (l *List) isSpacedAsParameter(start, i int) bool {
	star := l.At(i - 1)
	return l.Macro != "" && l.Owner != nil && l.Owner.IsCall() && l.StartsSegment(start) && l.EndsSegment(i+1) &&
		star.Text == "*" && star.touches(l.At(i)) && !l.At(start).touches(l.At(start+1))
}

// isConstruction reports whether the arguments at i are those of "new a.B<C>(…)".
func (l *List) isConstruction(i int) bool {
	before := l.At(l.startOfType(i-1) - 1)
	return before.Role == Prefix && before.entry.is(beforeType)
}

// isKey reports whether the name at i is a label, or names an argument or a field.
func (l *List) isKey(i int) bool {
	next := l.At(i + 1)
	switch {
	case !l.StartsSegment(i):
		return false
	case l.IsNamedArgument(i):
		return true
	default:
		return next.Role == Clause && next.Text == ":" && !l.IsInterpolation()
	}
}

// markIfDeclared marks the name at i, with its type and its parameters, if a type
// stands before it.
func (l *List) markIfDeclared(i int, isExpression bool) {
	start := l.typeBefore(i, isExpression)
	if start == i {
		return
	}
	if !l.TypeFirst {
		start = i
	}
	l.declare(start, i)
}

// declare marks the items from start up to the name at i, and its parameters.
func (l *List) declare(start, i int) {
	for l.Names != nil && l.At(i+1).Role == Member && l.At(i+2).IsName() && l.At(i+3).IsCall() { // "INTO s.t(a)"
		i += 2
	}
	for j := start; j <= i; j++ {
		l.Items[j].Declared = true
	}
	if opener := l.At(i + 1); opener.Text == "<" && opener.Role == Suffix {
		i = int(opener.partner)
	}
	if l.At(i + 1).IsCall() {
		l.Items[i+1].Declared = true
	}
}

// typeBefore returns where the type starts that stands before the item at i, or i.
func (l *List) typeBefore(i int, isExpression bool) int {
	end, isPointer := i-1, false
	for l.TypeFirst && l.isTypeModifier(end) {
		isPointer = isPointer || l.Items[end].Node.IsToken()
		end--
	}
	start, isMacro := l.startOfType(end), l.isTypeMacro(end, i)
	if isMacro {
		start = end - 1
	}
	if start > end || l.Items[i].afterDirective || l.At(end).InDirective != l.Items[i].InDirective {
		return i
	}
	noProduct := isPointer && (l.qualifiers[l.Items[i].Text] || l.At(i+1).Text == "=" || l.isSpacedAsParameter(start, i))
	if (isPointer || isMacro) && !noProduct && !l.startsDeclaration(start, isExpression) {
		return i // it is a product, as in "x = a * f(b)"
	}
	return start
}

// isTypeMacro reports whether the item at end may be the arguments of a macro that
// stands for the type of the name at i, as in "ElfW(Dyn) *p" and "ElfW(Addr) a;".
func (l *List) isTypeMacro(end, i int) bool {
	if l.Macro == "" || !l.At(end).IsCall() || !l.At(end-1).IsName() || l.At(end+1).AfterLine {
		return false
	}
	return end+1 < i || !l.At(i).isKeyword() && isOneOf(l.At(i+1).Text, "; , = [")
}

// findNames marks the names that the Names of the Grouping describe.
func (l *List) findNames() {
	for _, pair := range l.Names {
		isOpen := false
		for i := range l.Items {
			it, name := &l.Items[i], l.At(i+1)
			isOpen = isOpen || it.IsWord && isOneOf(it.Text, pair.Open)
			switch {
			case !isOpen:
			case !isOneOf(it.Text, pair.Close):
				isOpen = it.Role != Semicolon && (it.Role != Clause || isOneOf(it.Text, pair.Open))
			case it.Role == Comma && !l.At(i-1).Is("("): // not "WITH a AS (…), b", but "WITH TIME ZONE, b"
				isOpen = false
			case name.IsName() && (!name.isKeyword() || l.At(i+2).IsCall()):
				l.declare(i+1, i+1)
			}
		}
	}
}

func (l *List) isTypeModifier(i int) bool {
	it := l.At(i)
	return it.Text == "*" || it.Text == "&" || it.Is("[") && it.isEmpty() ||
		it.Text == "?" && l.Optional != "" && l.At(i-1).touches(it)
}

// startOfType returns where a type such as "a.B<C>" starts, given its last item.
// If there is none, it returns the index after that.
func (l *List) startOfType(end int) int {
	i := end
	if opener := l.openingAngle(i); opener >= 0 {
		i = opener - 1
	}
	if !l.At(i).IsName() {
		return end + 1
	}
	for l.At(i-1).Role == Member && l.At(i-2).IsName() {
		i -= 2
	}
	return i
}

func (l *List) startsDeclaration(i int, isExpression bool) bool {
	it := l.At(i)
	switch {
	case it.isKeyword() && !l.pure[it.Text]: // unlike "alignof(T) * n"
		return l.At(i+1).Role != Member
	case it.StartsStatement:
		return !isExpression
	default:
		return it.afterDirective || l.At(i-1).endsOperand()
	}
}

// isCast reports whether the parentheses at i, which follow no operand, are a cast.
func (s *scanner) isCast(i int) bool {
	it, next := s.At(i), s.At(i+1)
	isLast := !next.Node.Exists() || it.InDirective && next.AfterLine
	if isLast || !s.mayBeCast(it) || s.before().TakesRight == Attached {
		return false
	}
	if next.Is("(") || next.entry.prefix != None && (next.entry.loosest != None || next.entry.is(postfix)) {
		last := it.Node.Slot(1).LastChild()
		isType := !last.Info().Role.Has(syntax.Identifier) && last.Text() != "this"
		return isType && !s.before().IsWord || isType && s.before().Role != Prefix // not "sizeof(int) * n"
	}
	return next.Is("{") || next.entry.prefix != None || (next.IsWord || next.isLiteral()) && next.entry.loosest == None
}

// mayBeCast reports whether parentheses hold what could be a type.
func (l *List) mayBeCast(it *Item) bool {
	if !l.TypeFirst {
		return false
	}
	var before red.Node
	angles := 0
	for n := range it.Node.Slot(1).Children() {
		role, text := n.Info().Role, ""
		if n.IsToken() {
			text = n.Text()
		}
		switch {
		case role.Has(syntax.Identifier):
			if angles == 0 && before.IsToken() && isOneOf(before.Text(), "* & ?") {
				return false
			}
		case role.Has(syntax.Keyword):
			if l.entries[text] != nil {
				return false
			}
		case !before.Exists():
			return false
		case text == "<":
			angles++
		case isClosingAngle(text):
			angles -= len(text)
		case n.IsToken() && !isOneOf(text, "* & ? . ::") && (text != "," || angles == 0):
			return false
		}
		before = n
	}
	return before.Exists() && angles == 0 && !isCallOrIndex(before)
}

// isCallOrIndex reports whether n is the last part of "f(x)" or "a[i]", and not of
// "int[]" or "void (*)(int)".
func isCallOrIndex(n red.Node) bool {
	return !n.IsToken() && n.Slot(1).Green().HasTokens() && n.PrevSibling().Info().Role.Has(syntax.Identifier)
}
