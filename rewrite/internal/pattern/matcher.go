package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A matcher fits one reading to nodes. It binds the leaves from left to right
// and backtracks: each method calls rest for every way in which its term fits,
// until rest accepts one. It recurses only as deep as the pattern is long.
type matcher struct {
	*Rules
	reading *Reading
	leaves  [][]red.Node // by leaf
	singles []red.Node   // by leaf: room for one that takes one node
	lengths []int        // by leaf: how many elements it takes, where that can vary
	steps   *int64       // how many are left
	lists   map[listKey]*elements

	opened      red.Node // see openListOnce
	openedNodes []red.Node

	// variables is by leaf. It is nil when the matcher repeats a match: then the
	// lengths are given, and nothing is tested.
	variables []variableState
	bindings  int    // how many have been made
	split     *Split // of the last match
}

// A variableState holds the conditions on one hole, and its current binding.
type variableState struct {
	earlier int  // the first leaf with the same name, if it is another, or -1
	free    bool // nothing depends on what it takes
	depends int  // the last earlier leaf that it or a later one must equal, or -1
	binding int  // the number of its current binding
	tests   []func([]red.Node) bool
}

func (f *Finder) matchers(steps *int64) (all []*matcher) {
	for _, r := range f.Readings {
		all = append(all, f.matcherOf(r, steps))
	}
	return all
}

func (f *Finder) matcherOf(r *Reading, steps *int64) *matcher {
	return &matcher{
		Rules: f.Rules, reading: r, steps: steps, variables: f.variablesOf(r),
		leaves: make([][]red.Node, len(r.Leaves)), lengths: make([]int, len(r.Leaves)),
	}
}

func (f *Finder) variablesOf(r *Reading) []variableState {
	all := make([]variableState, len(r.Leaves))
	for i, t := range r.Leaves {
		v := &all[i]
		v.earlier, v.depends = -1, -1
		if t.Hole == nil {
			continue
		}
		name := t.Hole.Name
		v.tests = f.Tests[name]
		v.free = v.tests == nil
		first := slices.IndexFunc(r.Leaves, func(u *Term) bool { return u.Hole != nil && u.Hole.Name == name })
		if name != "" && first < i {
			v.earlier, v.free, all[first].free = first, false, false
			for j := first + 1; j <= i; j++ {
				all[j].depends = max(all[j].depends, first)
			}
		}
	}
	return all
}

// isRepeating reports whether the matcher repeats a match that was found before.
func (m *matcher) isRepeating() bool { return m.variables == nil }

// fit fits t, which may be nil, to n, which may be absent.
func (m *matcher) fit(t *Term, n red.Node, rest func() bool) bool {
	*m.steps--
	if *m.steps < 0 {
		return false
	}
	if t != nil && t.List && !m.IsValue(t.Kind) {
		n = m.Unwrapped(n)
	}
	if t != nil && t.List && (t.Parts[0].extent == wholeList || m.standsForList(n, t)) {
		t = t.Parts[0]
	}
	if !m.isCode(n.Parent().Kind(), n.Green()) && (t == nil || !t.IsElision()) {
		if t != nil && t.extent.isRule() { // it may be empty, as the block in "do end" is
			return n.Exists() && !n.IsToken() && !n.HasErrors() && m.bind(t, nil) && rest()
		}
		n = red.Node{}
	}
	switch {
	case t == nil:
		return m.isNothing(n) && rest()
	case t.List && n.IsList() && (m.IsValue(t.Kind) || m.IsValue(n.Kind())) && t.Separator != n.Info().Separator:
		return false
	case t.List && (n.IsList() || !n.Exists()):
		return m.fitList(t.Parts, m.elementsOf(n), 0, func(int) bool { return rest() })
	case t.Hole != nil && (n.IsList() && !m.isOneValue(t, n) || !n.Exists()):
		nodes := m.elementsOf(n).nodes
		fits := t.Hole.Run || len(nodes) == 1 || len(nodes) > 1 && m.hasOwnName(n.Kind()) && !n.HasErrors()
		fits = fits && (t.Hole.Run || !slices.ContainsFunc(nodes, IsElision))
		return fits && m.bind(t, nodes) && rest()
	case t.Hole != nil:
		return n.Kind() != syntax.Skipped && m.bind(t, m.one(t, n)) && rest()
	case t.Parts == nil:
		if !n.IsToken() || !m.sameToken(t, n.Green()) && !m.sameContent(t, n) {
			return false
		}
		m.leaves[t.First] = m.one(t, n)
		return rest()
	case m.IsWrapper(n.Kind()) && t.Kind != n.Kind():
		return t.Parent != nil && m.fit(t, n.LastChild(), rest) // a whole pattern is found within
	case m.IsDecorated(n.Kind()) && t.Kind == n.LastChild().Kind() && t.Parts[0] != nil && t.Parent == nil:
		inner := n.LastChild() // "@d class A {}" is found in "@d export class A {}"
		return !inner.Slot(0).Exists() && m.fit(t.Parts[0], n.FirstChild(), func() bool {
			return m.fitSlots(t, 1, inner, rest)
		})
	case m.IsDecorated(n.Kind()) && t.Kind != n.Kind():
		return m.fitInOrder(t.Parts, n.FirstChild().NextSibling(), rest)
	case n.Exists() && (n.Kind() != t.Kind || n.Green().NumChildren() != len(t.Parts)):
		return false // another kind, or one with skipped tokens
	default:
		return m.fitSlots(t, 0, n, rest)
	}
}

// standsForList reports whether n is a sign in the place of a list that is only a run, as in "import *".
func (m *matcher) standsForList(n red.Node, list *Term) bool {
	return m.Offside && len(list.Parts) == 1 && list.Parts[0].IsRun() && !m.IsValue(list.Kind) &&
		n.Info().Role.Has(syntax.Operator|syntax.Punctuation)
}

// isNothing reports whether n, which may be absent, has nothing that a pattern must mention.
func (m *matcher) isNothing(n red.Node) bool {
	if n.IsList() {
		nodes := m.elementsOf(n).nodes
		return m.pastDecorators(nodes, 0) == len(nodes)
	}
	return !n.Exists() || m.Terminates(n.Kind(), n.FirstChild().Kind())
}

// isOneValue reports whether a hole takes a list as one node. A run takes the elements of a tuple.
func (m *matcher) isOneValue(t *Term, list red.Node) bool {
	return m.IsValue(list.Kind()) && (!t.Hole.Run || !m.IsTuple(list.Kind()))
}

// fitInOrder fits the terms that are not nil to n and its later siblings.
func (m *matcher) fitInOrder(terms []*Term, n red.Node, rest func() bool) bool {
	switch {
	case len(terms) == 0:
		return !n.Exists() && rest()
	case terms[0] == nil:
		return m.fitInOrder(terms[1:], n, rest)
	default:
		return m.fit(terms[0], n, func() bool { return m.fitInOrder(terms[1:], n.NextSibling(), rest) })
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
		if run == nil || len(m.leaves[run.First]) == 0 || !m.isCode(n.Kind(), n.Slot(slot+1).Green()) {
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
	last := parts[0].Parts[len(parts[0].Parts)-1]
	if last.IsRun() && m.desc.Info(parts[2].Kind).Role.Has(syntax.Close) {
		return last
	}
	return nil
}

// bind gives a hole its nodes, and reports whether it can have them.
func (m *matcher) bind(t *Term, nodes []red.Node) bool {
	m.leaves[t.First] = nodes
	if m.isRepeating() {
		return true
	}
	v := &m.variables[t.First]
	if v.earlier >= 0 && !slices.EqualFunc(m.leaves[v.earlier], nodes, m.sameCode) {
		return false
	}
	if t.extent != leftOperand && !m.passesTests(t) {
		return false
	}
	m.bindings++
	v.binding = m.bindings
	return true
}

func (m *matcher) passesTests(t *Term) bool {
	for _, test := range m.variables[t.First].tests {
		*m.steps -= int64(len(m.leaves[t.First]))
		if !test(m.leaves[t.First]) {
			return false
		}
	}
	return true
}
