// Package match has ready-made matchers for here-documents, which many languages have and no
// pattern can say. A .holly grammar gets them by @heredoc, and a lexer.Spec can use them as
// their comments show.
package match
