package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

func init() { suites["format"] = formatting }

// formatting times whole processes, which print the formatted file. It works on
// copies, so that no .editorconfig or ignore file above the corpus counts.
func formatting() {
	prettier := npmTool("prettier@3.10.3", "prettier")
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	biome := filepath.Join(npmPackage("@biomejs/cli-"+runtime.GOOS+"-"+arch+"@2.6.12"), "biome")
	for _, c := range []struct {
		path string
		goal float64
	}{
		{corpus("graphql-js", githubSchema), 2},
		{corpus("json-bench", "citm_catalog.json"), 3},
		{corpus("json-bench", "canada.json"), 3},
	} {
		name := filepath.Base(c.path)
		file, work := scratch(name), "format "+name+", whole process"
		check(os.WriteFile(file, []byte(read(c.path)), 0o600))
		ours := func() string { return output(exec.Command(hollyCommand(), "fmt", file)) }
		compare := func(peer string, goal float64, theirs func() string) {
			if ours() != theirs() {
				figure("format "+name, "differs from "+peer)
			}
			row{work, peer, goal}.fasterOnAllCores(func() { ours() }, func() { theirs() })
		}
		compare("Biome", c.goal, func() string {
			cmd := exec.Command(biome, "format", "--indent-style=space", "--files-max-size=9999999", "--stdin-file-path="+name)
			cmd.Dir, cmd.Stdin = filepath.Dir(file), strings.NewReader(read(file))
			return output(cmd)
		})
		compare("prettier", 10, func() string { return output(exec.Command(prettier, file)) })
	}
}
