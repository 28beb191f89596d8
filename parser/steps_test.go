package parser_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// parseWith parses src as a file whose body is what rule fills.
func parseWith(t *testing.T, src string, rule func(*parser.Parser)) red.Node {
	t.Helper()
	root, err := languageOf(rule).Parse(src)
	require.NoError(t, err)
	return root
}

func languageOf(rule func(*parser.Parser)) *parser.Language {
	return parser.New(parser.Config{
		Description: description, Lexer: tokens, Root: file, Parse: rule,
		Anchor: atDefinition, QuietUntilResume: true,
		Terminator: semicolon, TerminatorAfter: syntax.SetOf(name), TerminatorNeedsLF: true,
	})
}

// eachToken is a body of all tokens, which calls visit before each.
func eachToken(visit func(*parser.Parser)) func(*parser.Parser) {
	steps := &parser.Steps{Kind: parts, Step: func(p *parser.Parser) bool {
		visit(p)
		p.Bump()
		return !p.At(syntax.EOF)
	}}
	return func(p *parser.Parser) { p.Steps(steps) }
}

func TestStepsEndWithoutProgress(t *testing.T) {
	stuck := &parser.Steps{Kind: parts, Step: func(p *parser.Parser) bool { p.Absent(); return true }}
	assert.Equal(t, "1 2", parseWith(t, "1 2", func(p *parser.Parser) { p.Steps(stuck) }).FullText())
}

func TestMoreStepsContinueAList(t *testing.T) {
	rest := &parser.Steps{Kind: items, Step: func(p *parser.Parser) bool { p.Expect(number); return p.Eat(comma) }}
	rule := func(p *parser.Parser) {
		m := p.Start()
		p.Expect(number)
		p.Expect(comma)
		p.MoreSteps(m, rest)
	}
	assert.Equal(t, "1 , 2 , 3", strings.Trim(sketch(parseWith(t, "1, 2, 3", rule).Slot(0)), "()[]"))
	long := strings.Repeat("1, ", 5000) + "1"
	change := hollytest.Edit(t, languageOf(rule), long, syntax.Edit{Span: syntax.Span{Start: 6000, End: 6000}, Text: "2"})
	assert.Less(t, change.Built, 20)
}

func TestAbsentAt(t *testing.T) {
	root := parseWith(t, "1", func(p *parser.Parser) {
		m := p.Start()
		p.Bump()
		assert.Equal(t, m, p.AbsentAt(m, 0))
		assert.Equal(t, number, p.Since(p.AbsentAt(m, 2)).Kind())
		p.Complete(m, binary)
	})
	assert.Equal(t, "1", root.Slot(0).Field("right").Text())
}

func TestBalanceEndsAtAnAnchor(t *testing.T) {
	var got []int
	parseWith(t, "( ) ) ]\ndef a )", eachToken(func(p *parser.Parser) { got = append(got, p.Balance(lparen)) }))
	assert.Equal(t, []int{1, 2, 1, 0, 0, 1, 1}, got)
}

func TestBalanceCountsEachOpenerOfItsCloser(t *testing.T) {
	var got []int
	parseWith(t, "{ `${1}` }", eachToken(func(p *parser.Parser) { got = append(got, p.Balance(lbrace)) }))
	assert.Equal(t, []int{0, 1, 1, 2, 2, 1, 1}, got)
}

func TestAfter(t *testing.T) {
	var got []syntax.Kind
	long := strings.Repeat("1 ", 100)
	parseWith(t, "[ ( "+long+") ! ] + ( "+long, eachToken(func(p *parser.Parser) {
		if p.At(lparen) || p.At(lbracket) {
			got = append(got, p.After(p.Token()))
		}
	}))
	assert.Equal(t, []syntax.Kind{plus, bang, syntax.EOF}, got)
}

func TestLookingOverBracketsIsAccountedFor(t *testing.T) {
	lang := languageOf(eachToken(func(p *parser.Parser) {
		if p.At(lparen) && (p.Balance(lparen) != 0 || p.After(p.Token()) == bang) {
			p.Error("odd")
		}
		p.Resume()
	}))
	hollytest.RandomEdits(t, lang, strings.Repeat("( ( "+strings.Repeat("1 ", 40)+") ! )\ndef a\n", 4), 300, 1)
}

func TestQuietUntilResume(t *testing.T) {
	root := parseWith(t, "! 1 1 1 1 !\n! + !", eachToken(func(p *parser.Parser) {
		if p.At(plus) {
			p.Resume()
		} else if p.At(bang) {
			p.Error("bang")
		}
	}))
	assert.Len(t, root.Diagnostics(), 2)
}

func TestLoneCRImpliesNoTerminator(t *testing.T) {
	implied := 0
	parseWith(t, "a\rb\r\nc /*\n*/ d", eachToken(func(p *parser.Parser) {
		if p.Token().IsImplied() {
			implied++
		}
	}))
	assert.Equal(t, 3, implied)
}
