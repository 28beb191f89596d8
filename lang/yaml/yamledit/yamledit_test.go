package yamledit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
	"github.com/holly-syntax/holly/syntax"
)

// removal stands in a table for the value of a Remove.
const removal = "remove"

func open(t *testing.T, src string) *config.Document {
	root, err := yaml.Language.Parse(src)
	require.NoError(t, err)
	all, err := config.OpenAll(yamledit.Format, root)
	require.NoError(t, err, "%q", src)
	return all[len(all)-1]
}

// edit changes the last document. JSON is YAML, so the value is read as that.
func edit(t *testing.T, src, pointer, value string) (string, error) {
	change := config.Remove(pointer)
	if value != removal {
		v, err := open(t, value).Get("")
		require.NoError(t, err)
		change = config.Set(pointer, v)
	}
	result, err := open(t, src).Edit(change)
	if err != nil {
		return "", err
	}
	edited, err := syntax.Apply(src, result.Edits...)
	require.NoError(t, err)
	require.Equal(t, result.Root.FullText(), edited)
	return edited, nil
}

type editCase struct{ src, pointer, value, want string }

// check runs each case as it is, and as an editor on Windows would have saved it.
func check(t *testing.T, cases ...editCase) {
	t.Helper()
	for _, c := range cases {
		got, err := edit(t, c.src, c.pointer, c.value)
		if !assert.NoError(t, err, "%q", c) || !assert.Equal(t, c.want, got, "%q", c) || !strings.Contains(c.src, "\n") {
			continue
		}
		windows := func(text string) string { return syntax.ByteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") }
		got, err = edit(t, windows(c.src), c.pointer, c.value)
		assert.NoError(t, err, "CRLF: %q", c)
		assert.Equal(t, windows(c.want), got, "CRLF: %q", c)
	}
}

func TestReplacingAScalar(t *testing.T) {
	check(t,
		editCase{"a: &n 3  # c\nb: *n\n", "/a", "5", "a: &n 5  # c\nb: *n\n"},
		editCase{"a: &n 3\nb: *n # c\n", "/b", "5", "a: &n 3\nb: 5 # c\n"},
		editCase{"a: 'x'\n", "/a", `"it's"`, "a: 'it''s'\n"},
		editCase{"a: \"x\"\n", "/a", `"y"`, "a: \"y\"\n"},
		editCase{"a: \"x\"\n", "/a", `1`, "a: 1\n"},
		editCase{"a: x\nb: 'y'\n", "/a", `"1.10"`, "a: '1.10'\nb: 'y'\n"},
		editCase{"a: no\n", "/a", `"no"`, "a: \"no\"\n"},
		editCase{"a: 0x10\n", "/a", `16`, "a: 0x10\n"},
		editCase{"a: True\n", "/a", `false`, "a: False\n"},
		editCase{"a: 1\n", "/a", `1e3`, "a: 1.0e+3\n"},
		editCase{"a: !Ref x\n", "/a", `"y1"`, "a: !Ref y1\n"},
		editCase{"a: !Port 80\n", "/a", `8080`, "a: !Port 8080\n"},
		editCase{"a: !Port 80\n", "/a", `"80,443"`, "a: !Port \"80,443\"\n"},
		editCase{"a: !On true\n", "/a", `false`, "a: !On false\n"},
		editCase{"a: !reset null\n", "/a", `null`, "a: !reset null\n"},
		editCase{"a: !P 0x10\n", "/a", `16`, "a: !P 0x10\n"},
		editCase{"a: !Ref x\n", "/a", `1`, "a: 1\n"},
		editCase{"a: !!python/name:f ''\n", "/a", `"x"`, "a: !!python/name:f 'x'\n"},
		editCase{"a: !!binary aGk=\n", "/a", `"aG8="`, "a: !!binary aG8=\n"},
		editCase{"a: !!binary aGk=\n", "/a", `"hi!"`, "a: hi!\n"},
		editCase{"a: !!timestamp 2020-01-01\n", "/a", `"2021-02-03"`, "a: !!timestamp 2021-02-03\n"},
		editCase{"a: 2020-01-01\n", "/a", `"2021-02-03"`, "a: \"2021-02-03\"\n"},
		editCase{"a: !!omap\n- x: 1\n", "/a/0", removal, "a: !!omap []\n"},
		editCase{"a: !!str &k 1\n", "/a", `2`, "a: &k 2\n"},
		editCase{"a: # c\nb:\n", "/a", `1`, "a: 1 # c\nb:\n"},
		editCase{"- &k\n- # c\n", "/1", `1`, "- &k\n- 1 # c\n"},
		editCase{"- &k\n- *k\n", "/0", `1`, "- &k 1\n- *k\n"},
		editCase{"? a\nb: 1\n", "/a", `2`, "? a\n: 2\nb: 1\n"},
		editCase{"k: {a, b: 1}\n", "/k/a", `"x,y"`, "k: {a: \"x,y\", b: 1}\n"},
		editCase{"k: [a, b]\n", "/k/0", `"c"`, "k: [c, b]\n"},
		editCase{"a: one\n  two # c\n", "/a", `"x"`, "a: x # c\n"},
		editCase{"a: 1\n---\na: 2\n", "/a", `3`, "a: 1\n---\na: 3\n"},
	)
}

func TestBlockScalars(t *testing.T) {
	check(t,
		editCase{"- run: |  # c\n      a\n  b: 1\n", "/0/run", `"x\n# y\n"`, "- run: |  # c\n      x\n      # y\n  b: 1\n"},
		editCase{"a: |\n  x\n\nb: 1\n", "/a", `"one line"`, "a: |-\n  one line\n\nb: 1\n"},
		editCase{"a: >-\n  x\n", "/a", `"p\nq\n r\n"`, "a: >\n  p\n\n  q\n   r\n"},
		editCase{"a: |+\n  x\n\nb: 1\n", "/a", `"y\n\n\n"`, "a: |+\n  y\n\n\nb: 1\n"},
		editCase{"k:\n  a: |\n    x\n", "/k/a", `" y\n"`, "k:\n  a: |2\n     y\n"},
		editCase{"a: | # c\n  x\n", "/a", `5`, "a: 5 # c\n"},
		editCase{"a: |\nb: 1\n", "/a", `"x\n"`, "a: |\n  x\nb: 1\n"},
		editCase{"a: x # c\nb: 1\n", "/a", `"p\nq"`, "a: |- # c\n  p\n  q\nb: 1\n"},
		editCase{"a: # c\nb: 1\n", "/a", `"p\nq"`, "a: |- # c\n  p\n  q\nb: 1\n"},
		editCase{"a: x\n   # c\nb: 1\n", "/a", `"p\nq"`, "a: \"p\\nq\"\n   # c\nb: 1\n"},
		editCase{"b: 1\na: x", "/a", `"p\n"`, "b: 1\na: |\n  p\n"},
		editCase{"a: |\n  x\nb: 1", "/b", removal, "a: |\n  x\n"},
		editCase{"a: |\n  x\n", "/b", `"p\r\n"`, "a: |\n  x\nb: \"p\\r\\n\"\n"},
		editCase{"a: |\n  x\n# c\n  # d\nb: 1\n", "/a", `"y\n"`, "a: |\n  y\n# c\n  # d\nb: 1\n"},
		editCase{"a: | \n  x\n", "/a", `"p\n"`, "a: | \n  p\n"},
		editCase{"a: x  \nb: 1\n", "/a", `"p\nq"`, "a: \"p\\nq\"  \nb: 1\n"},
		editCase{"a: 1\n\nb: |+\n  y\n\n", "/c", `1`, "a: 1\n\nb: |+\n  y\n\nc: 1\n"},
		editCase{"k:\n  - 1\n\n  - b: |+\n      y\nz: 1\n", "/k/-", `2`, "k:\n  - 1\n\n  - b: |+\n      y\n  - 2\nz: 1\n"},
		editCase{"a: |+\n  x\n\n", "/b", `1`, "a: |+\n  x\n\nb: 1\n"},
	)
}

func TestAdding(t *testing.T) {
	check(t,
		editCase{"s:\n    a: 1   # c\n\n# Logs.\nl: 2\n", "/s/b", "2", "s:\n    a: 1   # c\n    b: 2\n\n# Logs.\nl: 2\n"},
		editCase{"a: 1 # c\n", "/b/c/-", "2", "a: 1 # c\nb:\n  c:\n    - 2\n"},
		editCase{"- a: 1 # c\n- b: 2\n", "/0/z", "3", "- a: 1 # c\n  z: 3\n- b: 2\n"},
		editCase{"p:\n- n: a\n  m: 1\nq: 1\n", "/p/-", `{"k":"b","l":[1]}`, "p:\n- n: a\n  m: 1\n- k: b\n  l:\n  - 1\nq: 1\n"},
		editCase{"-   a: 1\n", "/-", `{"b":1,"c":2}`, "-   a: 1\n-   b: 1\n    c: 2\n"},
		editCase{"-\n   a: 1\n", "/-", `{"b":1}`, "-\n   a: 1\n-\n   b: 1\n"},
		editCase{"- - a\n", "/0/-", `["b","c"]`, "- - a\n  - - b\n    - c\n"},
		editCase{"- {a: 1}\n", "/-", `{"b":2}`, "- {a: 1}\n- {b: 2}\n"},
		editCase{"a: [ 'x' ]\n", "/b", `["y1"]`, "a: [ 'x' ]\nb: [ 'y1' ]\n"},
		editCase{"- \"80:80\"\n", "/-", `"x"`, "- \"80:80\"\n- \"x\"\n"},
		editCase{"a: \"80\"\n", "/b", `"x"`, "a: \"80\"\nb: x\n"},
		editCase{"{\"a\": \"x\"}\n", "/b", `"z"`, "{\"a\": \"x\", \"b\": \"z\"}\n"},
		editCase{"a: [x, z]\n", "/a/-", `{"k":[]}`, "a: [x, z, {k: []}]\n"},
		editCase{"a: [\n  x, # 1\n  z # 2\n]\n", "/a/-", `"w"`, "a: [\n  x, # 1\n  z, # 2\n  w\n]\n"},
		editCase{"a: []\n", "/a/-", `"x"`, "a: [x]\n"},
		editCase{"a: [] # c\n", "/a/-", `{"k":1}`, "a: # c\n  - k: 1\n"},
		editCase{"a: {}\n  # k: v\nb: 1\n", "/a/k", `1`, "a:\n  k: 1\n  # k: v\nb: 1\n"},
		editCase{"a: {}\n  # k: v\n", "/b", `1`, "a: {}\n  # k: v\nb: 1\n"},
		editCase{"a:\nb: 1\n", "/a/k", `1`, "a:\n  k: 1\nb: 1\n"},
		editCase{"[a: 1]\n", "/0/b", `2`, "[{a: 1, b: 2}]\n"},
		editCase{"b: &b {r: 1}\nj:\n  <<: *b\n", "/j/r", `2`, "b: &b {r: 1}\nj:\n  <<: *b\n  r: 2\n"},
		editCase{"a: 1\n", "/on", `1`, "a: 1\n\"on\": 1\n"},
		editCase{"a: 1\n...\n", "/<<", `1`, "a: 1\n\"<<\": 1\n...\n"},
		editCase{"", "/a/b", `1`, "a:\n  b: 1\n"},
		editCase{"# c\n", "/-", `1`, "# c\n\n- 1\n"},
		editCase{"--- # c\n", "/a", `1`, "--- # c\na: 1\n"},
		editCase{"a: 1", "/b", `2`, "a: 1\nb: 2"},
	)
}

func TestRemovingAndReshaping(t *testing.T) {
	check(t,
		editCase{"a: 1\n# b's\nb: 2 # b's\n\n# c's\nc: 3\n", "/b", removal, "a: 1\n\n# c's\nc: 3\n"},
		editCase{"# The file.\na: 1\nb: 2\n", "/a", removal, "# The file.\nb: 2\n"},
		editCase{"---\n# The file.\na: 1\nb: 2\n", "/a", removal, "---\n# The file.\nb: 2\n"},
		editCase{"---\n# The file.\n- a\n# b's\n- b\n", "/0", removal, "---\n# The file.\n# b's\n- b\n"},
		editCase{"---\n# The file.\na: 1\nb: 2\n", "", `{"b":2,"c":3}`, "---\n# The file.\nb: 2\nc: 3\n"},
		editCase{"--- # c\n# Apart.\n\na: 1\nb: 2\n", "/a", removal, "--- # c\n# Apart.\n\nb: 2\n"},
		editCase{"- a: 1 # a's\n  b: 2\n", "/0/a", removal, "- b: 2\n"},
		editCase{"- a: 1\n  # b's\n  b: 2\n", "/0/a", removal, "-\n  # b's\n  b: 2\n"},
		editCase{"a:\n  x: 1\n  # a's\nb: 2\nc: 3\n", "/b", removal, "a:\n  x: 1\n  # a's\nc: 3\n"},
		editCase{"a: # a's\n  # x's\n  x: 1 # x's\n  # a's\nb: 2\n", "/a/x", removal, "a: {} # a's\n  # a's\nb: 2\n"},
		editCase{"a: &k\n- x\nb: *k\n", "/a/0", removal, "a: &k []\nb: *k\n"},
		editCase{"- x: 1\n", "/0/x", removal, "- {}\n"},
		editCase{"# c\nx: 1 # x's\n", "/x", removal, "# c\n{}\n"},
		editCase{"a: [x, z]\n", "/a/1", removal, "a: [x]\n"},
		editCase{"a: 1\nb: 2\na: 3\n", "/a", removal, "b: 2\n"},
		editCase{"a: &k 1 # c\n", "/a", `{"x":[1]}`, "a: &k # c\n  x:\n    - 1\n"},
		editCase{"- &k 1\n", "/0", `{"x":1}`, "- &k\n  x: 1\n"},
		editCase{"a:\n  x: 1\nb: 2\n", "/a", `[1]`, "a:\n  - 1\nb: 2\n"},
		editCase{"a:\n  x: 1 # x's\n  z: 2 # z's\n", "/a", `{"z":3,"w":4}`, "a:\n  z: 3 # z's\n  w: 4\n"},
		editCase{"- a # a's\n- b: 1 # b's\n  c: 2\n", "", `[{"b":1,"c":2},"a"]`, "- b: 1 # b's\n  c: 2\n- a # a's\n"},
		editCase{"a: 1\n", "", `[1]`, "- 1\n"},
		editCase{"%YAML 1.2\n--- x # c\n...\n", "", `[1]`, "%YAML 1.2\n---\n- 1 # c\n...\n"},
		editCase{"%YAML 1.2\n---\n", "", `1`, "%YAML 1.2\n--- 1\n"},
		editCase{"a: |+\n\n", "/b", `1`, "a: |+\n\nb: 1\n"},
		editCase{"\na:\n  x: 1\n", "/b", `1`, "\na:\n  x: 1\nb: 1\n"},
	)
}

func TestRefusals(t *testing.T) {
	const src = "base: &base\n  tags: [&t a]\njob:\n  <<: *base\n  same: *base\n  tag: *t\n"
	for _, c := range []struct{ pointer, value, message string }{
		{"/job/same/x", "1", "/job/same/x is reached through the alias *base"},
		{"/job/tags/0", "1", `/job/tags is reached through the merge "<<"`},
		{"/job/tags", removal, `reached through the merge`},
		{"/base", removal, "uses the anchor &base"},
		{"/base/tags", "1", "/job/tag uses the anchor &t"},
	} {
		_, err := edit(t, src, c.pointer, c.value)
		assert.ErrorIs(t, err, config.ErrAlias, c.pointer)
		assert.ErrorContains(t, err, c.message)
	}
}

func TestQuotes(t *testing.T) {
	spell := func(text string) string {
		result, err := open(t, "k: x\n").Edit(config.Set("/k", text))
		require.NoError(t, err, "%q", text)
		return strings.TrimSuffix(strings.TrimPrefix(result.Root.FullText(), "k: "), "\n")
	}
	for text := range strings.SplitSeq("no|Off|y|~|null|1.10|1e3|12:30|1_000|80,443|0b11|010|0o7|0x1F|.5|.inf|2024-01-02|=|<<|| a|a |a: b|a #b|a:|-|- a|---|*a|&a|!a|%a|@a|[a|{a|>a|'a|#a|? a", "|") {
		assert.Equal(t, data.Quote(text), spell(text))
	}
	for text := range strings.SplitSeq("nginx:1.25|1.2.3|v1.10|a#b|-a|--flag=1|.|a b|a,b[c]|it's|é🌵|http://x/?y|${{ z }}|80:80:tcp|noon", "|") {
		assert.Equal(t, text, spell(text))
	}
	assert.Equal(t, `"\u0000\t\u0085\u2028\\"`, spell("\x00\t\u0085\u2028\\"))
}

func TestText(t *testing.T) {
	doc := open(t, "a: &x\n  b: &y 'c' # no\n\n  d:\n  - e\nf: *y\ng: !Ref h\n")
	for pointer, want := range map[string]string{"/a": "b: &y 'c' # no\n\nd:\n- e", "/f": "'c'", "/g": "!Ref h"} {
		v, err := doc.Get(pointer)
		require.NoError(t, err)
		assert.Equal(t, want, doc.Text(v))
	}
}
