package workspace_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

func TestAVariableMeansTheSameInAnEnclosure(t *testing.T) {
	const src = "if a:\n    f(a)\n    f(b)\n    if b:\n        f(a)\n        f(c)\nf(a)\ndef g(x, y):\n    f(y)\n    f(z)\n"
	lines := func(s *workspace.Search) (lines []int) {
		found, err := s.Find(&workspace.File{Language: lang.Python, Text: src})
		require.NoError(t, err)
		for _, m := range found.Matches {
			lines = append(lines, m.Position.Line+1)
		}
		return lines
	}
	assert.Equal(t, []int{2, 5}, lines(&workspace.Search{Pattern: "f($X)", Inside: []string{"if $X: $$$"}}))
	assert.Equal(t, []int{3, 6, 7, 9, 10}, lines(&workspace.Search{Pattern: "f($X)", NotInside: []string{"if $X: $$$"}}))
	assert.Equal(t, []int{2, 3, 5, 6}, lines(&workspace.Search{Pattern: "f($X)", Inside: []string{"if $Y: $$$"}}))
	assert.Equal(t, []int{9}, lines(&workspace.Search{Pattern: "f($X)", Inside: []string{"def $_($$$, $X, $$$): $$$"}}))
}
