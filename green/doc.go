// Package green holds the immutable half of a syntax tree.
//
// A green [Node] knows its kind, its width and what is inside it, but neither
// its parent nor its offset. So one node can stand in many places and in many
// versions of a file: a parse shares equal nodes, an edit keeps every node it did
// not touch, and undo is a change of root.
//
// Package red adds parents and positions, and is what most programs use. A program
// meets green nodes in two places: red.Node.Green, whose pointer shows what two
// trees share, and parser.Parser.Since, which lets a rule read what it has parsed.
package green
