package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var places = flag.Int("places", 2000, "at how many places of each file the survey of keystrokes types")

func init() { suites["keystroke-survey"] = keystrokeSurvey }

// awkward is what the survey types before its letters.
var awkward = append(strings.Split("\"'`\\/*#(){}[]<>$@:,;=-.|&!? \t\n", ""), "/*", "*/", `"""`, "${", "[[")

func keystrokeSurvey() {
	typescript := filepath.Join(npmPackage("typescript@5.9.3"), "lib")
	pythonHeaders := filepath.Join(pythonLibrary(), "..", "..", "include")
	for _, file := range []struct {
		lang *parser.Language
		name string
		src  string
	}{
		{golang.Language, "rewriteAMD64.go", read(goroot("src", "cmd", "compile", "internal", "ssa", "rewriteAMD64.go"))},
		{golang.Language, "h2_bundle.go", read(goroot("src", "net", "http", "h2_bundle.go"))},
		{python.Language, "_pydecimal.py", read(filepath.Join(pythonLibrary(), "_pydecimal.py"))},
		{javascript.TypeScript, "lib.dom.d.ts", read(filepath.Join(typescript, "lib.dom.d.ts"))},
		{javascript.Language, "lodash.js", read(filepath.Join(npmPackage("lodash@4.17.21"), "lodash.js"))},
		{javascript.TSX, "TanStack Query's devtools", strings.Join(readAll(devtoolsFiles()), "\n")},
		{json.JSONC, "citm_catalog.json", read(corpus("json-bench", "citm_catalog.json"))},
		{graphql.Language, githubSchema, read(corpus("graphql-js", githubSchema))},
		{yaml.Language, "Argo's definitions", read(largeYAML())},
		{toml.Language, "config.toml", goTOMLDataSets()["config.toml"]},
		{blocks.C, "sqlite3.h", read(filepath.Join(pythonHeaders, "sqlite3.h"))},
	} {
		survey(file.lang, file.name, file.src)
	}
}

// A trial is an awkward text and some letters, typed at one place of the clean file.
type trial struct {
	at      int
	text    string
	letters int           // that come before the dearest key
	took    time.Duration // that key
}

// run types, takes all of it back, and returns the time of each key.
func (t trial) run(doc *incremental.Document) (times []time.Duration) {
	const letters = 10
	clean := doc.Version()
	times = append(times, timedEdit(doc, insertion(t.at, t.text)))
	for i := range letters {
		times = append(times, timedEdit(doc, insertion(t.at+len(t.text)+i, "x")))
	}
	doc.Restore(clean)
	return times
}

// survey prints the dearest keystroke of a file, beside a fresh parse of the text before or after it, whichever is slower.
func survey(lang *parser.Language, name, src string) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var (
		doc    = must(incremental.Open(lang, src))
		random = rand.New(rand.NewPCG(1, 2))
		trials []trial
		all    []time.Duration
	)
	for i := range *places {
		t := trial{at: random.IntN(len(src)), text: awkward[i%len(awkward)]}
		times := t.run(doc)
		t.took = slices.Max(times)
		t.letters, all = slices.Index(times, t.took), append(all, times...)
		trials = append(trials, t)
	}

	// A collection can fall on any key, so the slowest are timed again.
	const suspects, repeats = 40, 5
	parseTime := func(text string) time.Duration { return percentile(timeEach(repeats, parsing(lang, text)), 50) }
	slices.SortFunc(trials, func(a, b trial) int { return cmp.Compare(b.took, a.took) })
	var worst trial
	clean, worstParse := parseTime(src), time.Duration(1)
	for _, t := range trials[:min(suspects, len(trials))] {
		var samples []time.Duration
		for range repeats {
			samples = append(samples, t.run(doc)[t.letters])
		}
		t.took = percentile(samples, 50)
		parse := max(clean, parseTime(must(syntax.Apply(src, insertion(t.at, t.text+strings.Repeat("x", t.letters))))))
		if float64(t.took)/float64(parse) > float64(worst.took)/float64(worstParse) {
			worst, worstParse = t, parse
		}
	}
	typed := fmt.Sprintf("%q", worst.text+strings.Repeat("x", worst.letters))
	work := fmt.Sprintf("%s (%d KB): the end of %s at %v", name, len(src)/1000, typed, doc.Root().Location(worst.at))
	row{work, "a fresh parse", 2}.share(worst.took, worstParse, " (99th percentile "+short(percentile(all, 99))+")")
}
