package ast

import (
	"iter"

	"github.com/holly-syntax/holly/red"
)

// A Binding gives a name and a type to a pattern of siblings, such as a name and
// then parentheses for a call. It suits trees that have only tokens and brackets.
// The tree does not change: a T is a view that embeds a Match, and its accessors
// read the captures.
type Binding[T ~struct{ Match }] struct {
	query Query
}

// Bind returns the binding of the matches of q. Its name is a capture of each
// whole match.
func Bind[T ~struct{ Match }](name string, q Query) Binding[T] { return Binding[T]{Capture(name, q)} }

// Query returns the pattern, to be a part of other queries and bindings.
func (b Binding[T]) Query() Query { return b.query }

// All yields the matches in root, as Query.All does.
func (b Binding[T]) All(root red.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for m := range b.query.All(root) {
			if !yield(T{m}) {
				return
			}
		}
	}
}

// At returns the match that starts at n, or the zero T.
func (b Binding[T]) At(n red.Node) T { return T{b.query.Matcher()(n)} }
