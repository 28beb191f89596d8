package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite"
)

func checkAll(t *testing.T, lang *parser.Language, cases []templateCase) {
	for _, c := range cases {
		c.check(t, lang, asLines)
	}
}

func TestCodeKeepsItsValueInAndOutOfJSX(t *testing.T) {
	shape := rewrite.ErrShape
	checkAll(t, javascript.Language, []templateCase{
		{"<T id=$V/>", "t($V)", `<T id={x}/>; <T id="a"/>;`, `<T id={x}/>; t("a");`, shape},
		{"<T id={$V}/>", "t($V)", "<T id={{x}}/>;", "t({x});", nil},
		{"<T>$V</T>", "t($V)", "<T>{x}</T>;", "", shape},
		{"<T>$$$V</T>", "h(T, $$$V)", "<T><a/>{x}</T>;", "", shape},
		{"<T>$$$V</T>", "h(T, $$$V)", "<T>a</T>;", "", shape},
		{"t($V)", "<T id=$V/>", "t({x});", "", shape},
		{"t($$$V)", "<T>$$$V</T>", "t({x});", "", shape},
		{"<T id=$V/>", "<U>$V</U>", "<T id={x}/>;", "<U>{x}</U>;", nil},
		{"<T id=$V/>", "<U>$V</U>", `<T id="x"/>;`, "", shape},
		{"<p a=$V/>", "<p a={t($V)}/>", `<p a="C:\new"/>; <p a="b & c"/>;`, `<p a="C:\new"/>; <p a={t("b & c")}/>;`, shape},
		{"<p a=$V/>", "<p a={t($V)}/>", `<p a="&amp;"/>;`, "", shape},
		{"a={$V}", "a=$V", `<p a={"a\nb"} a={"&lt;"} a={"b"}/>;`, `<p a={"a\nb"} a={"&lt;"} a="b"/>;`, shape},
		{"h($T)", "<$T/>", "h(foo); h(Foo); h(null);", "h(foo); <Foo/>; h(null);", shape},
		{"<$T/>", "h($T)", "<div/>; <Foo/>; <a.b/>;", "<div/>; h(Foo); h(a.b);", shape},
		{"<Foo/>", "<div/>", "<Foo/>;", "<div/>;", nil},
		{"<Foo $$$V/>", "h(Foo, {$$$V})", "<Foo disabled/>;", "", shape},
		{"h({$$$V})", "<Foo $$$V/>", "h({a, b});", "", shape},
	})
}

func TestAValueDoesNotBecomeACapture(t *testing.T) {
	const head = "match a:\n    case "
	checkAll(t, python.Language, []templateCase{
		{"404", "GONE", head + "404: f(404)", head + "404: f(GONE)", rewrite.ErrShape},
		{"'a'", "A", head + "['a', 1] | B(c='a'): pass", "", rewrite.ErrShape},
		{"None", "A | B", head + "None: pass", "", rewrite.ErrShape},
		{"404", "Status.GONE", head + "404: pass", head + "Status.GONE: pass", nil},
		{"b", "c", head + "[b]: pass", head + "[c]: pass", nil},
		{"if $A == $V: $$$B", "match $A:\n    case $V: $$$B", "if a == B: pass", "", rewrite.ErrShape},
	})
}

func TestARewriteAddsNoMistake(t *testing.T) {
	invalid := rewrite.ErrSyntax
	checkAll(t, javascript.Language, []templateCase{
		{"let $$$A", "const $$$A", "let a = 1; let c; let d = 2;", "const a = 1; let c; const d = 2;", invalid},
		{"foo($A)", "super.foo($A)", "function f() { foo(1) }", "", invalid},
		{"foo($A)", "await bar($A)", "async function f(a = foo(1)) {}", "", invalid},
		{"mode()", "0755", "export default mode();", "", invalid},
		{"mode()", "0755", "f(mode());", "f(0755);", nil},
		{"const $A = require($S)", "import $A from $S", "const a = require('a');\nf(0755);", "", invalid},
		{"function ($$$P) { $$$B }", "($$$P) => { $$$B }", "k = function (a, a) {};", "", invalid},
		{"load($$$A)", "import($$$A)", "load(); load(a); load(...b);", "load(); import(a); load(...b);", invalid},
		{"f($A)", "g(1, $A)", "export {}; f(0755); 0644;", "export {}; g(1, 0755); 0644;", nil},
		{"0755", "0644", "export {}; f(0755);", "export {}; f(0644);", nil},
	})
	checkAll(t, javascript.TypeScript, []templateCase{
		{"let $$$A", "const $$$A", "export let c: A; declare let d: A;", "export let c: A; declare const d: A;", invalid},
		{"A", "B", "export const c: A;", "export const c: B;", nil},
	})
	checkAll(t, python.Language, []templateCase{
		{"open($$$A)", "open($$$A, mode='r')", "open(f, mode='w')\nopen(g)", "open(f, mode='w')\nopen(g, mode='r')", invalid},
		{"f($$$A)", "g($$$A)", "f(a=1, a=2)", "g(a=1, a=2)", nil},
		{"g($A)", "yield from $A", "async def f(): g(a)\ndef h(): g(a)", "async def f(): g(a)\ndef h(): yield from a", invalid},
		{"def $F(): $$$B", "async def $F(): $$$B", "def f(): yield from a", "", invalid},
		{"g()", "(n := 1)", "[a for a in g()]\n[a for a in b if g()]", "[a for a in g()]\n[a for a in b if (n := 1)]", invalid},
		{"from a import $N", "from __future__ import $N", "'doc'\nfrom a import b", "", invalid},
	})
	root, err := python.Language.Parse("f(a=1, a=2)\nasync def g(): yield from [a for a in (b := c)]\n")
	require.NoError(t, err)
	require.Empty(t, python.Check(root), "ast.parse takes these")
}

func TestAnUnsafeRewriteAddsNoMistake(t *testing.T) {
	p, root, matches := findAll(t, javascript.Language, "let $$$A", "let a = 1; a++; let c;")
	filler, err := p.Template("const $$$A")
	require.NoError(t, err)
	r, err := filler.Unsafe().Apply(root, matches)
	require.NoError(t, err)
	require.Equal(t, "const a = 1; a++; let c;", r.Root.FullText())
}

func TestVariablesOfLoopsConstructorsAndKeysKeepTheirMeaning(t *testing.T) {
	name := rewrite.ErrName
	const function, arrow = "function $F() { $$$B }", "const $F = () => { $$$B }"
	checkAll(t, javascript.Language, []templateCase{
		{"var $$$A", "let $$$A", "for (var i = 0; i < 3; i++) fs.push(() => i);", "", name},
		{"var $$$A", "let $$$A", "function f() { for (;;) { var m; if (!m) m = 1 } }", "", name},
		{"var $$$A", "let $$$A", "function f() { while (a) { var m = g(); h(() => m) } }", "", name},
		{"let $$$A", "var $$$A", "function f() { for (let i of a) fs.push(() => i) }", "", name},
		{"var $$$A", "let $$$A", "function f() { for (var i of a) { var {m} = i; g(m) } }",
			"function f() { for (let i of a) { let {m} = i; g(m) } }", nil},
		{"var $$$A", "let $$$A", "function f() { if (a) { var m; g(() => m) } }",
			"function f() { if (a) { let m; g(() => m) } }", nil},
		{function, arrow, "function A() {}\nfunction b() {}\nnew A(b());", "function A() {}\nconst b = () => {};\nnew A(b());", name},
		{function, arrow, "function A() {}\nA.prototype.b = 1;", "", name},
		{function, arrow, "function A() {}\nclass B extends A {}", "", name},
		{"function () { $$$B }", "() => { $$$B }", "var a = function () {};\nvar B = function () {};\nf(function () {});\nnew B;",
			"var a = () => {};\nvar B = function () {};\nf(() => {});\nnew B;", name},
		{"old", "fresh", "const o = {old: 1}; const {old} = o; f(old);", "const o = {old: 1}; const {old: fresh} = o; f(fresh);", name},
		{"old", "fresh", "const o = {old}; o.old;", "const o = {old: fresh}; o.old;", name},
		{"old", "fresh", "const o = {old: 1}; o.old;", "const o = {fresh: 1}; o.fresh;", nil},
	})
}

func TestWhatIsTooLongToTellIsSkipped(t *testing.T) {
	checkAll(t, javascript.Language, []templateCase{
		{"f();", "", strings.Repeat("'a';\n", 20) + "f();\n'use strict';", "", rewrite.ErrShape},
		{"len($A)", "$A.length", "len(a?.b" + strings.Repeat(".c", 300) + ");",
			"(a?.b" + strings.Repeat(".c", 300) + ").length;", nil},
	})
	checkAll(t, python.Language, []templateCase{
		{"a", "b", `f"{a` + strings.Repeat(" + c", 100) + ` = }"`, "", rewrite.ErrShape},
		{"a", "b", `f"{a` + strings.Repeat(" + c", 1100) + ` = }"`, "", rewrite.ErrShape},
		{"a", "b", "a" + strings.Repeat(" + c", 100), "b" + strings.Repeat(" + c", 100), nil},
	})
}

func TestANameThatIsUsedByItsSpellingStays(t *testing.T) {
	name := rewrite.ErrName
	checkAll(t, python.Language, []templateCase{
		{"old", "fresh", "__all__ = ['old']\nold = 1", "", name},
		{"old", "fresh", "def f(old): return locals()\ndef g(old): pass", "def f(old): return locals()\ndef g(fresh): pass", name},
	})
	checkAll(t, javascript.Language, []templateCase{
		{"a", "b", "function f(a) { eval('a') }\nfunction g(a) {}", "function f(a) { eval('a') }\nfunction g(b) {}", name},
	})
}

func TestAFieldGetsNothingThatOlderPythonRejects(t *testing.T) {
	checkAll(t, python.Language, []templateCase{
		{"g($X)", `h($X, 'a"b')`, `f"{g(x)}"`, "", rewrite.ErrSyntax},
		{"g($X)", `h($X, "\n")`, `f'{g(x)}'`, "", rewrite.ErrSyntax},
		{"g($X)", `h($X, 'a"b')`, `f"""{g(x)}"""`, `f"""{h(x, 'a"b')}"""`, nil},
		{"g($X)", `f"{$X}"`, "g(a\n  + b)", "", rewrite.ErrSyntax},
		{"g($X)", "h($X)", `f"{g("a")}"`, `f"{h("a")}"`, nil},
	})
}
