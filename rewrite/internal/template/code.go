package template

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// A coder writes one term of the template, with the old code that it keeps.
type coder struct {
	*rewriter
	edit.Code
	top        *term
	afresh     bool
	startsLine func() bool // the code does
	beside     red.Node    // what it replaces or is put beside, or the empty list that it goes into
}

func (r *rewriter) codeOf(t *term, afresh bool, beside red.Node, startsLine func() bool) edit.Code {
	c := coder{rewriter: r, Code: r.builder.Start(), top: t, afresh: afresh, startsLine: startsLine, beside: beside}
	margin := r.template.gaps[t.first].indent
	if r.Rules.Aligned != nil {
		margin = c.setMargin()
	}
	if r.isOutermost(t) {
		c.CommentsBefore(r.template.gaps[t.first].rest, margin, func() bool { return true })
	}
	if c.needsBraces() {
		c.writeInBraces(t, margin)
	} else {
		c.write(t, edit.Shift{From: margin})
	}
	if after := r.template.gaps[t.last+1]; r.isOutermost(t) {
		c.CommentsAfter(after.tail, margin)
		if t.last+1 == len(r.template.leaves) {
			c.CommentsAfter(after.rest, margin)
		}
	}
	c.MeantThere = isLeftOperand(t)
	return r.builder.Finish(c.Code)
}

// isLeftOperand reports whether t is a node that another of the template goes on from.
func isLeftOperand(t *term) bool {
	return t.shape == node && t.parent != nil && t.parent.shape == node && t.first == t.parent.first
}

// isOutermost reports whether t is the template or one of its elements, so that the
// comments around it are its own.
func (r *rewriter) isOutermost(t *term) bool {
	return t.parent == nil || t.parent.parent == nil && t.parent.shape == list
}

func (r *rewriter) hasOuterComments(t *term) bool {
	before, after := r.template.gaps[t.first], r.template.gaps[t.last+1]
	return r.isOutermost(t) && (edit.Has(before.rest, edit.Comments) || edit.Has(after.tail, edit.Comments) ||
		t.last+1 == len(r.template.leaves) && edit.Has(after.rest, edit.Comments))
}

// isOld reports whether t is written as the old code of its origin.
func (c *coder) isOld(t *term) bool {
	return c.isKept(t) && (t != c.top || !c.afresh || t.isLeaf()) && !c.isFiller(t) && !t.IsElision()
}

// write adds a term, whose lines move by a shift from where the template has them.
func (c *coder) write(t *term, by edit.Shift) {
	isOld, own := c.isOld(t), c.comments[t]
	if own != nil {
		c.CommentsBefore(own.before, own.beforeIndent, c.startsLine)
	}
	terminator, ends := c.terminatorOf(t, isOld)
	if ends {
		c.Open(true)
	}
	hasDecoratorsInside := !isOld && t.shape == node && !c.Rules.IsWrapper(c.Rules.Decorated)
	if !hasDecoratorsInside {
		c.writeDecorators(t)
	}
	_, inList := c.styleAround(t)
	isOperand := c.isOperand(t, isOld)
	if isOperand {
		c.OpenOperand(t.number+1, inList)
	}
	if c.hasParens(t) {
		c.Open(false)
		c.AddText(edit.Token, "(")
	}
	switch {
	case isOld:
		c.writeOld(t, by)
	case t.shape == token:
		c.AddToken(c.shifted(t, c.spelling(t), by), c.template.desc.Info(t.Kind).Role, t.parent != nil && t.parent.style.IsText)
	case t.shape == variable && c.Rules.Aligned != nil:
		c.Open(false)
		c.Add(c.Lex(c.fillerOf(t.parent), false)...)
		c.Close()
	case t.shape == variable:
		c.AddText(edit.Token, c.Rules.Filler)
	case c.isValue(t):
		c.writeValue(t, by)
	default:
		if t.parent == nil && c.template.mayBeStatement && !c.isStatements(t) {
			c.OpenExpression()
		} else {
			c.Open(t.shape != node || c.Rules.IsWrapper(t.Kind))
		}
		if hasDecoratorsInside {
			c.writeDecorators(t)
		}
		c.writeParts(t, by)
		c.Close()
	}
	if c.hasParens(t) {
		c.AddText(edit.Token, ")")
		c.Close()
	}
	if isOperand {
		c.Close()
	}
	if ends {
		c.EndStatement(terminator)
		c.Close()
	}
	if own != nil {
		c.CommentsAfter(own.after, own.afterIndent)
	}
}

// isOperand reports whether t is one node that may need parentheses where it goes.
func (c *coder) isOperand(t *term, isOld bool) bool {
	if t.parent != nil && c.isValue(t.parent) && !c.Rules.IsTuple(t.parent.Kind) {
		return false // among strings in a row, parentheses would make a call
	}
	if t.shape == variable {
		return !c.isFlat() && (len(c.nodesOf(c.origin[t.number])) == 1 || c.becomesTuple(t))
	}
	return !c.isFlat() && (t.shape == node && !c.Rules.IsWrapper(t.Kind) || c.isValue(t)) && (isOld || t == c.top)
}

func (c *coder) writeOld(t *term, by edit.Shift) {
	old := c.origin[t.number]
	whole := c.withEnding(t, c.rangeOf(old))
	if c.heir[old.number] == t || t.shape == variable {
		c.written = append(c.written, written{t, whole.Span})
	}
	options := edit.Options{Repeated: c.uses[old.number] > 1, AnyKind: t.parent != nil && t.parent.shape == list}
	options.MeantThere = isLeftOperand(t)
	style, inList := c.styleAround(t)
	add := func(r edit.Range) { c.addOld(t, r, by, options) }
	switch {
	case !t.isLeaf():
		add(whole)
		c.keep(t)
	case c.becomesTuple(t):
		c.OpenValue(true)
		c.AddOld(whole, options)
		if len(c.nodesOf(old)) == 1 || c.spreads(t) && c.hadTrailing(t) {
			c.AddText(edit.Separator, ",")
		}
		c.Close()
	case inList && t.takesSeveral() && len(c.nodesOf(old)) > 1 &&
		style.Separator != c.styleOfList(whole.First.Parent()).Separator:
		c.writeElements(t, c.nodesOf(old), style, add)
	default:
		add(whole)
	}
}

// styleAround returns the style of the list that a variable goes into, if there is one
// with a grammar.
func (c *coder) styleAround(t *term) (style edit.ListStyle, ok bool) {
	switch {
	case t.shape != variable || c.isFlat():
		return style, false
	case t.parent != nil:
		return t.parent.style, t.parent.shape == list
	default:
		parent := c.Element(c.Nodes[0]).Parent()
		return c.styleOfList(parent), parent.IsList()
	}
}

func (r *rewriter) styleOfList(n red.Node) edit.ListStyle {
	return r.StyleOf(n.Kind(), n.Info().Separator)
}

// writeElements writes old elements with other separators than they had.
func (c *coder) writeElements(t *term, nodes []red.Node, style edit.ListStyle, add func(edit.Range)) {
	var before edit.Range
	for i, n := range nodes {
		element := c.CodeRange(n, n)
		if i > 0 {
			g, from := c.GapAfter(before, element.Span.Start), c.IndentAt(element.Span.Start)
			c.CommentsAfter(edit.WithoutSeparators(g.Tail, false), from)
			if g.Has(edit.Break) && !c.joinsLines(t) {
				c.breakAfterElement(style, c.Indent())
			} else {
				c.AddText(edit.Separator, style.Separator)
				c.AddText(edit.Blank, " ")
			}
			c.CommentsBefore(edit.WithoutSeparators(slices.Concat(g.Middle, g.Head), true), from, c.startsLine)
		}
		add(element)
		if terminator, ends := c.terminatorOf(t, true); ends && i < len(nodes)-1 {
			c.EndStatement(terminator)
		}
		before = element
	}
}

// joinsLines reports whether what a variable took must go on one line, though it may have had several.
func (c *coder) joinsLines(variable *term) bool {
	from, into := c.nodesOf(c.origin[variable.number])[0].Parent(), variable.parent
	return into != nil && into.parent != nil && !c.template.breaks[into.parent.number] &&
		c.Rules.IsOneLine(into.Kind) && !c.Rules.IsOneLine(from.Kind())
}

func (c *coder) breakAfterElement(style edit.ListStyle, indent string) {
	if !style.Implied {
		c.AddText(edit.Separator, style.Separator)
	}
	c.NewLine(indent)
}

// writeParts writes the parts of a term that have any code, and the gaps between them.
// A gap is the old one if its neighbours are too, and otherwise the template's, unless
// a list must be spread over lines.
func (c *coder) writeParts(t *term, by edit.Shift) {
	indent := c.Indent()
	if c.Rules.Aligned != nil {
		indent = c.marginOf(t, by)
	}
	var before *term
	for _, part := range t.parts {
		if part == nil || c.isEmpty(part) {
			continue
		}
		spreads := c.spreads(part)
		switch {
		case before == nil || c.writeOldGap(t, before, part, indent):
		case c.Rules.Aligned != nil && c.writeAlignedGap(before, part, indent):
		case spreads:
			indent = c.Indent()
			c.NewLine(indent + "\t")
		case c.spreads(t) && before.IsElision():
			c.NewLine(indent)
		case c.spreads(t) || t == c.top && c.takesLines(t, c.template.gaps[part.first]):
			c.breakAfterElement(t.style, indent)
		case c.spreads(before):
			if before.style.MustTrail || c.mayTrail(before) && c.hadTrailing(before) {
				c.AddText(edit.Separator, before.style.Separator)
			}
			c.NewLine(indent)
		default:
			c.writeGap(before, part, by)
		}
		if spreads || c.isBlock(part) {
			c.write(part, edit.Shift{From: c.template.gaps[part.first].indent, To: c.Indent()})
		} else if c.Rules.Aligned != nil {
			c.write(part, c.shiftFor(part, by))
		} else {
			c.write(part, by)
		}
		before = part
	}
}

// takesLines reports whether the elements at the root of the template get a line each,
// as statements do in the place of one that had its own.
func (c *coder) takesLines(root *term, g gap) bool {
	return root.shape == list && !c.isValue(root) && !root.style.IsText &&
		(root.style.Implied || root.style.Separator == "") &&
		!edit.Has(g.pieces, edit.Comments|edit.Break) && c.startsLine()
}

// spreads reports whether a list that the template has in brackets on one line needs a
// line for each element: for statements or a run that had their own, or for comments.
func (c *coder) spreads(t *term) bool {
	if c.isBlock(t) {
		return c.opensUp(t)
	}
	if t.parent == nil || c.template.breaks[t.parent.number] || !c.template.isEnclosed(t) {
		return false
	}
	if t.shape != list {
		return t.takesSeveral() && !c.isEmpty(t) && c.hadOwnLines(t)
	}
	statements, commented := t.style.Implied || t.style.Separator == "", 0
	for _, part := range t.parts {
		if own := c.comments[part]; own != nil && edit.Has(slices.Concat(own.before, own.after), edit.LineComment) {
			commented++
		}
		if part.shape != variable || c.isEmpty(part) {
			continue
		}
		old := c.nodesOf(c.origin[part.number])
		several := part.takesSeveral() && (len(old) > 1 || !part.IsRun())
		if (several || t.style.Implied || part.ends || t.style.IsText) && c.hadOwnLines(part) && !c.joinsLines(part) {
			return true
		}
	}
	return !t.style.IsText && !c.Rules.IsOneLine(t.Kind) && (commented > 1 || commented > 0 && statements)
}

// hadOwnLines reports whether what a variable took started a line and went on in others.
func (c *coder) hadOwnLines(variable *term) bool {
	old := c.rangeOf(c.origin[variable.number])
	isChild := variable.parent != nil && variable.parent.style.IsText && old.Last.NextToken().StartsLine()
	return (isChild || c.SpansLines(old.Span)) && old.First.StartsLine()
}

// writeOldGap writes the gap between two parts of t as it was, if they were neighbours
// in its origin and the template asks for nothing new between them.
func (c *coder) writeOldGap(t, before, after *term, indent string) bool {
	left, right := c.oldEdge(before, true), c.oldEdge(after, false)
	old, asked := c.origin[t.number], c.template.gaps[after.first]
	if left == nil || right == nil || old == nil || commonParent(left, right) != old || !c.areNeighbours(left, right) {
		return false
	}
	if slices.ContainsFunc(c.pattern.leaves[left.last:right.first+1], c.endsInElision) {
		return false
	}
	g := c.GapAfter(c.rangeOf(left), c.rangeOf(right).Span.Start)
	beforeStatement := c.isBlock(after) || c.Rules.Offside && t.style.Implied
	if beforeStatement && edit.Has(asked.pieces, edit.Break) && !g.Has(edit.Break) {
		return false
	}
	pieces := g.Pieces()
	afterEnd := c.template.gaps[before.last+1].afterEnd
	if afterEnd {
		pieces = edit.WithoutSeparators(pieces, false)
	}
	sameSeparators := afterEnd || t.shape == list || before.shape == list && g.Closes() ||
		separatorsOf(g) == asked.separators
	if !sameSeparators || edit.Has(asked.pieces, edit.Comments) || c.addsLines(old, t) && !g.Has(edit.Break) {
		return false
	}
	c.keptGaps = append(c.keptGaps, c.rangeOf(left).Span.End)
	c.Add(edit.Reindent(pieces, edit.Shift{From: c.oldMargin(c.rangeOf(old)), To: indent}.Apply)...)
	return true
}

// oldEdge returns the term of the pattern that t starts or ends with, or nil if that is new.
func (c *coder) oldEdge(t *term, last bool) *term {
	for !c.hasParens(t) {
		if c.isOld(t) {
			return c.origin[t.number]
		}
		parts := slices.DeleteFunc(t.present(), c.isEmpty)
		if len(parts) == 0 {
			break
		}
		t = parts[0]
		if last {
			t = parts[len(parts)-1]
		}
	}
	return nil
}

func commonParent(a, b *term) *term {
	for a = a.parent; a != nil && !a.holds(b); {
		a = a.parent
	}
	return a
}

// areNeighbours reports whether no code lay between two terms of the pattern.
func (r *rewriter) areNeighbours(left, right *term) bool {
	hasCode := func(leaf *term) bool { return len(r.nodesOf(leaf)) > 0 }
	return left.last < right.first && !slices.ContainsFunc(r.pattern.leaves[left.last+1:right.first], hasCode)
}

// writeGap writes the template's gap between two terms. If variables between them took
// nothing, one of the gaps around those serves, and the comments in the others go to
// the end of the line.
func (c *coder) writeGap(before, after *term, by edit.Shift) {
	leaves := c.template.leaves
	left, right := before.last, after.first
	for c.isEmpty(leaves[left]) {
		left--
	}
	for c.isEmpty(leaves[right]) {
		right++
	}
	chosen, withSeparators, emptied := left+1, true, false
	for _, empty := range leaves[left+1 : right] {
		if parent := empty.parent; parent.shape == node || !parent.holds(leaves[right]) {
			chosen, withSeparators = empty.first+1, parent.shape == node || parent.holds(leaves[left])
			emptied = !withSeparators && c.template.has(leaves[left], syntax.Open)
		}
	}
	for i := left + 1; i <= right; i++ {
		if g := c.template.gaps[i]; i != chosen {
			c.CommentsAfter(slices.Concat(g.tail, g.rest), g.indent)
		}
	}
	g := c.template.gaps[chosen]
	switch {
	case withSeparators:
		c.Add(edit.Reindent(g.pieces, by.Apply)...)
	case !emptied || edit.Has(g.pieces, edit.Break|edit.Comments):
		c.Add(edit.Reindent(slices.Concat(g.tail, g.rest), by.Apply)...)
	}
}
