package parser

import (
	"sort"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A bracketCount lists the brackets of one pair from some token up to the next anchor.
// In a reparse it skips old nodes whose balance is known, so it has no answer
// for an offset inside one.
type bracketCount struct {
	span     syntax.Span // from that token to the anchor, both included
	tokens   int         // at most how many past the first it depends on
	brackets []countedBracket
	skipped  []syntax.Span
}

// A countedBracket is one bracket of a bracketCount, or all of an old node.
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
		closer            = p.lang.config.Description.Info(open).Pair
		inSkipped, beyond int // at most how many tokens lay in the old nodes, and were looked at past one
	)
	p.atImplied, p.furthest = false, 0
	for {
		var n countedNode
		if maySkip && p.reader.source != nil {
			n = p.countedNode(closer)
		}
		if n.Node != nil {
			if len(c.skipped) == 0 {
				resume = p.saveReader()
			}
			if n.balance != 0 {
				c.count(countedBracket{p.offset, p.index() - start + inSkipped, n.balance})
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
		if balance := p.lang.balanceOf(p.kind, closer); balance != 0 {
			c.count(countedBracket{p.offset, p.index() - start + inSkipped, balance})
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

// balanceOf returns 1 for a closer, -1 for a bracket that it closes, and else 0.
func (g *grammar) balanceOf(kind, closer syntax.Kind) int {
	switch {
	case kind == closer:
		return 1
	case g.openers.Has(kind) && g.config.Description.Kinds[kind].Pair == closer:
		return -1
	default:
		return 0
	}
}

// A countedNode is an old node that holds no anchor.
type countedNode struct {
	*stored.Node
	balance int
	tokens  int // that this depends on, past its end
}

// countedNode returns an old node that starts here, if there is one that was parsed without a
// mistake by a Steps with Balanced set, or that is a part of a list on one line.
func (p *Parser) countedNode(closer syntax.Kind) (found countedNode) {
	p.reader.spend(1)
	old, _ := p.reader.source.Reuse(p.offset, p.lexState(), func(old reuse.Old) reuse.Claim {
		for _, n := range [...]*stored.Node{old.Parent, old.Node} {
			c := n.Context()
			unit := p.lang.numbered(c.Unit)
			if unit != nil && unit.balanced && c.Recovery == nil && c.Enter%impliedBit == 0 && !n.HasErrors() {
				found = countedNode{tokens: min(c.Tokens, stored.Unbounded-2) + 2} // a separator may come first
				return reuse.Claim{Parts: 1, Ahead: reuse.Ahead{Tokens: found.tokens}}
			}
		}
		if old.Node.Unit() != 0 && old.Node.LineBreaks() == 0 {
			if sum := p.sumBrackets(old.Node, closer, 0); sum.isKnown {
				found = countedNode{balance: sum.balance}
				return reuse.Claim{Parts: 1}
			}
		}
		return reuse.Claim{}
	})
	found.Node = old.Node
	return found
}

// A bracketSum is the balance of all tokens in a node.
type bracketSum struct {
	balance int
	isKnown bool // not if the node is very deep, or has a token that the lexer gave another kind
}

// A summedNode is the key of a bracketSum.
type summedNode struct {
	*stored.Node
	closer syntax.Kind
}

// sumBrackets remembers the sums of wide nodes from one edit to the next.
func (p *Parser) sumBrackets(n *stored.Node, closer syntax.Kind, depth int) bracketSum {
	const wide, maxDepth, maxSums = 4 << 10, 100, 8 << 10
	switch {
	case !n.HasTokens():
		return bracketSum{0, true}
	case n.IsToken():
		return bracketSum{p.lang.balanceOf(n.Kind(), closer), !n.IsRelabelled()}
	case depth == maxDepth:
		return bracketSum{}
	}
	if n.Width() >= wide {
		p.hasSummed = true
		if sum, ok := p.sums[summedNode{n, closer}]; ok {
			return sum
		}
	}
	sum := bracketSum{0, true}
	for i := 0; i < n.NumParts() && sum.isKnown; i++ {
		part := p.sumBrackets(n.Part(i), closer, depth+1)
		sum = bracketSum{sum.balance + part.balance, part.isKnown}
	}
	if n.Width() >= wide {
		if p.sums == nil || len(p.sums) == maxSums {
			p.sums = map[summedNode]bracketSum{}
		}
		p.sums[summedNode{n, closer}] = sum
	}
	return sum
}
