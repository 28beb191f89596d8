package rewrite_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/rewrite"
)

// A nameCase is a rule, as "PATTERN -> TEMPLATE". With no want, the text stays as it is.
type nameCase struct{ rule, src, want, skipped string }

// checkNames also checks that an unsafe template skips none of the cases.
func checkNames(t *testing.T, lang *parser.Language, format string, cases []nameCase) {
	for _, c := range cases {
		t.Run(c.rule, func(t *testing.T) {
			pattern, text, _ := strings.Cut(c.rule+" ", " -> ")
			p, root, matches := findAll(t, lang, pattern, fmt.Sprintf(format, c.src))
			template, err := p.Template(text)
			require.NoError(t, err)
			o, err := template.Apply(root, matches)
			require.NoError(t, err)
			var details []string
			for _, skip := range o.Skipped {
				details = append(details, skip.Detail)
			}
			assert.Equal(t, c.skipped, strings.Join(details, "; "), c.src)
			assert.Equal(t, fmt.Sprintf(format, cmp.Or(c.want, c.src)), o.Root.FullText())

			o, err = template.Unsafe().Apply(root, matches)
			require.NoError(t, err)
			assert.Empty(t, o.Skipped)
			assert.NotEmpty(t, o.Rewritten)
		})
	}
}

const inGoFunc = "package p; func f(p T) { %s }"

func TestNamesKeepTheirMeaning(t *testing.T) {
	const unwrap, other = "if true { $$$B } -> $$$B", " would refer to something else"
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{unwrap, "if true { x := 1; g(x) }; h()", "x := 1; g(x); h()", ""},
		{unwrap, "{ if true { p := 1; g(p) }; g(p) }", "", "p" + other},
		{unwrap, "var x T; if true { var x U; g(x) }; _ = 1", "", "x would be declared twice"},
		{unwrap, "if true { var x U; g(x) }; var x T", "", "x would be declared twice"},
		{"any -> interface{}", "any := 1; g(any)", "", "any is not the builtin here; any is not the builtin here"},
		{"len($S) == 0 -> $S == nil", "len := g; _ = len(p) == 0", "", "len is not the builtin here"},
		{"len := $V; g(len) -> g($V)", "len := 1; g(len)", "g(1)", ""},
		{"$X := 1 -> ", "x := 1; g(x)", "", "x would refer to nothing"},
		{"$X := $X -> ", "{ p := p; g(p) }", "", "p" + other},
		{"$X = 1 -> $X := 1", "{ p = 1; g(p) }", "", "p would be declared anew"},
		{"$X := 1 -> $X = 1", "{ p := 1; g(p) }", "", "p" + other},
		{"$X := 1 -> var $X = 1", "x := 1; g(x)", "var x = 1; g(x)", ""},
		{"var $X T; $X = $V -> $X := T($V)", "var x T; x = 1; g(x)", "x := T(1); g(x)", ""},
		{"var $X T; $X = $V -> $X := T($V)", "{ var p T; p = p; g(p) }", "", "p" + other},
		{"$A; g($$$X) -> g($$$X); $A", "{ var p int; g(p) }", "", "p" + other},
		{"old -> renamed", "old := 1; g(old)", "renamed := 1; g(renamed)", ""},
		{"todo() -> p", "g(todo())", "g(p)", ""},
		{"todo() -> later", "g(todo())", "g(later)", ""},
		{"size($X) -> len($X)", "g(size(a)); { len := 1; g(len, size(b)) }",
			"g(len(a)); { len := 1; g(len, size(b)) }", "len is not the builtin here"},
		{"size($X) -> func(len F) { len($X) }", "g(size(a))", "g(func(len F) { len(a) })", ""},
		{"a.$F() -> $F(a)", "a.p()", "p(a)", ""},
	})
}

func TestAVariableIsRenamedEverywhereOrNowhere(t *testing.T) {
	for lang, cases := range map[*parser.Language][][2]string{
		golang.Language: {
			{"package p; func f(a T) { g(a); { b := 2; g(a, b) } }"},
			{"package p; var b T; func f(a T) { g(a, b) }"},
			{"package p; func f(a, b T) { g(a) }"},
			{"package p; var a T; func f(b T) { g(a) }; func h() { g(a) }"},
			{
				"package p; func f(a T) { g(a); { b := 2; g(b) } }; func h(a T) { func(b T) { g(a) }() }",
				"package p; func f(b T) { g(b); { b := 2; g(b) } }; func h(a T) { func(b T) { g(a) }() }",
			},
			{"package p; func f(b T) { g(a) }", "package p; func f(b T) { g(b) }"},
		},
		python.Language: {
			{"def f():\n    a = 1\n    a += 1\n    return [a for b in c]\n"},
			{"def f():\n    a = 1\n    b = 2\n    g(a, b)\n"},
			{"def f(a):\n    a = g(a)\n    return a\n", "def f(b):\n    b = g(b)\n    return b\n"},
		},
		javascript.Language: {
			{"let a = 1; g(a, b => ({a}));"},
			{"function f() { var a; var b; g(a, b) }"},
			{"var a; var b; g(a, b);"},
			{"let {a} = o; g({a});", "let {a: b} = o; g({a: b});"},
		},
	} {
		for _, c := range cases {
			o := rewriteAll(t, lang, "a", "b", c[0])
			assert.Equal(t, cmp.Or(c[1], c[0]), o.Root.FullText())
			for _, skip := range o.Skipped {
				assert.ErrorIs(t, skip, rewrite.ErrName)
			}
		}
	}
}

func TestJumpsKeepTheirTarget(t *testing.T) {
	const toIf, other = "switch { case $C: $$$B } -> if $C { $$$B }", " would refer to something else"
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{toIf, "for { switch { case a: break } }", "", "break" + other},
		{toIf, "switch { case a: break }", "", "break would refer to nothing"},
		{toIf, "L: for { switch { case a: g(); continue; break L } }", "L: for { if a { g(); continue; break L } }", ""},
		{"if $C { $$$B } -> for $C { $$$B }", "for { if a { continue } }", "", "continue" + other},
		{"for range 1 { $$$B } -> for { $$$B; break }", "for range 1 { break }", "for { break; break }", ""},
		{"lock(); $$$B; unlock() -> with(func() { $$$B })", "lock(); return; unlock()", "", "return" + other},
		{"lock(); $$$B; unlock() -> with(func() { $$$B })", "lock(); defer g(); unlock()", "", "defer" + other},
		{"lock(); $$$B; unlock() -> with(func() { $$$B })", "L: g(); lock(); goto L; unlock()", "", "L would be left unused"},
		{"func() { $$$B }() -> { $$$B }", "func() { return }()", "", "return" + other},
		{"stop() -> break", "for { stop() }; stop()", "for { break }; stop()",
			"the template's break would have nothing to leave"},
	})
}

func TestALocalIsNotLeftUnused(t *testing.T) {
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{"log($$$) -> ", "x := 1; log(x); log(x); log(p)", "x := 1; log(x)", "x would be left unused"},
		{"log($$$) -> ", "x := 1; log(x); x = 2", "", "x would be left unused"},
		{"log($$$) -> ", "x := 1; log(p); g()", "x := 1; g()", ""},
		{"break $_ -> break", "L: for { break L }", "", "L would be left unused"},
		{"for i := 0; i < $N; i++ { $$$B } -> for i := range $N { $$$B }", "for i := 0; i < n; i++ { g() }", "",
			"i would be left unused"},
	})
}

func TestEffectsKeepTheirCount(t *testing.T) {
	const square, twice = "sq($X) -> $X * $X", ", and the template writes it twice and not once"
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{square, "_ = sq(g())", "", "$X holds g()" + twice},
		{square, "_ = sq(<-c)", "", "$X holds <-c" + twice},
		{square, "_ = sq(int(len(p)))", "_ = int(len(p)) * int(len(p))", ""},
		{"both($F) -> h($F, $F)", "both(func() { g() })", "h(func() { g() }, func() { g() })", ""},
		{"$X + $X -> 2 * $X", "_ = g() + g()", "", "$X holds g(), and the template writes it once and not twice"},
		{"h($A, $B) -> h($A)", "h(1, g())", "", "$B holds g(), and the template drops it"},
		{"h($A, $_) -> h($A)", "h(1, g())", "h(1)", ""},
		{"h($A) -> ", "h(g()); k()", "k()", ""},
		{"for $I := 0; $I < $N; $I++ { $$$B } -> for range $N { $$$B }", "for i := 0; i < g(); i++ { h() }", "",
			"$N holds g(), and the template moves it out of a loop's condition"},
		{"for range $N { $$$B } -> for i := 0; i < $N; i++ { $$$B }", "for range g() { h() }", "",
			"$N holds g(), and the template moves it into a loop's condition"},
	})
}

func TestEffectsKeepTheirOrder(t *testing.T) {
	const deferred = "$M.Lock(); $$$B; $M.Unlock() -> $M.Lock(); defer $M.Unlock(); $$$B"
	const swap, swapped = "h($A, $B) -> h($B, $A)", "$A holds a() and $B holds b(), and the template changes their order"
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{swap, "h(a(), b())", "", swapped},
		{swap, "h(p.a.Pop(), p.b)", "h(p.b, p.a.Pop())", ""},
		{deferred, "p.mu.Lock(); p.n++; p.g(); p.mu.Unlock()", "p.mu.Lock(); defer p.mu.Unlock(); p.n++; p.g()", ""},
		{deferred, "p.Lock(); p.n++; p.Unlock()", "p.Lock(); defer p.Unlock(); p.n++", ""},
		{deferred, "p.mu.Lock(); p = q; p.mu.Unlock()", "", "$$$B holds p = q and $M holds p, and the template changes their order"},
		{swap, "h(<-p, len(p))", "", "$A holds <-p and $B holds p, and the template changes their order"},
		{swap, "h(p.Pop(), p.Size)", "", "$A holds p.Pop() and $B holds p, and the template changes their order"},
		{swap, "h(a(), 1); h(len(p), b())", "h(1, a()); h(b(), len(p))", ""},
		{swap, "h(a(), func() { b() })", "h(func() { b() }, a())", ""},
		{"h($A, $C, $B) -> $B.h($A, $C)", "h(a(), 1, b())", "", swapped},
		{"h($A, $C, $B) -> $C.h($A, $B)", "h(a(), c, b())", "c.h(a(), b())", ""},
		{"h($A, $$$) -> k($$$, $A)", "h(a(), 1, b())", "",
			"$A holds a() and $$$ holds b(), and the template changes their order"},
		{"h($A, func() { $B }) -> h(func() { $B }, $A)", "h(a(), func() { b() })", "h(func() { b() }, a())", ""},
		{"if !$C { $A } else { $B } -> if $C { $B } else { $A }", "if !c() { a() } else { b() }",
			"if c() { b() } else { a() }", ""},
	})
	checkNames(t, python.Language, "%s\n", []nameCase{
		{"pick($C, $A, $B) -> $A if $C else $B", "pick(c(), a(), b())", "a() if c() else b()", ""},
		{swap, "h(x, (x := 1))", "", "$A holds x and $B holds x := 1, and the template changes their order"},
		{swap, "h(x[0].pop(), x)", "", "$A holds x[0].pop() and $B holds x, and the template changes their order"},
		{swap, "import np\nh(np.zeros(3), np.int8)", "import np\nh(np.int8, np.zeros(3))", ""},
		{swap, "h(x, a(x=x))", "h(a(x=x), x)", ""},
		{"$A and $B -> $A if $B else None", "a() and b()", "", swapped},
		{"for $X in $A: r.append($B) -> r.extend($B for $X in $A)", "for x in a(): r.append(b())",
			"r.extend(b() for x in a())", ""},
		{"put($A, $B) -> d[$A] = $B", "put(a(), b())", "", swapped},
	})
	checkNames(t, javascript.Language, "%s;", []nameCase{
		{"!$C ? $A : $B -> $C ? $B : $A", "!c() ? a() : b()", "c() ? b() : a()", ""},
		{"$A > $B -> $B < $A", "a() > b()", "", swapped},
	})
}

func TestOnlyTheMatchAtFaultIsSkipped(t *testing.T) {
	checkNames(t, golang.Language, inGoFunc, []nameCase{
		{"if true { $$$B } -> $$$B", "{ if true { if true { g() }; p := 1; g(p) }; g(p) }; if true { h() }",
			"{ if true { g(); p := 1; g(p) }; g(p) }; h()", "p would refer to something else"},
		{"if true { $$$B } -> $$$B", "if true { var x T; g(x) }; if true { var x U; g(x) }",
			"var x T; g(x); if true { var x U; g(x) }", "x would be declared twice"},
	})
}

func TestUnsafeRemovesACondition(t *testing.T) {
	p, root, matches := findAll(t, golang.Language, "step()", goBody("for step() {\n}\n// why\nstep()"))
	template, err := p.Template("")
	require.NoError(t, err)
	o, err := template.Unsafe().Apply(root, matches)
	require.NoError(t, err)
	assert.Equal(t, goBody("for {\n}\n// why\nstep()"), o.Root.FullText())
	require.Len(t, o.Skipped, 1)
	assert.ErrorIs(t, o.Skipped[0], rewrite.ErrComment)
}

func TestNamesInOtherLanguages(t *testing.T) {
	checkNames(t, graphql.Language, "%s", []nameCase{
		{"fragment $F on T { $$$ } -> ", "{ ...A } fragment A on T { a } fragment B on T { b }",
			"{ ...A } fragment A on T { a }", "A would refer to nothing"},
		{"query Q($$$) { $$$S } -> query Q { $$$S }", "query Q($v: ID) { a(b: $v) }", "", "v would refer to nothing"},
		{"query Q($$$) { $$$S } -> query Q { $$$S }", "query Q($v: ID) { ...F } fragment F on T { a(b: $v) }", "",
			"v may be in use elsewhere, and would refer to nothing"},
	})
	checkNames(t, grammar.Language, "holly 1; %s", []nameCase{
		{`token $T = "t"; -> `, `rule A = B; token B = "t"; token C = "t";`, `rule A = B; token B = "t";`,
			"B would refer to nothing"},
	})
	toyC, err := grammar.Load(testenv.Read(t, "../examples/toyc/toyc.holly"), grammar.Funcs{})
	require.NoError(t, err)
	checkNames(t, toyC.Language, "int f(int t) { %s }", []nameCase{
		{"swap($A, $B); -> { int t = $A; $A = $B; $B = t; }", "swap(a, t);", "", "t would refer to something else"},
		{"sq($X) -> $X * $X", "sq(t = 1);", "", "$X holds t = 1, and the template writes it twice and not once"},
	})
}

func TestTheGrammarOfTheManualChecksNames(t *testing.T) {
	text := regexp.MustCompile("(?s)```holly\n(.*?)```").FindStringSubmatch(testenv.Read(t, "../docs/names.md"))[1]
	script, err := grammar.Load(text, grammar.Funcs{})
	require.NoError(t, err)
	checkNames(t, script.Language, "%s", []nameCase{
		{"while once do $$$B end -> $$$B", "while a do while once do break; end end", "",
			"break would refer to something else"},
		{"say($X) -> print($X)", "fun f(print) say(a) end say(b)", "fun f(print) say(a) end print(b)",
			"print is not the builtin here"},
	})
}

func TestManySkippedNamesCostFewParses(t *testing.T) {
	lang, parses := parseCounter()
	r := rewriteAll(t, lang, "swap($A)", "{ t := $A; g(t, $A) }", goBody(strings.Repeat("swap(t)\nswap(a)\n", 2000)))
	assert.Len(t, r.Rewritten, 2000)
	assert.Len(t, r.Skipped, 2000)
	assert.LessOrEqual(t, *parses, 3)
}
