package green

import "github.com/holly-syntax/holly/internal/stored"

// A Child is a child of a branch, and its place there.
type Child struct {
	Node   *Node // nil where something is absent
	Index  int
	Offset int // from the first byte of the branch
}

func childOf(c stored.Child) Child { return Child{(*Node)(c.Node), c.Index, c.Offset} }

// NumChildren returns the number of children: the slots, absent ones too, and
// the nodes of skipped tokens among them.
func (n *Node) NumChildren() int { return (*stored.Node)(n).NumChildren() }

// Child returns the child with the given index, in O(log n) on a list. Its Node
// is nil if there is no such child.
func (n *Node) Child(index int) Child { return childOf((*stored.Node)(n).Child(index)) }

// Children yields the children in order, absent ones too.
func (n *Node) Children(yield func(Child) bool) {
	(*stored.Node)(n).Children(func(c stored.Child) bool { return yield(childOf(c)) })
}

// NumSlots returns the number of children that fill a slot.
func (n *Node) NumSlots() int { return (*stored.Node)(n).NumSlots() }

// Slot returns the child in the given slot. Skipped tokens fill no slot, so
// they never shift one. Its Node is nil if the slot is empty or does not exist.
func (n *Node) Slot(slot int) Child { return childOf((*stored.Node)(n).Slot(slot)) }

// At is Slot for the node alone, which is faster. It is nil for nil.
func (n *Node) At(slot int) *Node { return (*Node)((*stored.Node)(n).At(slot)) }

// Slots yields what is in each slot that is not empty. It yields nothing for nil.
func (n *Node) Slots(yield func(*Node) bool) {
	for _, slot := range (*stored.Node)(n).Slots() {
		if slot != nil && !yield((*Node)(slot)) {
			return
		}
	}
}
