package parser

import (
	"sort"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A bracketCount lists the brackets of one pair from some token up to the next anchor.
// In a reparse it skips old nodes that are known to be balanced, so it has no answer
// for an offset inside one.
type bracketCount struct {
	span     syntax.Span // from that token to the anchor, both included
	tokens   int         // at most how many past the first it depends on
	brackets []countedBracket
	skipped  []syntax.Span
}

// A countedBracket is one bracket of a bracketCount.
type countedBracket struct {
	offset  int
	token   int // how many of the bracketCount's tokens lie before it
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
	c := p.brackets.counts[open]
	if c == nil || p.offset < c.span.Start || p.offset > c.span.End {
		c = p.countBrackets(open, true)
	} else if c.skips(p.offset) {
		// Where old nodes are parsed again and again, skipping them does not pay.
		const maxRecounts = 8
		p.brackets.recounts++
		c = p.countBrackets(open, p.brackets.recounts < maxRecounts)
	}
	brackets := c.brackets
	i := sort.Search(len(brackets), func(i int) bool { return brackets[i].offset >= p.offset })
	passed := lastBracket(brackets[:i])
	p.lookedAtTokens(c.tokens - passed.token)
	return lastBracket(brackets).balance - passed.balance
}

func lastBracket(brackets []countedBracket) countedBracket {
	if len(brackets) == 0 {
		return countedBracket{}
	}
	return brackets[len(brackets)-1]
}

func (c *bracketCount) count(t countedBracket) {
	t.balance += lastBracket(c.brackets).balance
	c.brackets = append(c.brackets, t)
}

func (c *bracketCount) skips(offset int) bool {
	i := sort.Search(len(c.skipped), func(i int) bool { return c.skipped[i].Start >= offset })
	return i > 0 && offset < c.skipped[i-1].End
}

// countBrackets moves the parser from token to token, so that Anchor can be asked,
// and then puts it back.
func (p *Parser) countBrackets(open syntax.Kind, maySkip bool) *bracketCount {
	var (
		before, furthest  = p.progress, p.furthest
		start             = p.index()
		resume            readerState
		c                 = new(bracketCount)
		desc              = p.lang.config.Description
		closer            = desc.Info(open).Pair
		inSkipped, beyond int // at most how many tokens lay in the old nodes, and were looked at past one
	)
	p.atImplied, p.furthest = false, 0
	for {
		var n balanced
		if maySkip && p.reader.source != nil {
			n = p.balancedNode()
		}
		if n.Node != nil {
			if len(c.skipped) == 0 {
				resume = p.saveReader()
			}
			c.skipped = append(c.skipped, syntax.Span{Start: p.offset, End: p.offset + n.Width()})
			inSkipped, beyond = inSkipped+n.Width(), max(beyond, n.tokens)
			p.consume(n.Node)
			p.stack = p.stack[:len(p.stack)-1]
			continue
		}
		token := p.peekAt(p.next)
		p.kind = token.Kind()
		if p.kind == syntax.EOF || token.StartsLine() && p.atAnchor() {
			break
		}
		switch {
		case p.kind == closer:
			c.count(countedBracket{p.offset, p.index() - start + inSkipped, 1})
		case p.lang.openers.Has(p.kind) && desc.Kinds[p.kind].Pair == closer:
			c.count(countedBracket{p.offset, p.index() - start + inSkipped, -1})
		}
		p.offset += token.Width()
		p.next++
	}
	c.span, c.tokens = syntax.Span{Start: before.offset, End: p.offset}, p.furthest-start+inSkipped
	c.tokens += min(beyond, stored.Unbounded-c.tokens)
	p.progress, p.furthest = before, furthest
	if len(c.skipped) > 0 {
		p.restoreReader(resume)
	}
	if p.brackets.counts == nil {
		p.brackets.counts = map[syntax.Kind]*bracketCount{}
	}
	p.brackets.counts[open] = c
	return c
}

// A readerState keeps the tokens that were read, which skipping an old node drops. A
// rule may hold one, or be in the middle of Ahead.
type readerState struct {
	tokens        []*stored.Node
	offset, drops int
	state         syntax.LexState
}

func (p *Parser) saveReader() readerState {
	b := readerState{p.tokens, p.reader.offset, p.attempts.drops, p.reader.state}
	p.tokens = nil
	return b
}

func (p *Parser) restoreReader(b readerState) {
	p.tokens, p.attempts.drops, p.peeked = b.tokens, b.drops, peek{}
	p.reader.seek(b.offset, b.state)
}

// balanced is an old node, and the number of tokens that its parse looked at past
// its end.
type balanced struct {
	*stored.Node
	tokens int
}

// balancedNode returns an old node that starts here, if there is one that was parsed
// without a mistake by a Steps with Balanced set.
func (p *Parser) balancedNode() (b balanced) {
	old, _ := p.reader.source.Reuse(p.offset, p.lexState(), func(old reuse.Old) reuse.Claim {
		for _, n := range [...]*stored.Node{old.Parent, old.Node} {
			c := n.Context()
			unit := p.lang.numbered(c.Unit)
			if unit != nil && unit.balanced && c.Recovery == nil && c.Enter%impliedBit == 0 && !n.HasErrors() {
				b.tokens = min(c.Tokens, stored.Unbounded-2) + 2 // a separator may come first
				return reuse.Claim{Parts: 1, Ahead: reuse.Ahead{Tokens: b.tokens}}
			}
		}
		return reuse.Claim{}
	})
	b.Node = old.Node
	return b
}
