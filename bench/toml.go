package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	gotoml "github.com/pelletier/go-toml/v2"

	"github.com/holly-syntax/holly/lang/toml"
)

func init() { suites["toml-parse"] = tomlParse }

func tomlParse() {
	var files []string
	for _, path := range must(filepath.Glob(corpus("toml-real", "*", "*.toml"))) {
		files = append(files, read(path))
	}
	tomlRow(fmt.Sprintf("parse the %d files of toml-real", len(files)), files...)
	tomlRow("parse toml-real as one file", asOneTOML(files))

	sets := goTOMLDataSets()
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		tomlRow(fmt.Sprintf("parse go-toml's %s (%d KB)", name, len(sets[name])/1000), sets[name])
	}
}

// goTOMLDataSets returns the texts of go-toml's own benchmark, by name.
func goTOMLDataSets() map[string]string {
	sets := map[string]string{}
	module := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/pelletier/go-toml/v2"))
	for _, path := range must(filepath.Glob(filepath.Join(strings.TrimSpace(module), "benchmark", "testdata", "*.gz"))) {
		src := must(io.ReadAll(must(gzip.NewReader(strings.NewReader(read(path))))))
		sets[strings.TrimSuffix(filepath.Base(path), ".gz")] = string(src)
	}
	return sets
}

func tomlRow(work string, files ...string) {
	var inputs [][]byte
	for _, src := range files {
		inputs = append(inputs, []byte(src))
	}
	row{work, "go-toml's Unmarshal", 1}.faster(func() {
		for _, src := range files {
			must(toml.Language.Parse(src))
		}
	}, func() {
		for _, src := range inputs {
			var values map[string]any
			must(values, gotoml.Unmarshal(src, &values))
		}
	})
}

// asOneTOML makes each file a table.
func asOneTOML(files []string) string {
	header := regexp.MustCompile(`(?m)^\[\[?`)
	var all strings.Builder
	for i, src := range files {
		name := fmt.Sprintf("file%d", i)
		all.WriteString("[" + name + "]\n" + header.ReplaceAllString(src, "${0}"+name+".") + "\n")
	}
	return all.String()
}
