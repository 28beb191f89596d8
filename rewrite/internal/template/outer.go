package template

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// The comments right above a match are its first element's, and those that end
// its last line are its last element's. Where the template puts that element
// elsewhere among several, they go along. They lie outside the match, so only the
// renderer knows whether they are free to go, or a match around has them.

// findHeirs notes the elements of the template that take the outer comments.
func (p *planner) findHeirs() {
	m, nodes := p.match, p.nodes
	if !p.template.Root.List {
		return
	}
	if lead := p.commentsAbove(m.first); lead < m.first {
		first, _ := p.extentOf(nodes[0].Span())
		p.leadHeir = p.heirOf(first, &p.cells[0])
	}
	if p.breaksAfter(m.last) {
		last, _ := p.extentOf(nodes[len(nodes)-1].Span())
		p.trailHeir = p.heirOf(last, &p.cells[len(p.cells)-1])
	}
}

// heirOf returns the element of the template that has most of an old one,
// brackets aside, or nil if that is the one at the edge.
func (p *planner) heirOf(old extent, edge *cell) *term {
	share := func(element *term) (count int) {
		for i := range p.cells {
			c := &p.cells[i]
			if role := p.roleOf(c); c.origin != nil && element.Holds(c.leaf) && (old.holds(c.old) || c.old.holds(old)) &&
				!role.Has(syntax.Open) && !role.Has(syntax.Close) {
				count++
			}
		}
		return count
	}
	elements := p.template.Root.Parts
	most := share(elements[slices.IndexFunc(elements, func(t *term) bool { return t.Holds(edge.leaf) })])
	var heir *term
	for _, element := range elements {
		if count := share(element); count > most {
			heir, most = element, count
		}
	}
	return heir
}

// takeLeading plans the comments above the match, if cell i starts their heir
// and a line.
func (p *planner) takeLeading(i int) {
	if p.leadHeir != nil && p.leadHeir.Holds(p.cells[i].leaf) {
		if p.leadHeir = nil; p.atLineStart() {
			p.match.lead = p.match.first - p.commentsAbove(p.match.first)
			p.steps = slices.Insert(p.steps, p.above, step{action: putLeading})
			p.above++
		}
	}
}

// takeTrailing plans the comments behind the match, if cell i ends their heir.
func (p *planner) takeTrailing(i int) {
	if p.trailHeir != nil && slices.Contains(p.edgeOf(i, i+1), p.trailHeir) {
		p.add(step{action: putTrailing})
	}
}

// commentsAbove returns the first of the comments on the lines right above piece
// i, or i itself.
func (o *outline) commentsAbove(i int32) int32 {
	for i > 0 && o.pieces[i-1].class.isComment() && o.startsLine(i-1) && strings.Count(o.spaceBefore(i), "\n") == 1 {
		i--
	}
	return i
}

// putLeading writes the comments that were passed over for a match.
func (r *renderer) putLeading(f *frame, m *match) {
	for i := m.first - m.lead; f.led && i < m.first; i++ {
		indent := r.w.indent
		r.w.piece(r.textOf(i), r.pieces[i].class, true)
		r.w.space(r.newline + indent)
	}
}

// putTrailing takes the comments behind a match from the frame that copies them.
func (r *renderer) putTrailing(m *match) {
	outer := r.frames.At(r.frames.Len() - 2)
	for i := m.last + 1; i <= outer.last && !r.startsLine(i); i++ {
		if class := r.pieces[i].class; class.isComment() {
			r.w.suffixes = append(r.w.suffixes, suffix{r.spaceBefore(i), r.textOf(i), class})
			outer.taken = i
		}
	}
}
