package lower

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// ask returns the decision among alternatives. Its default is the one that may
// be empty, or else one past the last.
func (l *lowerer) ask(items []*model.Expr, c context, mayFail, byFlags bool) (*Decision, *conflict) {
	q := question{context: c, otherwise: slices.IndexFunc(items, l.nullable), byFlags: byFlags}
	if q.otherwise < 0 {
		q.otherwise, q.mayFail = len(items), mayFail
	}
	for _, item := range items {
		q.ways = append(q.ways, l.wayOf(item, item, c.after))
	}
	return l.decide(q)
}

func (l *lowerer) undecided(a, b *model.Expr, c context, clash *conflict) {
	l.Addf(b.Span, "cannot decide between %s and %s on input %s: "+
		"tell them apart within %d tokens, or mark one @try or @prefer",
		cmp.Or(l.origins[a], a), cmp.Or(l.origins[b], b), l.example(c, clash), lookahead)
}

// choice lowers a choice within a node.
func (l *lowerer) choice(e *model.Expr, c context) []Step {
	d, clash := l.ask(e.Items, c, true, false)
	if clash != nil && slices.ContainsFunc(e.Items, isFlagged) {
		d, clash = l.ask(e.Items, c, true, true)
	}
	if clash != nil {
		l.undecided(e.Items[clash.a], e.Items[clash.b], c, clash)
		return nil
	}
	arms := l.arms(e.Items, d, c)
	if e.Op == model.Choice {
		l.fuel -= 10 * len(arms) * e.Width // every arm fills every slot
		for i, item := range e.Items {
			before := item.Slot - e.Slot
			arms[i] = slices.Concat(absent(before), arms[i], absent(e.Width-before-item.Width))
		}
	}
	return l.branch(d, arms, missing(l.what(e), e.Width), e.Width, c)
}

func isFlagged(e *model.Expr) bool { return flagOf(e) != 0 }

// union lowers the alternatives of a union, at its start.
func (l *lowerer) union(items []*model.Expr, c context) []Step {
	items, d := l.factor(items, c, true)
	if d == nil {
		return nil
	}
	return l.branch(d, l.arms(items, d, c), missing(c.rule.Label, 1), 1, c)
}

// fork lowers what is left of alternatives after a start that they share. That
// start must go into some node, so where none fits the smallest is taken.
func (l *lowerer) fork(e *model.Expr, c context) []Step {
	items, d := l.factor(e.Items, c, false)
	if d == nil {
		return nil
	}
	var otherwise []Step
	if d.Default == len(items) {
		smallest, _ := l.smallest(items)
		otherwise = append(missing(l.what(e), 0), l.expr(items[smallest], c)...)
	}
	return l.branch(d, l.arms(items, d, c), otherwise, 0, c)
}

func (l *lowerer) arms(items []*model.Expr, d *Decision, c context) [][]Step {
	arms := make([][]Step, len(items))
	for i, item := range items {
		if c.known = d.leadingTo(i); d.Reaches(i) {
			arms[i] = l.expr(item, c)
		} else if l.fuel > 0 {
			l.Addf(item.Span, "%s is never chosen: another alternative wins wherever it can start", item)
		}
	}
	return arms
}

// branch returns the switch for a decision from ask. It adds the arms for input
// that fits no alternative, and lets those that only take a token share one.
func (l *lowerer) branch(d *Decision, arms [][]Step, otherwise []Step, slots int, c context) []Step {
	if d.Reaches(len(arms)) {
		arms = append(arms, otherwise)
	}
	d.visit(0, func(o *Outcome, ahead int) {
		if next := o.Next; next != nil && next.Default == noArm {
			next.Default = len(arms)
			skip := slices.Repeat([]Step{{Op: SkipToken}}, ahead+1)
			arms = append(arms, append(skip, missing(l.whatOf(next.expected, c.rule), slots)...))
		}
	})
	arms = l.withAttempts(d, arms, c, slots > 0)
	onlyBumps := func(arm []Step) bool { return len(arm) == 1 && arm[0].Op == Bump }
	shared, cases := slices.IndexFunc(arms, onlyBumps), d.Cases
	d.Cases = nil
	for _, c := range cases {
		if c.IsArm() && onlyBumps(arms[c.Arm]) && c.Arm != shared {
			c.Arm, arms[shared] = shared, []Step{{Op: Bump}}
		}
		d.add(c)
	}
	if len(d.Cases) == 1 && d.IsSimple() && c.sureOf(d.Cases[0].Kinds) {
		return arms[d.Cases[0].Arm]
	}
	return []Step{{Op: Switch, Decision: d, Arms: arms}}
}

// factor decides among the alternatives of a union. Where lookahead cannot, it
// rewrites them so that a start which they share is parsed first, once, and the
// choice is made after it. That works because a node gets its kind only when it
// is complete. It returns the alternatives that the decision is about.
func (l *lowerer) factor(items []*model.Expr, c context, atStart bool) ([]*model.Expr, *Decision) {
	var report func()
	for byFlags := false; ; {
		d, clash := l.ask(items, c, atStart, byFlags)
		if clash == nil {
			return items, d
		}
		a, b := items[clash.a], items[clash.b]
		if report == nil {
			report = func() { l.undecided(a, b, c, clash) }
		}
		if l.height(head(a)) < l.height(head(b)) {
			a, b = b, a
		}
		switch opened := l.open(a, atStart); {
		case l.fuel <= 0:
			return nil, nil
		case same(head(a), head(b)):
			items = l.share(items, head(a))
		case opened != nil:
			i := slices.Index(items, a)
			items = slices.Concat(items[:i], opened, items[i+1:])
		case !byFlags && slices.ContainsFunc(items, isFlagged):
			byFlags = true
		default:
			report()
			return nil, nil
		}
	}
}

// spread returns the parts of an alternative. A sequence with attributes is one.
func spread(e *model.Expr) []*model.Expr {
	if e.Required || !e.IsPlain() {
		return []*model.Expr{e}
	}
	return e.Parts()
}

// head returns the first part of an alternative, or nil if it is empty.
func head(e *model.Expr) *model.Expr {
	if parts := spread(e); len(parts) > 0 {
		return parts[0]
	}
	return nil
}

func sequenceOf(span syntax.Span, parts ...[]*model.Expr) *model.Expr {
	return &model.Expr{Op: model.Sequence, Span: span, Items: slices.Concat(parts...)}
}

// rewrite returns a sequence that messages call by the name of an alternative.
func (l *lowerer) rewrite(alternative *model.Expr, parts ...[]*model.Expr) *model.Expr {
	e := sequenceOf(alternative.Span, parts...)
	l.origins[e] = cmp.Or(l.origins[alternative], alternative)
	l.fuel -= len(e.Items)
	return e
}

// same reports whether two expressions parse alike, and fill slots alike.
func same(a, b *model.Expr) bool {
	return a != nil && b != nil && a.Op == b.Op && a.Token == b.Token && a.Rule == b.Rule && a.Accepts == b.Accepts &&
		a.Required == b.Required && a.TieBreak == b.TieBreak && a.Flags == b.Flags && a.Position == b.Position &&
		a.From == b.From && a.Reading == b.Reading && a.Implied == b.Implied && a.Feature == b.Feature &&
		a.StartsLine == b.StartsLine && a.Commits == b.Commits && a.Continues == b.Continues &&
		a.Indented == b.Indented && a.Several == b.Several && a.Sparse == b.Sparse &&
		(a.Separator == b.Separator || same(a.Separator, b.Separator)) && slices.EqualFunc(a.Items, b.Items, same)
}

// share merges the alternatives that have the same head.
func (l *lowerer) share(items []*model.Expr, shared *model.Expr) (merged []*model.Expr) {
	fork := &model.Expr{Op: model.Fork}
	for _, item := range items {
		if !same(head(item), shared) || item.TieBreak != (model.TieBreak{}) {
			merged = append(merged, item)
			continue
		}
		if fork.Items == nil {
			merged = append(merged, l.rewrite(item, []*model.Expr{shared, fork}))
		}
		if rest := spread(item)[1:]; len(rest) == 1 && rest[0].Op == model.Fork { // merged before
			fork.Items = append(fork.Items, rest[0].Items...)
		} else {
			fork.Items = append(fork.Items, l.rewrite(item, rest))
		}
	}
	return merged
}

// open returns the alternatives that stand for e with its head written out, or
// nil if it cannot be.
func (l *lowerer) open(e *model.Expr, atStart bool) (opened []*model.Expr) {
	h := head(e)
	if h == nil || !h.IsPlain() || h.Required && h.Op != model.Repeat {
		return nil
	}
	var heads []*model.Expr
	switch {
	case h.Op == model.Call && l.facts[h.Rule].narrows != nil:
		heads = []*model.Expr{l.facts[h.Rule].body}
	case h.Op == model.Call && (!h.Rule.IsPlain() || h.Rule.Operators != nil):
	case h.Op == model.Call && h.Rule.Shape == model.List:
		heads = []*model.Expr{sequenceOf(h.Span, []*model.Expr{h.Rule.Body, {Op: model.Checked, Rule: h.Rule}})}
	case h.Op == model.Repeat && !h.Indented:
		more := &model.Expr{Op: model.More, Items: []*model.Expr{h}, Required: h.Several, IsInner: !atStart}
		heads = []*model.Expr{sequenceOf(h.Span, h.Items, []*model.Expr{more})}
		if !h.Required {
			empty := &model.Rule{Symbol: h.Rule.Symbol}
			heads = append(heads, &model.Expr{Op: model.Finish, Rule: empty, IsInner: !atStart})
		}
	case h.Op == model.Sequence:
		heads = []*model.Expr{h}
	case h.Op == model.OneOf:
		heads = h.Items
	case h.Op == model.Call && h.Rule.Shape == model.Union && h.Rule.Body.IsPlain():
		heads = h.Rule.Body.Items
	case h.Op == model.Call && h.Rule.Shape == model.Node:
		finish := &model.Expr{Op: model.Finish, Rule: h.Rule, IsInner: !atStart}
		heads = []*model.Expr{sequenceOf(h.Span, spread(h.Rule.Body), []*model.Expr{finish})}
	}
	for _, h := range heads {
		opened = append(opened, l.rewrite(e, spread(h), spread(e)[1:]))
		if h.Op != model.Optional && h.Op != model.Repeat {
			opened[len(opened)-1].TieBreak = h.TieBreak
		}
	}
	return opened
}

// height returns how many times over the start of e can be written out. Of two
// heads, only the higher can have the other at its start.
func (l *lowerer) height(e *model.Expr) int {
	switch {
	case e == nil:
		return 0
	case e.Op == model.Call:
		f := l.facts[e.Rule]
		if f.height == 0 {
			f.height = 1 + l.height(f.body)
		}
		return f.height
	case e.Op == model.Sequence && len(e.Items) > 0, e.Op == model.Repeat:
		return 1 + l.height(e.Items[0])
	case e.Op == model.OneOf:
		most := 0
		for _, item := range e.Items {
			most = max(most, l.height(item))
		}
		return 1 + most
	default:
		return 0
	}
}
