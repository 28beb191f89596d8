package parser

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// NameHooks say what a language's description cannot about its names. Package scope
// calls them. Each may be nil, and must cope with broken code.
type NameHooks struct {
	// Bind has the last word on each token that the description gives a binding.
	Bind func(token red.Node, b *Binding)

	// IsPure reports whether a node has no effect though its kind may have one, as
	// Go's call len(s) has none.
	IsPure func(n red.Node, isBuiltin func(name red.Node) bool) bool

	// Order holds, for the kinds whose slots do not simply run as they are written, the names of those in the
	// order in which they do. Of two with "|" between them only one runs, as in "condition then|else".
	Order map[syntax.Kind]string

	// IsPlaced reports whether a part is where its slot says, if that says Outside or SameScope.
	IsPlaced func(part red.Node) bool

	// IsRespelled reports whether Bind may give an identifier another name than its text,
	// as it does one with an escape.
	IsRespelled func(text string) bool

	// Obstacle says why a jump is not allowed in the construct that it refers to, as "await"
	// is not in a function that is not async, or returns "". It is also asked about any other
	// reference, with the token that declares that as the target.
	Obstacle func(jump, target red.Node) string

	// IsShared reports whether other files may name what a token declares. Without it, they may name all
	// that is at the top level, and nothing else.
	IsShared func(declaration red.Node, isTopLevel bool) bool

	// SpelledUse says how a token may use a declared name through its spelling alone, as eval("a") may,
	// or returns "". Such a name is changed neither by a rename, nor by a rewrite whose template is one
	// word. A token that counts for a scope must also count for the scopes around it.
	SpelledUse func(token, declaration, scope red.Node) string

	// CheckRename says why else a declaration of a scope cannot be given another name though all
	// its references are known, or returns "".
	CheckRename func(declaration, scope red.Node, to string) string
}

// A Binding is a syntax.Binding for one token, with the details that only code can give.
type Binding struct {
	syntax.Binding

	Name string // at first, the token's text

	// Holder is the node whose slot says what the token does, if that slot is for a pattern.
	Holder red.Node

	// Before and After are written around a new name, where the old one stands for two things.
	// In JavaScript's {a}, Before is "a: ".
	Before, After string

	// SharedWith, if set, is a namespace that has the name too. Sorts then tells them apart: a
	// reference passes over a declaration that has none of its sorts. Zero stands for all.
	SharedWith string
	Sorts      uint8

	// Wildcard says that the token may declare any name in its scope, as "import *" does.
	Wildcard bool

	// These are for a declaration.
	From       int      // if set, the offset from which it is in sight
	AliasOf    red.Node // if set, the earlier declaration that it brings into sight
	Redeclares bool     // if its scope has the name already, the token only assigns to that
	MustUse    bool     // the language rejects it if nothing uses it
	Constant   bool     // nothing may assign to it

	// TakenAs, if set, is the namespace that chooses the scope which gets the declaration. JavaScript's
	// "var" has one that blocks do not take, so it lands in the function around them.
	TakenAs string

	// Merges makes one declaration of all tokens in a scope that say so, unless an earlier one has
	// a sort that this one excludes. One in a function's body is not in sight of the parameters.
	Merges   bool
	Excludes uint8

	// ValueFrom, if set, is the offset before which the token has given the name no value.
	ValueFrom int

	// Holds, if set, is code that runs only right after the token has given a value, as a loop's body does.
	Holds syntax.Span

	// These are for a reference.
	Assigns bool // it does not count as a use
	Maybe   bool // it may be a member instead, as the key in Go's T{key: 1} may
	Fixed   bool // its spelling matters for something else too, so it cannot be renamed

	// Nonlocal says that its scope declares no such name from here on, and only assigns to an
	// outer one. Global says that too, and that the name is the top level's.
	Nonlocal, Global bool

	// Implies holds the earlier declarations that a reference uses without naming them, as
	// Go's bare return does its function's results. Nothing may hide them there.
	Implies []red.Node
}
