package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

func asLines(src string) string { return src + "\n" }

// A searchCase is a pattern, a text, and the matches in it with "|" between them.
type searchCase struct{ pattern, src, want string }

func (c searchCase) check(t *testing.T, lang *parser.Language) {
	t.Run(c.pattern, func(t *testing.T) {
		p, root, matches := findAll(t, lang, c.pattern, c.src)
		assert.False(t, root.HasErrors())
		var found []string
		for _, m := range matches {
			found = append(found, m.Text())
		}
		assert.Equal(t, c.want, strings.Join(found, "|"))
		assert.True(t, p.MayMatch(c.src) || c.want == "")
	})
}

// checkShapes is check without the checks of names and mistakes, which have their own tests.
func checkShapes(t *testing.T, lang *parser.Language, cases []templateCase) {
	config := lang.Config()
	config.Edits.Mistakes = nil
	desc := *config.Description
	desc.Kinds, desc.Builtins = append(desc.Kinds[:0:0], desc.Kinds...), nil
	for i := range desc.Kinds {
		desc.Kinds[i].Naming = nil
	}
	config.Description = &desc
	nameless := parser.New(config)
	for _, c := range cases {
		c.check(t, nameless, asLines)
	}
}

func TestPythonPatterns(t *testing.T) {
	for _, c := range []searchCase{
		{"if $C:\n    $$$B", "if a: b\nif c:\n  d\n  e\nif f: g\nelse: h", "if a: b|if c:\n  d\n  e"},
		{"\n    if $C:\n        f()\n    g()\n", "if a:\n\tf()\ng()", "if a:\n\tf()\ng()"},
		{"def $F($$$P):\n    $$$B", "@d\ndef f(a, *, b=1): pass\ndef g() -> T: pass", "def f(a, *, b=1): pass"},
		{"@b\ndef $F(): $$$", "@a\n@b\n@c\ndef f(): pass\n@a\ndef g(): pass", "@a\n@b\n@c\ndef f(): pass"},
		{"class $C:\n  def f(self): $$$", "class A:\n @d\n def f(self): pass", "class A:\n @d\n def f(self): pass"},
		{"class $C($$$B):\n    $$$", "class A(b, m=c): pass\nclass B: pass", "class A(b, m=c): pass"},
		{"try:\n    $$$A\nexcept $E:\n    pass", "try: a\nexcept E: pass\ntry: a\nexcept: pass", "try: a\nexcept E: pass"},
		{"except $E as $N:\n    $$$", "try: a\nexcept E as e: b\nexcept F: c", "except E as e: b"},
		{"with open($$$A) as $F:\n    $$$", "with open(a) as f: pass", "with open(a) as f: pass"},
		{"$A = $B\nreturn $A", "x = 1; return x\ny = 1\nreturn x", "x = 1; return x"},
		{"from a import $$$N", "from a import b, c as d\nfrom a import (e,)\nfrom a.b import f", "from a import b, c as d|from a import (e,)"},
		{"from $M import b", "from a.c import b\nfrom a import (b)", "from a.c import b|from a import (b)"},
		{"import $M", "import a.b\nimport c, d", "import a.b"},
		{"verify=$V", "f(verify=1)", "verify=1"},
		{"[$E for $V in $S]", "[a for a, b in c]\n[a for a in b if c]", "[a for a, b in c]"},
		{`f"{$X!r}"`, `f"{a!r}"; f"{a}"`, `f"{a!r}"`},
		{"($A,)", "(a,); (a); (a, b); ('a' 'b')", "(a,)"},
		{"($A, $B)", "(a, b); ('a' 'b')", "(a, b)"},
		{"lambda $A: $_", "lambda: a; lambda b: b; lambda c, d: c", "lambda b: b"},
		{"return", "return\nreturn a", "return"},
		{"$A == $B", "a == b\na == b == c", "a == b"},
		{"f('a')", `f("a"); f('a'); f(b'a'); f("'a'")`, `f("a")|f('a')`},
		{"f($A, $A)", "f((a,), (a)); f((a,), (a,))", "f((a,), (a,))"},
		{"$X: Optional[$T] = None", "a: Optional[int] = None", "a: Optional[int] = None"},
	} {
		c.check(t, python.Language)
	}
}

func TestPythonBlocks(t *testing.T) {
	checkShapes(t, python.Language, []templateCase{
		{"old($X)", "a($X)\nb()", "if x: old(x)  # c\nelse: y; old(z); w", "if x:\n    a(x)  # c\n    b()\nelse:\n    y\n    a(z)\n    b()\n    w", nil},
		{"old($X)", "if $X:\n    b()", "def f():\n\tif x: old(x)\n\ta; old(y)", "def f():\n\tif x:\n\t\tif x:\n\t\t\tb()\n\ta\n\tif y:\n\t\tb()", nil},
		{"old($X)", "new($X)", "if x: old(x); y", "if x: new(x); y", nil},
		{"old()", "", "if x: old()\nelse:\n  old()\n  old()\nold()\nif y: a; old()", "if x: pass\nelse:\n  pass\nif y: a", nil},
		{"old()", "", "x = old()", "", rewrite.ErrShape},
		{"if True:\n    $$$B", "$$$B", "def f():\n  if True:\n    a = '''\n    x'''\n    b(\n      1)\n  c", "def f():\n  a = '''\n    x'''\n  b(\n    1)\n  c", nil},
		{"if True:\n    $$$B", "$$$B", "if True:\n    a = 1 + \\\n        2\n    b", "a = 1 + \\\n    2\nb", nil},
		{"lock()\n$$$B\nunlock()", "with locked():\n    $$$B", "def f():\n  lock()\n  if a:\n    b  # c\n  unlock()\n  lock()\n  unlock()", "def f():\n  with locked():\n    if a:\n      b  # c\n  with locked():\n    pass", nil},
		{"while 1: $$$B", "for _ in r: $$$B", "while 1:\n  a\n  b\nwhile 1: c", "for _ in r:\n  a\n  b\nfor _ in r: c", nil},
		{"try:\n    $$$B\nexcept $E:\n    pass", "with suppress($E):\n    $$$B", "try: a\nexcept E: pass\ntry:\n  # c\n  b\nexcept (E, F):\n  pass", "with suppress(E):\n  a\nwith suppress((E, F)):\n  # c\n  b", nil},
		{"if $A:\n    if $B:\n        $$$C", "if $A and $B:\n    $$$C", "if a or b:\n    if c:\n        d\n        e", "if (a or b) and c:\n    d\n    e", nil},
		{"if $C:\n    $$$A\nelse:\n    $$$B", "if not $C:\n    $$$B\nelse:\n    $$$A", "if a: b\nelse:\n  c\n  d", "if not a:\n  c\n  d\nelse:\n  b", nil},
		{"if $C:\n    log()\n    $$$B", "if $C:\n    $$$B", "if a:\n  log()\nif b:\n  log()\n  c", "if a:\n  pass\nif b:\n  c", nil},
		{"if $C:\n    $$$B", "if $C:\n    log()\n    $$$B", "if a: b\nif c:\n  d", "if a:\n  log()\n  b\nif c:\n  log()\n  d", nil},
		{"if $C:\n    $$$B", "while $C:\n    $$$B\n    break", "if x:\n  y\nif c:\n      d", "while x:\n  y\n  break\nwhile c:\n  d\n  break", nil},
		{"if $C:\n    $$$B", "while $C:\n    $$$B\n    break", "if x:\n  y  # c\nz", "while x:\n  y  # c\n  break\nz", nil},
		{"if $C:\n  $$$A\nelse:\n  $$$B", "if not $C:\n  $$$B\nelse:\n  $$$A", "if a:\n  b  # 1\nelse:\n  c  # 2", "if not a:\n  c  # 2\nelse:\n  b  # 1", nil},
		{"from a import $$$N", "from b import $$$N", "from a import (x,\n  y)", "from b import (x,\n  y)", nil},
		{"from a import $$$N", "from a import $$$N, z", "from a import x\nfrom a import (\n  y,\n)", "from a import x, z\nfrom a import (\n  y,\n  z,\n)", nil},
	})
}

func TestPythonExpressions(t *testing.T) {
	checkShapes(t, python.Language, []templateCase{
		{"return $X", "f($X)", "return a, b\nreturn a,\nreturn a, b,\nreturn 'a' 'b'", "f((a, b))\nf((a,))\nf((a, b,))\nf('a' 'b')", nil},
		{"pair($A, $B)", "$A, $B", "x = pair(a, b)\nf(pair(a, b))", "x = a, b\nf((a, b))", nil},
		{"one($A)", "($A,)", "x = one(a)", "x = (a,)", nil},
		{"one($A)", "$A,", "x = one(a)\nf(one(a))", "x = a,\nf((a,))", nil},
		{"($A, $B)", "($B,)", "x = (a, b)", "x = (b,)", nil},
		{"($$$A, None)", "($$$A,)", "(a, None); (a, b, None)", "(a,); (a, b)", nil},
		{"($A,)", "($A, b)", "x = (a,)", "x = (a, b)", nil},
		{"$X in [$$$A]", "$X in ($$$A)", "x in [a]; x in [a, b]; x in []\nx in [\n  a,\n  b,\n]", "x in (a,); x in (a, b); x in ()\nx in (\n  a,\n  b,\n)", nil},
		{"f($X)", "g($X, 1)", "f(a for a in b)", "g((a for a in b), 1)", nil},
		{"list($X)", "[*$X]", "list(a or b); list(a | b)", "[*(a or b)]; [*a | b]", nil},
		{"f($X)", "[$X]", "f(a for a in b)", "[(a for a in b)]", nil},
		{"f($X)", "$X or b", "f(lambda: a); f(y := 1); f(a if b else c)", "(lambda: a) or b; (y := 1) or b; (a if b else c) or b", nil},
		{"x = $X", "f($X)", "x = yield a", "f((yield a))", nil},
		{"f($X)", "return $X", "f(a +\n  b)\nf(\n  'a'\n  'b')\nf(g(\n  a))", "return (a +\n  b)\nreturn ('a'\n'b')\nreturn g(\n  a)", nil},
		{"f($X)", "$X.b", "f(*a)", "", rewrite.ErrShape},
		{"f($X)", "$X.b", "f(1)", "1 .b", nil},
		{"str($X)", `f"{$X}"`, `str(d["k"]); str({1: 2}); str(lambda: 1)`, `f"{d['k']}"; f"{({1: 2})}"; f"{(lambda: 1)}"`, nil},
		{"get($D)", `$D["k"]`, `f"{get(d)}"; f'{get(d)}'`, `f"{d['k']}"; f'{d["k"]}'`, nil},
		{"a", "b", `f"{a=}"`, "", rewrite.ErrShape},
		{"f('a')", "f('b')", `f("a"); f('a')`, `f("b"); f('b')`, nil},
		{"Union[$A, $B]", "$A | $B", "x: Union[a, b]", "x: a | b", nil},
		{"f($$$A)", "g([$$$A])", "f(\n    a,\n    b,\n)", "g([\n    a,\n    b,\n])", nil},
	})
}

func TestPythonDocstringsAndDecorators(t *testing.T) {
	checkShapes(t, python.Language, []templateCase{
		{"old()", "", "def f():\n  old()\n  'text'", "", rewrite.ErrShape},
		{"old()", "", "if a:\n  old()\n  'text'", "if a:\n  'text'", nil},
		{"print($X)", "$X", "def f():\n  print('text')", "", rewrite.ErrShape},
		{"def f():\n  $$$B", "def f():\n  log()\n  $$$B", "def f():\n  'doc'\n  a", "", rewrite.ErrShape},
		{"def f():\n  $$$B", "def f():\n  with a:\n    $$$B", "def f():\n  'doc'\n  a", "", rewrite.ErrShape},
		{"def f():\n  $$$B", "async def f():\n  $$$B", "@d\ndef f():\n  'doc'", "@d\nasync def f():\n  'doc'", nil},
		{"def f(): $$$B", "@e\ndef f(): $$$B", "@d\ndef f(): a", "@d\n@e\ndef f(): a", nil},
		{"@b\ndef f(): $$$B", "def f(): $$$B", "@a\n@b\n@c\ndef f(): a", "@a\n@c\ndef f(): a", nil},
		{"@b\ndef f(): $$$B", "@z\ndef f(): $$$B", "@a\n@b\n@c\ndef f(): a", "@a\n@z\n@c\ndef f(): a", nil},
		{"def f(): $$$B", "x = 1\ndef f(): $$$B", "y\n@d\ndef f(): a", "y\nx = 1\n@d\ndef f(): a", nil},
		{"class A:\n  def f(): $$$B", "def f(): $$$B", "class A:\n  @d\n  def f(): a", "@d\ndef f(): a", nil},
		{"def f(): $$$B", "", "@d\ndef f(): a\nb", "", rewrite.ErrInvalid},
		{"@d", "", "@d\ndef f(): a\n@c\n@d\ndef g(): a", "def f(): a\n@c\ndef g(): a", nil},
	})
}

func TestPythonBatches(t *testing.T) {
	runCases(t, python.Language, []editCase{
		{"insert", "if a:\n  b()\nc\n", after("b()", "if x:\n\ty"), "if a:\n  b()\n  if x:\n    y\nc\n"},
		{"insert on one line", "if a: b()\n", before("b()", "x"), "if a:\n    x\n    b()\n"},
		{"remove all", "if a:\n  b()  # 1\n  c()\nd\n", remove("b()", "c()"), "if a:\n  pass\nd\n"},
		{"remove from a tuple", "x = (a(), b())\n", remove("a()"), "x = (b(),)\n"},
		{"move out", "if a:\n  b()  # 1\nc()\n", move("b()", rewrite.After, "c()"), "if a:\n  pass\nc()\nb()  # 1\n"},
		{"move in", "while b:\n\tx\nif a:\n\tc()\n", move("while…", rewrite.After, "c()"), "if a:\n\tc()\n\twhile b:\n\t\tx\n"},
		{"replace", "if a: b()\n", replace("b()", "for x in y:\n\tz"), "if a:\n    for x in y:\n        z\n"},
		{"wrap", "if a:\n  b()\n", wrap("b()", "with c:\n\t", ""), "if a:\n  with c:\n    b()\n"},
	})
}

func TestPythonConstructors(t *testing.T) {
	_, root, matches := findAll(t, python.Language, "for $_ in $_: $$$", "def f():\n  for a in b:\n    c('''\n''')\n")
	loop, pass := ast.Cast[python.Stmt](matches[0].Node()), ast.Cast[python.Stmt](python.NewPass().Node)
	name := ast.NewToken(python.Language, python.KindName, "x")
	made := python.NewIf(ast.Cast[python.Named](name), []python.Stmt{loop, pass}, python.NewElse([]python.Stmt{pass}).Node)
	assert.Equal(t, "if x:\n    for a in b:\n      c('''\n''')\n    pass\nelse:\n    pass", made.FullText())
	assert.Equal(t, "x,", python.NewTuple(ast.Cast[python.Element](name)).FullText())

	b := rewrite.NewBatch(python.Language, root)
	b.Replace(loop.Node, rewrite.Node(made.Node))
	result, err := b.Commit()
	require.NoError(t, err)
	assert.Equal(t, "def f():\n  if x:\n      for a in b:\n        c('''\n''')\n      pass\n  else:\n      pass\n", result.Root.FullText())
}

// checkLinear checks that four times the matches cost about four times the allocations.
func checkLinear(t *testing.T, lang *parser.Language, pattern, template, line string) {
	cost := func(count int) float64 {
		var src strings.Builder
		for i := range count {
			fmt.Fprintf(&src, line, i)
		}
		p, _, _ := findAll(t, lang, pattern, "")
		filler, err := p.Template(template)
		require.NoError(t, err)
		return allocations(t, lang, src.String(), func(b *rewrite.Batch, root red.Node) {
			matches, _ := p.Find(root)
			require.Len(t, matches, count)
			b.Rewrite(filler, matches...)
		})
	}
	assert.Less(t, cost(800), 5*cost(200))
}

func TestPythonRewritesAreLinear(t *testing.T) {
	checkLinear(t, python.Language, "old($X)", "a($X * 2)\nb('c')", "if x: old(y + %d)\n")
	checkLinear(t, python.Language, "old($_)", "", "if x: old(%d)\n")
}

func TestALongChainIsInNoFString(t *testing.T) {
	checkShapes(t, python.Language, []templateCase{
		{"$A + 1", "$A - 2", "0" + strings.Repeat(" + 1", 3000), "0" + strings.Repeat(" - 2", 3000), nil},
		{"$A + 1", "$A - 2", `f"{f'{b}' + 1 = }"`, "", rewrite.ErrShape},
	})
}

func TestWhatIsNotPython(t *testing.T) {
	checkInvalid(t, python.Language, "print $A", "a.b $A")
	p, err := rewrite.NewPattern(python.Language, "f($A, $B)")
	require.NoError(t, err)
	_, err = p.Template("$A $B")
	assert.ErrorContains(t, err, "the template is not python: $A stands where only an operator can")
	checkShapes(t, python.Language, []templateCase{
		{"f($A)", "'x' $A", "f(a)", "", rewrite.ErrSyntax},
		{"f($A $OP $B)", "$B $OP $A", "f(a + b)", "b + a", nil},
		{"from a import $$$N", "from b import $$$N", "from a import *", "from b import *", nil},
		{"from a import $$$N", "from a import $$$N, b", "from a import *", "", rewrite.ErrSyntax},
	})
}

func TestCommentsThatEndABlock(t *testing.T) {
	const block = "if a:\n    x()\n    # end\n"
	checkShapes(t, python.Language, []templateCase{
		{"y()", "", block + "y()\nz()", block + "z()", nil},
		{"y()", "", block + "# own\ny()", "", rewrite.ErrComment},
		{"if a:\n    $$$B", "", block + "y()", "", rewrite.ErrComment},
		{"if a:\n    $$$B", "$$$B", block + "y()", "x()\n# end\ny()", nil},
		{"if a:\n    $$$B", "if a:\n    $$$B\nw()", block + "y()", block + "w()\ny()", nil},
		{"if a:\n    $$$B", "with b:\n    if a:\n        $$$B", block + "y()", "with b:\n    if a:\n        x()\n        # end\ny()", nil},
		{"if a:\n    $$$B\ny()", "y()\nif a:\n    $$$B", block + "y()\nz()", "y()\n" + block + "z()", nil},
	})
}
