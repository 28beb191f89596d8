package layout

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// HintOf returns the hints of the kind of n, and of the slot that it fills.
func HintOf(n red.Node) syntax.Hint {
	hint := n.Info().Hint
	if hints := n.Parent().Info().SlotHints; hints != nil {
		if slot := n.SlotIndex(); 0 <= slot && slot < len(hints) {
			hint |= hints[slot]
		}
	}
	return hint
}

// AllHints returns those that any kind or slot of a language has.
func AllHints(desc *syntax.Description) (all syntax.Hint) {
	for _, info := range desc.Kinds {
		all |= info.Hint
		for _, hint := range info.SlotHints {
			all |= hint
		}
	}
	return all
}

// IsBlock reports whether a slot of n is for a block between keywords. The slot may be empty.
func IsBlock(n red.Node, slot int) bool {
	hints := n.Info().SlotHints
	return slot < len(hints) && hints[slot].Has(syntax.Block) ||
		n.Description().Info((*stored.Node)(n.Green()).Slot(slot).Node.Kind()).Hint.Has(syntax.Block)
}

// EndsInBlock reports whether n is a block, or a clause such as "elseif c then …" that leaves
// the end of its block to what follows, or a list of those.
func EndsInBlock(n red.Node) bool {
	if HintOf(n).Has(syntax.Block) {
		return true
	}
	if n.IsList() {
		n = n.LastChild()
	}
	slots := len(n.Info().Slots)
	return slots > 0 && IsBlock(n, slots-1)
}

// EndsLine reports whether the last token of n is a line break, or stands for one with no text.
func EndsLine(n red.Node) bool {
	token := (*stored.Node)(n.Green()).LastToken()
	if token == nil {
		return false
	}
	text := token.Lexeme()
	return (text == "" || text[len(text)-1] == '\n' || text[len(text)-1] == '\r')
}
