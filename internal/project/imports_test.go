package project

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

const module = "github.com/holly-syntax/holly"

// rows lists the packages from the bottom up. A subpackage is in the row of its
// parent, unless it is listed itself.
var rows = [][]string{
	{"syntax"},
	{"green"},
	{"lexer", "red", "cache"},
	{"parser"},
	{"ast"},
	{"incremental", "parser/grammar", "scope"},
	{"rewrite", "format", "files"},
	{"workspace", "config"},
	{"lsp", "hollytest"},
	{
		"lang/json", "lang/graphql", "lang/golang", "lang/blocks",
		"lang/python", "lang/javascript", "lang/yaml", "lang/toml",
	},
	{"lang", "rules"},
	{"cmd", "examples", "playground"},
}

func within(pkg, parent string) bool { return pkg == parent || strings.HasPrefix(pkg, parent+"/") }

// placeOf returns the row of a package and the entry that it falls under.
func placeOf(pkg string) (row int, entry string) {
	row = -1
	for i, entries := range rows {
		for _, e := range entries {
			if within(pkg, e) && len(e) > len(entry) {
				row, entry = i, e
			}
		}
	}
	return row, entry
}

// run runs a program in dir, and returns what it printed.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, program), args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%v\n%s%s", cmd, out, &stderr)
	return string(out)
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	listing := run(t, testenv.Root(), nil, "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	for line := range strings.Lines(strings.ReplaceAll(listing, module+"/", "./")) {
		var own []string
		for path := range strings.FieldsSeq(line) {
			if rest, ok := strings.CutPrefix(path, "./"); ok && !within(rest, "internal") {
				own = append(own, rest)
			}
		}
		if strings.HasPrefix(line, "./internal/") {
			continue // what it imports counts for each package that imports it
		}
		row, entry := placeOf(own[0])
		require.NotEqual(t, -1, row, "%s is in no row", own[0])
		require.False(t, entry == "lang" && own[0] != entry, "%s is a language, and needs its place in their row", own[0])
		for _, imported := range own[1:] {
			below, other := placeOf(imported)
			assert.True(t, below < row || other == entry, "%s depends on %s", own[0], imported)
		}
	}
}

func TestJSONLinksLittleElse(t *testing.T) {
	listing := run(t, testenv.Root(), []string{"GOARCH=amd64"}, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./lang/json")
	assert.Equal(t, []string{"github.com/dolthub/maphash", "github.com/dolthub/swiss", module, "golang.org/x/sys"},
		slices.Compact(slices.Sorted(strings.FieldsSeq(listing))))
}
