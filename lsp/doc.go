// Package lsp is a language server for any holly language.
//
// A [Server] keeps an incremental document for each open file, and answers from
// its tree and the language's description: diagnostics, semantic tokens, symbols,
// folds and selections, and for a language with scopes also definitions,
// references, renames and completions. [Handle], [Listen] and
// [Server.AddFormatting] add what a language knows beyond that.
//
// Messages are handled one at a time, in the order in which they arrive, so a
// handler needs no lock and always sees the text that the client meant. A bad
// message gets an error, and the server goes on.
package lsp
