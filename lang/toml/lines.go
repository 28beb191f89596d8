package toml

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the rules that depend on line breaks. A header, and a pair up to the start of its
// value, stay on one line, so none of them takes a missing part from the next. A mistake costs
// the rest of its line.

var keys = syntax.SetOf(
	KindBare, KindString, KindTrue, KindFalse, KindInteger, KindFloat, KindTime, KindMalformed, syntax.Unknown)

// isOnLine reports whether there is a token left on the line of the last one.
func isOnLine(p *parser.Parser) bool { return !p.At(syntax.EOF) && !p.Token().StartsLine() }

// continues reports whether the line goes on. If not, it fills a slot for the part that is missing.
func continues(p *parser.Parser, what string) bool {
	if isOnLine(p) {
		return true
	}
	p.ErrorSince(p.Start(), "expected "+what+", found end of line")
	p.Absent()
	return false
}

// expect is Parser.Expect for a token that must be on this line.
func expect(p *parser.Parser, kind syntax.Kind, what string) {
	if p.At(kind) && !p.Token().StartsLine() {
		p.Bump()
	} else if continues(p, what) {
		p.Missing(what)
	}
}

// Table = "[" Key "]" PairList .
func table(p *parser.Parser, parse func(rule string)) {
	p.Resume()
	p.Bump()
	if continues(p, "key") {
		parse("Key")
	}
	expect(p, KindRBracket, `"]"`)
	parse("PairList")
}

// ArrayTable = "[" "[" Key "]" "]" PairList .
func arrayTable(p *parser.Parser, parse func(rule string)) {
	p.Resume()
	p.Bump()
	secondBracket(p, KindLBracket, `"["`)
	if continues(p, "key") {
		parse("Key")
	}
	expect(p, KindRBracket, `"]]"`)
	secondBracket(p, KindRBracket, `"]"`)
	parse("PairList")
}

func secondBracket(p *parser.Parser, kind syntax.Kind, what string) {
	if p.At(kind) && isOnLine(p) && !p.Touches(0) {
		p.Error("no space is allowed between the two brackets")
	}
	expect(p, kind, what)
}

// PairList = { Pair } .
func pairLines(p *parser.Parser, _ func(rule string)) { finishList(p, p.Start(), true, &pairSteps) }

// pairLine takes a line, or what is left of a header's.
func pairLine(p *parser.Parser) (more bool) {
	if p.Token().StartsLine() && !endsSection(p) {
		p.Resume()
		if p.AtAny(&keys) {
			parsePair(p)
		} else if !p.Hole() {
			p.Expected("key or table")
			p.Steps(&lineSkipper)
		}
	}
	if isOnLine(p) && !p.Hole() {
		p.Expected("end of line")
		p.Steps(&lineSkipper)
	}
	return !endsSection(p)
}

func endsSection(p *parser.Parser) bool { return p.At(syntax.EOF) || p.At(KindLBracket) }

// Pair = Key "=" Value .
func pair(p *parser.Parser, _ func(rule string)) {
	key(p, nil)
	expect(p, KindEqual, `"="`)
	if isOnLine(p) || continues(p, "value") {
		parseValue(p)
	}
}

// Key = SimpleKey { "." SimpleKey } .
func key(p *parser.Parser, _ func(rule string)) {
	m := p.Start()
	simpleKey(p)
	if p.At(KindDot) && isOnLine(p) {
		p.Bump()
		finishList(p, m, true, &dottedSteps)
	}
}

func keyPart(p *parser.Parser) (more bool) {
	if continues(p, "key") && !p.Hole() {
		simpleKey(p)
	}
	more = p.At(KindDot) && isOnLine(p)
	if more {
		p.Bump()
	}
	return more
}

// simpleKey has no token read again that is a key already.
func simpleKey(p *parser.Parser) {
	if p.At(KindBare) {
		p.Bump()
	} else {
		parseSimpleKey(p)
	}
}
