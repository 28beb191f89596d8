package assist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// parse returns the tree of a text without its "‸", and the offset of that.
func parse(t *testing.T, lang *parser.Language, marked string) (root red.Node, cursor int) {
	t.Helper()
	root, err := lang.Parse(strings.Replace(marked, "‸", "", 1))
	require.NoError(t, err)
	return root, strings.Index(marked, "‸")
}

const goSample = `// Package p is
// a sample.

// Apart.
package p

const A, B = 1, 2

type T struct {
	x int // alone
	y func(
		int,
	)
}

func (t T) M() {
	var local = ` + "`a\nb`" + `
}

func () {}
`

func TestHighlightsMarkDeclaredNames(t *testing.T) {
	root, _ := parse(t, golang.Language, goSample)
	var names []string
	for h := range assist.Highlights(root, root.FullSpan()) {
		if h.Declares != syntax.NoSymbol {
			names = append(names, fmt.Sprint(h.Declares, " ", root.Slice(h.Span)))
		}
	}
	assert.Equal(t, []string{"constant A", "constant B", "type T", "field x", "field y", "function M", "variable local"}, names)
}

func TestHighlightsOfASpanAreThoseOfTheWholeCutToIt(t *testing.T) {
	root, _ := parse(t, golang.Language, goSample)
	all := slices.Collect(assist.Highlights(root, root.FullSpan()))
	for start := range len(goSample) {
		var want []assist.Highlight
		for _, h := range all {
			if h.Span = (syntax.Span{Start: max(h.Span.Start, start), End: min(h.Span.End, start+9)}); h.Span.Len() > 0 {
				want = append(want, h)
			}
		}
		require.Equal(t, want, slices.Collect(assist.Highlights(root, syntax.Span{Start: start, End: start + 9})))
	}
}

func TestMatchBracket(t *testing.T) {
	for marked, want := range map[string]string{
		`‸[[1], {}]`:    "LBracket 0..1 RBracket 8..9",
		`[[1]‸, {}]`:    "RBracket 3..4 LBracket 1..2",
		`[‸[1], {}]`:    "LBracket 1..2 RBracket 3..4",
		`[[1], {}]‸`:    "RBracket 8..9 LBracket 0..1",
		`‸[[1]`:         "LBracket 0..1 None 0..0",
		`["‸[", 1]`:     "None 0..0 None 0..0",
		`[ /*‸[*/ 1]`:   "None 0..0 None 0..0",
		`1 ‸[[2], [3]]`: "LBracket 2..3 RBracket 11..12",
		`‸`:             "None 0..0 None 0..0",
	} {
		bracket, partner := assist.MatchBracket(parse(t, json.JSONC, marked))
		assert.Equal(t, want, fmt.Sprint(bracket, partner), marked)
	}
}

func TestIndentation(t *testing.T) {
	const f = "package p\n\nfunc f() {\n"
	for lang, cases := range map[*parser.Language]map[string]string{
		json.JSONC: {
			"‸":                            "",
			"{‸":                           "→",
			"\uFEFF  [‸1]":                 "  →",
			"{\r\n   \"a\": 1,‸\r\n}":      "   ",
			"{\n  \"a\": [‸\n  ]\n}":       "  →",
			"{\n  \"a\": [1‸]\n}":          "  ",
			"{\n  \"a\": [\n     1],‸\n}":  "  ",
			"[\n  1, 2,‸\n]":               "  ",
			"[ // why‸\n]":                 "→",
			"[\n  /* a\n    b‸ c */\n]":    "    ",
			"[\n  1,\n\n‸\n  2]":           "  ",
			"[\n  1\n]‸":                   "",
			"[\n  1,\n  ‸\"string\"\n]":    "  ",
			"[\n  1,\n  \"str‸ing\", 2\n]": "  ",
		},
		golang.Language: {
			f + "\tif ok {‸\n}":                    "\t→",
			f + "\tg(a,\n\t\tb)‸\n}":               "\t",
			f + "\tx := a +‸\n}":                   "\t→",
			f + "\tswitch x {\n\tcase 1:‸\n\t}\n}": "\t→",
			f + "\tif a &&\n\t\tb {‸\n\t}\n}":      "\t→",
			f + "\treturn‸\n}":                     "\t",
			f + "}‸":                               "",
		},
		blocks.C: {
			"void f() {\n  g(); h();‸\n}":  "  ",
			"void f() {\n  if (x) {‸\n}":   "  →",
			"void f() {\n  g(a,\n    b);‸": "  ",
		},
	} {
		for marked, want := range cases {
			root, cursor := parse(t, lang, marked)
			assert.Equal(t, want, assist.Indentation(root, cursor, "→"), "%q", marked)
		}
	}
}

func TestFolds(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n"} {
		root, _ := parse(t, golang.Language, strings.ReplaceAll(goSample, "\n", lineBreak))
		var got []string
		for _, fold := range assist.Folds(root) {
			got = append(got, strings.Join(strings.Fields(root.Slice(fold.Span)), " "))
		}
		assert.Equal(t, []string{"// Package p is // a sample.", "x int // alone y func( int, )", "int,", "var local = `a b`", "`a b`"}, got)
	}
}

func TestUnclosedBracketTakesNoOtherPartner(t *testing.T) {
	root, _ := parse(t, json.Language, "{\"a\": [\n1\n}")
	assert.Equal(t, []assist.Fold{{Span: syntax.Span{Start: 1, End: 10}, Role: syntax.Open}}, assist.Folds(root))
}

func TestOutline(t *testing.T) {
	outline := func(lang *parser.Language, src string) (lines []string) {
		root, _ := parse(t, lang, src)
		for e := range assist.Outline(root) {
			assert.True(t, e.Span.Contains(e.NameSpan))
			lines = append(lines, fmt.Sprint(e.Depth, " ", e.Symbol, " ", e.Name))
		}
		return lines
	}
	assert.Equal(t, []string{"0 constant A, B", "0 type T", "1 field x", "1 field y", "0 function M", "0 function function"},
		outline(golang.Language, goSample))
	assert.Equal(t, []string{"0 property a", "1 property b c", `0 property ""`, "0 property bare"},
		outline(json.JSON5, `{"a": [{'b c': 1}], "": 2, bare: 3}`))
	assert.Equal(t, []string{"0 struct T", "1 field f", "2 property arg", "0 enum E", "1 enumMember A", "0 function operation definition"},
		outline(graphql.Language, "type T { f(arg: Int): ID } enum E { A } { f }"))
}

func TestSelections(t *testing.T) {
	for marked, want := range map[string][]string{
		`{"a": [12‸, 3]} `: {"12", "12, 3", "[12, 3]", `"a": [12, 3]`, `{"a": [12, 3]}`, `{"a": [12, 3]} `},
		`[1 /* ‸c */, 2]`:  {"/* c */", "1 /* c */, 2", "[1 /* c */, 2]"},
		`‸[]`:              {"[", "[]"},
		`‸`:                nil,
	} {
		root, cursor := parse(t, json.JSONC, marked)
		var got []string
		for span := range assist.Selections(root, syntax.Span{Start: cursor, End: cursor}) {
			got = append(got, root.Slice(span))
		}
		assert.Equal(t, want, got, marked)
	}
}

func TestEveryPlaceOfBrokenCodeGetsAnAnswer(t *testing.T) {
	for cut := 0; cut < len(goSample); cut += 7 {
		root, _ := parse(t, golang.Language, goSample[cut:]+goSample[:cut/2])
		for offset := range root.FullSpan().End + 1 {
			require.Empty(t, strings.Trim(assist.Indentation(root, offset, "\t"), " \t"))
			if bracket, partner := assist.MatchBracket(root, offset); partner.Exists() {
				require.Equal(t, bracket.Info().Pair, partner.Kind())
			}
			spans := slices.Collect(assist.Selections(root, syntax.Span{Start: offset, End: offset}))
			require.Equal(t, root.FullSpan(), spans[len(spans)-1])
		}
	}
}

func TestOutlineCutsALongNameAfterItsQuotesAreGone(t *testing.T) {
	root, err := json.Language.Parse(`{"` + strings.Repeat("k", 300) + `": 1, " ": 2}`)
	require.NoError(t, err)
	var names []string
	for e := range assist.Outline(root) {
		names = append(names, e.Name)
	}
	assert.Equal(t, []string{strings.Repeat("k", 200), `" "`}, names)
}
