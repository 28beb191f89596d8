package parser_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func replace(src, old, text string) syntax.Edit {
	at := strings.LastIndex(src, old)
	return syntax.Edit{Span: syntax.Span{Start: at, End: at + len(old)}, Text: text}
}

// plainLanguage has no anchor and no terminator, and any shape of root.
func plainLanguage(rule func(*parser.Parser)) *parser.Language {
	return parser.New(parser.Config{Description: description, Lexer: tokens, Root: syntax.Fragment, Parse: rule})
}

// The mistake is at a token with a diagnostic of its own, so it gets none.
func TestAttemptMeetsASilentMistakeInAnOldNode(t *testing.T) {
	sum := &parser.Rule{Parse: func(p *parser.Parser) {
		p.Expect(number)
		p.Expect(plus)
		p.Expect(number)
	}}
	attempt := &parser.Rule{Parse: func(p *parser.Parser) { p.Rule(sum) }}
	lang := plainLanguage(func(p *parser.Parser) {
		if p.Eat(bang) {
			p.Try(attempt)
		} else {
			p.Bump()
			p.Rule(sum)
		}
	})
	const src = "^     1 + @"
	hollytest.Edit(t, lang, src, replace(src, "^", "!"))
}

// An attempt that fails after it took over old nodes depends on all that follows,
// which is as many tokens as a 32-bit int can count.
func TestLookaheadToTheEndOfTheText(t *testing.T) {
	numbers := &parser.List{Kind: parts, Element: (*parser.Parser).Bump, First: syntax.SetOf(number)}
	attempt := &parser.Rule{Parse: func(p *parser.Parser) {
		p.List(numbers)
		p.Expect(bang)
	}}
	head := &parser.Rule{Parse: func(p *parser.Parser) {
		p.Bump()
		p.Try(attempt)
	}}
	lang := plainLanguage(func(p *parser.Parser) {
		p.Bump()
		p.Rule(head)
		p.List(numbers)
	})
	src := "a b " + strings.Repeat("1 ", 40) + "^"
	doc, err := incremental.Open(lang, src)
	require.NoError(t, err)
	for _, e := range []syntax.Edit{replace(src, "b", "c"), replace(src, "^", "!")} {
		_, err = doc.Edit(e)
		require.NoError(t, err)
	}
	assert.Equal(t, hollytest.RoundTrip(t, lang, doc.Root().FullText()).Dump(), doc.Root().Dump())
}

func TestBalanceKeepsTheTokensAhead(t *testing.T) {
	numbers := &parser.Steps{Kind: parts, Balanced: true, Step: func(p *parser.Parser) bool {
		p.Bump()
		return p.At(number)
	}}
	lang := plainLanguage(func(p *parser.Parser) {
		p.Bump()
		seen := 0
		for token := range p.Ahead() {
			seen++
			if seen > 10 && p.Balance(lparen) > 0 && token.Kind == rparen {
				p.Error("unopened")
			}
		}
		p.Steps(numbers)
		p.Bump()
	})
	src := "a " + strings.Repeat("1 ", 40) + "     b"
	hollytest.Edit(t, lang, src, replace(src, "b", ")"))
}

func TestByteOrderMarkIsNoPartOfTheIndent(t *testing.T) {
	hollytest.RoundTrip(t, plainLanguage(func(p *parser.Parser) { assert.Equal(t, 2, p.Token().Indent()) }), "\ufeff  a")
}
