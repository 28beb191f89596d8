package incremental

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// maxTyped is the most keystrokes in one step, so that a limit on steps is also
// a limit on memory.
const maxTyped = 100

// A keystroke is an edit that the next may join. The zero value joins nothing.
type keystroke struct{ syntax.Edit }

// leadsTo reports whether next goes on with the same word or the same deletion.
func (k keystroke) leadsTo(next syntax.Edit) bool {
	caret := k.Span.Start + len(k.Text)
	if k.Text == "" {
		return k.Span.Len() > 0 && next.Text == "" && (next.Span.Start == caret || next.Span.End == caret)
	}
	last, _ := utf8.DecodeLastRuneInString(k.Text)
	first, _ := utf8.DecodeRuneInString(next.Text)
	startsWord := unicode.IsSpace(last) && !unicode.IsSpace(first)
	return next.Span == syntax.Span{Start: caret, End: caret} && !startsWord && !strings.ContainsAny(next.Text, "\r\n")
}

// Type is Edit for a keystroke: it joins the step of the keystroke before it,
// where a person would undo both at once. A step is a word with the spaces after
// it, a line break with its indentation, or a run of deletions at one place.
// Any other change to the document ends it, as do SetSaved and EndTyping. A step
// that grows gets a new Version in place of its old one.
func (d *Document) Type(edit syntax.Edit) (Change, error) {
	change, err := d.apply([]syntax.Edit{edit})
	if len(change.Edits) == 0 || d.transactions > 0 {
		return change, err
	}
	h := &d.history
	if h.typing.leadsTo(edit) && len(h.current.step) < maxTyped {
		h.amend(d.pending, d.root, d.work)
		d.pending = nil
	}
	d.commit()
	h.typing = keystroke{edit}
	return change, nil
}

// EndTyping makes the next keystroke start a step of its own, as an editor may
// want after a pause or a move of the cursor.
func (d *Document) EndTyping() { d.history.typing = keystroke{} }
