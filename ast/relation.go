package ast

import (
	"iter"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A search remembers what has been worked out about one tree, so that no part of a query is asked
// twice about a node on behalf of its relatives, unless that is cheaper than to remember it.
type search struct {
	known map[question]answer
	cost  int // of all so far, in nodes looked at

	before  []*trail      // what each And under way has captured so far
	open    []openNode    // the questions under way, innermost last
	steps   []step        // the same for runs
	cursors []*red.Cursor // that are free
}

// worthRemembering is the cost from which an answer is remembered. A caller's own test counts as that much.
const worthRemembering = 64

// An openNode is a question that has no answer yet, and the cost of the search when it was asked.
type openNode struct {
	question
	cost int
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

func (s *search) recall(q question) (a answer, known bool) {
	if len(s.known) > 0 {
		a, known = s.known[q]
	}
	return a, known
}

// learn is told the answer to a question.
func (s *search) learn(a answer, q openNode) {
	if s.cost-q.cost < worthRemembering || q.node.Width() == 0 || q.part.looksBack {
		return
	}
	if s.known == nil {
		s.known = map[question]answer{}
	}
	s.known[q.question] = a
}

// settle gives one answer to the open questions from an index on.
func (s *search) settle(a answer, from int) {
	for _, q := range s.open[from:] {
		s.learn(a, q)
	}
	s.open = s.open[:from]
}

// Parent matches a node whose parent q matches.
func Parent(q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		key := openNode{ask(&q, n.Parent()), s.cost}
		a, known := s.recall(key.question)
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
func along(next func(red.Node) red.Node, q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		a, known, from := answer{}, false, len(s.open)
		for n = next(n); n.Exists() && !a.ok; n = next(n) {
			key := ask(&q, n)
			if a, known = s.recall(key); known {
				break
			}
			s.open = append(s.open, openNode{key, s.cost})
			a.captured, a.ok = q.holds(s, n)
		}
		s.settle(a, from)
		return a.captured, a.ok
	}}
}

// Has matches a node with a node below it that q matches, at any depth.
// Captures are those of the first.
func Has(q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		var a answer
		from := len(s.open) // from there on are the branches that the walk is in, from n down
		c := s.cursorAt(n)
		defer s.release(c)
		for !a.ok && c.Next() {
			s.cost++
			s.settle(answer{}, from+c.Depth())
			if c.Depth() > 0 && q.admits(c.Green()) {
				a.captured, a.ok = q.holds(s, c.Node())
			}
			if a.ok || c.Green().IsToken() {
				continue
			}
			key, known := question{&q, c.Green(), c.FullSpan().Start}, false
			if a, known = s.recall(key); known {
				c.SkipChildren()
			} else {
				s.open = append(s.open, openNode{key, s.cost})
			}
		}
		s.settle(a, from)
		return a.captured, a.ok
	}}
}

// cursorAt returns a cursor that stands before n, which release takes back for its stack.
func (s *search) cursorAt(n red.Node) *red.Cursor {
	last := len(s.cursors) - 1
	if last < 0 {
		return n.Cursor()
	}
	c := s.cursors[last]
	s.cursors = s.cursors[:last]
	c.Reset(n)
	return c
}

func (s *search) release(c *red.Cursor) { s.cursors = append(s.cursors, c) }

// Among matches a node if q matches one of those that related yields for it. Captures are those of
// the first. Unlike the other relations, it remembers nothing, so its time is that of related.
func Among(related func(red.Node) iter.Seq[red.Node], q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		s.cost += worthRemembering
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
