package python

import (
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the mistakes that the grammar lets through, and one node shows.

func checkArguments(n *green.Node) string {
	list := n.At(slotArgumentsList)
	if list.NumChildren() < 2 {
		return ""
	}
	var hasKeyword, hasMapping bool
	for arg := range elementsOf(list) {
		switch kind := arg.Kind(); {
		case kind == KindKeyword || kind == KindDoubleStarred:
			hasKeyword, hasMapping = true, hasMapping || kind == KindDoubleStarred
		case kind == KindGenerator:
			return "a generator among other arguments needs parentheses"
		case hasMapping || hasKeyword && kind != KindStarred:
			return "a positional argument follows a keyword argument"
		}
	}
	return ""
}

func checkBases(n *green.Node) string {
	return unless(n.At(slotArgumentsList).At(0).Kind() != KindGenerator, "a generator as a base needs parentheses")
}

// checkOperand is for "*" and "**" outside a call or a subscript.
func checkOperand(n *green.Node) string {
	return unless(!isLoose(n.At(slotStarredValue).Kind()), "what is unpacked here needs parentheses")
}

// isLoose reports whether a kind of expression binds less tightly than "|".
func isLoose(kind syntax.Kind) bool {
	return kind == KindLambda || kind == KindIfExp || kind == KindBoolOp || kind == KindNot || kind == KindCompare
}

// The sorts of parameter, in the order in which they may come.
const (
	mayBePositionalOnly = iota
	afterSlash
	afterBareStar
	keywordOnly
	afterMapping
)

func checkParams(list *green.Node) string {
	sort, hasDefault, isFirst := mayBePositionalOnly, false, list.At(0).Kind() != syntax.Hole
	for param := range elementsOf(list) {
		mark, name := param.At(slotParamMark).Kind(), param.At(slotParamName)
		value, annotation := param.At(slotLambdaParamDefault), (*green.Node)(nil)
		if param.Kind() == KindParam {
			value, annotation = param.At(slotParamDefault), param.At(slotParamAnnotation)
		}
		switch {
		case sort == afterMapping:
			return `no parameter may follow the one with "**"`
		case mark != syntax.None && value != nil, annotation != nil && name == nil,
			annotation.Kind() == KindStarred && mark != KindStar:
			return "this sort of parameter takes no such default or annotation"
		case mark == KindSlash && (isFirst || sort != mayBePositionalOnly || name != nil):
			return `"/" stands on its own, once, after a parameter and before "*"`
		case mark == KindStar && sort >= afterBareStar:
			return `"*" may stand only once`
		case mark == KindStarStar && (name == nil || sort == afterBareStar):
			return `expected the name of a parameter after "*" and after "**"`
		case mark == syntax.None && sort < afterBareStar && hasDefault && value == nil:
			return "a parameter with no default follows one that has one"
		}
		sort, hasDefault, isFirst = sortAfter(sort, mark, name != nil), hasDefault || value != nil, false
	}
	return unless(sort != afterBareStar || list.At(list.NumSlots()-1).Kind() == syntax.Hole,
		`a parameter must follow a bare "*"`)
}

func sortAfter(sort int, mark syntax.Kind, isNamed bool) int {
	switch {
	case mark == KindSlash:
		return afterSlash
	case mark == KindStarStar:
		return afterMapping
	case mark == KindStar && !isNamed:
		return afterBareStar
	case mark == KindStar || sort == afterBareStar:
		return keywordOnly
	default:
		return sort
	}
}

func checkTypeParam(n *green.Node) string {
	mark, isUnpacked := n.At(slotTypeParamMark).Kind(), n.At(slotTypeParamDefault).Kind() == KindStarred
	return unless((mark == syntax.None || n.At(slotTypeParamBound) == nil) && (mark == KindStar || !isUnpacked),
		"this sort of type parameter takes no such bound or default")
}

func checkHandlers(list *green.Node) string {
	var hasPlain, hasStarred bool
	for handler := range elementsOf(list) {
		isStarred := handler.At(slotExceptStar) != nil
		hasPlain, hasStarred = hasPlain || !isStarred, hasStarred || isStarred
	}
	return unless(!hasPlain || !hasStarred, `one "try" cannot have both "except" and "except*"`)
}

func checkExcept(n *green.Node) string {
	kind := n.At(slotExceptType).Kind()
	return unless(kind != KindStarred && (kind != KindTuple || n.At(slotExceptName) == nil),
		`several types of exception need parentheses before "as"`)
}

func checkClassPattern(n *green.Node) string {
	hasKeyword := false
	for arg := range elementsOf(n.At(slotClassPatternArguments)) {
		if hasKeyword && arg.Kind() != KindKeywordPattern {
			return "a positional pattern follows a keyword pattern"
		}
		hasKeyword = arg.Kind() == KindKeywordPattern
	}
	return ""
}

func checkPatterns(n *green.Node) string {
	return unless(n.Kind() != KindStarPattern, `"*" matches only within a sequence: add a comma`)
}

func checkAsPattern(n *green.Node) string {
	return unless(n.At(slotAsPatternName).Lexeme() != "_", `"_" captures nothing, so it cannot follow "as"`)
}

func checkMappingPattern(n *green.Node) string {
	isAfterRest := false
	for item := range elementsOf(n.At(slotMappingPatternItems)) {
		isRest := item.Kind() == KindRestPattern
		if isAfterRest || isRest && item.At(slotRestPatternName).Lexeme() == "_" {
			return `"**" comes last, with a name other than "_"`
		}
		isAfterRest = isRest
	}
	return ""
}

func checkAwait(n *green.Node) string {
	return unless(n.At(slotAwaitValue).Kind() != KindAwait, `the inner "await" needs parentheses`)
}

func checkComplex(n *green.Node) string {
	isImaginary := func(n *green.Node) bool { return strings.ContainsAny(n.Lexeme(), "jJ") }
	number := n.At(slotComplexReal)
	if number.Kind() == KindNegative {
		number = number.At(slotNegativeValue)
	}
	return unless(!isImaginary(number) && isImaginary(n.At(slotComplexImaginary)), "expected a complex number, as in 1+2j")
}

func checkParen(n *green.Node) string {
	return unless(n.At(slotParenValue).Kind() != KindStarred, `"*" unpacks only within a tuple: add a comma`)
}

func checkPair(n *green.Node) string { return checkBound(n.At(slotPairKey)) }

func checkSlice(n *green.Node) string { return checkBound(n.At(slotSliceLower)) }

// checkBound is for what stands before a colon.
func checkBound(n *green.Node) string {
	return unless(n.Kind() != KindStarred && n.Kind() != KindNamedExpr, `expected a plain expression before ":"`)
}

func checkComprehension(n *green.Node) string {
	element := n.At(slotListCompElement)
	if n.Kind() == KindGenerator {
		element = n.At(slotGeneratorElement)
	}
	return unless(element.Kind() != KindStarred && element.Kind() != KindDoubleStarred, "a comprehension cannot unpack")
}

func checkConversion(n *green.Node) string {
	name := n.At(slotConversionName).Lexeme()
	return unless(name == "r" || name == "s" || name == "a", `expected the conversion "!r", "!s" or "!a"`)
}

func checkFormatSpec(n *green.Node) string {
	return unless(!hasFields(n, 3), "fields can be nested only two deep in a format spec")
}

// hasFields reports whether a format spec, which may be nil, has fields that are nested so deep.
func hasFields(spec *green.Node, depth int) bool {
	if spec == nil {
		return false
	}
	for part := range elementsOf(spec.At(slotFormatSpecParts)) {
		if part.Kind() == KindField && (depth == 1 || hasFields(part.At(slotFieldSpec), depth-1)) {
			return true
		}
	}
	return false
}

// checkConcatenation finds strings of different types side by side.
func checkConcatenation(list *green.Node) string {
	var hasString, hasBytes, hasTemplate bool
	for piece := range elementsOf(list) {
		switch {
		case piece.Kind() == KindBytes:
			hasBytes = true
		case piece.Kind() == KindFString && strings.ContainsAny(piece.At(slotFStringFStringStart).Lexeme(), "tT"):
			hasTemplate = true
		default:
			hasString = true
		}
	}
	isMixed := hasString && hasBytes || hasTemplate && (hasString || hasBytes)
	return unless(!isMixed, "strings, bytes and t-strings cannot be joined with each other")
}

// checkBytes finds a character that is not ASCII, and an invalid escape.
func checkBytes(lexeme string) (syntax.Diagnostic, bool) {
	const hex = "0123456789abcdefABCDEF"
	isRaw := strings.ContainsAny(lexeme[:2], "rR")
	for i, isEscaped := 0, false; i < len(lexeme); i++ {
		span := syntax.Span{Start: i, End: i + 1}
		switch {
		case lexeme[i] >= utf8.RuneSelf:
			_, size := utf8.DecodeRuneInString(lexeme[i:])
			span.End = i + size
			return syntax.Diagnostic{Span: span, Message: "bytes can have only ASCII characters"}, true
		case isEscaped && !isRaw && lexeme[i] == 'x' && strings.Trim(lexeme[i+1:min(i+3, len(lexeme))], hex) != "":
			return syntax.Diagnostic{Span: span, Message: "invalid escape sequence"}, true
		}
		isEscaped = !isEscaped && lexeme[i] == '\\'
	}
	return syntax.Diagnostic{}, false
}
