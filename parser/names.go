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
}

// A Binding is a syntax.Binding for one token, with the details that only code can give.
type Binding struct {
	syntax.Binding

	Name string // at first, the token's text

	// These are for a declaration.
	From       int      // if set, the offset from which it is in sight
	AliasOf    red.Node // if set, the earlier declaration that it brings into sight
	Redeclares bool     // if its scope has the name already, the token only assigns to that
	MustUse    bool     // the language rejects it if nothing uses it

	// These are for a reference.
	Assigns bool // it does not count as a use
	Maybe   bool // it may be a member instead, as the key in Go's T{key: 1} may
	Fixed   bool // its spelling matters for something else too, so it cannot be renamed

	// Implies holds the earlier declarations that a reference uses without naming them, as
	// Go's bare return does its function's results. Nothing may hide them there.
	Implies []red.Node
}
