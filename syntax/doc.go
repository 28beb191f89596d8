// Package syntax holds the plain data that every other part of holly uses:
// kinds, spans, edits, diagnostics, positions, lexer states and the
// description of a language. It has no behaviour that depends on a lexer, a
// parser or a tree, and imports nothing else of holly.
package syntax
