package javascript_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/namecases"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/scope"
)

func TestMeanings(t *testing.T) {
	namecases.Meanings(t, javascript.Language,
		"function f() { a«1»; g«2»(); b«-»; { var a«1»; let b«3»; b«3» } function g«2»() {} Map«b» }",
		"let x«1»; function f(a«2» = x«1», b = a«2») { var x«3», a«2»; x«3» }",
		"(function f«1»() { f«1» }); (function f«2»() { var f«3»; f«3» }); (class A«4» extends A«4» {}); f«-»",
		"let {a«1», b«?»: [c«2», ...d«3»], [a«1»]: e = c«2»} = {a«1», d«?»: d«3»};",
		"a«1» => a«2» => a«2»; A«3» => class A«4» { m() { A«4» } }; () => function«5» () { this«5» }",
		"let e«1»; try {} catch ({e«2»}) { e«2» } switch (e«1») { case e«3»: let e«3» }",
		"a«1»: for«2» (;;) { switch«3» (a«-») { default: break«3»; continue«2»; break a«1» } }",
		"function«1» f() { this«1»; () => [this«1», arguments«1», new«1».target]; } this«-»",
		"function«1» f() { class A { [this«1».a]() {} b«2» = super«2».b; #c«3»; static«4» { this«4».#c«3» } } }",
		"let a«1»; with (a«1») { a«?»; let b«2»; b«2» } function f(c«3») { eval(s); a«?»; c«3» }",
		`import a«1», {b«?» as c«2»} from "m"; export {a«1» as c«?», c«2»}; export {a«?»} from "m"`,
		"let a«1», B«2»; <a«?» B«?»={a«1»}><B«2»></B«2»><a«1».B«?»/></a«?»>",
	)
	namecases.Meanings(t, javascript.TypeScript,
		"type A«1» = string«b»; function f(A«2»: A«1»): typeof A«2» { let b: A«1» = A«2» }",
		"interface A«1» {} interface A«1» {} class A«1» {} namespace A«1» {} let a: A«1».B«?» = new A«1»",
		"function f«1»<T«2»>(a: T«2»): void; function f«1»<T«3»>(a: T«3») { f«1» }",
		"namespace Map«1» { export type A = 1 } let a: Map«1».A = Map«b».a",
		`import type {A«1»} from "m"; const A«1»: A«1» = 1`,
		"type U«1» = 1; type A<T> = U«1» extends (a: infer U«2») => U«1» ? U«2» : U«1»",
		"type K«1» = 1; type A = {[K«2» in K«2» as K«2»]: K«2»} | K«1»; enum E { a«3», b = a«3» } a«-»",
	)
}

func TestRename(t *testing.T) {
	namecases.Renames(t, javascript.Language, []namecases.Rename{
		{Source: "let {«a = 1} = c; ({a} = {a, d: a.a})", Want: "let {a: b = 1} = c; ({a: b} = {a: b, d: b.a})"},
		{Source: `import {«a} from "m"; export {a, a as c}`, Want: `import {a as b} from "m"; export {b as a, b as c}`},
		{Source: `var «a; \u0061; { var a }`, Want: "var b; b; { var b }"},
		{Source: "«a: for (;;) break a", Want: "b: for (;;) break b"},
		{Source: "let «A; <A></A>", Err: scope.ErrCapture},
		{Source: "let «a; with (c) a", Err: scope.ErrUnsure},
		{Source: "function f(«a) { () => eval(s) }", Err: scope.ErrUnsure},
		{Source: "function f() { { function «a() {} } a() }", Err: scope.ErrUnsure},
		{Source: "try {} catch («a) { var a = 1 }", Err: scope.ErrUnsure},
		{Source: "function f(«a, a) { a }", Err: scope.ErrUnsure},
		{Source: "{ let b; { var «a } }", Err: scope.ErrClash},
		{Source: "function f(«a) { var b }", Err: scope.ErrClash},
		{Source: "«a: for (;;) b: for (;;) c()", Err: scope.ErrClash},
	})
	namecases.Renames(t, javascript.TypeScript, []namecases.Rename{
		{Source: "type «A = 1; const A: A = 1; export {A}", Want: "type b = 1; const b: b = 1; export {b as A}"},
		{Source: "class A { constructor(private «a) {} }", Err: scope.ErrUnsure},
		{Source: "namespace N { export const «a = 1 } N.a", Err: scope.ErrUnsure},
		{Source: "interface A<«T> {} interface A<T> {}", Err: scope.ErrUnsure},
		{Source: "type «A = 1; type C = D extends [infer b extends A] ? 1 : 2", Err: scope.ErrUnsure},
		{Source: "enum E { «a } E.a", Err: scope.ErrUnsure},
	})
}

func TestRewritesKeepNames(t *testing.T) {
	const function, arrow = "function ($$$A) { $$$B }", "($$$A) => { $$$B }"
	const loop, each = "for (const $X of $Y) { $$$B }", "$Y.forEach(($X) => { $$$B });"
	namecases.Rewrites(t, javascript.Language, []namecases.Rewrite{
		{function, arrow, "f(function (a) { return function g() { this } })", ""},
		{function, arrow, "f(function (a) { return this })", "this would refer to nothing"},
		{function, arrow, "function g() { f(function (a) { arguments }) }", "arguments would refer to something else"},
		{function, "async function ($$$A) { $$$B }", "f(function (a) { var b; return this })", ""},
		{"function ($A) { $$$B }", "$A => { $$$B }", "f(function (a) { return a })", ""},
		{loop, each, "for (const a of b) { for (;;) break }", ""},
		{loop, each, "function f() { for (const a of b) { return } }", "return would refer to something else"},
		{loop, each, "for (const a of b) { var c } c", "c would refer to nothing"},
		{"var $A = $B", "let $A = $B", "function f() { for (var i = 0; i < 1; i++); for (var i = 0; ; ) g(i) }", ""},
		{"var $A = $B", "let $A = $B", "function f() { for (var i = 0; i < 1; i++); g(i) }", "i would refer to nothing"},
		{"var $A = $B", "let $A = $B", "f(a); var a = 1", "a would be used before it has a value"},
		{"var $A = $B", "let $A = $B", "function f(a) { var a = 1 }", "a would be declared"},
		{"let $A = $B", "const $A = $B", "let a = 1; a.b = 2", ""},
		{"let $A = $B", "const $A = $B", "let a = 1; function f() { [a] = b }", "a would be a constant"},
		{"f($A);", "var tmp = $A;", "{ let tmp; { f(1); } }", "tmp would be declared twice"},
		{"f($A);", "var tmp = $A;", "function g(tmp) { f(1); return tmp }", "the template would overwrite it"},
		{"f($A);", "{ const tmp = 1; g($A); }", "f(tmp);", "tmp would refer to something else"},
		{"f($A)", "Object.keys($A)", "(Object) => f(a)", "Object is not the builtin here"},
		{"f(string)", "g(string)", "(string) => f(string)", ""},
		{"sq($A)", "$A * $A", "sq(-Math.abs(a))", ""},
		{"sq($A)", "$A * $A", "sq(a = () => f())", "writes it twice"},
		{"f();", "a: for (;;) break a;", "a: for (;;) f();", "a would be declared twice"},
		{"f();", "a: for (;;) break a;", "a: for (;;) g(() => { f(); }); f();", ""},
		{"f($A)", "g($A)", "f(1); await a", ""},
	})
}

func TestAFunctionStaysHoistedForOneThatRunsEarlier(t *testing.T) {
	const early, f = "f would be used before it has a value", "\nfunction f() { return 1 }\n"
	var cases []namecases.Rewrite
	for src, want := range map[string]string{
		"g(); function g() { f() }" + f:                               early,
		"g();" + f + "function g() { h() } function h() { g(f) }":     early,
		"function outer() { g();" + f + "function g() { f() } }":      early,
		"const g = () => f(); [1].map(g);" + f:                        early,
		"[1].map(() => f());" + f:                                     early,
		"(function g() { f() })();" + f:                               early,
		"const o = { m() { f() } }; o.m();" + f:                       early,
		"class A { a = f() } new A();" + f:                            early,
		"class A { static a = f() }" + f:                              early,
		"class A { static { f() } }" + f:                              early,
		"class A { #a() { f() } b() { this.#a() } } new A().b();" + f: early,
		"const { g } = { g() { f() } }; g();" + f:                     early,
		"{ g(); function g() { f() } }" + f:                           early,
		"function g() { f() }" + f + "g()":                            "",
		"function g() { h() } function h() { g(f) }" + f + "g()":      "",
		"const g = () => f();" + f + "g()":                            "",
		"class A { a = f(); b() { f() } }" + f + "new A()":            "",
		"export function g() { return () => f() }" + f:                "",
		"g(); function g() {}" + f + "[1].map(() => f())":             "",
	} {
		cases = append(cases, namecases.Rewrite{"function f() { $$$B }", "const f = () => { $$$B };", src, want})
	}
	namecases.Rewrites(t, javascript.Language, cases)
}

func TestNamesTakeLinearWork(t *testing.T) {
	for _, shape := range []struct{ first, each, last string }{
		{"", "function f%[1]d(a) { return f%[1]d(a) }\n", ""},
		{"(function () {", "{ var a%d = a0; let b = this }\n", "})()"},
		{"class A {", "#a%d = () => this.#a0;\n", "}"},
	} {
		namecases.Linear(t, javascript.Language, func(count int) string {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, shape.each, i)
			}
			return shape.first + text.String() + shape.last
		})
	}
}

func TestAQuestionReadsOneDeclaration(t *testing.T) {
	root, err := javascript.Language.Parse(strings.Repeat("const f = (a) => "+strings.Repeat("a + ", 50)+"a\n", 1000))
	require.NoError(t, err)
	assert.Less(t, namecases.CountBound(javascript.Language, root, root.Span().End-2), 1100)
}
