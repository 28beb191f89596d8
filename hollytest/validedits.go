package hollytest

import (
	"testing"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// validEdits checks a chain of edits to a text with no mistake, and undoes each that adds one. Only
// in such text does the parser reparse one list alone, and edits made blindly soon leave it.
func validEdits(t testing.TB, lang *parser.Language, m *mutator, steps int, seed uint64) {
	t.Helper()
	doc, err := incremental.Open(lang, m.sample)
	if err != nil {
		t.Fatal(err)
	}
	sample := doc.Root()
	for step := 0; step < steps && !sample.HasErrors(); step++ {
		before, edits := doc.Root().FullText(), m.nodeEdits(doc.Root(), sample)
		after := apply(t, doc, before, edits)
		checkStep(t, lang, doc, before, after, edits, seed, step)
		if doc.Root().HasErrors() || len(after) < len(m.sample)/2 || len(after) > 2*len(m.sample)+64 {
			doc.Undo()
		}
	}
}

// nodeEdits returns one edit, or two that lie close together.
func (m *mutator) nodeEdits(root, sample red.Node) []syntax.Edit {
	const near = 32
	size := root.FullSpan().End
	first := m.nodeEdit(m.nodeAt(root, m.IntN(size+1)), sample)
	if m.IntN(4) == 0 {
		second := m.nodeEdit(m.nodeAt(root, min(first.Span.End+m.IntN(near), size)), sample)
		if second.Span.Start > first.Span.End {
			return []syntax.Edit{first, second}
		}
	}
	return []syntax.Edit{first}
}

// nodeAt returns the token at an offset, or a node a few levels above it.
func (m *mutator) nodeAt(root red.Node, offset int) red.Node {
	n := root.TokenAt(offset)
	for n.Parent().Exists() && m.IntN(2) == 0 {
		n = n.Parent()
	}
	return n
}

// nodeEdit returns an edit at n that is not empty, and has a fair chance to leave the text valid.
func (m *mutator) nodeEdit(n, sample red.Node) syntax.Edit {
	span, full := n.Span(), n.FullSpan()
	e := syntax.Edit{Span: span}
	switch m.IntN(8) {
	case 0:
		e.Text = m.words[m.IntN(len(m.words))]
	case 1: // other trivia
		other := m.nodeAt(sample, m.IntN(len(m.sample)+1))
		e.Span = syntax.Span{Start: full.Start, End: span.Start}
		e.Text = m.sample[other.FullSpan().Start:other.Span().Start]
	case 2:
		e.Span, e.Text = syntax.Span{Start: span.End, End: full.End}, []string{"", " ", "\n"}[m.IntN(3)]
	case 3, 4: // an element and its separator, dropped or repeated
		for n.Parent().Exists() && !n.Parent().IsList() {
			n = n.Parent()
		}
		e.Span = n.FullSpan()
		if next := n.NextSibling(); next.Exists() && next.Kind() == n.Parent().Info().Separator {
			e.Span.End = next.FullSpan().End
		}
		if m.IntN(2) == 0 {
			e.Text, e.Span.Start = n.Root().Slice(e.Span), e.Span.End
		}
	default:
		e.Text = m.alike(n, sample).Text()
	}
	if e.Span.Len() == 0 && e.Text == "" {
		e.Text = " "
	}
	return e
}

// alike returns a node of the sample that has the kind of n or its kind of parent, or else n.
func (m *mutator) alike(n, sample red.Node) red.Node {
	const tries, levels = 16, 4
	for range tries {
		other := sample.TokenAt(m.IntN(len(m.sample) + 1))
		for range levels {
			if other.Exists() && (other.Kind() == n.Kind() || other.Parent().Kind() == n.Parent().Kind()) {
				return other
			}
			other = other.Parent()
		}
	}
	return n
}
