package lexer

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// A resolvedSpec is a valid Spec with its names resolved. The rules that apply in a
// state are those of groups[modes[state.Mode].groups[state.Flags&mask]].
type resolvedSpec struct {
	Spec
	modes    []resolvedMode
	groups   [][]int // distinct sets of rules, each in ascending order
	yieldsTo [][]int // by rule
	derived  map[int]derived
}

type resolvedMode struct {
	name     string
	included []string // itself too
	rules    []int
	mask     uint8 // the flags that its rules test
	groups   []int // by flags&mask
}

func resolveSpec(spec Spec) (*resolvedSpec, error) {
	p := &resolvedSpec{Spec: spec, modes: []resolvedMode{{name: Main}}, yieldsTo: make([][]int, len(spec.Rules))}
	switch {
	case spec.Transient&^AllFlags != 0:
		return nil, &SpecError{Rule: -1, Message: "Transient has a flag outside AllFlags"}
	case len(spec.Rules) > math.MaxInt16:
		return nil, &SpecError{Rule: -1, Message: fmt.Sprintf("more than %d rules", math.MaxInt16)}
	}
	for _, m := range spec.Modes {
		switch {
		case m.Name == "":
			return nil, modeError(m.Name, "has no name")
		case p.mode(m.Name) >= 0:
			return nil, modeError(m.Name, "is already declared")
		case len(p.modes) > math.MaxUint8:
			return nil, modeError(m.Name, "is one more than the limit of %d modes", len(p.modes))
		}
		p.modes = append(p.modes, resolvedMode{name: m.Name})
	}
	for _, m := range spec.Modes {
		for _, name := range m.Include {
			if p.mode(name) < 0 {
				return nil, modeError(m.Name, "includes the undeclared mode %q", name)
			}
		}
	}
	for i := range spec.Rules {
		if err := p.resolve(i); err != nil {
			return nil, err
		}
	}
	known := map[string]int{}
	for m := range p.modes {
		p.group(&p.modes[m], known)
	}
	return p, nil
}

// mode returns the number of the named mode, or -1.
func (p *resolvedSpec) mode(name string) int {
	return slices.IndexFunc(p.modes, func(m resolvedMode) bool { return m.name == name })
}

func (p *resolvedSpec) resolve(i int) error {
	r := &p.Rules[i]
	if mistake := r.mistake(); mistake != "" {
		return p.ruleError(i, "%s", mistake)
	}
	for j, name := range append([]string{r.Push, r.Switch}, r.Modes...) {
		if (name != "" || j >= 2) && p.mode(name) < 0 {
			return p.ruleError(i, "names the undeclared mode %q", name)
		}
	}
	if r.isDerived() {
		d, err := p.derive(i)
		if p.derived == nil {
			p.derived = map[int]derived{}
		}
		p.derived[i] = d
		return err
	}
	for _, name := range r.YieldsTo {
		before := len(p.yieldsTo[i])
		for j, other := range p.Rules {
			if other.Name == name && other.Pattern != "" && other.regular() {
				p.yieldsTo[i] = append(p.yieldsTo[i], j)
			}
		}
		if len(p.yieldsTo[i]) == before {
			return p.ruleError(i, "yields to %q, which is not the name of a rule with a Pattern", name)
		}
	}
	return nil
}

// mistake says what is wrong with the rule taken alone, if anything.
func (r *Rule) mistake() string {
	forms := 0
	for _, has := range []bool{r.Literal != "", r.Keyword != "", r.Pattern != "", r.Match != nil || r.AtEnd} {
		if has {
			forms++
		}
	}
	switch {
	case forms != 1:
		return "needs exactly one of Literal, Keyword, Pattern, and Match or AtEnd"
	case r.Kind < syntax.FirstKind && r.Kind != syntax.Unknown || r.Kind > syntax.MaxTokenKind:
		return fmt.Sprintf("has kind %d, outside %d to %d", r.Kind, syntax.FirstKind, syntax.MaxTokenKind)
	case r.Kind == syntax.Unknown && r.Error == "":
		return "has kind Unknown, and so needs an Error"
	case !utf8.ValidString(r.text()):
		return "is not valid UTF-8"
	case r.Match != nil && r.Starts == "" && !r.AtEnd:
		return "has a Match that is never tried: give it Starts or AtEnd"
	case r.Match == nil && r.Starts != "":
		return "has Starts but no Match"
	case r.Match == nil && r.AtEnd && r.Trivia:
		return "is trivia of no width"
	case r.isDerived() && (r.Match != nil || r.AtEnd || r.YieldsTo != nil || r.Until != "" && r.NotBefore != ""):
		return "may have only one of Match, AtEnd, YieldsTo, Until and NotBefore"
	case r.Nested && r.Until == "":
		return "is Nested but has no Until"
	case len(r.YieldsTo) > 0 && r.text() == "":
		return "has YieldsTo but no Literal or Keyword"
	case (r.If|r.Unless|r.Set|r.Clear)&^AllFlags != 0:
		return "has a flag outside AllFlags"
	}
	return ""
}

// group finds the rules of m, and which of them apply under each set of flags.
func (p *resolvedSpec) group(m *resolvedMode, known map[string]int) {
	included := []string{m.name}
	for i := 0; i < len(included); i++ {
		if n := p.mode(included[i]); n > 0 {
			for _, name := range p.Modes[n-1].Include {
				if !slices.Contains(included, name) {
					included = append(included, name)
				}
			}
		}
	}
	m.included = included
	isIncluded := func(name string) bool { return slices.Contains(included, name) }
	for i := range p.Rules {
		if r := &p.Rules[i]; slices.ContainsFunc(r.Modes, isIncluded) || len(r.Modes) == 0 && isIncluded(Main) {
			m.rules = append(m.rules, i)
			m.mask |= r.If | r.Unless
		}
	}
	for flags := range m.mask + 1 {
		var rules []int
		var key []byte
		for _, i := range m.rules {
			if r := &p.Rules[i]; flags&r.If == r.If && flags&r.Unless == 0 {
				rules, key = append(rules, i), append(key, byte(i), byte(i>>8))
			}
		}
		g, ok := known[string(key)]
		if !ok {
			g = len(p.groups)
			known[string(key)] = g
			p.groups = append(p.groups, rules)
		}
		m.groups = append(m.groups, g)
	}
}
