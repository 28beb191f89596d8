package parser

import (
	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Source is what a reparse draws from: the new text, and the nodes of the old
// tree that the edits left alone. Package incremental supplies one.
type Source interface {
	// Len returns the length of the new text.
	Len() int

	// Text returns a part of the new text.
	Text(span syntax.Span) string

	// Token returns the old token that starts at the given offset of the new
	// text, if it was lexed from the given state and from untouched bytes.
	Token(offset int, state syntax.LexState) *green.Node

	// Reuse shows want the old nodes that start at the given offset of the new
	// text and were lexed from the given state, outermost first. It returns the
	// first one for which the edits touched nothing that want claims, and how
	// many of its parent's parts are free to take, which is 0 if there is none.
	Reuse(offset int, state syntax.LexState, want func(Old) Claim) (old Old, parts int)

	// HasLongToken reports whether any old token has trivia to take over.
	HasLongToken() bool
}

// Old is a node of the old tree, which is part Index of Parent.
type Old struct {
	Node, Parent *green.Node
	Index        int
}

// A Claim says what must be untouched for an old node to be taken over: that
// many of its parent's parts, from itself on, and that many tokens after them,
// each with all that the lexer looked at. The zero Claim declines the node.
type Claim struct {
	Parts, Tokens int

	// Run asks also for the parts after those, so far as the same holds.
	Run bool
}

// Work counts what a reparse did.
type Work struct {
	Relexed int // bytes that went through the lexer
	Visited int // old nodes stepped on: to find them, to check them against the edits, or for their text
	Built   int // nodes allocated, hidden ones included
	Reused  int // old nodes taken over, each with everything below it
}

// Plus returns the work of both.
func (w Work) Plus(more Work) Work {
	return Work{w.Relexed + more.Relexed, w.Visited + more.Visited, w.Built + more.Built, w.Reused + more.Reused}
}

// A Session parses the versions of one text, and interns across them. It is not
// safe for concurrent use.
type Session struct {
	lang   *Language
	parser Parser
	midway bool // a reparse began and did not end
}

// NewSession is Parse for a text that will be edited.
func (l *Language) NewSession(src string) (*Session, red.Node, error) {
	if len(src) > syntax.MaxSize {
		return nil, red.Node{}, syntax.ErrTooLarge
	}
	const roomToGrow = 8 << 10
	s := &Session{lang: l}
	s.parser.prepare(src, len(src)+roomToGrow, l.cache)
	root := s.run(src, nil)
	s.parser.nodes.Arena = green.Arena{} // a region for each edit would live as long as its last node
	s.parser.reader.memo = nil
	s.parser.tokens, s.parser.stack = nil, nil // an edit needs, and should clear, far less
	return s, root, nil
}

// Reparse returns the tree that Parse would give for the text of source. If a rule
// panics, the session can still be used.
func (s *Session) Reparse(source Source) (red.Node, Work) {
	p := &s.parser
	if s.midway {
		*p = Parser{nodes: p.nodes}
	}
	s.midway, p.nodes.Arena.Built, p.reader.work = true, 0, Work{}
	root := s.run("", source)
	s.midway, p.reader.work.Built = false, p.nodes.Arena.Built
	return root, p.reader.work
}

// CacheStats returns the counts of the cache that the session interns in.
func (s *Session) CacheStats() cache.Stats { return s.parser.nodes.Stats() }

func (s *Session) run(src string, source Source) red.Node {
	c := &s.lang.config
	return red.NewRoot(s.parser.run(s.lang.grammar, src, source, c.Root, c.Parse), c.Description)
}
