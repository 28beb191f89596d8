// Modernize is a whole refactoring tool: it replaces some deprecated calls in Go
// files and folders, and mends their imports.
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
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

var rewrites = []*workspace.Rewrite{
	{Search: workspace.Search{Pattern: "ioutil.ReadAll($R)"}, Template: "io.ReadAll($R)"},
	{Search: workspace.Search{Pattern: "ioutil.ReadFile($NAME)"}, Template: "os.ReadFile($NAME)"},
	{Search: workspace.Search{Pattern: "ioutil.WriteFile($$$ARGS)"}, Template: "os.WriteFile($$$ARGS)"},
}

func main() {
	files.CleanUpOnInterrupt()
	write := flag.Bool("w", false, "write the files")
	if flag.Parse(); flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: modernize [-w] PATH...")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Args(), *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, paths []string, write bool) error {
	var changes []files.Change
	goFiles := workspace.Workspace{Chosen: lang.Go}
	for change, err := range workspace.Map(goFiles.Walk(paths...), modernize) {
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

// modernize returns the change to one file. It fails if a match cannot be rewritten.
func modernize(f *workspace.File) (files.Change, error) {
	old := f.Text
	for _, r := range rewrites {
		result, err := r.Apply(f)
		for _, skipped := range result.Skipped {
			err = errors.Join(err, skipped)
		}
		if err = errors.Join(err, result.Err); err != nil {
			return files.Change{}, err
		}
		f = result.File
	}
	return files.Change{Path: f.Path, Old: old, New: f.Text}, nil
}
