package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

// This file rewrites left recursion into what a parser can follow.

// calls reports whether e is a use of a rule, with nothing to change how that is parsed.
func calls(e *model.Expr, rule *model.Rule) bool {
	return e.Op == model.Call && e.Rule == rule && e.IsPlain()
}

// nodeParts returns the parts of a member of a union, if it is a node of several.
func nodeParts(member *model.Expr) []*model.Expr {
	if member.Op != model.Call || member.Rule.Shape != model.Node || len(member.Rule.Body.Parts()) < 2 {
		return nil
	}
	return member.Rule.Body.Items
}

func startsWith(member *model.Expr, union *model.Rule) bool {
	parts := nodeParts(member)
	return parts != nil && calls(parts[0], union)
}

// flattened returns the members of a union. Another union among them gives way to its own
// members if any of those starts with the first.
func flattened(members []*model.Expr, union *model.Rule, seen map[*model.Rule]bool) (flat []*model.Expr) {
	for _, member := range members {
		inner := []*model.Expr{member}
		if rule := member.Rule; member.Op == model.Call && isPlainUnion(rule) && !seen[rule] {
			seen[rule] = true
			below := flattened(rule.Body.Items, union, seen)
			if slices.ContainsFunc(below, func(e *model.Expr) bool { return startsWith(e, union) }) {
				inner = below
			}
		}
		flat = append(flat, inner...)
	}
	return flat
}

func isPlainUnion(rule *model.Rule) bool {
	return rule.Shape == model.Union && rule.Operators == nil && rule.IsPlain() && rule.Body.IsPlain()
}

// splitOperators gives a union a body with no left recursion: one of its other
// members, and then any number of what follows the union in those that start
// with it.
func (l *lowerer) splitOperators(union *model.Rule) {
	operands, tails := &model.Expr{Op: model.OneOf}, &model.Expr{Op: model.OneOf}
	l.facts[union].members = flattened(union.Body.Items, union, map[*model.Rule]bool{})
	for _, member := range l.facts[union].members {
		if startsWith(member, union) {
			l.narrow(member.Rule, union)
			tails.Items = append(tails.Items, sequenceOf(member.Span, nodeParts(member)[1:]))
		} else {
			operands.Items = append(operands.Items, member)
		}
	}
	l.facts[union].body = sequenceOf(union.Span, []*model.Expr{operands, {Op: model.Repeat, Items: []*model.Expr{tails}}})
}

// narrow makes a rule that starts with a union stand for that whole union, and then a check
// that it came out as the rule. So "f(x).y(z)" is one Call, and "f(x).y" is none.
func (l *lowerer) narrow(rule, union *model.Rule) {
	f := l.facts[rule]
	f.narrows = union
	whole := &model.Expr{Op: model.Call, Rule: union, Span: rule.Span}
	f.body = sequenceOf(rule.Span, []*model.Expr{whole, {Op: model.Narrow, Rule: rule}})
}

// narrowUnions narrows each union that has only members of another, operators among them.
func (l *lowerer) narrowUnions() {
	owners := map[*model.Symbol]*model.Rule{}
	for _, rule := range l.Rules {
		if union := l.facts[rule].narrows; union != nil {
			owners[&rule.Symbol] = union
		}
	}
	for _, rule := range l.Rules {
		if !isPlainUnion(rule) || len(owners) == 0 {
			continue
		}
		members := rule.Members()
		if i := slices.IndexFunc(members, func(s *model.Symbol) bool { return owners[s] != nil }); i >= 0 {
			union := owners[members[i]]
			all := union.Members()
			isOutside := func(s *model.Symbol) bool { return !slices.Contains(all, s) }
			if !slices.ContainsFunc(members, isOutside) && !l.mayStartWith(union, rule) {
				l.narrow(rule, union)
			}
		}
	}
}

// mayStartWith reports whether a rule is one of the operands of a union, or an operand's member.
func (l *lowerer) mayStartWith(union, rule *model.Rule) bool {
	return slices.ContainsFunc(l.facts[union].members, func(e *model.Expr) bool { return e.Rule == rule })
}
