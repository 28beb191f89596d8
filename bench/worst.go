package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func init() { suites["keystroke-worst"] = worstKeystrokes }

// A hardCase is a text of about 2 MB, and a place in it where a letter is typed.
type hardCase struct {
	name string
	lang *parser.Language

	// The text is before and after. First opening is typed between them, and the letters go so far behind its end.
	before, opening, after string
	back                   int
}

func insertion(at int, text string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{}.Shift(at), Text: text}
}

// series returns about 2 MB of a layout, filled with numbers.
func series(layout string) string {
	var text strings.Builder
	for i := 0; text.Len() < 2<<20; i++ {
		fmt.Fprintf(&text, layout, i*7919%100_000)
	}
	return text.String()
}

func worstKeystrokes() {
	const twentieth, inGo, inJSON = 0.05, "switch v.Op {", `"coordinates":`
	rewrites := read(goroot("src", "cmd", "compile", "internal", "ssa", "rewriteAMD64.go"))
	goHead, goRest, _ := strings.Cut(rewrites, inGo)
	jsonHead, jsonRest, _ := strings.Cut(read(corpus("json-bench", "canada.json")), inJSON)
	table, chain := series("%d, ")+"0", series(".m%d(x)")
	const variable = "package p\n\nvar name = "
	for _, c := range []hardCase{
		{"in an unclosed comment of Go", golang.Language, goHead + inGo, "/* a", goRest, 0},
		{"in an unclosed raw string of Go", golang.Language, goHead + inGo, "` a", goRest, 0},
		{"in an unclosed comment of JSONC", json.JSONC, jsonHead + inJSON, "/* a", jsonRest, 0},
		{"after Enter in a one-line table of Go", golang.Language, variable + "[]int{first", "\n", ", " + table + "}\n", 2},
		{"before a skipped table of Python", python.Language, "name", " ?", " = [" + table + "]\n", 3},
		{"before a skipped table of JavaScript", javascript.Language, "name", " ?]", " = [" + table + "]\n", 4},
	} {
		c.measure(twentieth, false)
	}
	half := table[:1<<19]
	hardCase{"in a string of 1 MB", json.Language, `["` + half, "", half + `"]`, 0}.measure(2, false)
	for _, c := range []hardCase{
		{"early in a method chain of Go", golang.Language, variable + "first", "", chain + "\n", 1},
		{"late in that chain", golang.Language, variable + "first" + chain + ".last", "", "()\n", 1},
		{"early in a method chain of JavaScript", javascript.Language, "first", "", chain + "\n", 1},
		{"early in a method chain of Python", python.Language, "first", "", chain + "\n", 1},
	} {
		c.name += ", with `Repaint`"
		c.measure(1.5, true)
	}
	formatRange("citm_catalog.json", jsonfmt.New(json.Language), read(corpus("json-bench", "citm_catalog.json")))
	formatRange("canada.json", jsonfmt.New(json.Language), jsonHead+inJSON+jsonRest)
}

// measure prints the mean time of a key, collections included, and what each keeps for undo.
func (c hardCase) measure(goal float64, repaint bool) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	doc, at := must(incremental.Open(c.lang, c.before+c.after)), len(c.before)+len(c.opening)-c.back
	must(doc.Edit(insertion(len(c.before), c.opening)))
	must(doc.Edit(insertion(at, "x"))) // the history always keeps its first tree
	heap, keys := liveHeap(), 0
	key, parse := race(func() { // the letter's deletion and the letter take turns
		edit := insertion(at, "x")
		if keys%2 == 0 {
			edit = syntax.Edit{Span: syntax.Span{Start: at, End: at + 1}}
		}
		if change := must(doc.Edit(edit)); repaint {
			change.Repaint()
		}
		keys++
	}, parsing(c.lang, c.before+c.after))
	kept := fmt.Sprintf(", and %.1f KB kept", float64(liveHeap()-heap)/float64(keys)/1e3)
	runtime.KeepAlive(doc)
	row{"a key " + c.name, "a fresh parse", goal}.share(key, parse, kept)
}

// formatRange formats 100 bytes at random places of a file that has lost half of its indentation.
func formatRange(name string, f *format.Formatter, src string) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	src = strings.ReplaceAll(src, "  ", " ")
	root, random := must(f.Language.Parse(src)), rand.New(rand.NewPCG(1, 2))
	part, whole := race(func() {
		must(f.RangeEdits(root, syntax.Span{End: 100}.Shift(random.IntN(len(src)-100)), format.Options{}))
	}, func() { must(f.Edits(root, format.Options{})) })
	row{"format 100 bytes of " + name, "the whole file", 0}.share(part, whole, "")
}
