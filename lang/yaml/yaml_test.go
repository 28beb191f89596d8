package yaml_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

func parse(t testing.TB, src string) red.Node {
	root, err := yaml.Language.Parse(src)
	require.NoError(t, err)
	return root
}

func TestPromises(t *testing.T) {
	hollytest.Check(t, yaml.Language, hollytest.Golden(t, yaml.Language, "testdata/*.yaml", *update)...)
}

func TestRealFiles(t *testing.T) {
	for i, path := range testenv.Sources(t, testenv.Corpus(t, "yaml-real"), 100, ".yaml", ".yml") {
		src := testenv.Read(t, path)
		assert.Empty(t, yaml.Check(hollytest.RoundTrip(t, yaml.Language, src)), path)
		if len(src) < 10_000 {
			hollytest.RandomEdits(t, yaml.Language, src, testenv.Steps(t, 40), uint64(i))
		}
	}
}

func TestRandomEditsOfTheSuite(t *testing.T) {
	for i, c := range suite(t) {
		hollytest.RandomEdits(t, yaml.Language, c.Input, testenv.Steps(t, 20), uint64(i))
	}
}

func FuzzParse(f *testing.F) {
	for _, path := range []string{"block", "flow", "stream", "broken"} {
		f.Add(testenv.Read(f, "testdata/"+path+".yaml"), uint64(1))
	}
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		values, _ := yaml.Decode(hollytest.RoundTrip(t, yaml.Language, src))
		for _, v := range values {
			_, _ = v.MarshalJSON() // it may fail, but not panic
		}
		hollytest.RandomEdits(t, yaml.Language, src, 4, seed)
	})
}

func TestAMistakeCostsItsLine(t *testing.T) {
	for line, message := range map[string]string{
		"b: x: y":        `a value with ": " in it needs quotes`,
		`b: "open`:       "unclosed string",
		`b: "C:\dir"`:    "invalid escape",
		`b: "\ud800"`:    "invalid escape",
		`b: "x" y`:       "expected the end of the line",
		`b: "x"# y`:      "a comment needs a space",
		"b: [1, {c: 2}":  `this has no closing "]"`,
		"b: [[1, [2":     `this has no closing "]"`,
		"b: [1}":         `expected "]"`,
		"b: [1,, 2]":     "expected a value",
		"b:1":            `expected ":" and a space`,
		"b: @x":          "needs quotes",
		"b: %x":          "needs quotes",
		"b: - x":         "a collection starts on a line of its own",
		"b: >= 1":        "starts a block scalar",
		"b: | x":         "starts on the line after",
		"b: !e!x y":      "no %TAG",
		"b: \x01":        "unexpected character",
		"b: *nowhere":    "no anchor &nowhere",
		"\tb: 1":         "a tab cannot indent",
		"- b":            "expected a key",
		"  b: 1":         "unexpected indentation",
		"b: &x &y 1":     "only one anchor",
		"b: ]":           "expected the end of the line",
		"[b,\n   c]: 1":  "a key of several lines",
		"b: |\n   x\n\t": "a tab cannot indent",
	} {
		root := parse(t, "top:\n  a: 1\n  "+line+"\n  z: [9]\nend: 1\n")
		found := yaml.Check(root)
		if assert.Len(t, found, 1, "%q", line) {
			assert.Contains(t, found[0].Message, message, "%q", line)
		}
		last := yaml.Documents(root)[0].Value().Slot(0).Field("value").LastChild()
		assert.Equal(t, "z: [9]", last.Text(), "%q", line)
		assert.Equal(t, yaml.KindFlowSequence, last.Field("value").Kind(), "%q", line)
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]data.Value{
		"":                      {Kind: data.Null},
		"~":                     {Kind: data.Null},
		"TRUE":                  {Kind: data.Bool, Text: "true"},
		"no":                    {Kind: data.String, Text: "no"},
		"-007":                  {Kind: data.Int, Text: "-7"},
		"0o17":                  {Kind: data.Int, Text: "15"},
		"0xFFFFFFFFFFFFFFFFF":   {Kind: data.Int, Text: "295147905179352825855"},
		"1_000":                 {Kind: data.String, Text: "1_000"},
		"+.5e3":                 {Kind: data.Float, Text: "0.5e3"},
		"1.10":                  {Kind: data.Float, Text: "1.10"},
		"-.INF":                 {Kind: data.Float, Text: "-inf"},
		"12:30":                 {Kind: data.String, Text: "12:30"},
		"!!str 1":               {Kind: data.String, Text: "1"},
		`!!float "1"`:           {Kind: data.Float, Text: "1.0"},
		"!Ref 1":                {Kind: data.String, Text: "1"},
		`"\ud83c\udf35\x41\_"`:  {Kind: data.String, Text: "🌵A\u00a0"},
		"--- x":                 {Kind: data.String, Text: "--- x"},
		"|\n  no last break":    {Kind: data.String, Text: "no last break\n"},
		"a::b\n  - c\n\n  &d e": {Kind: data.String, Text: "a::b - c\n&d e"},
	} {
		values, err := yaml.Decode(parse(t, "k: "+text))
		require.NoError(t, err, text)
		got := values[0].Own("k").Value
		assert.Equal(t, want, data.Value{Kind: got.Kind, Text: got.Text}, text)
	}
}

func TestAKeystrokeReusesTheRest(t *testing.T) {
	var src strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&src, "key%d:\n  - run: |\n      make %d\n    with: [a, b]\n", i, i)
	}
	at := strings.Index(src.String(), "make 1000")
	change := hollytest.Edit(t, yaml.Language, src.String(), syntax.Edit{Span: syntax.Span{}.Shift(at), Text: "c"})
	assert.Less(t, change.Built, 25)
	assert.Less(t, change.Relexed, 200)
}
