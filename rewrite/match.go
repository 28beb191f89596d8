package rewrite

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Capture is what a variable or a whole pattern matched: one node, or any
// number of siblings without their separators. In a language with only brackets,
// the commas between them are siblings too.
type Capture []red.Node

// Node returns the first node, or the zero Node if there is none.
func (c Capture) Node() red.Node {
	if len(c) == 0 {
		return red.Node{}
	}
	return c[0]
}

// Span returns the bytes from the first node to the last, or the zero Span.
func (c Capture) Span() syntax.Span { return pattern.Span(c) }

// Text returns the text of the span.
func (c Capture) Text() string {
	if len(c) < 2 {
		return c.Node().Text()
	}
	return c[len(c)-1].Parent().Slice(c.Span())
}

// A Match is a place where a pattern fits.
type Match struct {
	Capture

	// Position is where the match starts. Columns count characters, and a byte
	// order mark takes none.
	Position syntax.Position

	split *pattern.Split
}

func (m Match) found() pattern.Found { return pattern.Found{Nodes: m.Capture, Split: m.split} }

// Get returns what the named variable matched, which is nothing for a name that
// the pattern lacks. It costs about as much as the match did.
func (m Match) Get(name string) Capture {
	if m.split == nil {
		return nil
	}
	if leaf := leafNamed(m.split.Reading, name); leaf >= 0 {
		return m.found().Leaves()[leaf]
	}
	return nil
}

// Captures returns what Get does for each of the names, at the cost of one.
func (m Match) Captures(names ...string) []Capture {
	captures := make([]Capture, len(names))
	if m.split == nil || len(names) == 0 {
		return captures
	}
	leaves := m.found().Leaves()
	for i, name := range names {
		if leaf := leafNamed(m.split.Reading, name); leaf >= 0 {
			captures[i] = leaves[leaf]
		}
	}
	return captures
}

// Refusal returns the error that says why the match is not rewritten.
func (m Match) Refusal(reason error, detail string) *Error {
	return &Error{Span: m.Span(), Position: m.Position, Reason: reason, Detail: detail}
}

// locator returns a function that gives the positions of so many rising offsets in
// n. To ask the tree costs its depth for each, so for many it reads the text between.
func locator(n red.Node, count int) func(offset int) syntax.Position {
	const few = 64
	if count <= few {
		return n.Location
	}
	last := n.Span().Start
	text, at := n.FullText()[last-n.FullSpan().Start:], n.Location(last)
	return func(offset int) syntax.Position {
		if offset < last {
			return n.Location(offset)
		}
		passed := text[:offset-last]
		text, last = text[len(passed):], offset
		if end := strings.LastIndexAny(passed, "\r\n"); end >= 0 {
			at.Line += strings.Count(passed, "\n") + strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
			at.Column, passed = 0, passed[end+1:]
		}
		at.Column += syntax.UTF32.Len(passed)
		return at
	}
}
