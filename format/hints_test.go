package format_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser/grammar"
)

const tokens = `holly 1; language test;
trivia Comment @lineComment = /#[^\r\n]*/;
token Name @identifier = /\w+/;
`

func TestHints(t *testing.T) {
	const space = `trivia Space @whitespace = /\s+/;`
	for name, c := range map[string]struct{ rules, src, want string }{
		"no hints": {
			space + `rule File = Item*; rule Item = Pair | Block; rule Pair = Name ":" Value ";"; rule Block = "in" Name "{" Item* "}";
			rule Value = Name | Call | Field | Not | Sum; rule Call = Value "(" Value* % "," ")"; rule Field = Value "." Name;
			rule Not = "!" Value; rule Sum = Value "+" Value; operators Value = left "+" | prefix "!" | postfix "(" ".";`,
			"a : ! b . c ( d,e ) ;in f{g:h+i;\n\n\nin j{}k:l(aaaaaaaa,bbbbbbbb);}",
			"a: !b.c(d, e);\nin f {\n  g: h + i;\n\n  in j {}\n  k: l(\n    aaaaaaaa,\n    bbbbbbbb\n  );\n}\n",
		},
		"spaces": {
			space + `token Dollar @noSpaceAfter = "$"; rule File = Item*; rule Range @tight = Name "-" Name;
			rule Item = "$" Name "?" @noSpaceBefore ":" @spaceBefore Range;`,
			"$ a ?:b - c", "$a? : b-c\n",
		},
		"lists": {
			space + `rule File = Item*; rule Item = Lines | Fill | Leading;
			rule Lines = "do" Name* @lines "." @spaceBefore; rule Fill = "[" Name* % "," @fill "]"; rule Leading = "=" Name+ % "|" @leading ";";`,
			"do a b. [aaaaaa,bbbbbb,cccccc] =a|b; =aaaaaaaaaa|bbbbbbbbbb;",
			"do\n  a\n  b\n.\n[\n  aaaaaa, bbbbbb,\n  cccccc\n]\n= a | b;\n=\n  aaaaaaaaaa\n  | bbbbbbbbbb;\n",
		},
		"line breaks that are tokens": {
			`trivia Space @whitespace = /[ \t]+/; token Break = /\r?\n/; rule File = Line*; rule Line = Pair? Break; rule Pair = Name "=" Name;`,
			"a=b  \n\n # c\n  d=e#f\n", "a = b\n\n# c\nd = e #f\n",
		},
		"tokens that would fuse": {
			space + `rule File = Item*; rule Item @tight = "-" "-" | "--" Name Name;`, "- -  -- a b", "- -\n--a b\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			loaded, err := grammar.Load(tokens+c.rules, grammar.Funcs{})
			require.NoError(t, err)
			f := format.FromHints(loaded.Language)
			assert.Equal(t, c.want, hollytest.Format(t, f, c.src, format.Options{Width: 20}))
			assert.Positive(t, hollytest.FormatWithComments(t, f, c.src, "# c"))
		})
	}
}

func TestMisplacedHints(t *testing.T) {
	for rules, want := range map[string]string{
		`rule File = Name @lines;`:                        "@lines belongs to a list",
		`rule File @fill = Name;`:                         "@fill belongs to a list",
		`rule File = Any; rule Any @tight = Name | "-";`:  "Any is a union",
		`token Dash @lines = "-"; rule File = Dash Name;`: "does not belong to a token",
	} {
		_, err := grammar.Load(tokens+rules, grammar.Funcs{})
		assert.ErrorContains(t, err, want)
	}
}

func TestGrammars(t *testing.T) {
	f := format.FromHints(grammar.Language)
	const src = `holly 1;language x@files("*.x") ;token T@a=|/a/|"b"@e(1,c);rule R=a : ( T|"c" ) *%","@f T ?;operators R=left"+""-"|prefix"!";`
	assert.Equal(t, `holly 1;
language x @files("*.x");
token T @a =
  | /a/
  | "b" @e(1, c);
rule R = a:(T | "c")* % "," @f T?;
operators R = left "+" "-" | prefix "!";
`, hollytest.Format(t, f, src, format.Options{}))
	assert.Greater(t, hollytest.FormatWithComments(t, f, src, "// c"), 100)

	for _, path := range []string{"lang/graphql/graphql.holly", "parser/grammar/internal/notation/holly.holly"} {
		for _, width := range []int{20, 120} {
			hollytest.Format(t, f, testenv.Read(t, filepath.Join(testenv.Root(), path)), format.Options{Width: width})
		}
	}
}

func TestLongChainsAndListsAreLaidOutAsShortOnes(t *testing.T) {
	loaded, err := grammar.Load(tokens+`trivia Space @whitespace = /\s+/; rule File = Value; rule Value = Name | Call | Sum;
		rule Call = Value "(" Value* % "," ")"; rule Sum = Value "+" Value; operators Value = left "+" | postfix "(";`, grammar.Funcs{})
	require.NoError(t, err)
	f := format.FromHints(loaded.Language)
	for _, n := range []int{20, 700} {
		src := "f" + strings.Repeat("(a,b)", n) + "(" + strings.Repeat("c,", n) + "d)" + strings.Repeat("+e#x\n", n)
		want := "f" + strings.Repeat("(\n  a,\n  b\n)", n) + "(\n" + strings.Repeat("  c,\n", n) + "  d\n) +\n" +
			strings.Repeat("  e #x\n  +\n", n-1) + "  e #x\n"
		assert.Equal(t, want, hollytest.Format(t, f, src, format.Options{Width: 1}))
	}
}
