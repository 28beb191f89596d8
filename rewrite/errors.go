package rewrite

import (
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/meaning"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/syntax"
)

// The reasons for which an edit is refused, or a match is skipped.
var (
	ErrInvalid  = edit.ErrInvalid  // it makes no sense, as for an absent node
	ErrConflict = edit.ErrConflict // another edit changes the same code
	ErrSyntax   = edit.ErrSyntax   // the result would have a syntax error
	ErrShape    = edit.ErrShape    // the result would parse differently
	ErrComment  = edit.ErrComment  // a comment would be lost

	// Only a match is skipped for these.
	ErrName   = meaning.ErrName    // a name would refer to something else
	ErrEffect = template.ErrEffect // a call would be made twice, say
)

// ErrBroken is the error for a tree that is left alone because it has errors.
var ErrBroken = errors.New("the text has syntax errors")

// An Error says why an edit was refused or a match was skipped, and where in the text
// as it stands.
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
