package model

import (
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// This file has the attributes that steer the parser.

// tieBreak returns the meaning of an attribute that settles what lookahead leaves open.
func tieBreak(params string, apply func(attribute)) meaning {
	return meaning{onPart, params, func(a attribute) {
		decides := a.part.Op == Optional || a.part.Op == Repeat
		a.rule.Body.Walk(func(e *Expr) {
			decides = decides || (e.Op == OneOf || e.Op == Choice) && slices.Contains(e.Items, a.part)
		})
		if !decides {
			a.Addf(a.span, "@%s belongs to an alternative, an option or a list: "+
				"put parentheses around an alternative of several parts", a.name)
		}
		before := a.part.TieBreak
		apply(a)
		if before != (TieBreak{}) && before != a.part.TieBreak {
			a.Addf(a.span, "a part takes only one of @try, @prefer, @greedy and @when")
		}
	}}
}

// placed returns the meaning of an attribute that says where a part's first token must stand.
func placed(position Position) meaning {
	return meaning{onPart, "", func(a attribute) {
		e := a.part
		for e.Op == Optional || e.Op == Repeat {
			e = e.Items[0]
		}
		e.Position = max(e.Position, position)
		if position == Touching && a.rule.Shape == Node && a.part.Op != Repeat {
			hintSlots(a, syntax.NoSpaceBefore)
		}
	}}
}

func required(a attribute) {
	if a.part.Op != Sequence {
		a.Addf(a.span, "@required belongs to a group of optional parts")
		return
	}
	a.part.Required = true
}

func except(a attribute) {
	for _, arg := range a.args {
		if !a.knownToken(arg).Contextual {
			a.Addf(arg.Span(), "%s is not a contextual keyword, so it is no name anyway", arg.Text())
		}
	}
	isName := func(e *Expr) bool { return e.Op == Take && e.Token == a.identifier() }
	a.within(isName, "a name", func(e *Expr) { e.except = a.kinds() })
}

func recoverAt(a attribute) {
	a.within(func(e *Expr) bool { return e.Op == Repeat }, "a list", func(e *Expr) { e.Recover = new(a.kinds()) })
}

func from(a attribute) {
	token := a.knownToken(a.args[0])
	hasOperators := func(e *Expr) bool { return e.Op == Call && e.Rule.Operators != nil }
	a.within(hasOperators, "a union with operators", func(e *Expr) {
		e.From = e.Rule.LevelOf(token)
		if e.From == 0 {
			a.Addf(a.args[0].Span(), "%s is not an operator of %s", token, e.Rule.Name)
		}
	})
}

// flagging returns the meaning of an attribute that sets or clears the flags of some nodes.
func flagging(field func(*FlagChange) *uint16) meaning {
	const bits = 16
	return meaning{onPart | onRule, "rule...", func(a attribute) {
		flags := field(&a.rule.Flags)
		if a.place == onPart {
			flags = field(&a.part.Flags)
		}
		for _, arg := range a.args {
			switch rule := a.ruleNamed(arg); {
			case rule.Shape != Node:
				a.Addf(arg.Span(), "@%s takes nodes, and %s is a union or a list", a.name, rule.Name)
			case rule.Flag == 0 && a.flags == bits:
				a.Addf(arg.Span(), "@without can name at most %d rules in a grammar", bits)
			case rule.Flag == 0:
				rule.Flag = 1 << a.flags
				a.flags++
				fallthrough
			default:
				*flags |= rule.Flag
			}
		}
	}}
}

// implied is for a terminator that a line break stands for: in one part, or on a token, after
// some others wherever they stand.
func implied(a attribute) {
	switch {
	case a.place == onPart && len(a.args) == 0 && a.part.Op == Take:
		a.part.Implied = true
	case a.place == onPart:
		a.Addf(a.span, "in a rule, @implied follows one token that is not optional, and takes no arguments")
	case len(a.args) == 0:
		a.Addf(a.span, "on a token, @implied lists those after which a line break stands for it")
	case a.Terminator != syntax.None && a.Terminator != a.token.Kind:
		a.Addf(a.span, "a line break can stand for only one token")
	default:
		a.Terminator, a.TerminatorAfter = a.token.Kind, a.TerminatorAfter.Union(a.kinds()).With(syntax.Hole)
	}
}

func parseBy(a attribute) {
	if a.rule.Operators != nil {
		a.Addf(a.span, "%s has operators, which parse it: put @parse on one of its members", a.rule.Name)
	}
	a.rule.Parse = a.args[0].Text()
}

func check(a attribute) {
	if a.place == onRule {
		a.rule.Check = a.args[0].Text()
		if a.rule == a.Root() {
			a.Addf(a.span, "the first rule cannot have a @check: put it on a rule below")
		}
	}
	for _, f := range a.forms {
		f.Funcs.Check = a.args[0].Text()
	}
}
