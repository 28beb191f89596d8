package jsonfmt_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func Example() {
	root, _ := json.JSONC.Parse(`{"ports":[80,443], // open to all
"tls":{"min":1.30}}`)
	text, err := jsonfmt.New(json.JSONC).Text(root, format.Options{})
	fmt.Print(text, err)
	// Output:
	// {
	//   "ports": [80, 443], // open to all
	//   "tls": { "min": 1.30 }
	// }
	// <nil>
}

// An empty want means that the source is formatted already.
var cases = []struct{ name, src, want string }{
	{"empty containers", "{\"a\":{\n},\"b\":[\n\n]}", "{ \"a\": {}, \"b\": [] }\n"},
	{"a break before the first key stays", "[{\n\"a\":1},{\"a\"\n:1}]", "[\n  {\n    \"a\": 1\n  },\n  { \"a\": 1 }\n]\n"},
	{"a table", "[[1,2],[3,4]]", "[\n  [1, 2],\n  [3, 4]\n]\n"},
	{"no table", `[[[1],[2]],{"a":1,"b":2}]`, "[[[1], [2]], { \"a\": 1, \"b\": 2 }]\n"},
	{"numbers fill", "[" + strings.Repeat("-1.5,", 14) + "0]", "[\n " + strings.Repeat(" -1.5,", 13) + "\n  -1.5, 0\n]\n"},
	{"a line comment ends the fill", "[1, //c\n2,3]", "[\n  1, //c\n  2,\n  3\n]\n"},
	{"a comment on its own line does not", "[1,\n//c\n2,3]", "[\n  1,\n  //c\n  2, 3\n]\n"},
	{"blank lines", "{\n\n\"a\":[1,\n\n\n2,3],\n\n\n\"b\":[\"x\",\n\n\"y\"]\n\n}", "{\n  \"a\": [\n    1,\n\n    2, 3\n  ],\n\n  \"b\": [\"x\", \"y\"]\n}\n"},
	{"wide characters", "[" + strings.Repeat(`"漢字",`, 10) + "0]", "[\n" + strings.Repeat("  \"漢字\",\n", 10) + "  0\n]\n"},
	{"spelling", "{ a: 'b', \"c\": +1.50E3, d: 0XaB }\n", ""},
	{"trailing commas", "{\n\"a\":[1,2,],}", "{\n  \"a\": [1, 2],\n}\n"},
	{"commas first", "{\"a\":1 //c\n//d\n,\"b\":2}", "{\n  \"a\": 1, //c\n  //d\n  \"b\": 2\n}\n"},
	{"comments inline", `{"a"/*c*/:/*d*/1/*e*/,/*f*/"b":[/*g*/]/*h*/}`, "{ \"a\" /*c*/: /*d*/ 1 /*e*/, /*f*/ \"b\": [/*g*/] /*h*/ }\n"},
	{"a comment before a value", "{\"a\":\n//c\n{\n\"b\":1}}", "{\n  \"a\":\n    //c\n    {\n      \"b\": 1\n    }\n}\n"},
	{"a long comment breaks nothing", "{\n  \"a\": [1, 2] //" + strings.Repeat("x", 90) + "\n}\n", ""},
	{"stars line up", "[\n/*\n      * a\n*/\n/* b\n     c */\n1]", "[\n  /*\n   * a\n   */\n  /* b\n     c */\n  1\n]\n"},
	{"ignore", "{\n// prettier-ignore\n\"a\":  [1,\n 2],/* holly-ignore */\"b\":  1,\"c\":  1}", "{\n  // prettier-ignore\n  \"a\":  [1,\n 2],\n  /* holly-ignore */ \"b\":  1,\n  \"c\": 1\n}\n"},
	{"an ignored node has the file's line ends", "[\r\n// holly-ignore\n[1, /*\n*/\n\n\r 'a\\\nb']]", "[\r\n  // holly-ignore\r\n  [1, /*\r\n*/\r\n\r\n\r\n 'a\\\r\nb']\r\n]\r\n"},
	{"and so has a continued string", "\n'a\\\r\nb'", "'a\\\nb'\n"},
	{"an ignore comment after an element", "[[1,  2],[3,  4], // prettier-ignore\n[5,  6],[7,  8]]", "[\n  [1, 2],\n  [3,  4], // prettier-ignore\n  [5,  6],\n  [7, 8]\n]\n"},
	{"an open comment stays open", "[1,2] /* a \n  * b \n\n", "[1, 2] /* a \n  * b \n\n"},
	{"and gets no line end", "{\"a\":[1,2] /* b", ""},
	{"F6", "{\n  \"paths\": {\n    // none yet\n  },\n  \"types\": [\n    // \"node\"\n  ]\n}\n", ""},
	{"F8", "{\n  // editor\n  \"wrap\": true\n}\n", ""},
	{"CRLF and a byte order mark", "\ufeff{\r\n\t/* a\n b */\r\n\t\"a\":1 //c \r\n}", "\ufeff{\r\n  /* a\r\n b */\r\n  \"a\": 1 //c\r\n}\r\n"},
	{"a comma goes up past a line separator", "[12//c\u2028,]", "[\n  12, //c\n]\n"},
	{"a line separator ends a comment", "[1,//c\u20282]", "[\n  1, //c\n  2\n]\n"},
	{"a broken member", "{\n\"a\"  1,\n\"b\":[1,2]}", "{\n  \"a\"  1,\n  \"b\": [1, 2]\n}\n"},
	{"a missing comma", "{\n\"a\":1\n\"b\":[1,2]}", "{\n  \"a\": 1\n  \"b\": [1, 2]\n}\n"},
	{"an open string", "[\"a  \n,{\"b\":1}]", "[\n  \"a  \n    ,\n  { \"b\": 1 }\n]\n"},
	{"nothing", "", ""},
}

func TestLayout(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := c.want
			if want == "" {
				want = c.src
			}
			assert.Equal(t, want, hollytest.Format(t, jsonfmt.New(json.JSON5), c.src, format.Options{}))
		})
	}
}

func TestFilesOfPackageManagers(t *testing.T) {
	const src = `{"files":["a"],"os":[]}`
	assert.Equal(t, "{\n  \"files\": [\n    \"a\"\n  ],\n  \"os\": []\n}\n",
		hollytest.Format(t, jsonfmt.ForFile(json.Language, "web/package.json"), src, format.Options{}))
	assert.Equal(t, "{ \"files\": [\"a\"], \"os\": [] }\n",
		hollytest.Format(t, jsonfmt.ForFile(json.Language, "my-package.json"), src, format.Options{}))
}

func TestCommentInEveryGap(t *testing.T) {
	for _, src := range []string{
		`{"a":[1,22,333,4444,55555,],"b":{},"c":[],"d":[{"e":null,"f":[true,"x"]},{"g":1,"h":2,}]}`,
		"{\n\"a\":1\n,\n\n\"b\":[[1\n,2],[3,4]\n,]\n}\n",
		"0",
	} {
		for _, f := range []*format.Formatter{jsonfmt.New(json.JSONC), jsonfmt.ForFile(json.JSONC, "package.json")} {
			assert.Greater(t, hollytest.FormatWithComments(t, f, src, "// c", "/* c */", "/*\n * c\n */", "/* c\n\nd */", "// holly-ignore"), 20)
		}
	}
}

var dialects = map[string]*parser.Language{"json": json.Language, "jsonc": json.JSONC, "json5": json.JSON5}

func TestCorpusIsStable(t *testing.T) {
	for _, row := range testenv.Rows(t, "json", "jsonc", "json5") {
		src, lang := testenv.Read(t, row.Path), dialects[row.Lang]
		widths := []int{1, 40, 80, 200}
		if len(src) > 50_000 {
			if !row.Valid {
				continue
			}
			widths = widths[1:]
		}
		want := content(lang, src)
		for _, width := range widths {
			out := hollytest.Format(t, jsonfmt.New(lang), src, format.Options{Width: width})
			require.True(t, slices.Equal(want, content(lang, out)), row.Name)
		}
	}
}

// content returns every token but the commas.
func content(lang *parser.Language, src string) (tokens []string) {
	for token := range lang.Tokenizer(src).SkipTrivia().All() {
		if token.Kind != json.KindComma {
			tokens = append(tokens, token.Text)
		}
	}
	return tokens
}

var differences = map[string]string{
	"prettier/json/json/pass1.json":                                     "prettier respells numbers",
	"jsonc-real/microsoft-vscode-eslint/playgrounds__ts__tsconfig.json": "prettier moves a comment that ends a line before the comma",
}

func TestCorpusMatchesPrettier(t *testing.T) {
	plain := func(text string) string { // without trailing commas
		root, err := json.JSONC.Parse(text)
		require.NoError(t, err)
		var edits []syntax.Edit
		for token := range root.Tokens() {
			if token.Kind() == json.KindComma && !token.NextSibling().Exists() {
				edits = append(edits, syntax.Edit{Span: token.Span()})
			}
		}
		text, err = syntax.Apply(text, edits...)
		require.NoError(t, err)
		return text
	}
	compared := 0
	for _, row := range testenv.Rows(t, "json", "jsonc", "json5") {
		if want, err := os.ReadFile(row.Path + ".prettier"); err == nil {
			got := hollytest.Format(t, jsonfmt.New(json.JSONC), testenv.Read(t, row.Path), format.Options{LineEnd: "\n"})
			if reason, ok := differences[row.Name]; ok {
				assert.NotEqual(t, plain(string(want)), plain(got), "%s no longer differs: %s", row.Name, reason)
			} else {
				assert.Equal(t, plain(string(want)), plain(got), row.Name)
			}
			compared++
		}
	}
	assert.Equal(t, 45, compared)
}

func TestUnicodeSeparatorsLayOutAsLineFeeds(t *testing.T) {
	tokens := strings.Fields(`{ a : [ 1 , 2 , ] , b : { c : 'x' , d : [ ] } , e : [ { } , null ] }`)
	text := func(src string) string {
		root, _ := json.JSON5.Parse(src)
		got, err := jsonfmt.New(json.JSON5).Text(root, format.Options{})
		require.NoError(t, err, "%q", src)
		return got
	}
	for i := range len(tokens) + 1 {
		for _, gap := range []string{"¶", "¶¶", "//c¶", "//c¶¶", "¶//c¶", "//c¶//d¶", "//c¶/*d*/", "/*c*/¶", "¶/*c*/", "/*c*/¶//d¶"} {
			src := strings.Join(tokens[:i], "") + gap + strings.Join(tokens[i:], "")
			for _, separator := range []string{"\u2028", "\u2029"} {
				assert.Equal(t, text(strings.ReplaceAll(src, "¶", "\n")), text(strings.ReplaceAll(src, "¶", separator)), src)
			}
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, c := range cases {
		f.Add(c.src, uint8(80))
	}
	f.Fuzz(func(t *testing.T, src string, width uint8) {
		formatter, o := jsonfmt.New(json.JSON5), format.Options{Width: int(width)}
		if root, _ := json.JSON5.Parse(src); !root.HasErrors() {
			hollytest.Format(t, formatter, src, o)
		} else if _, err := formatter.Text(root, o); err != nil {
			require.ErrorIs(t, err, format.ErrRefused)
		}
	})
}
