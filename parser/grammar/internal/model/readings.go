package model

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the attributes by which a part of a rule directs the lexer.

// ofModes returns the meaning of an attribute about modes, which a form or a part may have.
func ofModes(params string, onForm func(attribute, *Form), onReading func(attribute, *parser.Reading)) meaning {
	return meaning{onTokens | onPart, params, func(a attribute) {
		for _, arg := range a.args {
			i := slices.IndexFunc(a.Modes, func(m lexer.Mode) bool { return m.Name == arg.Text() })
			if i < 0 && arg.Text() != lexer.Main {
				names := append(Map(a.Modes, func(m lexer.Mode) string { return m.Name }), lexer.Main)
				a.Addf(arg.Span(), "no mode is named %s: there is only %s", arg.Text(), Listed(names, "and"))
				return
			}
			if i >= 0 && a.place == onPart {
				a.Modes[i].ByParser = true
			}
		}
		for _, f := range a.forms {
			onForm(a, f)
		}
		if a.place == onPart {
			onReading(a, &a.reread().Reading)
		}
	}}
}

// reread returns the token that is all of a part.
func (a attribute) reread() *Expr {
	e := a.part.inner()
	if e.Op != Take {
		a.Addf(a.span, "in a rule, @%s follows one token; "+
			"for more, put @push on the token before them, and @pop on the last", a.name)
		return &Expr{Token: new(Token)}
	}
	a.Rereads, e.Reading.Kind = true, e.Token.Kind
	return e
}

func readIn(a attribute, r *parser.Reading) {
	r.Mode = a.args[0].Text()
	if len(a.args) > 1 {
		a.Addf(a.span, "a part is read in one mode")
	}
}

func split(a attribute) {
	e := a.reread()
	e.splits = true
	if e.Token.Text == "" && e.Token.Name != "" {
		a.Addf(a.span, "@split belongs to a token with one spelling")
	}
}

// firstReadings returns the other tokens that the lexer may give where a part wants its own.
func (r *reader) firstReadings(e *Expr) (kinds syntax.KindSet) {
	if e.Reading.Mode != "" {
		kinds = kinds.With(syntax.Unknown)
	}
	for _, token := range r.Tokens {
		switch {
		case token.Trivia || token == e.Token:
		case e.splits && e.Token.Text != "" && strings.HasPrefix(token.Text, e.Token.Text),
			e.Reading.Mode != "" && r.startAlike(token, e.Token):
			kinds = kinds.With(token.Kind)
		}
	}
	return kinds
}

func (r *reader) startAlike(a, b *Token) bool {
	for _, t := range []*Token{a, b} {
		if l := r.lexer(); t.starts == nil && l != nil {
			t.starts = []byte(l.Starts(t.Kind))
		}
	}
	return slices.ContainsFunc(a.starts, func(c byte) bool { return slices.Contains(b.starts, c) })
}
