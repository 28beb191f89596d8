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
	"go.lsp.dev/uri"
)

func TestServerAsksForTypesOnlyOnOpenAndSave(t *testing.T) {
	const src = "package p\n\nfunc f(n int) { g(n) }\nfunc g(any) {}\n"
	inFolder(t, map[string]string{
		".holly/rules/r.yml": "id: typed\nlanguage: go\nrule: {pattern: g($X)}\nconstraints: {X: {type: int}}\n" +
			"---\nid: plain\nlanguage: go\nrule: {pattern: g(1)}\n",
		"go.mod": "module p\n\ngo 1.22\n", "p.go": src,
	})
	folder, err := os.Getwd()
	require.NoError(t, err)
	notify := func(method, item, more string) string {
		return fmt.Sprintf(`"method": "textDocument/%s", "params": {"textDocument": {"uri": %q%s}%s}`,
			method, uri.File(filepath.Join(folder, "p.go")), item, more)
	}
	edited := strings.Replace(src, "func f", "func h() { g(1) }\nfunc f", 1)
	got := holly(session(
		notify("didOpen", fmt.Sprintf(`, "text": %q`, src), ""),
		notify("didChange", "", fmt.Sprintf(`, "contentChanges": [{"text": %q}]`, edited)),
		notify("didSave", "", ""),
	), "lsp")

	var shown []string
	diagnostic := regexp.MustCompile(`"start":\{"line":(\d+).*?"code":"(\w+)"`)
	for _, published := range strings.Split(got.stdout, "publishDiagnostics")[1:] {
		var all []string
		for _, d := range diagnostic.FindAllStringSubmatch(published, -1) {
			all = append(all, d[2]+"@"+d[1])
		}
		shown = append(shown, strings.Join(all, " "))
	}
	assert.Equal(t, []string{"typed@2", "plain@2 typed@3", "plain@2 typed@2 typed@3"}, shown)
}
