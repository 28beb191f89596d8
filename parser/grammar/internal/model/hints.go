package model

import "github.com/holly-syntax/holly/syntax"

const listHints = syntax.Lines | syntax.Fill | syntax.Leading | syntax.Aligned

// hint returns the meaning of an attribute that gives a hint about layout to a
// kind, or to the slots that a part fills.
func hint(places place, hint syntax.Hint) meaning {
	return meaning{places, "", func(a attribute) {
		switch {
		case a.place == onToken:
			a.symbol.Hint |= hint
		case a.rule.Shape == Union:
			a.Addf(a.span, "@%s needs a node, and %s is a union", a.name, a.rule.Name)
		case a.place == onPart && a.rule.Shape == Node:
			hintSlots(a, hint)
		case hint.Has(listHints&^syntax.Leading) && a.rule.Shape != List:
			a.Addf(a.span, "@%s belongs to a list", a.name)
		default:
			a.symbol.Hint |= hint
		}
	}}
}

// hintSlots gives a hint about an edge to the slot at that edge of a part, and
// any other hint to all of its slots.
func hintSlots(a attribute, hint syntax.Hint) {
	if a.symbol.SlotHints == nil {
		a.symbol.SlotHints = make([]syntax.Hint, len(a.symbol.Slots))
	}
	first, end := a.part.Slot, a.part.Slot+a.part.Width
	switch hint {
	case syntax.NoSpaceBefore, syntax.SpaceBefore:
		end = first + 1
	case syntax.NoSpaceAfter:
		first = end - 1
	}
	hasList := false
	for slot := first; slot < end; slot++ {
		a.symbol.SlotHints[slot] |= hint
		e := a.rule.Parts[slot].Expr
		hasList = hasList || e.Rule != nil && e.Rule.Shape == List
	}
	if hint.Has(listHints) && !hasList {
		a.Addf(a.span, "@%s belongs to a list", a.name)
	}
}
