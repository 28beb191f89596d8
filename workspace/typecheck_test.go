package workspace_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

// typechecked plans a rewrite of a module, and returns the new texts and where matches were withdrawn.
func typechecked(t *testing.T, pattern, template string, files map[string]string) (workspace.Plan, []string) {
	testenv.Program(t, "go")
	files["go.mod"] = "module m\n\ngo 1.26\n"
	testenv.InFolder(t, files)
	r := workspace.Rewrite{Search: workspace.Search{Pattern: pattern}, Template: template, Typecheck: true}
	plan, err := r.Plan((&workspace.Workspace{Chosen: lang.Go}).Walk("."))
	require.NoError(t, err)
	var withdrawn []string
	for _, result := range plan.Results {
		assert.Equal(t, result.Matches, result.Rewritten+len(result.Skipped))
		for _, skip := range result.Skipped {
			assert.ErrorIs(t, skip, workspace.ErrType)
			withdrawn = append(withdrawn, fmt.Sprintf("%s:%v", result.File.Name(), skip.Position))
		}
	}
	return plan, withdrawn
}

func TestTypecheckWithdrawsTheMatchAtTheError(t *testing.T) {
	const head = "package p\n\nvar broken int = \"before\"\n\nfunc f(s string, b []byte) bool {\n"
	plan, withdrawn := typechecked(t, "len($X) == 0", `$X == ""`, map[string]string{
		"a.go":       head + "\treturn len(s) == 0 || len(b) == 0\n}\n",
		"a_test.go":  "package p\n\nvar _ = len([]int{}) == 0\n",
		"b_plan9.go": "package p\n\nvar _ = len(\"\") == 0\n",
	})
	assert.Equal(t, []string{"a.go:6:24", "a_test.go:3:9"}, withdrawn)
	assert.Equal(t, head+"\treturn s == \"\" || len(b) == 0\n}\n", plan.Results[0].Change.New)
	assert.Equal(t, []string{"b_plan9.go"}, plan.Unchecked)
}

func TestTypecheckFindsACauseFarFromTheError(t *testing.T) {
	_, withdrawn := typechecked(t, "int($X)", "int64($X)", map[string]string{
		"a/a.go": "package a\n\nvar Exported = int(1)\nvar Unused = int(2)\n",
		"b/b.go": "package b\n\nimport \"m/a\"\n\nvar _ int = a.Exported\n",
		"c/c.go": "package c\n\nfunc f() int {\n\tx := int(1)\n\t_ = int(2)\n\t_ = int(3)\n\treturn x\n}\n",
	})
	assert.Equal(t, []string{"a/a.go:3:16", "c/c.go:4:7"}, withdrawn)
}

func TestTypecheckSaysWhyItCannotRun(t *testing.T) {
	testenv.InFolder(t, map[string]string{"a.go": "package p\n\nvar _ = 1\n", "a.json": "[2]"})
	for pattern, want := range map[string]string{"1": "a.go is in no module", "2": "cannot check the types of json"} {
		r := workspace.Rewrite{Search: workspace.Search{Pattern: pattern}, Template: "3", Typecheck: true}
		_, err := r.Plan((&workspace.Workspace{Languages: lang.All()}).Walk("."))
		assert.ErrorContains(t, err, want)
	}
}

func TestAnImportThatNothingUsesIsAnError(t *testing.T) {
	f := &workspace.File{Language: lang.Go, Text: "package p; var _ = f()"}
	search := workspace.Search{Pattern: "f()", Imports: []string{"a.test/x"}}
	_, err := search.Find(f)
	assert.ErrorContains(t, err, "--import a.test/x: no qualifier")

	r := workspace.Rewrite{Search: workspace.Search{Pattern: "f()", Imports: []string{"a.test/x"}}, Template: "x.F()"}
	result, err := r.Apply(f)
	require.NoError(t, err)
	assert.Equal(t, 1, result.Rewritten)
}
