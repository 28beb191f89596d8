package pattern

import (
	"math"
	"regexp"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file serves a caller that walks the tree itself, for many patterns at once.

// At returns a function that gives the match which is a node, or siblings from it on. Its error
// is ErrTooCostly.
func (f *Finder) At() func(red.Node) (Found, error) {
	var steps int64
	matchers := f.matchers(&steps)
	return func(n red.Node) (Found, error) {
		steps = freeSteps
		for _, m := range matchers {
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

// matchAt returns the nodes of the match that starts at n, or nil.
func (m *matcher) matchAt(n red.Node) []red.Node {
	root := m.reading.Root
	switch {
	case !m.isRow() && m.mayStartIn(n.Green()) && m.fitsNode(n):
		return []red.Node{n}
	case !m.isRow() || !n.Parent().Exists() || !m.takesList(n.Parent().Green()) || !m.mayFit(root.Parts[0], n.Green()):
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

// MayStartAt is false only if no match starts at a node of the kind.
func (f *Finder) MayStartAt(kind syntax.Kind) bool {
	return slices.ContainsFunc(f.Readings, func(r *Reading) bool {
		t := r.Root
		if m := (matcher{Rules: f.Rules, reading: r}); m.isRow() {
			t = t.Parts[0]
		}
		switch info := f.desc.Info(kind); {
		case t.Hole != nil:
			return true
		case t.Parts == nil:
			return info.Slots == nil
		default:
			return t.Kind == kind || f.IsDecorated(kind) || t.List && info.Role.Has(syntax.List)
		}
	})
}

var asciiWord = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Words returns names of which each match holds one, or nil if there are no such.
func (f *Finder) Words() (words []string) {
	for _, r := range f.Readings {
		longest := ""
		for _, t := range r.Leaves {
			isName := t.Hole == nil && f.desc.Info(t.Kind).Role.Has(syntax.Identifier) && asciiWord.MatchString(t.Text)
			if isName && len(t.Text) >= len(longest) {
				longest = t.Text
			}
		}
		if longest == "" {
			return nil
		}
		words = append(words, longest)
	}
	return words
}

// SameCode reports whether two captures may stand for one variable.
func (r *Rules) SameCode(a, b []red.Node) bool {
	m := matcher{Rules: r, steps: new(int64(math.MaxInt64))}
	return slices.EqualFunc(a, b, m.sameCode)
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
