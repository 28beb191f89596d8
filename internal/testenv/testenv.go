// Package testenv finds what some tests need beyond Go: the shared corpus and
// other programs. A test that lacks one is skipped with the reason, or fails if
// HOLLY_REQUIRE is set, as it is in CI.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Lacks skips or fails a test for want of something.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("HOLLY_REQUIRE") != "" {
		t.Fatalf("needs %s, and HOLLY_REQUIRE is set", what)
	}
	t.Skipf("needs %s", what)
}

// Root returns the folder of the main module.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(filepath.Dir(file)))
}

// Corpus returns a path in the corpus of public test files, which is the folder
// that HOLLY_CORPUS names, or else shared/corpus beside the repository.
func Corpus(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("HOLLY_CORPUS")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "corpus")
	}
	if _, err := os.Stat(filepath.Join(dir, "expected.tsv")); err != nil {
		Lacks(t, "the corpus at "+dir)
	}
	return filepath.Join(dir, filepath.Join(path...))
}

// A Row is a file of the corpus and its verdict.
type Row struct {
	Name  string // its path within the corpus
	Path  string
	Lang  string
	Valid bool
}

// Rows returns the files of the corpus that are in one of the given languages.
func Rows(t testing.TB, langs ...string) []Row {
	t.Helper()
	var rows []Row
	for line := range strings.Lines(Read(t, Corpus(t, "expected.tsv"))) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		for _, lang := range langs {
			if cells[1] == lang {
				rows = append(rows, Row{cells[0], Corpus(t, cells[0]), lang, cells[2] == "ok"})
			}
		}
	}
	require.NotEmpty(t, rows)
	return rows
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// InFolder moves the test to a new folder that holds the given files.
func InFolder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	Write(t, files)
}

// Write writes files by their paths, with the folders that they lack.
func Write(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

// Program returns the path of a program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, "the program "+name)
	}
	return path
}

// Steps returns how many steps a property test takes: quick, or for a long run
// the number in HOLLY_STEPS.
func Steps(t testing.TB, quick int) int {
	t.Helper()
	value := os.Getenv("HOLLY_STEPS")
	if value == "" {
		return quick
	}
	steps, err := strconv.Atoi(value)
	require.NoError(t, err, "HOLLY_STEPS")
	return steps
}
