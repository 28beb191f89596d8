package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/rewrite"
)

func withParentheses(s script) { s.Parentheses = true }
func skipRefused(s script)     { s.SkipRefused = true }

// rewrites adds all matches of a pattern to a batch of Go.
func rewrites(pattern, template string) edit {
	return func(s script) {
		p, err := rewrite.NewPattern(golang.Language, pattern)
		require.NoError(s.t, err)
		filler, err := p.Template(template)
		require.NoError(s.t, err)
		matches, err := p.Find(s.root)
		require.NoError(s.t, err)
		s.Rewrite(filler, matches...)
	}
}

func TestBatchAddsParenthesesWhenAsked(t *testing.T) {
	halve := func(s script) { s.Replace(s.node("half(…"), rewrite.Keep(s.node("a + b")), rewrite.Text(" / 2")) }
	runCases(t, golang.Language, []editCase{
		{"around new code", goBody("_ = w * 2"), all(withParentheses, replace("w", "a - b")), goBody("_ = (a - b) * 2")},
		{"not where it binds", goBody("_ = w + 2"), all(withParentheses, replace("w", "a - b")), goBody("_ = a - b + 2")},
		{"around wrapped code", goBody("_ = a && b"), all(withParentheses, wrap("a && b", "!", "")), goBody("_ = !(a && b)")},
		{"around both", goBody("_ = 1 / half(a + b)"), all(withParentheses, halve), goBody("_ = 1 / ((a + b) / 2)")},
		{"for an operator", goBody("_ = a - b*c"), all(withParentheses, replace("*", "+")), goBody("_ = a - (b+c)")},
	})
}

func TestBatchSkipsSingleEditsWhenAsked(t *testing.T) {
	result, err := commit(t, golang.Language, goBody("_ = a * b\nf(c /* c */)\ng(d)"),
		all(skipRefused, replace("d", "e"), replace("f(…", "f()"), replace("b", "x + y"), remove("*"), replace("g", "h")))
	require.NoError(t, err)
	assert.Equal(t, goBody("_ = a * b\nf(c /* c */)\nh(e)"), result.Root.FullText())
	require.Len(t, result.Skipped, 3)
	assert.ErrorIs(t, result.Skipped[1], rewrite.ErrShape)
	assert.ErrorIs(t, result.Skipped[2], rewrite.ErrComment)
	assert.Equal(t, "4:10", result.Skipped[1].Position.String())
}

func TestPatternsAndEditsShareACommit(t *testing.T) {
	swap, double := rewrites("f($A, $B)", "g($B, $A)"), rewrites("twice($X)", "$X * 2")
	runCases(t, golang.Language, []editCase{
		{"a match in a capture", goBody("f(twice(a + b), c)"), all(double, swap), goBody("g(c, (a + b) * 2)")},
		{"either way round", goBody("_ = twice(f(a, b))"), all(swap, double), goBody("_ = g(b, a) * 2")},
		{"an edit in a capture", goBody("f(a, b)"), all(swap, replace("a", "x")), goBody("g(b, x)")},
		{"a match in a wrap", goBody("f(a, b)"), all(swap, wrap("f(…", "go ", "")), goBody("go g(b, a)")},
		{"a match in what moves", goBody("f(a, b)\nh()"), all(swap, move("f(…", rewrite.After, "h()")),
			goBody("h()\ng(b, a)")},
		{"a match in what is kept", goBody("h(twice(a))"), all(double, func(s script) {
			s.Replace(s.node("h(…"), rewrite.Text("k(0, "), rewrite.Keep(s.node("twice(a)")), rewrite.Text(")"))
		}), goBody("k(0, a * 2)")},
	})

	result, err := commit(t, golang.Language, goBody("f(a, b)"), all(skipRefused, swap, rewrites("f($$$A)", "h($$$A)")))
	require.NoError(t, err)
	assert.Equal(t, goBody("g(b, a)"), result.Root.FullText())
	require.Len(t, result.Skipped, 1)
	assert.ErrorIs(t, result.Skipped[0], rewrite.ErrConflict)
}

func TestBatchRefusesWhatIsNotOfItsTree(t *testing.T) {
	src := goBody("f(a, c, d)\ng(b)")
	p, _, elsewhere := findAll(t, golang.Language, "f($X)", goBody("h()\nf(c)"))
	template, err := p.Template("h($X)")
	require.NoError(t, err)
	for message, e := range map[string]edit{
		"another tree": func(s script) { s.Rewrite(template, elsewhere...) },
		"another pattern": func(s script) {
			other, _ := rewrite.NewPattern(golang.Language, "g($X)")
			matches, _ := other.Find(s.root)
			s.Rewrite(template, matches...)
		},
		"follow each other":    func(s script) { s.Replace(s.node("f(…"), rewrite.Keep(s.node("a"), s.node("d"))) },
		"must lie in the node": func(s script) { s.Replace(s.node("a"), rewrite.Keep(s.node("b"))) },
	} {
		_, err := commit(t, golang.Language, src, e)
		assert.ErrorIs(t, err, rewrite.ErrInvalid)
		assert.ErrorContains(t, err, message)
	}

	root, err := json.Language.Parse("[1]")
	require.NoError(t, err)
	_, err = rewrite.NewBatch(golang.Language, root).Commit()
	assert.ErrorContains(t, err, "not that of a whole text in go")
	_, err = template.Apply(root, nil)
	assert.ErrorIs(t, err, rewrite.ErrInvalid)
}

func TestNestedCodeIsIndentedByItsBrackets(t *testing.T) {
	value := func(s script) { s.Replace(s.node("1"), rewrite.Nested("{\n\"a\": [\n       2\n ]\n   }")) }
	runCases(t, json.JSONC, []editCase{
		{"object", "[\n  1\n]", value, "[\n  {\n    \"a\": [\n      2\n    ]\n  }\n]"},
	})
}

func TestIndentationAndLineEndOfANode(t *testing.T) {
	root, err := golang.Language.Parse("package p\r\n\r\nvar (\r\n  \ta = `\n` + b\r\n)\r\n")
	require.NoError(t, err)
	b := root.TokenAt(strings.Index(root.FullText(), "b"))
	assert.Equal(t, "  \t", rewrite.Indentation(b), "a line that starts in a token is part of the one before")
	assert.Equal(t, "\r\n", rewrite.LineEnd(b))
}
