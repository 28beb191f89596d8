package javascript

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the choices that the grammar cannot say.

// atHTMLComment reports whether a line starts with "-->".
func atHTMLComment(p *parser.Parser) bool {
	if !p.At(KindMinusMinus) || !p.Token().StartsLine() || !p.Touches(1) {
		return false
	}
	for next := range p.Ahead() {
		return strings.HasPrefix(next.Text(), ">")
	}
	return false
}

// assertedType parses the type after "as". A "<" after it may be an operator, as in "a as number < b".
func assertedType(p *parser.Parser, parse func(rule string)) {
	next := p.Peek(1)
	isPrimitive := slices.Contains([]string{"any", "bigint", "boolean", "number", "string", "unknown"}, p.Token().Text())
	if !p.At(KindName) || next != KindLessEqual && (!isPrimitive || next != KindLess && next != KindLessLess) {
		parse("Type")
		return
	}
	m := p.Start()
	p.Bump()
	p.Absent()
	p.Complete(m, KindTypeRef)
}

// branch parses what follows the "?" of a conditional. In "a ? (b) : c => d" that is no arrow
// function with the return type c, since the conditional would then lack its colon.
func branch(p *parser.Parser, parse func(rule string)) {
	beforeColon := parser.Rule{Parse: func(p *parser.Parser) {
		parse("Expr")
		if !p.At(KindColon) {
			p.Expected(`":"`)
		}
	}}
	switch {
	case !p.Has("types"):
		parse("Expr")
	case !p.Try(&beforeColon):
		parse("UntypedBranch")
	}
}

// instantiation parses the <T> of f<T>. It is no such thing before what can only be the right
// operand of a comparison, as in "a < b > c".
func instantiation(p *parser.Parser, parse func(rule string)) {
	parse("TypeArgs")
	isTouching := func() bool { return strings.ContainsAny(p.Token().Text(), "=>") && p.Touches(0) }
	if p.AtAny(&notAfterTypeArgs) || startsOperand(p) && p.SharesLine(0) || p.Kind() != KindString && isTouching() {
		p.Error("type arguments cannot come before this")
	}
}

var notAfterTypeArgs = syntax.SetOf(KindPlus, KindMinus, KindLess, KindGreater)

// startsOperand reports whether the current token starts an expression, and cannot continue one.
func startsOperand(p *parser.Parser) bool {
	switch p.Kind() {
	case KindLParen, KindTemplateStart, KindSlash, KindAsKeyword, KindSatisfiesKeyword:
		return false
	default:
		return p.AtAny(&listInArguments.First)
	}
}

// arrowTypeParams parses the <T> of an arrow function. With JSX that is a tag, unless the name
// comes before ",", "=" or a constraint.
func arrowTypeParams(p *parser.Parser, parse func(rule string)) {
	if p.Has("jsx") && !p.Fits(&startOfTypeParams) {
		p.Expected("type parameters")
	}
	parse("TypeParams")
}

// startOfTypeParams reads as in a tag, so that the text after a ">" is not taken for code.
var startOfTypeParams = parser.Rule{Parse: func(p *parser.Parser) {
	p.Reread(&parser.Reading{Kind: KindLess, Push: "tag"})
	if p.Token().Text() == "const" {
		p.Bump()
	}
	p.Expect(KindName)
	switch p.Token().Text() {
	case ",", "=":
	case "extends":
		if next := p.Peek(1); next == KindEqual || next == KindGreater || next == KindSlash {
			p.Expected("a constraint")
		}
	default:
		p.Expected("a constraint")
	}
}}
