package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A recoverySet holds the tokens that some enclosing rule can go on
// from. It is kept as a stack of the sets that rules added, because it changes
// at every list but is read only after an error.
type recoverySet struct {
	sets   []*syntax.KindSet
	unions []*syntax.KindSet // unions[i] joins sets[:i+1]; only worked out on demand

	closers []syntax.Kind    // of the blocks that are open, from the outside in
	last    *stored.Recovery // what recovery last returned

	byIndentation bool // see believesIndentation
}

var noKinds syntax.KindSet

func (r *recoverySet) push(set *syntax.KindSet) { r.sets = append(r.sets, set) }

func (r *recoverySet) pop() {
	r.sets = r.sets[:len(r.sets)-1]
	r.unions = r.unions[:min(len(r.unions), len(r.sets))]
}

func (r *recoverySet) reset() {
	r.sets = r.sets[:0]
	r.closers = r.closers[:0]
	r.unions, r.last, r.byIndentation = nil, nil, false
}

// union returns the recovery set.
func (r *recoverySet) union() *syntax.KindSet {
	all := &noKinds
	if known := len(r.unions); known > 0 {
		all = r.unions[known-1]
	}
	for _, set := range r.sets[len(r.unions):] {
		if more := all.Union(*set); more != *all {
			all = new(more)
		}
		r.unions = append(r.unions, all)
	}
	return all
}

// recovery returns all that a node depends on if its parse met a mistake. The
// result never changes, so nodes keep it.
func (r *recoverySet) recovery() *stored.Recovery {
	now := stored.Recovery{Kinds: *r.union(), ByIndentation: r.byIndentation}
	for i := range min(len(r.closers), len(now.Closers)) {
		now.Closers[i] = r.closers[len(r.closers)-1-i]
	}
	if r.last == nil || *r.last != now {
		r.last = new(now)
	}
	return r.last
}

// Guarded runs rule with more tokens in the recovery set, so that no error in it
// skips past one of them. Lists add their own.
func (p *Parser) Guarded(kinds *syntax.KindSet, rule func(*Parser)) {
	p.recoverySet.push(kinds)
	rule(p)
	p.recoverySet.pop()
}

// AtRecovery reports whether an enclosing rule can go on from the current
// token. If so, a rule that has met a mistake should return instead of skipping the
// token. It is only for use after a mistake: within Try, it makes that fail.
func (p *Parser) AtRecovery() bool {
	if p.attempts.depth > 0 {
		p.failAttempt(p.faultHere("", false))
	}
	if p.halted {
		return true // under any set
	}
	p.recoveries++
	return p.kind == syntax.EOF || p.recoverySet.union().Has(p.kind) || p.atAnchor()
}

func (p *Parser) atAnchor() bool {
	c := &p.lang.config
	return c.Statements != nil && (p.atImplied || p.isOutdented()) || c.Anchor != nil && c.Anchor(p)
}
