package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// Steps is a list whose loop body the language writes itself, for where a [List]
// cannot say how it goes on, ends or recovers. The parser still owns the loop,
// so the list is balanced, reused and sure to end. Make each Steps once.
type Steps struct {
	// Kind is that of the list, or syntax.Skipped for tokens to pass over.
	// Skipping reports nothing, and leaves the parser quiet.
	Kind syntax.Kind

	// Step fills the slot of an element and, if the list has separators, that
	// of the one after it. It reports whether another step follows. A step
	// that consumes nothing is the last. Flags that it sets end with it.
	Step func(*Parser) (more bool)

	// Balanced promises that a step with no mistake closes every bracket that
	// it opens, and holds no line that starts with a Config.Anchor. That lets
	// Balance skip old steps.
	Balanced bool

	unit unit
}

// Steps parses s into one slot, in one step or more.
func (p *Parser) Steps(s *Steps) {
	p.steps(s, s.Kind)
	if s.Kind == syntax.Skipped {
		p.dropIfEmpty()
		p.Hush()
	}
}

// MoreSteps is Steps for a list that was not known to be one when it began.
// Its first slots are those filled since m.
func (p *Parser) MoreSteps(m Marker, s *Steps) {
	p.steps(s, stored.ChunkKind)
	p.Complete(m, s.Kind)
}

func (s *Steps) describe(b *binding) {
	b.separator = b.grammar.config.Description.Info(s.Kind).Separator
	b.balanced = s.Balanced
	b.loop = func(p *Parser, kind syntax.Kind) { p.steps(s, kind) }
}

func (p *Parser) steps(s *Steps, kind syntax.Kind) {
	b := p.lang.bind(&s.unit, s)
	var l loop
	for l.begin(p, b.number, strideOf(b.separator)); !l.done; {
		if l.reuse(p) {
			continue
		}
		m, consumed, flags := p.Start(), p.consumed(), p.flags
		more := s.Step(p)
		p.flags = flags
		if s.Kind == syntax.Skipped {
			p.quiet = 0 // this keeps all steps alike
		}
		l.endStep(p, m, !more || p.halted || p.consumed() == consumed)
	}
	l.end(p, kind)
}
