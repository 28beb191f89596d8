package lower

import (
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
	inner := context{rule: c.rule, before: c.before, after: l.again(e, c.after), known: list.First}
	follow := l.follow(c.after)
	var guard syntax.KindSet
	if l.closes(follow, list.First, e.Separator) {
		list.End = follow
		l.escape(list, element, inner)
		if e.Separator == nil {
			// A stray terminator is a mistake in this list, not the end of it.
			terminators := l.terminators(element, map[*model.Rule]bool{})
			guard, list.First = terminators.Union(l.reserved(list.First)), list.First.Union(terminators)
		}
	} else if !e.Prefer {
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

func (l *lowerer) closes(follow, first syntax.KindSet, separator *model.Token) bool {
	for kind := range follow.All() {
		if kind != syntax.EOF && !l.Token(kind).Role.Has(syntax.Close) || first.Has(kind) || separator != nil && separator.Kind == kind {
			return false
		}
	}
	return !isEmpty(follow)
}

// stop decides where an open list ends, if what follows it may start as its
// elements do.
func (l *lowerer) stop(list *List, e *model.Expr, c context, follow syntax.KindSet) {
	const message = "cannot decide whether the list %s goes on at input %s: mark it @prefer to go on wherever it can"
	if e.Separator != nil && follow.Has(e.Separator.Kind) {
		c.before = append(c.before[:len(c.before):len(c.before)], e.Items[0])
		l.Addf(e.Span, message, e, l.example(c, &conflict{input: []syntax.Kind{e.Separator.Kind}}))
	}
	overlap := common(follow, list.First)
	if isEmpty(overlap) || e.Separator != nil && e.Required && !e.Rule.Trailing {
		return
	}
	d, clash := l.decide(question{ways: []way{{path: l.then(e.Items[0], l.again(e, c.after))}, {path: c.after}}, only: overlap})
	if list.Stop = d; clash != nil {
		l.Addf(e.Span, message, e, l.example(c, clash))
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
	if isEmpty(overlap) || root.Items[0].Symbol() == element.Symbol() || l.fuel < budget/2 {
		return
	}
	ways := []way{{path: l.then(element, c.after)}, {path: l.then(root.Items[0], l.again(root, l.end(l.Root())))}}
	saved := l.fuel - allowance
	l.fuel = allowance
	if d, _ := l.decide(question{ways: ways, only: overlap, biased: true}); l.fuel > 0 && len(d.Cases) > 0 {
		list.Stop, list.Unindented = d, true
	}
	l.fuel += saved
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
