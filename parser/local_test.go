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

// A check is written for the nodes that it is asked of, and may not cope with others of their kind.
func TestCheckThatPanicsOnANodeItIsNotAskedOf(t *testing.T) {
	lang := arrayLanguage(bump, nothing, func(p *parser.Parser, _ parser.Marker) {
		if p.At(number) {
			p.Check(func(n *green.Node) string {
				if strings.Contains(n.Text(), "7") {
					panic("no seven comes before a number")
				}
				return ""
			})
		}
	})
	hollytest.RoundTrip(t, lang, "^ [a] 1")
	hollytest.Edit(t, lang, anArray, replace(anArray, "second", "7"))
}

func TestEditThatMendsWhatACheckInAnAttemptRejected(t *testing.T) {
	rest := &parser.Rule{Parse: func(p *parser.Parser) {
		p.Check(hasSeven)
		p.BumpAs(number)
	}}
	lang := arrayLanguage(bump, nothing, func(p *parser.Parser, _ parser.Marker) { p.Try(rest) })
	src := strings.Replace(anArray, "second", "7", 1)
	hollytest.Edit(t, lang, src, replace(src, "7", "8"))
}

// An empty statement consumes only an implied terminator, and yet may look ahead.
func TestStepWithNoTokenThatLooksAhead(t *testing.T) {
	inner := &parser.List{Kind: items, Element: bump, First: syntax.SetOf(name, number), End: syntax.SetOf(rbracket)}
	steps := &parser.Steps{Kind: parts, Step: func(p *parser.Parser) bool {
		m := p.Start()
		if p.At(lbracket) {
			p.Delimited(lbracket, inner)
			p.Complete(m, array)
			return false
		}
		for token := range p.Ahead() {
			if token.Text() == "7" {
				p.Error("a seven lies ahead")
			}
		}
		p.Bump()
		return true
	}}
	config := plainLanguage(func(p *parser.Parser) {
		p.Bump()
		p.Steps(steps)
	}).Config()
	config.Terminator, config.TerminatorAfter = comma, syntax.SetOf(name)
	const src = "a\n[first,     second,     third]"
	require.False(t, hollytest.RoundTrip(t, parser.New(config), src).HasErrors())
	hollytest.Edit(t, parser.New(config), src, replace(src, "second", "7"))
}

func TestReparseOfAFragmentGivesAWholeText(t *testing.T) {
	config := arrayLanguage(bump, nothing, nothingAfter).Config()
	config.Root = parts
	lang := parser.New(config)
	part, err := lang.ParseFragment(parser.Fragment{Parse: config.Parse}, anArray)
	require.NoError(t, err)
	root, err := incremental.Reparse(lang, part, replace(anArray, "second", "7"))
	require.NoError(t, err)
	assert.Equal(t, parts, root.Kind())
}

// A reparse from the root comes to the first rule, and so does each fresh parse. One of a list alone does not.
func TestRandomEditsOftenReparseOneList(t *testing.T) {
	const steps = 1000
	runs := 0
	lang := arrayLanguage(bump, func(*parser.Parser) { runs++ }, nothingAfter)
	count := func(src string) int {
		runs = 0
		hollytest.RandomEdits(t, lang, src, steps, 1)
		return runs
	}
	const list = "[a, b, c, d, e, f, g, h, i, j, k, l, 1, 2, 3, 4, 5, 6, 7, 8]"
	further := count("^ "+list) - count("^ , "+list) // the second is broken, and so gets no further steps
	assert.Greater(t, further, steps/2)              // each of those steps/2 has one run for its fresh parse, and at most one more
	assert.Less(t, further, steps-steps/20)
}
