package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/parser/grammar/internal/notation"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func (r *reader) defineRule(rule *Rule, body *Expr) {
	rule.Body = body
	switch {
	case rule == r.Root() || body.Label != "":
	case body.Op == OneOf:
		rule.Shape = Union
	case body.Op == Repeat:
		rule.Shape, rule.KindInfo, body.Rule = List, listInfo(rule.Name, body), rule
	}
	rule.Body.Walk(func(e *Expr) {
		if e.Op == Repeat && e.Rule != rule && e.Items[0].Symbol() != nil {
			e.Rule = r.listOf(rule, e)
		}
	})
}

func (r *reader) choice(rule *Rule, alternatives red.Node, depth int) *Expr {
	choice := &Expr{Op: OneOf, Span: alternatives.Span()}
	for alternative := range alternatives.Elements() {
		e := &Expr{Op: Sequence, Span: alternative.Span()}
		for part := range alternative.Field("parts").Elements() {
			e.Items = append(e.Items, r.readPart(rule, part, depth))
		}
		if len(e.Items) == 1 {
			e = e.Items[0]
		}
		if e.Label != "" || e.Op != Take && e.Op != Call {
			choice.Op = Choice
		}
		choice.Items = append(choice.Items, e)
	}
	if len(choice.Items) == 1 {
		return choice.Items[0]
	}
	return choice
}

func (r *reader) readPart(rule *Rule, part red.Node, depth int) *Expr {
	if r.parts++; r.parts == maxParts+1 {
		r.exceed(part.Span(), "the rules have more than the limit of %d parts", maxParts)
	}
	var e *Expr
	quantifier, separator := part.Field("quantifier").Text(), part.Field("separator")
	if quantifier == "*" || quantifier == "+" {
		e = r.repeat(r.element(rule, part, depth), part)
	} else {
		e = r.atom(rule, part.Field("atom"), depth)
	}
	if separator.Exists() && quantifier != "*" && quantifier != "+" {
		r.Addf(separator.Span(), `a separator belongs to a list: put "*" or "+" before it`)
	}
	if label := part.Field("label").Field("name"); label.Exists() {
		if e.Label != "" || e.Op == Sequence || e.Op == Choice || e.Op == Optional {
			r.Addf(label.Span(), "a label names one slot: label the parts of the group, or make it a rule")
		}
		if e.Label = label.Text(); e.Label[0] < 'a' || e.Label[0] > 'z' {
			r.Addf(label.Span(), "a label starts with a small letter, and %s does not", e.Label)
		}
	}
	if quantifier == "?" {
		e = &Expr{Op: Optional, Span: part.Span(), Items: []*Expr{e}}
	}
	r.postpone(part, target{place: onPart, symbol: &rule.Symbol, rule: rule, part: e})
	return e
}

func (r *reader) atom(rule *Rule, atom red.Node, depth int) *Expr {
	e := &Expr{Op: Take, Span: atom.Span()}
	switch isGroup := atom.Kind() == notation.KindGroup; {
	case isGroup && depth == maxNesting:
		r.exceed(atom.FirstToken().Span(), "groups are nested deeper than the limit of %d", maxNesting)
	case isGroup:
		return r.choice(rule, atom.Field("alternatives"), depth+1)
	case r.rules[atom.Text()] == r.Root():
		r.Addf(e.Span, "%s is the first rule, which stands for a whole file, so no rule can use it", atom.Text())
		e.Token = r.undefinedToken(atom)
	case r.rules[atom.Text()] != nil && !r.rules[atom.Text()].Implicit && !r.rules[atom.Text()].isGroup:
		e.Op, e.Rule = Call, r.rules[atom.Text()]
	case r.rules[atom.Text()] != nil:
		r.Addf(e.Span, "%s is not defined", atom.Text())
		e.Token = r.undefinedToken(atom)
	default:
		e.Token = r.tokenOf(atom)
	}
	return e
}

// element returns what a part repeats. A group becomes a rule of its own, named after the rule
// that has it and its label.
func (r *reader) element(owner *Rule, part red.Node, depth int) *Expr {
	atom := part.Field("atom")
	if isOneTerm(atom) || depth == maxNesting {
		return r.atom(owner, atom, depth)
	}
	base := owner.Name + Capitalize(cmp.Or(part.Field("label").Field("name").Text(), "item"))
	name := base
	for i := 2; r.taken(name); i++ {
		name = base + strconv.Itoa(i)
	}
	rule := r.addRule(Symbol{KindInfo: syntax.KindInfo{Name: name}, Span: atom.Span()})
	r.defineRule(rule, r.atom(rule, atom, depth))
	rule.isGroup = true
	return &Expr{Op: Call, Span: atom.Span(), Rule: rule}
}

// isOneTerm reports whether an atom is a name or a string, in any number of parentheses.
func isOneTerm(atom red.Node) bool {
	for atom.Kind() == notation.KindGroup {
		part := atom.Field("alternatives").FirstChild().Field("parts").FirstChild()
		if part.Span() != atom.Field("alternatives").Span() || part.Field("label").Exists() ||
			part.Field("quantifier").Exists() {
			return false
		}
		atom = part.Field("atom")
	}
	return true
}

// repeat returns the list of element that part describes. Until the list has a
// kind, its Rule only says whether the separator may trail.
func (r *reader) repeat(element *Expr, part red.Node) *Expr {
	e := &Expr{Op: Repeat, Span: part.Span(), Items: []*Expr{element}, Rule: new(Rule)}
	e.Required = part.Field("quantifier").Text() == "+"
	if separator := part.Field("separator"); separator.Exists() {
		e.Separator, e.Rule.Trailing = r.separator(separator.Field("token")), separator.Field("mark").Text() == "%%"
	}
	return e
}

// separator returns a Take of the first of a list's separators, for which the others pass.
func (r *reader) separator(atom red.Node) *Expr {
	choices := r.tokensIn(atom)
	e := &Expr{Op: Take, Span: atom.Span(), Token: choices[0][0]}
	for _, tokens := range choices {
		e.Accepts = e.Accepts.With(min(tokens[0].Kind, syntax.MaxTokenKind))
		if len(choices) > 1 {
			e.Items = append(e.Items, &Expr{Op: Take, Token: tokens[0]})
		}
		if len(tokens) > 1 {
			r.Addf(atom.Span(), `a separator is one token, or a choice such as ("," | ";")`)
		}
	}
	return e
}

func listInfo(name string, list *Expr) syntax.KindInfo {
	info := syntax.KindInfo{Name: name, Role: syntax.List, Trailing: list.Rule.Trailing}
	if list.Separator != nil {
		info.Separator = list.Separator.Token.Kind
	}
	return info
}

// listOf returns the kind of a list that has no rule of its own. Lists of the
// same elements and separator share one, which is named after the element.
func (r *reader) listOf(owner *Rule, list *Expr) *Rule {
	element := list.Items[0].Symbol()
	for _, prefix := range []string{"", owner.Name} {
		info := listInfo(prefix+element.Name+"List", list)
		switch rule := r.rules[info.Name]; {
		case !r.taken(info.Name):
			rule = r.addRule(Symbol{KindInfo: info, Span: list.Span, Implicit: true})
			rule.Shape, rule.Body = List, list
			return rule
		case rule != nil && rule.Implicit && rule.Body.Items[0].Symbol() == element &&
			rule.Separator == info.Separator && rule.Trailing == info.Trailing:
			return rule
		}
	}
	r.Addf(list.Span, "the name %sList is taken, so this list needs one: make it a rule of its own", element.Name)
	return list.Rule
}

// number gives each rule its kind, and each part of a node its slot.
func (r *reader) number(red.Node) {
	kind := syntax.FirstKind + syntax.Kind(len(r.Tokens))
	for _, rule := range r.Rules {
		if rule.Shape != Union {
			rule.Kind = kind
			kind++
		}
		if rule.Shape == Node {
			rule.addSlots(rule.Body, false)
			r.nameSlots(rule)
		}
		if len(rule.Parts) > maxSlots {
			r.exceed(rule.Span, "%s has more than the limit of %d slots", rule.Name, maxSlots)
		}
	}
}

func (r *Rule) addSlots(e *Expr, optional bool) {
	e.Slot = len(r.Parts)
	if e.Op == Sequence || e.Op == Choice || e.Op == Optional {
		for _, item := range e.Items {
			r.addSlots(item, optional || e.Op != Sequence)
		}
	} else {
		r.Parts = append(r.Parts, Slot{e.Label, e, optional})
		e.Walk(func(below *Expr) { below.Slot, below.Width = e.Slot, 1 })
	}
	e.Width = len(r.Parts) - e.Slot
}

// eofSlot is the name of the last slot of a root.
const eofSlot = "eof"

// nameSlots names a part with no label after what it holds, with a number if
// that name is taken.
func (r *reader) nameSlots(rule *Rule) {
	taken := map[string]bool{eofSlot: rule == r.Root()}
	for _, part := range rule.Parts {
		if taken[part.Name] {
			r.Addf(part.Expr.Span, "%s already has a slot named %s", rule.Name, part.Name)
		}
		taken[part.Name] = part.Name != ""
	}
	counts := map[string]int{}
	for i := range rule.Parts {
		part := &rule.Parts[i]
		if part.Name == "" {
			base := "choice"
			if s := part.Expr.Symbol(); s != nil {
				base = Uncapitalize(s.Name)
			}
			for part.Name = base; taken[part.Name]; part.Name = base + strconv.Itoa(counts[base]+1) {
				counts[base]++
			}
			taken[part.Name] = true
		}
		rule.Slots = append(rule.Slots, part.Name)
	}
	if rule == r.Root() {
		rule.Slots = append(rule.Slots, eofSlot)
	}
	rule.Slots = slices.Clip(rule.Slots)
}
