package rewrite_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

func rewriteAll(t *testing.T, lang *parser.Language, pattern, template, src string) rewrite.Outcome {
	t.Helper()
	p, root, matches := findAll(t, lang, pattern, src)
	filler, err := p.Template(template)
	require.NoError(t, err)
	r, err := filler.Apply(root, matches)
	require.NoError(t, err)
	return r
}

// A templateCase is a rewrite. With no want, the text stays as it is.
type templateCase struct {
	pattern, template, src, want string
	skipped                      error
}

func (c templateCase) check(t *testing.T, lang *parser.Language, wrap func(string) string) {
	t.Run(c.pattern+" to "+c.template, func(t *testing.T) {
		for _, saved := range []func(string) string{wrap, func(s string) string { return "\ufeff" + strings.ReplaceAll(wrap(s), "\n", "\r\n") }} {
			src, want := saved(c.src), saved(cmp.Or(c.want, c.src))
			if !strings.Contains(src, "\n") {
				want = strings.ReplaceAll(want, "\r", "")
			}
			r := rewriteAll(t, lang, c.pattern, c.template, src)
			require.Equal(t, want, r.Root.FullText(), "skipped: %v", r.Skipped)
			edited, err := syntax.Apply(src, r.Edits()...)
			require.NoError(t, err)
			require.Equal(t, want, edited)
			require.Equal(t, c.skipped != nil, len(r.Skipped) > 0, "skipped: %v", r.Skipped)
			for _, skip := range r.Skipped {
				require.ErrorIs(t, skip, c.skipped)
			}
			require.Equal(t, src, rewriteAll(t, lang, c.pattern, c.pattern, src).Root.FullText(), "to itself")
		}
	})
}

func TestTemplatesAddJustTheParenthesesNeeded(t *testing.T) {
	for _, c := range []templateCase{
		{"twice($X)", "$X * 2", "_ = twice(a + b)\n_ = 60 / twice(c)\n_ = twice(d)", "_ = (a + b) * 2\n_ = 60 / (c * 2)\n_ = d * 2", nil}, // case R7
		{"twice($X)", "$X * 2", "_ = 1 + twice(a + b) + twice(twice(c))", "_ = 1 + (a + b) * 2 + c * 2 * 2", nil},
		{"inc($X)", "$X + 1", "_ = 60 / inc(a * b)", "_ = 60 / (a * b + 1)", nil},
		{"sub($A, $B)", "$A - $B", "_ = sub(sub(a, b), sub(c, d))", "_ = a - b - (c - d)", nil},
		{"id($X)", "$X", "_ = 2 * id(id(id(a + b))) + id(c)", "_ = 2 * (a + b) + c", nil},
		{"not($X)", "!$X", "_ = not(a == b) && not(c.d) && not((e || f))", "_ = !(a == b) && !c.d && !(e || f)", nil},
		{"neg($X)", "-$X", "_ = a -neg(-b)", "_ = a - - -b", nil},
		{"get($X)", "$X.f", "_ = get(*p) + get(a[i]) + get(<-c)", "_ = (*p).f + a[i].f + (<-c).f", nil},
		{"ptr($T)", "*$T", "_ = ptr(T)(x)", "_ = (*T)(x)", nil},
		{"eq($A, $B)", "$A == $B", "if eq(a, T{}) {\n\t_ = eq(b, T{})\n}", "if a == (T{}) {\n\t_ = b == T{}\n}", nil},
		{"zero()", "T{}", "for _, x := range zero() {\n}\nf(zero())", "for _, x := range (T{}) {\n}\nf(T{})", nil},
		{"$A + $B", "$B + $A", "_ = a + b + c", "_ = c + (b + a)", nil},
		{"C", "<-chan int", "var _ chan C\nvar _ []C", "var _ chan (<-chan int)\nvar _ []<-chan int", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestTemplatesKeepLayout(t *testing.T) {
	for _, c := range []templateCase{
		{"f($A, $B)", "g($A, $B, -1)", "f( a,b )\nf(\n\ta, // one\n\tb, // two\n)\nf(a,\n\tb)", "g( a,b,-1 )\ng(\n\ta, // one\n\tb, // two\n\t-1,\n)\ng(a,\n\tb, -1)", nil},
		{"f($A, $B)", "f($B, $A)", "f(\n\t// first\n\ta,\n\tb, // second\n)", "f(\n\tb, // second\n\t// first\n\ta,\n)", nil},
		{"f($$$A)", "f(ctx, $$$A)", "f()\nf(a, b...)\nf(\n\ta,\n)", "f(ctx)\nf(ctx, a, b...)\nf(\n\tctx,\n\ta,\n)", nil},
		{"f($$$A)", "f($$$A, z)", "f()\nf(a)", "f(z)\nf(a, z)", nil},
		{"f($_, $$$A)", "f($$$A)", "f(a)\nf(\n\ta,\n\tb,\n)\nf(\n\ta,\n)", "f()\nf(\n\tb,\n)\nf()", nil},
		{"f($$$A)", "g([]T{$$$A})", "f(a, b)\nf(\n\ta,\n\tb,\n)", "g([]T{a, b})\ng([]T{\n\ta,\n\tb,\n})", nil},
		{"do($$$A)", "{ $$$A }", "do(a(), b())\ndo(\n\ta(), // c\n\tb(),\n)", "{ a(); b() }\n{\n\ta() // c\n\tb()\n}", nil},
		{"do($$$A)", "{ $$$A }", "do(a, b)\n_ = [][]T{do(c, d)}", "{ a; b }\n_ = [][]T{{ c, d }}", nil},
		{"if true { $$$B }", "$$$B", "if true {\n\t// c\n\tif a {\n\t\tb()\n\t}\n\n\tc() // d\n}", "// c\nif a {\n\tb()\n}\n\nc() // d", nil},
		{"if $C { $$$B }", "if $C { log(); $$$B }", "if a {\n\tb()\n}", "if a {\n\tlog()\n\tb()\n}", nil},
		{"lock(); $$$B; unlock()", "with(func() { $$$B })", "a()\nlock()\nb()\nif c {\n\td()\n}\nunlock()", "a()\nwith(func() {\n\tb()\n\tif c {\n\t\td()\n\t}\n})", nil},
		{"a()", "b(); c()", "a() // d\nif x { a() }", "b() // d\nc()\nif x { b(); c() }", nil},
		{"must($X)", "if err := $X; err != nil {\n    return err\n}", "for {\n\tmust(f(\n\t\ta,\n\t))\n}", "for {\n\tif err := f(\n\t\ta,\n\t); err != nil {\n\t\treturn err\n\t}\n}", nil},
		{"for ; $C; { $$$B }", "for $C { $$$B }", "for ; a; {\n\tb()\n}", "for a {\n\tb()\n}", nil},
		{"$A + $B", "$A + $B", "_ = a +\n        b +\n\t\tc", "", nil},
		{"x, y", "z", "f(a, x, y, b)", "f(a, z, b)", nil},
		{"f($_, $X, $_)", "g($_, $X, $_)", "f(1, 2, 3)", "g(1, 2, 3)", nil},
		{"f(f($X))", "g($X)", "f(f(f(x)))", "g(f(x))", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
	templateCase{ // case R6
		"query($$$ARGS)", "if ready {\n\tquery($$$ARGS)\n}",
		"package p\n\nfunc f() {\n\tquery(\n\t\t`a\n  b`,\n\t)\n}\n",
		"package p\n\nfunc f() {\n\tif ready {\n\t\tquery(\n\t\t\t`a\n  b`,\n\t\t)\n\t}\n}\n", nil,
	}.check(t, golang.Language, strings.Clone)
}

func TestUnwrappedBlocks(t *testing.T) {
	const block, body = "if $C { $$$A }", "$$$A"
	for _, c := range []templateCase{
		{block, body, "if a {\n\tx()\n\ty() // y\n\t// after y\n}", "x()\ny() // y\n// after y", nil},
		{block, body, "if a {\n\tx() //nolint\n} // end", "x() //nolint\n// end", nil},
		{block, body, "if a {\n\tif b {\n\t\tx()\n\t\ty()\n\t}\n}", "x()\ny()", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestBlockBelowAWrappedHeaderKeepsItsIndentation(t *testing.T) {
	for _, c := range []templateCase{
		{"if $E := $X; $E != nil { $$$B }", "$E := $X\nif $E != nil {\n\t$$$B\n}",
			"if err := g(a,\n\tb); err != nil {\n\treturn\n}", "err := g(a,\n\tb)\nif err != nil {\n\treturn\n}", nil},
		{"if $C { $$$B }", "if $C { log(); $$$B }", "if a &&\n\tb {\n}", "if a &&\n\tb {\n\tlog()\n}", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestNewBracketsKeepTheLayoutOfTheTemplate(t *testing.T) {
	for _, c := range []templateCase{
		{"f($A, $B)", "f(g($A, 1), $B)", "f(\n\ta,\n\tb,\n)", "f(\n\tg(a, 1),\n\tb,\n)", nil},
		{"f($A)", "f(T{\n\tA: $A,\n})", "f( a )", "f( T{\n\tA: a,\n} )", nil},
		{"g()", "lock()\ng()\nunlock()", "a()\n\ng()\n\nb()", "a()\n\nlock()\ng()\nunlock()\n\nb()", nil},
		{"a(); b()", "c(); d(); e()", "a()\nb()\nif x { a(); b() }", "c()\nd()\ne()\nif x { c(); d(); e() }", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
	templateCase{"g()", "x()\n\ny()", "\tg()\n\tb()\n", "\tx()\n\n\ty()\n\tb()\n", nil}.check(t, golang.Language, inFunc)
}

func TestTemplatesKeepComments(t *testing.T) {
	for _, c := range []templateCase{
		{"retry($F)", "backoff($F)", "retry(func() {\n\t// must stay idempotent\n\tsend()\n})", "backoff(func() {\n\t// must stay idempotent\n\tsend()\n})", nil},                    // case R1
		{"if $A > $B { $A = $B }", "$A = min($A, $B)", "if n > limit {\n\t// the device hangs above this\n\tn = limit\n}", "// the device hangs above this\nn = min(n, limit)", nil}, // case R3
		{"$F.Close()", "_ = $F.Close() // best effort", "file.Close()", "_ = file.Close() // best effort", nil},                                                                      // case R9
		{"$F.Close()", "_ = $F.Close() // new", "a.Close() // old\nif x { b.Close() }", "// new\n_ = a.Close() // old\nif x { _ = b.Close() } // new", nil},
		{"f($X)", "// why\ng(/* how */ $X)", "f(a)", "// why\ng(/* how */ a)", nil},
		{"add($A, $B)", "$A + $B", "_ = add(/* a */ a, b /* b */)\n_ = add(a, // c\n\tb)", "_ = /* a */ a + b /* b */\n_ = a + b // c", nil},
		{"f($A, $B)", "g($A, 0, $B)", "f(a, // c\n\tb)", "g(a, // c\n\t0,\n\tb)", nil},
		{"f($$$A)", "g($$$A)", "f( /* none */ )", "g( /* none */ )", nil},
		{"f($A, $_)", "f($A)", "f(a, b /* c */ +1)\nf(a, b)", "f(a, b /* c */ +1)\nf(a)", rewrite.ErrComment},
		{"interface{}", "any", "var _ interface{ /* c */ }", "", rewrite.ErrComment},
		{"sq($X)", "$X * $X", "_ = sq(g[/* c */ 0]) + sq(a)", "_ = sq(g[/* c */ 0]) + a * a", rewrite.ErrInvalid},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestCommentsFollowTheirElements(t *testing.T) {
	const branches, swapped = "if $C { $$$A } else { $$$B }", "if !$C { $$$B } else { $$$A }"
	for _, c := range []templateCase{
		{"x := $A; y := $B", "y := $B; x := $A", "// loose\n\n// x1\n// x2\nx := 1 // x3\n// y1\ny := 2 // y2\nz()", "// loose\n\n// y1\ny := 2 // y2\n// x1\n// x2\nx := 1 // x3\nz()", nil},
		{"$F.Close()", "log($F); $F.Close(); done()", "// above\nf.Close() // beside", "log(f)\n// above\nf.Close() // beside\ndone()", nil},
		{"a", "y, a, z", "f(\n\t// above\n\ta, // beside\n\tb,\n)", "f(\n\ty,\n\t// above\n\ta, // beside\n\tz,\n\tb,\n)", nil},
		{"f($X)", "g(); f($X); h()", "// 1\nf(func() {\n\t// 2\n\tf(a) // 3\n}) // 4", "g()\n// 1\nf(func() {\n\tg()\n\t// 2\n\tf(a) // 3\n\th()\n}) // 4\nh()", nil},
		{"$M.Lock(); $$$B; $M.Unlock()", "$M.Lock(); defer $M.Unlock(); $$$B",
			"// take\nmu.Lock()\na() // work\n// release\nmu.Unlock() // last", "// take\nmu.Lock()\n// release\ndefer mu.Unlock() // last\na() // work", nil},
		{branches, swapped, "if c {\n\ta()\n\t// after a\n} else {\n\tb()\n}", "if !c {\n\tb()\n} else {\n\ta()\n\t// after a\n}", nil},
		{branches, swapped, "if c { // is c\n\ta()\n} else { // is not\n\tb()\n}", "if !c { // is not\n\tb()\n} else { // is c\n\ta()\n}", nil},
		{"g($A, $B)", "g(T{\n\tA: $A,\n\tB: $B,\n})", "g(\n\t// above a\n\ta, // a\n\tb, // b\n)",
			"g(\n\tT{\n\t\t// above a\n\t\tA: a, // a\n\t\tB: b, // b\n\t},\n)", nil},
		{"g($A, $B)", "g(T{\n\tA: $A,\n\tB: $B,\n})", "g(a, // a\n\tb)", "g(T{\n\tA: a, // a\n\tB: b,\n})", nil},
		{"g($A, $B)", "g(h($B, $A))", "g(\n\ta, // a\n\tb, // b\n)", "g(\n\th(\n\t\tb, // b\n\t\ta, // a\n\t),\n)", nil},
		{"g($A, $B)", "g($A)", "g(a, // a\n\tb)", "g(a, // a\n)", nil},
		{"f($$$A)", "f(ctx, $$$A)", "f( /* none */ )", "f( /* none */ ctx)", nil},
		{branches, swapped, "if c {\n\t// nothing to do\n} else {\n\tb()\n}", "if !c {\n\tb()\n} else {\n\t// nothing to do\n}", nil},
		{"f($A, $B)", "f($B, $A)", "f(\n\ta,\n\tb,\n\t// more\n)", "f(\n\tb,\n\ta,\n\t// more\n)", nil},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestTemplatesSkipOnlyWhatWouldBreak(t *testing.T) {
	for _, c := range []templateCase{
		{"f()", "x := 1", "f()\ng(f())\nf()\ndefer f()\nf()", "x := 1\ng(f())\nx := 1\ndefer f()\nx := 1", rewrite.ErrSyntax},
		{"f($$$A)", "f($$$A, z)", "f(f(a...), f(b))", "f(f(a...), f(b, z), z)", rewrite.ErrSyntax},
		{"x", "y.z", "_ = a.x + x", "_ = a.x + y.z", rewrite.ErrShape},
		{"x", "a, b", "_ = f(x, x + 1)", "_ = f(a, b, x + 1)", rewrite.ErrShape},
		{"if true { $$$B }", "$$$B", "if true {}", "", rewrite.ErrInvalid},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestNestedCopiesStayNearTheSizeOfTheText(t *testing.T) {
	src := goBody("_ = 1" + strings.Repeat("+1", 5000))
	r := rewriteAll(t, golang.Language, "$A + 1", "f($A, $A)", src)
	assert.NotEmpty(t, r.Rewritten)
	assert.ErrorContains(t, r.Skipped[0], "would copy code too many times")
	assert.Less(t, r.Root.FullSpan().Len(), 20*len(src))
}

func TestCommentsOfATemplateTakeTheLineEndsOfTheFile(t *testing.T) {
	r := rewriteAll(t, golang.Language, "g($X)", "/* a\n b */ h( /* c\n d */ $X)", "package p\r\n\r\nvar _ = g(1)\r\n")
	assert.Equal(t, "package p\r\n\r\nvar _ = /* a\r\n b */ h( /* c\r\n d */ 1)\r\n", r.Root.FullText())
}

func TestEmptyTemplateRemoves(t *testing.T) {
	for _, c := range []templateCase{
		{"debug($$$)", "", "debug(1)\na()\ndebug(debug(2))", "a()", nil},
		{"debug()", "", "a()\n// why\ndebug()\ndebug() // why\ndebug()\nb()", "a()\n// why\ndebug()\ndebug() // why\nb()", rewrite.ErrComment},
		{"debug()", "", "_ = 1 + debug()\ndebug()", "_ = 1 + debug()", rewrite.ErrShape},
		{"step()", "", "for step() {\n\tstep()\n}", "for step() {\n}", rewrite.ErrShape},
		{"step()", "", "f(a, step())\n_ = []T{step()}\ngo step()\nreturn step()", "", rewrite.ErrShape},
		{"$X++", "", "for ; ; i++ {\n}", "", rewrite.ErrShape},
	} {
		c.check(t, golang.Language, goBody)
	}
}

func TestEmptyTemplateTakesTheSemicolonOfAStatement(t *testing.T) {
	loaded, err := grammar.Load(testenv.Read(t, "../examples/toyc/toyc.holly"), grammar.Funcs{})
	require.NoError(t, err)
	templateCase{
		"step()", "", "int f() {\n  g(1, step());\n  step();\n  while (a) step();\n  return step();\n}",
		"int f() {\n  g(1, step());\n  while (a) step();\n  return step();\n}", rewrite.ErrShape,
	}.check(t, loaded.Language, strings.Clone)
}

func TestTemplatesInOtherLanguages(t *testing.T) {
	for lang, cases := range map[*parser.Language][]templateCase{
		json.JSONC: {
			{`"a": $X`, `"a": $X, "b": [$X]`, "{\n  \"a\": 1 // c\n}", "{\n  \"a\": 1, // c\n  \"b\": [1]\n}", nil},
			{`{$$$A, "x": $_, $$$B}`, `{$$$A, $$$B}`, "[{ \"a\": 1, \"x\": 2 }, {\n  \"x\": 1,\n  \"b\": 2\n}, {\"x\": 0}]", "[{ \"a\": 1 }, {\n  \"b\": 2\n}, {}]", nil},
			{`{$$$M}`, `{$$$M, "z": 0}`, "{\n  \"a\": 1 // c\n}", "{\n  \"a\": 1, // c\n  \"z\": 0\n}", nil},
			{`"a"`, `1`, `{"a": "a"}`, `{"a": 1}`, rewrite.ErrSyntax},
		},
		graphql.Language: {
			{"user(id: $X) { $$$F }", "node(id: $X) { id $$$F }", "{\n  user(id: $id) {\n    a, # c\n    b\n  }\n}", "{\n  node(id: $id) {\n    id,\n    a, # c\n    b\n  }\n}", nil},
			{"$F: String", "$F: String!", "type T {\n  a(b: String): Int\n  c: String\n}", "type T {\n  a(b: String!): Int\n  c: String!\n}", nil},
			{"a", "b c", "{\n  a\n  d\n}", "{\n  b\n  c\n  d\n}", nil},
		},
		blocks.CSharp: {
			{"log($$$A)", "console.log('x', $$$A)", "{\n  log(a + b, /* c */ d);\n}", "{\n  console.log('x', a + b, /* c */ d);\n}", nil},
			{"f($$$A)", "f($$$A, z)", "f(); f(a + b); f(\n  a,\n);", "f(z); f(a + b, z); f(\n  a,\n  z,\n);", nil},
			{"f($_, $$$A)", "f($$$A)", "f(a.b); f(a + b, c);", "f(); f(c);", nil},
			{"str($X)", `$"a{$X}b"`, "x = str(y)", `x = $"a{y}b"`, nil},
			{"$X.Foo()", "Foo($X)", `$"a".Foo();`, `Foo($"a");`, nil},
		},
	} {
		for _, c := range cases {
			c.check(t, lang, strings.Clone)
		}
	}
}

func TestBadTemplates(t *testing.T) {
	p, root, matches := findAll(t, golang.Language, "f($X, $$$XS)", goBody("f(1); +"))
	for template, want := range map[string]string{
		"g($Y)": "$Y is not in the pattern", "g($XS)": "$XS is $$$XS in the pattern", "g($_)": "give the variable a name", "g(": "the template is not go",
	} {
		_, err := p.Template(template)
		assert.ErrorContains(t, err, want)
	}
	template, err := p.Template("g()")
	require.NoError(t, err)
	_, err = template.Apply(root, matches)
	assert.ErrorIs(t, err, rewrite.ErrBroken)
}

// parseCounter returns Go with a count of the files that it parses.
func parseCounter() (*parser.Language, *int) {
	config, count := golang.Language.Config(), new(int)
	parse := config.Parse
	config.Parse = func(p *parser.Parser) { *count++; parse(p) }
	return parser.New(config), count
}

func TestManyMatchesCostFewParses(t *testing.T) {
	nest := func(open string, n int) string {
		return "_ = " + strings.Repeat(open, n) + "0" + strings.Repeat(")", n)
	}
	for name, c := range map[string]struct {
		pattern, template, src, want string
		parses                       int
	}{
		"nested":      {"g($X)", "h(1, $X)", nest("g(", 5000), nest("h(1, ", 5000), 2},
		"chain":       {"$A + $B", "$A - $B", "_ = 1" + strings.Repeat("+1", 20_000), "_ = 1" + strings.Repeat("-1", 20_000), 2},
		"parentheses": {"g($X)", "$X * 2", strings.Repeat("_ = 1 + g(a + b)\n", 500), strings.Repeat("_ = 1 + (a + b) * 2\n", 500), 70},
		"skips":       {"g()", "x := 1", strings.Repeat("g()\nh(g())\n", 300), strings.Repeat("x := 1\nh(g())\n", 300), 150},
	} {
		lang, parses := parseCounter()
		r := rewriteAll(t, lang, c.pattern, c.template, goBody(c.src))
		assert.True(t, goBody(c.want) == r.Root.FullText(), name)
		assert.LessOrEqual(t, *parses, c.parses, name)
	}

	r := rewriteAll(t, json.Language, "[$X]", "[$X, $X]", strings.Repeat("[", 100)+"0"+strings.Repeat("]", 100))
	assert.Len(t, r.Rewritten, 10)
	assert.Len(t, r.Skipped, 90)
}
