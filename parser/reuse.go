package parser

import (
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// reuse takes as many chunks and steps from the old tree as follow each
// other from here, and reports whether there were any.
func (l *loop) reuse(p *Parser) bool { return p.reader.source != nil && l.reuseOld(p) }

func (l *loop) reuseOld(p *Parser) (took bool) {
	for !l.done && !p.halted {
		old, parts := p.findOld(reuseQuery{l.context.Unit, l.stride, l.steps})
		if parts == 0 {
			break
		}
		took = true
		if p.query.isStep(old) {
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

// addSteps reuses the steps in the given number of parts of an old leaf.
func (l *loop) addSteps(p *Parser, old reuse.Old, parts int) {
	c, end := old.Parent.Context(), old.Parent.NumParts()
	last, stop := c.Leave, old.Index+parts
	for i := old.Index; i < end && min(i+l.stride, end) <= stop; {
		// Steps that end neither the old leaf nor the new one change no state, and are copied at once.
		n := min(leafSteps-l.steps, (stop-i)/l.stride) - 1
		if n > 0 && l.steps > 0 && old.Parent.Part(i+n*l.stride).HasTokens() {
			p.pushOld(old.Parent, i, n*l.stride)
			l.steps, i = l.steps+n, i+n*l.stride
		}
		m := p.Start()
		for next := min(i+l.stride, end); i < next; i++ {
			p.consume(old.Parent.Part(i))
		}
		c.Leave = 0
		if i == end {
			c.Leave = last
		}
		p.inherit(&c)
		l.endStep(p, m, c.Leave&doneBit != 0)
	}
}

// addChunks reuses count chunks that follow each other.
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
		c = old.Parent.ContextOfParts(old.Index, count)
		p.pushOld(old.Parent, old.Index, count-1)
	}
	p.consume(last)
	p.inherit(&c)
	l.done, l.enter = c.Leave&doneBit != 0, p.state()
	l.outer.furthest, p.furthest = max(l.outer.furthest, p.furthest), 0
	l.restart(p)
}

// A reuseQuery says which old nodes the current list or rule could reuse.
type reuseQuery struct {
	unit   int
	stride int
	steps  int // in the open leaf
}

// isStep reports whether old starts a step that can be taken from its leaf.
func (q *reuseQuery) isStep(old reuse.Old) bool {
	return old.Parent.Unit() == q.unit && !old.Parent.IsWhole() && old.Index%q.stride == 0
}

func (p *Parser) findOld(q reuseQuery) (old reuse.Old, parts int) {
	p.reader.spend(1)
	p.query = q
	if p.claimFunc == nil {
		p.claimFunc = p.claim
	}
	return p.reader.source.Reuse(p.offset, p.lexState(), p.claimFunc)
}

func (p *Parser) claim(old reuse.Old) reuse.Claim {
	q := &p.query
	isStep := q.isStep(old)
	if !isStep && old.Node.Unit() != q.unit ||
		p.lang.looksBack.Load() && endsInLexeme(old.Before) != endsInLexeme(p.tokens[p.next-1]) {
		return reuse.Claim{}
	}
	if isStep {
		c := old.Parent.Context()
		if old.Index > 0 {
			c.Enter = 0
		}
		if c.Enter != p.state() || !p.fits(old.Parent, &c) {
			return reuse.Claim{}
		}
		ahead := p.aheadOf(&c)
		return reuse.Claim{Parts: min(q.stride, old.Parent.NumParts()-old.Index), Ahead: ahead, Run: true, RunAhead: ahead}
	}
	c := old.Node.Context()
	if c.Enter != p.state() || !p.fits(old.Node, &c) {
		return reuse.Claim{}
	}
	if !c.Whole && q.steps > 0 && q.steps+old.Node.NumParts()/q.stride < leafSteps {
		return reuse.Claim{} // its steps fit in the open leaf, so edits do not leave ever smaller ones
	}
	// If the parent's context fits, so do those of all its chunks, and they can go as a run.
	if old.Parent.Unit() == q.unit {
		if all := old.Parent.Context(); all.Height > 0 && p.fits(old.Parent, &all) {
			return reuse.Claim{Parts: 1, Ahead: p.aheadOf(&c), Run: true, RunAhead: p.aheadOf(&all)}
		}
	}
	return reuse.Claim{Parts: 1, Ahead: p.aheadOf(&c)}
}

// fits reports whether the current flags, depth and recovery set would give n again,
// whose context is c.
func (p *Parser) fits(n *stored.Node, c *stored.Context) bool {
	if p.attempts.depth > 0 && (c.Recovery != nil || n.HasErrors()) {
		return false // an attempt must meet the mistake, to fail
	}
	if c.Layout != p.layout() || p.marginCode == unusualCode {
		return false
	}
	return c.Flags == p.flags && c.Leave&passedBit == 0 && p.depth+c.Depth <= syntax.MaxDepth &&
		(c.Recovery == nil || *c.Recovery == *p.recoverySet.recovery())
}

// aheadOf returns what the parse of a node with a context looked at after it.
func (p *Parser) aheadOf(c *stored.Context) reuse.Ahead {
	if p.lang.config.Rereads {
		return reuse.Ahead{Tokens: 1, Bytes: c.Tokens}
	}
	return reuse.Ahead{Tokens: min(c.Tokens, stored.Unbounded-1) + 1}
}

// pushOld puts count parts of an old node in the next slots. A call of consume
// with a node that has tokens must follow.
func (p *Parser) pushOld(parent *stored.Node, from, count int) {
	p.reader.work.Reused += count
	for part := range parent.Parts(from) {
		count--
		if count < 0 {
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
		p.next++
		p.standAfter(n)
		p.reader.work.Reused++
	}
}

// standAfter drops the tokens that were read. The given node is the last that was consumed.
func (p *Parser) standAfter(last *stored.Node) {
	p.dropped, p.next, p.tokens = p.index()-1, 1, append(p.tokens[:0], last)
	p.reader.seek(p.offset, p.lexState())
	p.attempts.drops++
}

// inherit leaves the parser as the parse of an old node did.
func (p *Parser) inherit(c *stored.Context) {
	p.setState(c.Leave)
	p.deepest = max(p.deepest, p.depth+c.Depth)
	p.lookedAhead(c.Tokens)
	if c.Recovery != nil {
		p.recoveries++
		p.mayDiffer = true
	}
}

// position says where the parser stands, in the unit in which it measures how far it has
// looked: tokens, or else bytes if one text can be cut into tokens in several ways.
func (p *Parser) position() int {
	if p.lang.config.Rereads {
		return p.offset
	}
	return p.index()
}

// ahead returns how far the unit under way has looked past the position.
func (p *Parser) ahead() int { return max(p.furthest-p.position(), 0) }

// pastToken is ahead, but 0 if that is no further than the current token, on which every unit depends.
func (p *Parser) pastToken() int {
	switch {
	case !p.lang.config.Rereads:
		return max(p.furthest-p.index(), 0)
	case p.furthest <= p.offset || p.next < len(p.tokens) && p.furthest <= reachAt(p.offset, p.token()):
		return 0
	default:
		return p.furthest - p.offset
	}
}

// lookedAhead records that the parse depends on so much past the position.
func (p *Parser) lookedAhead(distance int) {
	p.furthest = max(p.furthest, p.position()+min(distance, stored.Unbounded-p.position()))
}

// lookedAtTokens is lookedAhead for a number of tokens that are not at hand.
func (p *Parser) lookedAtTokens(count int) {
	if p.lang.config.Rereads {
		count = stored.Unbounded
	}
	p.lookedAhead(count)
}
