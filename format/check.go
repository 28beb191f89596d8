package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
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
	if d := f.firstDifference(root, result); d.Node != nil {
		leading, _ := d.Node.Edges()
		return refuse(d.Offset+leading, root.Description().Label(d.Node.Kind())+" would be lost or changed")
	}
	after := f.newSource(result, out)
	if old, now := root.Diagnostics(), result.Diagnostics(); len(now) > len(old) {
		return fmt.Errorf("%w: the result would have a new syntax error: %s", ErrRefused, now[len(old)].Message)
	}
	for i, c := range src.comments {
		text := strings.TrimRight(src.slice(c.Span), " \t\r\n")
		if i == len(after.comments) || !sameComment(text, after.slice(after.comments[i].Span)) {
			return refuse(c.Start, "a comment would be lost or changed")
		}
	}
	if len(after.comments) > len(src.comments) {
		return fmt.Errorf("%w: a comment would be added", ErrRefused)
	}
	return nil
}

// firstDifference returns the first node of one tree that the other lacks in that place, or else the node
// in which the other has more. Optional tokens do not count.
func (f *Formatter) firstDifference(before, after red.Node) (first stored.Child) {
	type pair struct {
		ours   stored.Child
		theirs *stored.Node
	}
	note := func(c stored.Child) {
		if first.Node == nil || c.Offset < first.Offset {
			first = c
		}
	}
	var ours, theirs []stored.Child
	todo := []pair{{stored.Child{Node: (*stored.Node)(before.Green())}, (*stored.Node)(after.Green())}}
	for len(todo) > 0 {
		p := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		ours, theirs = f.appendRequired(ours[:0], p.ours.Node, p.ours.Offset), f.appendRequired(theirs[:0], p.theirs, 0)
		same := 0
		for ; same < min(len(ours), len(theirs)) && f.same(ours[same].Node, theirs[same].Node); same++ {
			if !ours[same].Node.IsToken() {
				todo = append(todo, pair{ours[same], theirs[same].Node})
			}
		}
		if same < len(ours) {
			note(ours[same])
		} else if same < len(theirs) {
			note(p.ours)
		}
	}
	return first
}

// appendRequired appends the children of the branch at an offset, but for optional tokens.
func (f *Formatter) appendRequired(children []stored.Child, n *stored.Node, offset int) []stored.Child {
	for _, part := range n.AllParts() {
		switch {
		case part == nil || part.IsNote():
		case part.IsChunk():
			children = f.appendRequired(children, part, offset)
		case !part.IsToken() || !f.Optional.Has(part.Kind()):
			children = append(children, stored.Child{Node: part, Offset: offset})
		}
		offset += part.Width()
	}
	return children
}

func (f *Formatter) same(a, b *stored.Node) bool {
	if a.Kind() != b.Kind() || a.IsToken() != b.IsToken() {
		return false
	}
	before, after := a.Lexeme(), b.Lexeme()
	return before == after || f.sameToken(a.Kind(), before, after)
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
