package incremental

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A Change says what an edit, an undo or a redo did. It keeps the trees on
// either side alive. The zero Change is no change.
type Change struct {
	// Edits turn the text before into the text after. They are in order, and
	// all count in the text before.
	Edits []syntax.Edit

	// Work is what the change cost. A move through the history costs none.
	parser.Work

	before, after *stored.Node
	desc          *syntax.Description
}

// changeSince describes a series of splices that led from before to the current
// tree.
func (d *Document) changeSince(before *stored.Node, series []splice) Change {
	change, shift := Change{before: before, after: d.root, desc: d.lang.Description()}, 0
	var (
		reader cursor // one for all edits, or each would pay for the depth of the tree
		text   []byte
	)
	reader.reset(d.root)
	for _, s := range flatten(series) {
		text = reader.appendText(text[:0], syntax.Span{End: s.added}.Shift(s.at+shift))
		change.Edits = append(change.Edits, syntax.Edit{
			Span: syntax.Span{Start: s.at, End: s.at + s.removed},
			Text: string(text),
		})
		shift += s.growth()
	}
	return change
}

// Repaint returns what to draw again, as spans of the new text that are in order and
// apart. They cover the text of every edit, which for a deletion is an empty
// span, and every byte whose syntax differs: the kind of its token or trivia, or
// the kinds and slots of the nodes around that. Diagnostics are not compared.
//
// It reads only the nodes that the two trees do not share.
func (c Change) Repaint() []syntax.Span {
	if len(c.Edits) == 0 {
		return nil
	}
	return c.compare()
}
