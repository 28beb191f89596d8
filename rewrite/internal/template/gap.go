package template

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// gapBefore plans what stands between a cell and the one before it: space,
// separators and comments.
func (p *planner) gapBefore(i int) {
	b := &p.cells[i]
	if i == 0 {
		p.enterLists(i)
		p.leadingTemplateComments()
		p.commentsBefore(b)
		return
	}
	a := &p.cells[i-1]
	common := pattern.Common(a.leaf, b.leaf)
	if a.leaf == b.leaf {
		common = a.leaf.Parent
	}
	entered := p.enterLists(i)
	if p.keepsGap(a, b, common) {
		p.oldGap(a, b, common)
	} else {
		p.newGap(i, common, entered)
		p.commentsBefore(b)
	}
	if entered != nil && p.indent != entered.base {
		entered.indent = p.indent
	}
}

// separatorIn returns what separates the parts of a term.
func separatorIn(t *term) syntax.Kind {
	if t == nil || !t.List {
		return syntax.None
	}
	return t.Separator
}

// keepsGap reports whether two cells were neighbours in the same way before, and
// the template asks for nothing new between them.
func (p *planner) keepsGap(a, b *cell, common *term) bool {
	if a.origin == nil || b.origin == nil || a.origin == b.origin || p.nextCode(a.old.last) != b.old.first ||
		separatorIn(pattern.Common(a.origin, b.origin)) != separatorIn(common) {
		return false
	}
	if from, to := p.template.leaves[a.leaf.First].last, p.template.leaves[b.leaf.First].first; p.template.commentsBetween(from, to) > 0 {
		return false
	}
	if !common.List && p.template.separatorsBetween(a.leaf, b.leaf) != p.pattern.separatorsBetween(a.origin, b.origin) {
		return false
	}
	return p.breaksAfter(a.old.last) || !p.template.breaksBetween(a.leaf, b.leaf) || p.pattern.breaksBetween(a.origin, b.origin)
}

func (s *side) breaksBetween(a, b *term) bool {
	return s.pieces[s.leaves[a.First].last].line != s.pieces[s.leaves[b.First].first].line
}

// separatorsBetween returns the text of those between two leaves, but for those
// that only part the elements of a list.
func (s *side) separatorsBetween(a, b *term) (text string) {
	for i := a.First; i < b.First; i++ {
		if !pattern.Common(s.Leaves[i], s.Leaves[i+1]).List {
			text += s.separatorsAfter(s.leaves[i].last)
		}
	}
	return text
}

// oldGap copies what stood between two cells.
func (p *planner) oldGap(a, b *cell, common *term) {
	by := shift{p.indentOf(a.old.last), p.indent}
	if opener := p.anchors[common]; p.roleOf(b).Has(syntax.Close) && opener.origin != nil {
		by = shift{p.indentOf(opener.old.first), opener.indent}
	}
	for i := a.old.last + 1; ; i++ {
		if p.space(by.space(p.spaceBefore(i))); i == b.old.first {
			return
		}
		if class := p.pieces[i].class; !class.isComment() || p.place(i) {
			p.add(step{action: putPiece, text: p.textOf(i), class: class})
		}
	}
}

// newGap plans the gap before cell i from the template's, or from the habits of
// the list that it is in.
func (p *planner) newGap(i int, common *term, entered *list) {
	a, b := &p.cells[i-1], &p.cells[i]
	endsLine := p.commentsAfter(a)
	gap, keepSeparator := p.templateGap(a, b)
	from := p.template.leaves[gap].last
	plain := a.leaf == b.leaf || p.template.commentsBetween(from, p.template.nextCode(from)) == 0
	between, left := p.lists[common], p.leftList(i-1)
	switch {
	case plain && between != nil && between.breaks(a.leaf == b.leaf):
		p.separate(common.Separator, true)
		p.space(p.newline + between.indent)
	case plain && endsLine && separatorIn(common) != syntax.None:
		p.separate(common.Separator, true)
		p.space(p.newline + shift{p.indentOf(a.old.last), p.indent}.indent(p.indentOf(p.nextCode(a.old.last))))
	case a.leaf == b.leaf:
		p.separate(common.Separator, false)
		p.space(" ")
	case plain && left != nil && left.closes && p.roleOf(b).Has(syntax.Close) && (left.closeBreaks || !p.template.breaksAfter(from)):
		if left.trailing {
			p.separate(left.separator, left.closeBreaks)
		}
		p.space(left.close)
	case plain && entered != nil && entered.opens && p.template.separatorsAfter(from) == "" && (entered.broken || !p.template.breaksAfter(from)):
		p.space(entered.open)
	default:
		anchor := p.anchors[common]
		p.copyTemplate(from, keepSeparator, shift{p.templateIndent(p.template.indentOf(p.template.leaves[anchor.leaf.First].first)), anchor.indent})
	}
}

// separate plans a separator, unless a line break that follows implies it.
func (p *planner) separate(kind syntax.Kind, beforeBreak bool) {
	if kind != syntax.None && (!beforeBreak || kind != p.lang.Config().Terminator) {
		p.add(step{action: putPiece, text: p.lang.Description().Info(kind).Text, class: separator, seam: true})
	}
}

// templateGap returns the leaf whose following gap in the template serves two
// cells, where runs between them took nothing. Comments in the other gaps go to
// the end of the line.
func (p *planner) templateGap(a, b *cell) (gap int, keepSeparator bool) {
	gap, keepSeparator = a.leaf.First, true
	for _, empty := range p.template.Leaves[a.leaf.First+1 : max(b.leaf.First, a.leaf.First+1)] {
		if list := empty.Parent; !list.List || !list.Holds(b.leaf) {
			gap, keepSeparator = empty.First, !list.List || list.Holds(a.leaf)
		}
	}
	for other := a.leaf.First; other < b.leaf.First; other++ {
		if other != gap {
			p.templateSuffixes(p.template.leaves[other].last)
		}
	}
	return gap, keepSeparator
}

// copyTemplate plans the gap that follows a piece of the template.
func (p *planner) copyTemplate(from int32, keepSeparator bool, by shift) {
	t := p.template
	for i, end := from+1, t.nextCode(from); ; i++ {
		if p.space(by.space(p.templateSpace(t.spaceBefore(i)))); i == end {
			return
		}
		if class := t.pieces[i].class; class != separator || keepSeparator {
			p.add(step{action: putPiece, text: p.templateText(i), class: class, seam: true})
		}
	}
}

// templateText returns a comment or a separator of the template with the file's
// line ends.
func (p *planner) templateText(i int32) string {
	return strings.ReplaceAll(strings.ReplaceAll(p.template.textOf(i), "\r\n", "\n"), "\n", p.newline)
}

// templateSpace returns space of the template with the file's line ends and
// steps of indentation.
func (p *planner) templateSpace(space string) string {
	if lastBreak(space) < 0 {
		return space
	}
	lines := strings.Split(strings.ReplaceAll(space, "\r\n", "\n"), "\n")
	for i := range lines[1:] {
		lines[i] = strings.TrimRight(lines[i], " \t")
	}
	return reindent(strings.Join(lines, p.newline), p.templateIndent)
}

func (p *planner) templateIndent(indent string) string {
	if p.template.unit == "" {
		return indent
	}
	return strings.ReplaceAll(indent, p.template.unit, p.step())
}

// step returns one level of indentation.
func (p *planner) step() string { return cmp.Or(p.unit, p.template.unit, "\t") }

func (p *planner) gapAtEnd() {
	last := &p.cells[len(p.cells)-1]
	p.commentsAfter(last)
	for _, e := range p.template.leaves[last.leaf.First:] {
		p.templateSuffixes(e.last)
	}
}
