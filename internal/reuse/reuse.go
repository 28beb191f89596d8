// Package reuse is what the parser and package incremental agree on. In a reparse
// the parser asks a [Source] for text and for old nodes. The parser decides whether a
// node would be parsed the same way again, and the source whether an edit touched it.
package reuse

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Source is what a reparse draws from: the new text, and the nodes of the old
// tree that the edits left alone. Package incremental supplies one.
type Source interface {
	// Len returns the length of the new text.
	Len() int

	// Changed returns the old tree, which may be nil, and the least span of its text that holds every edit.
	Changed() (old *stored.Node, span syntax.Span)

	// Text returns a part of the new text.
	Text(span syntax.Span) string

	// Tokens appends the old token that starts at the given offset of the new text, if it
	// was lexed from the given state and from untouched bytes, and is not relabelled. It may
	// go on to append such tokens that follow. It returns out, and the width of what it added.
	Tokens(out []*stored.Node, offset int, state syntax.LexState) ([]*stored.Node, int)

	// Reuse shows want the old nodes that start at the given offset of the new
	// text and were lexed from the given state, outermost first. It returns the
	// first one for which the edits touched nothing that want claims, and how
	// many of its parent's parts are free to take, which is 0 if there is none.
	Reuse(offset int, state syntax.LexState, want func(Old) Claim) (old Old, parts int)

	// HasLongToken reports whether any old token has trivia to reuse.
	HasLongToken() bool
}

// A WholeSource can also give all of the new text, faster than Text does.
type WholeSource interface {
	Source
	WholeText() string
}

// Old is a node of the old tree, which is part Index of Parent.
type Old struct {
	Node, Parent *stored.Node
	Index        int
	Before       *stored.Node // the last node with tokens before it in the old text, if any
}

// A Claim says what must be untouched for an old node to be reused: Parts of its
// parent's parts, from itself on, and what is Ahead of them, each with all
// that the lexer looked at. The zero Claim declines the node.
type Claim struct {
	Parts int
	Ahead Ahead

	// Run asks also for the parts after those, so far as the same holds with RunAhead.
	Run      bool
	RunAhead Ahead
}

// Ahead is a number of tokens after a node, and how many bytes further off than those the next edit must be.
type Ahead struct{ Tokens, Bytes int }
