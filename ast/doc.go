// Package ast has typed views of syntax trees, and queries that search them.
//
// # Views
//
// A view is a struct that embeds a [red.Node] and nothing else, so it is as cheap
// as the node and has all of its methods. "holly gen" writes views from a
// grammar, and they are as easy to write by hand:
//
//	// Call = callee:Name "(" args:Args ")" .
//	type Call struct{ red.Node }
//
//	func (Call) Accepts(k syntax.Kind) bool { return k == KindCall }
//	func (c Call) Callee() red.Node         { return c.Slot(0) }
//	func (c Call) Args() ast.List[Expr]     { return ast.List[Expr]{Node: c.Slot(2)} }
//
// A union is a view that accepts several kinds. [As] narrows it, and a
// conversion such as Expr(call) widens.
//
//	// Expr = Call | Sum | Name .
//	type Expr struct{ red.Node }
//
//	func (Expr) Accepts(k syntax.Kind) bool { return k == KindCall || k == KindSum || k == KindName }
//	func (s Sum) Left() Expr                { return ast.Cast[Expr](s.Slot(0)) }
//
// A generated view finds nothing in a tree of another language. A view written by
// hand needs one more method for that, which [View] shows.
//
// Where a part is missing, an accessor returns the zero view, whose own
// accessors find nothing. So calls chain on broken code, and Exists tells at
// the end whether there was anything.
//
// [All], [First] and [Enclosing] search by view, and [Walk] visits every node.
//
// # Constructors
//
// [New], [NewList] and [NewToken] make nodes that belong to no file, for tree
// edits to insert:
//
//	func NewCall(callee string, args ...Expr) Call {
//		return ast.New[Call](Language, KindCall,
//			ast.NewToken(Language, KindName, callee),
//			ast.NewToken(Language, KindLParen, "("),
//			ast.NewList(Language, KindArgs, args...).Node,
//			ast.NewToken(Language, KindRParen, ")"))
//	}
//
// # Queries and bindings
//
// A [Query] describes a node or a run of siblings, and is composed in Go. A
// [Binding] gives the matches of a query a name and a type. The manual is
// docs/queries.md.
package ast
