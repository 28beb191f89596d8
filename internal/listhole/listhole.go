// Package listhole is how a pattern tells the parser where its variables stand for
// elements of a list.
package listhole

// A Token is a token of a pattern that a list takes as a whole element, whatever
// its elements look like.
type Token struct {
	Offset int // of the lexeme

	// Eager lets an open list take it where it could as well end. Otherwise it
	// is left to a list further out.
	Eager bool
}
