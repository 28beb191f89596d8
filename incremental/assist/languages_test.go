package assist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

const pythonSample = `import os
from a import (
    b)

LIMIT = other = 1
os.sep, x[0] = 1, 2
key = lambda a: a

@cache
class A:
    size: int = 0

    async def f(self):
        local = 1
        if local:
            pass

        # why
        else:
            match local:
                case 1: pass

def g(): pass
`

const tsxSample = `import a from 'a'
import 'b'
export const LIMIT = 1, f = () => { const local = 1 }
for (const i of a) { let j }
@sealed
export default class A {
  size = 0
  onClick = () => {}
  get b() {
    switch (a) {
      case 1:
        return <ul>
          <li
            key="1"
          />
        </ul>
    }
  }
}
namespace N { export let v: Map<K, V> }
test(() => { const local = 1; function helper() {} })
`

func TestOutlineOfPythonAndTypeScript(t *testing.T) {
	outline := func(lang *parser.Language, src string) (lines []string) {
		root, _ := parse(t, lang, src)
		for e := range assist.Outline(root) {
			lines = append(lines, fmt.Sprint(e.Depth, " ", e.Symbol, " ", e.Name, " at ", strings.Fields(root.Slice(e.Span))[0]))
		}
		return lines
	}
	assert.Equal(t, []string{
		"0 variable LIMIT at LIMIT", "0 variable other at other", "0 function key at key", "0 class A at @cache",
		"1 variable size at size:", "1 method f at async", "0 function g at def",
	}, outline(python.Language, pythonSample))
	assert.Equal(t, []string{
		"0 variable LIMIT at LIMIT", "0 function f at f", "0 class A at @sealed", "1 field size at size",
		"1 method onClick at onClick", "1 method b at get", "0 module N at namespace", "1 variable v at v:",
		"0 function helper at function",
	}, outline(javascript.TSX, tsxSample))
	assert.Equal(t, []string{"0 class A at class", "1 method f at def", "1 method g at def"},
		outline(python.Language, "class A:\n    def f(self\n\n    def g(self):\n"))
}

func TestFoldsOfPythonAndTypeScript(t *testing.T) {
	folds := func(lang *parser.Language, src string) (all []string) {
		root, _ := parse(t, lang, src)
		for _, fold := range assist.Folds(root) {
			all = append(all, fmt.Sprintf("%d-%d %v", root.Location(fold.Span.Start).Line, root.Location(fold.Span.End).Line, fold.Role))
		}
		return all
	}
	for _, lineBreak := range []string{"\n", "\r\n"} {
		assert.Equal(t, []string{"0-2 Statement", "1-2 Open", "9-20 List", "12-20 List", "14-15 List", "18-20 List", "19-20 List"},
			folds(python.Language, strings.ReplaceAll(pythonSample, "\n", lineBreak)))
		assert.Equal(t, []string{"0-1 Statement", "5-18 Open", "8-17 Open", "9-16 Open", "10-15 List", "11-15 Open", "12-14 Open"},
			folds(javascript.TSX, strings.ReplaceAll(tsxSample, "\n", lineBreak)))
	}
}

func TestHighlightsOfPythonAndTypeScript(t *testing.T) {
	highlights := func(lang *parser.Language, src string) (all []string) {
		root, _ := parse(t, lang, src)
		for h := range assist.Highlights(root, root.FullSpan()) {
			if h.Declares != syntax.NoSymbol {
				all = append(all, root.Slice(h.Span)+":"+h.Declares.String())
			} else if h.Role.Has(syntax.Keyword | syntax.String | syntax.Comment) {
				all = append(all, root.Slice(h.Span))
			}
		}
		return all
	}
	assert.Equal(t, []string{"match", "case", "f'", "a", "'", "# c", "class", "A:class"},
		highlights(python.Language, "match match:\n  case case: f'a{type}' # c\nclass A"))
	assert.Equal(t, []string{"type", "T:type", "const", "f:function", "async", "/a/", "text"},
		highlights(javascript.TSX, "type T = type; const f = async () => a.if(/a/, <b>text</b>, of)"))
}

func TestMatchAngleBrackets(t *testing.T) {
	for marked, want := range map[string]string{
		"f‸<A<B>>(a)": "1..2 6..7", "f<A<B‸>>(a)": "5..6 3..4", "‸<a>b</a>": "0..1 2..3", "<a>b</a>‸": "7..8 4..6",
		"<a />‸": "4..5 0..1", "a ‸< b > c": "0..0 0..0", "`‸${a}`": "1..3 4..5", "‸<a": "0..1 0..0",
	} {
		bracket, partner := assist.MatchBracket(parse(t, javascript.TSX, marked))
		assert.Equal(t, want, fmt.Sprint(bracket.Span(), partner.Span()), marked)
	}
}

func TestIndentationOfPythonAndTypeScript(t *testing.T) {
	const def, function = "def f():\n  ", "function f() {\n  "
	for lang, cases := range map[*parser.Language]map[string]string{
		python.Language: {
			def + "x = 1‸\n": "  ", "def f(a,\n      b):‸\n": "→", def + "if x: # why‸\n": "  →", "x = a[1:]‸": "",
			def + "if x:\n    y()‸": "    ", def + "if x: return‸": "  ", def + "if x:\n    y\n  else:‸": "  →",
			def + "if x:\n    return (1,\n 2)‸": "  ", def + "if x:\n    pass‸\n  y": "  ", def + "yield 1‸": "  ",
			"pass‸":            "",
			def + "return g(‸": "  →", def + "return g(‸)": "  ", def + "x = [\n      1,‸\n  ]": "      ",
			def + "x = 1 + \\‸":     "  →",
			def + "assert a, \\‸\n": "  →", def + "x = 1 + \\\n      2‸": "  ", def + "@cache‸\n  def g(): pass": "  ",
			def + "match x:‸": "  →", def + "match x:\n    case 1:‸": "    →",
			def + "match x:\n    case 1:\n      pass‸": "    ",
			def + "if a:\n    b\n  ‸elif c:\n    d":    "  ", def + "if a:\n    b\n  ‸c": "  ",
			def + "'''a\n  b‸'''":              "  ",
			def + "pass\n\n‸@a\ndef g(): pass": "", def + "try:\n    a\n  except E:‸": "  →",
			def + "x = g(a,‸\n  y = 1": "  →",
		},
		javascript.TSX: {
			function + "if (a) {‸\n}": "  →", function + "if (a)‸\n}": "  →", function + "if (a)\n    b()‸\n}": "  ",
			function + "if (a) b()\n  else‸\n}": "  →", function + "const a =‸\n}": "  →",
			function + "g(a =>‸\n)}":    "  →",
			function + "a\n    .b(‸\n}": "    →", function + "a‸.b()\n}": "  →", function + "return‸\n}": "  ",
			function + "a++‸\n}":          "  ",
			"switch (a) {\n  case 1:‸\n}": "  →", "switch (a) {\n  case 1:\n    b‸\n}": "    ",
			"switch (a) {\n  case 1:\n    b\n    ‸case 2:\n}": "  ",
			"a = (\n  <b>‸\n)": "  →", "a = (\n  <b>‸</b>\n)": "  ", "a = (\n  <b‸ c />\n)": "  →",
			"a = (\n  <b\n    c\n    ‸/>\n)": "  ",
			"a = <b>\n  <c />‸\n</b>":        "  ", "a = <b>\n  <c>d</c>‸\n</b>": "  ", "a = <b>\n  text‸\n</b>": "  ",
			"a = <b>\n  c\n</b>‸":       "",
			"a = <b>\n  {c && (‸\n</b>": "  →", "class A {\n  @b‸\n  c() {}\n}": "  ", "let a: B<C>‸": "",
			"a = `\n  b‸`":     "  ",
			"a =\n  b‸? c : d": "  →", "a = b\n    ? c‸: d": "    ",
		},
	} {
		for marked, want := range cases {
			for _, lineBreak := range []string{"\n", "\r\n"} {
				root, cursor := parse(t, lang, strings.ReplaceAll(marked, "\n", lineBreak))
				assert.Equal(t, want, assist.Indentation(root, cursor, "→"), "%q", marked)
			}
		}
	}
}

func TestReindent(t *testing.T) {
	const nested = "try:\n  if a:\n    with b:\n      c\n"
	for _, c := range []struct {
		lang         *parser.Language
		marked, want string
	}{
		{python.Language, nested + "      else:‸", nested + "  else:"},
		{python.Language, nested + "      elif d:‸\nfinally: e", nested + "  elif d:\nfinally: e"},
		{python.Language, nested + "      except‸", nested + "except"},
		{python.Language, nested + "except A:\n  d\n  except B:‸", nested + "except A:\n  d\nexcept B:"},
		{python.Language, "if a:\n  if b:\n    c\nelse:‸", "if a:\n  if b:\n    c\nelse:"},
		{python.Language, "def f():\n  a\n  else:‸", "def f():\n  a\n  else:"},
		{python.Language, "if a:\n  b\nfor c in d:‸", "if a:\n  b\nfor c in d:"},
		{javascript.Language, "if (a) {\n  b\n  }‸", "if (a) {\n  b\n}"},
		{javascript.Language, "switch (a) {\n  case 1:\n    b\n    default:‸\n}", "switch (a) {\n  case 1:\n    b\n  default:\n}"},
	} {
		root, cursor := parse(t, c.lang, c.marked)
		got, err := syntax.Apply(root.FullText(), assist.Reindent(c.lang, root, cursor, "  "))
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
}

func TestEachPrefixOfAFileGetsAnswers(t *testing.T) {
	for lang, sample := range map[*parser.Language]string{python.Language: pythonSample, javascript.TSX: tsxSample} {
		for cut := range len(sample) {
			root, _ := parse(t, lang, sample[:cut])
			require.Empty(t, strings.Trim(assist.Indentation(root, cut, "\t")+assist.Reindent(lang, root, cut, "\t").Text, " \t"))
			assist.MatchBracket(root, cut)
			for e := range assist.Outline(root) {
				require.True(t, e.Span.Contains(e.NameSpan) && e.Depth >= 0, "%q", sample[:cut])
			}
			require.False(t, slices.ContainsFunc(assist.Folds(root), func(f assist.Fold) bool { return f.Span.Len() <= 0 }))
		}
	}
}
