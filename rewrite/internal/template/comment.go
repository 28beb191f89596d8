package template

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// An old comment between two tokens of a match goes with one of them, if the
// template has it: by preference the one before if it ends that one's line or
// stands before a separator, and otherwise the one after. Between a run and its
// brackets, a comment speaks of the run.

// place records that an old comment is in the plan, and reports whether it was
// not yet.
func (p *planner) place(comment int32) bool {
	if p.placed[comment] {
		return false
	}
	if p.placed == nil {
		p.placed = map[int32]bool{}
	}
	p.placed[comment] = true
	return true
}

// eachComment calls visit for the comments between two neighbouring pieces of
// code of the match, and says whether each goes with the first.
func (p *planner) eachComment(before, after int32, visit func(comment int32, goesBack bool)) {
	if before < p.match.first || after > p.match.last || p.commentsBetween(before, after) == 0 {
		return
	}
	back, ahead := p.cellsAround(before, after)
	hasBefore, hasAfter := back >= 0, ahead >= 0
	var endsRun, startsRun bool
	if hasBefore && hasAfter {
		endsRun = p.cells[back].leaf.IsRun() && p.roleOf(&p.cells[ahead]).Has(syntax.Close)
		startsRun = p.changesBrackets(back, ahead)
	}
	lastSeparator := before
	for i := before + 1; i < after; i++ {
		if p.pieces[i].class == separator {
			lastSeparator = i
		}
	}
	line := p.pieces[before].line
	for i := before + 1; i < after; i++ {
		if piece := p.pieces[i]; piece.class.isComment() {
			// Space on one side only shows which token a comment is set off from.
			trails := !startsRun && piece.line == line && (p.pieces[after].line != line || p.spaceBefore(after) == "")
			visit(i, hasBefore && (!hasAfter || trails || endsRun && p.startsLine(i) || i < lastSeparator))
		}
	}
}

// cellsAround returns the index of the first cell that ends at one old piece, and
// of the first that starts at another, or -1 where there is none.
func (p *planner) cellsAround(before, after int32) (back, ahead int) {
	if p.ends == nil {
		p.starts, p.ends = map[int32]int{}, map[int32]int{}
		for i, c := range slices.Backward(p.cells) {
			if c.origin != nil {
				p.starts[c.old.first], p.ends[c.old.last] = i+1, i+1
			}
		}
	}
	return p.ends[before] - 1, p.starts[after] - 1
}

// changesBrackets reports whether two cells are an opening bracket and the run
// that it had, in whose place another run has come.
func (p *planner) changesBrackets(opener, run int) bool {
	if opener+1 == len(p.cells) || !p.roleOf(&p.cells[opener]).Has(syntax.Open) {
		return false
	}
	now, was := p.cells[opener+1].leaf, p.cells[run].leaf
	return now.IsRun() && was.IsRun() && !now.Parent.Holds(was)
}

// commentsAfter plans the old comments that go behind a cell, and reports
// whether one of them ends its line.
func (p *planner) commentsAfter(c *cell) (endsLine bool) {
	if c.origin == nil {
		return false
	}
	next := p.nextCode(c.old.last)
	p.eachComment(c.old.last, next, func(i int32, goesBack bool) {
		if !goesBack || !p.place(i) {
			return
		}
		space := blanks(p.spaceBefore(i))
		if p.startsLine(i) {
			space = p.newline + p.indent
		}
		if p.pieces[i].line == p.pieces[next].line {
			p.space(space)
			p.add(step{action: putPiece, text: p.textOf(i), class: blockComment, seam: true})
			return
		}
		p.add(step{action: putSuffix, text: space + p.textOf(i), class: p.pieces[i].class})
		endsLine = true
	})
	return endsLine
}

// commentsBefore plans the old comments that go in front of a cell.
func (p *planner) commentsBefore(c *cell) {
	if c.origin == nil {
		return
	}
	p.eachComment(p.prevCode(c.old.first), c.old.first, func(i int32, goesBack bool) {
		endsLine, closes := p.pieces[i].line != p.pieces[c.old.first].line, p.roleOf(c).Has(syntax.Close)
		if goesBack || closes && p.startsLine(i) && p.displacesComments(c) || !p.place(i) {
			return
		}
		if closes && !endsLine && p.steps[len(p.steps)-1].action != putSpace {
			p.space(" ")
			p.add(step{action: putPiece, text: p.textOf(i), class: blockComment})
			return
		}
		if closes && endsLine && p.atLineStart() {
			p.space(p.step()) // it is still inside the brackets
			p.above++
		}
		p.commentInFront(p.textOf(i), p.pieces[i].class, endsLine)
	})
}

// displacesComments reports whether a closing bracket had only comments before it,
// and now has a run from elsewhere, which they do not speak of.
func (p *planner) displacesComments(closer *cell) bool {
	if closer.leaf.First == 0 || closer.origin.First == 0 {
		return false
	}
	now, was := p.template.Leaves[closer.leaf.First-1], p.pattern.Leaves[closer.origin.First-1]
	return now.IsRun() && was.IsRun() && p.origin[now] != was && len(p.taken[was.First]) == 0 &&
		slices.ContainsFunc(p.template.Leaves, func(t *term) bool { return p.origin[t] == was && t.Parent != now.Parent })
}

// commentInFront plans a comment that comes before the next cell. One that ends
// its line goes above the current line, if that spares the line a break.
func (p *planner) commentInFront(text string, c class, endsLine bool) {
	comment := step{action: putPiece, text: text, class: c, seam: true}
	lineBreak := step{action: putSpace, text: p.newline + p.indent}
	switch {
	case !endsLine:
		p.add(comment)
		p.space(" ")
	case p.broken || p.breaksBefore(p.match.first):
		lineBreak.text = p.newline + p.margin
		p.steps = slices.Insert(p.steps, p.above, comment, lineBreak)
		p.above += 2
	default:
		p.add(comment)
		p.space(lineBreak.text)
	}
}

// leadingTemplateComments plans those of the template before the first cell.
func (p *planner) leadingTemplateComments() {
	t := p.template
	first := t.leaves[p.cells[0].leaf.First].first
	for i := range first {
		if class := t.pieces[i].class; class.isComment() {
			p.commentInFront(p.templateText(i), class, t.pieces[i].line != t.pieces[first].line)
		}
	}
}

// templateSuffixes plans the comments that follow a piece of the template, where
// the gap itself is not used. Where an old comment ends the line, a line
// comment goes above it instead.
func (p *planner) templateSuffixes(after int32) {
	t := p.template
	for i, end := after+1, t.nextCode(after); i < end; i++ {
		switch class := t.pieces[i].class; {
		case class == blockComment && !t.startsLine(i):
			p.space(blanks(t.spaceBefore(i)))
			p.add(step{action: putPiece, text: p.templateText(i), class: class, seam: true})
		case class == separator:
		case t.startsLine(i):
			p.add(step{action: putSuffix, text: p.newline + p.indentOf(p.match.first) + p.templateText(i), class: class})
		case !p.broken && p.breaksBefore(p.match.first) && p.hasLineComment():
			p.commentInFront(p.templateText(i), class, true)
		default:
			p.add(step{action: putSuffix, text: blanks(t.spaceBefore(i)) + p.templateText(i), class: class})
		}
	}
}

// hasLineComment reports whether one follows the match directly on its line.
func (p *planner) hasLineComment() bool {
	for i, end := p.match.last+1, p.nextCode(p.match.last); i < end && !p.startsLine(i); i++ {
		if p.pieces[i].class == lineComment {
			return true
		}
	}
	return false
}

// checkComments holds the plan to having each comment of the match once.
func (p *planner) checkComments() *Outcome {
	uses := map[extent]int32{}
	for _, e := range p.match.captures {
		uses[e]++
		p.match.copies = max(p.match.copies, uses[e])
	}
	if p.commentsBetween(p.match.first, p.match.last) == 0 {
		return nil
	}
	captures := slices.SortedFunc(slices.Values(p.match.captures), func(a, b extent) int { return int(a.first - b.first) })
	copied := int32(-1) // the last piece of the captures so far
	for i := p.match.first; i <= p.match.last || len(captures) > 0; {
		if len(captures) > 0 && captures[0].first <= i {
			e := captures[0]
			if last := min(copied, e.last); e.first < last && p.commentsBetween(e.first, last) > 0 {
				return &Outcome{Unfit, "it would copy a comment"}
			}
			copied = max(copied, e.last)
			i, captures = copied+1, captures[1:]
			continue
		}
		if p.pieces[i].class.isComment() && !p.placed[i] {
			return &Outcome{Comment, fmt.Sprintf("%.60q", p.textOf(i))}
		}
		i++
	}
	return nil
}
