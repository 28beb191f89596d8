package grammar_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

var sampleFuncs = grammar.Funcs{
	Match: map[string]func(*lexer.Cursor) bool{"matchRaw": matchRaw},
	Then:  map[string]func(*lexer.Cursor){"noteOpen": noteOpen},
	Check: map[string]func(string) (syntax.Diagnostic, bool){"checkInt": checkInt},
	Value: map[string]func(string) (lexer.Value, error){"rawValue": rawValue},

	Parse:     map[string]func(*parser.Parser, func(string)){"readCommand": readCommand},
	When:      map[string]func(*parser.Parser) bool{"isCommand": isCommand},
	CheckNode: map[string]func(*green.Node) string{"checkSum": checkSum},
}

// read returns a file of the repository.
func read(t testing.TB, path string) string {
	t.Helper()
	return testenv.Read(t, filepath.Join(testenv.Root(), path))
}

func load(t testing.TB, src string) *parser.Language {
	t.Helper()
	loaded, err := grammar.Load(src, sampleFuncs)
	require.NoError(t, err, src[:min(len(src), 300)])
	return loaded.Language
}

func parse(t testing.TB, lang *parser.Language, src string) red.Node {
	t.Helper()
	root, err := lang.Parse(src)
	require.NoError(t, err)
	return root
}

// mutate returns src with a few of its tokens deleted, doubled or swapped.
func mutate(random *rand.Rand, lang *parser.Language, src string) string {
	var texts []string
	for token := range lang.Tokenizer(src).All() {
		texts = append(texts, token.Text)
	}
	for range 1 + random.IntN(4) {
		i, other := random.IntN(len(texts)), texts[random.IntN(len(texts))]
		texts[i] = []string{"", other, other + " " + texts[i]}[random.IntN(3)]
	}
	return strings.Join(texts, "")
}

func TestVersion1(t *testing.T) {
	src := testenv.Read(t, "testdata/version1.holly")
	assert.Empty(t, mistakes(t, src))
	lang := load(t, src)
	assert.GreaterOrEqual(t, lang.Description().Lookup("Hole"), syntax.FirstKind, "a built-in kind took the name")
	hollytest.Check(t, lang, hollytest.Golden(t, lang, "testdata/version1.txt", *update)...)
}

func TestTheFormatKeepsThePromises(t *testing.T) {
	hollytest.Check(t, grammar.Language, read(t, "examples/toyc/toyc.holly"), "holly 1; mode m @a(1, b); rule A = ((b | 'c')* %% D)? ; rule = (")
}

func TestLoadedEqualsGenerated(t *testing.T) {
	const own = "parser/grammar/internal/notation/holly.holly"
	for path, c := range map[string]struct {
		generated *parser.Language
		samples   []string
	}{
		own:                          {grammar.Language, []string{"examples/toyc/toyc.holly"}},
		"lang/graphql/graphql.holly": {graphql.Language, []string{"lang/graphql/testdata/operations.graphql", "lang/graphql/testdata/schema.graphql"}},
	} {
		loaded := load(t, read(t, path))
		assert.Equal(t, c.generated.Description(), loaded.Description())
		random := rand.New(rand.NewPCG(1, 2))
		for _, sample := range c.samples {
			src := read(t, sample)
			hollytest.Check(t, loaded, src)
			for range testenv.Steps(t, 60) {
				text := mutate(random, loaded, src)
				// A Go function words these, and the loaded grammar has none.
				if want := parse(t, c.generated, text).Dump(); !strings.Contains(want, "escape") && !strings.Contains(want, "leading zero") {
					require.Equal(t, want, parse(t, loaded, text).Dump())
				}
			}
		}
	}
}

func TestLoadedGraphQLGetsEveryVerdict(t *testing.T) {
	loaded := load(t, read(t, "lang/graphql/graphql.holly"))
	for _, row := range testenv.Rows(t, "graphql") {
		src := testenv.Read(t, row.Path)
		root := parse(t, loaded, src)
		assert.Equal(t, row.Valid, !root.HasErrors(), row.Name)
		assert.True(t, !row.Valid || root.Equal(parse(t, graphql.Language, src)), row.Name)
	}
}

func TestGrammarAsPeopleSaveIt(t *testing.T) {
	src := read(t, "examples/toyc/toyc.holly")
	want, err := grammar.Generate(src, "")
	require.NoError(t, err)
	got, err := grammar.Generate("\ufeff"+strings.ReplaceAll(strings.TrimSpace(src), "\n", "\r\n"), "")
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = grammar.Load("\ufeffholly 2;", grammar.Funcs{})
	assert.EqualError(t, err, "1:7: this holly reads version 1 of the format, not version 2")
}

func TestLoadRefusesWhatItCannotRun(t *testing.T) {
	_, err := grammar.Load(testenv.Read(t, "testdata/version1.holly"), grammar.Funcs{})
	for _, name := range []string{"checkInt", "matchRaw", "noteOpen"} {
		assert.ErrorContains(t, err, "needs the Go function "+name)
	}
	assert.NotContains(t, err.Error(), "rawValue")

	_, err = grammar.Load(read(t, "lang/json/json.holly"), grammar.Funcs{})
	assert.ErrorContains(t, err, "written by hand")
}

func TestDescription(t *testing.T) {
	desc := load(t, read(t, "examples/toyc/toyc.holly")).Description()
	info := func(name string) *syntax.KindInfo { return desc.Info(desc.Lookup(name)) }
	assert.Equal(t, syntax.Keyword, info("WhileKeyword").Role)
	assert.Equal(t, syntax.Comment|syntax.LineComment, info("LineComment").Role)
	assert.Equal(t, syntax.Punctuation|syntax.Open, info("LParen").Role)
	assert.Equal(t, desc.Lookup("LParen"), info("RParen").Pair)
	assert.Equal(t, []int{3, 5, 6}, []int{info("Minus").Infix, info("Minus").Prefix, info("LParen").Postfix})
	assert.True(t, info("Equal").RightAssociative && info("Equal").Role == syntax.Operator)
	assert.Equal(t, desc.Lookup("Comma"), info("ParamList").Separator)
	assert.Equal(t, []string{"type", "name", "init", "semicolon"}, info("VarDecl").Slots)
	assert.Equal(t, syntax.FunctionSymbol, info("Function").Symbol)
}

// blocks returns the code blocks of a page that are in the given language.
func blocks(t *testing.T, page, language string) (texts []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
		texts = append(texts, match[1])
	}
	return texts
}

func TestDefaultFragmentsComeSmallestFirst(t *testing.T) {
	lang := load(t, blocks(t, "docs/grammar.md", "holly")[0])
	var names []string
	for _, fragment := range lang.Config().Fragments {
		names = append(names, fragment.Name)
	}
	assert.Equal(t, []string{"expr", "let"}, names)
	root, err := lang.ParseFragment(lang.Config().Fragments[0], "-a ^ b ^ c * f(1, 2)")
	require.NoError(t, err)
	assert.False(t, root.HasErrors())
	assert.Equal(t, "b ^ c", root.Slot(0).Field("left").Field("operand").Field("right").Text())
}

func TestTheReferenceListsEveryAttribute(t *testing.T) {
	page := read(t, "docs/grammar.md")
	for _, name := range model.AttributeNames() {
		assert.Regexp(t, "(?m)^\\|.*`@"+name+"[`(]", page)
	}
}

// chain returns rules R0 to Rn, each of which is the format filled in with its
// own number and the next.
func chain(n int, format string) string {
	var rules strings.Builder
	for i := range n {
		fmt.Fprintf(&rules, "rule R%d = %s;\n", i, strings.ReplaceAll(format, "NEXT", fmt.Sprint("R", i+1)))
	}
	return rules.String()
}

// The stack that Go allows on 32-bit machines must do for any grammar.
func TestNoGrammarOverflowsTheStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(250_000_000))
	groups := strings.Repeat("(", 30) + "NEXT" + strings.Repeat(` "!"? @prefer)`, 30)
	for _, rules := range []string{
		chain(1500, "NEXT") + `rule R1500 = "a" R0?;`,
		chain(900, "NEXT+ @prefer") + `rule R900 = "a" R0? @prefer;`,
		chain(20, groups) + `rule R20 = "a" R0?;`,
		`rule R0 = Right | Prefix | "b"; rule Right = R0 "^" R0; rule Prefix = "a" R0; operators R0 = right "^" | prefix "a";`,
	} {
		src := strings.Repeat("a ", 3*syntax.MaxDepth)
		root := parse(t, load(t, prelude+"rule File = R0;"+rules), src)
		assert.Equal(t, src, root.FullText())
		assert.True(t, slices.ContainsFunc(root.Diagnostics(), func(d syntax.Diagnostic) bool { return strings.Contains(d.Message, "limit") }))
	}
}

func TestARecursionIsOneLevel(t *testing.T) {
	lang := load(t, read(t, "examples/toyc/toyc.holly"))
	for _, shape := range [][3]string{
		{"int a = ", "(", ")"}, {"int a = ", "f(", ")"}, {"int a = ", "-", ""}, {"int a = ", "b=", ""}, {"int a = ", "1+2*(", ")"},
	} {
		nest := func(n int) string {
			return shape[0] + strings.Repeat(shape[1], n) + "1" + strings.Repeat(shape[2], n) + ";"
		}
		assert.False(t, parse(t, lang, nest(syntax.MaxDepth)).HasErrors(), shape)
		assert.Len(t, parse(t, lang, nest(syntax.MaxDepth+1)).Diagnostics(), 1, shape)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(testenv.Read(f, "testdata/version1.holly"), testenv.Read(f, "testdata/version1.txt"))
	f.Add(read(f, "examples/toyc/toyc.holly"), read(f, "examples/toyc/sample.tc"))
	f.Fuzz(useIfItLoads)
}

func useIfItLoads(t *testing.T, src, input string) {
	if loaded, err := grammar.Load(src, sampleFuncs); err == nil {
		hollytest.RoundTrip(t, loaded.Language, input)
	}
	if _, err := grammar.Generate(src, "p"); err != nil {
		require.IsType(t, new(grammar.Error), err, "%v\n%s", err, src)
	}
}

// A token of a grammar is replaced by another of its kind, so that most results
// get past the syntax.
func TestMutatedGrammars(t *testing.T) {
	src, input := testenv.Read(t, "testdata/version1.holly"), testenv.Read(t, "testdata/version1.txt")
	tokens := slices.Collect(parse(t, grammar.Language, src).Descendants())
	random := rand.New(rand.NewPCG(3, 4))
	for range testenv.Steps(t, 40) {
		old := tokens[random.IntN(len(tokens))]
		like := slices.DeleteFunc(slices.Clone(tokens), func(n red.Node) bool { return n.Kind() != old.Kind() })
		text, err := syntax.Apply(src, syntax.Edit{Span: old.Span(), Text: " " + like[random.IntN(len(like))].Text() + " "})
		require.NoError(t, err)
		useIfItLoads(t, text, input)
	}
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for _, path := range []string{
		"parser/grammar/internal/notation/holly.holly", "lang/graphql/graphql.holly", "lang/json/json.holly",
		"lang/golang/go.holly", "examples/toyc/toyc.holly",
	} {
		assert.Empty(t, mistakes(t, read(t, path)), path)
		pkg := regexp.MustCompile(`package (\w+)`).FindStringSubmatch(read(t, filepath.Join(filepath.Dir(path), "kinds_gen.go")))[1]
		files, err := grammar.Generate(read(t, path), pkg)
		require.NoError(t, err)
		for name, text := range files {
			assert.True(t, string(text) == read(t, filepath.Join(filepath.Dir(path), name)), "%s of %s is stale: run go generate ./...", name, path)
		}
	}
}
