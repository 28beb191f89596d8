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

	// Work is what the change cost. A move through the history costs none, unless that has
	// let go of the tree.
	parser.Work

	before, after *stored.Node
	desc          *syntax.Description
}

// changeSince describes edits that led from before to the current tree.
func (d *Document) changeSince(before *stored.Node, edits []syntax.Edit, work parser.Work) Change {
	return Change{Edits: edits, Work: work, before: before, after: d.root, desc: d.lang.Description()}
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
