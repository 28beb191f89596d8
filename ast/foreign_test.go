package ast_test

import (
	"go/constant"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

func parseIn(t *testing.T, lang *parser.Language, src string) red.Node {
	root, err := lang.Parse(src)
	require.NoError(t, err)
	return root
}

// assertFindsNothing asks in every way for a T in a tree of another language,
// which has a node with the number of one of T's kinds.
func assertFindsNothing[T ast.View](t *testing.T, root red.Node) {
	t.Helper()
	type bound struct{ ast.Match }
	var view T
	lookalikes := 0
	for n := range root.Descendants() {
		if view.Accepts(n.Kind()) {
			lookalikes++
		}
		assert.False(t, ast.Is[T](n))
		assert.Zero(t, ast.Cast[T](n))
		assert.Zero(t, ast.Enclosing[T](n))
		assert.Zero(t, ast.List[T]{Node: n}.Len())
		assert.True(t, ast.Not(ast.Of[T]()).Matcher()(n).Exists())
	}
	require.Positive(t, lookalikes)
	assert.Empty(t, slices.Collect(ast.All[T](root)))
	for _, q := range []ast.Query{ast.Of[T](), ast.Has(ast.Of[T]()), ast.Or(ast.Of[T]()), ast.Seq(ast.Of[T]())} {
		assert.False(t, q.First(root).Exists())
		assert.Empty(t, slices.Collect(ast.Bind[bound]("bound", q).All(root)))
	}
}

func TestAViewFindsNothingInAnotherLanguage(t *testing.T) {
	goTree := parseIn(t, golang.Language, "package p; const c = 1; func f() { defer g(); switch { case a: default: } }")
	jsonTree := parseIn(t, json.Language, `{"a": [1, "b", true, null]}`)
	assertFindsNothing[json.Object](t, goTree)
	assertFindsNothing[json.Value](t, goTree)
	assertFindsNothing[golang.Expr](t, jsonTree)
	assertFindsNothing[Call](t, jsonTree)

	for token := range jsonTree.Tokens() {
		value, err := golang.TokenValue(token)
		require.NoError(t, err)
		assert.Zero(t, value)
		assert.Equal(t, constant.Unknown, golang.Constant(token).Kind())
	}
	assert.Empty(t, golang.DocOf(parseIn(t, json.JSONC, "// doc\n1")))
	member := json.NewMember(goTree.FirstToken(), ast.First[json.Value](jsonTree))
	require.Len(t, member.Diagnostics(), 1)
	assert.Equal(t, "a part is of another language than json", member.Diagnostics()[0].Message)
}

func TestDialectsShareTheirViewsAtNoCost(t *testing.T) {
	for _, lang := range []*parser.Language{json.Language, json.JSONC, json.JSON5} {
		root := parseIn(t, lang, `{"a": {}}`)
		assert.Len(t, slices.Collect(ast.All[json.Object](root)), 2)
		member := ast.First[json.Member](root)
		assert.False(t, json.NewObject([]json.Member{member}).HasErrors())
		assert.Zero(t, testing.AllocsPerRun(10, func() { ast.Cast[json.Member](member.Node) }))
	}
}
