package assist

import (
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
)

// This file finds the blocks that have the hint syntax.Block, and keywords in the place of brackets.

// opensBlock reports whether a block comes next after a token, in the node that has it.
func opensBlock(token red.Node) bool {
	owner := token.Parent()
	for slot := token.SlotIndex() + 1; slot > 0 && slot < len(owner.Info().Slots); slot++ {
		if layout.IsBlock(owner, slot) {
			return true
		}
		if owner.Slot(slot).Span().Len() > 0 {
			break
		}
	}
	return false
}

// closedBy returns the node whose block a token ends, as "end" and "elseif" do, or the zero Node.
func closedBy(token red.Node) red.Node {
	n := token
	if token.SlotIndex() == 0 && layout.EndsInBlock(token.Parent()) { // it starts a clause
		n = token.Parent()
		if n.Parent().IsList() {
			n = n.Parent()
		}
	}
	owner := n.Parent()
	for slot := n.SlotIndex() - 1; slot >= 0 && !owner.IsList(); slot-- {
		before := owner.Slot(slot)
		if layout.IsBlock(owner, slot) || layout.EndsInBlock(before) {
			return owner
		}
		if before.Span().Len() > 0 {
			break
		}
	}
	return red.Node{}
}
