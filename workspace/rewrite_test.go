package workspace_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

func TestSearchSaysWhereItsPatternDoesNotParse(t *testing.T) {
	s := workspace.Search{Pattern: "x := $X"}
	_, err := s.Find(&workspace.File{Language: lang.JSON, Text: "1"})
	assert.ErrorIs(t, err, workspace.ErrPattern)
	assert.ErrorContains(t, s.Err(), "the pattern is not jsonc")

	found, err := s.Find(&workspace.File{Language: lang.Go, Text: "package p; func f() { x := 1 }"})
	require.NoError(t, err)
	assert.Len(t, found.Matches, 1)
	assert.NoError(t, s.Err())
	assert.Equal(t, map[string]int{"go": 1}, s.Searched())
}

// failing is a language's own pattern, whose template gives up.
type failing struct{ workspace.Pattern }

var errGaveUp = errors.New("gave up")

func (f failing) Template(string, bool) (workspace.Template, error) { return f, nil }

func (failing) Apply(string, red.Node, []rewrite.Match) (rewrite.Outcome, error) {
	return rewrite.Outcome{}, errGaveUp
}

func TestAnErrorOfATemplateLeavesTheFileAsItIs(t *testing.T) {
	const src = "package p; var _ = f(1)"
	l := *lang.Go
	l.NewPattern = func(path, text string, imports []string) (workspace.Pattern, error) {
		p, err := lang.Go.NewPattern(path, text, imports)
		return failing{p}, err
	}
	testenv.InFolder(t, map[string]string{"a.go": src, "b.go": "package p"})
	r := workspace.Rewrite{Search: workspace.Search{Pattern: "f($X)"}, Template: "g($X)"}
	plan, err := r.Plan((&workspace.Workspace{Chosen: &l}).Walk("."))
	require.NoError(t, err)
	require.Len(t, plan.Results, 1)
	result := plan.Results[0]
	assert.ErrorIs(t, result.Err, errGaveUp)
	assert.Equal(t, [2]int{1, 0}, [2]int{result.Matches, result.Rewritten})
	assert.Equal(t, src, result.Change.New)
}

func TestATemplateMustParseInTheLanguageThatMatches(t *testing.T) {
	testenv.InFolder(t, map[string]string{"a.go": "package p; var _ = f(1)", "b.js": "g(1)"})
	r := workspace.Rewrite{Search: workspace.Search{Pattern: "f($X)"}, Template: "await f($X)"}
	plan, err := r.Plan((&workspace.Workspace{Languages: lang.All()}).Walk("."))
	assert.ErrorContains(t, err, "the template is not go")
	assert.Empty(t, plan.Results)
}
