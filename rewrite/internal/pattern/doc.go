// Package pattern parses code with holes in it, and finds the code that fits.
//
// No language has a rule for a hole. So each hole is replaced by a placeholder:
// a name, a string, a pair of brackets or whatever else the parser accepts
// there. The largest node that consists of just the placeholder then counts as
// the hole. The result is a [Reading], and a text has one for each fragment of
// the language that it parses as.
package pattern
