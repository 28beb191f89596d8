package parser

import (
	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A session parses the versions of one text, and shares equal nodes among them. It is not
// safe for concurrent use.
type session struct {
	lang   *Language
	parser Parser
	midway bool // a reparse began and did not end
}

// NewSession is Parse for a text that will be edited.
func (in internals) NewSession(src string) (*session, red.Node, error) {
	if len(src) > syntax.MaxSize {
		return nil, red.Node{}, syntax.ErrTooLarge
	}
	const roomToGrow = 8 << 10
	s := &session{lang: in.lang}
	s.parser.prepare(src, len(src)+roomToGrow, in.lang.cache)
	root := s.run(src, nil)
	s.parser.nodes.Arena = stored.Arena{} // a region for each edit would live as long as its last node
	s.parser.reader.memo = memo{}
	s.parser.tokens, s.parser.stack = nil, nil // an edit needs, and should clear, far less
	return s, root, nil
}

// Reparse returns the tree that Parse would give for the text of source. If a rule
// panics, the session can still be used.
func (s *session) Reparse(source reuse.Source) (red.Node, Work) {
	p := &s.parser
	if s.midway {
		*p = Parser{nodes: p.nodes}
	}
	s.midway, p.nodes.Arena.Built, p.reader.work = true, 0, Work{}
	var root red.Node
	if n := p.reparseLocally(s.lang, source); n != nil {
		root = s.lang.rootOf(n)
	} else {
		root = s.run("", source)
	}
	s.midway, p.reader.work.Built = false, p.nodes.Arena.Built
	return root, p.reader.work
}

// CacheStats returns the counts of the cache that the session interns in.
func (s *session) CacheStats() cache.Stats { return cache.Stats(s.parser.nodes.Stats()) }

func (s *session) run(src string, source reuse.Source) red.Node {
	c := &s.lang.config
	return s.lang.rootOf(s.parser.run(s.lang, src, source, c.Root, c.Parse))
}
