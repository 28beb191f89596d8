// Package cache shares green nodes among parses: equal tokens and equal small
// subtrees become one node.
//
// Every parse and every document does that within its own text, with no help from
// the program. A program that keeps many files can also share one [Cache] among
// them, through parser.Language.WithCache.
package cache
