//go:build linux

package main

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
)

// A shape is an awkward input of any size: a head, a unit that is repeated, and
// a tail. They are written with "…" between them.
type shape struct{ name, recipe string }

func (s shape) text(size int) string {
	parts := strings.Split(s.recipe, "…")
	return parts[0] + strings.Repeat(parts[1], size/len(parts[1])) + parts[2]
}

// A subject is a language and the shapes that are awkward in it.
type subject struct {
	lang    *parser.Language
	grammar string // the file that it is loaded from, if the command lacks it
	formats bool
	shapes  []shape

	pattern, template string
}

// common returns the shapes that every language has, after a head that leads to
// where a value can stand.
func common(head string, more ...shape) []shape {
	deep := func(brackets string) string { return strings.Repeat(brackets, 3000) }
	return append([]shape{
		{"openers", head + "…([{…"},
		{"one opener", head + "…[…"},
		{"closers", head + "…)]}…"},
		{"unterminated comments", head + "…/* …"},
		{"unterminated strings", head + "…\"a\n…"},
		{"unterminated string", head + "\"…\\\"…"},
		{"a line of errors", head + "…@ , : 1 ) …"},
		{"bad bytes", head + "…\xff…"},
		{"mismatches deep in a nest", head + deep("[{") + "…(]…"},
		{"nests", head + "…" + deep("[") + deep("]") + ",…"},
		{"huge token", head + "\"…x…\""},
		{"blank lines", head + "…\n…1"},
	}, more...)
}

// chains are the long chains of a language with C's expressions.
func chains(head, tail string) []shape {
	return []shape{
		{"unary chain", head + "…- …1" + tail},
		{"binary chain", head + "…1+…1" + tail},
		{"call chain", head + "f…(1)…" + tail},
	}
}

// nests returns a shape whose every line has one construct, deep within itself.
func nests(name, open, middle, closer string) shape {
	const depth = 1000
	return shape{name, "…" + strings.Repeat(open, depth) + middle + strings.Repeat(closer, depth) + ";\n…"}
}

func pythonShapes() []shape {
	var stairs strings.Builder
	for depth := range 200 {
		stairs.WriteString(strings.Repeat(" ", depth) + "if a b:\n")
	}
	return common("a = ", append(chains("a = ", ""),
		shape{"attribute chain", "a….b…"}, shape{"comparison chain", "a… < b…"}, shape{"strings", "a = …'b' …"},
		shape{"elif chain", "if a: b\n…elif a: b\n…"}, shape{"continuations", "a = …\\\n…1"},
		shape{"broken stairs", "…" + stairs.String() + "…"},
		shape{"unclosed calls", "…def f():\n    g(a\n…"},
		shape{"outdented lines", "if a:\n    f(\n…a,\n…)\n)"},
		shape{"unclosed fields", "…f'{a\n…"},
		shape{"matches", "…match (a, b)\n…"}, shape{"matching lines", "def f():\n…    b = a + 1\n…"},
		nests("nested parentheses", "(", "a", ")"), nests("nested f-strings", "f'{", "a", "}'"),
		nests("nested lambdas", "lambda a=", "1", ": 1"), nests("nested comprehensions", "[", "a", " for a in b]"))...)
}

func tomlShapes() []shape {
	deep := func(open, middle, closer string) string {
		return "…[[t]]\na = " + strings.Repeat(open, 1000) + middle + strings.Repeat(closer, 1000) + "\n…"
	}
	return common("a = ", []shape{
		{"many tables", "…[[a]]\nb = 1\n[a.c]\n…"}, {"redefinitions", "…a = 1\n[b]\n…"},
		{"dotted key", "a….b… = 1"}, {"dotted numbers", "1….2… = 1"}, {"dotted header", "[a….b…]"},
		{"deep tables", "…[[t]]\n" + strings.Repeat("a.", 1000) + "b = 1\n…"},
		{"flat list", "a = […1,…]"}, {"commented list", "a = […1, # c\n…]"}, {"inline table", "a = {…b = 1,\n…}"},
		{"unclosed arrays", "…a = [1,\n…"}, {"unclosed tables", "…a = {\n…"}, {"unclosed values", "a = {\n…b = [\n…"},
		{"unclosed long string", "a = \"\"\"…\\\"\"\"\n…"}, {"line-ending backslashes", "a = \"\"\"…\\ \n…\"\"\""},
		{"nested arrays", deep("[", "1", "]")}, {"nested tables", deep("{a=", "1", "}")},
	}...)
}

func scriptShapes() []shape {
	return common("a = ", slices.Concat(chains("a = ", ""), nestedTypeScript(), []shape{
		{"member chain", "a….b…"}, {"else-if chain", "…if (a) {} else …{}"}, {"regular expressions", "…/[/*]/;…*/"},
		{"comments in tags", "…<a>/*</a>;…*/"}, {"unclosed tags", "…a = <b>\n…"}, {"unclosed templates", "…`${…"},
		{"unclosed functions", "…function f() {\n  if (a) {\n…"}, {"stray braces", "function f() {\n…    }\n…"},
		{"outdented lines", "  f(\n…a,\n…)\n)"}, {"children", "<a>\n…  <b c={d + 1} />\n…</a>"},
		{"matching lines", "function f() {\n…  b = a + 1\n…}"},
		nests("nested tags", "<a b={", "c", "} />"), nests("nested children", "<a>", "b", "</a>"),
	})...)
}

// nestedTypeScript returns the shapes in which one attempt leads to another.
func nestedTypeScript() []shape {
	return []shape{
		{"comparisons", "f(…a < b, …c)"}, {"less-than chain", "a… < b…"}, {"shifts", "…let a: B<C<D>>= e >> f;\n…"},
		nests("nested arrows", "(a, b) => ", "c", ""), nests("nested defaults", "(a = ", "b", ") => c"),
		nests("nested parentheses", "(a = ", "b", ")"), nests("nested generics", "a<", "b", ">"),
		nests("nested generic calls", "f<T>(", "a", ")"), nests("nested async calls", "async(", "a", ")"),
		nests("nested conditionals", "a ? (b) : c => ", "d", ""), nests("nested branches", "a ? ", "b", " : c"),
		nests("broken branches", "a ? (", "b b", ") : c"), nests("nested assertions", "<a>(", "b", ")"),
		nests("nested patterns", "({a: ", "b", "})"), nests("nested keys", "({[", "a", "]() {}})"),
	}
}

// staircase returns lines that each stand a column further in, or with down a column further out.
func staircase(line string, down bool) string {
	var lines []string
	for depth := range 200 {
		lines = append(lines, strings.Repeat(" ", depth)+line+"\n")
	}
	if down {
		slices.Reverse(lines)
	}
	return "…" + strings.Join(lines, "") + "…"
}

func yamlShapes() []shape {
	deep := func(text string) string { return strings.Repeat(text, 1000) }
	return common("a: ", []shape{
		{"long mapping", "…b: 1\n…"}, {"long sequence", "…- a: 1\n…"}, {"long flow sequence", "[…{a: 1}, …]"},
		{"matching keys", "…a: 1\n…"}, {"nested mappings", staircase("b:", false)},
		{"nested matches", "…---\n" + staircase("a:", false)[len("…"):]},
		{"nested flow mappings", "…- " + deep("{a: ") + deep("}") + "\n…"},
		{"dashes", "…- …"}, {"nested dashes", "…" + deep("- ") + "a: 1\n…"}, {"questions", "…? …"},
		{"documents", "…---\na: 1\n…"}, {"directives", "…%TAG !a! b\n…---"},
		{"block scalars", "…- a: |2\n    b\n…"}, {"empty block scalars", "…- |+\n\n…"}, {"long block scalar", "a: |\n…  b\n…"},
		{"plain scalars", "…- a: b\n    c\n…"}, {"long plain scalar", "a: b\n…  c\n…"}, {"colons", "…a: …"},
		{"unclosed quotes", "…- 'a\n- \"a\n…"}, {"indented unclosed quotes", "a:\n…  \\\"\n…"},
		{"unclosed brackets", "…a: [b\n…"}, {"indented unclosed brackets", "a:\n…  {[\n…"},
		{"stairs up", staircase("a: 1", false)}, {"stairs down", staircase("- a: 1", true)},
		{"anchors", "…- a: &b 1\n- *b\n…"}, {"properties", "…&a !b …"}, {"comments", "a:\n…  # b\n…  c: 1"},
	}...)
}

func subjects() []subject {
	jsonShapes := common("[", shape{"commas", "[…,…"}, shape{"flat list", "[…1,…1]"}, shape{"comments", "[…/**/…]"},
		shape{"matching list", "[…1,…2]"}, shape{"matching lists", "[…[1,0,2],\n…0]"}, shape{"commented list", "[…1, // c\n…2]"})
	all := []subject{
		{lang: json.Language, pattern: "[$$$A, 1, $$$B, 2, $$$C]", template: "[$$$C, $$$B, $$$A]", formats: true, shapes: jsonShapes},
		{lang: json.JSON5, pattern: "1", template: "[2]", formats: true, shapes: jsonShapes},
		{lang: graphql.Language, pattern: "[$$$A, 1, $$$B, 1, $$$C]", template: "[$$$C, $$$B, $$$A]", formats: true, shapes: common("{a(b:",
			shape{"flat list", "{a(b:[…1 …])}"}, shape{"union chain", "union U = …A|…A"},
			shape{"block strings", "…\"\"\"\\…"}, shape{"directives", "{a…@b…}"}, shape{"comments", "{…#\n…a}"})},
		{lang: grammar.Language, pattern: "$A | $B", template: "$B | $A", formats: true, shapes: common("holly 1; language x; rule A = ",
			shape{"choice chain", "holly 1; language x; rule A = …\"a\"|…\"a\";"}, shape{"repeats", "holly 1; language x; rule A = \"a\"…*…;"})},
		{lang: golang.Language, pattern: "$A + 1", template: "$A - 2", shapes: common("package p; var _ = ", append(chains("package p; var _ = ", ""),
			shape{"selector chain", "package p; var _ = a….b…"},
			shape{"else-if chain", "package p\nfunc f() {\n\t…if a {\n\t} else …{}\n}"},
			shape{"unclosed functions", "package p\n…func f() {\n\tif a {\n…"},
			shape{"outdented lines", "package p\nfunc f() {\n\t\tg(\n…a,\n…)\n}"},
			shape{"stray braces", "package p\nfunc f() {\n…\t\t}\n…"},
			shape{"matching lines", "package p\nfunc f() {\n…\t_ = a + 1\n…}"},
			shape{"flat list", "package p; var _ = []int{…1,…}"})...)},
		{grammar: "../examples/toyc/toyc.holly", pattern: "$A + 1", template: "$A - 2", formats: true, shapes: common("int a = ", chains("int a = ", ";")...)},
	}
	all = append(all, subject{lang: python.Language, pattern: "$A + 1", template: "$A - 2", shapes: pythonShapes()},
		subject{lang: javascript.TSX, pattern: "$A + 1", template: "$A - 2", shapes: scriptShapes()},
		subject{lang: javascript.TypeScript, pattern: "$A + 1", template: "$A - 2", shapes: nestedTypeScript()})
	all = append(all, subject{lang: toml.Language, pattern: "$K = 1", template: "$K = [2]", shapes: tomlShapes()})
	all = append(all, subject{lang: yaml.Language, pattern: "a: $X", template: "a:\n  b: $X", shapes: yamlShapes()})
	for _, lang := range []*parser.Language{blocks.C, blocks.Java, blocks.CSharp, blocks.Rust, blocks.SQL} {
		all = append(all, subject{lang: lang, pattern: "($$$A 1 $$$B)", template: "($$$B 2 $$$A)", shapes: common("a = ",
			shape{"flat chain", "…a.b+1 …"}, shape{"quotes", "…'…"}, shape{"interpolations", "…`${f\"{$\"{…"},
			shape{"raw strings", "…r#\" R\"( \"\"\" …"}, shape{"slashes", "…=/[…"}, shape{"directives", "…#if a\n{\n#else\n…"})})
	}
	return all
}
