package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite"
)

func TestJavaScriptPatterns(t *testing.T) {
	for _, c := range []searchCase{
		{"return $X;", "function f() { return a\nreturn b; return }", "return a|return b;"},
		{"return $X", "function f() { return a\nreturn b; return }", "return a|return b;"},
		{"f($X);", "f(a)\nf(b); x = f(c)", "f(a)|f(b);"},
		{"const $A = $B; use($A)", "const a = 1\nuse(a);", "const a = 1\nuse(a);"},
		{"import { $$$N } from 'x'", `import { a, b as c } from "x"; import {} from 'x'`, `import { a, b as c } from "x";|import {} from 'x'`},
		{"import $D from $S", "import a from 'x'\nimport 'y'", "import a from 'x'"},
		{"<Foo $$$A>$$$C</Foo>", "<Foo a='1' {...b}>it's {c}</Foo>; <Foo></Foo>; <Foo/>", "<Foo a='1' {...b}>it's {c}</Foo>|<Foo></Foo>"},
		{"<$T $$$A key={$K} $$$B />", "<a b key={1}/>; <a/>", "<a b key={1}/>"},
		{"<a b=$V />", "<a b='1'/>; <a b={c}/>; <a b/>", "<a b='1'/>|<a b={c}/>"},
		{"a={$X}", "<b a={1} c={2}/>", "a={1}"},
		{"`${$X}`", "`${a}`; `b${a}`", "`${a}`"},
		{"Array<$T>", "let a: Array<b>", "Array<b>"},
		{"$K: string", "interface A { a: string, b: string; c: string\n d: number }", "a: string,|b: string;|c: string"},
		{"render() { $$$ }", "class A { @d render() {} static render() {} }", "@d render() {}"},
		{"class $C { $$$ }", "@d class A {}\n@d export class B {}", "@d class A {}|class B {}"},
		{"export class $C { $$$ }", "@d export class B {}\nexport default class C {}", "@d export class B {}"},
		{"@d() class $C { $$$ }", "@d()\nexport class A {}\n@e export class B {}", "@d()\nexport class A {}"},
		{"a={$X} b={$Y}", "<p a={1} b={2} c/>", "a={1} b={2}"},
		{"[$A, $B]", "[a,,b]; [c,d,]; [e,,]; [,f]", "[c,d,]"},
		{"[, $B]", "[,a]; [b]; [c,d]; [,,e]", "[,a]"},
		{"f($A, $A)", "f([a,,b], [a,b]); f([,a], [,a])", "f([,a], [,a])"},
		{"$el.on($X)", "$el.on(a); el.on(b)", "$el.on(a)"},
		{`\$X.on($Y)`, "$X.on(a); b.on(b)", "$X.on(a)"},
		{"for (;;) $B", "for (;;) a(); for (a;;) b()", "for (;;) a();"},
		{"function $F($$$P): $T;", "function f(a): b;\nfunction g(): c {}", "function f(a): b;"},
	} {
		c.check(t, javascript.TSX)
	}
}

func TestJavaScriptStatements(t *testing.T) {
	checkShapes(t, javascript.TSX, []templateCase{
		{"if ($C) { $$$B }", "if ($C) { $$$B; h() }", "if (a) {\n  b();\n}", "if (a) {\n  b();\n  h();\n}", nil},
		{"if ($C) { $$$B; h() }", "if ($C) { $$$B; }", "if (a) {\n  b();\n  h();\n}", "if (a) {\n  b();\n}", nil},
		{"log($$$A)", "", "if (a) log(1);\nelse log(2);\nwhile (b)\n  log(3);\nlog(4);\nc();", "if (a) {}\nelse {}\nwhile (b)\n  {}\nc();", nil},
		{"log()", "", "{ log(); b(); }\ndo log(); while (0)\nif (a) log(); else b();", "{ b(); }\ndo {} while (0)\nif (a) {} else b();", nil},
		{"old();", "if (b) c();", "if (a) old(); else d();\nif (a) old();", "if (a) {\n  if (b) c();\n} else d();\nif (a) if (b) c();", nil},
		{"old();", "{ c() }", "if (a) old(); else d();", "if (a) { c(); } else d();", nil},
		{"{ $S }", "$S", "if (a) { b() } else c();\nif (a) { if (b) c(); } else d();", "if (a) b(); else c();\nif (a) {\n  if (b) c();\n} else d();", nil},
		{"@d() class $C { $$$B }", "@d(1) class $C { $$$B }", "@d()\nexport class A { x }", "@d(1)\nexport class A { x }", nil},
		{"@d() class $C { $$$B }", "class $C { $$$B }", "@d()\nexport class A { x }", "export class A { x }", nil},
		{"@d() class $C { $$$B }", "const $C = 1", "@d()\nexport class A { x }", "", rewrite.ErrInvalid},
		{"log()", "", "a = b\nlog();\n[c].d()", "a = b\n;[c].d()", nil},
		{"log()", "", "a = b\nlog()\n;[c].d()", "a = b\n;[c].d()", nil},
		{"log()", "", "function f() {\n  log()\n  ;[c].d()\n}", "function f() {\n  ;[c].d()\n}", nil},
		{"old($X)", "[$X]", "a = b\nold(c).d()\nif (e) {}\nold(f).g()", "a = b\n;[c].d()\nif (e) {}\n[f].g()", nil},
		{"old($X)", "$X.y", "a()\nold(b + c)", "a()\n;(b + c).y", nil},
		{"old($X)", "$X.y", "old(a + b)\nold(c + d)", "(a + b).y\n;(c + d).y", nil},
		{"old($X)", "a($X); b()", "x();\nold(1);", "x();\na(1);\nb();", nil},
		{"old($X)", "a($X);\nb();", "x()\nold(1)\n;[y].z()", "x()\na(1)\nb()\n;[y].z()", nil},
		{"old($X)", "a($X); b()", "x()\nf(() => { old(1) })", "x()\nf(() => { a(1); b() })", nil},
		{"old($X)", "a($X); b()", "if (c) old(1);", "if (c) {\n  a(1);\n  b();\n}", nil},
		{"old($X);", "if ($X) { go() }", "old(1);\nb();", "if (1) { go(); }\nb();", nil},
		{"old($X)", "return $X;", "old(1)\nb()", "return 1\nb()", nil},
		{"if ($C) { $X; }", "$C && $X", "if (a) { b(); }\nc();", "a && b();\nc();", nil},
		{"if ($C) $S", "if (!$C) {} else $S", "if (a) b();\nc();", "if (!a) {} else b();\nc();", nil},
		{"if (true) { $$$B }", "$$$B", "if (true) {\n  a();\n  b(`\n  x`);\n}", "a();\nb(`\n  x`);", nil},
		{"if (true) { $$$B }", "$$$B", "if (true) { a() }\n[b].c()", "a()\n;[b].c()", nil},
		{"$A.forEach($X => { $$$B })", "for (const $X of $A) { $$$B }", "a.forEach(x => {\n  b(x);\n  c();\n});\nd();", "for (const x of a) {\n  b(x);\n  c();\n}\nd();", nil},
		{"var $A = $B", "let $A = $B", "var a = 1;\nfor (var i = 0;;) {}", "let a = 1;\nfor (let i = 0;;) {}", nil},
		{"const $F = () => { $$$B }", "function $F() { $$$B }", "const f = () => {\n  a();\n};", "function f() {\n  a();\n}", nil},
		{"function $F() { $$$B }", "const $F = () => { $$$B }", "function f() {\n  a();\n}", "const f = () => {\n  a();\n};", nil},
		{"const $A = require($S)", "import $A from $S", "const a = require('a');", "import a from 'a';", nil},
		{"import { $$$N } from 'a'", "import { $$$N, z } from 'b'", `import { x } from "a";`, `import { x, z } from "b";`, nil},
		{"return", "return null", "function f() {\n  return;\n  return a;\n}", "function f() {\n  return null;\n  return a;\n}", nil},
		{"a: string", "a: string; b: number", "interface A {\n  a: string,\n}", "interface A {\n  a: string,\n  b: number,\n}", nil},
		{"old()", "", "old();\n'use strict';", "", rewrite.ErrShape},
		{"$M($$$P) { $$$B }", "$M = ($$$P) => { $$$B }", "class A {\n  @d\n  f(a) {\n    b;\n  }\n}", "class A {\n  @d\n  f = (a) => {\n    b;\n  };\n}", nil},
		{"class $C { $$$B }", "class $C extends E { $$$B }", "@d\nclass A { x }", "@d\nclass A extends E { x }", nil},
		{"export class $C { $$$B }", "export class $C extends E { $$$B }", "@d\nexport class A { x }", "@d\nexport class A extends E { x }", nil},
		{"@a $X: $T", "$X: $T", "class A {\n  @a @b x: T;\n}", "class A {\n  @b x: T;\n}", nil},
	})
}

func TestJavaScriptExpressions(t *testing.T) {
	checkShapes(t, javascript.TSX, []templateCase{
		{"pow($A, $B)", "$A ** $B", "pow(-a, b); pow(a ** b, c ** d); -pow(a, b);", "(-a) ** b; (a ** b) ** c ** d; -(a ** b);", nil},
		{"or($A, $B)", "$A ?? $B", "or(a, b) || c; or(a && b, c);", "(a ?? b) || c; (a && b) ?? c;", nil},
		{"has($O, $K)", "$K in $O", "for (let a = has(o, k);;) has(o, k);", "for (let a = (k in o);;) k in o;", nil},
		{"make($C)", "new $C()", "make(f()); make(a.b); make(f().g);", "new (f())(); new a.b(); new (f().g)();", nil},
		{"id($X)", "$X", "id({ a }).b; id(function () {})(); f = () => id({ a, b });", "({ a }).b; (function () {})(); f = () => ({ a, b });", nil},
		{"id($X)", "$X", "f = () => id({}); g = () => id({ a: 1 }); id({});", "f = () => ({}); g = () => ({ a: 1 }); ({});", nil},
		{"copy($X)", "{ ...$X }", "f = () => copy(a);", "f = () => ({ ...a });", nil},
		{"empty()", "{}", "f = () => empty(); g(empty());", "f = () => ({}); g({});", nil},
		{"wrap($X)", "{ $X }", "f = () => wrap(a);", "f = () => ({ a });", nil},
		{"() => { return $X }", "() => $X", "f = () => { return { a: 1 }; };", "f = () => ({ a: 1 });", nil},
		{"len($X)", "$X.length", "len(a?.b); len(a.b);", "(a?.b).length; a.b.length;", nil},
		{"get($X)", "$X?.b", "get(a).c; get(a?.x);", "(a?.b).c; a?.x?.b;", nil},
		{"$X.indexOf($Y) >= 0", "$X.includes($Y)", "a?.b.indexOf(c) >= 0;", "a?.b.includes(c);", nil},
		{"$X.trim()", "trim($X)", "a?.b.trim();", "", rewrite.ErrShape},
		{"done($X)", "return $X", "done(\n  // c\n  a\n);\ndone(\n  b\n);", "// c\nreturn a;\nreturn b;", nil},
		{"fail($X)", "throw $X", "fail(/* c\n*/ a);", "/* c\n*/\nthrow a;", nil},
		{"wait($X)", "await $X", "function f() { wait(a); }", "", rewrite.ErrShape},
		{"or($A, $B)", "$A || $B", "x = or(() => {}, a);", "x = (() => {}) || a;", nil},
		{"$F.push($$$A)", "$F?.push($$$A)", "a.push(b);", "a?.push(b);", nil},
		{"$A?.b", "$A?.b.c", "a?.b;", "a?.b.c;", nil},
		{"$F.push()", "$F?.push()", "super.push();", "", rewrite.ErrShape},
		{"a", "b.c", "f({ a }, a);", "f({ a: b.c }, b.c);", nil},
		{"a", "b", "let { a = 1 } = c;", "let { a: b = 1 } = c;", nil},
		{"f({ a })", "f({ b })", "f({ a });", "f({ b });", nil},
		{"String($X)", "`a${$X}`", "String(b);", "`a${b}`;", nil},
	})
}

func TestElementsThatAreLeftOut(t *testing.T) {
	checkShapes(t, javascript.Language, []templateCase{
		{"[$A,,$B]", "[$B,,$A]", "[a,,b];\n[\n  a, // x\n  ,\n  b // y\n];", "[b,,a];\n[\n  b, // y\n  ,\n  a // x\n];", nil},
		{"[$A, $B]", "[, $B]", "[a, b];", "[, b];", nil},
		{"[, $B]", "[$B]", "[, b];", "[b];", nil},
		{"[$$$A]", "[x]", "[, a]; [a,,];", "[x]; [x];", nil},
		{"[$$$A]", "f([$$$A])", "[, a,,];", "f([, a,,]);", nil},
		{"[$$$A]", "[$$$A, z]", "[a,,];", "", rewrite.ErrInvalid},
		{"const [$$$A] = f()", "const [e, $$$A] = f()", "const [, b] = f();", "", rewrite.ErrInvalid},
		{"...$A", "", "[...a,, b]; [b,, ...a];", "", rewrite.ErrInvalid},
	})
}

// checkInvalid checks that each text is an error, as a pattern and as a template.
func checkInvalid(t *testing.T, lang *parser.Language, texts ...string) {
	p, err := rewrite.NewPattern(lang, "f($A)")
	require.NoError(t, err)
	for _, text := range texts {
		_, err = rewrite.NewPattern(lang, text)
		assert.ErrorContains(t, err, "the pattern is not "+lang.Name(), text)
		_, err = p.Template(text)
		assert.ErrorContains(t, err, "the template is not "+lang.Name(), text)
	}
}

func TestWhatIsNotJavaScript(t *testing.T) {
	checkInvalid(t, javascript.Language, "$A as T", "f($A) satisfies T", "$A and b", "bar $A", "{ $A b }",
		"bar<T>($A)", "a(); new B<T>($A)")
	checkShapes(t, javascript.TypeScript, []templateCase{
		{"f($A)", "bar<T>($A as T)", "f(a);", "bar<T>(a as T);", nil},
		{"f($A)", "<T>$A", "f(a);", "<T>a;", nil},
	})
	checkShapes(t, javascript.Language, []templateCase{
		{"f($A)", "final x = $A", "f(a);", "", rewrite.ErrSyntax},
		{"a={$X}", "a={$X} b", "<p a={1}/>;", "<p a={1} b/>;", nil},
	})
}

func TestJSX(t *testing.T) {
	checkShapes(t, javascript.TSX, []templateCase{
		{"<A $$$P>$$$C</A>", "<B $$$P>$$$C</B>", "<A x>  it's {b} </A>;", "<B x>  it's {b} </B>;", nil},
		{"<A $$$P>$$$C</A>", "<A y $$$P><i/>$$$C</A>", "<A x> a</A>;\n<A></A>;\n<A\n  x\n>\n  a\n</A>;", "<A y x><i/> a</A>;\n<A y><i/></A>;\n<A\n  y\n  x\n>\n  <i/>\n  a\n</A>;", nil},
		{"<A>$$$C</A>", "<A><b>$$$C</b></A>", "<A> http://a {b} </A>;", "<A><b> http://a {b} </b></A>;", nil},
		{"<A>$$$C</A>", "<A><b>$$$C</b></A>", "<A>\n  a\n  {b}\n</A>;", "<A><b>\n  a\n  {b}\n</b></A>;", nil},
		{"<A>$$$C</A>", "<B>\n  $$$C\n</B>", "<A>a </A>;", "", rewrite.ErrShape},
		{"<Fragment>$$$C</Fragment>", "<>$$$C</>", "<Fragment>\n  <a/> b\n</Fragment>;", "<>\n  <a/> b\n</>;", nil},
		{"<$T $$$A></$T>", "<$T $$$A />", "<a b='1'></a>; <a></a>;", "<a b='1' />; <a />;", nil},
		{"a={true}", "a", "<b a={true} c/>;", "<b a c/>;", nil},
		{"<A $$$P k=$V $$$Q />", "<A $$$P $$$Q />", "<A k='1' />; <A a k={b} c />;", "<A />; <A a c />;", nil},
		{"<A/>", "", "<p>\n  <A/>\n  b\n</p>;", "<p>\n  b\n</p>;", nil},
		{"<A/>", "null", "<p><A/></p>;", "", rewrite.ErrShape},
	})
}

func TestJavaScriptBatches(t *testing.T) {
	runCases(t, javascript.Language, []editCase{
		{"insert", "a();\nb();\n", after("a()", "x();"), "a();\nx();\nb();\n"},
		{"insert a bracket", "a()\nb()\n", after("a()", "[x].y()"), "a()\n;[x].y()\nb()\n"},
		{"remove a body", "if (a) b();\nc();\n", remove("b()"), "if (a) {}\nc();\n"},
		{"replace a body", "if (a) b();\n", replace("b();", "return c;"), "if (a) return c;\n"},
		{"move", "a()\nif (x) {}\n[b].c()\n", move("[b].c()", rewrite.After, "a()"), "a()\n;[b].c()\nif (x) {}\n"},
	})
}

func TestJavaScriptRewritesAreLinear(t *testing.T) {
	checkLinear(t, javascript.Language, "old($X)", "$X.y", "old(a?.b + %d)\n")
}
