package parser

import (
	"fmt"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Marker is the place where a node may start. One that is never completed
// costs nothing.
type Marker struct {
	slot, offset int
}

// Completed is a node that was just built.
type Completed struct {
	marker Marker
}

// Precede returns a marker before the node, to make it the first slot of
// another, as the left operand of an operator is.
func (c Completed) Precede() Marker { return c.marker }

// Start returns a marker before the current token.
func (p *Parser) Start() Marker { return Marker{len(p.stack), p.offset} }

// Back returns a marker before the last slots that were filled, for a node that was not
// known to start there.
func (p *Parser) Back(slots int) Marker {
	m := p.Start()
	for slots > 0 && m.slot > 0 {
		n := p.stack[m.slot-1]
		m = Marker{m.slot - 1, m.offset - n.Width()}
		slots -= n.SlotsFilled()
	}
	return m
}

// Complete makes a node of the slots filled since m, and puts it in one slot.
// It panics if the description gives the kind another number of slots.
func (p *Parser) Complete(m Marker, kind syntax.Kind) Completed {
	n := p.nodes.Branch(stored.Branch{Kind: kind}, p.stack[m.slot:], p.offset-m.offset)
	if slots := p.lang.slots; int(kind) < len(slots) && slots[kind] != 0 && slots[kind] != n.NumSlots() {
		p.wrongSlots(n)
	}
	p.replace(m.slot, n)
	return Completed{m}
}

// replace puts n in place of the stack from slot on.
func (p *Parser) replace(slot int, n *stored.Node) {
	if slot == len(p.stack) {
		p.push(n)
		return
	}
	p.stack = p.stack[:slot+1]
	p.nodes.Arena.Put(&p.stack[slot], n)
}

func (p *Parser) wrongSlots(n *stored.Node) {
	desc := p.lang.config.Description
	panic(fmt.Sprintf("parser: a rule filled %d slots of %s, which has %v",
		n.NumSlots(), desc.KindName(n.Kind()), desc.Info(n.Kind()).Slots))
}

// Since returns what is in the first slot filled since m, or nil, for a rule
// that decides by what it has parsed.
func (p *Parser) Since(m Marker) *green.Node {
	n := p.firstSince(m)
	if n != nil {
		p.lang.observe(n, nil)
	}
	return n
}

func (p *Parser) firstSince(m Marker) *green.Node {
	for _, n := range p.stack[m.slot:] {
		switch {
		case n == nil:
			return nil
		case n.IsChunk() && n.NumSlots() > 0:
			return (*green.Node)(n.Slot(0).Node)
		case !n.IsChunk() && !n.IsNote() && n.Kind() != syntax.Skipped:
			return (*green.Node)(n)
		}
	}
	return nil
}
