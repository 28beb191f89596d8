package red

import (
	"iter"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// Parent returns the node that n is a child of.
func (n Node) Parent() Node {
	if n.parent == nil {
		return Node{}
	}
	return *n.parent
}

// Root returns the root of the node's tree.
func (n Node) Root() Node {
	if n.tree == nil {
		return n
	}
	return Node{green: n.tree.root, tree: n.tree}
}

// Ancestors yields the parent, its parent, and so on up to the root.
func (n Node) Ancestors() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for p := n.parent; p != nil && yield(*p); {
			p = p.parent
		}
	}
}

// Slot returns the part of the node's production with the given index. It is
// right on broken code too: an absent part gives the zero Node, and skipped
// tokens fill no slot.
func (n Node) Slot(index int) Node {
	if !n.Exists() {
		return Node{}
	}
	return n.child(n.green.Slot(index))
}

// Field returns a field: the slot with that name in the language's description.
func (n Node) Field(name string) Node { return n.Slot(n.Description().SlotIndex(n.Kind(), name)) }

// SlotIndex returns the slot of its parent that n fills, or -1 for a root, a
// child of a list, or skipped tokens.
func (n Node) SlotIndex() int {
	if n.parent == nil || n.parent.IsList() || n.Kind() == syntax.Skipped {
		return -1
	}
	slot := 0
	for c := range n.parent.green.Children {
		if c.Index == int(n.index) {
			break
		}
		if c.Node.Kind() != syntax.Skipped {
			slot++
		}
	}
	return slot
}

// FieldName returns the name of the slot that n fills, if it has one.
func (n Node) FieldName() string {
	if names, slot := n.Parent().Info().Slots, n.SlotIndex(); 0 <= slot && slot < len(names) {
		return names[slot]
	}
	return ""
}

// Children yields the children that are present, in order: nodes, tokens,
// separators and skipped tokens.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Exists() {
			return
		}
		for c := range n.green.Children {
			if c.Node != nil && !yield(n.child(c)) {
				return
			}
		}
	}
}

// A direction is a step through the indices of children.
type direction int

const (
	forward  direction = 1
	backward direction = -1
)

// scan returns the first child that is wanted, from the given index on.
func (n *Node) scan(index int, dir direction, want func(*stored.Node) bool) Node {
	if n == nil || !n.Exists() {
		return Node{}
	}
	for count := n.green.NumChildren(); 0 <= index && index < count; index += int(dir) {
		if c := n.green.Child(index); want(c.Node) {
			return n.child(c)
		}
	}
	return Node{}
}

// edge returns the first child that is wanted, from the front or the back.
func (n Node) edge(dir direction, want func(*stored.Node) bool) Node {
	if dir == backward && n.Exists() {
		return n.scan(n.green.NumChildren()-1, dir, want)
	}
	return n.scan(0, dir, want)
}

func (n Node) sibling(dir direction, want func(*stored.Node) bool) Node {
	return n.parent.scan(int(n.index)+int(dir), dir, want)
}

func present(n *stored.Node) bool { return n != nil }

// FirstChild returns the first child that is present.
func (n Node) FirstChild() Node { return n.edge(forward, present) }

// LastChild returns the last child that is present.
func (n Node) LastChild() Node { return n.edge(backward, present) }

// NextSibling returns the parent's next child, in O(log n) on a list.
func (n Node) NextSibling() Node { return n.sibling(forward, present) }

// PrevSibling returns the parent's previous child, in O(log n) on a list.
func (n Node) PrevSibling() Node { return n.sibling(backward, present) }
