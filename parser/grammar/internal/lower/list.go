package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// list lowers a repetition. One that only a closing bracket or the end of the
// file can follow is closed: it recovers from what it cannot use. Any other is
// open, and ends wherever it cannot go on.
func (l *lowerer) list(e *model.Expr, c context) *List {
	element := e.Items[0]
	list := &List{Owner: c.rule, Kind: e.Rule.Kind, What: l.what(element), First: l.first(element), Required: e.Required}
	l.program.Lists = append(l.program.Lists, list)
	if l.nullable(element) {
		l.Addf(element.Span, "%s may be empty, so it cannot be the element of a list: put a part in it that must be there, such as the separator", element)
		return list
	}
	list.Indented, list.Sparse = e.Indented, e.Sparse
	if l.ByLines && e == l.rootList() {
		l.program.Statements = list
	}
	inner := context{rule: c.rule, before: c.before, after: l.again(e, c.after), known: list.First}
	follow := l.follow(c.after)
	var guard, separators syntax.KindSet
	if e.Separator != nil {
		separators = e.Separator.Accepts
		list.OtherSeparators = model.Minus(separators, syntax.SetOf(e.Separator.Token.Kind))
	}
	switch {
	case e.Indented:
	case l.closes(follow, list.First.Union(separators), e.Separator == nil && e.Rule.Role.Has(syntax.Statement)):
		list.End = follow
		l.escape(list, element, inner)
		if e.Separator == nil && !l.ByLines {
			// A stray terminator is a mistake in this list, not the end of it.
			terminators := l.terminators(element, map[*model.Rule]bool{})
			guard, list.First = terminators.Union(l.reserved(list.First)), list.First.Union(terminators)
		}
	default:
		l.stop(list, e, c, follow)
	}
	if e.Recover != nil {
		guard = *e.Recover
	}
	inner.known = list.First
	list.Element = l.funcFor(c.rule, "Element", l.expr(element, inner))
	if !isEmpty(guard) {
		list.Element = l.funcFor(c.rule, "Guarded", []Step{{Op: Guarded, Kinds: guard, Func: list.Element}})
	}
	return list
}

// closes reports whether only closing brackets may follow a list, or a list of statements also
// reserved keywords such as "end", and none of its own tokens.
func (l *lowerer) closes(follow, own syntax.KindSet, ofStatements bool) bool {
	closers := l.closers
	if ofStatements {
		closers = closers.Union(l.reserved(follow))
	}
	return !isEmpty(follow) && within(follow, closers) && isEmpty(common(follow, own))
}

// skipRest returns the steps for what a root leaves, if that ends in a block which is used
// elsewhere too. Such a block stops at any stray keyword that may close it there.
func (l *lowerer) skipRest() []Step {
	parts := l.Root().Body.Parts()
	last := parts[len(parts)-1]
	if last.Op != model.Call || len(l.facts[last.Rule].sites) < 2 {
		return nil
	}
	for _, list := range l.program.Lists {
		if list.Owner == last.Rule && l.Description.Info(list.Kind).Role.Has(syntax.Statement) {
			return []Step{{Op: SkipRest, List: list}}
		}
	}
	return nil
}

// stop decides where an open list ends, if what follows it may start as its
// elements do.
func (l *lowerer) stop(list *List, e *model.Expr, c context, follow syntax.KindSet) {
	element := e.Items[0]
	ask := func(part *model.Expr, only syntax.KindSet, c context) *Decision {
		if isEmpty(only) {
			return nil
		}
		d, clash := l.decideOption(l.wayOf(part, e, l.again(e, c.after)), only, 0, c)
		if clash != nil {
			l.Addf(e.Span, "cannot decide whether the list %s goes on at input %s: %s", e, l.example(c, clash), advice)
		}
		if clash != nil || len(d.Cases) == 0 {
			return nil
		}
		c.after = l.again(e, c.after)
		l.probe(d, 0, part, c)
		return d
	}
	if e.Separator != nil {
		next := element
		if e.Rule.Trailing {
			next = &model.Expr{Op: model.Optional, Items: e.Items, Width: 1, TieBreak: model.TieBreak{Prefer: true}}
		}
		later := c
		later.before = append(slices.Clip(c.before), element)
		list.Last = ask(sequenceOf(e.Span, []*model.Expr{e.Separator, next}), common(follow, e.Separator.Accepts), later)
	}
	if e.Separator == nil || !e.Required || e.Rule.Trailing {
		list.Stop = ask(element, common(follow, list.First).Union(l.placed([]*path{l.then(element, nil)})), c)
	}
}

// rootList returns the list that a file ends with, if it does.
func (l *lowerer) rootList() *model.Expr {
	parts := l.Root().Body.Parts()
	last := parts[len(parts)-1]
	if last.Op == model.Call && last.Rule.Shape == model.List {
		last = last.Rule.Body
	}
	if last.Op != model.Repeat {
		return nil
	}
	return last
}

// escape ends a list whose closing bracket is missing before an element of the
// file's own list, where that starts like an element of this list but cannot be
// one. It only improves recovery, so it is left out where it is costly to find.
func (l *lowerer) escape(list *List, element *model.Expr, c context) {
	const allowance = 50_000
	root, overlap := l.rootList(), common(list.First, l.program.Anchors)
	if isEmpty(overlap) || root.Items[0].Symbol() == element.Symbol() || l.spare < budget/2 {
		return
	}
	ways := []way{{path: l.then(element, c.after)}, {path: l.then(root.Items[0], l.again(root, l.end(l.Root())))}}
	var d *Decision
	decide := func() { d, _ = l.decide(question{ways: ways, only: overlap, biased: true}) }
	if l.affords(allowance, decide) && len(d.Cases) > 0 {
		list.Stop, list.Unindented = d, true
	}
}

// terminators returns the line breaks and the punctuation, other than brackets,
// that end a node which e may be.
func (l *lowerer) terminators(e *model.Expr, seen map[*model.Rule]bool) (kinds syntax.KindSet) {
	if l.fuel--; e.Op != model.Call || seen[e.Rule] || e.Rule.Operators != nil {
		return kinds
	}
	seen[e.Rule] = true
	if e.Rule.Shape == model.Union {
		for _, member := range e.Rule.Body.Items {
			kinds = kinds.Union(l.terminators(member, seen))
		}
	}
	parts := e.Rule.Body.Parts()
	last := parts[len(parts)-1]
	if len(parts) > 1 && last.Op == model.Take &&
		(last.Token.Role&^syntax.Statement == syntax.Punctuation || last.Token.IsTerminator()) {
		kinds = kinds.With(last.Token.Kind)
	}
	return kinds
}

// reserved returns the keywords in a set that are never names.
func (l *lowerer) reserved(kinds syntax.KindSet) (keywords syntax.KindSet) {
	for kind := range kinds.All() {
		if token := l.Token(kind); token.Role.Has(syntax.Keyword) && !token.Contextual {
			keywords = keywords.With(kind)
		}
	}
	return keywords
}
