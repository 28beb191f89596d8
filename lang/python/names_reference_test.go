package python_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/scope"
)

func isGlobal(name scope.Name) bool { return name.Declaration == nil || name.Declaration.IsTopLevel() }

func symtable(t *testing.T) *reference.Resolver {
	t.Helper()
	r := &reference.Resolver{Language: languageOf, IsFree: isGlobal}
	r.Exception = func(name scope.Name, use reference.Use) string {
		switch {
		case use.Note == "class" && name.Namespace != "" && isGlobal(name) && !name.Binds:
			return "read before its class gives it a value"
		case name.Text == "__class__" && name.Declaration == nil:
			return "__class__"
		}
		return ""
	}
	r.Start(t, exec.Command(testenv.Python(t), "testdata/names.py"))
	return r
}

func TestNamesMeanWhatSymtableSays(t *testing.T) {
	counts := symtable(t).Compare(t, library(t, 60))
	assert.Greater(t, counts[""], 10_000)
}

func TestRandomRenamesKeepWhatSymtableSays(t *testing.T) {
	counts := symtable(t).Rename(t, library(t, 60), *mutation.Seed, testenv.Steps(t, 10))
	assert.Greater(t, counts[nil], 30)
	assert.Positive(t, counts[scope.ErrCapture])
}
