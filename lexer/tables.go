package lexer

import (
	"errors"
	"slices"
	"unicode/utf8"
)

// Tables is the automaton of a spec as plain data, which generated code can
// hold as a literal. It is a minimal DFA over classes of characters. State 0 is
// dead. An ASCII byte is classified by one look-up; any other character is
// decoded first, an invalid byte as U+FFFD.
type Tables struct {
	Classes  int        // the number of classes
	Bytes    []uint16   // by ASCII byte: its class
	Firsts   []rune     // the first character of each range above ASCII, ascending
	Runes    []uint16   // by range: its class
	Next     []uint16   // by state*Classes + class: the next state
	Winners  []int      // by state: the index of the rule that wins there, or -1
	Starts   [][]uint16 // by mode, then by the flags that its rules test: the start state
	Keywords []int      // the rules that are looked up after a match, ascending
}

// Load returns the lexer of a spec from tables that [Certify] made of it
// earlier, and so builds no automaton. The tables must not change afterwards.
// It refuses tables that are malformed; [Verify] proves them right.
func Load(spec Spec, tables Tables) (*Lexer, error) {
	p, err := resolveSpec(spec)
	if err != nil {
		return nil, err
	}
	if !tables.fit(p) {
		return nil, errMalformed
	}
	return link(p, tables), nil
}

var errMalformed = errors.New("the lexer tables are malformed or belong to another spec: generate them again")

// fit reports whether every index in t is in range.
func (t *Tables) fit(p *resolvedSpec) bool {
	below := func(values []uint16, limit int) bool { return len(values) > 0 && int(slices.Max(values)) < limit }
	states := len(t.Winners)
	ok := 0 < states && states <= MaxStates && len(t.Next)/states == t.Classes && len(t.Next)%states == 0 &&
		below(t.Next, states) && below(t.Next[:t.Classes], 1) && t.Winners[0] == -1 &&
		len(t.Bytes) == utf8.RuneSelf && below(t.Bytes, t.Classes) &&
		len(t.Runes) == len(t.Firsts) && below(t.Runes, t.Classes) &&
		t.Firsts[0] == utf8.RuneSelf && ascending(t.Firsts) &&
		len(t.Starts) == len(p.modes) && ascending(t.Keywords)
	for m := 0; ok && m < len(t.Starts); m++ {
		ok = len(t.Starts[m]) == len(p.modes[m].groups) && below(t.Starts[m], states)
	}
	for _, i := range t.Winners {
		ok = ok && (i == -1 || 0 <= i && i < len(p.Rules) && p.Rules[i].regular())
	}
	for _, i := range t.Keywords {
		ok = ok && 0 <= i && i < len(p.Rules) && canLookUp(&p.Rules[i])
	}
	return ok
}

func ascending[T int | rune](values []T) bool {
	for i := 1; i < len(values); i++ {
		if values[i-1] >= values[i] {
			return false
		}
	}
	return true
}

func (t *Tables) class(r rune) uint16 {
	if r < utf8.RuneSelf {
		return t.Bytes[r]
	}
	i, found := slices.BinarySearch(t.Firsts, r)
	if !found {
		i--
	}
	return t.Runes[i]
}

// row returns the state that each class leads to from s.
func (t *Tables) row(s uint16) []uint16 { return t.Next[int(s)*t.Classes:][:t.Classes] }

// step returns the state that r leads to from s.
func (t *Tables) step(s uint16, r rune) uint16 { return t.row(s)[t.class(r)] }

// run returns the state that text leads to from s.
func (t *Tables) run(s uint16, text string) uint16 {
	for _, r := range text {
		s = t.step(s, r)
	}
	return s
}

// spell returns the states that the spellings of a keyword lead to.
func (t *Tables) spell(start uint16, keyword *Rule) []uint16 {
	states := []uint16{start}
	for _, r := range keyword.Keyword {
		for i, s := range states {
			states[i] = t.step(s, r)
			if keyword.Fold && isLetter(byte(r)) {
				states = append(states, t.step(s, r^caseBit))
			}
		}
		slices.Sort(states)
		states = slices.Compact(states)
	}
	return states
}
