package testenv

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Python returns the path of CPython 3.14.
func Python(t testing.TB) string {
	t.Helper()
	return Program(t, "python3.14")
}

// Packages returns a path among the npm packages that references/package.json pins.
func Packages(t testing.TB, path ...string) string {
	t.Helper()
	dir := filepath.Join(Root(), "internal", "testenv", "references", "node_modules")
	if _, err := os.Stat(dir); err != nil {
		Lacks(t, "npm ci, run in "+filepath.Dir(dir))
	}
	return filepath.Join(dir, filepath.Join(path...))
}

// Node returns a command that runs a CommonJS script, which can require the pinned packages.
func Node(t testing.TB, script string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Program(t, "node"), script)
	cmd.Env = append(os.Environ(), "NODE_PATH="+Packages(t))
	return cmd
}

// Ask starts a program that answers each line of JSON on its input with one on its output,
// and returns a function that asks it. The program ends with the test.
func Ask[Question, Answer any](t testing.TB, cmd *exec.Cmd) func(Question) Answer {
	t.Helper()
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	cmd.Stderr = os.Stderr
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		require.NoError(t, in.Close())
		require.NoError(t, cmd.Wait())
	})
	questions, answers := json.NewEncoder(in), json.NewDecoder(out)
	return func(q Question) (a Answer) {
		require.NoError(t, questions.Encode(q))
		require.NoError(t, answers.Decode(&a))
		return a
	}
}

// Sources returns the files under dir that have one of the extensions, and at most about so many
// of them, evenly spread. If HOLLY_SOURCES names folders, it returns all such files in those instead.
func Sources(t testing.TB, dir string, most int, extensions ...string) (paths []string) {
	t.Helper()
	dirs := filepath.SplitList(os.Getenv("HOLLY_SOURCES"))
	isShare := len(dirs) == 0
	if isShare {
		dirs = []string{dir}
	}
	for _, dir := range dirs {
		require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && slices.Contains(extensions, filepath.Ext(path)) {
				paths = append(paths, path)
			}
			return err
		}))
	}
	require.NotEmpty(t, paths)
	if !isShare || len(paths) <= most {
		return paths
	}
	share := make([]string, most)
	for i := range share {
		share[i] = paths[i*len(paths)/most]
	}
	return share
}
