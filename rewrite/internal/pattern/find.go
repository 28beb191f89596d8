package pattern

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// ErrTooCostly is the error of a search that was given up.
var ErrTooCostly = errors.New("the pattern fits a long list in too many ways; " +
	"it has a repeated or constrained variable beside a $$$ variable")

// A search may take this many steps, and so many more for each byte of source.
// Only repeated variables can use them up, which make matching NP-hard.
const (
	freeSteps    = 20_000_000
	stepsPerByte = 20
)

// A Finder finds the readings of one pattern.
type Finder struct {
	*Rules
	Readings []*Reading

	// Tests holds, by variable, what its nodes must pass.
	Tests map[string][]func([]red.Node) bool
}

// Find returns the matches in root by their start, and of two the longer first.
// No two have the same span.
func (f *Finder) Find(root red.Node) ([]Found, error) {
	var all stack.Stack[Found]
	steps := freeSteps + stepsPerByte*int64(root.FullSpan().Len())
	matchers := f.matchers(&steps)
	for c := root.Cursor(); c.Next() && steps >= 0; {
		matched := false
		for _, m := range matchers {
			switch {
			case !m.mayStartIn(c.Green()):
			case m.isRow():
				for nodes := range m.matchesIn(c.Node()) {
					all.Push(m.found(nodes))
				}
			case !matched && m.fitsNode(c.Node()):
				all.Push(m.found([]red.Node{c.Node()}))
				matched = true
			}
		}
	}
	if steps < 0 {
		return nil, ErrTooCostly
	}
	found := all.Slice()
	// Matches of single nodes are in order already.
	if slices.ContainsFunc(f.Readings, func(r *Reading) bool { return r.Root.List }) {
		slices.SortStableFunc(found, func(a, b Found) int {
			x, y := Span(a.Nodes), Span(b.Nodes)
			return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(y.End, x.End))
		})
	}
	return slices.CompactFunc(found, func(a, b Found) bool { return Span(a.Nodes) == Span(b.Nodes) }), nil
}

// isRow reports whether the reading stands for siblings in a row. A tuple of one does not.
func (m *matcher) isRow() bool {
	root := m.reading.Root
	return root.List && (len(root.Parts) > 1 || !m.IsValue(root.Kind))
}

func (m *matcher) takesList(n *green.Node) bool {
	info := m.desc.Info(n.Kind())
	return info.Role.Has(syntax.List) && info.Separator == m.reading.Root.Separator && n.Kind() != syntax.Skipped
}

// mayStartIn rules out most nodes without making a red one.
func (m *matcher) mayStartIn(n *green.Node) bool {
	root := m.reading.Root
	if !m.isRow() {
		if root.List {
			return m.IsValue(n.Kind())
		}
		return m.mayFit(root, n)
	}
	if m.takesList(n) {
		for c := range n.Children {
			if m.mayFit(root.Parts[0], c.Node) {
				return true
			}
		}
	}
	return false
}

func (m *matcher) fitsNode(n red.Node) bool {
	root := m.reading.Root
	if !m.isCode(n.Parent().Kind(), n.Green()) {
		return false
	}
	if root.Hole != nil && (n.IsList() && !m.IsValue(n.Kind()) || n.Info().Text != "" || !n.Parent().Exists()) {
		return false
	}
	m.forget()
	return m.fit(root, n, func() bool { return true })
}

// matchesIn yields the matches among the elements of a list, which do not overlap.
func (m *matcher) matchesIn(n red.Node) iter.Seq[[]red.Node] {
	return func(yield func([]red.Node) bool) {
		m.forget()
		list := m.openList(n)
		for at := 0; at < len(list.nodes) && *m.steps >= 0; at++ {
			list.start = at
			if end := m.endOfMatch(list, at); end > at {
				if !yield(list.nodes[list.start:end:end]) {
					return
				}
				at, list.floor = end-1, end
			}
		}
	}
}

// endOfMatch returns where the match from an element on ends, which is at its
// start if there is none.
func (m *matcher) endOfMatch(list *elements, start int) int {
	last := start
	m.fitList(m.reading.Root.Parts, list, start, func(end int) bool {
		last = end
		return end > start
	})
	return last
}

// found returns the match that was just made.
func (m *matcher) found(nodes []red.Node) Found {
	if m.split == nil || !slices.Equal(m.split.lengths, m.lengths) {
		m.split = &Split{m.reading, m.Rules, slices.Clone(m.lengths)}
	}
	return Found{nodes, m.split}
}
