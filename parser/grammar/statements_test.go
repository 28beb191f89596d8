package grammar_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/syntax"
)

// statementKinds returns the names of the lists, and of the other kinds, that
// have the role Statement.
func statementKinds(lang *parser.Language) (lists, others []string) {
	for _, info := range lang.Description().Kinds {
		switch {
		case !info.Role.Has(syntax.Statement):
		case info.Role.Has(syntax.List):
			lists = append(lists, info.Name)
		default:
			others = append(others, info.Name)
		}
	}
	return lists, others
}

const words = `holly 1; language a; trivia Space @whitespace = / +/; token Name @identifier = /[a-z]+/;`

// In script, as in Lua, a call is directly a statement and an expression.
const script = `rule File = Block; rule Block = Stmt*; rule Stmt = Call | While;
	rule While = "while" Expr? "do" Block "end"; rule Expr = Call | Name; rule Call = Name "(" Expr* % "," ")";`

func TestStatementRoles(t *testing.T) {
	mark := func(rule string) string {
		return strings.Replace(script, "rule "+rule+" =", "rule "+rule+" @statement =", 1)
	}
	const call = `rule Call = Name "(" Expr* ")"; rule Expr = Call | Name;`
	for name, test := range map[string]struct{ rules, lists, others string }{
		"a union":                   {mark("Stmt"), "Block", "While Call"},
		"a list":                    {mark("Block"), "Block", "While Call"},
		"a node in two unions":      {mark("Call"), "Block", "Call"},
		"a union in a comma list":   {mark("Expr"), "ExprList", "Name Call"},
		"a node in only comma list": {`rule F = "{" E* % "," "}"; rule E = M | Name; rule M @statement = "m" Name;`, "EList", "M"},
		"a union in a union":        {`rule F = S*; rule S = D | Name; rule D @statement = A | "b"; rule A = "a" Name;`, "SList", "BKeyword A"},
		"a list of one member": {`rule F = A* S*; rule S @statement = "b" | B; rule B = "{" A* % "," S* "}"; rule T @statement = A | B;
			rule A = "a" Name;`, "AList SList", "BKeyword A B"},
		"a list of tokens": {`rule F = L; rule L @statement = Name* % ",";`, "L", "Name"},
		"a list of lists":  {`rule F = Rows; rule Rows @statement = Row* % ";"; rule Row = Name+ % ",";`, "Rows", ""},

		"inferred":                   {script, "Block", "While Call"},
		"inferred, not in brackets":  {`rule F = Call*;` + call, "CallList", "Call"},
		"inferred from the root":     {`rule F = Call* % ".";` + call, "CallList", "Call"},
		"inferred from a semicolon":  {`rule F = B; rule B = "{" Call* %% ";" "}";` + call, "CallList", "Call"},
		"inferred from a line break": {`token NL = /\r?\n/; rule F = B; rule B = "{" Call* % NL "}";` + call, "CallList", "Call"},
		"not inferred from a comma":  {`rule F = B; rule B = "{" Call* % "," "}";` + call, "", ""},
		"not inferred for tokens":    {`rule F = Name*;`, "", ""},
	} {
		lists, others := statementKinds(load(t, words+test.rules))
		assert.ElementsMatch(t, strings.Fields(test.lists), lists, name)
		assert.ElementsMatch(t, strings.Fields(test.others), others, name)
	}
}

func TestStatementBelongsToARuleBelowTheRoot(t *testing.T) {
	for rules, want := range map[string]string{
		`rule F @statement = Name*;`: "F is a whole file, so it is no statement",
		`rule F = Name* @statement;`: "@statement does not belong to a part of a rule",
	} {
		_, err := grammar.Load(words+rules, grammar.Funcs{})
		require.ErrorContains(t, err, want)
	}
}

// Recovery stops at the punctuation that ends a statement, whatever its roles.
func TestStatementChangesNoTree(t *testing.T) {
	const rules = `rule F = S*; rule S = ";" | Call; rule Call MARK = Name "(" Name* % "," ")" ";";`
	inferred, marked := load(t, words+strings.Replace(rules, "MARK", "", 1)), load(t, words+strings.Replace(rules, "MARK", "@statement", 1))
	const broken = "f(a, b; g(c); h(d e; i();"
	assert.Equal(t, parse(t, marked, broken).Dump(), parse(t, inferred, broken).Dump())
}

func TestStatementListsOfTheLanguages(t *testing.T) {
	for lang, want := range map[*parser.Language]string{
		golang.Language: `ImportDeclList DeclList ImportSpecList ConstSpecList VarSpecList TypeSpecList
			FieldList InterfaceElemList StmtList`,
		graphql.Language: `DefinitionList VariableDefinitionList SelectionList ArgumentList ObjectFieldList
			RootOperationTypeDefinitionList FieldDefinitionList InputValueDefinitionList EnumValueDefinitionList`,
		json.JSONC:       "MemberList ElementList",
		grammar.Language: "DeclarationList",
		load(t, read(t, "examples/toyc/toyc.holly")): "DeclList StmtList",
	} {
		lists, _ := statementKinds(lang)
		assert.ElementsMatch(t, strings.Fields(want), lists, lang.Name())
	}
}

func TestAFragmentOfGoReadsACallAsAStatement(t *testing.T) {
	var kinds []syntax.Kind
	for _, f := range golang.Language.Config().Fragments {
		root, err := golang.Language.ParseFragment(f, "step()")
		require.NoError(t, err)
		if n := root.FirstChild(); !root.HasErrors() && !n.IsList() && n.Info().Role.Has(syntax.Statement) {
			kinds = append(kinds, n.Kind())
		}
	}
	assert.Contains(t, kinds, golang.KindExprStmt)
}
