package json_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

// A "‸" stands before each place that must get a diagnostic.
func TestEachMistakeGetsOneDiagnostic(t *testing.T) {
	for seed, marked := range []string{
		"{\n \"a\": 1\n ‸\"b\": 2\n ‸\"c\": 3\n}",
		"{\"a\": ‸x\n ‸\"b\": 2}",
		"{\"a\": ‸\"x,\n \"b\": 2}",
		`{"a": "say "‸hi" now", "b": 2}`,
		`{"a": ‸True, "b": ‸None}`,
		`{"a" ‸= 1‸; "b": 2}`,
		`{‸my-key.x: 1, "b": 2}`,
		"{‸“a”: ‸“x y”, \"b\": ‸`z`, \"c\": ‸‘d’}",
		"{\"a\": 1,\n ‸# a note, with: words\n \"b\": 2}",
		"{\n‸<<<<<<< HEAD\n \"a\": 1,\n‸=======\n \"a\": 2,\n‸>>>>>>> topic\n \"b\": 2}",

		// A quote is missing.
		`{‸name": "x", "b": 2}`,
		`{"a": [‸x", "y"], "b": ‸src/index.js", "c": ‸https://example.com/a"}`,
		"{\"a\": ‸the whole story\",\n ‸files\": [\n 1\n ]\n}",
		`{"name: "‸my app", "b": 2}`,
		`["a, "‸b", "c"]`,
		`{"a": ‸two words, "b": ‸https://example.com/a}`,

		// A bracket is missing.
		`{"a": "x", "y"‸, "z", 4], "b": 2}`,
		`[{"a": [1], ‸[2], {"x": 3}, [4]], "b": 2}, 5]`,
		`{"a": {"x": 1}, ‸{"x": 2}], "b": 2}`,
		`{"a": [{"x": 1, ‸{"x": 2}], "b": 2}`,
		`{"a": [{"x": 1, ‸{"x": 2}, {"x": 3}, {"x": 4}], "b": 2}`,
		`{"a": "x", "y"‸, "z"], "b": ‸x}`,
		`{"a": [1, 2, ‸"b": 2, "c": 3, "d": [4]}`,
		"{\"a\": [1, 2\n ‸\"b\": 2, \"c\": ‸x, \"d\": 4}",
		`{"o": {"a": [1, ‸"b": 2, "c": 3}, "d": 4}`,
		`[{"a": 1}, ‸"a": 2, "b": 3}, {"a": 4}]`,
		`[‸"a": 2, "b": 3}]`,
		"{\n \"a\":\n  ‸\"x\": 1,\n  \"y\": 2\n },\n \"b\": 2\n}",
		"{\n \"a\":\n ‸\"b\": 2\n}",
	} {
		var want, got []int
		src := ""
		for i, part := range strings.Split(marked, "‸") {
			if i > 0 {
				want = append(want, len(src))
			}
			src += part
		}
		for _, d := range hollytest.RoundTrip(t, json.Language, src).Diagnostics() {
			got = append(got, d.Span.Start)
		}
		assert.Equal(t, want, got, marked)
		hollytest.RandomEdits(t, json.Language, src, 100, uint64(seed))
	}
}

func TestCommentAfterAWordMayHoldAQuote(t *testing.T) {
	for _, src := range []string{"[true//a\"\n]", `[null/*"*/]`, `[false /*"*/]`} {
		assert.Empty(t, hollytest.RoundTrip(t, json.JSONC, src).Diagnostics(), src)
	}
	assert.Empty(t, hollytest.RoundTrip(t, json.JSON5, "{a://b\"\n1, c:\"d\", e\u00a0/*\"*/:2}").Diagnostics())
}

func TestDeletingAnArraysOpenerIsOneMistake(t *testing.T) {
	src := `{"a": [` + strings.Repeat(`{"b": 2}, `, 2000) + `3], "c": 4}`
	root := hollytest.RoundTrip(t, json.Language, strings.Replace(src, "[", "", 1))
	assert.Len(t, root.Diagnostics(), 1)
	assert.Equal(t, `"c": 4`, root.Slot(0).Field("members").LastChild().Text())
}

func TestOpeningAnArrayReusesTheMembersAfterIt(t *testing.T) {
	src := `{"a": 1, ` + strings.Repeat(`"b": 2, `, 20_000) + `"c": 3}`
	change := hollytest.Edit(t, json.Language, src, syntax.Edit{Span: syntax.Span{Start: 6, End: 6}, Text: "["})
	assert.Less(t, change.Built, 100)
}

func TestMissingBracketsCountTowardTheNestingLimit(t *testing.T) {
	all := hollytest.RoundTrip(t, json.Language, strings.Repeat(`["a":`, syntax.MaxDepth)).Diagnostics()
	assert.Contains(t, all[len(all)-1].Message, "limit of 10000 levels")
}
