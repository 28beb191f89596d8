package lua_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
)

func loadLua(t *testing.T) *parser.Language {
	t.Helper()
	loaded, err := grammar.Load(testenv.Read(t, "lua.holly"), grammar.Funcs{})
	require.NoError(t, err)
	return loaded.Language
}

func TestPromises(t *testing.T) {
	assert.Empty(t, grammar.Check(hollytest.RoundTrip(t, grammar.Language, testenv.Read(t, "lua.holly"))))
	lua, sample := loadLua(t), testenv.Read(t, "testdata/sample.lua")
	assert.Empty(t, hollytest.RoundTrip(t, lua, sample).Diagnostics())
	_, code, _ := strings.Cut(sample, "\n")
	hollytest.Check(t, lua, code)

	formatter := format.FromHints(lua)
	assert.Equal(t, sample, hollytest.Format(t, formatter, sample, format.Options{}))
	assert.Greater(t, hollytest.FormatWithComments(t, formatter, code, "-- c", "--[[ c ]]"), 300)
}

func TestDiagnostics(t *testing.T) {
	lua := loadLua(t)
	for src, want := range map[string]string{
		"a.b":              "expected function call, found member",
		"a, f() = 1":       "expected variable, found function call",
		"if a then b()":    `expected "end", found end of input`,
		"x = 1..2":         "malformed number",
		`x = "\256"`:       "invalid escape sequence",
		"x = [=[ ]]":       `unclosed "[=[": expected "]=]"`,
		"for a, b = 1 end": `expected "in", found "="`,
	} {
		assert.Equal(t, want, hollytest.RoundTrip(t, lua, src).Diagnostics()[0].Message, src)
	}
}

// In each text, the last x means the one after "‸".
func TestScopes(t *testing.T) {
	lua := loadLua(t)
	for _, marked := range []string{
		"local ‸x; local x <const>, y = x",
		"local x; local ‸x; f(x)",
		"local ‸x; do local x end f(x)",
		"local function ‸x() x() end",
		"local ‸x; for x = 1, x do end",
		"for k, ‸x in t do f(x) end",
		"local x; repeat local ‸x until x",
		"local x; f(function(‸x) return t.y[x] end)",
		"::‸x:: do local x goto x end",
	} {
		src := strings.Replace(marked, "‸", "", 1)
		name := scope.New(lua, hollytest.RoundTrip(t, lua, src)).At(strings.LastIndex(src, "x"))
		if assert.NotNil(t, name.Declaration, marked) {
			assert.Equal(t, strings.Index(marked, "‸"), name.Declaration.Token.Span().Start, marked)
		}
	}
}

func TestRewrites(t *testing.T) {
	const add, wrap = "table.insert($T, $X) -> $T[#$T + 1] = $X", "do $$$B end -> f(function() $$$B end)"
	lua := loadLua(t)
	for _, c := range [][3]string{
		{add, "table.insert(a.b, 1) -- c", "a.b[#a.b + 1] = 1 -- c"},
		{add, "table.insert(g(), 1)", "$T holds g(), and the template writes it twice and not once"},
		{add, "local table; table.insert(a, 1)", "table is not the builtin here"},
		{"len($S) -> $S:len()", `x = len("a")`, `x = ("a"):len()`},
		{wrap, "while c do do break end end", "break would refer to nothing"},
		{wrap, "do g(...) end", "... would refer to something else"},
		{"print($$$) -> ", "print(1)\nx = 1", "x = 1"},
	} {
		text, replacement, _ := strings.Cut(c[0], " -> ")
		pattern, err := rewrite.NewPattern(lua, text)
		require.NoError(t, err)
		template, err := pattern.Template(replacement)
		require.NoError(t, err)
		root := hollytest.RoundTrip(t, lua, c[1])
		matches, err := pattern.Find(root)
		require.NoError(t, err)
		outcome, err := template.Apply(root, matches)
		require.NoError(t, err)
		got := outcome.Root.FullText()
		for _, skipped := range outcome.Skipped {
			got = skipped.Detail
		}
		assert.Equal(t, c[2], got, c[0])
	}
}

func TestBlocksFoldAndIndent(t *testing.T) {
	lua := loadLua(t)
	var folds []string
	root := hollytest.RoundTrip(t, lua, "if a then\n b()\nelse\n c()\nend do d() end")
	for _, fold := range assist.Folds(root) {
		folds = append(folds, root.Slice(fold.Span))
	}
	assert.Equal(t, []string{"\n b()\n", "\n c()\n"}, folds)

	for marked, want := range map[string]int{
		"do\n  if a then‸":                           4,
		"do\n  f(function()‸ end)\nend":              2,
		"do\n  if a then\n    b()‸\n  end\nend":      4,
		"do\n  if a then\n    b()\n‸elseif c then":   2,
		"do\n  if a then\n    b()\n‸else end\nend":   2,
		"do\n  repeat\n    b()\n‸until c\nend":       2,
		"do\n  while a do\n    b()\n  end‸\nend":     2,
		"do\n  if a then\n  elseif b then‸\nend end": 4,
	} {
		root := hollytest.RoundTrip(t, lua, strings.Replace(marked, "‸", "", 1))
		assert.Len(t, assist.Indentation(root, strings.Index(marked, "‸"), "  "), want, fmt.Sprintf("%q", marked))
	}
}
