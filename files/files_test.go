package files

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

// inFolder moves the test to a new folder with the given files, which hold "old".
func inFolder(t *testing.T, names ...string) {
	t.Chdir(t.TempDir())
	for _, name := range names {
		require.NoError(t, os.WriteFile(name, []byte("old"), 0o644))
	}
}

// contents returns the text of each file in the working folder.
func contents(t *testing.T) map[string]string {
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	all := map[string]string{}
	for _, e := range entries {
		all[e.Name()] = testenv.Read(t, e.Name())
	}
	return all
}

func renew(path string) Change { return Change{path, "old", "new"} }

func TestWriteKeepsModesAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	long := strings.Repeat("n", 250)
	inFolder(t, "script", "same", long)
	require.NoError(t, os.Chmod("script", 0o750))
	require.NoError(t, os.Symlink("script", "link"))
	before, err := os.Stat("same")
	require.NoError(t, err)

	require.NoError(t, Write(renew("link"), renew("script"), renew(long), Change{"same", "old", "old"}))

	assert.Equal(t, map[string]string{"script": "new", "link": "new", long: "new", "same": "old"}, contents(t))
	info, err := os.Stat("script")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o750), info.Mode())
	_, err = os.Readlink("link")
	assert.NoError(t, err)
	after, err := os.Stat("same")
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
}

func TestWriteChecksEveryFileFirst(t *testing.T) {
	inFolder(t, "a", "b", "locked")
	require.NoError(t, os.Chmod("locked", 0o444))
	for want, bad := range map[error]Change{
		ErrChanged:     {"b", "odd", "new"},
		ErrReadOnly:    renew("locked"),
		ErrNotRegular:  renew("."),
		ErrTwoChanges:  {"./a", "old", "other"},
		os.ErrNotExist: renew("gone"),
	} {
		err := Write(renew("a"), bad)
		assert.ErrorIs(t, err, want)
		assert.ErrorContains(t, err, "write "+bad.Path+": ")
		assert.Equal(t, map[string]string{"a": "old", "b": "old", "locked": "old"}, contents(t))
	}
}

func TestFailedReplacementPutsEarlierFilesBack(t *testing.T) {
	inFolder(t, "a", "b", "c")
	broken := errors.New("broken disk")
	err := write([]Change{renew("a"), renew("b"), renew("c")}, func(from, to string) error {
		if filepath.Base(to) == "b" {
			return broken
		}
		return os.Rename(from, to)
	})
	assert.ErrorIs(t, err, broken)
	assert.EqualError(t, err, "write b: broken disk")
	assert.Equal(t, map[string]string{"a": "old", "b": "old", "c": "old"}, contents(t))
}

func TestWriteSparesAFileSavedMeanwhile(t *testing.T) {
	inFolder(t, "a", "b")
	err := write([]Change{renew("a"), renew("b")}, func(from, to string) error {
		require.NoError(t, os.WriteFile("b", []byte("saved"), 0o644))
		return os.Rename(from, to)
	})
	assert.ErrorIs(t, err, ErrChanged)
	assert.Equal(t, map[string]string{"a": "old", "b": "saved"}, contents(t))
}

func TestGitAppliesDiffs(t *testing.T) {
	git := testenv.Program(t, "git")
	inFolder(t)
	dir, err := os.Getwd()
	require.NoError(t, err)
	r := rand.New(rand.NewPCG(1, 2))
	lines := []string{"a\n", "b\n", "c\r\n", "\n", "-- x\n", "\ufeffé\n", "lone\rreturn\n", "\xff\n"}
	names := []string{"plain%d", "./with space %d.json", "café%d", filepath.Join(dir, "absolute%d")}
	if runtime.GOOS != "windows" {
		names = append(names, "quote\"and\ttab%d")
	}
	var patch strings.Builder
	want := map[string]string{}
	for i := range 300 {
		c := Change{Path: fmt.Sprintf(names[i%len(names)], i)}
		for range r.IntN(40) {
			line := lines[r.IntN(len(lines))]
			if r.IntN(12) > 0 {
				c.Old += line
			}
			if r.IntN(12) > 0 {
				c.New += line
			}
		}
		c.Old += []string{"", "end"}[r.IntN(2)]
		c.New += []string{"", "end"}[r.IntN(2)]
		require.NoError(t, os.WriteFile(c.Path, []byte(c.Old), 0o644))
		want[filepath.Base(c.Path)] = c.New
		if link := fmt.Sprint("link", i); i%50 == 0 && os.Symlink(c.Path, link) == nil {
			c.Path, want[link] = link, c.New
		}
		patch.WriteString(c.Diff())
	}
	apply := exec.Command(git, "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	apply.Stdin = strings.NewReader(patch.String())
	out, err := apply.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, want, contents(t))
}

func TestAPatchAppliesOrIsRefused(t *testing.T) {
	git := testenv.Program(t, "git")
	top := t.TempDir()
	inside, outside := filepath.Join(top, "work", "a"), filepath.Join(top, "other", "a")
	for _, path := range []string{inside, outside} {
		require.NoError(t, os.Mkdir(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte("old"), 0o644))
	}
	t.Chdir(filepath.Dir(inside))
	apply := func(patch string) error {
		cmd := exec.Command(git, "apply")
		cmd.Stdin = strings.NewReader(patch)
		return cmd.Run()
	}
	refused := []string{"../other/a", outside, "../other/missing"}
	if os.Symlink(outside, "link") == nil {
		refused = append(refused, "link")
	}
	for _, inRepository := range []bool{false, true} {
		if inRepository {
			require.NoError(t, exec.Command(git, "init", top).Run())
		}
		for _, path := range []string{"a", "../work/a", inside} {
			require.NoError(t, os.WriteFile(inside, []byte("old"), 0o644))
			patch, err := renew(path).Patch()
			require.NoError(t, err)
			require.NoError(t, apply(patch))
			assert.Equal(t, "new", testenv.Read(t, inside))
			assert.Equal(t, patch, renew(path).Diff())
		}
		for _, path := range refused {
			_, err := renew(path).Patch()
			assert.ErrorIs(t, err, ErrOutside)
			assert.ErrorContains(t, err, "diff "+path+": ")
			assert.Contains(t, renew(path).Diff(), "\n+new\n")
			assert.Error(t, apply(renew(path).Diff()), "%s need not be refused", path)
		}
	}
	patch, err := Change{outside, "old", "old"}.Patch()
	require.NoError(t, err)
	assert.Empty(t, patch)
}

func TestDiffOfManyChangesHoldsOnlyThose(t *testing.T) {
	var before, after strings.Builder
	for i := range 20_000 {
		if i%20 == 0 {
			after.WriteString("new ")
		}
		fmt.Fprintln(&before, i)
		fmt.Fprintln(&after, i)
	}
	diff := Change{"f", before.String(), after.String()}.Diff()
	assert.Equal(t, 1000, strings.Count(diff, "\n-"))
}

func TestDiffOfAnEmptyText(t *testing.T) {
	assert.Equal(t, "--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+x\n", Change{"f", "", "x\n"}.Diff())
	assert.Equal(t, "--- a/f\n+++ b/f\n@@ -1 +0,0 @@\n-x\n", Change{"f", "x\n", ""}.Diff())
}
