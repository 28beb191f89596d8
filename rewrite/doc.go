// Package rewrite changes syntax trees without silent damage, in any language.
//
// A [Batch] gathers edits to one tree: replace, insert, remove, move, wrap and
// set comments. Its commit turns them into the smallest text edits, reparses,
// and checks the result: no new syntax error, the shape that was meant, and
// every comment that was not told to go. If any check fails, it says why and
// changes nothing.
//
// A [Pattern] is code with variables in it, and a [Template] is what its matches
// become. A match is one more kind of edit, so the matches of many patterns can
// share a commit with any other edits.
//
// Lists mend their separators, and new code takes the indentation, line ends
// and layout of its neighbours. All that the package knows of a language is its
// description, so it edits yours as it does JSON and Go.
//
// # Whose comment is it?
//
// A node's own comments move with it and are removed with it. They are those
// directly above it, those before it on its line, and those after it on its
// line. A blank line sets a comment apart, and then it stays where it is.
//
//	// nobody's
//
//	// a's
//	a /* a's */, /* b's */ b, // b's
//
// Package files shows the result as a diff, or writes it.
package rewrite
