package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// corpus returns the path of a file in the corpus.
func corpus(path ...string) string { return filepath.Join(*corpusDir, filepath.Join(path...)) }

func read(path string) string { return string(must(os.ReadFile(path))) }

func readAll(paths []string) (texts []string) {
	for _, path := range paths {
		texts = append(texts, read(path))
	}
	return texts
}

// filesIn returns the files under dir that have an extension, but for test data.
func filesIn(dir, extension string) (paths []string) {
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() && filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// goroot returns a path under the Go installation.
func goroot(path ...string) string {
	return filepath.Join(strings.TrimSpace(output(exec.Command("go", "env", "GOROOT"))), filepath.Join(path...))
}

var scratchDir string

// scratch returns a path in a folder that is removed at the end of the run.
func scratch(name string) string {
	if scratchDir == "" {
		scratchDir = must(os.MkdirTemp("", "holly-bench"))
	}
	return filepath.Join(scratchDir, name)
}

func removeScratch() {
	if scratchDir != "" {
		_ = os.RemoveAll(scratchDir) // it is only litter
	}
}

// output runs a program and returns what it printed. Exit code 1 is how tools
// say "nothing found", so it is no failure if nothing went to standard error.
func output(cmd *exec.Cmd) string {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || stderr.Len() > 0) {
		check(fmt.Errorf("%v: %w\n%s", cmd, err, &stderr))
	}
	return string(out)
}

// hollyCommand builds the command, and returns its path.
var hollyCommand = sync.OnceValue(func() string {
	path := scratch("holly")
	output(exec.Command("go", "-C", "..", "build", "-o", path, "./cmd/holly"))
	return path
})

// npmPackage installs a package from npm, and returns its folder.
func npmPackage(nameAtVersion string) string {
	dir := scratch("npm")
	output(exec.Command("npm", "install", "--silent", "--no-audit", "--no-fund", "--legacy-peer-deps",
		"--prefix", dir, nameAtVersion))
	return filepath.Join(dir, "node_modules", nameAtVersion[:strings.LastIndexByte(nameAtVersion, '@')])
}

// npmTool installs a package from npm, and returns the path of its program.
func npmTool(nameAtVersion, program string) string {
	npmPackage(nameAtVersion)
	return filepath.Join(scratch("npm"), "node_modules", ".bin", program)
}
