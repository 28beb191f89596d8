package toml_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/internal/suite"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

func parse(t testing.TB, src string) red.Node { return hollytest.RoundTrip(t, toml.Language, src) }

func TestPromises(t *testing.T) {
	hollytest.Check(t, toml.Language, hollytest.Golden(t, toml.Language, "testdata/*.toml", *update)...)
}

func TestRealFiles(t *testing.T) {
	for i, c := range suite.Real(t) {
		assert.Empty(t, toml.Check(parse(t, c.Input)), c.Name)
		hollytest.RandomEdits(t, toml.Language, c.Input, 30, uint64(i))
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range hollytest.Golden(f, toml.Language, "testdata/*.toml", false) {
		f.Add(sample, uint16(len(sample)/2), "]")
	}
	f.Fuzz(func(t *testing.T, src string, at uint16, text string) {
		root := parse(t, src)
		_, err := toml.Decode(root)
		assert.Equal(t, err == nil, len(toml.Check(root)) == 0)
		start := int(at) % (len(src) + 1)
		span := syntax.Span{Start: start, End: min(start+int(at>>14), len(src))}
		hollytest.Edit(t, toml.Language, src, syntax.Edit{Span: span, Text: text})
	})
}

func mistakes(root red.Node) (all []string) {
	for _, d := range toml.Check(root) {
		all = append(all, fmt.Sprintf("%v: %s", root.Location(d.Span.Start), d.Message))
	}
	return all
}

func TestAMistakeCostsItsLine(t *testing.T) {
	for line, want := range map[string]string{
		`a`:                        `1:2: expected "=", found end of line`,
		`a =`:                      `1:4: expected value, found end of line`,
		`a.`:                       `1:3: expected key, found end of line`,
		`= 1`:                      `1:1: expected key or table, found "="`,
		`a b = 1`:                  `1:3: expected "=", found word "b"`,
		`a: 1`:                     `1:2: unexpected character ":"`,
		`a = yes`:                  `1:5: expected value, found word "yes"`,
		`a = 1 b = [2]`:            `1:7: expected end of line, found word "b"`,
		`a = 1 [b]`:                `1:7: expected end of line, found "["`,
		`]`:                        `1:1: expected key or table, found "]"`,
		`[a`:                       `1:3: expected "]", found end of line`,
		`[]`:                       `1:2: expected key, found "]"`,
		`[[a]`:                     `1:5: expected "]", found end of line`,
		`[ [a]]`:                   `1:3: no space is allowed between the two brackets`,
		`[a] b = 1`:                `1:5: expected end of line, found word "b"`,
		`a = [1, 2`:                `2:1: expected "]", found word "next"`,
		`a = [[1,`:                 `2:1: expected "]", found word "next"`,
		`a = [1 2]`:                `1:8: expected "," or "]", found integer 2`,
		`a = [1, b, 2]`:            `1:9: expected value, found word "b"`,
		`a = [1}`:                  `1:7: expected "," or "]", found "}"`,
		`a = { b = 1`:              `2:1: expected "}", found word "next"`,
		`a = { b = 1,`:             `2:1: expected "}", found word "next"`,
		`a = {`:                    `2:1: expected "}", found word "next"`,
		`a = [{ b = 1 ]`:           `1:14: expected "}", found "]"`,
		"a = {\n b = 1\n c = 2\n}": `3:2: expected "," or "}", found word "c"`,
		`a = "b`:                   `1:5: unterminated string`,
		`a = """b`:                 `1:5: unterminated multi-line string`,
		`a = "\d"`:                 `1:6: unknown escape: a backslash is written \\`,
		`a = "\ud800"`:             `1:6: the escape is no Unicode scalar value`,
		"a = '\x01'":               `1:6: a string cannot hold the control character U+0001`,
		`a = 1.2.3`:                `1:5: malformed number: a version is a string, and needs quotes`,
		`a = 007`:                  `1:5: malformed number: it cannot have a leading zero`,
		`a = 9223372036854775808`:  `1:5: the integer does not fit in 64 bits`,
		`a = 2100-02-29`:           `1:13: the day must be from 1 to 28`,
		`a = 1:30`:                 `1:5: malformed date or time`,
	} {
		root := parse(t, line+"\nnext = 1\nlast = 2\n[t]\nb = 3\n")
		assert.Equal(t, []string{want}, mistakes(root), line)
		var pairs []string
		for n := range root.Descendants() {
			if n.Parent().Kind() == toml.KindPairList && n.Kind() == toml.KindPair {
				pairs = append(pairs, n.Text())
			}
		}
		assert.Subset(t, pairs, []string{"next = 1", "last = 2", "b = 3"}, line)
	}
}

func TestRedefinitions(t *testing.T) {
	for src, want := range map[string]string{
		"a = 1\n\"a\" = 2":       `2:1: "a" is already defined as an integer`,
		"a = { b = 1, b = 2 }":   `1:14: b is already defined as an integer`,
		"[a.b]\n[a]\n[a]":        `3:2: a is already defined as a table, by a header`,
		"a.b = 1\n[a]":           `2:2: a is already defined as a table, by a dotted key`,
		"[a.b]\n[[a]]":           `2:3: a is already defined as a table, by the header of one within it`,
		"[[a]]\n[a]":             `2:2: a is already defined as an array of tables`,
		"a = []\n[[a]]":          `2:3: a is already defined as an array`,
		"a = {}\na.b = 1":        `2:1: a cannot be extended here: it is defined as an inline table`,
		"[a.b]\n[a]\nb.c.d = 1 ": `3:1: b cannot be extended here: it is defined as a table, by a header`,

		strings.Repeat("a.", 20_000) + "a = 1": `1:19999: tables are nested deeper than the limit of 10000`,
	} {
		root := parse(t, src)
		assert.False(t, root.HasErrors(), src)
		assert.Equal(t, []string{want}, mistakes(root))
	}
}

func TestOutlineAndFolds(t *testing.T) {
	root := parse(t, "a = [\n  1,\n]\n\n[b.c]\nd = 1\n\n# e\n[[f]]\ng = 2\n")
	var folds, names []string
	for _, f := range assist.Folds(root) {
		folds = append(folds, root.Slice(f.Span))
	}
	assert.Equal(t, []string{"\n  1,\n", "\nd = 1", "\ng = 2"}, folds)
	for n := range root.Descendants() {
		if info := n.Info(); info.Symbol != syntax.NoSymbol {
			names = append(names, n.Field(info.NameSlot).Text())
		}
	}
	assert.Equal(t, []string{"a", "b.c", "d", "f", "g"}, names)
}

func TestAKeystrokeReusesTheRest(t *testing.T) {
	src := strings.Repeat("[[a]]\nb.1 = [1, { c = 2 }]\n", 2000)
	at := strings.Index(src[len(src)/2:], "2") + len(src)/2
	for _, text := range []string{"3", "[", `"`} {
		change := hollytest.Edit(t, toml.Language, src, syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: text})
		assert.Less(t, change.Built, 100, text)
	}
}

func TestAKeystrokeInALongListReusesTheRestOfIt(t *testing.T) {
	for _, src := range []string{
		strings.Repeat("a = 1\n", 5000),
		"a = [" + strings.Repeat("1, ", 5000) + "]",
		"a = {" + strings.Repeat("b = [1], ", 5000) + "}",
	} {
		for _, at := range []int{strings.Index(src, "1"), strings.LastIndex(src, "1")} {
			change := hollytest.Edit(t, toml.Language, src, syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: "2"})
			assert.Less(t, change.Built, 30, src[:9])
			assert.Less(t, change.Reused, 200, src[:9])
		}
	}
}

func TestPatterns(t *testing.T) {
	root := parse(t, "version = \"1\"\na.b = \"1\"\n[t]\nc = { version = [1, 2], d = 3 }\n")
	for text, want := range map[string]int{
		`version = $X`: 2, `$K = "1"`: 2, `a.$K = $_`: 1, `[$$$, 2]`: 1, `{ $$$, d = $X }`: 1, "[$T]\n$$$PAIRS": 1,
	} {
		pattern, err := rewrite.NewPattern(toml.Language, text)
		require.NoError(t, err, text)
		matches, err := pattern.Find(root)
		require.NoError(t, err)
		assert.Len(t, matches, want, text)
	}
}
