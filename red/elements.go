package red

import (
	"iter"
	"slices"
	"sync"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// Elements yields the children of a list without its separators and skipped
// tokens.
func (n Node) Elements() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		separator := n.Info().Separator
		for c := range n.Children() {
			if isElement(c.green, separator) && !yield(c) {
				return
			}
		}
	}
}

func isElement(n *stored.Node, separator syntax.Kind) bool {
	return n != nil && n.Kind() != separator && n.Kind() != syntax.Skipped
}

// Element returns the one with the given index, among the [Node.Elements] whose kind is accepted,
// and how many those are. The first call for a long list reads all of it. Later ones in the same
// tree take O(log n), provided that every element is accepted.
func (n Node) Element(index int, accepts func(syntax.Kind) bool) (element Node, count int) {
	if !n.Exists() {
		return Node{}, 0
	}
	const long = 32
	if n.green.NumChildren() > long {
		e := n.elementIndex()
		if !slices.ContainsFunc(e.kinds, func(k syntax.Kind) bool { return !accepts(k) }) {
			if 0 <= index && index < len(e.children) {
				element = n.child(n.green.Child(int(e.children[index])))
			}
			return element, len(e.children)
		}
	}
	separator := n.Info().Separator
	for c := range n.green.Children {
		if isElement(c.Node, separator) && accepts(c.Node.Kind()) {
			if count == index {
				element = n.child(c)
			}
			count++
		}
	}
	return element, count
}

// An elementIndex says which children of a list are its elements, and what kinds those have.
type elementIndex struct {
	children []int32
	kinds    []syntax.Kind
}

func (n Node) elementIndex() *elementIndex {
	if n.tree.lists.Load() == nil {
		n.tree.lists.CompareAndSwap(nil, new(sync.Map))
	}
	if known, ok := n.tree.lists.Load().Load(n.green); ok {
		return known.(*elementIndex)
	}
	e, separator := new(elementIndex), n.Info().Separator
	for c := range n.green.Children {
		if isElement(c.Node, separator) {
			e.children = append(e.children, int32(c.Index))
			if !slices.Contains(e.kinds, c.Node.Kind()) {
				e.kinds = append(e.kinds, c.Node.Kind())
			}
		}
	}
	n.tree.lists.Load().Store(n.green, e)
	return e
}
