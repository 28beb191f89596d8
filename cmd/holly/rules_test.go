package main

import (
	"encoding/json"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/internal/testenv"
)

// A goRule is a rewrite of the kind that linters have. It must leave code that compiles, but
// need not be good advice. GOROOT has no ioutil and no interface{} left, so those run backwards.
type goRule struct {
	Name, Pattern, Template string
	Flags                   []string
	NeedsTypes              bool // it is right only for some types
}

var rewriteSummary = regexp.MustCompile(`\d+ match(es)? rewritten, \d+ skipped, [1-9]\d* files? changed`)

func TestRulesLeaveGoFormattedAndCompiling(t *testing.T) {
	var rules []goRule
	require.NoError(t, json.Unmarshal([]byte(testenv.Read(t, "testdata/rules.json")), &rules))
	inGorootCopy(t)
	clean := sourcesBelow(t, gorootFolders)
	for _, rule := range rules {
		if !rule.NeedsTypes {
			t.Run("plain/"+rule.Name, func(t *testing.T) { checkRule(t, clean, rule) })
		}
		t.Run("typecheck/"+rule.Name, func(t *testing.T) { checkRule(t, clean, rule, "--typecheck") })
	}
}

// checkRule runs a rule over the copy of GOROOT, whose files are clean before and after.
func checkRule(t *testing.T, clean map[string]string, rule goRule, flags ...string) {
	start := time.Now()
	got := holly("", slices.Concat([]string{"rewrite", "-w", "--lang", "go"}, flags, rule.Flags,
		[]string{rule.Pattern, rule.Template}, gorootFolders)...)
	summary := rewriteSummary.FindString(got.stderr)
	t.Logf("%s in %.1fs", summary, time.Since(start).Seconds())

	var diff strings.Builder
	changedFolders := map[string]bool{}
	rewritten := sourcesBelow(t, gorootFolders)
	for _, path := range slices.Sorted(maps.Keys(clean)) {
		change := files.Change{Path: path, Old: clean[path], New: rewritten[path]}
		if change.New == change.Old {
			continue
		}
		t.Cleanup(func() { testenv.Write(t, map[string]string{path: change.Old}) })
		assert.True(t, isFormatted(change.New) || !isFormatted(change.Old), "gofmt would change %s", path)
		diff.WriteString(change.Diff())
		folder, err := filepath.Abs(filepath.Dir(path))
		require.NoError(t, err)
		changedFolders[folder] = true
	}
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "log"), []byte(got.stderr+diff.String()), 0o600))

	require.Less(t, got.code, 2, got.stderr)
	require.NotEmpty(t, summary, "no file changed:\n%s", got.stderr)
	assert.Empty(t, compileErrors(t, slices.Sorted(maps.Keys(changedFolders))))
}

func isFormatted(src string) bool {
	formatted, err := format.Source([]byte(src))
	return err == nil && string(formatted) == src
}

// compileErrors returns the errors of the packages in some folders, with their tests. It checks
// types from source, since the compiler would build all that imports them anew for each rule.
func compileErrors(t *testing.T, folders []string) (found []string) {
	mode := packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes
	loaded, err := packages.Load(&packages.Config{Dir: "src", Mode: mode, Tests: true}, folders...)
	require.NoError(t, err)
	require.NotEmpty(t, loaded)
	for p := range packages.Postorder(loaded) {
		for _, e := range p.Errors {
			// A folder may hold only files for other systems.
			if !strings.Contains(e.Msg, "build constraints exclude all Go files") {
				found = append(found, e.Error())
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
