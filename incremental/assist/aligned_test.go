package assist_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

const yamlSample = `a:
- b: 1
  "c": |
    d
- e
f: &g
  h: [
    {i: j},
  ]
---
k: l
m: n
`

const tomlSample = `a = 1
[b.c]
d = [
  {e = 1},
]

[[f]]
'g' = 2
[h]
`

func TestStructureOfYAMLAndTOML(t *testing.T) {
	for _, c := range []struct {
		lang                      *parser.Language
		src, outline, folds, keys string
	}{
		{yaml.Language, yamlSample, "0a 1b 1c 0f 1h 2i 0k 0m", "0-4 1-3 2-3 5-8 6-8 9-11", `a b "c" f h i k m`},
		{toml.Language, tomlSample, "0a 0b.c 1d 2e 0f 1g 0h", "1-4 2-4 6-7", "a b c d e f 'g' h"},
	} {
		for _, src := range []string{c.src, "\ufeff" + strings.ReplaceAll(strings.TrimSpace(c.src), "\n", "\r\n")} {
			root, _ := parse(t, c.lang, src)
			var outline, folds, keys []string
			for e := range assist.Outline(root) {
				outline = append(outline, fmt.Sprint(e.Depth, e.Name))
			}
			for _, f := range assist.Folds(root) {
				folds = append(folds, fmt.Sprintf("%d-%d", root.Location(f.Span.Start).Line, root.Location(f.Span.End).Line))
			}
			for h := range assist.Highlights(root, root.FullSpan()) {
				if h.Declares != syntax.NoSymbol {
					keys = append(keys, root.Slice(h.Span))
				}
			}
			assert.Equal(t, c.outline, strings.Join(outline, " "))
			assert.Equal(t, c.folds, strings.Join(folds, " "))
			assert.Equal(t, c.keys, strings.Join(keys, " "))
		}
		for cut := range len(c.src) {
			root, _ := parse(t, c.lang, c.src[:cut])
			require.Empty(t, strings.Trim(assist.Indentation(root, cut, "  ")+assist.Reindent(c.lang, root, cut, "  ").Text, " "))
			for _, f := range assist.Folds(root) {
				require.Positive(t, f.Span.Len())
			}
		}
	}
}

func TestIndentationOfYAMLAndTOML(t *testing.T) {
	for lang, cases := range map[*parser.Language]map[string]string{
		yaml.Language: {
			"‸": "", "---‸": "", "a:‸": "→", "a: # b‸": "→", "a: b‸": "", "a:\n  b: c‸\nd: e": "  ", "a:‸\n   b: c": "   ",
			"- a‸": "", "-‸": "→", "- a: b‸": "  ", "- a:‸": "  →", "- - a‸": "  ", "a:\n- b‸": "", "- a: &b‸": "  →",
			"- a: *b‸": "  ", "- a: ‸b": "  →", "- a: 'b'‸": "  ", "a:\n  b: c\n‸d: e": "", "a:\n  b: c\n  d‸": "  ",
			"- a: |‸": "  →", "- a: |‸\n     b": "     ", "a: |\n   b‸\nc: d": "   ", "a: |\n   b\n     c‸\n   d": "     ",
			"- a: [‸": "  →", "- a: [‸]": "  ", "- a: [b,‸ c]": "  →", "a: [\n   b,‸\n]": "   ", "- a: [b]‸": "  ",
		},
		toml.Language: {
			"[a]‸": "", "[a]‸\nb = 1": "", "[a]\n  b = 1‸": "  ", "a = [‸": "→", "a = [‸]": "", "a = [\n  1,‸\n]": "  ",
			"a = [\n  1,\n]‸": "", "[[a]]‸\nb = 1": "", "a = {‸\n}": "→",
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
