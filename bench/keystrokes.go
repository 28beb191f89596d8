package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/traces"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var sizesFile = flag.String("sizes", "", "write keystroke time against file size to this CSV file, for a plot")

func init() {
	suites["keystroke-traces"] = keystrokeTraces
	suites["keystroke-sizes"] = keystrokeSizes
}

func timedEdit(doc *incremental.Document, e syntax.Edit) time.Duration {
	start := time.Now()
	must(doc.Edit(e))
	return time.Since(start)
}

func spread(samples []time.Duration) string {
	return fmt.Sprintf("median %s, 99th percentile %s", short(percentile(samples, 50)), short(percentile(samples, 99)))
}

// keystrokeTraces replays recorded editing, with all of its history kept.
func keystrokeTraces() {
	both := []*parser.Language{blocks.Rust, javascript.Language}
	for _, c := range []struct {
		name  string
		langs []*parser.Language
	}{
		{"rustcode", both[:1]}, {"sveltecomponent", both[1:]},
		{"json-crdt-blog-post", both}, {"json-crdt-patch", both}, {"seph-blog1", both},
	} {
		trace := must(traces.Read(corpus("editing-traces", c.name+".json.gz")))
		for _, lang := range c.langs {
			doc := must(incremental.Open(lang, trace.Start))
			var samples []time.Duration
			for _, step := range trace.Steps {
				for _, e := range step {
					samples = append(samples, timedEdit(doc, e))
				}
			}
			if doc.Root().FullText() != trace.End {
				check(fmt.Errorf("%s replays to the wrong text", c.name))
			}
			figure(fmt.Sprintf("a keystroke of %s, as %s", c.name, lang.Name()), spread(samples))
		}
	}
}

// A typist types letters into the names of a JSON array of records.
type typist struct {
	doc     *incremental.Document
	records int
	parse   time.Duration
	samples []time.Duration
}

func newTypist(records int) *typist {
	var src strings.Builder
	for i := range records {
		fmt.Fprintf(&src, "{\"name\": \"user%d\", \"id\": %d, \"tags\": [\"a\", \"b\"]},\n", i, i)
	}
	start := time.Now()
	doc := must(incremental.Open(json.Language, "["+src.String()+"null]"))
	return &typist{doc: doc, records: records, parse: time.Since(start)}
}

// word types a few letters at a place far from the last, and undoes them.
func (t *typist) word() {
	version := t.doc.Version()
	at := t.doc.Root().Line(len(t.samples)*7919%t.records).Start + len(`{"name": "us`)
	for i, letter := range "holly" {
		t.samples = append(t.samples, timedEdit(t.doc, syntax.Edit{Span: syntax.Span{}.Shift(at + i), Text: string(letter)}))
	}
	t.doc.Restore(version)
}

// keystrokeSizes measures files from about 1.5 KB to 15 MB. They take turns, so
// that a change in the machine's load falls on all.
func keystrokeSizes() {
	var typists []*typist
	for _, records := range []int{26, 82, 260, 820, 2600, 8200, 26_000, 82_000, 260_000} {
		t := newTypist(records)
		t.doc.SetHistoryLimit(1000)
		typists = append(typists, t)
	}
	for start := time.Now(); time.Since(start) < *budget; {
		for _, t := range typists {
			for range 200 {
				t.word()
			}
		}
	}
	table := "bytes,median_ns,p99_ns,parse_ns\n"
	for _, t := range typists {
		size := t.doc.Root().FullSpan().End
		figure(fmt.Sprintf("type a letter in %d KB of JSON", size/1000), spread(t.samples))
		table += fmt.Sprintf("%d,%d,%d,%d\n", size, percentile(t.samples, 50), percentile(t.samples, 99), t.parse)
	}
	if *sizesFile != "" {
		check(os.WriteFile(*sizesFile, []byte(table), 0o644))
	}
	large, small := percentile(typists[8].samples, 50), percentile(typists[4].samples, 50)
	row{"type a letter in 15 MB of JSON", "a hundredth of the text", 3}.share(large, small, "")
}
