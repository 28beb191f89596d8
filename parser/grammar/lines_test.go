package grammar_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/parser/grammar"
)

// Python and JavaScript test these attributes in generated code. This grammar has them loaded.
const withDialects = `holly 1;
language plain @byLines @dialect(Typed, types);
trivia Space @whitespace = /\s+/;
token Name @identifier = /[a-z]+/;
rule File = body:Stmt*;
rule Stmt = Block | Function | Let | Line;
rule Block = "{" body:Stmt* "}";
rule Function = async:'async'? @continues "fun" body:Body @allowIf(async, Await);
rule Body @alias = Block;
rule Let = "let" name:Name type:Type? mark:"!"? @feature(types) ";";
rule Type @feature(types) = ":" name:Name;
rule Line = value:Value ";" @implied;
rule Value = Tuple | Expr;
rule Tuple = Expr+ %% "," @several;
rule Expr = Not | Sum | Count | Member | Await @prefer | Arrow @try | Paren | Array | Each | Name;
rule Not @strict = "not" operand:Expr;
rule Sum = left:Expr "+" right:Expr;
rule Count @atMost("+") = operand:Expr "++";
rule Member = object:Expr "." name:Name @anyWord;
rule Await = 'await' operand:Expr @from(".");
rule Arrow = "(" params:Name* % "," ")" "=>" @commit body:Block;
rule Paren = "(" value:Value ")";
rule Array = "[" elements:Expr* %% "," @sparse "]";
rule Each = "[" element:Expr "for" name:Name "]";
operators Expr = prefix "not" | left "+" | postfix "++" | postfix ".";
`

func TestTheAttributesOfLargeLanguages(t *testing.T) {
	loaded, err := grammar.Load(withDialects, grammar.Funcs{})
	require.NoError(t, err)
	cases := [][2]string{
		{"a; a,; a, b", "Line(a ;) Line(a , ;) Line(a , b)"},
		{"[a, , b]; [a + b + c for d]", "Line(Array([ a , , b ]) ;) Line(Each([ Sum(Sum(a + b) + c) for d ]))"},
		{"a.let", "Line(Member(a . let))"},
		{"a++ + b", "Line(Sum(Count(a ++) + b))"},
		{"a++.b", `3: expected ";", found "."`},
		{"a + not b", `4: "not" cannot follow a tighter operator: add parentheses`},
		{"async\nfun {}", "Line(async) Function(fun Block({ }))"},
		{"async fun { await (a) }", "Function(async fun Block({ Line(Await(await Paren(( a )))) }))"},
		{"async fun { let await; }", `16: "await" cannot be a name here`},
		{"fun { let await; }", "Function(fun Block({ Let(let await ;) }))"},
		{"(a, b, c)", "Line(Paren(( a , b , c )))"},
		{"(a, b, c) => { + }", `15: expected stmt, found "+"`},
		{"let a: b;", "5: type needs Typed"},
		{"let a!;", `5: "!" needs Typed`},
		{"fun {\n  fun {\n    a\n  b\n}", `22: expected "}", found name "b"`},
	}
	checkTexts(t, loaded.Language, cases)
	checkTexts(t, loaded.Dialects["typed"], [][2]string{{"let a: b!;", "Let(let a Type(: b) ! ;)"}})
	assert.Equal(t, "typed", loaded.Dialects["typed"].Name())

	var all []string
	for _, c := range cases {
		all = append(all, c[0])
	}
	hollytest.RandomEdits(t, loaded.Language, strings.Join(all, "\n"), 1000, 1)
}

func TestMistakesInThoseAttributes(t *testing.T) {
	for _, c := range [][3]string{
		{"@dialect(Typed, types)", "", "no dialect has the feature types"},
		{"@dialect(Typed,", "@dialect(Plain,", "a dialect needs a name of its own"},
		{"@allowIf(async,", "@allowIf(body,", "@allowIf names an earlier slot"},
		{"rule Value =", "rule Value @feature(types) =", "put @feature on the part"},
		{"rule Block =", "rule Block @alias =", "@alias belongs to a rule that is one other rule"},
		{`"{" body:Stmt*`, `"{" body:Stmt* @indented`, "@indented needs @indentation"},
		{"rule File = body:Stmt*", "rule File = body:Stmt", "the first rule must end in a list"},
	} {
		_, err := grammar.Load(strings.Replace(withDialects, c[0], c[1], 1), grammar.Funcs{})
		assert.ErrorContains(t, err, c[2])
	}
}
