package hollytest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// RandomEdits takes a document through random edits, undos and redos, and checks
// after each step that its tree equals that of a fresh parse. Edits fall anywhere,
// inside characters and line breaks too, and most leave the text broken. If src has no
// mistake, half as many steps follow that swap, drop and repeat its nodes and keep it valid.
func RandomEdits(t testing.TB, lang *parser.Language, src string, steps int, seed uint64) {
	t.Helper()
	doc, err := incremental.Open(lang, src)
	if err != nil {
		t.Fatal(err)
	}
	m := newMutator(lang, src, seed)
	texts, current := []string{src}, 0
	for step := range steps {
		before := texts[current]
		var edits []syntax.Edit
		switch n := m.IntN(10); {
		case n < 2 && current > 0:
			doc.Undo()
			current--
		case n < 3 && current < len(texts)-1:
			doc.Redo()
			current++
		default:
			edits = m.edits(before)
			current++
			texts = append(texts[:current], apply(t, doc, before, edits))
		}
		checkStep(t, lang, doc, before, texts[current], edits, seed, step)
	}
	validEdits(t, lang, m, steps/2, seed)
}

// apply makes edits to a document that has the given text, and returns the text that it should then have.
func apply(t testing.TB, doc *incremental.Document, before string, edits []syntax.Edit) string {
	t.Helper()
	after, err := syntax.Apply(before, edits...)
	if err == nil {
		_, err = doc.Edit(edits...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return after
}

func checkStep(t testing.TB, lang *parser.Language, doc *incremental.Document, before, after string,
	edits []syntax.Edit, seed uint64, step int,
) {
	t.Helper()
	if fresh := parse(t, lang, after); !same(doc.Root(), fresh) {
		t.Fatalf("%s: seed %d, step %d: the edited tree is not that of a fresh parse\nbefore: %s\nedits: %s\n%s",
			lang.Name(), seed, step, quote(before), quoteEdits(edits), difference(doc.Root().Dump(), fresh.Dump()))
	}
}

// Edit checks that src after the edits has the tree of a fresh parse, and returns
// the change, which counts the work of the reparse.
func Edit(t testing.TB, lang *parser.Language, src string, edits ...syntax.Edit) incremental.Change {
	t.Helper()
	doc, err := incremental.Open(lang, src)
	if err != nil {
		t.Fatal(err)
	}
	change, err := doc.Edit(edits...)
	if err != nil {
		t.Fatal(err)
	}
	after, _ := syntax.Apply(src, edits...) // the document took them, so they are valid
	if fresh := parse(t, lang, after); !same(doc.Root(), fresh) {
		t.Fatalf("%s: the edited tree is not that of a fresh parse\nbefore: %s\nedits: %s\n%s",
			lang.Name(), quote(src), quoteEdits(edits), difference(doc.Root().Dump(), fresh.Dump()))
	}
	return change
}

func quoteEdits(edits []syntax.Edit) (out string) {
	for _, e := range edits {
		out += fmt.Sprintf("%v → %s; ", e.Span, quote(e.Text))
	}
	return out
}

// same compares two trees, and the measures that their roots add up.
func same(a, b red.Node) bool {
	return a.Equal(b) && a.Span() == b.Span() && a.LineCount() == b.LineCount() &&
		a.HasErrors() == b.HasErrors() && a.Green().Len(syntax.UTF16) == b.Green().Len(syntax.UTF16)
}

// A mutator makes up edits from the parts of a sample.
type mutator struct {
	*rand.Rand
	sample string
	words  []string
}

// awkward are texts that change how their neighbours lex or how lines count.
var awkward = []string{
	"\n", "\r", "\r\n", " ", "\t", "\"", "'", "`", "\\", "/", "*", "/*", "*/", "//", "#", "0", ".", "e", "x",
	"(", ")", "[", "]", "{", "}", ",", ";", "é", "🌵", "\u2028", "\ufeff", "\xff", "\xc3", "\x00",
}

func newMutator(lang *parser.Language, sample string, seed uint64) *mutator {
	m := &mutator{Rand: rand.New(rand.NewPCG(seed, 0)), sample: sample, words: []string{" "}}
	for t := lang.Tokenizer(sample); !t.Done(); t.Bump() {
		if text := t.Peek().Text; text != "" {
			m.words = append(m.words, text)
		}
	}
	return m
}

// edits returns edits to text that do not overlap and are not all empty.
func (m *mutator) edits(text string) []syntax.Edit {
	if m.IntN(8) == 0 && text != m.sample {
		return []syntax.Edit{repair(text, m.sample)}
	}
	edits := []syntax.Edit{m.edit(text, 0)}
	for m.IntN(5) == 0 {
		edits = append(edits, m.edit(text, edits[len(edits)-1].Span.End))
	}
	return edits
}

func (m *mutator) edit(text string, from int) syntax.Edit {
	start := from + m.IntN(len(text)-from+1)
	if line := strings.IndexByte(text[start:], '\n'); m.IntN(4) == 0 && line >= 0 {
		start += line + m.IntN(2)
	}
	e := syntax.Edit{Span: syntax.Span{Start: start, End: start}}
	if m.IntN(2) == 0 {
		e.Span.End += min(m.length(), len(text)-start)
	}
	if e.Span.Len() > 0 && m.IntN(3) > 0 {
		return e
	}
	switch at := m.IntN(len(m.sample) + 1); {
	case m.IntN(5) == 0 && at < len(m.sample):
		e.Text = m.sample[at:min(at+8*m.length(), len(m.sample))]
	case m.IntN(2) == 0:
		e.Text = m.words[m.IntN(len(m.words))]
	default:
		e.Text = awkward[m.IntN(len(awkward))]
	}
	return e
}

// length is usually 1, and now and then up to 128.
func (m *mutator) length() int { return 1 + m.IntN(1<<max(m.IntN(14)-6, 0)) }

// repair returns the one edit that turns text back into sample.
func repair(text, sample string) syntax.Edit {
	start, end := 0, 0
	for start < min(len(text), len(sample)) && text[start] == sample[start] {
		start++
	}
	for start+end < min(len(text), len(sample)) && text[len(text)-1-end] == sample[len(sample)-1-end] {
		end++
	}
	return syntax.Edit{Span: syntax.Span{Start: start, End: len(text) - end}, Text: sample[start : len(sample)-end]}
}
