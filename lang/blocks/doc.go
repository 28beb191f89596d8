// Package blocks gives a tree to any language, with no grammar. The tree has two
// levels: tokens, and the blocks that brackets make of them.
//
//	File          = Items EOF .
//	Items         = { token | Parens | Brackets | Braces | Template } .
//	Parens        = "(" Items ")" .
//	Brackets      = "[" Items "]" .
//	Braces        = "{" Items "}" .
//	Template      = TemplateOpen { Text | Interpolation } TemplateClose .
//	Interpolation = InterpolationOpen Items InterpolationClose .
//
// A language knows its own comments, strings, characters and numbers, so that a
// bracket inside one is not a bracket. There are presets for [C], [Java],
// [CSharp], [Rust] and [SQL], and [New] makes another
// from a [Config]. All have the same kinds, so one tool serves them all.
//
// An unclosed, stray or mistyped bracket gets one diagnostic and leaves the
// other blocks whole. So does a string or a comment that does not end. Nothing
// else of a language's syntax is checked.
package blocks
