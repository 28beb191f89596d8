// Package stored holds green nodes as they are stored, and builds them. Package
// green shows the same nodes to users, without the bookkeeping. A *green.Node and a
// *[Node] convert to each other at no cost:
//
//	n := (*stored.Node)(root.Green())
//
// A token holds its lexeme and the trivia around it as one piece of text. A
// branch holds parts, and a part is one of:
//
//   - a slot: a token, a branch, or nil where something is absent;
//   - a branch of kind [syntax.Skipped], which fills no slot;
//   - a note, which is an empty node that carries a parser's diagnostic;
//   - a chunk, whose own parts stand in its place.
//
// [Node.Child], [Node.Slot] and [Equal] look through notes and chunks. Code that
// reuses old nodes, or passes over what two trees share, reads [Node.Part].
package stored
