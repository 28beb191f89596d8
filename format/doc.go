// Package format is a formatter engine for any language. A formatter describes
// only layout; comments, blank lines, broken code and safety are the engine's.
//
// A [Formatter] has one function, which turns a node into a [Doc]: its children
// and the places between them where a line may break. From there the text is
// made in four steps, each linear and safe at any depth; the first three take turns
// on a small window of the file:
//
//  1. Weaving calls that function from the root down, flattens the documents
//     into one run of operations, and puts each comment into its gap.
//  2. Measuring gives each group the width it needs to stay on one line.
//  3. Printing breaks the groups that do not fit.
//  4. Checking parses the result, and refuses it unless it has the same nodes,
//     tokens and comments.
//
// The manual is docs/formatter.md.
package format
