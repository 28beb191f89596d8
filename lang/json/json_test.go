package json_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

var dialects = map[string]*parser.Language{"json": json.Language, "jsonc": json.JSONC, "json5": json.JSON5}

func TestPromises(t *testing.T) {
	for name, lang := range dialects {
		t.Run(name, func(t *testing.T) {
			hollytest.Check(t, lang, hollytest.Golden(t, lang, "testdata/*."+name, *update)...)
		})
	}
}

func TestCorpus(t *testing.T) {
	for _, row := range testenv.Rows(t, "json", "jsonc", "json5") {
		root := hollytest.RoundTrip(t, dialects[row.Lang], testenv.Read(t, row.Path))
		assert.Equal(t, row.Valid, !root.HasErrors(), "%s: %v", row.Name, root.Diagnostics())
	}
}

// Lists and runs of trivia here are long enough to be chunked. Set HOLLY_STEPS
// for a longer run.
func TestRandomEdits(t *testing.T) {
	samples := []string{
		"[" + strings.Repeat("1, \"é🌵\",\r\n", 160) + "2]",
		"{\n" + strings.Repeat("  \"k\": [1, {\"a\": null}], // c\r\n", 40) + "}",
		"[1,\n" + strings.Repeat("// c\n", 200) + "2" + strings.Repeat("/**/ ", 150) + "]",
		"[" + strings.Repeat("{a 1}, : ", 60) + strings.Repeat("} : ", 80),
		`{"a": [1, 2.5e3, "x\n"], /* b */ "c": {"d": true}}`,
	}
	steps := testenv.Steps(t, 4500) / len(samples) / len(dialects)
	for name, lang := range dialects {
		t.Run(name, func(t *testing.T) {
			for i, src := range samples {
				for done := 0; done <= steps; done += 300 {
					hollytest.RandomEdits(t, lang, src, 300, uint64(i)<<32+uint64(done))
				}
			}
		})
	}
}

func keys(root red.Node) (texts []string) {
	for member := range root.Field("value").Field("members").Elements() {
		texts = append(texts, member.Field("key").Text())
	}
	return texts
}

func TestLineSeparatorEndsOnlyAJSON5Comment(t *testing.T) {
	const src = "{\"low\": 1, // note\u2028\"high\": 2\n}\n"
	for lang, want := range map[*parser.Language][]string{json.JSON5: {`"low"`, `"high"`}, json.JSONC: {`"low"`}} {
		root := hollytest.RoundTrip(t, lang, src)
		assert.Empty(t, root.Diagnostics())
		assert.Equal(t, want, keys(root))
		assert.Equal(t, 0, root.Position(strings.Index(src, "high"), syntax.UTF16).Line)
	}
}

func TestByteOrderMark(t *testing.T) {
	for _, lang := range dialects {
		root := hollytest.RoundTrip(t, lang, "\ufeff{\"strict\": false}\n")
		assert.Empty(t, root.Diagnostics())
		assert.Equal(t, `{"strict": false}`, root.Text())
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for src, want := range map[string]string{
		"\xff\xfe[\x001\x00]\x00": "UTF-16",
		"\xfe\xff\x00[\x001\x00]": "UTF-16",
		"[\"caf\xe9\"]":           "invalid UTF-8",
		"[1] // caf\xe9":          "invalid UTF-8",
	} {
		all := hollytest.RoundTrip(t, json.JSONC, src).Diagnostics()
		require.Len(t, all, 1, "%q", src)
		assert.Contains(t, all[0].Message, want)
	}
}

func TestEveryUnquotedKeyIsRecovered(t *testing.T) {
	lines := make([]string, 30000)
	for i := range lines {
		lines[i] = fmt.Sprintf("  key%d: %d", i, i)
	}
	root := hollytest.RoundTrip(t, json.Language, "{\n"+strings.Join(lines, ",\n")+"\n}\n")
	assert.Len(t, keys(root), len(lines))
	assert.Len(t, root.Diagnostics(), len(lines))
}

func TestNestingLimit(t *testing.T) {
	nest := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	assert.Empty(t, hollytest.RoundTrip(t, json.Language, nest(syntax.MaxDepth)).Diagnostics())
	for _, src := range []string{nest(syntax.MaxDepth + 1), strings.Repeat("[", 1e6)} {
		assert.Equal(t, []syntax.Diagnostic{{
			Span:    syntax.Span{Start: syntax.MaxDepth, End: syntax.MaxDepth + 1},
			Message: "nesting is deeper than the limit of 10000 levels",
		}}, hollytest.RoundTrip(t, json.Language, src).Diagnostics())
	}
}

func TestEditsAcrossTheNestingLimit(t *testing.T) {
	full := strings.Repeat("[", syntax.MaxDepth) + "1" + strings.Repeat("]", syntax.MaxDepth)
	hollytest.Edit(t, json.Language, full, syntax.Edit{Span: syntax.Span{Start: 1, End: 1}, Text: "["})
	hollytest.Edit(t, json.Language, "["+full+"]", syntax.Edit{Span: syntax.Span{Start: 1, End: 2}})
}

func TestSlotsHoldOnBrokenCode(t *testing.T) {
	member := hollytest.RoundTrip(t, json.Language, `{"a" @ : 1}`).Field("value").Field("members").FirstChild()
	assert.Len(t, slices.Collect(member.Children()), 4)
	assert.Equal(t, "1", member.Field("value").Text())
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, 'b', c,], /* d */ e: "\u12"} // f`, uint64(0))
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		for _, lang := range dialects {
			hollytest.RoundTrip(t, lang, src)
			hollytest.RandomEdits(t, lang, src, 4, seed)
		}
	})
}
