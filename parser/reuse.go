package parser

import (
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// takeOver takes as many chunks and steps from the old tree as follow each
// other from here, and reports whether there were any.
func (l *loop) takeOver(p *Parser) bool { return p.reader.source != nil && l.takeOld(p) }

func (l *loop) takeOld(p *Parser) (took bool) {
	for !l.done && !p.halted {
		old, parts := p.findOld(wish{l.context.Unit, l.stride, l.steps})
		if parts == 0 {
			break
		}
		if took = true; p.wish.isStep(old) {
			l.addSteps(p, old, parts)
		} else {
			l.addChunks(p, old, parts)
		}
	}
	if took {
		p.refresh()
	}
	return took
}

// addSteps takes over the steps in so many parts of an old leaf.
func (l *loop) addSteps(p *Parser, old reuse.Old, parts int) {
	c, end := old.Parent.Context(), old.Parent.NumParts()
	last, stop := c.Leave, old.Index+parts
	for i := old.Index; i < end && min(i+l.stride, end) <= stop; {
		// A step with another after it in both leaves adds only its parts.
		if n := min(leafSteps-l.steps, (stop-i)/l.stride) - 1; n > 0 && l.steps > 0 && old.Parent.Part(i+n*l.stride).HasTokens() {
			p.pushOld(old.Parent, i, n*l.stride)
			l.steps, i = l.steps+n, i+n*l.stride
		}
		m := p.Start()
		for next := min(i+l.stride, end); i < next; i++ {
			p.consume(old.Parent.Part(i))
		}
		if c.Leave = 0; i == end {
			c.Leave = last
		}
		p.inherit(&c)
		l.endStep(p, m, c.Leave&doneBit != 0)
	}
}

// addChunks takes over so many chunks that follow each other.
func (l *loop) addChunks(p *Parser, old reuse.Old, count int) {
	if l.steps > 0 {
		l.closeLeaf(p, p.Start())
	}
	last := old.Parent.Part(old.Index + count - 1)
	for !last.HasTokens() {
		count-- // it is parsed again; the first has tokens
		last = old.Parent.Part(old.Index + count - 1)
	}
	c := last.Context()
	if count > 1 {
		all := old.Parent.Context()
		c.Depth, c.Tokens, c.Recovery = all.Depth, all.Tokens, all.Recovery
		p.pushOld(old.Parent, old.Index, count-1)
	}
	p.consume(last)
	p.inherit(&c)
	l.done, l.enter = c.Leave&doneBit != 0, p.state()
	l.outer.furthest, p.furthest = max(l.outer.furthest, p.furthest), 0
	l.restart(p)
}

// A wish says what old nodes would serve the unit that the parser is in.
type wish struct {
	unit   int
	stride int
	steps  int // in the open leaf
}

// isStep reports whether old starts a step that can be taken from its leaf.
func (w *wish) isStep(old reuse.Old) bool {
	return old.Parent.Unit() == w.unit && !old.Parent.IsWhole() && old.Index%w.stride == 0
}

func (p *Parser) findOld(w wish) (old reuse.Old, parts int) {
	if p.wish = w; p.claimFunc == nil {
		p.claimFunc = p.claim
	}
	return p.reader.source.Reuse(p.offset, p.lexState(), p.claimFunc)
}

func (p *Parser) claim(old reuse.Old) reuse.Claim {
	w := &p.wish
	if w.isStep(old) {
		c := old.Parent.Context()
		if old.Index > 0 {
			c.Enter = 0
		}
		if c.Enter != p.state() || !p.fits(old.Parent, &c) {
			return reuse.Claim{}
		}
		return reuse.Claim{Parts: min(w.stride, old.Parent.NumParts()-old.Index), Tokens: following(&c), Run: true}
	}
	if old.Node.Unit() != w.unit {
		return reuse.Claim{}
	}
	c := old.Node.Context()
	if c.Enter != p.state() || !p.fits(old.Node, &c) {
		return reuse.Claim{}
	}
	if !c.Whole && w.steps > 0 && w.steps+old.Node.NumParts()/w.stride < leafSteps {
		return reuse.Claim{} // its steps fit in the open leaf, so edits do not leave ever smaller ones
	}
	// What fits a chunk of chunks fits each of them.
	if all := old.Parent.Context(); all.Unit == w.unit && all.Height > 0 && all.Tokens == c.Tokens && p.fits(old.Parent, &all) {
		return reuse.Claim{Parts: 1, Tokens: following(&c), Run: true}
	}
	return reuse.Claim{Parts: 1, Tokens: following(&c)}
}

// fits reports whether the surroundings would give n, whose context is c, again.
func (p *Parser) fits(n *stored.Node, c *stored.Context) bool {
	if p.attempts.depth > 0 && (c.Recovery != nil || n.HasErrors()) {
		return false // an attempt must meet the mistake, to fail
	}
	return c.Flags == p.flags && p.depth+c.Depth <= syntax.MaxDepth && (c.Recovery == nil || *c.Recovery == *p.guards.recovery())
}

// following returns how many tokens after a unit its parse depended on.
func following(c *stored.Context) int { return min(c.Tokens, stored.Unbounded-1) + 1 }

// pushOld puts so many parts of an old node in the next slots. A call of consume
// with a node that has tokens must follow.
func (p *Parser) pushOld(parent *stored.Node, from, count int) {
	p.reader.work.Reused += count
	for part := range parent.Parts(from) {
		if count--; count < 0 {
			break
		}
		p.push(part)
		p.offset += part.Width()
	}
}

// consume puts an old node in the next slot and moves past it. The next token
// is left unread, since more old nodes may follow.
func (p *Parser) consume(n *stored.Node) {
	p.push(n)
	if n.HasTokens() {
		p.offset += n.Width()
		p.dropped, p.next = p.index(), 1
		p.tokens = append(p.tokens[:0], n)
		p.reader.seek(p.offset, n.State())
		p.reader.work.Reused++
		p.attempts.jumps++
	}
}

// inherit leaves the parser as the parse of an old node did.
func (p *Parser) inherit(c *stored.Context) {
	p.quiet, p.due = c.Leave%dueBit, c.Leave&dueBit != 0
	p.deepest = max(p.deepest, p.depth+c.Depth)
	p.lookedAhead(c.Tokens)
	if c.Recovery != nil {
		p.recoveries++
	}
}

// lookedAhead records that the parse depends on so many tokens past this one.
func (p *Parser) lookedAhead(tokens int) {
	p.furthest = max(p.furthest, p.index()+min(tokens, stored.Unbounded-p.index()))
}
