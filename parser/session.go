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
	budget budget // of each Update
	midway bool   // a reparse began and did not end
}

// NewSession is Parse for a text that will be edited.
func (in internals) NewSession(src string) (*session, red.Node, error) {
	if len(src) > syntax.MaxSize {
		return nil, red.Node{}, syntax.ErrTooLarge
	}
	s := &session{lang: in.lang}
	root, _ := s.parse(src)
	return s, root, nil
}

// parse is a fresh parse, after which the session knows only the nodes of its tree.
func (s *session) parse(src string) (red.Node, Work) {
	const roomToGrow = 8 << 10
	p := &s.parser
	p.prepare(src, len(src)+roomToGrow, s.lang.cache)
	defer func() { p.nodes.Arena = stored.Arena{} }() // a region for each edit would live as long as its last node
	root := s.run(src, nil)
	s.budget, s.midway = budgetFor(len(src), p.tokensRead), false
	p.reader.memo = memo{}
	p.tokens, p.stack = nil, nil // an edit needs, and should clear, far less
	return root, Work{Relexed: len(src), Built: p.nodes.Arena.Built}
}

// Reparse returns the tree that Parse would give for the text of source. If a rule
// panics, the session can still be used.
func (s *session) Reparse(source reuse.Source) (red.Node, Work) {
	root, _ := s.reparse(source, budget{})
	return root, s.work()
}

// Update is Reparse, but where that would be slow it parses the whole text, and reuses nothing.
func (s *session) Update(source reuse.WholeSource) (red.Node, Work) {
	root, ok := s.reparse(source, s.budget)
	work := s.work()
	if ok {
		return root, work
	}
	s.start()
	root, fresh := s.parse(source.WholeText())
	work.Reused = 0
	return root, work.Plus(fresh)
}

// reparse reports false if it needs more than the budget.
func (s *session) reparse(source reuse.Source, b budget) (root red.Node, ok bool) {
	s.start()
	p := &s.parser
	p.reader.budget = b
	defer func() {
		if p.reader.budget.isSpent {
			_ = recover() // the panic of spend
		}
	}()
	if n := p.reparseLocally(s.lang, source); n != nil {
		root = s.lang.rootOf(n)
	} else if b.isExceededBy(source.Changed()) {
		return root, false
	} else {
		root = s.run("", source)
	}
	s.midway = false
	return root, true
}

// start gets the parser ready, also after a panic.
func (s *session) start() {
	p := &s.parser
	if s.midway {
		*p = Parser{nodes: p.nodes}
	}
	s.midway, p.nodes.Arena.Built, p.reader.work, p.tokensRead = true, 0, Work{}, 0
}

// work returns what was done since start.
func (s *session) work() Work {
	work := s.parser.reader.work
	work.Built = s.parser.nodes.Arena.Built
	return work
}

// CacheStats returns the counts of the cache that the session interns in.
func (s *session) CacheStats() cache.Stats { return cache.Stats(s.parser.nodes.Stats()) }

func (s *session) run(src string, source reuse.Source) red.Node {
	c := &s.lang.config
	return s.lang.rootOf(s.parser.run(s.lang, src, source, c.Root, c.Parse))
}
