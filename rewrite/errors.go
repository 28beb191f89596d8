package rewrite

import (
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// The reasons for which a commit refuses, or a match is skipped.
var (
	ErrInvalid  = errors.New("invalid edit")
	ErrConflict = errors.New("edits conflict")
	ErrSyntax   = errors.New("the result would have a syntax error")
	ErrShape    = errors.New("the result would parse differently")
	ErrComment  = errors.New("a comment would be lost")
)

// ErrBroken is the error for a tree that is left alone because it has errors.
var ErrBroken = errors.New("the text has syntax errors")

// An Error says why a commit refused or a match was skipped, and where in the
// text as it stands.
type Error struct {
	Span     syntax.Span
	Position syntax.Position // of the span's start, in characters
	Reason   error           // such as ErrSyntax
	Detail   string
}

// Error returns "line:column: reason: detail".
func (e *Error) Error() string { return fmt.Sprintf("%v: %v: %s", e.Position, e.Reason, e.Detail) }

// Unwrap returns the reason.
func (e *Error) Unwrap() error { return e.Reason }

func refusal(root red.Node, span syntax.Span, reason error, format string, args ...any) error {
	return &Error{span, root.Location(span.Start), reason, fmt.Sprintf(format, args...)}
}
