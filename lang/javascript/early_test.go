package javascript_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

func parse(t *testing.T, lang *parser.Language, src string) red.Node {
	t.Helper()
	root, err := lang.Parse(src)
	require.NoError(t, err)
	return root
}

// Each case has "‸" before its one mistake, if it has any.
func TestEarlyErrors(t *testing.T) {
	espree := referenceParser(t, "espree")
	for _, marked := range []string{
		"({a = 1} = b); [{c = 1}, ...{d = 1}] = e; for ({f = 1} of g);", "f({a ‸= 1})", "[{a ‸= 1}.b] = c",
		"[a = {b ‸= 1}] = c",
		"({__proto__: a, __proto__: b} = c)", `a = {__proto__: a, ‸"__proto__": b}`,
		"class A extends B { constructor(a = super()) { () => super(super.a) } b = super.b; static { super.c } }",
		"class A { constructor() { ‸super() } }", "class A extends B { f() { ‸super } }",
		"a = {f() { function g() { ‸super.a } }}",
		"class A extends B { constructor() { class C { [super()]() {} } } }", "a = {[‸super.a]() {}}",
		"class A { constructor() {} ‸'constructor'() {} }", "class A { static constructor() {} constructor() {} }",
		"class A { a = () => ‸arguments }", "class A { [arguments] = function () { arguments } }",
		"a = 010 + '\\1'; with (a) delete b", "'use strict'; a = ‸010", "export default ‸'\\08'",
		`export default '\\1\0'`,
		"function f() { ‸'\\1'; 'use strict' }", "function f(a = 1) { ‸'use strict' }", "f(); 'use strict'; a = 010",
		"class A { f() { ‸with (a); } }", "import a from 'a'; ‸eval = 1", "import {eval as a, static as b} from 'a'",
		"export const a = {static: b.package, await() {}}, c = <public let='1' />", "export {}; var ‸package",
		"let ‸let",
		"return", "export {}; ‸return", "class A { static { ‸return } }", "await a", "await (a); with (a);",
		"var await",
		"async function f(a = ‸await b) {}", "export {‸if}", "export {if, 'a'} from 'a'",
		"a: b: for (;;) { continue a; c: break c }", "a: for (;;) () => { break ‸a }", "‸break",
		"switch (a) { case 1: break; default: ‸continue }", "a: ‸a: ;", "a: ; a: ;", "for (;;) a: { continue ‸a }",
		"a = {set b(‸...c) {}}", "‸const a", "for (const a of b);", "for (‸let.a of b);", "‸a?.b.c = 1", "(a?.b).c = 1",
		"a?.b‸`c`", "var ‸\\u0069f", "a.\\u0069f", "a = ‸/(/", "a = /{]\\k\\8(?=a)*/", "a = ‸/{/u",
		"a = /[\\p{L}--[a-z]]/v",
		"(a, ‸a) => a", "({a, b: [c, ...‸a]}) => a", "a = {f(b, ‸b) {}}", "function f(a, a) {}", "(a, {a: b}, c = a) => a",
		"‸import()", "import(‸...a)", "import(a, b,)", "new a‸?.b()", "new a‸?.()", "new a()?.b",
		"class A { #x; f() { super.‸#x } }", "class A { f() { ‸super?.x } }", "{ ‸using f; }", "for (using a of b);",
		"for (‸using a in b);", "var {‸...{z}} = o", "({‸...[z]} = o)", "var [...{z}] = o",
	} {
		src := strings.Replace(marked, "‸", "", 1)
		root := parse(t, javascript.Language, src)
		require.Empty(t, root.Diagnostics(), src)
		var shown string
		for _, d := range javascript.Check(root) {
			shown += src[:d.Span.Start] + "‸" + src[d.Span.Start:]
		}
		assert.Equal(t, marked != src, espree.Complaint("a.js", src) != "", src)
		assert.Equal(t, marked != src, shown == marked && shown != "", "%s gives %s", marked, shown)
		assert.Equal(t, marked == src, shown == "", "%s gives %s", marked, shown)
	}
}

func TestGoals(t *testing.T) {
	const script, commonJS, module = javascript.Script, javascript.CommonJS, javascript.Module
	for src, valid := range map[string]javascript.Goal{
		"a": script | commonJS | module, "return": commonJS, "new.target": commonJS, "010": script | commonJS,
		"import.meta": module, "await a": module, "for await (a of b);": module, "export {}": module,
		"<!-- a\nb": script | commonJS, "a\n--> b": script | commonJS, "await (a)": script | commonJS | module,
	} {
		for _, goal := range []javascript.Goal{script, commonJS, module} {
			assert.Equal(t, valid&goal != 0, goal.Check(parse(t, javascript.Language, src)) == nil, "%q as %d", src, goal)
		}
	}
}

func TestEarlyErrorsOfTypeScript(t *testing.T) {
	for src, count := range map[string]int{
		"export const a: number; export function f(package: 1, ...arguments: []): void":               0,
		"class A extends B { constructor(); constructor(a?: 1) { super(); super.f<T>() } }":           0,
		"const c: number; function f() { const d: 1 } declare const e: 1; namespace N { const g: 1 }": 2,
		"f({a = 1}); break; return": 3,
	} {
		assert.Len(t, javascript.Check(parse(t, javascript.TypeScript, src)), count, src)
	}
}

// TypeScript leaves early errors to its checker.
func TestEarlyErrorsInRealFilesAreTheReferences(t *testing.T) {
	cmd := testenv.Node(t, "testdata/reference.cjs")
	cmd.Args = append(cmd.Args, "checker")
	checker, espree := testenv.Ask[reference.Question, struct{ Lines []int }](t, cmd), referenceParser(t, "espree")
	paths, rejected := realFiles(t, 400, append(ofTypeScript, ofJavaScript...)), 0
	for _, path := range paths {
		src := testenv.Read(t, path)
		root := parse(t, languageOf(path), src)
		mistakes := javascript.Check(root)
		if root.HasErrors() || mistakes == nil {
			continue
		}
		rejected++
		if languageOf(path) == javascript.Language {
			assert.NotEmpty(t, espree.Complaint(path, src), "%s: %v", path, mistakes[0])
			continue
		}
		lines := checker(reference.Question{Path: path, Text: src}).Lines
		for _, d := range mistakes {
			assert.True(t, slices.ContainsFunc(lines, isNear(root, d.Span)), "%s:%v: %v", path, root.Location(d.Span.Start), d)
		}
	}
	t.Logf("%d of %d files have only early errors", rejected, len(paths))
}

// With the flag v, holly only promises to take what is valid.
func TestRandomRegexesGetEspreesVerdict(t *testing.T) {
	espree, rng := referenceParser(t, "espree"), rand.New(rand.NewPCG(1, 1))
	pieces := strings.Fields(`a z 1 - -- && ( ) ) (?: (?= (?<! (?i: (?i-i: (? [ [ [^ ] ] { } {2} {2,1} {1,} * + ? | ^ $ . 😀 \b \d
		\1 \0 \07 \8 \c \cA \c1 \x4 \x41 \u0041 \uD83D \uDE00 \u{1F600} \u{110000} \k \k<n> \p{L} \p \- \a \/ \q{a|b} \n`)
	for range testenv.Steps(t, 4000) {
		pattern := []string{"a", "(?<n>a)", "["}[rng.IntN(3)]
		for range 1 + rng.IntN(5) {
			pattern += pieces[rng.IntN(len(pieces))]
		}
		flags := []string{"", "u", "v"}[rng.IntN(3)]
		src := "/" + pattern + []string{"", "]"}[rng.IntN(2)] + "/" + flags
		complaint, mistakes := espree.Complaint("a.js", src), javascript.Check(parse(t, javascript.Language, src))
		if complaint == "" || flags != "v" {
			assert.Equal(t, complaint == "", mistakes == nil, "%s: %s%v", src, complaint, mistakes)
		}
	}
}
