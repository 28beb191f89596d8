package ast

import (
	"slices"

	"github.com/holly-syntax/holly/red"
)

// Variables are the captures of a query that is under way. A test reads those that the earlier
// parts of each And around it have made, and adds its own.
type Variables struct {
	before []*trail
	added  *trail
}

// Get returns the nodes that were captured under a name. There may be none, and ok still be true.
func (v *Variables) Get(name string) (nodes []red.Node, ok bool) {
	for _, t := range v.before {
		nodes, ok = t.lookUp(name)
		if ok {
			break
		}
	}
	return nodes, ok
}

// Set captures any number of nodes under a name.
func (v *Variables) Set(name string, nodes ...red.Node) {
	names := []string{name}
	if len(nodes) == 0 {
		v.added = &trail{names: names, next: v.added}
	}
	for _, n := range slices.Backward(nodes) {
		v.added = &trail{node: n, names: names, next: v.added}
	}
}

func (t *trail) lookUp(name string) (nodes []red.Node, ok bool) {
	t.named(name, func(n red.Node) bool {
		ok = true
		if n.Exists() {
			nodes = append(nodes, n)
		}
		return true
	})
	return nodes, ok
}

// Lookup returns the nodes that were captured under a name, and whether anything was, as [Variables.Get] does.
func (m Match) Lookup(name string) ([]red.Node, bool) { return m.run.lookUp(name) }

// Capturing is [Where] for a test that captures. It must not call Get.
func Capturing(test func(red.Node, *Variables) bool) Query {
	return Query{test: func(s *search, n red.Node) (*trail, bool) {
		s.cost += worthRemembering
		v := Variables{before: s.before}
		ok := test(n, &v)
		return v.added, ok
	}}
}

// Depending is [Capturing] for a test that may call Get. Its answers cannot be remembered, so a
// relation around it may take time for each pair of nodes.
func Depending(test func(red.Node, *Variables) bool) Query {
	q := Capturing(test)
	q.looksBack = true
	return q
}

// On matches where q matches the first node that an earlier part captured under a name, or
// if nothing was captured under it.
func On(name string, q Query) Query {
	return Query{looksBack: true, test: func(s *search, _ red.Node) (*trail, bool) {
		if nodes, _ := (&Variables{before: s.before}).Get(name); nodes != nil {
			return q.holds(s, nodes[0])
		}
		return nil, true
	}}
}

// Deferred matches as the query that get returns, which may hold this one.
func Deferred(get func() Query) Query {
	return Query{looksBack: true, test: func(s *search, n red.Node) (*trail, bool) {
		q := get()
		return q.holds(s, n)
	}}
}

func anyLooksBack(queries []Query) bool {
	return slices.ContainsFunc(queries, func(q Query) bool { return q.looksBack })
}
