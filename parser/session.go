package parser

import (
	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/internal/intern"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A session parses the versions of one text, and shares equal nodes among them. It borrows a
// Parser for each. It is not safe for concurrent use.
type session struct {
	lang   *Language
	nodes  intern.Interner
	sums   map[summedNode]bracketSum
	size   int    // of the text at the last fresh parse
	budget budget // of each Update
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

// EmptySession returns one that knows no nodes, for Reparse.
func (in internals) EmptySession() *session {
	s := &session{lang: in.lang}
	s.nodes.Reset(0, nil)
	return s
}

// withParser lends the session's state to a parser. If run panics, the session can still be used.
func (s *session) withParser(run func(*Parser)) (work Work) {
	p := sharingParsers.Get().(*Parser)
	own := p.nodes
	p.nodes, p.sums, p.reader.work, p.tokensRead = s.nodes, s.sums, Work{}, 0
	isSound := false
	defer func() {
		work = p.reader.work
		work.Built = p.nodes.Arena.Built
		s.nodes, s.sums = p.nodes, p.sums
		s.nodes.Arena = stored.Arena{} // a region for each edit would live as long as its last node
		switch {
		case isSound:
			p.nodes, p.sums, p.reader.budget = own, nil, budget{}
			sharingParsers.Put(p)
		case p.reader.budget.isSpent:
			_ = recover() // the panic of spend
		}
	}()
	run(p)
	isSound = true
	return work
}

// parse is a fresh parse, after which the session knows only the nodes of its tree.
func (s *session) parse(src string) (root red.Node, work Work) {
	s.sums = nil
	work = s.withParser(func(p *Parser) {
		p.prepare(src, s.lang.cache)
		root = s.run(p, src, nil)
		s.size, s.budget = len(src), budgetFor(len(src), p.tokensRead)
	})
	return root, Work{Relexed: len(src), Built: work.Built}
}

// Reparse returns the tree that Parse would give for the text of source.
func (s *session) Reparse(source reuse.Source) (red.Node, Work) { return s.reparse(source, budget{}) }

// Update is Reparse, but where that would be slow it parses the whole text, and reuses nothing.
func (s *session) Update(source reuse.WholeSource) (red.Node, Work) {
	const large = 64 << 10
	var work Work
	if s.size < large || source.Len() > s.size/4 { // or else the few nodes that are left would keep all of their region
		var root red.Node
		if root, work = s.reparse(source, s.budget); root.Exists() {
			return root, work
		}
	}
	root, fresh := s.parse(source.WholeText())
	work.Reused = 0
	return root, work.Plus(fresh)
}

// reparse returns no tree if it needs more than the budget.
func (s *session) reparse(source reuse.Source, b budget) (root red.Node, work Work) {
	work = s.withParser(func(p *Parser) {
		p.reader.budget, p.hasSummed = b, false
		if n := p.reparseLocally(s.lang, source); n != nil {
			root = s.lang.rootOf(n)
		} else if !b.isExceededBy(source.Changed()) {
			root = s.run(p, "", source)
		}
		if !p.hasSummed || p.nodes.Arena.Built > leastBudget/4 {
			p.sums = nil // or they would keep nodes alive that have left the tree
		}
	})
	return root, work
}

// CacheStats returns the counts of the cache that the session interns in.
func (s *session) CacheStats() cache.Stats { return cache.Stats(s.nodes.Stats()) }

func (s *session) run(p *Parser, src string, source reuse.Source) red.Node {
	c := &s.lang.config
	return s.lang.rootOf(p.run(s.lang, src, source, c.Root, c.Parse))
}
