package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Rule gives a parsing function an identity, so that the parser can reuse its result
// after an edit, or try it. Make each Rule once. Lists are reused without one;
// a Rule is for a large part that is no list, such as the rest of an else-if
// chain.
type Rule struct {
	Parse func(*Parser)

	unit unit
}

// Rule runs r, or reuses what it parsed here before the edit.
func (p *Parser) Rule(r *Rule) {
	c := stored.Context{Unit: p.lang.bind(&r.unit, nil).number, Flags: p.flags, Enter: p.state(), Whole: true}
	if p.reader.source != nil && !p.halted {
		if old, parts := p.findOld(reuseQuery{unit: c.Unit}); parts > 0 {
			c = old.Node.Context()
			p.consume(old.Node)
			p.inherit(&c)
			p.refresh()
			return
		}
	}
	m, recoveries, saved := p.Start(), p.recoveries, outer{p.deepest, p.furthest}
	p.deepest, p.furthest = p.depth, 0
	r.Parse(p)
	p.flags = c.Flags
	c.Leave, c.Depth, c.Tokens = p.state(), p.deepest-p.depth, max(p.furthest-p.index(), 0)
	p.noteRecovery(&c, recoveries)
	p.replace(m.slot, p.nodes.Branch(c.Branch(stored.ChunkKind), p.stack[m.slot:], p.offset-m.offset))
	p.deepest, p.furthest = max(p.deepest, saved.deepest), max(p.furthest, saved.furthest)
}

// attempts is the state of speculation.
type attempts struct {
	depth  int // how many attempts are under way; while any is, read tokens are kept
	reused int // how many old nodes were reused, each of which drops them

	// failed remembers attempts within attempts, which would otherwise be
	// repeated a number of times that is exponential in their nesting.
	failed map[attempt]failure
}

// An attempt is all that the outcome of Try depends on.
type attempt struct {
	rule          *Rule
	offset, depth int
	lexState      syntax.LexState
	flags         uint16
	atImplied     bool
}

// A failure is what a failed attempt depended on.
type failure struct {
	tokens, deepest int
}

// Try runs r and reports whether it met no mistake. If it met one, the parser
// is back where it was, with nothing filled and nothing reported. An attempt
// ends at its first mistake.
func (p *Parser) Try(r *Rule) bool {
	if p.halted {
		return false
	}
	key := attempt{r, p.offset, p.depth, p.lexState(), p.flags, p.atImplied}
	f, known := p.attempts.failed[key]
	if !known {
		var ok bool
		f, ok = p.attempt(r)
		if ok {
			return true
		}
		if p.attempts.depth > 0 {
			if p.attempts.failed == nil {
				p.attempts.failed = map[attempt]failure{}
			}
			p.attempts.failed[key] = f
		}
	}
	p.lookedAhead(f.tokens)
	p.deepest = max(p.deepest, f.deepest)
	return false
}

func (p *Parser) attempt(r *Rule) (f failure, ok bool) {
	var (
		before, saved = p.progress, outer{p.deepest, p.furthest}
		slot, flags   = len(p.stack), p.flags
		reused        = p.attempts.reused
		last          = p.tokens[p.next-1]
	)
	p.quiet, p.deepest, p.furthest = 0, p.depth, 0
	p.attempts.depth++
	r.Parse(p)
	p.attempts.depth--
	f, p.flags = failure{max(p.furthest, p.index()) - before.dropped - before.next, p.deepest}, flags
	if !p.halted {
		p.deepest, p.furthest = max(p.deepest, saved.deepest), max(p.furthest, saved.furthest)
		return f, true
	}

	p.progress, p.stack = before, p.stack[:slot]
	p.deepest, p.furthest = saved.deepest, saved.furthest
	if p.attempts.reused != reused {
		// The tokens are gone, and nothing counted those in the old nodes.
		f.tokens = stored.Unbounded
		p.dropped, p.next, p.tokens = p.index()-1, 1, append(p.tokens[:0], last)
		p.reader.seek(p.offset, p.lexState())
		p.refresh()
	}
	return f, false
}
