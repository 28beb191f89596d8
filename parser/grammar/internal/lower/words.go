package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// maxListed is the most things that a diagnostic says were expected.
const maxListed = 8

// what returns how a diagnostic says that e was expected.
func (l *lowerer) what(e *model.Expr) string {
	var (
		labels []string
		visit  func(*model.Expr)
	)
	visit = func(e *model.Expr) {
		label := ""
		switch e.Op {
		case model.Take:
			label = l.Description.Label(e.Token.Kind)
		case model.Call:
			label = e.Rule.Label
		case model.More:
			if e.Items[0].Separator != nil {
				visit(e.Items[0].Separator)
				return
			}
		}
		if label != "" && len(labels) <= maxListed && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		for _, item := range l.leading(e) {
			visit(item)
		}
	}
	if visit(e); len(labels) > maxListed {
		labels[maxListed] = "the like"
	}
	return model.Listed(labels, "or")
}

// whatOf is what for a set of tokens, within a rule.
func (l *lowerer) whatOf(kinds syntax.KindSet, rule *model.Rule) string {
	var labels []string
	for kind := range kinds.All() {
		if kind != syntax.EOF || !l.ByLines { // only a fragment ends so
			labels = append(labels, l.Description.Label(kind))
		}
	}
	if len(labels) > maxListed {
		return "the rest of the " + rule.Label
	}
	return model.Listed(labels, "or")
}

// shortest appends the tokens of the smallest tree of e.
func (l *lowerer) shortest(e *model.Expr, tokens []syntax.Kind) []syntax.Kind {
	switch {
	case e.Op == model.Take:
		return append(tokens, e.Token.Kind)
	case e.Op == model.Call && e.Rule.Shape == model.Node:
		return l.shortest(e.Rule.Body, tokens)
	case e.Op == model.Call:
		return l.shortest(l.facts[e.Rule].body, tokens)
	case e.Op == model.OneOf || e.Op == model.Choice || e.Op == model.Fork:
		i, _ := l.smallest(e.Items)
		return l.shortest(e.Items[i], tokens)
	case e.Op == model.Sequence || e.Required:
		for _, item := range e.Items {
			tokens = l.shortest(item, tokens)
		}
	}
	return tokens
}

// example returns input on which a decision fails: the rule up to there, a dot,
// and the tokens that do not decide it.
func (l *lowerer) example(c context, clash *conflict) string {
	const most = 12
	var before []syntax.Kind
	for _, e := range c.before[max(len(c.before)-most, 0):] {
		before = l.shortest(e, before)
	}
	text := l.spell(clash.input)
	if start := l.spell(before[max(len(before)-most, 0):]); start != "" && text != "" {
		text = start + " • " + text
	} else {
		text = start + text
	}
	return "`" + text + "`"
}

// spell returns tokens as text.
func (l *lowerer) spell(kinds []syntax.Kind) string {
	var words []string
	for _, kind := range kinds {
		if kind != syntax.EOF {
			token := l.Token(kind)
			words = append(words, cmp.Or(strings.TrimSpace(l.samples[kind]), token.Spelling(), token.Name))
		}
	}
	return strings.Join(words, " ")
}
