package python_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/namecases"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/scope"
)

func TestMeanings(t *testing.T) {
	namecases.Meanings(t, python.Language,
		"x«1» = 0\ndef f():\n    print«b»(x«2», y«-», a.x«?», g(x«?»=1))\n    x«2» = 1",
		"def f():\n    del a«1»; a«1»\n    for (b«2», [*c«3»]), d«-».e, g«-»[0] in b«2», c«3»: pass",
		"x«1» = 0\ndef f(x«2»):\n    def g():\n        global x«1»\n        x«1» = lambda: x«1»\n"+
			"    def h():\n        nonlocal x«2»\n        x«2» += 1",
		"x«1» = 0\ndef f(x«2»):\n    class A:\n        x«3» = x«1»\n        y = x«3», [x«2» for _ in x«3»]\n"+
			"        def m(self, a: x«3» = x«3»): x«2»",
		"a«1» = 0\n@a«1»\ndef f(a«2», k=lambda: a«1», *b: a«1») -> a«1»: a«2»",
		"def f(x«1»):\n    [(y«2» := x«3») for x«3» in x«1» for z in x«3»]\n    y«2»",
		"T«1» = 0\ndef f[T«2»](a: T«2» = T«1») -> T«2»: T«2»\nclass A[T«3»](B[T«3»]):\n    type C[U«4»] = T«3» | U«4»",
		"__x«1» = 0\n_A__x«2» = 0\nclass A:\n    def f(self): __x«2»\n__x«1»",
		"import a«1».b«?», c«?» as d«2»\nfrom e«?» import f«3», g«?» as h«4»\na«1», d«2», f«3», h«4»",
		"ｗ«1» = 0; w«1»",
		"from a import *\nb«?», len«b»",
		"match s:\n    case A«-»(k«?»=x«1») | [*x«1»] | {B«-».c: _«n», **x«1»}: x«1»",
		"while«1» a:\n    for«2» b in c:\n        break«2»\n    else:\n        break«1»\n    class A: break«-»",
	)
}

func TestRename(t *testing.T) {
	namecases.Renames(t, python.Language, []namecases.Rename{
		{Source: "def f(«a): a = [a.a for a in a], a.a", Want: "def f(b): b = [a.a for a in b], b.a"},
		{Source: "«a = 1\ndef f():\n    global a\n    a += 1", Want: "b = 1\ndef f():\n    global b\n    b += 1"},
		{Source: "import «os\nfrom c import os\nos.x", Want: "import os as b\nfrom c import os as b\nb.x"},
		{Source: "class A:\n    def f(«__x, /): __x", Want: "class A:\n    def f(b, /): b"},
		{Source: "def f(«a, /): a\ng(a=1)", Want: "def f(b, /): b\ng(a=1)"},
		{Source: "def f(«a): a\nf(a=1)", Err: scope.ErrUnsure},
		{Source: "def f(«a): a\nf(**d)", Err: scope.ErrUnsure},
		{Source: "def f(*, «a): a", Err: scope.ErrUnsure},
		{Source: "import «os.path", Err: scope.ErrUnsure},
		{Source: "class A:\n    def «f(self): pass", Err: scope.ErrUnsure},
		{Source: "«a = 1\nclass A:\n    if c: a = 2\n    d = a", Err: scope.ErrUnsure},
		{Source: "«open = wrap(open)", Err: scope.ErrUnsure},
		{Source: "«a = 1\nfrom c import *", Err: scope.ErrUnsure},
		{Source: "__all__ = ['a']\n«a = 1", Err: scope.ErrUnsure},
		{Source: "class «A: pass\ndef f(x: 'list[A]'): pass", Err: scope.ErrUnsure},
		{Source: "def f():\n    «a = 1\n    return f'{a=}'", Err: scope.ErrUnsure},
		{Source: "def f():\n    «a = 1\n    return locals()", Err: scope.ErrUnsure},
		{Source: "def f():\n    «a = 1\n    b = 2", Err: scope.ErrClash},
		{Source: "def f():\n    b = 1\n    «a = 2", Err: scope.ErrClash},
		{Source: "def f():\n    [(«a := 1) for b in c]", Err: scope.ErrClash},
		{Source: "def f():\n    «a = b", Err: scope.ErrCapture},
	})
}

func TestRewritesKeepNames(t *testing.T) {
	const loop, comprehension = "$R = []\nfor $X in $Y:\n    $R.append($E)", "$R = [$E for $X in $Y]"
	const looping = "def f(y):\n    r = []\n    for x in y:\n        r.append(x)\n"
	namecases.Rewrites(t, python.Language, []namecases.Rewrite{
		{"f($A)", "tmp = $A", "def g():\n    f(1)\n    f(2)", ""},
		{"f($A)", "tmp = $A", "def g(tmp):\n    f(1)\n    return tmp", "the template would overwrite it"},
		{"f($A)", "tmp = $A", "tmp = 1\ndef g():\n    f(1)\n    return tmp", "tmp would refer to something else"},
		{"f($A)", "for _ in $A: pass", "for _ in a: pass\nf(1)", ""},
		{"f()", "count += 1", "count = 0\ndef g():\n    f()", "count would be used before it has a value"},
		{"f()", "count += 1", "def g(count):\n    f()", ""},
		{"$X.append($A)", "$X += [$A]", "a = []\ndef g():\n    a.append(1)", "a would be declared anew"},
		{"$X = $X + 1", "$X += 1", "def g():\n    a = 0\n    a = a + 1", ""},
		{"$X = None", "", "def g():\n    a = None\n    a = 1\n    return a", ""},
		{"$X = None", "", "def g():\n    a = None\n    a += 1", "a would be used before it has a value"},
		{"global $X", "", "a = 1\ndef g():\n    global a\n    a = 2", "a would be declared anew"},
		{loop, comprehension, looping, ""},
		{loop, comprehension, looping + "    for x in r: print(x)", ""},
		{loop, comprehension, looping + "    for x in x: print(x)", "x would"},
		{loop, comprehension, looping + "    return x", "x would refer to nothing"},
		{comprehension, loop, "def f(x):\n    r = [x for x in y]\n    return x", "x would refer to something else"},
		{"size($A)", "len($A)", "def g(len):\n    size(a)", "len is not the builtin here"},
		{"sq($A)", "$A * $A", "sq(len(a))", ""},
		{"sq($A)", "$A * $A", "sq(next(a))", "writes it twice"},
		{"f($A)", "await f($A)", "async def g():\n    f(1)", ""},
		{"f($A)", "await f($A)", "def g():\n    f(1)", "not async"},
		{"f($A)", "f(lambda: $A)", "def g():\n    f((yield))", "yield would refer to something else"},
		{"f($A)", "[$A for _ in b]", "def g():\n    f((yield))", "yield would be in a comprehension"},
		{"if $C:\n    $$$B", "while $C:\n    $$$B", "for a in b:\n    if c:\n        break", "break would"},
		{"def $F():\n    $$$B", "async def $F():\n    $$$B", "def g():\n    a = 1\n    return a", ""},
	})
}

func TestNamesTakeLinearWork(t *testing.T) {
	for _, shape := range []struct{ first, each string }{
		{"", "def f%[1]d(a): return f%[1]d(a)\n"},
		{"def f():\n", "    a%d = a0\n"},
		{"def f():\n", "    a = a + %d\n"},
		{"class A:\n", "    def f%d(self, a=f0): return [b for b in a]\n"},
	} {
		namecases.Linear(t, python.Language, func(count int) string {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, shape.each, i)
			}
			return shape.first + text.String()
		})
	}
}

func TestAQuestionReadsOneDeclaration(t *testing.T) {
	root, err := python.Language.Parse(strings.Repeat("def f(a):\n    return "+strings.Repeat("a + ", 50)+"a\n", 1000))
	require.NoError(t, err)
	assert.Less(t, namecases.CountBound(python.Language, root, root.Span().End-2), 1100)
}
