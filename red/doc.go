// Package red is the syntax tree that programs read: green nodes with parents
// and positions.
//
// A [Node] is a small value that is made when it is asked for. No node is
// cached and none changes, so any number of goroutines may share a tree.
// Nodes and tokens are one type. Where there is no node, a method returns the
// zero Node, on which every method is safe and finds nothing, so calls chain
// without checks on broken code.
//
// Iterators are the convenient way to walk a tree, and allocate a little for
// the nodes with children. A [Cursor] allocates nothing for a node that it only passes.
package red
