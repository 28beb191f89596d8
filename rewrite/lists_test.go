package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/rewrite"
)

func TestRemoveFromJSON(t *testing.T) {
	const lines = "[\n  // one\n  1, // uno\n  // two\n  2, // dos\n  3 // tres\n]\n"
	const commaFirst = "[ 1\n// two\n, 2 // dos\n, 3\n]"
	runCases(t, json.JSONC, []editCase{
		{"E4", "{\n  \"legacy\": true,\n  // seconds, not ms\n  \"timeout\": 30\n}\n", remove(`"legacy": true`), "{\n  // seconds, not ms\n  \"timeout\": 30\n}\n"},
		{"first", "[1, 2, 3]", remove("1"), "[2, 3]"},
		{"middle", "[1, 2, 3]", remove("2"), "[1, 3]"},
		{"last", "[ 1, 2, 3 ]", remove("3"), "[ 1, 2 ]"},
		{"only", "[ 1 ]", remove("1"), "[]"},
		{"neighbours", "[1, 2, 3, 4]", remove("4", "3", "1"), "[2]"},
		{"first line", lines, remove("1"), "[\n  // two\n  2, // dos\n  3 // tres\n]\n"},
		{"middle line", lines, remove("2"), "[\n  // one\n  1, // uno\n  3 // tres\n]\n"},
		{"last line", lines, remove("3"), "[\n  // one\n  1, // uno\n  // two\n  2 // dos\n]\n"},
		{"all lines", lines, remove("1", "2", "3"), "[]\n"},
		{"trailing comma", "[\n\t1,\n\t2,\n]", remove("2"), "[\n\t1,\n]"},
		{"comma-first, first", commaFirst, remove("1"), "[\n// two\n2 // dos\n, 3\n]"},
		{"comma-first, middle", commaFirst, remove("2"), "[ 1\n, 3\n]"},
		{"comma-first, last", commaFirst, remove("3"), "[ 1\n// two\n, 2 // dos\n]"},
		{"comment before the comma", "[\n  1 // uno\n  ,\n  2\n]", remove("1"), "[\n  2\n]"},
		{"comment before the comma stays", "[\n  1 // uno\n  ,\n  2\n]", remove("2"), "[\n  1 // uno\n]"},
		{"bracket stays out of a comment", "[1, // uno\n 2]", remove("2"), "[1 // uno\n]"},
		{"the bracket's comment", "[ // list\n  1\n]", remove("1"), "[ // list\n]"},
		{"comment before the bracket", "[\n  1,\n  2\n  // more\n]", remove("2"), "[\n  1\n  // more\n]"},
		{"a header is not owned", "[\n  // header\n\n  1,\n  2\n]", remove("1"), "[\n  // header\n\n  2\n]"},
		{"groups stay apart", "[\n  1,\n\n  2,\n  3\n]", remove("2"), "[\n  1,\n\n  3\n]"},
		{"comments on one line", "[/*a*/ 1 /*b*/, /*c*/ 2 /*d*/, /*e*/ 3]", remove("2"), "[/*a*/ 1 /*b*/, /*e*/ 3]"},
		{"filled lines", "[\n  1, 2,\n  3, 4\n]", remove("2", "3"), "[\n  1,\n  4\n]"},
		{"an error elsewhere", "[[1, 2], {\"a\" 3}, @]", remove("1"), "[[2], {\"a\" 3}, @]"},
	})
}

func TestInsertIntoJSON(t *testing.T) {
	runCases(t, json.JSONC, []editCase{
		{"one line", "[1, 2]", all(before("1", "0"), after("1", "5"), after("2", "8"), after("2", "9")), "[0, 1, 5, 2, 8, 9]"},
		{"minified", `{"a":[1]}`, after("1", "2"), `{"a":[1,2]}`},
		{"only neighbour", "[1]", after("1", "2"), "[1, 2]"},
		{"last line", "[\n\t1 // uno\n]", after("1", "2"), "[\n\t1, // uno\n\t2\n]"},
		{"trailing comma", "[\n  1,\n]", after("1", "2 // dos"), "[\n  1,\n  2, // dos\n]"},
		{"above a comment", "[\n  // one\n  1\n]", before("1", "// zero\n0"), "[\n  // zero\n  0,\n  // one\n  1\n]"},
		{"comment before the bracket", "[\n  1\n  // more\n]", after("1", "2"), "[\n  1,\n  2\n  // more\n]"},
		{"comma-first", "[ 1\n, 2\n]", all(before("1", "0"), after("2", "3")), "[ 0\n, 1\n, 2\n, 3\n]"},
		{"empty", "[]", appendTo("ElementList", "1", "2"), "[1, 2]"},
		{"empty and padded", "[ ]", appendTo("ElementList", "1"), "[ 1 ]"},
		{"empty with a comment", "[\n   // none\n]", appendTo("ElementList", "1", "2"), "[\n   1,\n   2\n   // none\n]"},
		{"empty with a comment on its line", "[/* none */]", appendTo("ElementList", "1"), "[/* none */ 1]"},
		{"a line of its own", "[\n  []\n]", appendTo("ElementList", "\n1"), "[\n  [\n    1\n  ]\n]"},
		{"re-indented", "[\n   1\n]", after("1", "[\n\t2\n]"), "[\n   1,\n   [\n      2\n   ]\n]"},
		{"a line comment breaks the line", "[1, 2]", after("1", "5 // five"), "[1, 5, // five\n\t2]"},
		{"beside a removal", "[\n  1 // uno\n]", all(remove("1"), after("1", "2")), "[\n  2\n]"},
		{"move", "[\n  // one\n  1, // uno\n  2 // dos\n]", move("1", rewrite.After, "2"), "[\n  2, // dos\n  // one\n  1 // uno\n]"},
		{"move onto itself", "[1 /*a*/, 2]", move("1", rewrite.Before, "1"), "[1 /*a*/, 2]"},
		{"replace with a comment", "[\n  1,\n  2\n]", replace("1", "5 // five"), "[\n  5, // five\n  2\n]"},
		{"blanks at a line's end", "[\n  1, \n  2 \n]", all(replace("1", "5 // a"), trail("2", "// b")), "[\n  5, // a\n  2 // b\n]"},
		{"set comments", "[\n  // old\n  1, // old\n  2\n]", all(lead("1", "// a\n// b"), trail("1", ""), trail("2", "// c")), "[\n  // a\n  // b\n  1,\n  2 // c\n]"},
		{"set comments on one line", "[1, 2]", all(trail("1", "/* a */"), lead("2", "/* b */")), "[1 /* a */, /* b */ 2]"},
	})
}

func inFunc(body string) string { return "package p\n\nfunc f() {\n" + body + "}\n" }

func TestEditGo(t *testing.T) {
	runCases(t, golang.Language, []editCase{
		{
			"E1", "package p\n\n// Up climbs.\n//\n//go:noinline\nfunc Up() {} // fast\n\n// Down falls.\nfunc Down() {\n\t// nothing yet\n}\n",
			move("func Down…", rewrite.Before, "func Up…"),
			"package p\n\n// Down falls.\nfunc Down() {\n\t// nothing yet\n}\n\n// Up climbs.\n//\n//go:noinline\nfunc Up() {} // fast\n",
		},
		{
			"E2", "package p\n\ntype Job struct {\n\t// Name is shown to people.\n\tName string\n}\n",
			func(s script) { s.Insert(rewrite.StartOf(s.last("FieldList")), rewrite.Text("Rank int")) },
			"package p\n\ntype Job struct {\n\tRank int\n\t// Name is shown to people.\n\tName string\n}\n",
		},
		{
			"E3", "// Licence text.\n\n//go:build linux\n\npackage p\n\nimport (\n\t\"old.test/kv\" // storage\n)\n\nvar _ = kv.Open\n",
			replace(`"old.test/kv"`, `"new.test/kv"`),
			"// Licence text.\n\n//go:build linux\n\npackage p\n\nimport (\n\t\"new.test/kv\" // storage\n)\n\nvar _ = kv.Open\n",
		},
		{"no final newline", "package p\n\nvar a int // a", after("var a int", "var b int"), "package p\n\nvar a int // a\n\nvar b int"},
		{"last declaration", "package p\n\nvar a int\n\n// b\nvar b int\n", remove("var b int"), "package p\n\nvar a int\n"},
		{"first declaration", "package p\n", appendTo("DeclList", "var a int"), "package p\n\nvar a int\n"},
		{"first import", "package p\n\n// a\nvar a int\n", appendTo("ImportDeclList", `import "os"`), "package p\n\nimport \"os\"\n\n// a\nvar a int\n"},
		{"only import", "package p\n\nimport \"os\"\n\n// a\nvar a int\n", remove(`import "os"`), "package p\n\n// a\nvar a int\n"},
		{"import and declaration", "package p\n", all(appendTo("DeclList", "var a int"), appendTo("ImportDeclList", `import "os"`)), "package p\n\nimport \"os\"\n\nvar a int\n"},
		{"all imports and a declaration", "package p\n\nimport \"os\"\n\nvar a int\n\nvar b int\n", remove(`import "os"`, "var a int"), "package p\n\nvar b int\n"},
		{"first statement", "package p\n\nfunc f() {}\n", appendTo("StmtList", "a()", "b()"), inFunc("\ta()\n\tb()\n")},
		{"last statement", inFunc("\ta()\n"), remove("a()"), inFunc("")},
		{
			"a comment that is indented further", inFunc("\tswitch {\n\tcase x:\n\t\t// nothing\n\tcase y:\n\t}\n"), after("case y:", "default:"),
			inFunc("\tswitch {\n\tcase x:\n\t\t// nothing\n\tcase y:\n\tdefault:\n\t}\n"),
		},
		{"semicolons", inFunc("\tif x { a(); b() }\n"), all(remove("b()"), before("a()", "c()")), inFunc("\tif x { c(); a() }\n")},
		{"semicolon at a line's end", inFunc("\ta(); b()\n\tc()\n"), remove("b()"), inFunc("\ta()\n\tc()\n")},
		{"empty case", inFunc("\tswitch {\n\tcase x: // why\n\t}\n"), appendTo("StmtList", "a()"), inFunc("\tswitch {\n\tcase x: // why\n\t\ta()\n\t}\n")},
		{
			"end of a case", inFunc("\tswitch {\n\tcase x:\n\t\ta() // a\n\t}\n"), all(after("case x…", "default:"), after("a()", "b()")),
			inFunc("\tswitch {\n\tcase x:\n\t\ta() // a\n\t\tb()\n\tdefault:\n\t}\n"),
		},
		{"required trailing comma", inFunc("\tg(a, // a\n\t\tb)\n"), remove("b"), inFunc("\tg(a, // a\n\t)\n")},
		{"empty call across lines", inFunc("\tg(\n\t)\n"), appendTo("ArgList", "a"), inFunc("\tg(\n\t\ta,\n\t)\n")},
		{"the statement's comments", inFunc("\t// doc\n\ta, b = 1, 2 // why\n"), remove("a", "2"), inFunc("\t// doc\n\tb = 1 // why\n")},
		{"an open list grows", inFunc("\ta = 1 // why\n"), all(after("a", "b"), after("1", "2")), inFunc("\ta, b = 1, 2 // why\n")},
		{"a statement changes its kind", inFunc("\tg() // why\n"), func(s script) { s.Replace(s.last("CallExpr"), rewrite.Text("_ = g()")) }, inFunc("\t_ = g() // why\n")},
		{"one index is left", inFunc("\tx = T[A, B][C, D, E]\n"), remove("A", "D", "E"), inFunc("\tx = T[B][C]\n")},
		{"one index is left on its line", inFunc("\tx = T[\n\t\tA, // a\n\t\tB,\n\t]\n"), remove("B"), inFunc("\tx = T[\n\t\tA, // a\n\t]\n")},
		{"the index that is left changes", inFunc("\tx = T[A, B]\n"), all(remove("B"), replace("A", "*C"), replace("T", "p.U")), inFunc("\tx = p.U[*C]\n")},
		{"a keyword changes the kind", inFunc("\tgo g()\n\tvar a = 1\n"), all(replace("go", "defer"), replace("var", "const")), inFunc("\tdefer g()\n\tconst a = 1\n")},
		{"an operator changes the kind", inFunc("\tx = &p\n"), replace("&", "*"), inFunc("\tx = *p\n")},
		{"no else", inFunc("\tif a {\n\t} else { g() }\n"), remove("else", "{ g() }"), inFunc("\tif a {\n\t}\n")},
		{"one statement becomes two", inFunc("\tg()\n"), replace("g()", "a()\nb()"), inFunc("\ta()\n\tb()\n")},
		{"raw strings", inFunc("\tg()\n"), after("g()", "h(`a\n\tb`,\n\tc)"), inFunc("\tg()\n\th(`a\n\tb`,\n\t\tc)\n")},
		{"verbatim", inFunc("\tg()\n"), func(s script) { s.Replace(s.node("g()"), rewrite.Verbatim("h(\n  a)")) }, inFunc("\th(\n  a)\n")},
		{"a new block comment", inFunc("\tg()\n"), replace("g()", "h( /* a\n b */ )"), inFunc("\th( /* a\n\t b */ )\n")},
		{"tokens never fuse", inFunc("\tx = a-b + c/d\n"), all(replace("b", "-b"), replace("d", "*p")), inFunc("\tx = a- -b + c/ *p\n")},
		{"words never fuse", inFunc("\treturn(a)\n"), replace("(a)", "a"), inFunc("\treturn a\n")},
		{
			"wrap", inFunc("\tg(\n\t\t`a\n b`, // raw\n\n\t\tc,\n\t)\n"), all(wrap("g(…", "if ok {\n\t", "\n}"), after("c", "d")),
			inFunc("\tif ok {\n\t\tg(\n\t\t\t`a\n b`, // raw\n\n\t\t\tc,\n\n\t\t\td,\n\t\t)\n\t}\n"),
		},
		{"wrap twice", inFunc("\tx = a\n"), all(wrap("a", "g(", ")"), wrap("a", "-", "")), inFunc("\tx = -g(a)\n")},
		{
			"move deeper, with an edit", inFunc("\t// doc\n\tg(\n\t\ta,\n\t) // why\n\tif ok {\n\t\th()\n\t}\n"), all(move("g(…", rewrite.After, "h()"), replace("a", "b")),
			inFunc("\tif ok {\n\t\th()\n\t\t// doc\n\t\tg(\n\t\t\tb,\n\t\t) // why\n\t}\n"),
		},
		{"move out of what goes", inFunc("\tif ok {\n\t\t// doc\n\t\th()\n\t}\n"), all(move("h()", rewrite.After, "if…"), remove("if…")), inFunc("\t// doc\n\th()\n")},
		{
			"copy keeps comments", inFunc("\tg(h(1 /* one */))\n"), func(s script) { s.Replace(s.node("g(…"), rewrite.Text("go "), rewrite.Node(s.node("h(…"))) },
			inFunc("\tgo h(1 /* one */)\n"),
		},
		{"discard comments", inFunc("\tg(1 /* one */)\n"), all(replace("g(…", "h()"), func(s script) { s.DiscardComments(s.node("g(…")) }), inFunc("\th()\n")},
		{"empty a slot", "package p\n\nfunc f() int { panic(1) }\n", remove("int"), "package p\n\nfunc f() { panic(1) }\n"},
		{
			"fill a slot", "package p\n\ntype T struct {\n\tA int // a\n}\n", func(s script) { s.Insert(rewrite.Slot(s.node("A int"), "tag"), rewrite.Text(` "a"`)) },
			"package p\n\ntype T struct {\n\tA int \"a\" // a\n}\n",
		},
		{"a doc comment", "package p\n\n// header\n\n// old\nfunc f() {}\n", lead("func f…", "// f is new."), "package p\n\n// header\n\n// f is new.\nfunc f() {}\n"},
		{"an error elsewhere", "package p\n\nfunc (\n\nfunc f() { a(); b() }\n", remove("a()"), "package p\n\nfunc (\n\nfunc f() { b() }\n"},
	})
}

func TestEditGraphQL(t *testing.T) {
	runCases(t, graphql.Language, []editCase{
		{"commas", "{ f(a: 1, b: 2, c: 3) }", all(remove("a: 1", "c: 3"), after("b: 2", "d: 4")), "{ f(b: 2, d: 4) }"},
		{"no commas", "{ f(a: 1 b: 2) }", after("b: 2", "c: 3"), "{ f(a: 1 b: 2 c: 3) }"},
		{"customary commas", "{ f(a: {x: 1}) }", all(after("a: …", "b: 2"), after("x: 1", "y: 2"), after("f(…", "g")), "{ f(a: {x: 1, y: 2}, b: 2) g }"},
		{"commas at line ends", "{\n  a,\n  b, # c\n}", all(remove("a"), after("b", "d")), "{\n  b, # c\n  d,\n}"},
		{"no commas at line ends", "{\n  a # c\n}", after("a", "b"), "{\n  a # c\n  b\n}"},
		{"an outer list's comma", "{ a @x, b, c }", all(remove("@x"), func(s script) {
			s.Insert(rewrite.EndOf(s.node("b").Field("directives")), rewrite.Text("@y"))
		}), "{ a, b @y, c }"},
		{"the field's comment", "{\n  a @x # c\n}", remove("@x"), "{\n  a # c\n}"},
		{"an alias", "{\n  a\n\n  # c\n  x: b\n}", remove("x:"), "{\n  a\n\n  # c\n  b\n}"},
		{"a description", "scalar A\n\n# c\n\"d\"\nscalar B\n", remove(`"d"`), "scalar A\n\n# c\nscalar B\n"},
		{"arguments", "{ f(a: 1) { b } }", remove("(a: 1)"), "{ f { b } }"},
		{"leading bars", "union U =\n  | A\n  | B\n", all(remove("A"), after("B", "C")), "union U =\n  | B\n  | C\n"},
		{"comments meet after a removal", "union U = A |\n# loose\n\nC | B # u\n", remove("C", "B"), "union U = A\n# loose\n\n# u\n"},
		{"one interface", "type T implements A { a: B }", after("A", "C"), "type T implements A & C { a: B }"},
		{"a header", "# licence\n\n# a\nscalar A\n\nscalar B\n", remove("scalar A"), "# licence\n\nscalar B\n"},
		{"the first definition", "scalar A\n\nscalar B\n", move("scalar B", rewrite.Before, "scalar A"), "scalar B\n\nscalar A\n"},
		{"a second definition", "type A {\n  a: B\n}\n", after("type A…", "scalar B"), "type A {\n  a: B\n}\n\nscalar B\n"},
		{"an empty file", "", appendTo("DefinitionList", "scalar A", "scalar B"), "scalar A\n\nscalar B\n"},
		{"only a header", "# licence\n", appendTo("DefinitionList", "scalar A"), "# licence\n\nscalar A\n"},
	})
}

func TestEditBlocks(t *testing.T) {
	runCases(t, blocks.CSharp, []editCase{
		{"in a template", "f($@\"a {b} c\n  d\")\n", all(replace("b", "g(x)"), wrap("(…", "(\n\t", "\n)")), "f(\n\t($@\"a {g(x)} c\n  d\")\n)\n"},
		{"words never fuse", "return(a);", replace("(a)", "a"), "return a;"},
	})
}

func TestAKindChangesOnlyWithItsMeaning(t *testing.T) {
	loaded, err := grammar.Load(`holly 1; language test; trivia Space @whitespace = /\s+/; token Name @identifier = /\w+/;
		rule File = Value*; rule Value = Name | Sum | Product; rule Sum = Value "+" Value; rule Product = Value "*" Value;
		operators Value = left "+" | left "*";`, grammar.Funcs{})
	require.NoError(t, err)
	runCases(t, loaded.Language, []editCase{{"same grouping", "a + b", replace("+", "*"), "a * b"}})

	root, _ := loaded.Parse("a + b * c")
	s := script{rewrite.NewBatch(loaded.Language, root), t, root}
	replace("+", "*")(s)
	_, err = s.Commit()
	assert.ErrorIs(t, err, rewrite.ErrShape)
}
