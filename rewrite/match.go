package rewrite

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Capture is what a variable or a whole pattern matched: one node, or any
// number of siblings without their separators.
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

	way *pattern.Way
}

func (m Match) found() pattern.Found { return pattern.Found{Nodes: m.Capture, Way: m.way} }

// Get returns what the named variable matched, which is nothing for a name that
// the pattern lacks. It costs about as much as the match did.
func (m Match) Get(name string) Capture {
	if m.way == nil {
		return nil
	}
	if leaf := leafNamed(m.way.Reading, name); leaf >= 0 {
		return m.found().Leaves()[leaf]
	}
	return nil
}

// Refusal returns the error that says why the match is not rewritten.
func (m Match) Refusal(reason error, detail string) *Error {
	return &Error{Span: m.Span(), Position: m.Position, Reason: reason, Detail: detail}
}

// A locator gives the positions of rising offsets. It reads the text between
// them, where asking the tree would cost its depth for each.
type locator struct {
	text   string // from offset on
	offset int
	syntax.Position
}

func newLocator(n red.Node) *locator {
	start := n.Span().Start
	return &locator{n.FullText()[start-n.FullSpan().Start:], start, n.Location(start)}
}

func (l *locator) moveTo(offset int) syntax.Position {
	passed := l.text[:offset-l.offset]
	l.text, l.offset = l.text[len(passed):], offset
	if last := strings.LastIndexAny(passed, "\r\n"); last >= 0 {
		l.Line += strings.Count(passed, "\n") + strings.Count(passed, "\r") - strings.Count(passed, "\r\n")
		l.Column, passed = 0, passed[last+1:]
	}
	l.Column += syntax.UTF32.Len(passed)
	return l.Position
}
