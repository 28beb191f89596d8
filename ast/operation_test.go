package ast_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
)

const operators = `holly 1; language operators;
trivia Space @whitespace = / +/;
token Name @identifier = /[a-z]/;
rule File = Expr;
rule Expr = Binary | Prefix | Postfix | Name;
rule Binary = Expr ("+" | "*" | "^") Expr;
rule Prefix = ("!" | "-") Expr;
rule Postfix = Expr ("?" | "#");
operators Expr = prefix "!" | left "+" | postfix "?" | left "*" | prefix "-" | right "^" | postfix "#";`

// bracketed returns the text of n with brackets around each node.
func bracketed(n red.Node) string {
	var text strings.Builder
	ast.Walk(n, func(n red.Node) ast.Step {
		if text.WriteString("("); n.IsToken() {
			text.WriteString(n.Text())
		}
		return ast.Descend
	}, func(red.Node) { text.WriteString(")") })
	return text.String()
}

func TestNewHasADiagnosticJustWhereTheTextParsesDifferently(t *testing.T) {
	loaded, err := grammar.Load(operators, grammar.Funcs{})
	require.NoError(t, err)
	lang, random := loaded.Language, rand.New(rand.NewPCG(1, 0))
	token := func(choices string) red.Node {
		text := string(choices[random.IntN(len(choices))])
		return ast.NewToken(lang, lang.Tokenizer(text).Peek().Kind, text)
	}
	var build func(depth int) red.Node
	build = func(depth int) red.Node {
		node := func(kind string, parts ...red.Node) red.Node {
			return ast.New[ast.Any](lang, lang.Description().Lookup(kind), parts...).Node
		}
		switch choice := random.IntN(5); {
		case depth == 0 || choice == 0:
			return token("ab")
		case choice == 1:
			return node("Prefix", token("!-"), build(depth-1))
		case choice == 2:
			return node("Postfix", build(depth-1), token("?#"))
		default:
			return node("Binary", build(depth-1), token("+*^"), build(depth-1))
		}
	}
	verdicts := map[bool]int{}
	for range 3000 {
		made := build(3)
		root, err := lang.Parse(made.Text())
		require.NoError(t, err)
		same := bracketed(root.Slot(0)) == bracketed(made)
		require.Equal(t, !same, made.HasErrors(), "%s parses as %s", bracketed(made), bracketed(root.Slot(0)))
		verdicts[same]++
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 500)
}
