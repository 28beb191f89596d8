package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/syntax"
)

// elements is a list of the tree that terms are being fitted to.
type elements struct {
	nodes  []red.Node
	open   bool // a match may start and end anywhere in it
	failed map[*Term]failure

	// These are for a flat list that is not open.
	trailingComma []red.Node // it is not among the nodes
	separators    []int      // the indices of the commas and semicolons

	// These are for a flat list, and are made when first needed.
	items         *flatlist.List
	operandStarts map[flatlist.Level][]int

	// These are for an open list: where the last match ended, and where the current
	// one starts, which an operand may move to the left.
	floor, start int
}

// A failure says that a free run leads to no match from any element at or after
// from, for as long as the binding that it depends on stands. That is what
// keeps any number of runs linear.
type failure struct {
	from, binding int
}

type listKey struct {
	node   *green.Node
	offset int
}

// forget drops what was learned at the last node. To clear the map instead would
// cost, at every node, the largest size that it ever had.
func (m *matcher) forget() { m.lists = nil }

// openList returns the elements of a list in which matches are looked for.
func (m *matcher) openList(n red.Node) *elements {
	return &elements{nodes: m.codeIn(n), open: true}
}

// elementsOf returns the elements of a list that terms must fill.
func (m *matcher) elementsOf(n red.Node) *elements {
	if !n.Exists() {
		return new(elements)
	}
	key := listKey{n.Green(), n.FullSpan().Start}
	if list := m.lists[key]; list != nil {
		return list
	}
	list := &elements{nodes: m.codeIn(n)}
	if n.Info().Role.Has(syntax.Flat) {
		list.findSeparators()
	}
	if m.lists == nil {
		m.lists = map[listKey]*elements{}
	}
	m.lists[key] = list
	return list
}

// codeIn returns the children of a list, less those that are layout.
func (m *matcher) codeIn(list red.Node) []red.Node {
	size := list.Green().NumChildren()
	if list.Info().Separator != syntax.None {
		size = (size + 1) / 2
	}
	nodes := make([]red.Node, 0, size)
	elisions := m.elisionsIn(list.Green())
	for n := range list.Children() {
		if elisions.next(n.Green()) || m.isCode(list.Kind(), n.Green()) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// fitList fits terms to the elements from at on, and tells rest where they end.
// That is at the end of the list, unless it is open.
func (m *matcher) fitList(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	if len(terms) == 0 {
		return (list.open || m.pastDecorators(list.nodes, at) == len(list.nodes)) && rest(at)
	}
	switch t := terms[0]; {
	case t.Hole == nil && !list.open && m.pastDecorators(list.nodes, at) > at:
		return m.fitAmongDecorators(terms, list, at, rest)
	case t.IsComma() && !list.open:
		return m.fitComma(terms, list, at, rest)
	case m.isRepeating() && (t.IsRun() || t.Hole != nil && t.Parent.Flat):
		return m.take(terms, list, at, at+m.lengths[t.First], rest)
	case t.IsRun():
		return m.fitRun(terms, list, at, rest)
	case t.Hole != nil && t.Parent.Flat:
		return m.fitFlatVariable(terms, list, at, rest)
	default:
		return at < len(list.nodes) &&
			m.fit(t, list.nodes[at], func() bool { return m.fitList(terms[1:], list, at+1, rest) })
	}
}

// pastDecorators returns the index of the first node from at on that is no decorator.
func (m *matcher) pastDecorators(nodes []red.Node, at int) int {
	for at < len(nodes) && m.IsDecorator(nodes[at].Kind()) {
		at++
	}
	return at
}

// fitAmongDecorators is fitList where the first term may pass over some decorators.
func (m *matcher) fitAmongDecorators(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	t, end := terms[0], m.pastDecorators(list.nodes, at)
	first, last := end, end
	switch {
	case !m.IsDecorator(t.Kind):
	case m.isRepeating():
		first, last = at+m.lengths[t.First], at+m.lengths[t.First]
	default:
		first = at
	}
	// A closure made within the loop would put every rest of the matcher on the heap.
	i := first
	fitOthers := func() bool { return m.fitList(terms[1:], list, i+1, rest) }
	for ; i <= last && i < len(list.nodes); i++ {
		if !m.isRepeating() && m.IsDecorator(t.Kind) {
			m.lengths[t.First] = i - at
		}
		if m.fit(t, list.nodes[i], fitOthers) {
			return true
		}
	}
	return false
}

// take is fitList where the first term, a hole, takes the elements up to end.
func (m *matcher) take(terms []*Term, list *elements, at, end int, rest func(end int) bool) bool {
	if !m.isRepeating() { // matches share the lengths of a Split
		m.lengths[terms[0].First] = end - at
	}
	return m.bind(terms[0], list.nodes[at:end:end]) && m.fitList(terms[1:], list, end, rest)
}

// fitRun is fitList where the first term is a run, which takes as few elements as
// it can. A run that comes last takes all that are left.
func (m *matcher) fitRun(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	t, after := terms[0], terms[1:]
	v := m.variables[t.First]
	first, last := at, len(list.nodes)
	switch {
	case v.earlier >= 0:
		first += len(m.leaves[v.earlier])
		last = min(first, last)
	case len(after) == 0:
		first = last
	case list.open || slices.ContainsFunc(after, (*Term).IsRun):
	case t.Parent.Flat:
		first = max(first, list.earliestStart(after))
	default:
		last -= len(after)
		first = max(first, last)
	}
	now := failure{from: at}
	if v.depends >= 0 {
		now.binding = m.variables[v.depends].binding
	}
	if old, ok := list.failed[t]; ok && old.binding == now.binding {
		last, now.from = min(last, old.from-1), min(at, old.from)
	}
	for end := first; end <= last && *m.steps >= 0; end++ {
		*m.steps--
		if len(after) > 0 && end < len(list.nodes) && !m.mayFit(after[0], list.nodes[end].Green()) &&
			(end > at || !after[0].IsComma()) {
			continue
		}
		if m.take(terms, list, at, end, rest) {
			return true
		}
	}
	if v.free && first < last {
		if list.failed == nil {
			list.failed = map[*Term]failure{}
		}
		list.failed[t] = now
	}
	return false
}
