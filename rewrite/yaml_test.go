package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite"
)

func TestPatternsInYAML(t *testing.T) {
	for _, c := range []searchCase{
		{"image: $X", "image: a\nb:\n- image: [c]\n  d: {image: e}\n- 'image':\n    f: 1\n- \"image\": |\n    g\n- image:\n- images: h",
			"image: a|image: [c]|image: e|'image':\n    f: 1|\"image\": |\n    g"},
		{"image:", "a:\n  image:\nimage: 1", "image:"},
		{"image: $$$X", "a:\n  image:\nimage: 1", "image:|image: 1"},
		{"a:\n  $$$", "- a: 1\n- a:\n    b: 1\n- a:", "a:\n    b: 1|a:"},
		{"on: $X", "\"on\": push", "\"on\": push"},
		{"$K: b", "a: b\nc: 'b'\nd: bb", "a: b|c: 'b'"},
		{"[1, no]", "- [1, no]\n- ['1', no]\n- [1, 'no']", "[1, no]"},
		{"- $X", "- a\n- - b\n-\n- c: 1", "- a|- - b|- b|- c: 1"},
		{"[$$$A]", "a: []\nb: [1, 2]\nc: {}", "[]|[1, 2]"},
		{"- name: $N\n  $$$REST", "- name: a\n- name: b\n  c: 1\n- d: 1\n  name: e", "- name: a|- name: b\n  c: 1"},
		{"- $$$A\n  name: $N\n  $$$B", "- d: 1\n  name: e\n- f: 1", "- d: 1\n  name: e"},
		{"  a:\n    $$$\n    b: $X\n    $$$", "a:\n c: 1\n b: 2\nd:\n b: 3", "a:\n c: 1\n b: 2"},
		{"a:\n  $$$\n  - b\n  $$$", "a:\n- c\n- b\n- d\ne: [b]", "a:\n- c\n- b\n- d"},
		{"a:\n$$$\n- b", "a:\n  - c\n  - b", "a:\n  - c\n  - b"},
		{"a: 1\nb: $X", "- c: 0\n  a: 1\n  b: 2", "a: 1\n  b: 2"},
		{"a: $HOME/bin", "- a: $HOME/bin\n- a: b/bin", "a: $HOME/bin"},
		{"a: cd $HOME", "- a: cd $HOME\n- a: cd b", "a: cd $HOME"},
		{"a: ${{ X }}", "- a: ${{ X }}\n- a: b", "a: ${{ X }}"},
		{`a: \$X`, "- a: $X\n- a: b\n- a: '$X'", "a: $X|a: '$X'"},
		{"a: |\n  $X", "- a: |\n      $X\n- a: |\n    b", "a: |\n      $X"},
	} {
		c.check(t, yaml.Language)
	}
}

func TestTemplatesInYAML(t *testing.T) {
	const nest, lift = "a:\n  b: $X", "a: $X"
	for _, c := range []templateCase{
		{"a: $X", "a: 2", "- 'a':  1 # c\n- {a: b, c: d}\n- a:\n    e: f\n- a: |\n    g\n  h: 1", "- 'a':  2 # c\n- {a: 2, c: d}\n- a: 2\n- a: 2\n  h: 1", nil},
		{"a: $X", "long: $X", "- a:\n  - 1\n- a: |2\n     b\n- {a: 1}", "- long:\n  - 1\n- long: |2\n     b\n- {long: 1}", nil},
		{lift, nest, "- a: 1\n  c: 2", "- a:\n    b: 1\n  c: 2", nil},
		{lift, nest, "x:\n    a:\n        c: 1\n        # d\n        e: [1,\n          2]", "x:\n    a:\n        b:\n            c: 1\n            # d\n            e: [1,\n              2]", nil},
		{lift, nest, "- a:\n  - c: |\n      d\n\n       e\n  - f", "- a:\n    b:\n    - c: |\n        d\n\n         e\n    - f", nil},
		{lift, nest, "- a: |2+ # c\n      d\n\n- a: e\n   f\n- a: &g\n    h: 1", "- a:\n    b: |2+ # c\n        d\n\n- a:\n    b: e\n     f\n- a:\n    b: &g\n      h: 1", nil},
		{nest, lift, "- a:\n    b: 1\n- a:\n    b:\n      c: >\n        d\n- a:\n    b: |1\n      e", "- a: 1\n- a:\n    c: >\n      d\n- a: |1\n    e", nil},
		{nest, lift, "a: # c\n  b: 1\nd: 2", "# c\na: 1\nd: 2", nil},
		{"a: $X", "$X", "- a:\n    b: 1\n    c: 2\n  d: 3", "- b: 1\n  c: 2\n  d: 3", nil},
		{"a: $X", "a:\n  - $X", "a:\n  b: 1\n  c: |\n    d\ne:\n  a: |\n    f", "a:\n  - b: 1\n    c: |\n      d\ne:\n  a:\n    - |\n      f", nil},
		{"a: $X", "a:\n  - b: $X\n    c: 1", "d:\n    a: 2", "d:\n    a:\n        - b: 2\n          c: 1", nil},
		{"- $X", "- a: $X\n  b: 1", "c:\n- d\n- e: 1\n  f: 2\n- |\n  g", "c:\n- a: d\n  b: 1\n- a:\n    e: 1\n    f: 2\n  b: 1\n- a: |\n    g\n  b: 1", nil},
		{"- a: $X", "- $X", "- a:\n    b: 1\n    c: 2\n- a: |\n    d", "- b: 1\n  c: 2\n- |\n  d", nil},
		{"a: $X", "a: [$X]", "- a: b\n- a: |\n    d", "- a: [b]\n- a: |\n    d", rewrite.ErrShape},
		{"a: 1", "a: |\n  b\n   c", "- d:\n    a: 1\n    e: 2", "- d:\n    a: |\n      b\n       c\n    e: 2", nil},
		{"a: $X", "a: $X\nb:\n  c: 1", "- a: 1 # d\n- a: |\n    e\n  f: 2", "- a: 1 # d\n  b:\n    c: 1\n- a: |\n    e\n  b:\n    c: 1\n  f: 2", nil},
		{"a: $X", "b:\n  c: 1\na: $X", "- a: 1", "- b:\n    c: 1\n  a: 1", nil},
		{"a: $X", "a: $X\nb: 2", "c: {a: 1}", "c: {a: 1, b: 2}", nil},
		{"a:\n  $$$A", "a:\n  $$$A\n  b: 1", "- a:\n     c: 2\n- a:", "- a:\n     c: 2\n     b: 1\n- a:\n     b: 1", nil},
		{"a:\n  $$$A", "a:\n  b:\n    $$$A", "a:\n  c: 1\n  d: |\n    e", "a:\n  b:\n    c: 1\n    d: |\n      e", nil},
		{"a: $A\nb: $B", "b: $B\na: $A", "- a: |\n    c\n  b:\n    d: 1", "- b:\n    d: 1\n  a: |\n    c", nil},
		{"a: $A\nb: $B", "a: $B\nb: $A", "- a: |\n    c\n  b:\n    d: 1", "- a:\n    d: 1\n  b: |\n    c", nil},
		{"a: $A\nb: $B", "c:\n  a: $A\n  b: $B", "- a: 1 # d\n  b:\n    e: 1\n  f: 2", "- c:\n    a: 1 # d\n    b:\n      e: 1\n  f: 2", nil},
		{"a: $X", "a:\n  b: $X", "a:\n  a:\n    c: |\n      d", "a:\n  b:\n    a:\n      b:\n        c: |\n          d", nil},
		{"a: $X", "b:\n  a: $X\n  c: 1", "- a:\n    d: 1 # e\n    # f\n  g: 2\n- a: 1 # h", "- b:\n    a:\n      d: 1 # e\n      # f\n    c: 1\n  g: 2\n- b:\n    a: 1 # h\n    c: 1", nil},
		{lift, nest, "a:\n  c: 1 # d\n  # e\nf: 2", "a:\n  b:\n    c: 1 # d\n    # e\nf: 2", nil},
		{"[$$$A]", "[$$$A, z]", "a: []\nb: [c]", "a: [z]\nb: [c, z]", nil},

		{"a: $X", "", "- a: 1\n  b: 2\n- a: 1\n- c:\n    a:\n      d: 1\n  e: {a: 1}", "- b: 2\n- {}\n- c: {}\n  e: {}", nil},
		{"a: $X", "", "a: 1", "{}", nil},
		{"- b", "", "a:\n- b\n- b\nc: # d\n- b", "a: []\nc: # d\n  []", nil},
		{"a:\n  $$$A\n  b: 1\n  $$$B", "a:\n  $$$A\n  $$$B", "- a:\n    b: 1\n- a:\n    b: 1\n    c: 2", "- a: {}\n- a:\n    c: 2", nil},

		{"a: $X", "", "b:\n  a: &c 1\n  d: 1\ne:\n  a: &f 2\n  g: *c", "b:\n  a: &c 1\n  d: 1\ne:\n  g: *c", rewrite.ErrName},
		{"a: $X", "a: 3", "b: &c 1\na: &c 2\nd: *c", "", rewrite.ErrName},
		{"a: $A\nb: $B", "b: $B\na: $A", "a: &c 1\nb: *c", "", rewrite.ErrName},
		{"a: $X", "b: $X", "- a: 1\n  c: {a: 1}\n  'b': 2\n- b: 1\n  a: 2", "- a: 1\n  c: {b: 1}\n  'b': 2\n- b: 1\n  a: 2", rewrite.ErrSyntax},
		{"a: $X", "a: $X\nb: $X", "a: &c 1", "", rewrite.ErrSyntax},
		{lift, nest, "c: {a: 1}", "", rewrite.ErrSyntax},
		{"a: $X", "a: *b", "a: 1", "", rewrite.ErrSyntax},
		{"a: $X", "a: [$X]", "a: b, c", "", rewrite.ErrShape},
	} {
		c.check(t, yaml.Language, asLines)
	}
}

func TestVariableIsNoPartOfAScalar(t *testing.T) {
	p, _, _ := findAll(t, yaml.Language, "a: $X", "")
	_, err := p.Template("a: $X-dev")
	require.ErrorContains(t, err, `$X cannot be a part of "$X-dev"`)
	templateCase{"a: $X", "a: [$HOME/b, \\$X, '$X-dev', $X]", "a: 1", "a: [$HOME/b, $X, '$X-dev', 1]", nil}.check(t, yaml.Language, asLines)
}

func TestYAMLAndTOMLRewrittenToThemselves(t *testing.T) {
	for lang, patterns := range map[*parser.Language][]string{
		yaml.Language: {"$K: $V", "- $X", "[$$$A]", "$K:\n  $$$A"},
		toml.Language: {"$K = $V", "$K = { $$$A }", "[$K]\n$$$A"},
	} {
		matches := 0
		for _, path := range testenv.Sources(t, testenv.Corpus(t, lang.Name()+"-real"), 10, "."+lang.Name()) {
			src := testenv.Read(t, path)
			for _, pattern := range patterns {
				r := rewriteAll(t, lang, pattern, pattern, src)
				require.True(t, r.Root.FullText() == src && r.Skipped == nil, "%s in %s", pattern, path)
				matches += len(r.Rewritten)
			}
		}
		require.Positive(t, matches)
	}
}

func TestPatternsInTOML(t *testing.T) {
	for _, c := range []searchCase{
		{"version = $X", "version = 1\na = {'version' = [2]}\nb.version = 3\n[c]\n\"version\" = 4", "version = 1|'version' = [2]|\"version\" = 4"},
		{"$K = { $$$A }", "a.b = {}\nc = { d = 1, e = 2 }\nf = 1", "a.b = {}|c = { d = 1, e = 2 }"},
		{`$K = "1"`, "a = '1'\nb = 1", "a = '1'"},
		{"[a]\n$$$", "[a]\nb = 1\n[c]", "[a]\nb = 1"},
		{`a = "$HOME"`, "a = '$HOME'\n[b]\na = 'c'", "a = '$HOME'"},
	} {
		c.check(t, toml.Language)
	}
}

func TestTemplatesInTOML(t *testing.T) {
	for _, c := range []templateCase{
		{"a = $X", "a = 2", "'a'  = 1 # b\nc = {a = 1}", "'a'  = 2 # b\nc = {a = 2}", nil},
		{"a = $X", "a = { b = $X }", "a = '''\n  c'''", "a = { b = '''\n  c''' }", nil},
		{"$K = { version = $V }", "$K = $V", "a = { version = '1' } # b", "a = '1' # b", nil},
		{"a = $X", "a = $X\nb = 2", "a = 1\n[c]\n  a = 1\n  d = { a = 1 }", "a = 1\nb = 2\n[c]\n  a = 1\n  b = 2\n  d = { a = 1, b = 2 }", nil},
		{"$K = { $$$A }", "$K = { $$$A, b = 2 }", "a = { c = 1 }", "a = { c = 1, b = 2 }", nil},
		{"[a]\n$$$A", "[a]\n$$$A\nb = 2", "[a]\nc = 1\n\n[d]", "[a]\nc = 1\nb = 2\n\n[d]", nil},
		{"[a]\n$$$A", "[a]\nb = { $$$A }", "[a]\nc = 1\nd = 2", "[a]\nb = { c = 1, d = 2 }", nil},
		{"[a]\n$$$A", "[a]\nb = { $$$A }", "[a]\nc = 1 # e\nd = 2 # f", "[a]\n# e\nb = { c = 1, d = 2 } # f", nil},
		{"[a]\n$$$A", "[a]\nb = {\n  $$$A\n}", "[a]\nc = 1\nd = 2", "[a]\nb = {\n  c = 1,\n  d = 2\n}", nil},
		{"[a]\n$$$A", "", "b = 1\n\n[a]\nc = 1\n\n[d]", "b = 1\n\n[d]", nil},
		{"a = $X", "", "a = 1\nb = { a = 1 }\n[c]\na = 1\n[d]", "b = {}\n[c]\n[d]", nil},
		{"a = $X", "b = $X", "a = 1\nc = { a = 1 }\n[b]\nd = 1", "a = 1\nc = { b = 1 }\n[b]\nd = 1", rewrite.ErrSyntax},
		{"[a]\n$$$A", "[b]\n$$$A", "b.c = 1\n[a]\nd = 1", "", rewrite.ErrSyntax},
	} {
		c.check(t, toml.Language, asLines)
	}
}
