package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

func TestCheckShowsTheCause(t *testing.T) {
	const want = `<stdin>:3:3: expected "," or "}", found string "port"
  3 |   "port": 8080
    |   ^^^^^^
`
	src := "{\n  \"host\": \"a\"\n  \"port\": 8080\n}\n"
	for _, saved := range []string{src, "\ufeff" + src, strings.ReplaceAll(src, "\n", "\r\n"), strings.TrimSpace(src)} {
		assert.Equal(t, outcome{1, want, ""}, holly(saved, "check", "--lang", "json", "-"))
	}
}

func TestCheckAlignsTheCaret(t *testing.T) {
	assert.Equal(t, "<stdin>:1:8: expected \",\" or \"]\", found number 1\n  1 | [    \"世界\" 1]\n    |             ^\n",
		holly("\ufeff[\t\"世界\" 1]", "check", "--lang", "json", "-").stdout)
}

func TestCheckShowsAWindowOfALongLine(t *testing.T) {
	side := strings.Repeat(`"é",`, 500)
	lines := strings.Split(holly("["+side+"\x1b,"+side+"1]", "check", "--lang", "json", "-").stdout, "\n")
	assert.Regexp(t, `^  1 \| …[é",]{40,60}\x{FFFD}[é",]{40,60}…$`, lines[1])
	assert.Equal(t, '\uFFFD', []rune(lines[1])[strings.Index(lines[2], "^")])
}

func TestCheckCountsWhatItDoesNotPrint(t *testing.T) {
	got := holly("["+strings.Repeat("01,\n", 150)+"1]", "check", "--lang", "json", "-")
	assert.Equal(t, 100, strings.Count(got.stdout, "<stdin>:"))
	assert.True(t, strings.HasSuffix(got.stdout, "… and 50 more in <stdin>\n"))
}

func TestCheckKnowsJSONCByName(t *testing.T) {
	const commented = "// c\n{}"
	inFolder(t, map[string]string{
		"tsconfig.base.json": commented, ".vscode/tasks.json": commented, "a.code-workspace": commented,
		".devcontainer/devcontainer.json": commented, "B.JSONC": commented, "é x.JSON": commented,
		"deno.json": commented, "turbo.json": commented, ".zed/settings.json": commented, ".babelrc": commented,
	})
	got := holly("", "check", ".")
	assert.Equal(t, []string{"é x.JSON"}, reported(got))
	assert.Contains(t, got.stdout, "--lang jsonc")
	assert.Equal(t, outcome{}, holly("", "check", "--lang", "jsonc", "."))
}

// reported returns the files that have a diagnostic, in order.
func reported(o outcome) (names []string) {
	for _, match := range regexp.MustCompile(`(?m)^(\S.*?):\d+:\d+: `).FindAllStringSubmatch(o.stdout, -1) {
		names = append(names, filepath.ToSlash(match[1]))
	}
	return names
}

func TestWalk(t *testing.T) {
	inFolder(t, map[string]string{
		".git/x.json": "[", ".gitignore": "out/\r\n*.gen.json\r\n!keep.gen.json\r\n!src/\r\n", "notes.txt": "[",
		"a.json": "[", "out/b.json": "[", "src/.gitignore": "/local.json\n", "src/local.json": "[",
		"src/c.gen.json": "[", "src/keep.gen.json": "[", "src/deep/local.json": "[",
	})
	if err := os.Symlink("out", "link"); err == nil {
		require.NoError(t, os.Symlink("a.json", "link.json"))
	}
	inSrc := []string{"src/deep/local.json", "src/keep.gen.json"}
	assert.Equal(t, append([]string{"a.json"}, inSrc...), reported(holly("", "check", ".", "a.json")))
	assert.Equal(t, inSrc, reported(holly("", "check", "src")))
	assert.Equal(t, []string{"out/b.json", "src/local.json"}, reported(holly("", "check", "out", "src/local.json")))
}

func TestOutputKeepsItsOrder(t *testing.T) {
	files, want := map[string]string{}, []string(nil)
	for i := range 200 {
		want = append(want, fmt.Sprintf("f%03d.json", i))
		files[want[i]] = "[" + strings.Repeat("1,", i%7*2000)
	}
	inFolder(t, files)
	got := holly("", "check", "gone.json", ".")
	assert.Equal(t, want, reported(got))
	assert.Equal(t, 2, got.code)
}

func TestCheckPassesRealJSONC(t *testing.T) {
	assert.Equal(t, outcome{}, holly("", "check", testenv.Corpus(t, "jsonc-real"), "--lang", "jsonc"))
}
