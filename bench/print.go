package main

import (
	"os"
	"os/exec"
	"strings"
)

func init() { suites["print"] = printing }

// printing times the commands that print a whole tree, to the null device.
func printing() {
	file, catalog := scratch("large.json"), read(corpus("json-bench", "citm_catalog.json"))
	check(os.WriteFile(file, []byte("["+strings.Repeat(catalog+",", 28)+catalog+"]"), 0o600))
	run := func(args ...string) func() {
		return func() { check(exec.Command(hollyCommand(), append(args, file)...).Run()) }
	}
	for _, args := range [][]string{{"parse"}, {"parse", "--format", "json"}, {"tokens"}} {
		ours, theirs := race(run(args...), run("check"))
		row{"`holly " + strings.Join(args, " ") + "` on 50 MB of JSON", "`holly check`", 0}.share(ours, theirs, "")
	}
}
