package ast

import (
	"regexp"
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Query describes a node, or a run of siblings. It never changes, and is safe
// for concurrent use. The zero Query matches any one node.
//
// And, Not and relations such as Inside test one node at a time. There, a query
// for a run of siblings matches the node at which the run starts.
type Query struct {
	// test decides one node, and returns what it captured on the way.
	test func(*search, red.Node) (*trail, bool)

	// may, if set, rules out a first node without knowing its place, which is far cheaper.
	may func(*green.Node) bool

	// run is set for a query that can match more or less than one node.
	run *run

	// looksBack is set if the answer depends on what earlier parts have captured.
	looksBack bool
}

func (q *Query) holds(s *search, n red.Node) (*trail, bool) {
	s.cost++
	switch {
	case !n.Exists() || !q.admits(n.Green()):
		return nil, false
	case q.test == nil:
		return nil, true
	default:
		return q.test(s, n)
	}
}

func (q *Query) admits(n *green.Node) bool { return q.may == nil || q.may(n) }

// Kind matches a node of any of the kinds. A kind is only a number, so in a tree
// of another language it means something else. [Of] also checks the language.
func Kind(kinds ...syntax.Kind) Query {
	kinds = slices.Clone(kinds)
	return Query{may: func(n *green.Node) bool { return slices.Contains(kinds, n.Kind()) }}
}

// Of matches a node that has the type T.
func Of[T View]() Query {
	var view T
	return Query{
		may:  func(n *green.Node) bool { return view.Accepts(n.Kind()) },
		test: func(_ *search, n red.Node) (*trail, bool) { return nil, acceptsLanguage[T](n) },
	}
}

// Where matches a node for which the predicate holds.
func Where(predicate func(red.Node) bool) Query {
	return Query{test: func(s *search, n red.Node) (*trail, bool) {
		s.cost += worthRemembering
		return nil, predicate(n)
	}}
}

// Text matches a token with the given text.
func Text(text string) Query {
	return Query{may: func(n *green.Node) bool { return n.IsToken() && n.Lexeme() == text }}
}

// Regexp matches a token in whose text re finds a match.
func Regexp(re *regexp.Regexp) Query {
	q := Where(func(n red.Node) bool { return re.MatchString(n.Text()) })
	q.may = (*green.Node).IsToken
	return q
}

// And matches a node that all of the queries match. It tries them in order.
func And(queries ...Query) Query {
	queries = slices.Clone(queries)
	return Query{
		looksBack: anyLooksBack(queries),
		may:       func(n *green.Node) bool { return !isAnswerOfAny(queries, n, false) },
		test: func(s *search, n red.Node) (*trail, bool) {
			var all *trail
			for _, q := range queries {
				s.before = append(s.before, all)
				captured, ok := q.holds(s, n)
				s.before = s.before[:len(s.before)-1]
				if !ok {
					return nil, false
				}
				if captured != nil {
					all = &trail{inner: all, next: captured}
				}
			}
			return all, true
		},
	}
}

// isAnswerOfAny reports whether admits gives an answer for any of the queries.
func isAnswerOfAny(queries []Query, n *green.Node, answer bool) bool {
	for i := range queries {
		if queries[i].admits(n) == answer {
			return true
		}
	}
	return false
}

// Or matches what any of the queries does, and prefers the earlier ones.
func Or(queries ...Query) Query {
	queries = slices.Clone(queries)
	if slices.ContainsFunc(queries, func(q Query) bool { return q.run != nil }) {
		return newRun(&run{op: choice, parts: queries})
	}
	return Query{
		looksBack: anyLooksBack(queries),
		may:       func(n *green.Node) bool { return isAnswerOfAny(queries, n, true) },
		test: func(s *search, n red.Node) (*trail, bool) {
			for _, q := range queries {
				if captured, ok := q.holds(s, n); ok {
					return captured, true
				}
			}
			return nil, false
		},
	}
}

// Not matches a node that q does not.
func Not(q Query) Query {
	return Query{looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		_, ok := q.holds(s, n)
		return nil, !ok
	}}
}

// Capture matches what q does, and gives those nodes a name in the Match.
func Capture(name string, q Query) Query {
	if q.run != nil {
		return newRun(&run{op: sequence, parts: []Query{q}, names: []string{name}})
	}
	names := []string{name}
	return Query{may: q.may, looksBack: q.looksBack, test: func(s *search, n red.Node) (*trail, bool) {
		captured, ok := q.holds(s, n)
		if !ok {
			return nil, false
		}
		return &trail{node: n, names: names, inner: captured}, true
	}}
}
