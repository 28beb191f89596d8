package model

import (
	"slices"

	"github.com/holly-syntax/holly/red"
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
		e := a.part.inner()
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
	a.within(a.isName, "a name", func(e *Expr) { e.except = a.kinds() })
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
	return meaning{onPart | onRule, "rule...", func(a attribute) {
		flags := field(&a.rule.Flags)
		if a.place == onPart {
			flags = field(&a.part.Flags)
		}
		for _, arg := range a.args {
			*flags |= a.flagOf(arg)
		}
	}}
}

// flagOf returns the flag that forbids the rule which an argument names.
func (a attribute) flagOf(arg red.Node) uint16 {
	rule := a.ruleNamed(arg)
	if rule.Shape != Node {
		a.Addf(arg.Span(), "@%s takes nodes, and %s is a union or a list", a.name, rule.Name)
	} else if rule.Flag == 0 {
		rule.Flag = a.newFlag(arg.Span())
	}
	return rule.Flag
}

func (r *reader) newFlag(span syntax.Span) uint16 {
	const bits = 16
	if r.flags == bits {
		r.Addf(span, "@without can name at most %d rules in a grammar, less one for each feature and each @allowIf", bits)
		return 0
	}
	r.flags++
	return 1 << (r.flags - 1)
}

// allowIf lets an earlier slot say whether a node is allowed in a part. If it is, the
// contextual keyword that the node starts with is no name there.
func allowIf(a attribute) {
	slot, flags := slices.Index(a.rule.Slots, a.args[0].Text()), &a.part.Flags
	free := slices.Index(flags.Unless[:], Condition{})
	if slot < 0 || slot >= a.part.Slot || free < 0 {
		a.Addf(a.span, "@allowIf names an earlier slot of its node, and a part takes at most %d", len(flags.Unless))
		return
	}
	allowed := Condition{Back: a.part.Slot - slot, Clear: a.flagOf(a.args[1])}
	if word := a.ruleNamed(a.args[1]).Body.Parts()[0].Token; word != nil && word.Contextual {
		if a.Reserved[word.Kind] == 0 {
			a.Reserved[word.Kind] = a.newFlag(a.span)
		}
		allowed.Set, a.words[allowed.Clear] = a.Reserved[word.Kind], a.Reserved[word.Kind]
	}
	flags.Set, flags.Unless[free] = flags.Set|allowed.Clear, allowed
}

// freeWords lets a keyword be a name again wherever the node that starts with it is forbidden.
func (r *reader) freeWords(flags *FlagChange) {
	for flag, word := range r.words {
		if flags.Set&flag != 0 {
			flags.Clear |= word
		}
	}
}

// ofLists returns the meaning of an attribute of a list.
func ofLists(apply func(attribute, *Expr)) meaning {
	return meaning{onPart, "", func(a attribute) {
		a.within(func(e *Expr) bool { return e.Op == Repeat }, "a list", func(e *Expr) { apply(a, e) })
	}}
}

func anyWord(a attribute) {
	a.within(a.isName, "a name", func(e *Expr) { e.AnyWord = true })
}

func (r *reader) isName(e *Expr) bool { return e.Op == Take && e.Token == r.Identifier() }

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
