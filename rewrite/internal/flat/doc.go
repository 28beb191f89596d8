// Package flat decides which matches may be rewritten in a language that has only
// brackets.
//
// Elsewhere a rewrite is parsed and compared with what was meant. Here the tree
// says nothing of operators or statements, so that check would pass
// "10 / a + b * 2" for "10 / ((a + b) * 2)". Instead, each match is judged
// beforehand by its neighbours, as package flatlist reads them:
//
//   - If the template changes only names and what brackets hold, the match may
//     stand anywhere.
//   - Otherwise the match must be a whole operand, and the result gets parentheses
//     if a neighbour binds more tightly than it holds together.
//   - If either side has statements, the match must be whole statements.
//   - A capture that moves must be whole where it was, and gets parentheses where
//     it goes by the same rule.
//   - In a declaration, a type or a pattern, little more than names may change.
//
// What cannot be shown to be safe is skipped. The package writes no text.
package flat
