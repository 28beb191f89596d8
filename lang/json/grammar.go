package json

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A grammar holds the rules of one dialect.
type grammar struct {
	dialect           dialect
	members, elements parser.List
	keyless           parser.Steps
}

func newGrammar(d dialect) *grammar {
	// Any of these is taken as a key or a value, if need be with a diagnostic,
	// so that a missing pair of quotes costs no member.
	scalars := syntax.SetOf(KindString, KindNumber, KindTrue, KindFalse, KindNull, KindIdentifier)
	values := scalars.With(KindLBrace, KindLBracket)
	const trailing = "trailing commas are" + useJSONC
	g := &grammar{dialect: d}
	g.members = parser.List{
		Kind: KindMemberList, Element: g.member, What: "key",
		First: values, End: syntax.SetOf(KindRBrace), TrailingError: trailing,
	}
	g.elements = parser.List{
		Kind: KindElementList, Element: g.element, What: "value",
		First: values, End: syntax.SetOf(KindRBracket), TrailingError: trailing,
	}
	g.keyless = parser.Steps{Kind: syntax.Skipped, Step: func(p *parser.Parser) bool {
		p.Bump()
		g.value(p)
		return g.atKeyless(p)
	}}
	return g
}

// Value = Object | Array | String | Number | "true" | "false" | "null" .
func (g *grammar) value(p *parser.Parser) {
	switch p.Kind() {
	case KindString, KindNumber, KindTrue, KindFalse, KindNull:
		p.Bump()
	case KindLBrace:
		g.object(p)
	case KindLBracket:
		m := p.Start()
		p.Delimited(KindLBracket, &g.elements)
		p.Complete(m, KindArray)
	case KindIdentifier:
		p.Expected("value")
		if p.Bump(); p.Token().StartsLine() {
			p.Resume() // the word is all of this mistake
		}
	default:
		g.noValue(p)
	}
}

// Object = "{" [ Member { "," Member } ] "}" .
func (g *grammar) object(p *parser.Parser) {
	m := p.Start()
	p.Delimited(KindLBrace, &g.members)
	p.Complete(m, KindObject)
}

// element is a value in an array.
func (g *grammar) element(p *parser.Parser) {
	if (p.At(KindString) || p.At(KindIdentifier)) && p.Peek(1) == KindColon {
		g.membersInArray(p)
	} else {
		g.value(p)
	}
}

// membersInArray takes all the members that follow as one mistake. They lack a
// "{", or else the array lacks its "]" and their "}" is that of an outer object.
func (g *grammar) membersInArray(p *parser.Parser) {
	m := p.Start()
	p.Error(`an array cannot hold a key; a "{" or a "]" is missing before this one`)
	p.Absent()
	p.Enter()
	p.List(&g.members)
	p.Leave()
	if p.At(KindRBrace) && (p.Peek(1) == KindRBracket || p.Peek(1) == KindComma && p.Peek(2) == KindLBrace) {
		p.Bump()
	} else {
		p.Absent()
		p.Hush()
	}
	p.Complete(m, KindObject)
}

// noValue reports a missing value, and looks for one behind a stray token.
func (g *grammar) noValue(p *parser.Parser) {
	p.Expected("value")
	if p.At(KindComma) || !g.elements.First.Has(p.Peek(1)) || p.AtRecovery() {
		p.Absent()
		return
	}
	p.SkipToken()
	g.value(p)
}

// Member = Key ":" Value .
func (g *grammar) member(p *parser.Parser) {
	m, key := p.Start(), p.Token()
	g.key(p)
	colon := p.Expect(KindColon)
	switch next := p.Token(); {
	case !next.StartsLine() || p.Peek(1) != KindColon:
		g.value(p)
	case key.StartsLine() && next.Indent() > key.Indent():
		g.object(p) // the members under this one lack their "{"
	default:
		p.Missing("value") // the next line holds the next member
	}
	if p.Complete(m, KindMember); !colon {
		g.valuesInObject(p, key.Kind)
	}
}

// valuesInObject skips the values that follow a first one without a key, as part of
// the same mistake. They lack a "[", and so it also skips their "]". But if the first
// is an object, it is more likely that the one before it in an array lacks its "}".
func (g *grammar) valuesInObject(p *parser.Parser, first syntax.Kind) {
	if g.atKeyless(p) {
		p.Steps(&g.keyless)
	}
	if !p.At(KindRBracket) {
		return
	}
	if first != KindLBrace && (p.Peek(1) == KindComma || p.Peek(1) == KindRBrace) {
		p.SkipToken()
	}
	p.Hush()
}

// atKeyless reports whether a comma comes next, and then a value that is no key.
func (g *grammar) atKeyless(p *parser.Parser) bool {
	if !p.At(KindComma) || !g.elements.First.Has(p.Peek(1)) {
		return false
	}
	return p.Peek(1) == KindLBrace || p.Peek(1) == KindLBracket || p.Peek(2) == KindComma || p.Peek(2) == KindRBracket
}

// Key = String | Name . Only JSON5 has names, and there any word is one.
func (g *grammar) key(p *parser.Parser) {
	switch {
	case p.At(KindString):
		p.Bump()
	case p.At(KindLBrace) || p.At(KindLBracket) || !p.AtAny(&g.members.First):
		p.Missing("key")
	case g.dialect != json5:
		p.Expected("key in double quotes")
		p.Bump()
	case p.At(KindNumber) && p.Token().Text() != "Infinity" && p.Token().Text() != "NaN":
		p.Expected("key")
		p.Bump()
	default:
		p.BumpAs(KindIdentifier)
	}
}
