package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar/internal/lower"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

// maxListed is the most kinds that a case lists. More go into a set, which many cases can share.
const maxListed = 12

func (p *printer) branch(d *lower.Decision, arms [][]lower.Step) {
	switch {
	case !d.IsSimple():
		p.printf("switch %s {", p.choose(d))
		for i, arm := range arms {
			if d.Reaches(i) {
				p.printf("case %d:", i)
				p.steps(arm)
			}
		}
	case len(d.Cases) == 1 && len(arms[d.Cases[0].Arm]) == 0:
		p.printf("if !(%s) {", p.at(d.Cases[0].Kinds))
		p.steps(arms[d.Default])
	case len(d.Cases) == 1:
		p.printf("if %s {", p.at(d.Cases[0].Kinds))
		p.steps(arms[d.Cases[0].Arm])
		if len(arms[d.Default]) > 0 {
			p.printf("} else {")
			p.steps(arms[d.Default])
		}
	default:
		p.printf("switch p.Kind() {")
		for _, c := range d.Cases {
			p.printf("case %s:", p.kindList(c.Kinds))
			p.steps(arms[c.Arm])
		}
		p.printf("default:")
		p.steps(arms[d.Default])
	}
	p.printf("}")
}

// choose returns a call of a function that makes the decision.
func (p *printer) choose(d *lower.Decision) string { return p.chooseAhead(d, 0) }

func (p *printer) chooseAhead(d *lower.Decision, ahead int) string {
	kind := "p.Kind()"
	if ahead > 0 {
		kind = fmt.Sprintf("p.Peek(%d)", ahead)
	}
	var first, listed, inSets strings.Builder
	for _, c := range d.Cases {
		if len(slices.Collect(c.Kinds.All())) <= maxListed {
			fmt.Fprintf(&listed, "case %s:\n%s", p.kindList(c.Kinds), p.outcome(c.Outcome, ahead))
		} else {
			if name := p.Identifier(); name != nil && c.Kinds.Has(name.Kind) { // the likeliest
				fmt.Fprintf(&first, "if kind == %s {\n%s}\n", p.kind(name.Kind), p.outcome(c.Outcome, ahead))
			}
			fmt.Fprintf(&inSets, "if %s.Has(kind) {\n%s}\n", p.setVar(c.Kinds)[1:], p.outcome(c.Outcome, ahead))
		}
	}
	body := "kind := " + kind + "\n" + first.String() +
		when(listed.Len() > 0, "switch kind {\n"+listed.String()+"}\n") + inSets.String()
	body = when(len(d.Cases) > 0, body) + fmt.Sprintf("return %d\n", d.Default)
	return p.helper("chooseIn"+p.rule.Name, "func %s(p *parser.Parser) int {\n"+body+"}") + "(p)"
}

func (p *printer) outcome(o lower.Outcome, ahead int) string {
	switch {
	case o.Next != nil:
		return "return " + p.chooseAhead(o.Next, ahead+1) + "\n"
	case o.Then != nil:
		return "if " + p.test(o.Test, ahead) + " {\n" + p.outcome(*o.Then, ahead) + "}\n" + p.outcome(*o.Else, ahead)
	default:
		return fmt.Sprintf("return %d\n", o.Arm)
	}
}

func (p *printer) test(t lower.Test, ahead int) string {
	switch {
	case t.Position == model.SameLine:
		return fmt.Sprintf("p.SharesLine(%d)", ahead)
	case t.Position == model.Touching:
		return fmt.Sprintf("p.Touches(%d)", ahead)
	case t.Fits != nil:
		return "p.Fits(&" + p.rules[t.Fits] + ")"
	case t.When != "":
		return t.When + "(p)"
	default:
		return fmt.Sprintf("p.Flags()&%#b == 0", t.Allowed)
	}
}
