// Package format is a formatter engine for any language. A formatter describes
// only layout; the engine places comments, keeps blank lines and broken code, and
// checks the result.
//
// A [Formatter] has one function, which turns a node into a [Doc]: its children
// and the places between them where a line may break. From there the text is made
// in four steps, each linear in time and safe at any depth of nesting. The first
// three work on a small part of the file at a time:
//
//  1. Weaving calls that function from the root down, joins the documents into
//     one sequence, and puts each comment back between its two tokens.
//  2. Measuring gives each group the width it needs to stay on one line.
//  3. Printing breaks the groups that do not fit.
//  4. Checking parses the result, and refuses it unless it has the same nodes,
//     tokens and comments.
//
// The manual is docs/formatter.md.
package format
