package lexer

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer/internal/dfa"
)

// MaxStates is the size of the largest automaton that Compile builds.
const MaxStates = dfa.MaxStates

// Compile returns the lexer of a spec. Its error is a *SpecError. It does not
// look for rules that are of no use; [Lint] does.
func Compile(spec Spec) (*Lexer, error) {
	p, err := resolveSpec(spec)
	if err != nil {
		return nil, err
	}
	tables, _, err := p.tables()
	if err != nil {
		return nil, err
	}
	return link(p, tables), nil
}

// MustCompile is Compile for a spec that is part of the program. It panics on
// an error.
func MustCompile(spec Spec) *Lexer {
	l, err := Compile(spec)
	if err != nil {
		panic("lexer: " + err.Error())
	}
	return l
}

// automaton builds the automaton of all regular rules but the given keywords.
func (p *resolvedSpec) automaton(without []int) (*dfa.Automaton, error) {
	regexps, err := p.regexps()
	if err != nil {
		return nil, err
	}
	rules := make([]dfa.Rule, len(p.Rules))
	for i, re := range regexps {
		rules[i] = dfa.Rule{Regexp: re, Rank: i, YieldsTo: p.yieldsTo[i]}
		if p.Rules[i].Pattern != "" {
			rules[i].Rank += len(rules)
		}
	}
	for _, i := range without {
		rules[i].Regexp = nil
	}
	a, err := dfa.Build(rules, p.groups)
	if err != nil {
		const hint = "look for a counted repetition that follows a loop"
		message := fmt.Sprintf("the automaton is too large (the limit is %d states): %s", MaxStates, hint)
		return nil, &SpecError{Rule: -1, Message: message}
	}
	return a, nil
}

// tables builds the tables. A keyword is looked up if patterns alone match all
// its spellings. Any other goes into the automaton, as a literal does.
func (p *resolvedSpec) tables() (Tables, *dfa.Automaton, error) {
	var keywords []int
	for i := range p.Rules {
		if r := &p.Rules[i]; r.regular() && canLookUp(r) {
			keywords = append(keywords, i)
		}
	}
	for {
		a, err := p.automaton(keywords)
		if err != nil {
			return Tables{}, nil, err
		}
		t := p.export(a, keywords)
		notPattern := func(s uint16) bool { return t.Winners[s] < 0 || p.Rules[t.Winners[s]].Pattern == "" }
		for g, group := range p.groups {
			keywords = slices.DeleteFunc(keywords, func(i int) bool {
				_, applies := slices.BinarySearch(group, i)
				return applies && slices.ContainsFunc(t.spell(a.Starts[g], &p.Rules[i]), notPattern)
			})
		}
		if len(keywords) == len(t.Keywords) {
			return t, a, nil
		}
	}
}

func (p *resolvedSpec) export(a *dfa.Automaton, keywords []int) Tables {
	t := Tables{
		Classes:  a.Width,
		Bytes:    a.Classes[:utf8.RuneSelf],
		Firsts:   a.Firsts[utf8.RuneSelf:],
		Runes:    a.Classes[utf8.RuneSelf:],
		Next:     a.Next,
		Winners:  a.Winners,
		Keywords: slices.Clone(keywords),
	}
	for _, m := range p.modes {
		var starts []uint16
		for _, g := range m.groups {
			starts = append(starts, a.Starts[g])
		}
		t.Starts = append(t.Starts, starts)
	}
	return t
}
