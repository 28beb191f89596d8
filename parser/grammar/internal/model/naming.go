package model

import "github.com/holly-syntax/holly/syntax"

// naming returns what the token or rule of an attribute has to do with names.
func (a attribute) naming() *syntax.Naming {
	if a.rule != nil && a.rule.Shape == Union {
		a.Addf(a.span, "@%s needs a node, and %s is a union", a.name, a.rule.Name)
	}
	if a.symbol.Naming == nil {
		a.symbol.Naming = new(syntax.Naming)
	}
	return a.symbol.Naming
}

// ofScope returns the meaning of an attribute that makes a rule open a scope.
func ofScope(params string, apply func(attribute, *syntax.Scope)) meaning {
	return meaning{onRule, params, func(a attribute) {
		naming := a.naming()
		if naming.Scope == nil {
			naming.Scope = new(syntax.Scope)
		}
		apply(a, naming.Scope)
	}}
}

// ofSlots returns the meaning of an attribute that is about the slots of a part.
func ofSlots(params string, apply func(attribute, *syntax.SlotNaming)) meaning {
	return meaning{onPart, params, func(a attribute) {
		if a.rule.Shape != Node {
			a.Addf(a.span, "@%s needs a slot, and %s is a union or a list: put it on the token, or where %[2]s is used",
				a.name, a.rule.Name)
			return
		}
		naming := a.naming()
		if naming.Slots == nil {
			naming.Slots = make([]syntax.SlotNaming, len(a.symbol.Slots))
		}
		for slot := range a.part.Width {
			apply(a, &naming.Slots[a.part.Slot+slot])
		}
	}}
}

// binding returns the meaning of an attribute that says what a part does with its name
// or, on a token, what that does wherever no part says otherwise.
func binding(action syntax.NameAction, params string) meaning {
	of := func(a attribute) syntax.Binding {
		if len(a.args) == 0 {
			return syntax.Binding{Action: action}
		}
		return syntax.Binding{Action: action, Namespace: a.args[0].Text()}
	}
	onSlots := ofSlots(params, func(a attribute, slot *syntax.SlotNaming) { slot.Binding = of(a) })
	return meaning{onToken | onPart, params, func(a attribute) {
		if a.place == onToken {
			a.naming().Binding = of(a)
		} else {
			onSlots.apply(a)
		}
	}}
}

func implicit(a attribute, s *syntax.Scope) {
	s.ImplicitIn, s.Implicit = a.args[0].Text(), Map(a.args[1:], a.text)
}

func builtin(a attribute) {
	if a.builtins == nil {
		a.builtins = map[string][]string{}
	}
	namespace := a.args[0].Text()
	a.builtins[namespace] = append(a.builtins[namespace], Map(a.args[1:], a.text)...)
}
