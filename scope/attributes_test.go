package scope_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/namecases"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
)

const classes = `holly 1;
language classes @names(hooks);

trivia Space @whitespace = /\s+/;
token Name @identifier @refers(value) = /[A-Za-z]+/;

rule File = body:Stmt*;
rule Stmt = Let | Class | Fun | Use;
rule Let = "let" target:Expr @hoists(value) @pattern ";";
rule Use = "use" values:Expr* ";";
rule Class @shallow = "class" body:Stmt* "end";
rule Fun @function @implicit(value, "self") =
  "fun" name:Name @hoists(value) @between "(" params:Param* ")" body:Stmt* "end";
rule Param = name:Name @hoists(value) ("=" default:Expr @outside)?;
rule Expr = Name | Tuple | Deref;
rule Tuple = "[" elements:Expr* @pattern "]";
rule Deref = "*" pointer:Expr;
`

func TestALoadedGrammarHasAllAttributesAndHooks(t *testing.T) {
	_, err := grammar.Load(classes, grammar.Funcs{})
	require.ErrorContains(t, err, "this language needs the Go function hooks")

	ignoreCase := func(_ red.Node, b *parser.Binding) { b.Name = strings.ToLower(b.Name) }
	funcs := grammar.Funcs{Names: map[string]*parser.NameHooks{"hooks": {Bind: ignoreCase}}}
	loaded, err := grammar.Load(classes, funcs)
	require.NoError(t, err)
	namecases.Meanings(t, loaded.Language,
		"let [a«1» [b«2»] *c«-»]; use A«1» b«2» self«-»;",
		"let a«1»; class let a«2»; use a«2»; fun«3» f() use a«1» self«3»; end end",
		"let a«1»; fun f«2»(a«3» = a«1» b = f«-») use f«2» a«3»; end fun g«4»(g«5») use g«5»; end",
	)
}
