// Package template turns the matches of a pattern into edits of package edit.
//
// The template is first aligned with the pattern, which says what it leaves as it
// was. Where the two have the same shape, a match is changed in place, by the very
// replacements, insertions, removals and moves that a batch has. Where they differ,
// the template's own text is written, with the old code that it keeps.
//
// So this package lays out only what the template brings in. Old lists, indentation,
// line ends, parentheses and the check of the result are the engine's.
package template
