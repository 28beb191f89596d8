package lexer

import (
	"errors"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Report is what Lint finds in a spec.
type Report struct {
	// Errors holds the error of Compile, if there is one. Otherwise it holds
	// the rules that can never win or match the empty text, and the modes that
	// are never entered.
	Errors []*SpecError

	// Samples holds a shortest input for each rule that can win, in the order
	// of the rules. Matchers have none.
	Samples []Sample

	// Quadratic holds the indices of the rules that can run far and fail, over
	// and over, on one text. A plain longest-match lexer would take quadratic
	// time on them. This one stays linear, but an edit there re-lexes more.
	Quadratic []int
}

// A Sample is an input on which a rule wins, in some mode and with some flags.
type Sample struct {
	Rule  int
	Input string
	Mode  string
	Flags uint8
}

// Err returns the errors as one, or nil if there are none.
func (r Report) Err() error {
	errs := make([]error, len(r.Errors))
	for i, err := range r.Errors {
		errs[i] = err
	}
	return errors.Join(errs...)
}

// Lint examines a spec. It cannot see into a Match or a Then, so it supposes
// that a matcher passes, and that either can set any flag and enter any mode
// that is ByHand.
func Lint(spec Spec) Report {
	var report Report
	t, p, err := fullTables(spec)
	if specErr, ok := errors.AsType[*SpecError](err); ok {
		return Report{Errors: []*SpecError{specErr}}
	}
	l := linter{resolvedSpec: p, Tables: t, samples: map[int]Sample{}, entered: []int{0}}
	for i, m := range p.Modes {
		if m.ByParser {
			l.entered = append(l.entered, i+1)
		}
	}
	l.explore()

	regexps, _ := p.regexps() // fullTables has parsed them
	for i := range p.Rules {
		sample, wins := l.samples[i]
		if wins {
			report.Samples = append(report.Samples, sample)
		}
		applies := slices.ContainsFunc(l.entered, func(m int) bool { return slices.Contains(p.modes[m].rules, i) })
		switch {
		case regexps[i] == nil:
		case matchesEmpty(regexps[i]):
			report.Errors = append(report.Errors, p.ruleError(i, "matches the empty text"))
		case applies && !wins:
			report.Errors = append(report.Errors, p.ruleError(i, "can never win: %s", l.whyNot(i)))
		}
	}
	hint := ""
	if l.opaque {
		hint = " (if a Match or a Then enters it, mark it ByHand)"
	}
	for _, m := range p.modes {
		if !slices.ContainsFunc(l.entered, func(e int) bool { return slices.Contains(p.modes[e].included, m.name) }) {
			report.Errors = append(report.Errors, modeError(m.name, "is never entered%s", hint))
		}
	}
	report.Quadratic = t.quadratic(l.starts)
	return report
}

// fullTables returns tables in which no keyword is looked up.
func fullTables(spec Spec) (*Tables, *resolvedSpec, error) {
	p, err := resolveSpec(spec)
	if err != nil {
		return nil, nil, err
	}
	a, err := p.automaton(nil)
	if err != nil {
		return nil, nil, err
	}
	t := p.export(a, nil)
	return &t, p, nil
}

type linter struct {
	*resolvedSpec
	*Tables
	entered  []int    // the modes
	settable uint8    // the flags
	opaque   bool     // a Match or a Then can run
	starts   []uint16 // the start states that these allow
	applies  []int    // the groups that these allow
	samples  map[int]Sample
}

// explore finds the modes and flags that can occur, and the rules that win there.
func (l *linter) explore() {
	for grown := true; grown; {
		modes, settable := len(l.entered), l.settable
		for _, m := range l.entered {
			for flags, g := range l.modes[m].groups {
				if uint8(flags)&^l.settable == 0 && !slices.Contains(l.applies, g) {
					l.applies = append(l.applies, g)
					l.visit(m, uint8(flags))
				}
			}
		}
		grown = len(l.entered) > modes || l.settable != settable
	}
}

func (l *linter) visit(m int, flags uint8) {
	start := l.Starts[m][flags]
	l.starts = append(l.starts, start)
	inputs := l.shortest(start)
	for _, i := range l.groups[l.modes[m].groups[flags]] {
		r := &l.Rules[i]
		input, wins := inputs[i]
		if old, ok := l.samples[i]; wins && (!ok || utf8.RuneCountInString(input) < utf8.RuneCountInString(old.Input)) {
			l.samples[i] = Sample{i, input, l.modes[m].name, flags}
		}
		if !wins && r.regular() {
			continue
		}
		opaque := r.Match != nil || r.Then != nil
		l.settable |= r.Set
		if opaque {
			l.settable, l.opaque = AllFlags, true
		}
		for next, mode := range l.modes {
			byHand := opaque && next > 0 && l.Modes[next-1].ByHand
			if (byHand || mode.name == r.Push || mode.name == r.Switch) && !slices.Contains(l.entered, next) {
				l.entered = append(l.entered, next)
			}
		}
	}
}

// whyNot explains why rule i never wins, by what becomes of its shortest match.
func (l *linter) whyNot(i int) string {
	g := slices.IndexFunc(l.applies, func(g int) bool { return slices.Contains(l.groups[g], i) })
	if g < 0 {
		return "its flags never hold"
	}
	r := &l.Rules[i]
	alone, _, err := fullTables(Spec{Patterns: l.Patterns, Rules: []Rule{
		{Kind: r.Kind, Error: r.Error, Literal: r.text(), Pattern: r.Pattern, Fold: r.Fold},
	}})
	if err != nil {
		return "other rules take all that it matches"
	}
	input, ok := alone.shortest(alone.Starts[0][0])[0]
	if !ok {
		return "it matches nothing"
	}
	if winner := l.Winners[l.run(l.starts[g], input)]; winner >= 0 {
		return l.Rules[winner].describe(winner) + " takes " + quote(input)
	}
	return "it always yields"
}

// shortest returns, by rule, a shortest input on which it wins from start.
func (t *Tables) shortest(start uint16) map[int]string {
	type path struct {
		state uint16
		from  int
		char  rune
	}
	inputs, letters := map[int]string{}, t.letters()
	seen := make([]bool, len(t.Winners))
	paths := []path{{state: start}}
	for i := 0; i < len(paths); i++ {
		for _, r := range letters {
			if next := t.step(paths[i].state, r); next != dead && !seen[next] {
				seen[next], paths = true, append(paths, path{next, i, r})
			}
		}
		if winner := t.Winners[paths[i].state]; i > 0 && winner >= 0 && inputs[winner] == "" {
			var input []rune
			for p := i; p > 0; p = paths[p].from {
				input = append(input, paths[p].char)
			}
			slices.Reverse(input)
			inputs[winner] = string(input)
		}
	}
	return inputs
}

// letters returns a character of each class, the most readable first.
func (t *Tables) letters() []rune {
	var letters []rune
	seen := make([]bool, t.Classes)
	add := func(first, last rune) {
		for r := first; r <= last; r++ {
			if class := t.class(r); !seen[class] && utf8.ValidRune(r) {
				seen[class], letters = true, append(letters, r)
			}
		}
	}
	add('a', 'z')
	add('0', '9')
	add(' ', '~')
	add('\n', '\n')
	add(0, unicode.MaxASCII)
	for _, first := range t.Firsts {
		add(first, first)
	}
	return letters
}
