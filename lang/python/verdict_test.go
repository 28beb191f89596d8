package python_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/python"
)

// corners holds texts, each with the start of its one diagnostic, or "" if it is valid.
var corners = [][2]string{
	{"if a:\n\tb\n        c\n", "3:9: the indentation mixes tabs and spaces"},
	{"if a:\n        if b:\n\t c\n", "3:3: the indentation mixes tabs and spaces"},
	{"if a:\n    b\n  c\nd\n", "3:3: unexpected indentation"},
	{" a\n", "1:2: unexpected indentation"},
	{"if a:\nb\n", "2:1: expected an indented block"},
	{"if a:\n  b\n \f  c\n# d\n\t\n  e", ""},
	{"if a:\n  \\\n b\n  c\n", ""},
	{"a = 1 + \\\n2 # \\\nb\n", ""},
	{"a = 1 +\n2\n", "1:8: expected expression, found end of line"},
	{"\ufeffif a:\r  b\r", ""},
	{"if a: b; c;\nelse: d\n", ""},
	{"if a: if b: c\n", `1:7: "if" must start a line`},
	{"try:\n  a\nb\n", `3:1: expected "except" or "finally"`},
	{"match = case = type = 1\nmatch(a)\nmatch[a]: b\ntype(a)\n", ""},
	{"match -a:\n  case b: c\n", ""},
	{"match a:\n  case *b: c\n", `2:8: "*" matches only within a sequence`},
	{"match a:\n  case 1 as _: c\n", `2:8: "_" captures nothing`},
	{"match a:\n  case {**b, 1: c}: d\n", `2:8: "**" comes last`},
	{"with (a, b) as c, (d): e\nwith (a as b,): c\n", ""},
	{"try: a\nexcept A, B: b\n", ""},
	{"try: a\nexcept A, B as c: b\n", "2:1: several types of exception need parentheses"},
	{"a + not b", `1:5: "not" cannot follow a tighter operator`},
	{"a if b else lambda: -c ** -d", ""},
	{"await await a", `1:1: the inner "await"`},
	{"f(a=1, b)", "1:2: a positional argument follows"},
	{"f(a for a in b, c)", "1:2: a generator among other arguments"},
	{"def f(a=1, b): pass", "1:7: a parameter with no default"},
	{"def f(*, **a): pass", "1:7: expected the name of a parameter"},
	{"f() = 1", "1:1: this cannot be assigned to"},
	{"a, b += 1", "1:1: this is no single name"},
	{"f'{a:=1}{a!r:{b}}{'c'}{{\\N{EM DASH}'", ""},
	{"f'''{a:b\n}'''", ""},
	{"f'{a:b\nc'", "1:7: "},
	{"t'a' 'b'", "1:1: strings, bytes and t-strings"},
	{"b'é'", "1:3: bytes can have only ASCII"},
	{"1if a else 0x_f", ""},
	{"[*a or b]", "1:2: what is unpacked here needs parentheses"},
	{"x = *a < b, c", "1:5: what is unpacked"},
	{"{**a if b else c}", "1:2: what is unpacked"},
	{"def f(*a: *not b): pass", "1:11: what is unpacked"},
	{"f(*a or b, **c or d), x[*a or b], x[a, *not b], [*a | b], {**a | b}, [*(a or b)]", ""},
	{"f(*a for a in b)", "1:"},
	{"x[*a:b]", "1:"},
	{"class A(a for a in b): pass", "1:8: a generator as a base"},
	{"class A((a for a in b), *c or d): pass\nclass B(): pass", ""},
	{"f'{a:{b:{c:{d}}}}'", "1:5: fields can be nested only two deep"},
	{"f'{a:{b:{c:d}}}{a:{b:{f\"{c:{d:{e}}}\"}}}'", ""},
	{"a\\\n", "1:2: the file ends where this line should go on"},
	{"a\r\n\\\r\n", "2:1: the file ends"},
	{"a\\\r", "1:2: the file ends"},
	{"a\\\r\n\r\nb\\\n\nc\\\n ", ""},
	{"a # \\\n", ""},
	{"01", "1:1: malformed number"},
}

func TestCorners(t *testing.T) {
	for _, c := range corners {
		root, found := hollytest.RoundTrip(t, python.Language, c[0]), []string{}
		for _, d := range root.Diagnostics() {
			found = append(found, fmt.Sprintf("%v: %s", root.Location(d.Span.Start), d.Message))
		}
		if c[1] == "" {
			assert.Empty(t, found, c[0])
		} else {
			assert.True(t, len(found) == 1 && strings.HasPrefix(found[0], c[1]), "%q: %q", c[0], found)
		}
	}
}

func TestCornersAgreeWithCPython(t *testing.T) {
	ask := cpython(t)
	for _, c := range corners {
		assert.Equal(t, c[1] == "", ask.Complaint("", c[0]) == "", c[0])
	}
}

func TestALineAtTheMarginEndsWhatWasLeftOpen(t *testing.T) {
	for _, open := range []string{"f(a, [b", "x = {1:", "def g(a,", "y = f'{a", "if (a and", "class C(", "@d("} {
		for _, next := range []string{"def h(): pass", "class D: pass", "import os", "z = 1"} {
			root := hollytest.RoundTrip(t, python.Language, "def f():\n    "+open+"\n\n"+next+"\n")
			assert.Len(t, root.Diagnostics(), 1, "%s %s", open, next)
			var texts []string
			for stmt := range root.Field("body").Elements() {
				texts = append(texts, stmt.Text())
			}
			assert.Equal(t, []string{next}, texts[1:], open)
		}
	}
}
