// Package lexer turns text into tokens, by rules that are plain data.
//
// A [Spec] lists literals, keywords, patterns and hand-written matchers, and
// [Compile] makes a [Lexer] of it. The longest match wins; on a tie a literal
// or a keyword, and then the earlier rule. Lexing never fails and drops
// nothing: what matches no rule is an error token of one character.
//
// A [Tokenizer] reads one token at a time. A [Scanner] is the engine below it,
// which the parser uses too: it lexes in batches, and records how far
// it looked, so that an edit re-lexes only what it can have changed.
//
// The manual is docs/lexer.md.
package lexer
