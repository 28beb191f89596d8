package ast

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A trail is a list of nodes that a query took, with the names it gave them.
// Trails share their tails, so one never changes once another points to it.
type trail struct {
	node  red.Node
	names []string
	inner *trail // what was captured in deciding on node
	next  *trail

	// For a run: its last link, and the number of links up to that.
	last   *trail
	length int
}

// before makes t the start of a run that goes on with rest.
func (t *trail) before(rest *trail) *trail {
	t.next, t.last, t.length = rest, t, 1
	if rest != nil {
		t.last, t.length = rest.last, rest.length+1
	}
	return t
}

func (t *trail) named(name string, yield func(red.Node) bool) bool {
	for ; t != nil; t = t.next {
		if slices.Contains(t.names, name) && !yield(t.node) || !t.inner.named(name, yield) {
			return false
		}
	}
	return true
}

// A Match is the siblings that a query matched, one or more, with its captures.
// The zero Match is absent, and its methods find nothing.
type Match struct {
	run *trail
}

// Exists reports whether m is a match, and not the zero Match.
func (m Match) Exists() bool { return m.run != nil }

// Node returns the first node of the match.
func (m Match) Node() red.Node {
	if m.run == nil {
		return red.Node{}
	}
	return m.run.node
}

// Nodes yields the siblings that the match consists of.
func (m Match) Nodes() iter.Seq[red.Node] {
	return func(yield func(red.Node) bool) {
		for t := m.run; t != nil && yield(t.node); {
			t = t.next
		}
	}
}

// Span returns the bytes of the match without its outer trivia.
func (m Match) Span() syntax.Span {
	if m.run == nil {
		return syntax.Span{}
	}
	return syntax.Span{Start: m.run.node.Span().Start, End: m.run.last.node.Span().End}
}

// Text returns the text of the match without its outer trivia.
func (m Match) Text() string {
	if m.run == nil || m.run.length == 1 {
		return m.Node().Text()
	}
	return m.Node().Parent().Slice(m.Span())
}

// Get returns the first node that was captured under the name.
func (m Match) Get(name string) red.Node {
	for n := range m.Captured(name) {
		return n
	}
	return red.Node{}
}

// Captured yields every node that was captured under the name.
func (m Match) Captured(name string) iter.Seq[red.Node] {
	return func(yield func(red.Node) bool) { m.run.named(name, yield) }
}

// Matcher returns a function that gives the match of q that starts at a node, or
// the zero Match. The function caches its results, so use it for only one tree
// and from one goroutine.
func (q Query) Matcher() func(red.Node) Match {
	s := new(search)
	return func(n red.Node) Match {
		captured, ok := q.holds(s, n)
		switch {
		case !ok:
			return Match{}
		case q.run != nil:
			return Match{captured}
		default:
			return Match{(&trail{node: n, inner: captured}).before(nil)}
		}
	}
}

// All yields the matches in root, root included, in the preorder of their first
// nodes. Runs among the same siblings do not overlap; a match may lie inside
// another. It takes time in proportion to the tree, whatever the query.
func (q Query) All(root red.Node) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		matchAt := q.Matcher()
		var taken []int // by depth: how many more siblings the last match holds
		for c := root.Cursor(); c.Next(); {
			if taken = append(taken, 0)[:c.Depth()+1]; taken[c.Depth()] > 0 {
				taken[c.Depth()]--
				continue
			}
			if !q.admits(c.Green()) {
				continue
			}
			if m := matchAt(c.Node()); m.Exists() {
				if taken[c.Depth()] = m.run.length - 1; !yield(m) {
					return
				}
			}
		}
	}
}

// First returns the first match that All yields, or the zero Match.
func (q Query) First(root red.Node) Match { return q.Nth(root, 0) }

// Nth returns the match of All with the given index, or the zero Match.
func (q Query) Nth(root red.Node, index int) Match {
	for m := range q.All(root) {
		if index == 0 {
			return m
		}
		index--
	}
	return Match{}
}

// Last returns the last match that All yields, or the zero Match.
func (q Query) Last(root red.Node) (last Match) {
	for m := range q.All(root) {
		last = m
	}
	return last
}
