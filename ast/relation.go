package ast

import (
	"iter"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A search remembers what has been worked out about one tree, so that no part
// of a query is asked twice about a node on behalf of its relatives.
type search struct {
	known map[question]answer

	before []*trail // what each And under way has captured so far
}

// A question is a part of a query at a place in the tree. Nodes of no width may
// share such a place, and are not remembered.
type question struct {
	part   *Query
	node   *green.Node
	offset int
}

type answer struct {
	captured *trail
	ok       bool
}

func ask(part *Query, n red.Node) question { return question{part, n.Green(), n.FullSpan().Start} }

func (s *search) learn(a answer, questions ...question) {
	if s.known == nil {
		s.known = map[question]answer{}
	}
	for _, q := range questions {
		if q.node.Width() > 0 && !q.part.looksBack {
			s.known[q] = a
		}
	}
}

// Parent matches a node whose parent q matches.
func Parent(q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		key := ask(&q, n.Parent())
		a, known := s.known[key]
		if !known {
			a.captured, a.ok = q.holds(s, n.Parent())
			s.learn(a, key)
		}
		return a.captured, a.ok
	}}
}

// Inside matches a node that has an ancestor that q matches. Captures are those
// of the nearest.
func Inside(q Query) Query { return along(red.Node.Parent, q) }

// Follows matches a node that has an earlier sibling that q matches, at any
// distance. Captures are those of the nearest. For neighbours, use Seq.
func Follows(q Query) Query { return along(red.Node.PrevSibling, q) }

// Precedes matches a node that has a later sibling that q matches, at any
// distance. Captures are those of the nearest.
func Precedes(q Query) Query { return along(red.Node.NextSibling, q) }

// along matches a node from which some steps lead to a match of q.
func along(step func(red.Node) red.Node, q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		var (
			a      answer
			passed []question
			known  bool
		)
		for n = step(n); n.Exists() && !a.ok; n = step(n) {
			key := ask(&q, n)
			if a, known = s.known[key]; known {
				break
			}
			passed = append(passed, key)
			a.captured, a.ok = q.holds(s, n)
		}
		s.learn(a, passed...)
		return a.captured, a.ok
	}}
}

// Has matches a node with a node below it that q matches, at any depth.
// Captures are those of the first.
func Has(q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		var (
			a    answer
			open []question // the branches that the walk is in, from n down
		)
		for c := n.Cursor(); !a.ok && c.Next(); {
			s.learn(answer{}, open[c.Depth():]...)
			open = open[:c.Depth()]
			if c.Depth() > 0 && q.admits(c.Kind()) {
				a.captured, a.ok = q.holds(s, c.Node())
			}
			if a.ok || c.Green().IsToken() {
				continue
			}
			key, known := question{&q, c.Green(), c.FullSpan().Start}, false
			if a, known = s.known[key]; known {
				c.SkipChildren()
			} else {
				open = append(open, key)
			}
		}
		s.learn(a, open...)
		return a.captured, a.ok
	}}
}

// Among matches a node if q matches one of those that related yields for it. Captures are those of
// the first. Unlike the other relations, it remembers nothing, so its time is that of related.
func Among(related func(red.Node) iter.Seq[red.Node], q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		for other := range related(n) {
			if captured, ok := q.holds(s, other); ok {
				return captured, true
			}
		}
		return nil, false
	}}
}

// Index matches the element of a list that has the given index, where
// separators do not count. Index(0) is the first, and Index(-1) the last.
func Index(index int) Query {
	step, others := red.Node.PrevSibling, index
	if index < 0 {
		step, others = red.Node.NextSibling, -index-1
	}
	return Where(func(n red.Node) bool {
		if !isElement(n) {
			return false
		}
		count := 0
		for n = step(n); n.Exists() && count <= others; n = step(n) {
			if isElement(n) {
				count++
			}
		}
		return count == others
	})
}

func isElement(n red.Node) bool {
	return n.Parent().IsList() && n.Kind() != n.Parent().Info().Separator && n.Kind() != syntax.Skipped
}
