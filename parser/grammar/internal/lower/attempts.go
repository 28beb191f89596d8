package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

// An attempter turns the ways that a decision tries into steps.
type attempter struct {
	*lowerer
	context

	arms    [][]Step
	atStart bool
	heads   map[int]attempt // by way
}

// An attempt is as much of an arm as can be taken back, and the rest.
type attempt struct {
	head    *Func
	rest    []Step
	commits bool // the grammar says where the head ends
}

// withAttempts adds an arm for each sequence of ways that d tries, and returns all arms.
func (l *lowerer) withAttempts(d *Decision, arms [][]Step, c context, atStart bool) [][]Step {
	var orders [][]int
	a, first := attempter{l, c, arms, atStart, map[int]attempt{}}, len(arms)
	d.visit(0, func(o *Outcome, _ int) {
		if o.tried == nil {
			return
		}
		isSame := func(order []int) bool { return slices.Equal(order, o.tried) }
		if !slices.ContainsFunc(orders, isSame) {
			orders, a.arms = append(orders, o.tried), append(a.arms, a.inTurn(o.tried))
		}
		*o = Outcome{Arm: first + slices.IndexFunc(orders, isSame)}
	})
	return a.arms
}

// inTurn returns steps that take the first of the ways that fits.
func (a *attempter) inTurn(ways []int) []Step {
	if len(ways) == 1 {
		return slices.Clone(a.arms[ways[0]])
	}
	if first := a.attemptOf(ways[0]); first.commits {
		return []Step{{Op: TryStart, Func: first.head, Arms: [][]Step{slices.Clone(first.rest), a.inTurn(ways[1:])}}}
	}
	choose := Step{Op: Choose}
	for _, way := range ways {
		next := a.attemptOf(way)
		choose.Funcs, choose.Arms = append(choose.Funcs, next.head), append(choose.Arms, slices.Clone(next.rest))
	}
	if !slices.ContainsFunc(choose.Arms, func(rest []Step) bool { return len(rest) > 0 }) {
		choose.Kinds = a.next(a.after)
	}
	return []Step{choose}
}

// attemptOf splits an arm. A node that began before the attempt is completed after it.
func (a *attempter) attemptOf(way int) attempt {
	if known, ok := a.heads[way]; ok {
		return known
	}
	arm, isCall := a.inlined(a.arms[way])
	end := slices.IndexFunc(arm, func(s Step) bool {
		return s.Op == Commit || !a.atStart && hasStep([]Step{s}, (*Step).usesMarker)
	})
	if end < 0 {
		end = len(arm)
	}
	split := attempt{head: a.tried(a.funcFor(a.context.rule, "Attempt", arm[:end:end])), rest: arm[end:]}
	split.commits = end < len(arm) && arm[end].Op == Commit
	if !isCall {
		a.arms[way] = append([]Step{{Op: Call, Func: split.head}}, split.rest...)
	}
	a.heads[way] = split
	return split
}

// inlined returns the steps of the node that an arm calls, if that commits, and otherwise the arm.
func (a *attempter) inlined(arm []Step) (steps []Step, ok bool) {
	if len(arm) != 1 || arm[0].Op != Call || arm[0].Func.Part != "" {
		return arm, false
	}
	rule := arm[0].Func.Rule
	commits := func(e *model.Expr) bool { return e.Commits }
	if rule.Shape != model.Node || !rule.IsPlain() || !slices.ContainsFunc(rule.Body.Parts(), commits) {
		return arm, false
	}
	return append(a.expr(rule.Body, context{rule: rule, after: a.end(rule)}), a.finish(rule, true)...), true
}
