// Modernize is a whole refactoring tool: it replaces some deprecated calls in Go
// files, and mends their imports.
//
//	go run ./examples/modernize examples/testdata/config.go
//
// It prints a diff, or with -w writes all files or none.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
	"github.com/holly-syntax/holly/red"
)

var replacements = []struct{ from, to string }{
	{"ioutil.ReadAll($R)", "io.ReadAll($R)"},
	{"ioutil.ReadFile($NAME)", "os.ReadFile($NAME)"},
	{"ioutil.WriteFile($$$ARGS)", "os.WriteFile($$$ARGS)"},
}

func main() {
	write := flag.Bool("w", false, "write the files")
	if flag.Parse(); flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: modernize [-w] FILE...")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Args(), *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, paths []string, write bool) error {
	var changes []files.Change
	for _, path := range paths {
		change, err := modernize(path)
		if err != nil {
			return err
		}
		changes = append(changes, change)
	}
	if write {
		return files.Write(changes...)
	}
	for _, change := range changes {
		fmt.Fprint(out, change.Diff())
	}
	return nil
}

// modernize returns the change to one file.
func modernize(path string) (files.Change, error) {
	src, err := os.ReadFile(path)
	if err != nil {
		return files.Change{}, err
	}
	root, err := golang.Language.Parse(string(src))
	if err != nil {
		return files.Change{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, r := range replacements {
		if root, err = replace(path, root, r.from, r.to); err != nil {
			return files.Change{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return files.Change{Path: path, Old: string(src), New: root.FullText()}, nil
}

// replace rewrites every match of a pattern. It fails if one cannot be rewritten.
func replace(path string, root red.Node, from, to string) (red.Node, error) {
	pattern, err := refactor.NewPattern(from)
	if err != nil {
		return root, err
	}
	template, err := pattern.Template(to)
	if err != nil {
		return root, err
	}
	matches, err := pattern.Find(root)
	if err != nil {
		return root, err
	}
	result, err := template.Apply(path, root, matches)
	for _, skipped := range result.Skipped {
		err = errors.Join(err, skipped)
	}
	return result.Root, err
}
