// Package codegen puts the Go source for a grammar into the grammar's folder.
package codegen

import (
	"bytes"
	"errors"
	"fmt"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/workspace"
)

// Write writes the files that have changed. It replaces none that a person wrote,
// or that belongs to another grammar. An empty pkg means the package of the
// folder's Go files. Mistakes in the grammar give a *grammar.Error.
func Write(source *workspace.File, pkg string) error {
	dir := filepath.Dir(source.Path)
	if pkg == "" {
		pkg = packageIn(dir)
	}
	files, err := grammar.Generate(source.Text, pkg)
	if err != nil {
		return err
	}
	changed := map[string][]byte{}
	for name, text := range files {
		path := filepath.Join(dir, name)
		switch old, err := workspace.ReadFile(path); {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return err
		case len(old) > 0 && !grammar.IsGenerated(old):
			return fmt.Errorf("%s: holly gen did not write this file, and will not replace it", path)
		case old != string(text):
			changed[path] = text
		}
	}
	if other := grammarOf(dir, files); other != "" {
		return fmt.Errorf("%s: its folder holds the code of %s, and a package holds one grammar", source.Name(), other)
	}
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		if err := os.WriteFile(path, changed[path], 0o666); err != nil {
			return err
		}
	}
	return nil
}

// grammarOf returns the grammar in a folder whose generated code is there, if
// the given files are those of another language.
func grammarOf(dir string, files map[string][]byte) string {
	const kinds = "kinds_gen.go"
	language := regexp.MustCompile(`Description\{Name: "\w+"`).Find
	old, _ := os.ReadFile(filepath.Join(dir, kinds)) // Write has read it
	if language(old) == nil || bytes.Equal(language(old), language(files[kinds])) {
		return ""
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".holly") {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		if theirs, _ := grammar.Generate(string(text), "p"); bytes.Equal(language(theirs[kinds]), language(old)) {
			return entry.Name()
		}
	}
	return ""
}

// packageIn returns the package of the Go files that people wrote in a folder,
// or nothing if there are none.
func packageIn(dir string) string {
	entries, _ := os.ReadDir(dir) // writing into the folder reports what is wrong with it
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		file, err := goparser.ParseFile(token.NewFileSet(), "", text, goparser.PackageClauseOnly)
		if err == nil && !grammar.IsGenerated(string(text)) && !strings.Contains(string(text[:file.Package]), "//go:build ignore") {
			return file.Name.Name
		}
	}
	return ""
}
