// Package match has ready-made matchers for what many languages share and no pattern can
// say: indentation and here-documents. A .holly grammar gets them by @indentation and
// @heredoc, and a lexer.Spec can use them as their comments show.
//
// They keep what they must remember in frames on the lexer's stack:
//
//	Number > 0                  a block, indented by so many columns
//	Number == 0                 a bracket, or a mode that was pushed
//	Number < 0                  a token that is due: see the constants
package match

// The numbers of the frames that stand for a token which is due.
const (
	dueIndent = -1 - iota
	dueDedent
	dueHeredocs // Text has a line for each
)
