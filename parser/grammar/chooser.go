package grammar

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/lower"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

// A chooser is a decision with its cases indexed by kind.
type chooser struct {
	index    []uint16  // in outcomes, by kind
	outcomes []outcome // the first is the default
}

// An outcome is a lower.Outcome whose test can be run, for the token so far ahead.
type outcome struct {
	arm  int
	next *chooser

	test            func(p *parser.Parser, ahead int) bool
	then, otherwise *outcome
}

func (l linker) chooser(d *lower.Decision) *chooser {
	c := &chooser{outcomes: []outcome{{arm: d.Default}}}
	for _, branch := range d.Cases {
		for kind := range branch.Kinds.All() {
			c.index = append(c.index, make([]uint16, max(int(kind)+1-len(c.index), 0))...)
			c.index[kind] = uint16(len(c.outcomes))
		}
		c.outcomes = append(c.outcomes, l.outcome(branch.Outcome))
	}
	return c
}

func (l linker) outcome(o lower.Outcome) outcome {
	switch {
	case o.Next != nil:
		return outcome{next: l.chooser(o.Next)}
	case o.Then != nil:
		return outcome{test: l.test(o.Test), then: new(l.outcome(*o.Then)), otherwise: new(l.outcome(*o.Else))}
	default:
		return outcome{arm: o.Arm}
	}
}

func (l linker) test(t lower.Test) func(*parser.Parser, int) bool {
	rule, when := l.rules[t.Fits], l.funcs.When[t.When]
	switch {
	case t.Position == model.SameLine:
		return (*parser.Parser).SharesLine
	case t.Position == model.Touching:
		return (*parser.Parser).Touches
	case t.Fits != nil:
		return func(p *parser.Parser, _ int) bool { return p.Fits(rule) }
	case t.When != "":
		return func(p *parser.Parser, _ int) bool { return when(p) }
	default:
		return func(p *parser.Parser, _ int) bool { return p.Flags()&t.Allowed == 0 }
	}
}

func (c *chooser) choose(p *parser.Parser) int {
	for kind, ahead := p.Kind(), 0; ; kind, ahead = p.Peek(ahead+1), ahead+1 {
		o := &c.outcomes[0]
		if int(kind) < len(c.index) {
			o = &c.outcomes[c.index[kind]]
		}
		for o.test != nil {
			if o.test(p, ahead) {
				o = o.then
			} else {
				o = o.otherwise
			}
		}
		if o.next == nil {
			return o.arm
		}
		c = o.next
	}
}
