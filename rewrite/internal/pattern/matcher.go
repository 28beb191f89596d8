package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A matcher fits one reading to nodes. It binds the leaves from left to right
// and backtracks: each method calls rest for every way in which its term fits,
// until rest accepts one. It recurses only as deep as the pattern is long.
type matcher struct {
	Rules
	reading *Reading
	leaves  [][]red.Node // by leaf
	singles []red.Node   // by leaf: room for one that takes one node
	lengths []int        // by leaf: how many elements a run takes
	steps   *int64       // how many are left
	rows    map[place]*row

	// facts is by leaf. Without it the matcher repeats a match: the lengths are
	// given, and nothing is tested.
	facts    []facts
	bindings int  // how many have been made
	way      *Way // of the last match
}

// facts is what a matcher knows of a hole.
type facts struct {
	earlier int  // the first leaf with the same name, if it is another, or -1
	free    bool // nothing depends on what it takes
	depends int  // the last earlier leaf that it or a later one must equal, or -1
	binding int  // the number of its current binding
	tests   []func([]red.Node) bool
}

// A row is the elements of a list, and what has failed on them.
type row struct {
	nodes  []red.Node
	failed map[*Term]failure
}

// A failure says that a free run leads to no match from any element at or after
// from, for as long as the binding that it depends on stands. That is what
// keeps any number of runs linear.
type failure struct {
	from, binding int
}

type place struct {
	node   *green.Node
	offset int
}

func (f *Finder) matchers(steps *int64) (all []*matcher) {
	for _, r := range f.Readings {
		m := &matcher{Rules: f.Rules, reading: r, steps: steps, leaves: make([][]red.Node, len(r.Leaves)), lengths: make([]int, len(r.Leaves))}
		for i, t := range r.Leaves {
			m.facts = append(m.facts, facts{earlier: -1, depends: -1})
			if t.Hole == nil {
				continue
			}
			name := t.Hole.Name
			first := slices.IndexFunc(r.Leaves, func(u *Term) bool { return u.Hole != nil && u.Hole.Name == name })
			m.facts[i].tests = f.Tests[name]
			if m.facts[i].free = f.Tests[name] == nil; name != "" && first < i {
				m.facts[i].earlier, m.facts[i].free, m.facts[first].free = first, false, false
				for j := first + 1; j <= i; j++ {
					m.facts[j].depends = max(m.facts[j].depends, first)
				}
			}
		}
		all = append(all, m)
	}
	return all
}

// forget drops what was learned at the last node. To clear the map instead would
// cost, at every node, the largest size that it ever had.
func (m *matcher) forget() { m.rows = nil }

func (m *matcher) rowOf(list red.Node) *row {
	if !list.Exists() {
		return new(row)
	}
	key := place{list.Green(), list.FullSpan().Start}
	r := m.rows[key]
	if r != nil {
		return r
	}
	size := list.Green().NumChildren()
	if list.Info().Separator != syntax.None {
		size = (size + 1) / 2
	}
	r = &row{nodes: make([]red.Node, 0, size)}
	for n := range list.Children() {
		if m.counts(list.Kind(), n.Green()) {
			r.nodes = append(r.nodes, n)
		}
	}
	if m.rows == nil {
		m.rows = map[place]*row{}
	}
	m.rows[key] = r
	return r
}

// fit fits t, which may be nil, to n, which may be absent.
func (m *matcher) fit(t *Term, n red.Node, rest func() bool) bool {
	if *m.steps--; *m.steps < 0 {
		return false
	}
	if !m.counts(n.Parent().Kind(), n.Green()) {
		n = red.Node{}
	}
	switch {
	case t == nil:
		return (!n.Exists() || n.IsList() && len(m.rowOf(n).nodes) == 0) && rest()
	case t.List && (n.IsList() || !n.Exists()):
		return m.fitRow(t.Parts, m.rowOf(n), 0, false, func(int) bool { return rest() })
	case t.Hole != nil && (n.IsList() || !n.Exists()):
		nodes := m.rowOf(n).nodes
		return (t.Hole.Run || len(nodes) == 1) && m.bind(t, nodes) && rest()
	case t.Hole != nil:
		return n.Kind() != syntax.Skipped && m.bind(t, m.one(t, n)) && rest()
	case t.Parts == nil:
		if !n.IsToken() || !m.sameToken(t, n.Green()) {
			return false
		}
		m.leaves[t.First] = m.one(t, n)
		return rest()
	case n.Exists() && (n.Kind() != t.Kind || n.Green().NumChildren() != len(t.Parts)):
		return false // another kind, or one with skipped tokens
	default:
		return m.fitSlots(t, 0, n, rest)
	}
}

func (m *matcher) one(t *Term, n red.Node) []red.Node {
	if m.singles == nil {
		m.singles = make([]red.Node, len(m.leaves))
	}
	m.singles[t.First] = n
	return m.singles[t.First : t.First+1 : t.First+1]
}

func (m *matcher) fitSlots(t *Term, slot int, n red.Node, rest func() bool) bool {
	if slot == len(t.Parts) {
		return rest()
	}
	return m.fit(t.Parts[slot], n.Slot(slot), func() bool {
		run := m.runBeforeCloser(t, slot)
		if run == nil || len(m.leaves[run.First]) == 0 || !m.counts(n.Kind(), n.Slot(slot+1).Green()) {
			return m.fitSlots(t, slot+1, n, rest)
		}
		return m.bind(run, append(slices.Clip(m.leaves[run.First]), n.Slot(slot+1))) && m.fitSlots(t, slot+2, n, rest)
	})
}

// runBeforeCloser returns the run that ends the list in a slot of t, if only an
// empty slot lies between that and a closing bracket. Such a run takes what is
// there too, so that "f($$$ARGS)" matches "f(xs...)".
func (m *matcher) runBeforeCloser(t *Term, slot int) *Term {
	parts := t.Parts[slot:]
	if len(parts) < 3 || parts[0] == nil || !parts[0].List || parts[1] != nil || parts[2] == nil {
		return nil
	}
	if last := parts[0].Parts[len(parts[0].Parts)-1]; last.IsRun() && m.desc.Info(parts[2].Kind).Role.Has(syntax.Close) {
		return last
	}
	return nil
}

// fitRow fits terms to the elements from at on, and tells rest where they end.
// That is at the end of the row, unless they may leave some.
func (m *matcher) fitRow(terms []*Term, r *row, at int, leave bool, rest func(end int) bool) bool {
	switch {
	case len(terms) == 0:
		return (leave || at == len(r.nodes)) && rest(at)
	case terms[0].IsRun():
		return m.fitRun(terms, r, at, leave, rest)
	default:
		return at < len(r.nodes) && m.fit(terms[0], r.nodes[at], func() bool { return m.fitRow(terms[1:], r, at+1, leave, rest) })
	}
}

// fitRun is fitRow where the first term is a run, which takes as few elements as
// it can. A run that comes last takes all that are left.
func (m *matcher) fitRun(terms []*Term, r *row, at int, leave bool, rest func(end int) bool) bool {
	t, after := terms[0], terms[1:]
	if m.facts == nil {
		end := at + m.lengths[t.First]
		return m.bind(t, r.nodes[at:end:end]) && m.fitRow(after, r, end, leave, rest)
	}
	f := m.facts[t.First]
	first, last := at, len(r.nodes)
	switch {
	case f.earlier >= 0:
		first += len(m.leaves[f.earlier])
		last = min(first, last)
	case len(after) == 0 || !leave && !slices.ContainsFunc(after, (*Term).IsRun):
		last -= len(after)
		first = max(first, last)
	}
	now := failure{from: at}
	if f.depends >= 0 {
		now.binding = m.facts[f.depends].binding
	}
	if old, ok := r.failed[t]; ok && old.binding == now.binding {
		last, now.from = min(last, old.from-1), min(at, old.from)
	}
	for end := first; end <= last && *m.steps >= 0; end++ {
		if *m.steps--; len(after) > 0 && end < len(r.nodes) && !m.mayFit(after[0], r.nodes[end].Green()) {
			continue
		}
		if m.lengths[t.First] = end - at; m.bind(t, r.nodes[at:end:end]) && m.fitRow(after, r, end, leave, rest) {
			return true
		}
	}
	if f.free && first < last {
		if r.failed == nil {
			r.failed = map[*Term]failure{}
		}
		r.failed[t] = now
	}
	return false
}

// bind gives a hole its nodes, and reports whether it can have them.
func (m *matcher) bind(t *Term, nodes []red.Node) bool {
	if m.leaves[t.First] = nodes; m.facts == nil {
		return true
	}
	f := &m.facts[t.First]
	if f.earlier >= 0 && !slices.EqualFunc(m.leaves[f.earlier], nodes, m.sameCode) {
		return false
	}
	for _, test := range f.tests {
		if *m.steps -= int64(len(nodes)); !test(nodes) {
			return false
		}
	}
	m.bindings++
	f.binding = m.bindings
	return true
}
