package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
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
	c.Layout = p.layout()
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
	passed := p.attempts.passed
	p.attempts.passed = nil
	r.Parse(p)
	p.flags, p.attempts.passed = c.Flags, passed
	c.Leave, c.Depth, c.Tokens = p.state(), p.deepest-p.depth, p.ahead()
	p.noteRecovery(&c, recoveries)
	p.replace(m.slot, p.nodes.Branch(c.Branch(stored.ChunkKind), p.stack[m.slot:], p.offset-m.offset))
	p.deepest, p.furthest = max(p.deepest, saved.deepest), max(p.furthest, saved.furthest)
}
