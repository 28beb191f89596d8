package grammar_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser/grammar/testdata/earlier"
)

func TestCodeFromTheFirstReleaseStillWorks(t *testing.T) {
	const src = "let a = f(1, g(b) + 2); let c;"
	root, loaded := parse(t, earlier.Language, src), load(t, testenv.Read(t, "testdata/earlier/earlier.holly"))
	assert.Equal(t, parse(t, loaded, src).Dump(), root.Dump())
	assert.True(t, loaded.Description().SameKinds(root.Description()))

	assert.Equal(t, 2, ast.Cast[earlier.File](root).Lets().Len())
	assert.Len(t, slices.Collect(ast.All[earlier.Call](root)), 2)
	sum := ast.Cast[earlier.Sum](ast.And(ast.Of[earlier.Sum](), ast.Inside(ast.Of[earlier.Call]())).First(root).Node())
	value, err := earlier.TokenValue(sum.Right().Node)
	require.NoError(t, err)
	assert.Equal(t, "2", value.String())

	swapped := earlier.NewSum(sum.Right(), sum.Left())
	assert.Equal(t, "2 + g(b)", swapped.Text())
	assert.False(t, swapped.HasErrors())
}
