package stored

import (
	"iter"
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// NumParts returns the number of parts that the node stores. Of the tokens,
// only a LongToken has any.
func (n *Node) NumParts() int { return len(n.parts()) }

// Part returns a stored part, which may be nil, a chunk or a note.
func (n *Node) Part(i int) *Node { return n.parts()[i] }

// AllParts returns the stored parts. The caller must not change them.
func (n *Node) AllParts() []*Node { return n.parts() }

// Parts yields the stored parts from the given index on.
func (n *Node) Parts(from int) iter.Seq[*Node] {
	parts := n.parts()[from:]
	return func(yield func(*Node) bool) {
		for _, part := range parts {
			if !yield(part) {
				return
			}
		}
	}
}

// NextWithTokens returns the first part from the given index on that has tokens, or nil.
func (n *Node) NextWithTokens(from int) (index int, part *Node) {
	for i, part := range n.parts()[from:] {
		if part.HasTokens() {
			return from + i, part
		}
	}
	return 0, nil
}

// NumChildren returns the number of children: the slots, absent ones too, and
// the nodes of skipped tokens among them.
func (n *Node) NumChildren() int {
	switch {
	case n.flags&isToken != 0:
		return 0
	case n.flags&isRare != 0:
		return int(n.rare().children)
	default:
		return int(n.count)
	}
}

// childCount returns the number of children that a part stands for.
func (n *Node) childCount() int {
	switch n.Kind() {
	case noteKind:
		return 0
	case ChunkKind:
		return n.NumChildren()
	default:
		return 1
	}
}

// A Child is a child of a branch, and its place there.
type Child struct {
	Node   *Node // nil where something is absent
	Index  int
	Offset int // from the first byte of the branch
}

// Child returns the child with the given index, in O(log n) on a list. Its Node
// is nil if there is no such child.
func (n *Node) Child(index int) Child {
	if index < 0 || index >= n.NumChildren() {
		return Child{Index: index}
	}
	return n.find(func(part *Node, at Child) bool { return index < at.Index+part.childCount() })
}

// ChildAt returns the child that holds the byte at offset. Its Node is nil if
// there is no such child.
func (n *Node) ChildAt(offset int) Child {
	if offset < 0 || offset >= n.Width() || n.IsToken() {
		return Child{}
	}
	return n.find(func(part *Node, at Child) bool { return offset < at.Offset+part.Width() })
}

// find descends through chunks to the first child that holds, which must exist.
func (n *Node) find(holds func(part *Node, at Child) bool) Child {
	var at Child
	for parts := n.parts(); ; {
		switch part := parts[0]; {
		case !holds(part, at):
			at.Index += part.childCount()
			at.Offset += part.Width()
			parts = parts[1:]
		case part.Kind() == ChunkKind:
			parts = part.parts()
		default:
			at.Node = part
			return at
		}
	}
}

// Children yields the children in order, absent ones too.
func (n *Node) Children(yield func(Child) bool) {
	if !n.IsToken() {
		n.children(new(Child), yield)
	}
}

func (n *Node) children(at *Child, yield func(Child) bool) bool {
	for _, part := range n.parts() {
		switch part.Kind() {
		case noteKind:
		case ChunkKind:
			if !part.children(at, yield) {
				return false
			}
		default:
			if !yield(Child{part, at.Index, at.Offset}) {
				return false
			}
			at.Index++
			at.Offset += part.Width()
		}
	}
	return true
}

// Slot returns the child in the given slot. Skipped tokens fill no slot, so
// they never shift one. Its Node is nil if the slot is empty or does not exist.
func (n *Node) Slot(slot int) Child {
	if n.flags&hasFiller == 0 {
		return n.Child(slot)
	}
	for child := range n.Children {
		if child.Node.Kind() != syntax.Skipped {
			if slot == 0 {
				return child
			}
			slot--
		}
	}
	return Child{}
}

// At is Slot for the node alone.
func (n *Node) At(slot int) *Node {
	if n == nil {
		return nil
	}
	if n.flags&(isToken|isRare|hasFiller) == 0 && uint(slot) < uint(n.count) {
		return unsafe.Slice((**Node)(n.data), n.count)[slot]
	}
	return n.Slot(slot).Node
}

// Slots returns what is in each slot of a branch, and nothing for a token or nil. The caller must not change it.
func (n *Node) Slots() []*Node {
	switch {
	case n == nil || n.IsToken():
		return nil
	case n.flags&hasFiller == 0:
		return n.parts()
	default:
		return n.appendSlots(make([]*Node, 0, n.NumChildren()))
	}
}

func (n *Node) appendSlots(slots []*Node) []*Node {
	for _, part := range n.parts() {
		if !part.IsFiller() {
			slots = append(slots, part)
		} else if part.IsChunk() {
			slots = part.appendSlots(slots)
		}
	}
	return slots
}

// NumSlots returns the number of children that fill a slot.
func (n *Node) NumSlots() int {
	if n.flags&(isToken|isRare|hasFiller) == 0 {
		return int(n.count)
	}
	return n.countSlots()
}

// IsFiller reports whether a part is not one slot, but a chunk, a note or skipped tokens.
func (n *Node) IsFiller() bool { return n != nil && n.flags&isFiller != 0 }

// SlotsFilled returns how many slots of its parent a part stands for.
func (n *Node) SlotsFilled() int {
	switch {
	case !n.IsFiller():
		return 1
	case n.IsChunk():
		return n.NumSlots()
	default:
		return 0
	}
}

func (n *Node) countSlots() (slots int) {
	if n.flags&hasFiller == 0 {
		return n.NumChildren()
	}
	for child := range n.Children {
		if child.Node.Kind() != syntax.Skipped {
			slots++
		}
	}
	return slots
}

// LastToken returns the last token in the node, which may be the node itself, or nil.
func (n *Node) LastToken() *Node {
	if !n.HasTokens() {
		return nil
	}
	for !n.IsToken() {
		parts := n.parts()
		for !parts[len(parts)-1].HasTokens() {
			parts = parts[:len(parts)-1]
		}
		n = parts[len(parts)-1]
	}
	return n
}
