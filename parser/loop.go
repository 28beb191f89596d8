package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// leafSteps is the most steps that one leaf of a list holds.
const leafSteps = 16

// The parser's state between steps, as a stored.Context holds it. The bits below
// impliedBit are how long it is quiet.
const (
	impliedBit = 1 << 3
	passedBit  = 1 << 4 // the list ends with a fault that was passed over
	doneBit    = 1 << 5 // the list ends here
)

// A loop gathers the steps of a list into chunks, and reuses old ones.
//
// A step is one turn of the loop, usually an element and its separator. It
// depends on nothing but the context that its chunk carries, its own text, and
// the tokens it looked at past that. So the same step can be had from the old
// tree wherever those are the same.
//
// The parser's stack holds the finished chunks from base on, and then the steps
// of the open leaf. In a leaf every step has stride parts and the parser is in
// the zero state between them, so that they can be reused one by one. A
// step of another shape gets a leaf to itself.
type loop struct {
	stride int
	base   int
	done   bool

	leaf    Marker
	steps   int
	context stored.Context // of the open leaf
	enter   uint8          // the state before the current step

	recoveries int // the parser's, when the leaf opened
	outer      outer
	passed     *fault // the enclosing step's
}

// outer holds the enclosing unit's high-water marks while a unit counts its own.
type outer struct {
	deepest, furthest int
}

func (p *Parser) state() uint8 {
	if p.atImplied {
		return p.quiet | impliedBit
	}
	return p.quiet
}

func (p *Parser) setState(state uint8) {
	p.quiet, p.atImplied = state%impliedBit, state&impliedBit != 0
}

// strideOf returns the parts in a step of a list with the given separator, if any.
func strideOf(separator syntax.Kind) int {
	if separator == syntax.None {
		return 1
	}
	return 2
}

func (l *loop) begin(p *Parser, number, stride int) {
	l.stride, l.base, l.leaf, l.enter = stride, len(p.stack), p.Start(), p.state()
	l.context.Unit, l.context.Flags, l.context.Layout = number, p.flags, p.layout()
	l.context.Isolated = p.attempts.depth == 0 && (p.furthest == 0 || p.pastToken() == 0)
	l.recoveries, l.outer = p.recoveries, outer{p.deepest, p.furthest}
	p.deepest, p.furthest = p.depth, 0
	if p.attempts.passed != nil { // a store would cost a write barrier
		l.passed, p.attempts.passed = p.attempts.passed, nil
	}
}

// endStep adds what was parsed since m to the open leaf, as one step.
func (l *loop) endStep(p *Parser, m Marker, done bool) {
	if !done && uint(l.steps-1) < leafSteps-2 && len(p.stack)-m.slot == l.stride && p.furthest == 0 &&
		p.state() == 0 && p.attempts.passed == nil { // a usual step amid a leaf
		l.steps++
		return
	}
	l.done = done
	leave := p.state()
	if done {
		leave |= doneBit
	}
	tokens := 0
	if p.furthest != 0 { // most steps look at nothing ahead, and are spared the call
		tokens = p.pastToken()
	}
	parts := len(p.stack) - m.slot
	whole := parts != l.stride && (parts != 1 || !done) || tokens > p.lang.near
	if p.attempts.passed != nil && l.takePassed(p) {
		leave, whole = leave|passedBit, true
	}
	if whole && l.steps > 0 {
		l.closeLeaf(p, m)
	}
	c := &l.context
	if l.steps == 0 {
		c.Enter, c.Tokens, c.Whole = l.enter, 0, whole
	}
	l.steps++
	c.Leave, c.Tokens, l.enter = leave, max(c.Tokens, tokens), leave
	l.outer.furthest, p.furthest = max(l.outer.furthest, p.furthest), 0
	if !done && (whole || leave != 0 || l.steps == leafSteps) {
		l.closeLeaf(p, p.Start())
		l.restart(p)
	}
}

// takePassed takes the fault that a step has passed over, and reports whether that outlasts the list.
func (l *loop) takePassed(p *Parser) bool {
	f := p.attempts.passed
	p.attempts.passed = nil
	if !l.done || f.offset <= p.offset {
		return false
	}
	if l.passed == nil || f.offset > l.passed.offset {
		l.passed = f
	}
	return true
}

// build makes a node of the steps of the open leaf, which end at m.
func (l *loop) build(p *Parser, m Marker, kind syntax.Kind) *stored.Node {
	l.context.Depth = p.deepest - p.depth
	p.noteRecovery(&l.context, l.recoveries)
	return p.nodes.Branch(l.context.Branch(kind), p.stack[l.leaf.slot:m.slot], m.offset-l.leaf.offset)
}

// closeLeaf replaces the steps of the open leaf, which end at m, with a chunk.
func (l *loop) closeLeaf(p *Parser, m Marker) {
	leaf := l.build(p, m, stored.ChunkKind)
	if m.slot == len(p.stack) {
		p.replace(l.leaf.slot, leaf)
	} else {
		p.stack = slices.Replace(p.stack, l.leaf.slot, m.slot, leaf)
	}
	l.leaf, l.steps = Marker{l.leaf.slot + 1, m.offset}, 0
}

// restart opens a leaf that depends on nothing yet.
func (l *loop) restart(p *Parser) {
	l.leaf, l.recoveries = p.Start(), p.recoveries
	l.outer.deepest, p.deepest = max(l.outer.deepest, p.deepest), p.depth
}

// end replaces the chunks with the list.
func (l *loop) end(p *Parser, kind syntax.Kind) {
	switch {
	case len(p.stack) == l.base:
		p.Complete(p.Start(), kind)
	case l.steps > 0 && l.leaf.slot == l.base:
		p.replace(l.base, l.build(p, p.Start(), kind))
	case l.steps == 0 && len(p.stack) == l.base+1 && p.stack[l.base].Context().Isolated != l.context.Isolated:
		// An old list that differs only in that is interned, which Join would not do, so its parents can be too.
		old := p.stack[l.base]
		c := old.Context()
		c.Isolated, p.stack = l.context.Isolated, slices.AppendSeq(p.stack[:l.base], old.Parts(0))
		p.replace(l.base, p.nodes.Branch(c.Branch(kind), p.stack[l.base:], old.Width()))
	default:
		if l.steps > 0 {
			l.closeLeaf(p, p.Start())
		}
		p.replace(l.base, p.nodes.Arena.Join(kind, p.stack[l.base:], l.context.Isolated))
	}
	p.deepest, p.furthest = max(p.deepest, l.outer.deepest), max(p.furthest, l.outer.furthest)
	if p.attempts.passed != l.passed {
		p.attempts.passed = l.passed
	}
}

// noteRecovery gives c the recovery set, if p.recoveries shows that it was read since
// before. A node that did not read it is the same under any set.
func (p *Parser) noteRecovery(c *stored.Context, before int) {
	if c.Recovery != nil { // a store would cost a write barrier
		c.Recovery = nil
	}
	if p.recoveries != before {
		c.Recovery = p.recoverySet.recovery()
	}
}
