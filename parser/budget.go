package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A reparse that can reuse little is several times as slow as a fresh parse: it takes the tokens one by
// one, and allocates each node singly. So a session gives it up once it has taken about a third of the
// time of its last fresh parse, and parses the whole text instead.

// A budget is how much a reparse may do, in old tokens taken, searches for old nodes and nodes built. Zero is no limit.
type budget struct {
	limit, spent int
	isSpent      bool
}

const (
	leastBudget = 4096
	lexingCost  = 3 // of a token that is lexed

	// longChain is a depth that only a chain of operators reaches in real text.
	longChain = 2048
)

// budgetFor returns the budget for a text of some size, whose fresh parse has read so many tokens.
func budgetFor(size, tokens int) budget {
	const bytesLikeAToken = 32
	return budget{limit: max((tokens+size/bytesLikeAToken)/4, leastBudget)}
}

// spend panics once the budget is spent, to unwind the rules.
func (r *reader) spend(cost int) {
	b := &r.budget
	b.spent += cost
	if b.spent+r.nodes.Arena.Built > b.limit && b.limit > 0 {
		b.isSpent = true
		panic("parser: the reparse is given up")
	}
}

// isExceededBy reports whether the edits lie in a chain of operators with so many links that
// a reparse, which takes each of them again, need not even start.
func (b budget) isExceededBy(root *stored.Node, edited syntax.Span) bool {
	const linkCost = 6
	links := max(b.limit/linkCost, longChain)
	if b.limit == 0 || root.Width() < links {
		return false
	}
	for n, at := root, edited.Start; n != nil && !n.IsToken() && n.Width() >= links; {
		if hasLinks(n, links) {
			return true
		}
		// Its own first child is a shorter chain.
		child := n.ChildAt(at)
		for n.Unit() == 0 && child.Offset == 0 && child.Node != nil && child.Node.Unit() == 0 && !child.Node.IsToken() {
			n = child.Node
			child = n.ChildAt(at)
		}
		n, at = child.Node, at-child.Offset
	}
	return false
}

// hasLinks reports whether so many branches in a row, from n on, each start with the next and are no list.
func hasLinks(n *stored.Node, links int) bool {
	for ; links > 0 && n != nil && !n.IsToken() && n.Unit() == 0; links-- {
		_, n = n.NextWithTokens(0)
	}
	return links == 0
}
