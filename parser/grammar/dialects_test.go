package grammar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
)

// dialects names grammars of the sorts that people write most: with significant
// line breaks, with keywords in any case, and with modes. The others have the hard
// constructs of real languages.
var (
	hardDialects = []string{"generics", "script", "indented", "shell", "structs"}
	dialects     = append([]string{"csv", "settings", "sql", "template"}, hardDialects...)
)

func dialect(t *testing.T, name string) (src, sample string) {
	t.Helper()
	return testenv.Read(t, "testdata/dialects/"+name+".holly"), testenv.Read(t, "testdata/dialects/"+name+".txt")
}

func loadDialect(t *testing.T, name string) (lang *parser.Language, sample string) {
	t.Helper()
	src, sample := dialect(t, name)
	return load(t, src), sample
}

func kindsIn(root red.Node) (names []string) {
	for n := range root.Descendants() {
		names = append(names, n.Info().Name)
	}
	return names
}

func TestDialects(t *testing.T) {
	for _, name := range dialects {
		src, sample := dialect(t, name)
		assert.Empty(t, mistakes(t, src), name)
		lang := load(t, src)
		assert.Empty(t, parse(t, lang, sample).Diagnostics(), name)
		hollytest.RandomEdits(t, lang, sample, testenv.Steps(t, 200), 1)
		for _, width := range []int{80, 10} {
			hollytest.Format(t, format.FromHints(lang), sample, format.Options{Width: width})
		}
	}
}

func TestTheEndSuppliesALineBreak(t *testing.T) {
	for _, name := range []string{"csv", "settings"} {
		lang, sample := loadDialect(t, name)
		want := kindsIn(parse(t, lang, sample))
		for _, saved := range []string{strings.TrimSuffix(sample, "\n"), "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
			root := parse(t, lang, saved)
			assert.Empty(t, root.Diagnostics(), saved)
			assert.Equal(t, want, kindsIn(root), saved)
		}
		assert.Len(t, slices.Collect(parse(t, lang, "").Tokens()), 1, "an empty file has no line")
	}
}

func TestAMistakeStaysOnItsLine(t *testing.T) {
	lang, _ := loadDialect(t, "settings")
	assert.Equal(t, "expected expr, found newline", parse(t, lang, "x =\r\n").Diagnostics()[0].Message)
	for _, line := range []string{"x = 1 a b c d", "x =", "x = = 1 y", "x 1 + y", "[a b c"} {
		root := parse(t, lang, line+"\ny = 2")
		assert.Len(t, root.Diagnostics(), 1, line)
		lines := slices.Collect(root.Field("lines").Elements())
		if assert.Len(t, lines, 2, line) {
			assert.Equal(t, "y = 2", lines[1].Text())
		}
	}
}

func TestAKeywordInAnyCase(t *testing.T) {
	src, _ := dialect(t, "sql")
	assert.Equal(t, `expected column, found "from"`, parse(t, load(t, src), "select from b").Diagnostics()[0].Message)
	files, err := grammar.Generate(src, "")
	require.NoError(t, err)
	assert.Contains(t, string(files["nodes_gen.go"]), "func NewNot(expr Expr) Not {")
}

func TestTheReferenceShowsTheDialect(t *testing.T) {
	src, _ := dialect(t, "csv")
	assert.Contains(t, blocks(t, "docs/grammar.md", "holly"), src)
}

func TestEachRecipeIsFromADialect(t *testing.T) {
	var lines []string
	for _, name := range hardDialects {
		src, _ := dialect(t, name)
		lines = slices.AppendSeq(lines, strings.Lines(src))
	}
	recipes := blocks(t, "docs/grammar.md", "recipe")
	require.Len(t, recipes, 7)
	assert.Subset(t, lines, slices.Collect(strings.Lines(strings.Join(recipes, ""))))
}

func TestFragmentsAndNewTokensNeedNoLineBreak(t *testing.T) {
	lang, _ := loadDialect(t, "settings")
	i := slices.IndexFunc(lang.Config().Fragments, func(f parser.Fragment) bool { return f.Name == "expr" })
	root, err := lang.ParseFragment(lang.Config().Fragments[i], "a + 1")
	require.NoError(t, err)
	assert.Equal(t, []string{"Fragment", "Plus", "ID", "PlusToken", "Number", "EOF"}, kindsIn(root))
	assert.Empty(t, ast.NewToken(lang, lang.Description().Lookup("ID"), "a").Diagnostics())
}

func TestASlotIsNamedInLowerCase(t *testing.T) {
	lang, _ := loadDialect(t, "settings")
	desc := lang.Description()
	assert.Equal(t, []string{"lBracket", "id", "rBracket", "newline"}, desc.Info(desc.Lookup("Section")).Slots)
}

func TestOperatorsOfSeveralWords(t *testing.T) {
	lang, _ := loadDialect(t, "sql")
	root := parse(t, lang, "select a between 1 + 2 and 3 and b not in (4) or c in (5)")
	require.Empty(t, root.Diagnostics())
	texts := func(kind string) (all []string) {
		for m := range ast.Kind(lang.Description().Lookup(kind)).All(root) {
			all = append(all, m.Text())
		}
		return all
	}
	assert.Equal(t, []string{"a between 1 + 2 and 3"}, texts("Between"))
	assert.Equal(t, []string{"b not in (4)", "c in (5)"}, texts("In"))
}

func TestAnExpressionLeavesTheOperatorThatMustFollowIt(t *testing.T) {
	lang := load(t, prelude+`rule F = E; rule E = Or | Size | "x"; rule Or = E "|" E; rule Size = "|" E "|"; operators E = left "|";`)
	assert.Equal(t, "|x|", parse(t, lang, "|x| | ||x||").Slot(0).Slot(0).Text())
	assert.Empty(t, parse(t, lang, "|x| | ||x||").Diagnostics())
	assert.Len(t, parse(t, lang, strings.Repeat("|", 30_000)).Diagnostics(), 1)
}

func TestFormattingAddsOnlyTrivia(t *testing.T) {
	for _, c := range [][3]string{
		{"csv", "a, b,c", "a, b,c\n"},
		{"settings", "[a]\nx=1\ny=2", "[a]\nx = 1\ny = 2\n"},
		{"template", "a{#c#}b {{x|y}}c", "a{#c#}b {{x | y}}c"},
		{"indented", "if a:\n\tb=f\"{ c }\"\nelse:d", "if a:\n  b = f\"{c}\"\nelse:\n  d\n"},
		{"shell", "a  $b", "a $b\n"},
	} {
		lang, _ := loadDialect(t, c[0])
		assert.Equal(t, c[2], hollytest.Format(t, format.FromHints(lang), c[1], format.Options{}))
	}
}
