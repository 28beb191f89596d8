// Package layout reads what lies between tokens: lines, their ends, their
// indentation, and comments. The edit engine and the formatter share it, so that
// they see the same lines and keep the same comments.
package layout

import (
	"iter"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// A Line is a line of some text, and the LF, CRLF or CR that ends it. Only the
// last line has no end.
type Line struct {
	Offset    int
	Text, End string
}

// Lines yields the lines of text, of which there is at least one.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for offset := 0; ; {
			rest := text[offset:]
			i := IndexBreak(rest)
			if i < 0 {
				yield(Line{offset, rest, ""})
				return
			}
			next := i + 1
			if strings.HasPrefix(rest[i:], "\r\n") {
				next++
			}
			if !yield(Line{offset, rest[:i], rest[i:next]}) {
				return
			}
			offset += next
		}
	}
}

// IndexBreak returns the index of the first CR or LF, or -1. It is made for the few
// bytes between two tokens, where strings.IndexAny takes longer to set up than to
// search.
func IndexBreak(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return -1
}

// LineEnd returns the first line break of text, or LF if it has none.
func LineEnd(text string) string {
	for line := range Lines(text) {
		if line.End != "" {
			return line.End
		}
	}
	return "\n"
}

// WithLineEnd returns text with end in the place of each line break.
func WithLineEnd(text, end string) string {
	var out strings.Builder
	for line := range Lines(text) {
		out.WriteString(line.Text)
		if line.End != "" {
			out.WriteString(end)
		}
	}
	return out.String()
}

// Indentation returns the spaces and tabs that start a line.
func Indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// Comment returns a piece of trivia without the space at its end, or "" if it is no
// comment. Trivia counts as one unless it is known to mean nothing, so that a
// directive or a piece with no role is not lost.
func Comment(desc *syntax.Description, kind syntax.Kind, text string) string {
	if desc.Info(kind).Role.Has(syntax.Whitespace) || kind == syntax.BOM || strings.TrimSpace(text) == "" {
		return ""
	}
	return strings.TrimRight(text, " \t\r\n")
}
