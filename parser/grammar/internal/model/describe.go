package model

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// describe adds to each kind what follows from the rules, and gathers the kinds
// into the description. What attributes say is there already.
func (r *reader) describe(red.Node) {
	for _, brackets := range []string{"()", "[]", "{}"} {
		open, closer := r.literals[brackets[:1]], r.literals[brackets[1:]]
		if open != nil && closer != nil && open != closer && open.Pair == syntax.None {
			pair(open, closer)
			closer.Pair = open.Kind
		}
	}
	for _, rule := range r.Rules {
		for _, op := range rule.Operators {
			op.describe()
		}
	}
	r.markStatements()
	r.Description = &syntax.Description{Name: r.Name, Kinds: make([]syntax.KindInfo, syntax.FirstKind)}
	r.Description.Builtins = r.builtins
	var contextual, words syntax.KindSet
	for _, token := range r.Tokens {
		r.finishToken(token)
		if token.Label == "" && token.Text == "" {
			token.Label = wordsOf(token.Name)
		}
		if token.isWord() {
			words = words.With(token.Kind)
		}
		if token.Contextual {
			contextual = contextual.With(token.Kind)
		}
		r.Description.Kinds = append(r.Description.Kinds, token.KindInfo)
	}
	r.flagTerminators()
	r.TerminatorAfter = r.impliedAfter(contextual)
	name := r.Identifier()
	for _, rule := range r.Rules {
		if rule.Label == "" {
			rule.Label = wordsOf(rule.Name)
		}
		if rule.Shape != Union {
			r.Description.Kinds = append(r.Description.Kinds, rule.KindInfo)
		}
		r.freeWords(&rule.Flags)
		rule.Body.Walk(func(e *Expr) {
			r.freeWords(&e.Flags)
			if e.Op == Take {
				e.Accepts = syntax.SetOf(e.Token.Kind)
			}
			if e.Op == Take && e.Token == name {
				e.Accepts = e.Accepts.Union(Minus(contextual, e.except))
			}
			if e.AnyWord {
				e.Accepts = e.Accepts.Union(Minus(words, e.except))
			}
			if e.Reading.Kind != syntax.None {
				e.Accepts = e.Accepts.Union(r.firstReadings(e))
				e.Reading.Instead = Minus(e.Accepts, syntax.SetOf(e.Token.Kind))
			}
		})
	}
}

// pair makes two tokens brackets. One closer may serve several openers, and
// then it is paired with the first.
func pair(open, closer *Token) {
	open.Role, open.Pair = open.Role|syntax.Open, closer.Kind
	if closer.Role |= syntax.Close; closer.Pair == syntax.None {
		closer.Pair = open.Kind
	}
}

// Minus returns the kinds of s that are not in t.
func Minus(s, t syntax.KindSet) syntax.KindSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}
