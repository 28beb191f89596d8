package toml

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the lists between brackets. One whose closing bracket is missing ends before
// the first line that looks like a pair or a header, and not like a part of the list.

var values = syntax.SetOf(
	KindString, KindLongString, KindInteger, KindFloat, KindTime, KindMalformed, KindTrue, KindFalse,
	KindLBracket, KindLBrace, syntax.Hole)

// ElementList = [ Value { "," Value } [ "," ] ] .
func elements(p *parser.Parser, _ func(rule string)) {
	finishList(p, p.Start(), !endsArray(p), &elementSteps)
}

func element(p *parser.Parser) (more bool) {
	switch {
	case p.Hole():
	case p.AtAny(&values):
		parseValue(p)
	default:
		p.Expected("value")
		if !p.At(KindComma) {
			p.SkipToken()
			p.Hush()
		}
	}
	if p.At(KindComma) {
		p.Bump()
	} else if !endsArray(p) {
		p.Expected(`"," or "]"`)
	}
	return !endsArray(p)
}

func endsArray(p *parser.Parser) bool {
	switch {
	case p.At(KindRBracket) || p.At(syntax.EOF):
		return true
	case !p.Token().StartsLine():
		return false
	case p.AtAny(&keys):
		next := p.Peek(1)
		return next == KindEqual || next == KindDot
	case p.At(KindLBracket) && p.Peek(1) == KindLBracket:
		return isHeaderAt(p, 2)
	default:
		return p.At(KindLBracket) && isHeaderAt(p, 1)
	}
}

// isHeaderAt reports whether the tokens from n ahead can only be the key of a header.
func isHeaderAt(p *parser.Parser, n int) bool {
	first := p.Peek(n)
	return keys.Has(first) && (p.Peek(n+1) == KindDot || first == KindBare && p.Peek(n+1) == KindRBracket)
}

// MemberList = [ Pair { "," Pair } [ "," ] ] .
func members(p *parser.Parser, _ func(rule string)) {
	finishList(p, p.Start(), !endsInlineTable(p), &memberSteps)
}

func member(p *parser.Parser) (more bool) {
	switch {
	case p.Hole():
	case p.AtAny(&keys):
		parsePair(p)
	default:
		p.Expected("key")
		if !p.At(KindComma) {
			p.SkipToken()
			p.Hush()
		}
	}
	switch {
	case p.At(KindComma):
		p.Bump()
	case endsInlineTable(p) || p.Token().StartsLine() && !mayBeMember(p):
		return false
	default:
		p.Expected(`"," or "}"`)
	}
	return !endsInlineTable(p)
}

func endsInlineTable(p *parser.Parser) bool {
	if p.At(KindRBrace) || p.At(KindRBracket) || p.At(syntax.EOF) {
		return true
	}
	return p.At(KindLBracket) && p.Token().StartsLine() || p.AtAny(&keys) && p.Token().Indent() == 0 && !mayBeMember(p)
}

// mayBeMember is false for a short pair that has neither a comma nor a "}" after it.
func mayBeMember(p *parser.Parser) bool {
	left, depth := 48, 0
	for t := range p.Ahead() {
		switch {
		case left == 0 || depth == 0 && (t.Kind == KindComma || t.Kind == KindRBrace):
			return true
		case depth == 0 && t.StartsLine():
			return false
		case t.Kind == KindLBracket || t.Kind == KindLBrace:
			depth++
		case t.Kind == KindRBracket || t.Kind == KindRBrace:
			depth--
		}
		left--
	}
	return false
}
