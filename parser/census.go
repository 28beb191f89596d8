package parser

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A census lists the brackets of one pair from some token up to the next anchor. In a
// reparse it leaps over old nodes that are known to be balanced, and then knows
// nothing of the places inside them.
type census struct {
	span    syntax.Span // from that token to the anchor, both included
	tokens  int         // at most how many past the first it depends on
	tallies []tally
	leaps   []syntax.Span
}

// A tally is one bracket.
type tally struct {
	offset  int
	token   int // what the census had counted toward its tokens by then
	balance int // closing less opening brackets so far, itself included
}

// Balance returns how many more brackets of one pair close than open, from the
// current token up to the next line that starts with a Config.Anchor, or the end
// of the text. In valid code that is the number of such brackets which are open
// here, so any other number proves a mistake before the parser meets it. Brackets
// that the same token closes, such as "{" and "${", count as one.
func (p *Parser) Balance(open syntax.Kind) int {
	if p.halted {
		return 0
	}
	c := p.brackets.censuses[open]
	if c == nil || p.offset < c.span.Start || p.offset > c.span.End {
		c = p.takeCensus(open, true)
	} else if c.leapsOver(p.offset) {
		// Where old nodes are parsed again and again, leaping does not pay.
		const patience = 8
		p.brackets.retaken++
		c = p.takeCensus(open, p.brackets.retaken < patience)
	}
	tallies := c.tallies
	i, _ := slices.BinarySearchFunc(tallies, p.offset, func(t tally, offset int) int { return cmp.Compare(t.offset, offset) })
	passed := lastTally(tallies[:i])
	p.lookedAhead(c.tokens - passed.token)
	return lastTally(tallies).balance - passed.balance
}

func lastTally(tallies []tally) tally {
	if len(tallies) == 0 {
		return tally{}
	}
	return tallies[len(tallies)-1]
}

func (c *census) count(t tally) {
	t.balance += lastTally(c.tallies).balance
	c.tallies = append(c.tallies, t)
}

func (c *census) leapsOver(offset int) bool {
	i, _ := slices.BinarySearchFunc(c.leaps, offset, func(leap syntax.Span, offset int) int { return cmp.Compare(leap.Start, offset) })
	return i > 0 && offset < c.leaps[i-1].End
}

// takeCensus moves the parser from token to token, so that Anchor can be asked,
// and then puts it back.
func (p *Parser) takeCensus(open syntax.Kind, mayLeap bool) *census {
	var (
		before, furthest = p.progress, p.furthest
		start            = p.index()
		resume           bookmark
		c                = new(census)
		desc             = p.lang.config.Description
		closer           = desc.Info(open).Pair
		leapt, beyond    int // at most how many tokens lay in the old nodes, and were looked at past one
	)
	for p.due, p.furthest = false, 0; ; {
		var n balanced
		if mayLeap && p.reader.source != nil {
			n = p.balancedNode()
		}
		if n.Node != nil {
			if len(c.leaps) == 0 {
				resume = p.bookmark()
			}
			c.leaps = append(c.leaps, syntax.Span{Start: p.offset, End: p.offset + n.Width()})
			leapt, beyond = leapt+n.Width(), max(beyond, n.tokens)
			p.consume(n.Node)
			p.stack = p.stack[:len(p.stack)-1]
			continue
		}
		token := p.peekAt(p.next)
		if p.kind = token.Kind(); p.kind == syntax.EOF || token.StartsLine() && p.atAnchor() {
			break
		}
		switch {
		case p.kind == closer:
			c.count(tally{p.offset, p.index() - start + leapt, 1})
		case p.lang.openers.Has(p.kind) && desc.Kinds[p.kind].Pair == closer:
			c.count(tally{p.offset, p.index() - start + leapt, -1})
		}
		p.offset += token.Width()
		p.next++
	}
	c.span, c.tokens = syntax.Span{Start: before.offset, End: p.offset}, p.furthest-start+leapt
	c.tokens += min(beyond, stored.Unbounded-c.tokens)
	if p.progress, p.furthest = before, furthest; len(c.leaps) > 0 {
		p.returnTo(resume)
	}
	if p.brackets.censuses == nil {
		p.brackets.censuses = map[syntax.Kind]*census{}
	}
	p.brackets.censuses[open] = c
	return c
}

// A bookmark keeps the tokens that were read before a leap drops them, since a
// rule may hold one, or be in the middle of Ahead.
type bookmark struct {
	tokens        []*stored.Node
	offset, jumps int
	state         syntax.LexState
}

func (p *Parser) bookmark() bookmark {
	b := bookmark{p.tokens, p.reader.offset, p.attempts.jumps, p.reader.state}
	p.tokens = nil
	return b
}

func (p *Parser) returnTo(b bookmark) {
	p.tokens, p.attempts.jumps = b.tokens, b.jumps
	p.reader.seek(b.offset, b.state)
}

// A balanced node comes with the number of tokens that its parse looked at past
// its end.
type balanced struct {
	*stored.Node
	tokens int
}

// balancedNode returns an old node that starts here and is of Steps that are
// Balanced and met no mistake, if there is one.
func (p *Parser) balancedNode() (b balanced) {
	old, _ := p.reader.source.Reuse(p.offset, p.lexState(), func(old reuse.Old) reuse.Claim {
		for _, n := range [...]*stored.Node{old.Parent, old.Node} {
			if c := n.Context(); p.lang.balanced[c.Unit].Load() && c.Recovery == nil && c.Enter%dueBit == 0 && !n.HasErrors() {
				b.tokens = min(c.Tokens, stored.Unbounded-2) + 2 // a separator may come first
				return reuse.Claim{Parts: 1, Tokens: b.tokens}
			}
		}
		return reuse.Claim{}
	})
	b.Node = old.Node
	return b
}
