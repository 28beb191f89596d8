package model

import "github.com/holly-syntax/holly/syntax"

// A GoFunc is a use of a Go function that the grammar's user must supply.
type GoFunc struct {
	Name string
	Role FuncRole
	Span syntax.Span
	Form *Form // nil for one that the parser calls
}

// A FuncRole is what a GoFunc is for.
type FuncRole uint8

// The roles, which are named after the fields of grammar.Funcs.
const (
	MatchFunc FuncRole = iota
	ThenFunc
	CheckFunc
	ValueFunc
	ParseFunc
	WhenFunc
	CheckNodeFunc
	NamesFunc // a value of parser.NameHooks
	EditsFunc // a value of parser.EditRules
)

// GoFuncs returns the uses of all functions but those that come with holly.
func (g *Grammar) GoFuncs() (all []GoFunc) {
	add := func(name string, role FuncRole, span syntax.Span, form *Form) {
		if name != "" && Matchers[name] == nil && Thens[name] == nil && (role != ValueFunc || Decoders[name] == nil) {
			all = append(all, GoFunc{name, role, span, form})
		}
	}
	add(g.NameHooks, NamesFunc, g.Span, nil)
	add(g.EditRules, EditsFunc, g.Span, nil)
	_, forms := g.Spec()
	for _, f := range forms {
		add(f.Funcs.Match, MatchFunc, f.Span, f)
		add(f.Funcs.Then, ThenFunc, f.Span, f)
		add(f.Funcs.Check, CheckFunc, f.Span, f)
		add(f.Funcs.Value, ValueFunc, f.Span, f)
	}
	for _, rule := range g.Rules {
		add(rule.Parse, ParseFunc, rule.Span, nil)
		add(rule.Check, CheckNodeFunc, rule.Span, nil)
		rule.Body.Walk(func(e *Expr) { add(e.When, WhenFunc, e.Span, nil) })
	}
	return all
}
