package main

import (
	"fmt"
	"os"
"runtime"
	"strings"
	"time"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func init() { suites["keystroke-worst"] = worstKeystrokes }

// A hardCase is a text of about 2 MB, and a place in it where letters are typed.
type hardCase struct {
	name    string
	lang    *parser.Language
	src     string
	first   syntax.Edit // made before the typing, if not zero
	at      int
	goal    float64 // in fresh parses of src
	repaint bool
}

func insertion(at int, text string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{}.Shift(at), Text: text}
}

// series returns about 2 MB of a format, filled with numbers.
func series(format string) string {
	var text strings.Builder
	for i := 0; text.Len() < 2<<20; i++ {
		fmt.Fprintf(&text, format, i*7919%100_000)
	}
	return text.String()
}

func worstKeystrokes() {
	rewrites := read(goroot("src", "cmd", "compile", "internal", "ssa", "rewriteAMD64.go"))
	function, canada := strings.Index(rewrites, "\nfunc "), read(corpus("json-bench", "canada.json"))
	table, chain := series("%d, ")+"0", series(".m%d(x)")
	const goHead, goTable = "package p\n\nvar name = ", "package p\n\nvar name = []int{first, "
	for _, c := range []hardCase{
		{"in an unclosed comment of Go", golang.Language, rewrites, insertion(function, "/*"), function + 2, 0.05, false},
		{"in an unclosed raw string", golang.Language, rewrites, insertion(function, "`"), function + 1, 0.05, false},
		{"in an unclosed comment of JSONC", json.JSONC, canada, insertion(1, "/*"), 3, 0.05, false},
		{"after Enter in a table of Go", golang.Language, goTable + table + "}\n",
			insertion(len(goTable)-2, "\n"), len(goTable) - 3, 0.05, false},
		{"after Enter in a table of Go 2", golang.Language, goTable + table + "}\n",
			insertion(len(goTable), "\n"), len(goTable), 0.05, false},
		{"after Enter in a table of Go 3", golang.Language, goTable + table + "}\n",
			insertion(len(goTable)-2, "\n"), len(goTable)-1, 0.05, false},
		{"after Enter in a table of Go 4", golang.Language, goTable + table + "}\n",
			insertion(len(goTable)+2, "\n"), len(goTable)+3, 0.05, false},
		{"after Enter in a table of Go 5", golang.Language, goTable + table + "}\n",
			insertion(len(goHead)+5, "\n"), len(goHead)+4, 0.05, false},
		{"after Enter in a table of Go 6", golang.Language, goTable + table + "}\n",
			insertion(len(goTable)-4, "\n"), len(goTable)-3, 0.05, false},
		{"before a skipped table of Python", python.Language, "name = [first, " + table + "]\n",
			insertion(len("name"), " ?"), 2, 0.05, false},
		{"before a skipped table of JavaScript", javascript.Language, "name = [first, " + table + "]\n",
			insertion(len("name"), " ?]"), 2, 0.05, false},
		{"in a string of 1 MB", json.Language, `["` + table[:1<<20] + `"]`, syntax.Edit{}, 1 << 19, 2, false},
		{"early in a chain of Go", golang.Language, goHead + "first" + chain + "\n", syntax.Edit{}, len(goHead) + 2, 1.5, true},
		{"late in a chain of Go", golang.Language, goHead + "first" + chain + ".last()\n", syntax.Edit{}, len(goHead) + len(chain) + 7, 1.5, true},
		{"early in a chain of Go 2", golang.Language, goHead + "first" + strings.Repeat(".add(1)", 300000) + "\n", syntax.Edit{}, len(goHead) + 2, 1.5, true},
		{"early in a chain of Go 3", golang.Language, goHead + "first" + strings.Repeat(".\n\tadd()", 300000) + "\n", syntax.Edit{}, len(goHead) + 2, 1.5, true},
		{"in an argument of that chain", golang.Language, goHead + "first(a, bb, cc, dd)" + chain + "\n", syntax.Edit{}, len(goHead) + 18, 1.5, true},
		{"early in a chain of JavaScript", javascript.Language, "first" + chain + "\n", syntax.Edit{}, 2, 1.5, true},
		{"early in a chain of Python", python.Language, "first" + chain + "\n", syntax.Edit{}, 2, 1.5, true},
	} {
		if strings.Contains(c.name, os.Getenv("C")) { c.measure() }
	}
}

// measure prints the mean time of a key, collections included, and what each keeps for undo.
func (c hardCase) measure() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	doc := must(incremental.Open(c.lang, c.src))
	must(doc.Edit(c.first))
	at := c.at
	must(doc.Edit(insertion(at, "x"))) // the history always keeps the first tree
	before := liveHeap()
	keys := 0
	key, parse := race(func() { // a letter and its deletion take turns
		edit := insertion(at, "x")
		if keys%2 == 0 {
			edit = syntax.Edit{Span: syntax.Span{Start: at, End: at + 1}}
		}
		if change := must(doc.Edit(edit)); c.repaint {
			change.Repaint()
		}
		keys++
	}, parsing(c.lang, c.src))
	kept := (liveHeap() - before) / keys
	runtime.KeepAlive(doc)
	row{"a key " + c.name, "a fresh parse", c.goal}.share(key, parse, fmt.Sprintf(", and %.1f KB kept", float64(kept)/1e3))
}

// share prints what part of their time ours takes.
func (r row) share(ours, theirs time.Duration, note string) {
	ratio := float64(ours) / float64(theirs)
	r.print(short(ours)+note, short(theirs), fmt.Sprintf("%.2g× the time", ratio), "≤", ratio <= r.goal)
}
