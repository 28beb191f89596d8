package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file serves a caller that walks the tree itself, for many patterns at once.

// At returns a function that gives the match which is a node, or siblings from it on. Its error
// is ErrTooCostly.
func (f *Finder) At() func(red.Node) (Found, error) {
	var steps int64
	matchers := make([]*matcher, len(f.Readings)) // most are never needed
	return func(n red.Node) (Found, error) {
		steps = freeSteps
		for i, r := range f.Readings {
			if screen := (matcher{Rules: f.Rules, reading: r}); !screen.mayStartAt(n.Green()) {
				continue
			}
			if matchers[i] == nil {
				matchers[i] = f.matcherOf(r, &steps)
			}
			m := matchers[i]
			if nodes := m.matchAt(n); nodes != nil {
				return m.found(nodes), nil
			}
		}
		if steps < 0 {
			return Found{}, ErrTooCostly
		}
		return Found{}, nil
	}
}

// matchAt returns the nodes of the match that starts at n, or nil. n must pass mayStartAt.
func (m *matcher) matchAt(n red.Node) []red.Node {
	root := m.reading.Root
	switch {
	case !m.isRow() && m.fitsNode(n):
		return []red.Node{n}
	case !m.isRow() || !n.Parent().Exists() || !m.takesList(n.Parent().Green()):
		return nil
	case root.Parts[0].extent == leftOperand: // such a match is found from its operator
		for nodes := range m.matchesIn(n.Parent()) {
			if nodes[0].Is(n) {
				return nodes
			}
		}
		return nil
	}
	list := m.openListOnce(n.Parent())
	start, isCode := slices.BinarySearchFunc(list.nodes, n.FullSpan().Start, func(each red.Node, offset int) int {
		return each.FullSpan().Start - offset
	})
	if end := m.endOfMatch(list, start); isCode && end > start {
		return list.nodes[start:end:end]
	}
	return nil
}

// openListOnce is openList, but reads a list once for all of its elements in a row.
func (m *matcher) openListOnce(n red.Node) *elements {
	if !m.opened.Is(n) {
		m.opened, m.openedNodes = n, m.codeIn(n)
	}
	m.forget()
	return &elements{nodes: m.openedNodes, open: true}
}

// firstTerm returns what must fit the node at which a match starts.
func (m *matcher) firstTerm() *Term {
	if m.isRow() {
		return m.reading.Root.Parts[0]
	}
	return m.reading.Root
}

// mayStartAt is false only if matchAt finds nothing at n, wherever that stands.
func (m *matcher) mayStartAt(n *green.Node) bool {
	if m.isRow() {
		return m.mayFit(m.firstTerm(), n)
	}
	return m.mayStartIn(n)
}

// TakesSiblings reports whether a match may be more than the node at which it starts.
func (f *Finder) TakesSiblings() bool {
	return slices.ContainsFunc(f.Readings, func(r *Reading) bool {
		m := matcher{Rules: f.Rules, reading: r}
		return m.isRow() && (len(r.Root.Parts) > 1 || r.Root.Parts[0].Hole != nil)
	})
}

// SameCode reports whether two captures may stand for one variable.
func (r *Rules) SameCode(a, b []red.Node) bool {
	var steps int64
	return slices.EqualFunc(a, b, func(x, y red.Node) bool { return r.sameGreen(x.Green(), y.Green(), &steps) })
}

// Select returns the reading of the first term of a kind, in preorder, or nil. It uses r up.
func (r *Reading) Select(kind syntax.Kind) *Reading {
	root := r.Root.find(kind)
	if root == nil {
		return nil
	}
	selected := *r
	selected.Root, selected.Leaves, selected.List = root, r.Leaves[root.First:root.Last+1], syntax.None
	root.Parent = nil
	root.renumber(root.First)
	return &selected
}

func (t *Term) find(kind syntax.Kind) *Term {
	if t == nil || t.Kind == kind {
		return t
	}
	for _, part := range t.Parts {
		if found := part.find(kind); found != nil {
			return found
		}
	}
	return nil
}

func (t *Term) renumber(first int) {
	t.First, t.Last = t.First-first, t.Last-first
	for _, part := range t.Parts {
		if part != nil {
			part.renumber(first)
		}
	}
}
