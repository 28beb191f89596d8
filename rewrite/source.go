package rewrite

import (
	"strings"
	"sync"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A source reads the old text and its habits. Each look into a tree costs its
// depth, so a batch that would look often copies the text once instead.
type source struct {
	root  red.Node
	dense bool
	text  string // if dense

	indentUnit func() string
	minified   func() bool
}

func newSource(b *Batch, dense bool) source {
	s := source{root: b.root, dense: dense}
	if dense {
		s.text = b.root.FullText()
	}
	s.indentUnit = sync.OnceValue(func() string { return findIndentUnit(b.root, b.DefaultIndent) })
	s.minified = sync.OnceValue(func() bool { return isMinified(b.root) })
	return s
}

func (s *source) slice(span syntax.Span) string {
	if s.dense {
		return s.text[span.Start:span.End]
	}
	return s.root.Slice(span)
}

// lineEndAt returns the line break that is in use around offset.
func (s *source) lineEndAt(offset int) string {
	breaks := s.root.LineCount() - 1
	if breaks == 0 {
		return "\n"
	}
	line := min(s.root.Position(offset, syntax.UTF8).Line, breaks-1)
	return s.slice(syntax.Span{Start: s.root.Line(line).End, End: s.root.Line(line + 1).Start})
}

// indentAt returns the indentation of the line of offset. A line that starts
// inside a token, such as a raw string, counts as part of the one before.
func indentAt(root red.Node, offset int) string {
	start := offset
	for range 16 { // a longer chain of such tokens is not worth its cost
		start -= root.Position(start, syntax.UTF8).Column
		token := root.TokenAt(start)
		if token.Span().Start >= start || !isInk(token.Info(), token.Text()) || token.Span().End <= start {
			break
		}
		start = token.Span().Start
	}
	for size := 64; ; size *= 2 {
		text := root.Slice(syntax.Span{Start: start, End: start + size})
		body := strings.TrimPrefix(text, syntax.ByteOrderMark)
		if rest := strings.TrimLeft(body, " \t"); rest != "" || len(text) < size {
			return body[:len(body)-len(rest)]
		}
	}
}

// findIndentUnit returns what the first indented line of code adds to the one
// before it.
func findIndentUnit(root red.Node, fallback string) string {
	previous, started := "", false
	for c := root.Cursor(); root.LineCount() > 1 && c.Next(); {
		if !c.Green().IsToken() || c.Kind() == syntax.EOF || started && !c.Green().StartsLine() {
			continue
		}
		indent := indentAt(root, c.Span().Start)
		if unit, ok := strings.CutPrefix(indent, previous); started && ok && unit != "" {
			return unit
		}
		previous, started = indent, true
	}
	if fallback == "" {
		return "\t"
	}
	return fallback
}

// isMinified reports whether the text starts with punctuation that has no space
// around it, and with no space anywhere else.
func isMinified(root red.Node) (minified bool) {
	const enough = 200 // tokens
	seen := 0
	for token := range root.Tokens() {
		if seen++; seen > enough || token.Kind() == syntax.EOF {
			break
		}
		if seen > 1 && token.Span() != token.FullSpan() {
			return false
		}
		role := token.Info().Role
		minified = minified || role.Has(syntax.Punctuation) && !role.Has(syntax.Open|syntax.Close)
	}
	return minified
}
