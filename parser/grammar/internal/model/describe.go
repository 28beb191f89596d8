package model

import (
	"github.com/holly-syntax/holly/parser"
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
	var contextual syntax.KindSet
	for _, token := range r.Tokens {
		r.finishToken(token)
		if token.Label == "" && token.Text == "" {
			token.Label = wordsOf(token.Name)
		}
		if token.Contextual {
			contextual = contextual.With(token.Kind)
		}
		r.Description.Kinds = append(r.Description.Kinds, token.KindInfo)
	}
	r.flagTerminators()
	name := r.identifier()
	for _, rule := range r.Rules {
		if rule.Label == "" {
			rule.Label = wordsOf(rule.Name)
		}
		if rule.Shape != Union {
			r.Description.Kinds = append(r.Description.Kinds, rule.KindInfo)
		}
		rule.Body.Walk(func(e *Expr) {
			if e.Op == Take {
				e.Accepts = syntax.SetOf(e.Token.Kind)
			}
			if e.Op == Take && e.Token == name {
				e.Accepts = e.Accepts.Union(Minus(contextual, e.except))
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

func (op Operator) describe() {
	token := op.Token
	switch op.Fixity {
	case parser.Prefix:
		token.Prefix = op.Level
	case parser.Postfix:
		token.Postfix = op.Level
	case parser.Left, parser.Right:
		token.Infix, token.RightAssociative = op.Level, op.Fixity == parser.Right
	}
	if token.Text != "" && !isWord(token.Text) && token.Pair == syntax.None {
		token.Role |= syntax.Operator
	}
}

// Minus returns the kinds of s that are not in t.
func Minus(s, t syntax.KindSet) syntax.KindSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}
