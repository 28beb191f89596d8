package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

func init() {
	suites["search"] = searching
	suites["rewrite"] = rewriting
	suites["cores"] = cores
}

func copyOfGoSources(name string) string { return copyOfSources(name, goroot("src"), ".go") }

// copyOfSources copies the files that have an extension, less testdata, which is full of
// syntax errors. Every tool is then given the one folder, with nothing in it to
// ignore, and holly is given --all for its vendored and generated files. Hidden
// folders are left out, because ast-grep skips them.
func copyOfSources(name, from, extension string) string {
	to := scratch(name)
	check(filepath.WalkDir(from+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		target := filepath.Join(to, must(filepath.Rel(from, path)))
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == "testdata" || strings.HasPrefix(d.Name(), ".")):
			return filepath.SkipDir
		case d.IsDir():
			return os.MkdirAll(target, 0o700)
		case filepath.Ext(path) == extension:
			return os.WriteFile(target, []byte(read(path)), 0o600)
		}
		return nil
	}))
	return to
}

func searching() {
	dir := copyOfGoSources("search")
	ours := func() string {
		return output(exec.Command(hollyCommand(), "search", "--all", "--json", "errors.New($X)", dir))
	}
	theirs := func() string {
		return output(exec.Command(astGrep(), "run", "--json=stream", "-l", "go", "-p", "_ = errors.New($X)", "--selector", "call_expression", dir))
	}
	row{"search GOROOT's src for `errors.New($X)`", "ast-grep", 5}.fasterOnAllCores(func() { ours() }, func() { theirs() })

	// holly parses only the files that hold a pattern's words, and far more hold these.
	row{"search it for `$X == nil`", "ast-grep", 0}.fasterOnAllCores(
		func() { output(exec.Command(hollyCommand(), "search", "--all", "--json", "$X == nil", dir)) },
		func() { output(exec.Command(astGrep(), "run", "--json=stream", "-l", "go", "-p", "$X == nil", dir)) })

	compareFindings("matches of that search", findings(ours()), findings(theirs()))
}

// rewriting has both tools work out a diff, so that every round starts alike.
func rewriting() {
	dir := copyOfGoSources("rewrite")
	ours := func() {
		output(exec.Command(hollyCommand(), "rewrite", "--all", "strings.ReplaceAll($S, $A, $B)", "strings.Replace($S, $A, $B, -1)", dir))
	}
	theirs := func() {
		output(exec.Command(goroot("bin", "gofmt"), "-d", "-r", "strings.ReplaceAll(s, a, b) -> strings.Replace(s, a, b, -1)", dir))
	}
	row{"rewrite `strings.ReplaceAll` in GOROOT's src, as a diff", "gofmt -r", 3}.fasterOnAllCores(ours, theirs)
}

// cores compares the command on all cores with itself on one.
func cores() {
	dir := copyOfGoSources("cores")
	on := func(count int) func() {
		return func() {
			cmd := exec.Command(hollyCommand(), "check", "--all", dir)
			cmd.Env = append(cmd.Environ(), fmt.Sprint("GOMAXPROCS=", count))
			output(cmd)
		}
	}
	row{fmt.Sprintf("check GOROOT's src on %d cores", runtime.NumCPU()), "one core", 0}.fasterOnAllCores(on(runtime.NumCPU()), on(1))
}
