package main

import (
	"flag"
	"go/build"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

var wholeGoroot = flag.Bool("goroot", false, "rewrite a copy of GOROOT and build it, which takes minutes")

// gorootFolders are the parts of GOROOT that the tests rewrite.
var gorootFolders = []string{"src/net", "src/go", "src/encoding"}

// inGorootCopy moves the test into a copy of GOROOT, which the go command then uses.
func inGorootCopy(t *testing.T) {
	if !*wholeGoroot {
		t.Skip("give -goroot")
	}
	goroot := t.TempDir()
	require.NoError(t, os.CopyFS(goroot, os.DirFS(build.Default.GOROOT)))
	t.Chdir(goroot)
	t.Setenv("GOROOT", goroot)
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("PATH", filepath.Join(goroot, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// sourcesBelow returns the text of each Go file.
func sourcesBelow(t *testing.T, folders []string) map[string]string {
	all := map[string]string{}
	for _, folder := range folders {
		require.NoError(t, filepath.WalkDir(folder, func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && filepath.Ext(path) == ".go" {
				all[path] = testenv.Read(t, path)
			}
			return err
		}))
	}
	return all
}

// commentsBelow returns the comments of each Go file, as go/scanner finds them.
func commentsBelow(t *testing.T, folders []string) map[string][]string {
	all := map[string][]string{}
	for path, src := range sourcesBelow(t, folders) {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(src)), []byte(src), nil, scanner.ScanComments)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind == token.COMMENT {
				all[path] = append(all[path], text)
			}
		}
	}
	return all
}

func TestRewrittenGorootStillBuilds(t *testing.T) {
	inGorootCopy(t)
	before := commentsBelow(t, gorootFolders)
	for _, rule := range [][]string{
		{"interface{}", "any"},
		{"strings.ReplaceAll($S, $A, $B)", "strings.Replace($S, $A, $B, -1)"},
		{"fmt.Errorf($X)", "errors.New($X)"},
	} {
		got := holly("", slices.Concat([]string{"rewrite", "-w", "--all", "--lang", "go"}, rule, gorootFolders)...)
		require.Less(t, got.code, 2, got.stderr)
		require.Regexp(t, `[1-9]\d* files? changed`, got.stderr)
		t.Logf("%s: %s", rule[0], got.stderr)
	}
	assert.Equal(t, before, commentsBelow(t, gorootFolders))
	out, err := exec.Command("go", "build", "std").CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func TestRewritingAPatternToItselfChangesNothing(t *testing.T) {
	folder := filepath.Join(build.Default.GOROOT, "src", "go", "doc", "comment")
	if *wholeGoroot {
		folder = filepath.Join(build.Default.GOROOT, "src") + string(filepath.Separator)
	}
	for _, pattern := range []string{"$F($$$ARGS)", "$A $OP $B", "if $C { $$$BODY }", "$$$L := $R; $S", "func $F($$$P) $$$R { $$$B }", "fmt.$F($A, $$$)"} {
		got := holly("", "rewrite", "--all", "--lang", "go", pattern, pattern, folder)
		assert.Empty(t, got.stdout, pattern)
		assert.NotContains(t, got.stderr, "skipped:", pattern)
		assert.Regexp(t, `[1-9]\d* matches to rewrite`, got.stderr, pattern)
	}
}
