package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// check parses out, and returns an error unless it says what root says. It
// trusts nothing that made out.
func (f *Formatter) check(root red.Node, src *source, out string) error {
	if out == src.text {
		return nil
	}
	result, err := f.Language.Parse(out)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	refuse := func(offset int, what string) error {
		at := root.Position(offset, syntax.UTF32)
		return fmt.Errorf("%w: %s on line %d", ErrRefused, what, at.Line+1)
	}
	before, after := src.cursor, f.newReader(result, out)
	before.Reset(root)
	for {
		a, b := f.nextRequired(before), after.next()
		if a == nil && b == nil {
			break
		}
		if a == nil {
			return refuse(len(src.text), "text would be added")
		}
		if !f.same(a, b) || before.Depth() != after.Depth() {
			return refuse(before.Span().Start, root.Description().Label(a.Kind())+" would be lost or changed")
		}
	}
	if old, now := root.Diagnostics(), result.Diagnostics(); len(now) > len(old) {
		return fmt.Errorf("%w: the result would have a new syntax error: %s", ErrRefused, now[len(old)].Message)
	}
	for i, c := range src.comments {
		if i == len(after.comments) || !sameComment(strings.TrimRight(src.slice(c.Span), " \t\r\n"), after.slice(after.comments[i].Span)) {
			return refuse(c.Start, "a comment would be lost or changed")
		}
	}
	if len(after.comments) > len(src.comments) {
		return fmt.Errorf("%w: a comment would be added", ErrRefused)
	}
	return nil
}

// nextRequired moves to the next node that is not an optional token, or returns nil.
func (f *Formatter) nextRequired(c *red.Cursor) *green.Node {
	for c.Next() {
		if !c.Green().IsToken() || !f.Optional.Has(c.Kind()) {
			return c.Green()
		}
	}
	return nil
}

func (f *Formatter) same(a, b *green.Node) bool {
	if a.Kind() != b.Kind() {
		return false
	}
	return !a.IsToken() || f.sameToken(a.Kind(), a.Lexeme(), b.Lexeme())
}

// sameToken compares two spellings. A token of nothing but line ends may have any,
// and the last line break may get the text that it lacked.
func (f *Formatter) sameToken(kind syntax.Kind, a, b string) bool {
	return a == b || f.SameValue != nil && f.SameValue(kind, a, b) ||
		strings.Trim(a, "\r\n") == "" && layout.WithLineEnd(cmp.Or(a, "\n"), "\n") == layout.WithLineEnd(b, "\n")
}

// sameComment compares two comments, but for the space around their lines.
func sameComment(a, b string) bool { return a == b || trimLines(a) == trimLines(b) }

func trimLines(text string) string {
	var out strings.Builder
	for line := range layout.Lines(text) {
		out.WriteString(strings.Trim(line.Text, " \t"))
		out.WriteByte('\n')
	}
	return out.String()
}
