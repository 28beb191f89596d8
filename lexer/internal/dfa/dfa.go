// Package dfa builds the minimal deterministic automaton of a lexer's rules.
//
// Each rule becomes a nondeterministic automaton, and the subset construction
// merges them, so that literals come out as a trie and patterns as the loops
// around it. Hopcroft's algorithm then merges the states that behave alike.
package dfa

import (
	"encoding/binary"
	"errors"
	"regexp/syntax"
	"slices"
)

// MaxStates is the most states that an automaton may have before it is
// minimized.
const MaxStates = 10_000

// Few states can still be costly, if each stands for very many nodes or has
// very many classes. These limits keep the refusal quick.
const (
	maxNodes = 200_000
	maxWork  = 30_000_000
)

// ErrTooLarge is the error for rules that pass the limits.
var ErrTooLarge = errors.New("automaton too large")

// A Rule is one thing to match.
type Rule struct {
	Regexp   *syntax.Regexp // simplified, with no anchors; nil leaves the rule out
	Rank     int            // of two rules that match one text, the lower wins
	YieldsTo []int          // once one of these rules has matched, this one cannot
}

// An Automaton is a minimal DFA with several start states. State 0 is dead: it
// has no winner and leads only to itself, and every other state leads to a
// winner.
type Automaton struct {
	Firsts  []rune   // the first character of each interval; ASCII has one each
	Classes []uint16 // by interval
	Width   int      // the number of classes
	Next    []uint16 // by state*Width + class
	Winners []int    // by state: the winning rule, or -1
	Starts  []uint16 // by group of rules

	// Steps says how each state of the subset construction was first reached.
	Steps []Step
}

// A Step is the text of step From followed by Char. If From is negative, it is
// the empty text in group -From-1.
type Step struct {
	From int
	Char rune
}

// Build returns the automaton that has a start state for each group of rules.
func Build(rules []Rule, groups [][]int) (*Automaton, error) {
	b := builder{rules: rules, ids: map[string]uint16{"": 0}, subsets: [][]int32{nil}}
	b.index = map[setKey][]int32{}
	entries := make([]int32, len(rules))
	for i, r := range rules {
		if r.Regexp != nil {
			b.rule = int32(i)
			entries[i] = b.compile(r.Regexp, b.add(node{op: opAccept}))
		}
	}
	if len(b.nodes) > maxNodes {
		return nil, ErrTooLarge
	}
	letters := newAlphabet(b.sets)
	b.seen = make([]int, len(b.nodes))

	a := &Automaton{Firsts: letters.firsts, Width: len(letters.samples)}
	for g, group := range groups {
		var roots []int32
		for _, i := range group {
			if rules[i].Regexp != nil {
				roots = append(roots, entries[i])
			}
		}
		a.Starts = append(a.Starts, b.state(roots, Step{From: -g - 1}))
	}

	moves := make([][]int32, len(letters.samples))
	for s := 0; s < len(b.subsets); s++ { //nolint:intrange // the loop adds subsets
		winner := -1
		for _, id := range b.subsets[s] {
			switch n := b.nodes[id]; {
			case n.op == opRead:
				for _, class := range letters.members[n.set] {
					moves[class] = append(moves[class], n.out)
				}
			case winner < 0 || rules[n.rule].Rank < rules[winner].Rank:
				winner = int(n.rule)
			}
		}
		a.Winners = append(a.Winners, winner)
		for class, roots := range moves {
			switch {
			case len(roots) == 0:
				a.Next = append(a.Next, 0)
			case class > 0 && slices.Equal(roots, moves[class-1]):
				a.Next = append(a.Next, a.Next[len(a.Next)-1])
			default:
				a.Next = append(a.Next, b.state(roots, Step{s - 1, letters.samples[class]}))
			}
			b.work += 4 + len(roots)
			if b.work > maxWork || len(b.subsets) > MaxStates {
				return nil, ErrTooLarge
			}
		}
		for class := range moves {
			moves[class] = moves[class][:0]
		}
	}
	a.Steps = b.steps
	a.mergeStates()
	a.mergeClasses(letters.classes)
	return a, nil
}

// A builder runs the subset construction. A subset is the sorted list of the
// reading and accepting nodes that some text leads to, and subset s+1 was
// first reached by steps[s].
type builder struct {
	nfa
	rules   []Rule
	subsets [][]int32
	steps   []Step
	ids     map[string]uint16
	work    int

	seen         []int // by node: the last pass that visited it
	pass         int
	stack, found []int32
	key          []byte
}

// state returns the number of the subset that roots lead to without reading.
func (b *builder) state(roots []int32, via Step) uint16 {
	b.pass++
	b.stack, b.found = append(b.stack[:0], roots...), b.found[:0]
	matched := make([]int, 0, 8)
	for len(b.stack) > 0 {
		id := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		if b.seen[id] == b.pass {
			continue
		}
		b.seen[id] = b.pass
		b.work += 4
		n := b.nodes[id]
		if n.op == opFork {
			b.stack = append(b.stack, n.alt, n.out)
			continue
		}
		b.found = append(b.found, id)
		if n.op == opAccept && via.From >= 0 {
			matched = append(matched, int(n.rule))
		}
	}
	b.found = slices.DeleteFunc(b.found, func(id int32) bool {
		return slices.ContainsFunc(b.rules[b.nodes[id].rule].YieldsTo, func(rule int) bool {
			return slices.Contains(matched, rule)
		})
	})
	slices.Sort(b.found)

	b.key = b.key[:0]
	for _, id := range b.found {
		b.key = binary.LittleEndian.AppendUint32(b.key, uint32(id))
	}
	id, ok := b.ids[string(b.key)]
	if !ok {
		id = uint16(len(b.subsets))
		b.ids[string(b.key)] = id
		b.subsets = append(b.subsets, slices.Clone(b.found))
		b.steps = append(b.steps, via)
	}
	return id
}
