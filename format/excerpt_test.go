package format_test

import (
	"fmt"
	"math/rand/v2"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/graphql/graphqlfmt"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func series(count int, layout string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, layout, i*i%1013)
	}
	return text.String()
}

// requireRangesAgree compares the edits of random ranges with those of the whole text.
func requireRangesAgree(t *testing.T, f *format.Formatter, src string) {
	t.Helper()
	root, err := f.Language.Parse(src)
	require.NoError(t, err)
	require.Empty(t, root.Diagnostics())
	random := rand.New(rand.NewPCG(1, 2))
	for _, o := range []format.Options{{}, {Width: 20, Tabs: true}} {
		all, err := f.Edits(root, o)
		require.NoError(t, err)
		require.NotEmpty(t, all)
		for range testenv.Steps(t, 60) {
			span := syntax.Span{End: random.IntN(200)}.Shift(random.IntN(len(src) - 200))
			got, err := f.RangeEdits(root, span, o)
			require.NoError(t, err)
			require.Subset(t, got, touching(all, span), "%v with %+v", span, o)

			// The span may grow to the nearest tokens.
			span.Start = root.TokenAt(span.Start).PrevToken().PrevToken().FullSpan().Start
			span.End = max(span.End, root.TokenAt(span.End).NextToken().NextToken().FullSpan().End)
			require.Subset(t, touching(all, span), got, "%v with %+v", span, o)
		}
	}
}

func touching(edits []syntax.Edit, span syntax.Span) []syntax.Edit {
	first := sort.Search(len(edits), func(i int) bool { return edits[i].Span.End >= span.Start })
	return edits[first:sort.Search(len(edits), func(i int) bool { return edits[i].Span.Start >= span.End })]
}

func TestRandomRangesGetTheEditsOfTheWholeText(t *testing.T) {
	for name, src := range map[string]string{
		"numbers":                "[" + series(2000, "%d,") + "0]",
		"numbers and a string":   "[" + series(1000, "%d,") + `"a",` + series(1000, "%d,") + "0]",
		"strings and a number":   "[" + series(1000, `"%d",`) + "1," + series(1000, `"%d",`) + "]",
		"rows, but for one":      "[" + series(500, "[%d,1],") + "[]," + series(500, "[%d,1],") + "[1,2]]",
		"wide elements":          "{" + strings.Repeat(`"a":[`+series(200, `{"b":%d},`)+"],", 5) + "}",
		"comments":               "{" + series(400, "\"a\":[%d,2], // b\n\n/* c */\"d\":1\n,") + "}",
		"ignored":                "[" + series(200, "[%d,2],") + "// holly-ignore\n[" + series(400, "[%d],") + "]]",
		"the first break is cut": "[" + series(500, "[%d],") + "\r\n" + series(500, "[%d],\n") + "]",
		"short tokens far apart": "[" + series(300, "[%d]"+strings.Repeat(" ", 100)+",") + "]",
	} {
		t.Run(name, func(t *testing.T) { requireRangesAgree(t, jsonc, src) })
	}
}

func TestRandomRangesOfRealFiles(t *testing.T) {
	squeeze := strings.NewReplacer("  ", "", ": ", ":")
	requireRangesAgree(t, jsonc, squeeze.Replace(testenv.Read(t, testenv.Corpus(t, "json-bench", "citm_catalog.json"))))
	schema := testenv.Read(t, testenv.Corpus(t, "graphql-js", "github-schema.graphql"))
	requireRangesAgree(t, graphqlfmt.New(), squeeze.Replace(schema))
	rules := testenv.Read(t, testenv.Root()+"/lang/javascript/javascript.holly")
	requireRangesAgree(t, format.FromHints(grammar.Language), strings.ReplaceAll(rules, " = ", "  =  "))
}

func TestRandomRangesOfAListThatMayHug(t *testing.T) {
	lua, err := grammar.Load(testenv.Read(t, testenv.Root()+"/examples/lua/lua.holly"), grammar.Funcs{})
	require.NoError(t, err)
	names := strings.Repeat("aa,", 300)
	for _, src := range []string{
		"f(" + names + "\n" + names + "{1})",
		"return " + names + "--c\n" + names + "{1}",
		"f(" + names + "{" + names + "\n" + names + "}," + names + "1)",
	} {
		requireRangesAgree(t, format.FromHints(lua.Language), src)
	}
}

func TestARangeLaysOutOnlyTheNodesAroundIt(t *testing.T) {
	layouts := func(records int) (count int) {
		f := *jsonc
		f.Layout = func(b *format.Builder, n red.Node) format.Doc {
			count++
			return jsonc.Layout(b, n)
		}
		src := `{"list":[` + series(records, `{"id":%d,"tags":["a","b"]},`) + "]}"
		edits, err := f.RangeEdits(parse(t, src), syntax.Span{End: 100}.Shift(len(src)/2), format.Options{})
		require.NoError(t, err)
		require.NotEmpty(t, edits)
		return count
	}
	assert.InDelta(t, layouts(100), layouts(70_000), 20)
}
