package golang

import (
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A place is where an expression stands.
type place uint8

const (
	anywhere place = iota
	leading        // at the start of a statement
	argument       // of a call
	inHeader       // of an if, for or switch, where a "{" after a name opens the body
)

var (
	arguments, elements list
	moreExprs           [inHeader + 1]parser.Steps

	// precedence is that of each token as a binary operator, or zero.
	precedence [syntax.MaxTokenKind + 1]uint8
)

func init() {
	arguments.commas(KindArgList, "expression", exprStart, exprAt(argument), KindRParen)
	elements.commas(KindElementList, "expression", exprStart.With(KindLBrace), element, KindRBrace)
	for at := range moreExprs {
		series(&moreExprs[at], KindExprList, exprAt(place(at)))
	}
	for kind, info := range description.Kinds {
		precedence[kind] = uint8(info.Infix)
	}
}

func expr(p *parser.Parser) { binary(p, anywhere, 0) }

func exprAt(at place) func(*parser.Parser) {
	return func(p *parser.Parser) { binary(p, at, 0) }
}

func exprList(p *parser.Parser) { exprListIn(p, anywhere) }

// ExpressionList = Expression { "," Expression } .
func exprListIn(p *parser.Parser, at place) {
	m := p.Start()
	if !isCutShort(p, at, "expression") {
		binary(p, at, 0)
	}
	endSeries(p, m, &moreExprs[at])
}

// Expression = UnaryExpr | Expression binary_op Expression .
//
// It takes only the operators that bind tighter than above.
func binary(p *parser.Parser, at place, above uint8) {
	m := p.Start()
	if kind := p.Kind(); kind != KindIdent {
		unary(p, at)
	} else if p.Bump(); p.AtAny(&suffixStart) {
		suffixes(p, at, m, kind) // as unary would, for the commonest operand
	}
	for level := precedence[p.Kind()]; level > above; level = precedence[p.Kind()] {
		if p.Bump(); !isCutShort(p, at, "expression") {
			binary(p, at, level)
		}
		p.Complete(m, KindBinaryExpr)
	}
}

// UnaryExpr = PrimaryExpr | unary_op UnaryExpr .
func unary(p *parser.Parser, at place) {
	m, kind := p.Start(), p.Kind()
	switch kind {
	case KindIdent, KindIntLit, KindFloatLit, KindImaginaryLit, KindRuneLit, KindStringLit, KindRawStringLit:
		p.Bump()
	case KindPlus, KindMinus, KindNot, KindCaret, KindAnd, KindTilde:
		operation(p, at, KindUnaryExpr)
		return
	case KindStar:
		operation(p, at, KindStarExpr)
		return
	case KindArrow:
		receive(p, at)
		return
	case KindLParen:
		kind = KindParenExpr
		parenthesized(p, expr)
	default:
		if kind = syntax.None; at == inHeader || !atMethod(p) {
			kind = typeLiteral(p)
		}
		if kind == syntax.None {
			missing(p, "expression")
			return
		}
		if kind == KindFuncType && (p.At(KindLBrace) || p.Quiet() && opensBodyLater(p)) {
			kind = KindFuncLit
			body(p, &statements)
			p.Complete(m, kind)
		}
	}
	suffixes(p, at, m, kind)
}

func operation(p *parser.Parser, at place, kind syntax.Kind) {
	m := p.Start()
	p.Bump()
	p.Enter()
	unary(p, at)
	p.Leave()
	p.Complete(m, kind)
}

// receive parses what starts with "<-". That is the type "<-chan T", unless a
// suffix follows it: "<-chan T(c)" receives from a conversion.
func receive(p *parser.Parser, at place) {
	m := p.Start()
	if p.Peek(1) != KindChan || p.Peek(2) == KindArrow && p.Peek(3) != KindChan {
		if operation(p, at, KindUnaryExpr); p.Since(m).Slot(1).Node.Kind() == KindChanType {
			p.ErrorSince(m, `channel type has a "<-" too many`)
		}
		return
	}
	p.Bump()
	channel := p.Start()
	p.Bump()
	p.Absent()
	p.Nested(typ)
	if !p.At(KindLParen) && !p.At(KindDot) && !p.At(KindLBracket) {
		p.Complete(m, KindChanType)
		return
	}
	p.AbsentAt(channel, 1)
	p.Complete(channel, KindChanType)
	suffixes(p, at, channel, KindChanType)
	p.Complete(m, KindUnaryExpr)
}

func parenthesized(p *parser.Parser, inner func(*parser.Parser)) {
	m := p.Start()
	p.Bump()
	outer := enter(p, KindLParen)
	if isOutside(p, KindRParen, true) {
		p.Absent()
	} else {
		inner(p)
	}
	leave(p, KindRParen, outer)
	p.Complete(m, KindParenExpr)
}

// PrimaryExpr = Operand { Selector | TypeAssertion | Index | Slice | Arguments | LiteralValue } .
//
// The operand was parsed since m, and has the given kind.
func suffixes(p *parser.Parser, at place, m parser.Marker, kind syntax.Kind) {
	for {
		switch p.Kind() {
		case KindDot:
			kind = selector(p, at)
		case KindLParen:
			kind = call(p)
		case KindLBracket:
			kind = index(p)
		case KindLBrace:
			if kind == KindParenExpr {
				if kind = unparen(p.Since(m)).Kind(); takesLiteral(kind, at) {
					p.ErrorSince(m, "the type of a composite literal cannot be in parentheses")
				}
			}
			if !takesLiteral(kind, at) || !takesLiteral(kind, inHeader) && opensStatements(p, at) {
				return
			}
			kind = KindCompositeLit
			elements.bracketed(p)
		default:
			return
		}
		p.Complete(m, kind)
	}
}

// takesLiteral reports whether a "{" after an operand starts a composite literal.
func takesLiteral(operand syntax.Kind, at place) bool {
	switch operand {
	case KindArrayType, KindStructType, KindMapType:
		return true
	case KindIdent, KindSelectorExpr, KindIndexExpr, KindIndexListExpr:
		return at != inHeader
	default:
		return false
	}
}

func unparen(x *green.Node) *green.Node {
	for x.Kind() == KindParenExpr {
		x = x.Slot(1).Node
	}
	return x
}

// Selector = "." identifier .
// TypeAssertion = "." "(" ( Type | "type" ) ")" .
func selector(p *parser.Parser, at place) syntax.Kind {
	if p.Bump(); !p.At(KindLParen) {
		if !isCutShort(p, at, "name") {
			name(p)
		}
		return KindSelectorExpr
	}
	p.Bump()
	outer := enter(p, KindLParen)
	if p.At(KindType) {
		p.Bump()
	} else {
		typ(p)
	}
	leave(p, KindRParen, outer)
	return KindTypeAssertExpr
}

// Arguments = "(" [ ExpressionList [ "..." ] [ "," ] ] ")" .
func call(p *parser.Parser) syntax.Kind {
	p.Bump()
	outer := enter(p, KindLParen)
	arguments.parse(p)
	parseIf(p, p.At(KindDots), spread)
	leave(p, KindRParen, outer)
	return KindCallExpr
}

func spread(p *parser.Parser) {
	m := p.Start()
	p.Bump()
	p.Eat(KindComma)
	p.Complete(m, KindSpread)
}

// Index = "[" Expression { "," Type } [ "," ] "]" .
// Slice = "[" [ Expression ] ":" ( [ Expression ] | Expression ":" Expression ) "]" .
func index(p *parser.Parser) (kind syntax.Kind) {
	p.Bump()
	outer, m := enter(p, KindLBracket), p.Start()
	if parseIf(p, !p.At(KindColon) && !isOutside(p, KindRBracket, true), expr); p.At(KindColon) {
		kind = KindSliceExpr
		p.Bump()
		parseIf(p, p.At(KindColon) || p.AtAny(&exprStart), expr)
		parseIf(p, p.Eat(KindColon), expr)
	} else {
		kind = endIndices(p, m, &typeIndices)
	}
	leave(p, KindRBracket, outer)
	return kind
}

// KeyedElement = [ Element ":" ] Element .
func element(p *parser.Parser) {
	m := p.Start()
	if value(p); p.At(KindColon) {
		p.Bump()
		value(p)
		p.Complete(m, KindKeyValueExpr)
	}
}

// Element = Expression | LiteralValue .
func value(p *parser.Parser) {
	if !p.At(KindLBrace) {
		expr(p)
		return
	}
	m := p.Start()
	p.Absent()
	elements.bracketed(p)
	p.Complete(m, KindCompositeLit)
}
