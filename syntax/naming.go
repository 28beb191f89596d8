package syntax

import "slices"

// Naming says what a kind has to do with names. Package scope reads it.
type Naming struct {
	// Binding is what a token of the kind does, unless its slot says otherwise.
	Binding Binding

	Scope *Scope       // the one that a node of the kind opens, if any
	Slots []SlotNaming // nil, or one for each slot

	// Effect says that running such a node does more than give a value, as a
	// call or an assignment may.
	Effect bool
}

// A Binding is what a token does with its name. Names in different namespaces
// have nothing to do with each other.
type Binding struct {
	Action    NameAction
	Namespace string
}

// Jumps is the namespace of labels, and of words such as "break" that refer to
// the construct which they leave. No function sees those of the code around it.
const Jumps = "jump"

// A NameAction says whether a token declares its name or refers to one.
type NameAction uint8

// The actions.
const (
	NoName        NameAction = iota
	Refers                   // to what is in sight
	Declares                 // from the token on
	DeclaresAfter            // from the end of the node that has it, as in "let x = x + 1"
	Hoists                   // it declares its name in all of the scope
	Member                   // no scope says what it means, as for the field in "a.b"
)

var actionNames = [...]string{"NoName", "Refers", "Declares", "DeclaresAfter", "Hoists", "Member"}

// String returns the name of the constant.
func (a NameAction) String() string { return actionNames[a] }

// IsDeclaration reports whether a is one of the three ways to declare.
func (a NameAction) IsDeclaration() bool { return a == Declares || a == DeclaresAfter || a == Hoists }

// A Scope is a node within which some names have a meaning of their own.
type Scope struct {
	// Only lists the namespaces whose declarations it takes. With none, it takes all.
	Only []string

	// Function is set for code that runs only when it is called.
	Function bool

	// Targets lists the words that refer to this node, such as "break" for a loop.
	Targets []string

	// Dynamic lists the namespaces in which a name that nothing declares means what
	// the user of this code has declared, as a variable does in a GraphQL fragment.
	Dynamic []string

	// Implicit lists the names that it declares with no token, as a function does "this",
	// and ImplicitIn is their namespace. Unlike a jump, they reach into inner functions.
	Implicit   []string
	ImplicitIn string

	// Shallow is set if the scopes within it do not see its names, as methods do not see those
	// of their class. Until such a name has a value, it means what it does at the top level.
	Shallow bool
}

// Takes reports whether the declarations of a namespace belong to the scope.
func (s *Scope) Takes(namespace string) bool {
	return s.Only == nil || slices.Contains(s.Only, namespace)
}

// SlotNaming is the part of a Naming that is about one slot.
type SlotNaming struct {
	// Binding is for a token in the slot, or for the names directly within a list
	// or a node there, whatever that says of them.
	Binding Binding

	// Pattern says that the slot holds a name or a pattern of names, such as "a, [b, c]". Its
	// binding goes down through lists, and through the slots that say Pattern and have none.
	Pattern bool

	// Outside and Between are about the scope that the node opens, or else the nearest around it.
	Outside   bool // it lies outside that, as a function's name does
	Between   bool // it lies in one more scope just around that, as type parameters do
	SameScope bool // the node in it opens no scope of its own, as a function's body does not
	Repeats   bool // it is run anew for each turn of a loop, as the condition is
}

// HasNames reports whether any kind declares or refers to a name.
func (d *Description) HasNames() bool {
	return slices.ContainsFunc(d.Kinds, func(k KindInfo) bool { return k.Naming != nil })
}

// IsBuiltin reports whether the language itself gives a name a meaning.
func (d *Description) IsBuiltin(namespace, name string) bool {
	return slices.Contains(d.Builtins[namespace], name)
}
