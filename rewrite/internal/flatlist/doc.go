// Package flatlist reads the lists of a language that has only brackets.
//
// Such a list is tokens and blocks in a row. From the language's
// [syntax.Grouping], a [Reader] works out what each is: an operand, an operator
// of some level, the start of a statement, a name that is being declared. This
// is no parser. It accepts any text, takes linear time, and where it cannot tell,
// it gives the answer that permits the least.
//
// Patterns use it to find where an operand ends, package flat to decide whether
// a rewrite is safe, and templates to find the effects in a capture.
package flatlist
