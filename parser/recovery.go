package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// guards is the recovery set: the tokens that some enclosing rule can go on
// from. It is kept as a stack of the sets that rules added, because it changes
// at every list but is read only after an error.
type guards struct {
	sets   []*syntax.KindSet
	unions []*syntax.KindSet // unions[i] joins sets[:i+1]; only worked out on demand

	closers []syntax.Kind    // of the blocks that are open, from the outside in
	last    *stored.Recovery // what recovery last returned
}

var noKinds syntax.KindSet

func (g *guards) push(set *syntax.KindSet) { g.sets = append(g.sets, set) }

func (g *guards) pop() {
	g.sets = g.sets[:len(g.sets)-1]
	g.unions = g.unions[:min(len(g.unions), len(g.sets))]
}

func (g *guards) reset() guards { return guards{sets: g.sets[:0], closers: g.closers[:0]} }

// union returns the recovery set.
func (g *guards) union() *syntax.KindSet {
	all := &noKinds
	if known := len(g.unions); known > 0 {
		all = g.unions[known-1]
	}
	for _, set := range g.sets[len(g.unions):] {
		if more := all.Union(*set); more != *all {
			all = new(more)
		}
		g.unions = append(g.unions, all)
	}
	return all
}

// recovery returns all that a node depends on if its parse met a mistake. The
// result never changes, so nodes keep it.
func (g *guards) recovery() *stored.Recovery {
	now := stored.Recovery{Kinds: *g.union()}
	for i := range min(len(g.closers), len(now.Closers)) {
		now.Closers[i] = g.closers[len(g.closers)-1-i]
	}
	if g.last == nil || *g.last != now {
		g.last = new(now)
	}
	return g.last
}

// Guarded runs rule with more tokens in the recovery set, so that no error in it
// skips past one of them. Lists add their own.
func (p *Parser) Guarded(kinds *syntax.KindSet, rule func(*Parser)) {
	p.guards.push(kinds)
	rule(p)
	p.guards.pop()
}

// AtRecovery reports whether an enclosing rule can go on from the current
// token, so that a rule in trouble should give up instead of skipping it. It is
// for use after a mistake, and fails an attempt.
func (p *Parser) AtRecovery() bool {
	if p.attempts.depth > 0 {
		p.halt()
	}
	p.recoveries++
	return p.kind == syntax.EOF || p.guards.union().Has(p.kind) || p.atAnchor()
}

func (p *Parser) atAnchor() bool { return p.lang.config.Anchor != nil && p.lang.config.Anchor(p) }
