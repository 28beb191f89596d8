package tomledit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/syntax"
)

type editCase struct {
	name, src string
	step      step
	want      string
}

// check also runs each case with CRLF and a byte order mark, and with no last line break.
func check(t *testing.T, cases ...editCase) {
	windows := func(text string) string { return syntax.ByteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if !assert.Equal(t, c.want, edit(t, c.src, c.step)) || strings.Count(c.src, "\n") < 2 {
				return
			}
			if got := edit(t, windows(c.src), c.step); strings.Contains(c.step.value, `\n`) {
				assert.Contains(t, got, `\n`, "not every reader drops a CR in a string")
			} else {
				assert.Equal(t, windows(c.want), got)
			}
			assert.Equal(t, strings.TrimSuffix(c.want, "\n"), edit(t, strings.TrimSuffix(c.src, "\n"), c.step))
		})
	}
}

func TestScalars(t *testing.T) {
	check(t, []editCase{
		{"comment", "a = 1 # one\nb = 2\n", step{"/a", `"x"`}, "a = \"x\" # one\nb = 2\n"},
		{"literal", "a = 'x'\n", step{"/a", `"c:\\y"`}, "a = 'c:\\y'\n"},
		{"no literal", "a = 'x'\n", step{"/a", `"it's"`}, "a = \"it's\"\n"},
		{"escapes of 1.0", "a = \"x\"\n", step{"/a", `"\u001b\u007f\n"`}, `a = "\u001B\u007F\n"` + "\n"},
		{"long", "a = \"\"\"\nx\n\"\"\"\n", step{"/a", `"y\n\"\"\"\n"`}, "a = \"\"\"\ny\n\"\"\\\"\n\"\"\"\n"},
		{"long literal", "a = '''x\ny'''\n", step{"/a", `"z\n\\"`}, "a = '''z\n\\'''\n"},
		{"long neighbour", "a = '''\nx'''\n", step{"/b", `"y\nz"`}, "a = '''\nx'''\nb = '''\ny\nz'''\n"},
		{"hexadecimal", "a = 0xFF\n", step{"/a", `171`}, "a = 0xAB\n"},
		{"thousands", "a = 1_000\n", step{"/a", `-250000`}, "a = -250_000\n"},
		{"time", "a = 2020-01-01 10:00:00Z\n", step{"/a", `"2021-02-03T04:05Z"`}, "a = 2021-02-03 04:05:00Z\n"},
		{"no time", "a = 2020-01-01\n", step{"/a", `"2021-02-30"`}, "a = \"2021-02-30\"\n"},
	}...)
}

func TestNewPairs(t *testing.T) {
	check(t, []editCase{
		{"tight", "[t]\n\ta='x'\n", step{"/t/b c", `"y"`}, "[t]\n\ta='x'\n\t'b c'='y'\n"},
		{"lined up", "a    = 1\nlong = 2\n", step{"/bb", `3`}, "a    = 1\nlong = 2\nbb   = 3\n"},
		{"quoted keys", "\"a\" = 1\n", step{"/b", `2`}, "\"a\" = 1\n\"b\" = 2\n"},
		{"empty file", "", step{"/a", `1`}, "a = 1\n"},
		{"only comments", "# c\n\n# d\n", step{"/a", `1`}, "# c\n\n# d\n\na = 1\n"},
		{"before a header", "# t's\n[t]\n", step{"/a", `1`}, "a = 1\n\n# t's\n[t]\n"},
		{"below a title", "# c\n\n# t's\n[t]\n", step{"/a", `1`}, "# c\n\na = 1\n\n# t's\n[t]\n"},
		{"empty table", "[t] # c\n\n[u]\n  a = 1\n", step{"/t/a", `1`}, "[t] # c\n  a = 1\n\n[u]\n  a = 1\n"},
		{
			"above the next comment", "[[j]]\na = 1\n\n# c\n[[j]]\n", step{"/j/0/b", `2`},
			"[[j]]\na = 1\nb = 2\n\n# c\n[[j]]\n",
		},
		{"implicit table", "# c\n[t.u]\na = 1\n", step{"/t/b", `2`}, "[t]\nb = 2\n\n# c\n[t.u]\na = 1\n"},
		{"scattered", "t.a = 1\nb = 2\nt.c = 3\nd = 4\n", step{"/t/e", `5`}, "t.a = 1\nb = 2\nt.c = 3\nt.e = 5\nd = 4\n"},
		{"numbers as keys", "1.2 = 3\n", step{"/1/x", `4`}, "1.2 = 3\n1.x = 4\n"},
		{"inline", "t = { a = 1 }\n", step{"/t/b", `[1]`}, "t = { a = 1, b = [1] }\n"},
		{"empty inline", "t = {}\nu = {a=1}\n", step{"/t/b", `1`}, "t = {b=1}\nu = {a=1}\n"},
		{"dotted inline", "t = { a.b = 1 }\n", step{"/t/a/c", `2`}, "t = { a.b = 1, a.c = 2 }\n"},
	}...)
}

func TestNewTables(t *testing.T) {
	check(t, []editCase{
		{"dotted", "l.a = 1\nw = 4\n", step{"/l/f", `{"k":7}`}, "l.a = 1\nl.f.k = 7\nw = 4\n"},
		{"inline", "[d]\na = { v = '1' }\n", step{"/d/b/v", `"2"`}, "[d]\na = { v = '1' }\nb = { v = '2' }\n"},
		{"empty file", "", step{"/a/b/c", `1`}, "[a.b]\nc = 1\n"},
		{"first", "a = 1\n# b = 2\n", step{"/t/c", `1`}, "a = 1\n# b = 2\n\n[t]\nc = 1\n"},
		{"below comments", "[t]\n# a = 1\n", step{"/u", `{}`}, "[t]\n# a = 1\n\n[u]\n"},
		{"near its siblings", "[t.a]\n\n[u]\n", step{"/t/b/c", `1`}, "[t.a]\n\n[t.b]\nc = 1\n\n[u]\n"},
		{"no blank lines", "[a]\n[b]\n", step{"/c", `{}`}, "[a]\n[b]\n[c]\n"},
		{"indented", "[a]\n\n  [a.b]\n  x = 1\n", step{"/c/y", `2`}, "[a]\n\n  [a.b]\n  x = 1\n\n[c]\ny = 2\n"},
		{"in an element", "[[a]]\n\n[[a]]\n", step{"/a/0/t/x", `1`}, "[[a]]\n\n[a.t]\nx = 1\n\n[[a]]\n"},
		{
			"element", "[[a]]\ni = { x = 1 }\n\n[a.t]\n\n[b]\n", step{"/a/-", `{"t":{},"i":{"x":2}}`},
			"[[a]]\ni = { x = 1 }\n\n[a.t]\n\n[[a]]\ni = { x = 2 }\n\n[a.t]\n\n[b]\n",
		},
		{"array of tables", "a = 1\n", step{"/j/-", `{"k":1}`}, "a = 1\n\n[[j]]\nk = 1\n"},
		{"whole file", "", step{"", `{"t":{"b":2},"a":1}`}, "a = 1\n\n[t]\nb = 2\n"},
	}...)
}

func TestArrays(t *testing.T) {
	check(t, []editCase{
		{"one line", "a = ['x']\n", step{"/a/-", `"y"`}, "a = ['x', 'y']\n"},
		{"empty", "a = []\n", step{"/a/-", `1`}, "a = [1]\n"},
		{"trailing comma", "a = [\n  1,\n]\n", step{"/a/-", `2`}, "a = [\n  1,\n  2,\n]\n"},
		{"comment", "a = [\n  1,\n  2 # c\n]\n", step{"/a/-", `3`}, "a = [\n  1,\n  2, # c\n  3\n]\n"},
		{"like a tall one", "a = [\n\t1\n]\n", step{"/b", `[2,3]`}, "a = [\n\t1\n]\nb = [\n\t2,\n\t3\n]\n"},
		{"like a padded one", "a = [ 1,2 ]\n", step{"/b", `[2,3]`}, "a = [ 1,2 ]\nb = [ 2,3 ]\n"},
		{"reordered", "a = [\n  1, # c\n  2,\n]\n", step{"/a", `[2,1]`}, "a = [\n  2,\n  1, # c\n]\n"},
	}...)
}

func TestChangesOfForm(t *testing.T) {
	check(t, []editCase{
		{"scalar to table", "a = 1\nb = 2\n", step{"/a", `{"k":1}`}, "a = { k = 1 }\nb = 2\n"},
		{"table to scalar", "a = 1\n\n# c\n[t]\nb = 2\n\n[u]\n", step{"/t", `3`}, "a = 1\n# c\nt = 3\n\n[u]\n"},
		{"only table to scalar", "# c\n[t]\nb = 2\n", step{"/t", `3`}, "# c\nt = 3\n"},
		{"first table to scalar", "# title\n\n[t]\nb = 2\n\n[u]\n", step{"/t", `3`}, "# title\n\nt = 3\n\n[u]\n"},
		{"all below a title", "# title\n\n[t]\nb = 2\n", step{"/t", `3`}, "# title\n\nt = 3\n"},
		{"subtable to scalar", "[t]\n\n[t.u]\nb = 2\n", step{"/t/u", `3`}, "[t]\nu = 3\n"},
		{"in an implicit table", "[a]\n\n[t.u]\nb = 2\n", step{"/t/u", `3`}, "[a]\n\n[t]\nu = 3\n"},
		{"dotted to scalar", "# c\nt.a = 1\nb = 2\nt.c = 3\n", step{"/t", `4`}, "# c\nt = 4\nb = 2\n"},
		{
			"scalar among tables", "z = 1\n\n# c\n[[a]]\nx = 0xF # d\n\n[a.t]\n[[a]]\n", step{"/a/1", `2`},
			"z = 1\na = [\n    # c\n    # d\n    { x = 0xF, t = {} },\n    2,\n]\n",
		},
		{"element to scalar", "[[a]]\n[[a]]\nx = 1\n", step{"/a/0", `2`}, "a = [\n    2,\n    { x = 1 },\n]\n"},
		{"all elements to scalars", "[[a]]\n[[a]]\n", step{"/a", `[1,2]`}, "a = [1, 2]\n"},
	}...)
}

func TestRemove(t *testing.T) {
	check(t, []editCase{
		{"pair", "[t]\n# c\na = 1 # d\nb = 2\n", step{"/t/a", ""}, "[t]\nb = 2\n"},
		{"only pair", "[t]\na = 1\n\n# c\n[u]\n", step{"/t/a", ""}, "[t]\n\n# c\n[u]\n"},
		{"scattered table", "[t]\n\n[u]\n\n# c\n[t.v]\na = 1\n", step{"/t", ""}, "[u]\n"},
		{"pairs and a section", "a = 1\nt.b = 2\n\n[t.u]\n\n[v]\n", step{"/t", ""}, "a = 1\n\n[v]\n"},
		{"all of a file", "t.b = 2\n\n[t.u]\n\n[v]\n", step{"/t", ""}, "[v]\n"},
		{"last dotted key", "t.a = 1\nb = 2\n", step{"/t/a", ""}, "t = {}\nb = 2\n"},
		{"last subtable", "[a]\n\n[t.u]\nb = 1\n", step{"/t/u", ""}, "[a]\n\n[t]\n"},
		{"element", "[[a]]\nx = 1\n\n[a.t]\n\n[[a]]\nx = 2\n", step{"/a/0", ""}, "[[a]]\nx = 2\n"},
		{"last element", "[t]\nb = 1\n\n[[t.a]]\nx = 1\n", step{"/t/a/0", ""}, "[t]\nb = 1\na = []\n"},
		{"inline", "t = { a = 1, b = 2 }\n", step{"/t/b", ""}, "t = { a = 1 }\n"},
	}...)
}

func TestTablesMoveWithTheirComments(t *testing.T) {
	const (
		a, b, c = "# a\n[[t]] # A\n# x\nn = 0x1 # one\n# m = 0\n", "# b\n[[t]]\nn = 2 # two\n", "[[t]]\nn = 3\n"
		sub     = "\n  # sub\n  [t.s]\n  k = '''\n x''' # k\n"
		x, y    = "# x\n[[t.u]]\nk = 1 # one\n", "# y\n[[t.u]]\nk = 2 # two\n"
	)
	swap := step{"/t", `[{"n":2},{"n":1}]`}
	check(t, []editCase{
		{"swap", a + "\n" + b, swap, b + "\n" + a},
		{"back", b + "\n" + a, step{"/t", `[{"n":1},{"n":2}]`}, a + "\n" + b},
		{"among others", "z = 1\n\n" + a + "\n" + b + "\n[u]\n", swap, "z = 1\n\n" + b + "\n" + a + "\n[u]\n"},
		{"no blank lines", b + c, step{"/t", `[{"n":3},{"n":2}]`}, c + b},
		{"reversed", a + "\n" + b + "\n" + c, step{"/t", `[{"n":3},{"n":2},{"n":1}]`}, c + "\n" + b + "\n" + a},
		{
			"scattered", b + "\n[u]\n" + sub + "\n" + c, step{"/t", `[{"n":3},{"n":2,"s":{"k":" x"}}]`},
			"[u]\n\n" + c + "\n" + b + sub,
		},
		{
			"changed too", b + "\n" + c, step{"/t", `[{"n":3},{"n":4},{"n":2,"k":1,"s":{}}]`},
			c + "\n[[t]]\nn = 4\n\n" + b + "k = 1\n\n[t.s]\n",
		},
		{"its last pair goes", b + "k = 1 # k\n\n" + c, step{"/t", `[{"n":3},{"n":2}]`}, c + "\n" + b},
		{
			"nested", b + x + y + c, step{"/t", `[{"n":3},{"n":2,"u":[{"k":2},{"k":1}]}]`},
			c + b + y + x,
		},
	}...)
}

func TestTheHeadingStays(t *testing.T) {
	const schema, licence = "#:schema s.json\n", "# Copyright 2020 A\n# All rights reserved.\n"
	const a, b = "[[t]]\nn = 1\n", "[[t]]\nn = 2\n"
	swap := step{"/t", `[{"n":2},{"n":1}]`}
	check(t, []editCase{
		{"pair", "# c\na = 1 # a\n# b\nb = 2\n", step{"/a", ""}, "# c\n# b\nb = 2\n"},
		{"only pair", "# c\na = 1\n", step{"/a", ""}, "# c\n"},
		{"pair above a table", schema + "a = 1\n\n[t]\n", step{"/a", ""}, schema + "[t]\n"},
		{"table", "# c\n[t]\na = 1\n\n[u]\n", step{"/t", ""}, "# c\n[u]\n"},
		{"element", licence + a + "\n" + b, step{"/t/0", ""}, licence + b},
		{"only element", "# c\n" + a, step{"/t/0", ""}, "# c\n\nt = []\n"},
		{"all is new", "# c\na = 1\n", step{"", `{"b":2}`}, "# c\nb = 2\n"},
		{"all is a new table", "# c\na = 1\n", step{"", `{"b":{}}`}, "# c\n\n[b]\n"},
		{"moved", schema + "# a\n" + a + "\n" + b, swap, schema + b + "\n# a\n" + a},
		{"moved below a licence", licence + a + "\n" + b, swap, licence + b + "\n" + a},
		{"new pair", schema + "[t]\n", step{"/a", "1"}, schema + "\na = 1\n\n[t]\n"},
		{"table to scalar", schema + "# c\n[t]\n", step{"/t", "1"}, schema + "\n# c\nt = 1\n"},
	}...)
}

func TestSeveralChanges(t *testing.T) {
	for _, c := range []struct {
		src   string
		steps []step
		want  string
	}{
		{"a = 1\n", []step{{"/a", ""}, {"/t", "{}"}}, "[t]\n"},
		{"# c\n\na = 1\n", []step{{"/a", ""}, {"/t", "{}"}}, "# c\n\n[t]\n"},
		{"a = 1 # c\n", []step{{"/a", ""}, {"/t", "{}"}}, "[t]\n"},
		{"z = 0\na = 1 # c\n", []step{{"/a", ""}, {"/t", "{}"}}, "z = 0\n\n[t]\n"},
		{"a = 1\n", []step{{"/b", "2"}, {"/t", "{}"}}, "a = 1\nb = 2\n\n[t]\n"},
		{"[t]\n", []step{{"/t/b", "2"}, {"/u", "{}"}}, "[t]\nb = 2\n\n[u]\n"},
		{"[t]\na = 1\n# c\n", []step{{"/t/a", ""}, {"/u", "{}"}}, "[t]\n# c\n\n[u]\n"},
		{"[t]\n# c\n", []step{{"/t", ""}, {"/u", "{}"}}, "[u]\n# c\n"},
		{"[t.a]\n\n[t.b]\n", []step{{"/t/a", "1"}, {"/t/b", "2"}, {"/t/c", "3"}}, "[t]\na = 1\nb = 2\nc = 3\n"},
		{"[[a]]\n\n[[a.b]]\n", []step{{"/a/0/b/-", "{}"}, {"/a/-", "{}"}}, "[[a]]\n\n[[a.b]]\n\n[[a.b]]\n\n[[a]]\n"},
		{"[[a]]\n\n[[a]]\n", []step{{"/a/0/x", "1"}, {"/a/1", "2"}}, "a = [\n    { x = 1 },\n    2,\n]\n"},
		{"[[a]]\nx = 1\n", []step{{"/a/0", "1"}, {"/a/0", `{"y":2}`}}, "[[a]]\ny = 2\n"},
	} {
		t.Run(c.src, func(t *testing.T) { assert.Equal(t, c.want, edit(t, c.src, c.steps...)) })
	}
}

func TestNoForm(t *testing.T) {
	doc, _ := open(t, "a = 1\n")
	for _, s := range []step{
		{"/a", "null"}, {"/b", "[null]"}, {"/b/c", "9223372036854775808"}, {"", "1"},
		{"/a", "1e400"}, {"/b", "[-1e400]"},
	} {
		_, err := doc.Edit(s.change(t))
		assert.ErrorIs(t, err, config.ErrNoForm, s)
	}
}

func TestText(t *testing.T) {
	doc, _ := open(t, "d.a = 0x1 # c\nb = 2\nd.e = 3\n[t]\nx = [ 1 ]\n[u]\n[[t.j]]\n[[t.j]]\ny = 1\n")
	for pointer, want := range map[string]string{
		"/d/a": "0x1", "/t/x": "[ 1 ]", "/d": "d.a = 0x1 # c\nd.e = 3", "/t/j/1": "[[t.j]]\ny = 1",
		"/t": "[t]\nx = [ 1 ]\n\n[[t.j]]\n\n[[t.j]]\ny = 1",
	} {
		v, err := doc.Get(pointer)
		require.NoError(t, err)
		assert.Equal(t, want, doc.Text(v))
	}
}

func TestAnArrayOfTablesTakesOnlyTables(t *testing.T) {
	doc, _ := open(t, "[[a]]\nx = 1\n")
	_, err := doc.Edit(config.Set("/a/-", 2))
	assert.ErrorIs(t, err, config.ErrNoForm)
	assert.ErrorContains(t, err, "an array of [[tables]] cannot take an integer")
}
