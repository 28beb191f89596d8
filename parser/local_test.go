package parser_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// arrayLanguage parses `^ [a, b] c d`. It calls before at the "^", and after once the array is whole.
func arrayLanguage(element, before func(*parser.Parser), after func(*parser.Parser, parser.Marker)) *parser.Language {
	list := &parser.List{Kind: items, Element: element, First: syntax.SetOf(name, number), End: syntax.SetOf(rbracket)}
	return plainLanguage(func(p *parser.Parser) {
		before(p)
		p.Bump()
		m := p.Start()
		p.Delimited(lbracket, list)
		p.Complete(m, array)
		after(p, m)
		for !p.At(syntax.EOF) {
			p.Bump()
		}
	})
}

const anArray = "^ [first,     second,     third]     c     d"

func bump(p *parser.Parser)                      { p.Bump() }
func nothing(*parser.Parser)                     {}
func nothingAfter(*parser.Parser, parser.Marker) {}

func hasSeven(n *green.Node) string {
	if strings.Contains(n.Text(), "7") {
		return "no sevens"
	}
	return ""
}

func TestEditInAListRunsNoRuleAroundIt(t *testing.T) {
	runs := 0
	lang := arrayLanguage(bump, func(*parser.Parser) { runs++ }, func(p *parser.Parser, _ parser.Marker) { p.Check(hasSeven) })
	doc, err := incremental.Open(lang, anArray)
	require.NoError(t, err)
	for _, word := range []string{"third", "second"} {
		_, err = doc.Edit(replace(doc.Root().FullText(), word, "1, 2"))
		require.NoError(t, err)
	}
	assert.Equal(t, "^ [first,     1, 2,     1, 2]     c     d", doc.Root().FullText())
	assert.Equal(t, 1, runs)
}

func TestEditInAListIsSeenAroundIt(t *testing.T) {
	rejectSeven := func(p *parser.Parser) {
		for token := range p.Ahead() {
			if token.Text() == "7" {
				p.Error("a seven lies ahead")
				return
			}
		}
	}
	for what, lang := range map[string]*parser.Language{
		"a check": arrayLanguage(bump, nothing, func(p *parser.Parser, _ parser.Marker) { p.Check(hasSeven) }),
		"a rule that reads the node": arrayLanguage(bump, nothing, func(p *parser.Parser, m parser.Marker) {
			if message := hasSeven(p.Since(m)); message != "" {
				p.Error(message)
			}
		}),
		"a rule that looks ahead": arrayLanguage(bump, rejectSeven, nothingAfter),
	} {
		t.Run(what, func(t *testing.T) {
			edit := replace(anArray, "second", "7")
			hollytest.Edit(t, lang, anArray, edit)
			root, err := lang.Parse(strings.Replace(anArray, "second", "7", 1))
			require.NoError(t, err)
			assert.True(t, root.HasErrors())
		})
	}
}

// The first edit makes the list depend on text after it, which the second then changes.
func TestListThatComesToLookPastItsEnd(t *testing.T) {
	inner := &parser.List{Kind: items, First: syntax.SetOf(name, number), End: syntax.SetOf(rbracket)}
	inner.Element = func(p *parser.Parser) {
		if p.At(number) && bangEndsLine(p) {
			p.Error("a bang follows")
		}
		p.Bump()
	}
	outer := &parser.List{Kind: parts, First: syntax.SetOf(lbracket), Element: func(p *parser.Parser) {
		m := p.Start()
		p.Delimited(lbracket, inner)
		p.Complete(m, array)
	}}
	lang := plainLanguage(func(p *parser.Parser) { p.List(outer) })
	src := "[first,     second,     third]     [a]     [b]     [c,     d,     e]"
	doc, err := incremental.Open(lang, src)
	require.NoError(t, err)
	for _, change := range [][2]string{{"second", "7"}, {"d,", "!,"}} {
		_, err = doc.Edit(replace(doc.Root().FullText(), change[0], change[1]))
		require.NoError(t, err)
	}
	fresh, err := lang.Parse(doc.Root().FullText())
	require.NoError(t, err)
	assert.True(t, green.Equal(fresh.Green(), doc.Root().Green()))
}

func TestListThatGrowsPastTheLimitOfNesting(t *testing.T) {
	const spare = 4
	deep := syntax.MaxDepth - spare
	src := strings.Repeat("[1,     ", deep) + "inner" + strings.Repeat("     ]", deep)
	hollytest.Edit(t, language, src, replace(src, "inner", strings.Repeat("[", 2*spare)+"1"+strings.Repeat("]", 2*spare)))
}
