package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

const (
	old    = "package p\r\n\r\nimport old \"io/ioutil\"\r\n\r\nvar b, _ = old.ReadFile(/* why */ \"a\")\r\n"
	modern = "package p\r\n\r\nimport \"os\"\r\n\r\nvar b, _ = os.ReadFile(/* why */ \"a\")\r\n"
)

func TestDiffAndWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.go", []byte(old), 0o600))
	var diff strings.Builder
	require.NoError(t, run(&diff, []string{"a.go"}, false))
	assert.Contains(t, diff.String(), "+import \"os\"\r\n")
	assert.Equal(t, old, testenv.Read(t, "a.go"))

	require.NoError(t, os.Mkdir("vendor", 0o700))
	require.NoError(t, os.WriteFile("vendor/b.go", []byte(old), 0o600))
	require.NoError(t, run(io.Discard, []string{"./..."}, true))
	assert.Equal(t, modern, testenv.Read(t, "a.go"))
	assert.Equal(t, old, testenv.Read(t, "vendor/b.go"))
}

func TestOneRefusalWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.go", []byte(old), 0o600))
	for want, src := range map[string]string{
		"b.go: the text has syntax errors":                 "package p\nfunc (",
		"b.go: 3:20: the template cannot name its package": "package p\nimport \"io/ioutil\"\nfunc f(os string) {ioutil.ReadFile(os)}\n",
	} {
		require.NoError(t, os.WriteFile("b.go", []byte(src), 0o600))
		assert.ErrorContains(t, run(io.Discard, []string{"a.go", "b.go"}, true), want)
		assert.Equal(t, old, testenv.Read(t, "a.go"))
	}
}
