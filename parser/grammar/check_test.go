package grammar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/parser/grammar"
)

const prelude = `holly 1; language t; trivia Space @whitespace = /\s+/;` + "\n"

// mistakes returns what Check says of a grammar, each with the text it marks.
func mistakes(t testing.TB, src string) (all []string) {
	t.Helper()
	root := parse(t, grammar.Language, src)
	for _, d := range grammar.Check(root) {
		all = append(all, fmt.Sprintf("«%s» %s", root.Slice(d.Span), d.Message))
	}
	return all
}

func TestMistakes(t *testing.T) {
	const name = "token N @identifier = /[a-z]+/; "
	for _, c := range [][2]string{
		{`rule F = "a"`, `«» expected ";", found end of input`},
		{`rule F = A;`, `«A» A is not defined`},
		{`rule F = "a" AKeyword;`, `«AKeyword» AKeyword is not defined`},
		{`rule F = "a"; rule A = "b";`, `«A» rule A is not used`},
		{`rule F = "a"; token A = "b";`, `«A» token A is not used`},
		{`rule F = "a"; pattern p = /a/;`, `«p» pattern p is not used`},
		{`rule F = "a"; rule F = "b";`, `«F» F is declared twice`},
		{`rule f = "a";`, `«f» the name of a token or a rule starts with a capital letter`},
		{`rule Skipped = "a";`, `«Skipped» every language has a kind named Skipped`},
		{`rule F = "(" F ")";`, `«F» F is the first rule`},
		{`rule F = Space;`, `«Space» Space is trivia`},
		{`rule F = "";`, `«""» the string is empty`},
		{`rule F = "\q";`, `«"\q"» invalid escape`},
		{`rule F = "+" Plus; rule Plus = "a"; rule PlusToken = "b";`, `«"+"» the name PlusToken is taken`},
		{`rule F = "a" EOF;`, `«EOF» the first rule ends the file`},
		{`rule F = '+';`, `«'+'» single quotes hold a contextual keyword`},
		{`rule F = A; token A = /[a/;`, `«/[a/» the pattern has a "[" that is never closed`},
		{`rule F = A; token A = d; pattern d = /\d/;`, `«d» d is a pattern: write /{d}/`},
		{name + `rule F = A; token A = N;`, `«N» a token cannot be made of N`},
		{`rule F = x:"a" x:"b";`, `«"b"» F already has a slot named x`},
		{`rule F = x:("a" "b");`, `«x» a label names one slot`},
		{`rule F = ("a"? "b"?)*;`, `«("a"? "b"?)» FItem may be empty`},
		{`rule F = "a"* % ("b" "c");`, `«("b" "c")» a separator is one token`},
		{`rule F = "a" % ",";`, `«% ","» a separator belongs to a list`},
		{`rule F = 'a';`, `«'a'» a contextual keyword passes for a name, but no token is marked @identifier`},
		{name + `rule F = N 'a' "a";`, `«"a"» a is written both as a reserved keyword`},
		{`rule F = A; token A;`, `«A» A needs a string or a pattern`},
		{`rule F = "a"; trivia C = /#/;`, `«C» trivia C must say what it is`},

		{`rule F @nope = "a";`, `«@nope» unknown attribute @nope: a rule's name takes @alias, @aligned, @allow,`},
		{`rule F = "a" @fold;`, `«@fold» @fold does not belong to a part of a rule, but to the language, a token's name or`},
		{`rule F = ("a" "b") @pop;`, `«@pop» in a rule, @pop follows one token`},
		{`rule F = "a" @push(n); mode m @include(main);`, `«n» no mode is named n: there is only m and main`},
		{`rule F = "a"? @try @prefer;`, `«@prefer» a part takes only one of`},
		{`rule F = "a" @from("a");`, `«@from("a")» @from belongs to a union with operators`},
		{`rule F = "a" G @sameLine; rule G = "b"?;`, `«G» G may be empty, so it has no place on a line`},
		{`rule F = A; token A = /a/ @until("$1");`, `«/a/» token A: its end repeats group 1`},
		{`rule F = A; token A = "a" @nested;`, `«"a"» token A: is @nested but has no @until`},
		{`rule F = A; token A = "a" @then(f); mode m;`,
			`«m» mode "m": is never entered (if a Go function enters it, mark it @byHand)`},
		{`rule F @symbol(x, a) = a:"a";`, `«x» x is not a sort of symbol: write module, type,`},
		{`rule F @label(1) = "a";`, `«@label(1)» @label is written @label(string)`},
		{`rule F = "a"? @prefer(x);`, `«@prefer(x)» @prefer takes no arguments`},
		{`rule F = "a" @prefer "b";`, `«@prefer» @prefer belongs to an alternative, an option or a list`},
		{`rule F @symbol(field, x) = "a";`, `«x» F has no slot named x`},
		{`rule F = "a" @without(G);`, `«G» no rule is named G`},
		{`rule F = "a" @recover("a");`, `«@recover("a")» @recover belongs to a list`},
		{name + `rule F = N "a" @except('b') 'b';`, `«@except('b')» @except belongs to a name`},

		{`rule F = A; token A = /a*/;`, `«/a*/» token A: matches the empty text`},
		{`rule F = A B; token A = /a+/; token B = /aa/;`, `«/aa/» token B: can never win: token A takes "aa"`},
		{`rule F = A; token A = /(/;`, `«/(/» token A: `},
		{`rule F = "a"; mode m;`, `«m» mode "m": is never entered`},

		{`rule F = A; rule A = B "a" | "c"; rule B = "b"? A;`, `«A» left recursion: A starts with B starts with A`},
		{`rule F = A; rule A = "(" A ")";`, `«F» F can never end`},
		{`rule F = A*; rule A = "a"?;`, `«A» A may be empty, so it cannot be the element of a list`},
		{`rule F = ("a"*)?;`, `«("a"*)?» "a"* may be empty already`},
		{name + `rule F = S; rule S = If | N; rule If = "if" S ("else" S)?;`,
			"«(\"else\" S)?» cannot decide whether \"else\" S is there on input `if a • else"},
		{`rule F = S; rule S = A | B; rule A = "x" "y"; rule B = "x" "y";`, "«B» cannot decide between A and B on input `x y`"},
		{`rule F = "s" ("x"+ "a" | "x"+ "b");`, "«\"x\"+ \"b\"» cannot decide between \"x\"+ \"a\" and \"x\"+ \"b\" on input `s • x x x x`"},
		{`rule F = "x"* "x"*;`, "«\"x\"*» cannot decide whether the list \"x\"* goes on at input `x"},
		{`rule F = "x"+ % "," "," "x" "," "x" "y";`, "«\"x\"+ % \",\"» cannot decide whether the list"},
		{`rule F = ("x" @greedy | "x" "y");`, `«"x" "y"» "x" "y" is never chosen`},

		{`rule F = E; rule E = "x"; operators E = left "+";`, `«E» operators belong to a union`},
		{`rule F = E; rule E = B | "x"; rule B = E ("+" | "-") E; operators E = left "+";`, `«"+" | "-"» "-" has no precedence`},
		{`rule F = E; rule E = B | "x"; rule B = E "+" E; operators E = left "+" "*";`, `«"*"» no member of E has "*" as an operator`},
		{`rule F = E; rule E = B | "x"; rule B = E "+" E; operators E = left "+" | right "+";`, `«"+"» "+" is already an operator`},
		{`rule F = E; rule E = B | "x"; rule B = E "!"; operators E = left "!";`, `«"!"» "!" is postfix`},
		{`rule F = E; rule E = B | C | "x"; rule B = E "!"; rule C = E "!" "!"; operators E = postfix "!";`, `«"!"» "!" is already the operator of B`},
		{`rule F = E; rule E = B | C; rule B = "-" E; rule C = "-" "x"; operators E = prefix "-";`, `«C» C may start with "-"`},
	} {
		got := mistakes(t, prelude+c[0])
		if assert.NotEmpty(t, got, c[0]) {
			assert.True(t, strings.HasPrefix(got[0], c[1]), "%s\nwant %s\n got %s", c[0], c[1], got[0])
		}
	}
}

func TestAFileSaysWhatItIs(t *testing.T) {
	assert.Equal(t, []string{`«language» expected the format's version, "holly 1;", found "language"`}, mistakes(t, `language t; rule F = "a";`))
	assert.Equal(t, []string{"«2» this holly reads version 1 of the format, not version 2"}, mistakes(t, "holly 2; new { syntax }"))
	assert.Len(t, mistakes(t, "holly 1;"), 2)
}

func TestUnusedNamesLetAGrammarLoad(t *testing.T) {
	assert.False(t, parse(t, load(t, prelude+`rule F = "a"; rule G = "b";`), "a").HasErrors())
}

func TestHugeGrammarsAreRefused(t *testing.T) {
	var keywords strings.Builder
	for i := range 600 {
		fmt.Fprintf(&keywords, `"k%d" `, i)
	}
	for want, rules := range map[string]string{
		"limit of 32":       "rule F = " + strings.Repeat("(", 5000) + `"a"` + strings.Repeat(")", 5000) + ";",
		"limit of 10000 le": "rule F = " + strings.Repeat("(", 100_000),
		"limit of 1 MiB":    strings.Repeat("// comment\n", 100_000),
		"limit of 2000":     chain(3000, "NEXT"),
		"limit of 20000":    "rule F = " + strings.Repeat(`"a" `, 30_000) + ";",
		"limit of 256":      "rule F = " + strings.Repeat(`"a" `, 300) + ";",
		"limit of 490":      "rule F = " + keywords.String() + ";",
		"limit of 10000 no": "rule F = R0;" + chain(100, "NEXT NEXT") + `rule R100 = "a"?;`,
		"cannot decide":     "rule F = R0;" + chain(100, "NEXT | NEXT") + `rule R100 = "a";`,
	} {
		_, err := grammar.Load(prelude+rules, grammar.Funcs{})
		require.Error(t, err, want)
		assert.Contains(t, err.Error(), want)
	}
}

func TestGenerateRefusesNamesThatGoCannotHave(t *testing.T) {
	for rules, want := range map[string]string{
		`rule Language = "a";`:                    "2:6: generated code has another use for the name Language",
		`rule F = NewF; rule NewF = "a";`:         "another use for the name NewF",
		`rule F = A; token A = describe;`:         "another use for the name describe",
		`rule F = A; token A = lexer;`:            "another use for the name lexer",
		`rule F = A; token A = "a" @value(bool);`: "bool cannot be the name of a Go function",
		`rule F = node:"a";`:                      "another use for the name Node",
		`rule F = A; token A = "a" @then(go);`:    "go cannot be the name of a Go function",
	} {
		_, err := grammar.Generate(prelude+rules, "")
		assert.ErrorContains(t, err, want)
	}
	_, err := grammar.Generate(prelude+`rule F = "a";`, "my-pkg")
	assert.EqualError(t, err, "my-pkg cannot be the name of a Go package: choose another")
}

func TestACommentStaysTextInGeneratedCode(t *testing.T) {
	for comment, want := range map[string]string{
		"//go:generate false": "// go:generate false",
		"//go:build ignore":   "// go:build ignore",
		"// +build ignore":    `// "+build ignore"`,
		"//line other.go:1":   "// line other.go:1",
		"// a\x00b\uFEFFc":    "// abc",
	} {
		files, err := grammar.Generate(prelude+comment+"\n"+`rule F = "a";`, "")
		require.NoError(t, err, comment)
		assert.Contains(t, string(files["nodes_gen.go"]), "\n"+want+"\n//\n//\tF = ", comment)
	}
}
