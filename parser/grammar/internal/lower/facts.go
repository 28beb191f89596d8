package lower

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// facts is what analysis knows of a rule.
type facts struct {
	// body is the rule as analysis sees it. For a union with operators, that
	// is an operand and then any number of operators, with no left recursion.
	body *model.Expr

	// narrows is the union that parses the rule, if the rule starts with that union or
	// is a choice among its members.
	narrows *model.Rule
	members []*model.Expr // of a union with operators

	nullable bool
	size     int            // of its smallest tree, in nodes and tokens
	uses     []*path        // what may follow it
	sites    []site         // its uses in a whole file, the nearest to the root first
	follow   syntax.KindSet // the tokens that those start with
	height   int            // see lowerer.height; zero until it is known
}

const (
	// maxSize bounds the smallest tree of a rule, which recovery may have to
	// make out of nothing.
	maxSize = 10_000
	endless = 1 << 29
)

func (l *lowerer) findBodies() {
	for _, rule := range l.Rules {
		l.facts[rule] = &facts{body: rule.Body, size: endless}
	}
	for _, rule := range l.Rules {
		if rule.Operators != nil {
			l.splitOperators(rule)
		}
	}
	l.narrowUnions()
}

// findPositions finds the tokens whose place on their line may matter, and those that may be split.
func (l *lowerer) findPositions() {
	l.closers = l.withRole(syntax.Close).With(syntax.EOF)
	for _, rule := range l.Rules {
		rule.Body.Walk(func(e *model.Expr) {
			if e.Reading.Mode == "" && e.Op == model.Take && e.Token.Text != "" {
				l.splittable = l.splittable.Union(e.Reading.Instead)
			}
			if e.Implied {
				l.implied = l.implied.Union(e.Accepts)
			}
			if e.Position == model.Anywhere {
				return
			}
			l.positioned = l.positioned.Union(l.first(e))
			if l.nullable(e) {
				l.Addf(e.Span, "%s may be empty, so it has no place on a line: put the attribute on its parts", e)
			}
		})
	}
}

func (l *lowerer) withBodies() []*model.Rule {
	return slices.DeleteFunc(slices.Clone(l.Rules), func(r *model.Rule) bool { return r.Implicit })
}

// measure finds which rules may be empty, and how small each may be.
func (l *lowerer) measure() {
	rules := l.withBodies()
	for changed := true; changed; {
		changed = false
		slices.Reverse(rules)
		for _, rule := range rules {
			f := l.facts[rule]
			nullable, size := l.nullable(f.body), l.size(f.body)
			changed = changed || nullable != f.nullable || size != f.size
			f.nullable, f.size = nullable, size
		}
	}
}

func (l *lowerer) nullable(e *model.Expr) bool {
	switch e.Op {
	case model.Take:
		return false
	case model.Call:
		return l.facts[e.Rule].nullable
	case model.Sequence:
		return !e.Required && !slices.ContainsFunc(e.Items, func(item *model.Expr) bool { return !l.nullable(item) })
	case model.OneOf, model.Choice, model.Fork:
		return slices.ContainsFunc(e.Items, l.nullable)
	default:
		return !e.Required
	}
}

// size returns the size of the smallest tree of e, which is endless if it has
// none and maxSize+1 for any that is too large.
func (l *lowerer) size(e *model.Expr) int {
	total := 0
	switch {
	case e.Op == model.Call:
		total = l.facts[e.Rule].size + 1
	case e.Op == model.Sequence:
		for _, item := range e.Items {
			total = min(total+l.size(item), endless)
		}
	case e.Op == model.OneOf || e.Op == model.Choice || e.Op == model.Fork:
		_, total = l.smallest(e.Items)
	case e.Op == model.Repeat && e.Required:
		total = l.size(e.Items[0])
	case e.Op != model.Optional:
		total = 1
	}
	if total >= endless {
		return endless
	}
	return min(total, maxSize+1)
}

func (l *lowerer) smallest(items []*model.Expr) (index, size int) {
	size = endless
	for i, item := range items {
		if s := l.size(item); s < size {
			index, size = i, s
		}
	}
	return index, size
}

func (l *lowerer) checkSizes() {
	for _, rule := range l.withBodies() {
		if size := l.facts[rule].size; size == endless {
			l.Addf(rule.Span, "%s can never end: every way through it needs a rule that never ends", rule.Name)
		} else if size > maxSize {
			l.Addf(rule.Span, "the smallest %s has more than the limit of %d nodes", rule.Name, maxSize)
		}
	}
}

// leading returns the items of e with which it may start.
func (l *lowerer) leading(e *model.Expr) []*model.Expr {
	for i, item := range e.Items {
		if e.Op == model.Sequence && !l.nullable(item) {
			return e.Items[:i+1]
		}
	}
	return e.Items
}

func (l *lowerer) findLeftRecursion() {
	var (
		open  []*model.Rule
		seen  = map[*model.Rule]bool{}
		visit func(*model.Expr)
	)
	visit = func(e *model.Expr) {
		for _, item := range l.leading(e) {
			visit(item)
		}
		if e.Op != model.Call {
			return
		}
		if !seen[e.Rule] {
			seen[e.Rule], open = true, append(open, e.Rule)
			visit(l.facts[e.Rule].body)
			open = open[:len(open)-1]
		} else if i := slices.Index(open, e.Rule); i >= 0 {
			var names []string
			for _, rule := range open[i:] {
				names = append(names, rule.Name)
			}
			l.Addf(e.Span, `left recursion: %s starts with %s; use a list, or declare "operators"`, strings.Join(names, " starts with "), e.Rule.Name)
		}
	}
	for _, rule := range l.withBodies() {
		visit(&model.Expr{Op: model.Call, Rule: rule})
	}
}

// first returns the tokens with which e may start.
func (l *lowerer) first(e *model.Expr) syntax.KindSet {
	if e.Op == model.Take {
		return e.Accepts
	}
	kinds, known := l.firsts[e]
	if !known {
		if e.Op == model.More && e.Items[0].Separator != nil {
			return e.Items[0].Separator.Accepts
		}
		if e.Op == model.Call {
			kinds = l.first(l.facts[e.Rule].body)
		}
		if e.Sparse && e.Separator != nil {
			kinds = e.Separator.Accepts
		}
		if e.Indented {
			kinds = syntax.SetOf(l.Terminator)
		}
		for _, item := range l.leading(e) {
			kinds = kinds.Union(l.first(item))
		}
		l.firsts[e] = kinds
	}
	return kinds
}

// findUses finds the rules that a parse can reach, and what may follow each.
func (l *lowerer) findUses() {
	seen := map[*model.Rule]bool{}
	use := func(rule *model.Rule, after *path) {
		if l.facts[rule].uses = append(l.facts[rule].uses, after); !seen[rule] {
			seen[rule], l.reachable = true, append(l.reachable, rule)
		}
	}
	var visit func(*model.Expr, site)
	visit = func(e *model.Expr, s site) {
		if e.Continues {
			l.continued = append(l.continued, s.after)
		}
		switch e.Op {
		case model.Call:
			use(e.Rule, s.after)
			l.facts[e.Rule].sites = append(l.facts[e.Rule].sites, s)
		case model.Sequence:
			for i, next := range l.afters(e.Items, s.after) {
				before := sequenceOf(e.Span, s.before)
				visit(e.Items[i], site{[]*model.Expr{before, {Op: model.Sequence, Items: e.Items[:i]}}, next})
			}
		case model.Repeat:
			visit(e.Items[0], site{s.before, l.again(e, s.after)})
		default:
			for _, item := range e.Items {
				visit(item, s)
			}
		}
	}
	eof := l.then(&model.Expr{Op: model.Take, Token: new(model.Token), Accepts: syntax.SetOf(syntax.EOF)}, nil)
	l.facts[l.Root()].sites = []site{{after: eof}}
	for _, rule := range append([]*model.Rule{l.Root()}, l.Fragments...) {
		use(rule, eof)
	}
	for i := 0; i < len(l.reachable); i++ { //nolint:intrange // it grows
		visit(l.facts[l.reachable[i]].body, site{after: l.end(l.reachable[i])})
	}
	for _, rule := range l.reachable { // operators have lists and unions too
		for _, member := range l.facts[rule].members {
			if startsWith(member, rule) && !seen[member.Rule] {
				l.reachable = append(l.reachable, member.Rule)
			}
		}
	}
	for _, rule := range l.fragments() {
		use(rule, eof)
	}
}

func isEmpty(s syntax.KindSet) bool { return s == syntax.KindSet{} }

func within(s, t syntax.KindSet) bool { return isEmpty(model.Minus(s, t)) }

func common(s, t syntax.KindSet) syntax.KindSet { return model.Minus(s, model.Minus(s, t)) }

// lowest returns the lowest kind of a set that is not empty.
func lowest(s syntax.KindSet) syntax.Kind {
	for kind := range s.All() {
		return kind
	}
	return syntax.None
}
