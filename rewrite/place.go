package rewrite

import (
	"fmt"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// A Place is where code can be inserted or a node moved.
type Place struct {
	node   red.Node
	side   edit.Side
	slot   string
	isSlot bool
}

// Before is the place in a list before an element and its own comments.
func Before(element red.Node) Place { return Place{node: edit.Element(element), side: edit.Before} }

// After is the place in a list after an element and its own comments.
func After(element red.Node) Place { return Place{node: edit.Element(element), side: edit.After} }

// StartOf is the place before all elements of a list, which may have none.
func StartOf(list red.Node) Place {
	return besideOrIn(list, list.FirstChild(), red.Node.NextSibling, Before)
}

// EndOf is the place after all elements of a list, which may have none.
func EndOf(list red.Node) Place {
	return besideOrIn(list, list.LastChild(), red.Node.PrevSibling, After)
}

func besideOrIn(list, child red.Node, step func(red.Node) red.Node, beside func(red.Node) Place) Place {
	for edit.IsSeparator(child) {
		child = step(child)
	}
	if list.IsList() && child.Exists() {
		return beside(child)
	}
	return Place{node: list, side: edit.Inside}
}

// Slot is the named slot of parent, which must be empty. Code goes there with just the
// space that it brings along: behind the slots before it or, if they are all empty, in
// front of the rest.
func Slot(parent red.Node, name string) Place {
	return Place{node: parent, side: edit.Inside, slot: name, isSlot: true}
}

// locate returns a place as the engine takes it.
func (b *Batch) locate(at Place) (edit.Place, error) {
	n := at.node
	if at.side != edit.Inside {
		n = b.source.Element(n)
	}
	r, err := b.rangeOf(n)
	place := edit.Place{Range: r, Side: at.side}
	if at.isSlot {
		place.Slot = n.Description().SlotIndex(n.Kind(), at.slot)
	}
	switch parent := n.Parent(); {
	case err != nil:
	case at.isSlot && place.Slot < 0:
		err = fmt.Errorf("%s has no slot of that name", n.KindName())
	case at.isSlot && n.Slot(place.Slot).Exists():
		err = fmt.Errorf("that slot of %s is not empty", n.KindName())
	case at.side == edit.Inside && !at.isSlot && !n.IsList():
		err = fmt.Errorf("%s is not a list", n.KindName())
	case at.side == edit.Inside:
	case !parent.IsList() || edit.IsSeparator(n) || parent.Kind() == syntax.Skipped || r.Span.Len() == 0:
		err = fmt.Errorf("%s is not an element of a list", n.KindName())
	}
	return place, err
}

// rangeOf returns the range of a node of the batch's tree.
func (b *Batch) rangeOf(n red.Node) (edit.Range, error) {
	if !b.holds(n) {
		return edit.Range{}, fmt.Errorf("a node is absent, or is not in this %s", b.root.KindName())
	}
	return b.source.Range(n, n), nil
}

// elementOf returns the range of a node that can leave its list or slot, or get comments.
func (b *Batch) elementOf(n red.Node) (edit.Range, error) {
	n = b.source.Element(n)
	r, err := b.rangeOf(n)
	switch {
	case err != nil:
	case !n.Parent().Exists():
		err = fmt.Errorf("%s is the root, which is in no list or slot", n.KindName())
	case edit.IsSeparator(n) || r.Span.Len() == 0:
		err = fmt.Errorf("%s is a separator or has no text", n.KindName())
	}
	return r, err
}

// holds reports whether n is in the batch's tree. It remembers some of the ancestors
// that it passes, so that the nodes of a deep chain do not each cost its depth.
func (b *Batch) holds(n red.Node) bool {
	const every = 32
	var passed []edit.NodeKey
	for m, steps := n, 1; m.Exists(); m, steps = m.Parent(), steps+1 {
		key := edit.KeyOf(m)
		if key == b.latest[0] || key == b.latest[1] || b.known[key] {
			for _, key := range passed {
				b.known[key] = true
			}
			b.latest = [2]edit.NodeKey{edit.KeyOf(n), edit.KeyOf(n.Parent().Parent())}
			return true
		}
		if steps%every == 0 {
			passed = append(passed, key)
		}
	}
	return false
}
