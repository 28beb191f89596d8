package graphql_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

func parse(t testing.TB, src string) red.Node {
	t.Helper()
	root, err := graphql.Language.Parse(src)
	require.NoError(t, err)
	return root
}

// mistakes returns the diagnostics of src with their positions.
func mistakes(t testing.TB, src string) (all []string) {
	t.Helper()
	root := parse(t, src)
	for _, d := range root.Diagnostics() {
		all = append(all, fmt.Sprintf("%v: %s", root.Location(d.Span.Start), d.Message))
	}
	return all
}

func TestPromises(t *testing.T) {
	hollytest.Check(t, graphql.Language, hollytest.Golden(t, graphql.Language, "testdata/*.graphql", *update)...)
}

func TestCorpus(t *testing.T) {
	for _, row := range testenv.Rows(t, "graphql") {
		root := hollytest.RoundTrip(t, graphql.Language, testenv.Read(t, row.Path))
		assert.Equal(t, row.Valid, !root.HasErrors(), "%s: %v", row.Name, root.Diagnostics())
	}
}

func TestValid(t *testing.T) {
	for _, src := range []string{
		"query query { query: query(query: query) @query { ...query } }",
		"fragment fragment on on { true: false null }",
		"{ a(b: on, c: FIELD, d: -0, e: 0.0e-0, f: [1-2]) }",
		"type implements implements implements { extend: type }",
		"type A\n\ufefftype B",
		"union A = B type C",
		"scalar A { a }",
		"directive @repeatable repeatable on FIELD query { a }",
		`{ a(b: "", c: """""", d: ["" ""]) }`,
		"type A {\ntype: B\ninput: C\n\"d\" enum(e: E): F\n}",
		"{\nquery\nfragment\n{\na\n}\n}",
	} {
		assert.Empty(t, mistakes(t, src), src)
	}
}

func TestOneMistakeOneDiagnostic(t *testing.T) {
	for src, want := range map[string]string{
		"":                                  `1:1: expected definition, found end of input`,
		"{}":                                `1:2: expected field or fragment, found "}"`,
		"{ a() }":                           `1:5: expected argument, found ")"`,
		"{ a(b 1) }":                        `1:7: expected ":", found integer 1`,
		"{ ...on }":                         `1:9: expected type name, found "}"`,
		`"d" { a }`:                         `1:5: expected the rest of the definition, found "{"`,
		"fragment on on T { a }":            `1:10: expected name, found "on"`,
		"enum E { true }":                   `1:10: expected enum value definition, found "true"`,
		"type A { a: Int!! }":               `1:17: expected field definition, found "!"`,
		"type A extends B & C { d: E }":     `1:8: expected "implements", directive or "{", found name "extends"`,
		"type A {}":                         `1:9: expected field definition, found "}"`,
		"type A @b(c: [{d: $e}])":           `1:19: variable is not allowed here`,
		"query ($a: A = $b) { a }":          `1:16: variable is not allowed here`,
		"query ($a: A @b(c: $d)) { a }":     `1:20: variable is not allowed here`,
		"extend type A":                     `1:14: expected "implements", directive or "{", found end of input`,
		"extend query A":                    `1:8: expected "schema", "scalar", "type", "interface", "union", "enum" or "input", found "query"`,
		"directive @a on FIELDS":            `1:17: expected directive location, found name "FIELDS"`,
		"union A = B |":                     `1:14: expected type name, found end of input`,
		"type A {\n  a: B\ntype C { d: E }": `3:1: expected "}", found "type"`,
		"{ a(b: 01) }":                      `1:8: malformed number: it cannot have a leading zero`,
		"{ a(b: 1x) }":                      `1:8: malformed number`,
		"{ a(b: 1.2.3) }":                   `1:8: malformed number`,
		"{ a(b: 1e+) }":                     `1:8: malformed number`,
		"{ a(b: \"c\n) }":                   `1:8: unterminated string`,
		`{ a(b: """c\""") }`:                `1:8: unterminated block string`,
		`{ a(b: "c\x") }`:                   "1:10: invalid escape `\\x`",
		`{ a(b: "\u12") }`:                  `1:9: invalid escape: \u needs four hexadecimal digits, or braces`,
		`{ a(b: "\u{D800}") }`:              `1:9: invalid escape: \u{…} holds a Unicode scalar value, in hexadecimal`,
		`{ a(b: "\uD83C") }`:                `1:9: invalid escape: \uD83C is half of a surrogate pair`,
		"{ a ? }":                           `1:5: unexpected character "?"`,
	} {
		assert.Equal(t, []string{want}, mistakes(t, src), src)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, nest := range []func(int) string{
		func(n int) string { return strings.Repeat("{a", n) + strings.Repeat("}", n) },
		func(n int) string { return "type A @b(c:" + strings.Repeat("[", n) + strings.Repeat("]", n) + ")" },
		func(n int) string { return "type A {a:" + strings.Repeat("[", n) + "B" + strings.Repeat("]!", n) + "}" },
	} {
		assert.Empty(t, mistakes(t, nest(syntax.MaxDepth)))
		got := mistakes(t, nest(syntax.MaxDepth+1))
		require.Len(t, got, 1)
		assert.Contains(t, got[0], "limit of 10000 levels")
	}
}

func TestAnEditBuildsFewNodes(t *testing.T) {
	src := testenv.Read(t, testenv.Corpus(t, "graphql-js", "github-schema.graphql"))
	doc, err := incremental.Open(graphql.Language, src)
	require.NoError(t, err)
	names := slices.DeleteFunc(slices.Collect(doc.Root().Tokens()), func(n red.Node) bool { return n.Kind() != graphql.KindName })
	most := 0
	for i := 0; i < len(names); i += 11 {
		end := names[i].Span().End
		for _, text := range []string{"x", " ", "!", " # c\n"} {
			change, err := doc.Edit(syntax.Edit{Span: syntax.Span{Start: end, End: end}, Text: text})
			require.NoError(t, err)
			most = max(most, change.Built)
			doc.Undo()
		}
	}
	t.Logf("an edit built at most %d nodes", most)
	assert.Less(t, most, 200)
}

// Each valid file of the corpus loses the same number of tokens, one at a time.
func TestDeletingATokenGivesOneDiagnostic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	invalid, single := 0, 0
	for _, row := range testenv.Rows(t, "graphql") {
		if !row.Valid {
			continue
		}
		doc, err := incremental.Open(graphql.Language, testenv.Read(t, row.Path))
		require.NoError(t, err)
		tokens := slices.Collect(doc.Root().Tokens())
		for range testenv.Steps(t, 100) {
			token := tokens[random.IntN(len(tokens)-1)]
			_, err := doc.Edit(syntax.Edit{Span: token.Span(), Text: " "})
			require.NoError(t, err)
			if count := len(doc.Root().Diagnostics()); count > 0 {
				invalid++
				single += 1 / count
			}
			doc.Undo()
		}
	}
	share := 100 * float64(single) / float64(invalid)
	t.Logf("%d of %d invalid results have one diagnostic: %.1f%%", single, invalid, share)
	assert.GreaterOrEqual(t, share, 85.0)
}

func TestViewsOfBrokenCode(t *testing.T) {
	field := ast.First[graphql.FieldDefinition](parse(t, "type A { a( : ) : @b }"))
	assert.Equal(t, "a", field.Name().Text())
	assert.False(t, field.Type().Exists())
	assert.False(t, field.Arguments().Arguments().At(0).Default().Value().Exists())
	assert.Equal(t, "b", field.Directives().At(0).Name().Text())
}

func TestNamesThatAreKeywordsHaveValues(t *testing.T) {
	for _, token := range slices.Collect(parse(t, "type type").Tokens())[:2] {
		value, err := graphql.TokenValue(token)
		require.NoError(t, err)
		assert.Equal(t, `"type"`, value.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"operations", "schema", "broken"} {
		f.Add(testenv.Read(f, "testdata/"+name+".graphql"))
	}
	f.Fuzz(func(t *testing.T, src string) {
		for token := range hollytest.RoundTrip(t, graphql.Language, src).Tokens() {
			_, _ = graphql.TokenValue(token) // it may refuse, but not panic
		}
	})
}
