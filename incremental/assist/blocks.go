package assist

import (
	"slices"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file finds the blocks that have the hint syntax.Block, and keywords or indentation
// in the place of brackets.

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
	if token.SlotIndex() == 0 && hasBlock(token.Parent()) { // it starts a clause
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

// hasBlock reports whether a slot of n is a block.
func hasBlock(n red.Node) bool {
	for slot := range n.Info().Slots {
		if layout.IsBlock(n, slot) {
			return true
		}
	}
	return false
}

func isBlock(n red.Node) bool { return n.SlotIndex() >= 0 && layout.IsBlock(n.Parent(), n.SlotIndex()) }

// isIndented reports whether n is a block that only its indentation ends: neither its statement
// nor a clause of that has a token after it.
func isIndented(n red.Node) bool {
	if !isBlock(n) {
		return false
	}
	for left := maxSiblings; left > 0; left-- {
		for slot := n.SlotIndex() + 1; slot > 0 && slot < len(n.Parent().Info().Slots); slot++ {
			if after := n.Parent().Slot(slot); after.IsToken() && after.Span().Len() > 0 {
				return false
			}
		}
		n = n.Parent()
		if !n.Parent().Exists() || isBlock(n.Parent()) {
			break
		}
	}
	return true
}

// leavesBlock reports whether a statement is the last that its block has a use for: a jump such
// as "return", or a keyword alone such as "pass".
func leavesBlock(statement red.Node) bool {
	keyword := statement.FirstChild()
	if !keyword.Info().Role.Has(syntax.Keyword) {
		return false
	}
	return keyword.Span() == statement.Span() ||
		slices.ContainsFunc(statement.Description().Kinds, func(k syntax.KindInfo) bool {
			return k.Naming != nil && k.Naming.Scope != nil && slices.Contains(k.Naming.Scope.Targets, keyword.Text())
		})
}
