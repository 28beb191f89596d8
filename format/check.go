package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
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
	ours, theirs := required{optional: &f.Optional}, required{optional: &f.Optional}
	todo := []pair{{stored.Child{Node: (*stored.Node)(before.Green())}, (*stored.Node)(after.Green())}}
	for len(todo) > 0 {
		p := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		ours.start(p.ours.Node, p.ours.Offset)
		theirs.start(p.theirs, 0)
		a, b := ours.next(), theirs.next().Node
		for ; a.Node != nil && b != nil && f.same(a.Node, b); a, b = ours.next(), theirs.next().Node {
			if !b.IsToken() {
				todo = stack.Append(todo, pair{a, b})
			}
		}
		if a.Node != nil {
			note(a)
		} else if b != nil {
			note(p.ours)
		}
	}
	return first
}

// required reads the children of a branch, but for optional tokens.
type required struct {
	optional *syntax.KindSet
	parts    []*stored.Node
	above    [][]*stored.Node // what is left of the chunks around those
	offset   int
}

func (r *required) start(branch *stored.Node, offset int) {
	r.parts, r.above, r.offset = branch.AllParts(), r.above[:0], offset
}

// next returns no node after the last.
func (r *required) next() stored.Child {
	for {
		for len(r.parts) == 0 {
			last := len(r.above) - 1
			if last < 0 {
				return stored.Child{}
			}
			r.parts, r.above = r.above[last], r.above[:last]
		}
		part := r.parts[0]
		r.parts = r.parts[1:]
		switch {
		case part == nil || part.IsNote():
		case part.IsChunk():
			r.parts, r.above = part.AllParts(), append(r.above, r.parts)
		default:
			r.offset += part.Width()
			if !part.IsToken() || !r.optional.Has(part.Kind()) {
				return stored.Child{Node: part, Offset: r.offset - part.Width()}
			}
		}
	}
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
