package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// sketch shows a tree on one line: a node in parentheses with "_" for an empty
// slot, and skipped tokens in angle brackets.
func sketch(n red.Node) string {
	if !n.Exists() {
		return "_"
	}
	if n.IsToken() {
		return n.Text()
	}
	var parts []string
	slot := 0
	for child := range n.Children() {
		for ; slot < child.SlotIndex(); slot++ {
			parts = append(parts, "_")
		}
		parts = append(parts, sketch(child))
		if child.SlotIndex() >= 0 {
			slot++
		}
	}
	for ; slot < len(n.Info().Slots); slot++ {
		parts = append(parts, "_")
	}
	switch text := strings.Join(parts, " "); {
	case n.Kind() == syntax.Skipped:
		return "<" + text + ">"
	case n.IsList():
		return text
	default:
		return n.KindName() + "(" + text + ")"
	}
}

func TestTrees(t *testing.T) {
	for _, c := range []struct{ src, tree, errors string }{
		{"a + b + c", "Binary(Binary(a + b) + c)", ""},
		{"a ^ b ^ c + !d(e)", "Binary(Binary(a ^ Binary(b ^ c)) + Unary(! Call(d ( e ))))", ""},
		{"a +\nb\nc; d", "Binary(a + b) c ; d", ""},
		{"(a, b) => (a)", "Lambda(( a , b ) => Group(( a )))", ""},
		{"loop: loop { break }", "Label(loop : Loop(loop Block({ break })))", ""},
		{"`a${`b`}`", "Template(` a Splice(${ Template(` b `) }) `)", ""},

		{"break", "break", "0..5: break is outside a loop"},
		{"a +", "Binary(a + _)", "3..3: expected value, found end of input"},
		{"def 1 a", "Def(def <1> a)", "4..5: expected name, found number 1"},
		{"[]", "Array([  ])", `1..2: expected value, found "]"`},
		{"[a b]", "Array([ a b ])", `3..4: expected "," or "]", found name "b"`},
		{"[a,]", "Array([ a , ])", `2..3: expected value after ",", found "]"`},
		{"[a, , b]", "Array([ a , , b ])", `4..5: expected value, found ","`},
		{"[a, : {c, d} b]", "Array([ a , <: <{ <c , d> }>> b ])", `4..5: expected value, found ":"`},
		{"f([a)", "Call(f ( Array([ a _) ))", `4..5: expected "," or "]", found ")"`},
		{"[a\n]", "Array([ a ])", `2..2: expected "," or "]", found end of line`},
		{"{ f(a\ndef b", "Block({ Call(f ( a _) _) Def(def b)", `5..5: expected "," or ")", found end of line`},
		{"[a b, c d]", "Array([ a b , c d ])", `3..4: expected "," or "]", found name "b"|8..9: expected "," or "]", found name "d"`},
	} {
		root := hollytest.RoundTrip(t, language, c.src)
		var errors []string
		for _, d := range root.Diagnostics() {
			errors = append(errors, d.Error())
		}
		assert.Equal(t, c.tree, sketch(root.Field("body")), c.src)
		assert.Equal(t, c.errors, strings.Join(errors, "|"), c.src)
	}
}

var samples = []string{
	"def f\nloop {\n  a: g(1, [2, 3]) # c\n  break\n  { x; y /* d */ + !z }\n}\ndef g\n",
	"(a, b) => [(c) => (d ^ e ^ f), ((g))]\n`t ${ `u${1}` } v`\nloop: 1.2.3.4.5x\n[7, 1, 2, 3, 4, !5]\n",
	"loop {\n" + strings.Repeat("  f(a, 7); break\n", 40) + "}\n(x) => [" + strings.Repeat("(1 + 2), ", 40) + "3]",
	"{ [a b : (c\n  ) ] } }\n`${ (\ndef h\n" + strings.Repeat(": ( , ) ", 30),
}

func TestPromises(t *testing.T) { hollytest.Check(t, language, samples...) }

// Set HOLLY_STEPS for a longer run.
func TestRandomEdits(t *testing.T) {
	for _, lang := range []*parser.Language{language, newLanguage(true)} {
		for seed := range testenv.Steps(t, 6000) / 200 {
			hollytest.RandomEdits(t, lang, samples[seed%len(samples)], 100, uint64(seed)+100)
		}
	}
}

func TestLimitCountsEachKindOfNesting(t *testing.T) {
	for _, opener := range []string{"(", "[", "{", "!", "a^", "f(", "l:", "`${", "(a)=>"} {
		all := hollytest.RoundTrip(t, language, strings.Repeat(opener, syntax.MaxDepth+5)).Diagnostics()
		if opener == "(a)=>" {
			assert.NotEmpty(t, all) // the limit fails the attempt, so this is a group and then an arrow
			continue
		}
		require.Len(t, all, 1, opener)
		assert.Contains(t, all[0].Message, "limit of 10000 levels")
	}
}

func TestFlatChainsAreNoNesting(t *testing.T) {
	for _, link := range []string{"+1", "()"} {
		src := "1" + strings.Repeat(link, 5*syntax.MaxDepth)
		assert.Empty(t, hollytest.RoundTrip(t, language, src).Diagnostics())
		hollytest.Edit(t, language, src, syntax.Edit{Span: syntax.Span{End: 1}, Text: "2"})
	}
}

// variant returns the language with another root rule, and any shape of root.
func variant(rule func(*parser.Parser)) *parser.Language {
	c := language.Config()
	c.Root, c.Parse = syntax.Fragment, rule
	return parser.New(c)
}

func TestElementThatConsumesNothingCannotLoop(t *testing.T) {
	for _, end := range []syntax.KindSet{{}, syntax.SetOf(syntax.EOF)} {
		l := &parser.List{Kind: parts, Element: (*parser.Parser).Absent, First: syntax.SetOf(name), End: end, What: "part"}
		assert.True(t, hollytest.RoundTrip(t, variant(func(p *parser.Parser) { p.List(l) }), "a b c").HasErrors())
	}
}

func TestNestedAttemptsAreLinear(t *testing.T) {
	var (
		attempt parser.Rule
		value   func(*parser.Parser)
		calls   int
	)
	inner := func(p *parser.Parser) {
		p.Bump()
		p.Nested(value)
		p.Expect(rparen)
	}
	attempt.Parse = func(p *parser.Parser) {
		inner(p)
		p.Expect(arrow)
	}
	value = func(p *parser.Parser) {
		calls++
		if !p.At(lparen) {
			p.Expect(name)
		} else if !p.Try(&attempt) {
			inner(p)
		}
	}
	const depth = 5000
	for innermost, mistakes := range map[string]int{"a": 0, "": 1} {
		calls = 0
		root := hollytest.RoundTrip(t, variant(value), strings.Repeat("(", depth)+innermost+strings.Repeat(")", depth))
		assert.Len(t, root.Diagnostics(), mistakes)
		assert.Less(t, calls, 5*depth)
	}
}

func TestRuleIsReused(t *testing.T) {
	src := "a + (" + strings.Repeat("1 + ", 5000) + "1)"
	change := hollytest.Edit(t, language, src, syntax.Edit{Span: syntax.Span{End: 1}, Text: "b"})
	assert.Less(t, change.Built, 10)
}

func TestWrongNumberOfSlotsPanics(t *testing.T) {
	lang := variant(func(p *parser.Parser) { p.Complete(p.Start(), binary) })
	assert.PanicsWithValue(t, "parser: a rule filled 0 slots of Binary, which has [left op right]", func() { _, _ = lang.Parse("") })
}

func TestPrecede(t *testing.T) {
	root := hollytest.RoundTrip(t, variant(func(p *parser.Parser) {
		m := p.Start()
		p.Bump()
		p.Bump()
		left := p.Complete(m, unary)
		assert.Equal(t, unary, p.Since(m).Kind())
		p.Bump()
		p.Bump()
		p.Complete(left.Precede(), binary)
	}), "!a + b")
	assert.Equal(t, "Binary(Unary(! a) + b)", sketch(root.FirstChild()))
}

func TestParseFragment(t *testing.T) {
	root, err := language.ParseFragment(parser.Fragment{Parse: func(p *parser.Parser) { p.Expect(name) }}, "a b")
	require.NoError(t, err)
	assert.Equal(t, `[2..3: expected end of input, found name "b"]`, fmt.Sprint(root.Diagnostics()))
	assert.Equal(t, "a b", root.FullText())
}

func FuzzEdits(f *testing.F) {
	for _, src := range samples {
		f.Add(src, uint64(0))
	}
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		hollytest.RoundTrip(t, language, src)
		hollytest.RandomEdits(t, language, src, 8, seed)
	})
}
