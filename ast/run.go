package ast

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
)

// Seq matches siblings in a row, each query starting where the last one ended.
// Siblings are as red.Node.Children yields them, separators included.
func Seq(queries ...Query) Query { return newRun(&run{op: sequence, parts: slices.Clone(queries)}) }

// Optional matches q if the rest of the sequence allows it, and else nothing.
func Optional(q Query) Query { return Or(q, Seq()) }

// Repeat matches q as often in a row as the rest of the sequence allows, which
// may be never.
func Repeat(q Query) Query { return newRun(&run{op: repetition, parts: []Query{q}}) }

// A run is a regular expression over siblings.
type run struct {
	op    operator
	parts []Query
	names []string // given to every node that it matches
}

type operator int

const (
	sequence operator = iota
	choice
	repetition
)

// A state is a place in a run. In a finished automaton each one takes exactly
// one sibling, so there is no loop that takes none.
type state struct {
	query Query
	names []string
	next  []*state // in order of preference; nil stands for the end of the run

	fork bool // while compiling: it takes no sibling, and stands for its next
}

func newRun(r *run) Query {
	var states []*state
	q := Query{run: r, looksBack: anyLooksBack(r.parts)}
	first := withoutForks(compile(q, nil, nil, &states))
	for _, s := range states {
		s.next = withoutForks(s.next[0])
	}
	first = slices.DeleteFunc(first, func(s *state) bool { return s == nil }) // a match is never empty
	q.may = func(n *green.Node) bool {
		return slices.ContainsFunc(first, func(s *state) bool { return s.query.admits(n) })
	}
	q.test = func(s *search, n red.Node) (*trail, bool) { return s.follow(first, n) }
	return q
}

// compile returns the state that matches q and goes on to next. It adds the
// states that are no forks to states.
func compile(q Query, names []string, next *state, states *[]*state) *state {
	if q.run == nil {
		s := &state{query: q, names: names, next: []*state{next}}
		*states = append(*states, s)
		return s
	}
	names = slices.Concat(names, q.run.names)
	fork := &state{fork: true}
	switch q.run.op {
	case sequence:
		for _, part := range slices.Backward(q.run.parts) {
			next = compile(part, names, next, states)
		}
		return next
	case choice:
		for _, part := range q.run.parts {
			fork.next = append(fork.next, compile(part, names, next, states))
		}
	case repetition:
		fork.next = []*state{compile(q.run.parts[0], names, fork, states), next}
	}
	return fork
}

// withoutForks returns the states that from stands for, in order of preference.
func withoutForks(from *state) (states []*state) {
	seen := map[*state]bool{}
	var visit func(*state)
	visit = func(s *state) {
		if seen[s] {
			return
		}
		if seen[s] = true; s == nil || !s.fork {
			states = append(states, s)
			return
		}
		for _, next := range s.next {
			visit(next)
		}
	}
	visit(from)
	return states
}

// A step is a sibling that a state of a run has taken.
type step struct {
	openNode
	node     red.Node
	names    []string
	captured *trail

	untried []*state
	next    red.Node // the sibling that those are to take
}

// follow returns the preferred way from one of the first states at n to the end
// of the run. It backtracks, but the search remembers how each state fared at
// each sibling, so all calls together cost the states times the siblings.
func (s *search) follow(first []*state, n red.Node) (*trail, bool) {
	from := len(s.steps)
	s.steps = append(s.steps, step{untried: first, next: n})
	defer func() { s.steps = s.steps[:from] }()
	var rest answer
	for !rest.ok {
		last := len(s.steps) - 1
		top := &s.steps[last]
		if len(top.untried) == 0 {
			if last == from {
				return nil, false
			}
			s.learn(answer{}, top.openNode)
			s.steps = s.steps[:last]
			continue
		}
		state, at := top.untried[0], top.next
		top.untried = top.untried[1:]
		if state == nil {
			break
		}
		key, known := openNode{ask(&state.query, at), s.cost}, false
		if rest, known = s.recall(key.question); known {
			continue
		}
		if captured, ok := state.query.holds(s, at); ok {
			s.steps = append(s.steps, step{key, at, state.names, captured, state.next, at.NextSibling()})
		}
	}
	for _, step := range slices.Backward(s.steps[from+1:]) {
		rest = answer{(&trail{node: step.node, names: step.names, inner: step.captured}).before(rest.captured), true}
		s.learn(rest, step.openNode)
	}
	return rest.captured, true
}
