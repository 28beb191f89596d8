package python_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
)

func languageOf(string) *parser.Language { return python.Language }

// library returns a share of the files of CPython's library.
func library(t *testing.T, most int) []string {
	t.Helper()
	dir, err := exec.Command(testenv.Python(t), "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))").Output()
	require.NoError(t, err)
	return testenv.Sources(t, strings.TrimSpace(string(dir)), most, ".py", ".pyi")
}

func cpython(t *testing.T) reference.Parser {
	t.Helper()
	return reference.Start(t, exec.Command(testenv.Python(t), "testdata/reference.py"))
}

func TestRealFilesAgreeWithCPython(t *testing.T) {
	cpython(t).Compare(t, library(t, 150), languageOf)
}

func TestMutations(t *testing.T) {
	study := mutation.Study{Paths: library(t, 1000), Language: languageOf, Reference: cpython(t).Complaint}
	score := study.Run(t, testenv.Steps(t, 400))
	assert.GreaterOrEqual(t, score.Same, 99.0)
	assert.GreaterOrEqual(t, score.Single, 90.0)
	assert.GreaterOrEqual(t, score.Near, 90.0)
	assert.GreaterOrEqual(t, score.Whole, 95.0)
}
