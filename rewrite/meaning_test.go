package rewrite_test

import (
	"strings"
	"testing"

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
