package edit

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file keeps whole what an edit would leave too small or too crowded: a block with no
// statement, a tuple with one element, and a line on which a block would have to start.

// MakeRoom gives each statement on the line of r a line of its own, if indentation matters and
// the code that is to replace r needs one.
func (p *Plan) MakeRoom(r Range, c Code) {
	if p.Rules.Offside && p.needsLine(c) {
		first, last := r.First, r.Last
		if p.Rules.IsBlock(first.Kind()) {
			first, last = first.FirstChild(), first.FirstChild()
		}
		p.openLine(p.Range(Element(first), Element(last)))
	}
}

// needsLine reports whether code may be several lines of statements, or one with a block.
func (p *Plan) needsLine(c Code) bool {
	depth := 0
	for _, piece := range c.pieces {
		switch {
		case piece.is(oldNodes) && depth == 0 && p.Rules.IsBlock(piece.node.Kind()):
			return true
		case piece.is(Break) && depth == 0 && piece.flags&atLineEnd == 0:
			return true
		case !piece.is(Token):
		case strings.Contains("([{", piece.Text):
			depth++
		case strings.Contains(")]}", piece.Text):
			depth--
		case piece.Text == ":" && depth == 0:
			return true
		}
	}
	return false
}

// openLine gives a line of its own to each statement of a block that shares one with r.
func (p *Plan) openLine(r Range) {
	if !p.Rules.IsBlock(r.First.Parent().Kind()) {
		return
	}
	l := p.listOf(r.First.Parent(), false)
	open := func(n red.Node) bool {
		if !n.Exists() || n.StartsLine() || !n.PrevToken().Exists() {
			return false
		}
		e := p.entry(p.Range(n, n), false)
		isNew := !e.ownLine
		e.ownLine = true
		return isNew
	}
	for n := r.First; open(n); {
		n = l.element(n, red.Node.PrevSibling)
	}
	for n := l.element(r.Last, red.Node.NextSibling); open(n); {
		n = l.element(n, red.Node.NextSibling)
	}
}

// openLines breaks the gaps before the entries that must start a line.
func (r *run) openLines() {
	for i, e := range r.entries {
		if g := r.gaps[i]; e.ownLine && !g.broken() {
			indent := r.elementIndent()
			if g.first {
				indent = r.deeper(r.node.Parent().Span().Start)
			}
			g.keepSeparators(0)
			g.Middle, g.edited, g.wasBroken = newLines(1, indent), true, true
		}
	}
}

// findBlockUnit returns what the first indented block adds to the line that it is under.
func (s *Source) findBlockUnit() string {
	for c := s.root.Cursor(); c.Next(); {
		if !s.Rules.IsBlock(c.Kind()) {
			continue
		}
		if block := c.Node(); block.Parent().Parent().Exists() && block.StartsLine() {
			return strings.TrimPrefix(s.IndentAt(block.Span().Start), s.IndentAt(block.Parent().Span().Start))
		}
	}
	return ""
}

// IsBody reports whether n is a statement that its parent cannot do without.
func (s *Source) IsBody(n red.Node) bool {
	return n.Info().Role.Has(syntax.Statement) && slices.Contains(s.Rules.Controls, n.Parent().Kind())
}

// A shrinking is a list or a slot that loses elements.
type shrinking struct {
	gone     []*entry // in no order
	inserted int
}

// keepWhole puts the filler into each block and body that is left empty, and finds the
// tuples that are left with one element.
func (p *Plan) keepWhole() {
	if p.Rules.Filler == "" && p.Rules.Values == nil && p.Rules.Empty == nil {
		return
	}
	var order []*shrinking
	lists := map[NodeKey]*shrinking{}
	for _, e := range p.inOrder {
		parent := e.First.Parent()
		if e.gone() && p.IsBody(e.First) {
			p.fill(e, p.Rules.Filler)
		}
		kind := parent.Kind()
		if e.inside != nil || !p.Rules.IsBlock(kind) && !p.Rules.IsTuple(kind) && p.Rules.Empty[kind] == "" {
			continue
		}
		if lists[KeyOf(parent)] == nil {
			order = append(order, new(shrinking))
			lists[KeyOf(parent)] = order[len(order)-1]
		}
		list := lists[KeyOf(parent)]
		list.inserted += len(e.before) + len(e.after)
		if e.gone() {
			list.gone = append(list.gone, e)
		}
	}
	for _, list := range order {
		if list.gone != nil && list.inserted <= 1 {
			p.keepListWhole(list)
		}
	}
}

func (p *Plan) keepListWhole(list *shrinking) {
	first := slices.MinFunc(list.gone, func(a, b *entry) int { return a.Span.Start - b.Span.Start })
	var spans []syntax.Span
	for _, e := range list.gone {
		spans = append(spans, e.Span)
	}
	gone, parent := outermost(spans), first.First.Parent()
	var left []red.Node
	for n := range parent.Elements() {
		if gone.hold(p.Range(n, n).Span) {
			continue
		}
		if left = append(left, n); len(left) > 1 {
			return
		}
	}
	switch count := len(left) + list.inserted; {
	case p.Rules.IsBlock(parent.Kind()) && count == 0 && parent.Parent().Parent().Exists():
		p.fill(first, p.Rules.Filler)
	case p.Rules.IsAligned(parent.Kind()) && count == 0:
		p.fill(first, p.Rules.Empty[parent.Kind()])
		first.endsList = true
	case p.Rules.IsTuple(parent.Kind()) && count == 1:
		p.edit, first.single = first.edit, true
		for _, n := range left {
			p.entry(p.Range(n, n), false) // so that one run has the whole list
		}
	}
}

// fill puts a filler in the place of an entry that goes.
func (p *Plan) fill(e *entry, filler string) {
	if filler != "" {
		c := Code{pieces: p.Lex(filler, false), Unparsed: true}
		c.AsOperand(true)
		e.before = append(e.before, &insertion{Code: c, edit: e.edit})
	}
}

// noteTuple sees to the comma that a tuple of one element needs, and one of more does not.
func (r *run) noteTuple() {
	if !r.Rules.IsTuple(r.node.Kind()) {
		return
	}
	last := r.gaps[len(r.gaps)-1]
	wasSingle := len(r.gaps) == 2 && r.gaps[0].first && last.last && r.entries[0].First.Is(r.entries[0].Last)
	if slices.ContainsFunc(r.entries, func(e *entry) bool { return e.single }) {
		r.habit.single, last.edited = true, true
	} else if wasSingle && !last.broken() {
		r.habit.trailing, last.edited = "", true
	}
}
