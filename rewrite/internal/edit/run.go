package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A run is neighbours in a list that are removed, commented on or inserted beside,
// with the gaps around them. An untouched element lies between any two runs of a
// list, so each is laid out alone and costs only its own size.
type run struct {
	*list
	plan    *Plan
	parent  red.Node // the list, or the parent of the slot
	entries []*entry // none if the list is empty
	gaps    []*Gap   // as they were: one more than entries
	habit   habit

	// The result so far: done holds each item with the gap before it, and open follows.
	done []item
	open *Gap
}

// An item is old elements that stay, or else new code.
type item struct {
	gap  *Gap
	kept *entry
	code *insertion
}

// readRuns divides entries into runs. Those within another entry, such as one element
// of several that move together, make runs of their own.
func (p *Plan) readRuns(entries []*entry) (runs []*run) {
	slices.SortStableFunc(entries, func(a, b *entry) int {
		x, y := a.First.Parent().FullSpan(), b.First.Parent().FullSpan()
		return cmp.Or(x.Start-y.Start, x.End-y.End, a.Span.Start-b.Span.Start, b.Span.End-a.Span.End)
	})
	var (
		within []*entry
		r      *run
	)
	for _, e := range entries {
		if r != nil && KeyOf(r.parent) == KeyOf(e.First.Parent()) {
			last := r.entries[len(r.entries)-1]
			if e.Span.Start < last.Span.End {
				within = append(within, e)
				continue
			}
			if e.Arguments == r.arguments && KeyOf(r.element(last.Last, red.Node.NextSibling)) == KeyOf(e.First) {
				r.entries = append(r.entries, e)
				continue
			}
		}
		parent := e.First.Parent()
		r = &run{list: p.listOf(parent, e.Arguments), plan: p, parent: parent, entries: []*entry{e}}
		runs = append(runs, r)
	}
	for _, r := range runs {
		r.read()
	}
	if within != nil {
		runs = append(runs, p.readRuns(within)...)
	}
	return runs
}

func (r *run) read() {
	first := r.entries[0].First
	r.gaps = []*Gap{r.gapBefore(first, !r.element(first, red.Node.PrevSibling).Exists(), false)}
	for _, e := range r.entries {
		r.gaps = append(r.gaps, r.gapAfter(e.lastToken(), false, !r.element(e.Last, red.Node.NextSibling).Exists()))
	}
	r.openLines()
	r.habit = r.habitOf(r.gaps)
	r.noteTuple()
	r.shareEnds()
	for i, e := range r.entries {
		r.takeComments(e, r.gaps[i], r.gaps[i+1])
	}
}

// shareEnds takes from the run the comments that belong to a larger element, which
// starts or ends with it.
func (r *run) shareEnds() {
	first, before := r.entries[0], r.gaps[0]
	whole := first.First
	if r.node.Exists() {
		whole = r.node
	}
	inner, outer := whole.Span(), whole.Parent().Span()
	before.leadsRest = before.first && outer.Start == inner.Start && outer.End > inner.End
	if first.leading == nil && sharesStart(first.First) {
		before.Middle, before.Head = slices.Concat(before.Middle, before.Head), nil
	}
	n := len(r.entries)
	last, after := r.entries[n-1], r.gaps[n]
	startsLine := r.gaps[n-1].broken() && !sharesStart(last.First)
	startsLine = startsLine || r.Rules.IsAligned(r.node.Kind())
	if last.trailing == nil && !startsLine && sharesEdge(last.Last, func(s syntax.Span) int { return s.End }) {
		after.Tail, after.Middle = nil, slices.Concat(after.Tail, after.Middle)
	}
}

func sharesStart(n red.Node) bool { return sharesEdge(n, func(s syntax.Span) int { return s.Start }) }

// sharesEdge reports whether an element of an outer list has the same edge as n.
func sharesEdge(n red.Node, edge func(syntax.Span) int) bool {
	for m := n.Parent(); m.Exists() && edge(m.Span()) == edge(n.Span()); m = m.Parent() {
		if m.Parent().IsList() {
			return true
		}
	}
	return false
}

// takeComments settles the own comments of e: it notes those that go, sets new ones,
// and keeps those of a moved element for its new place.
func (r *run) takeComments(e *entry, before, after *Gap) {
	if e.dropsComments {
		r.plan.DropComments(e.Span)
	}
	r.noteRemoved(e, before.Head, e.leading != nil)
	r.noteRemoved(e, after.Tail, e.trailing != nil)
	if e.leading != nil {
		r.setLeading(e, before)
	}
	if e.trailing != nil {
		r.setTrailing(e, before, after)
	}
	if e.moved && slices.Contains(r.Rules.Sections, e.First.Kind()) {
		e.space = r.spacingOfSection(e.First, before)
		after.keepParagraph()
	}
	if e.moved {
		e.head, e.tail = WithoutSeparators(before.Head, true), WithoutSeparators(after.Tail, false)
	}
}

// spacingOfSection returns that above one. The first of a list goes by the next of its kind.
func (r *run) spacingOfSection(n red.Node, above *Gap) spacing {
	for next := n.NextSibling(); above.first && next.Exists(); next = next.NextSibling() {
		if next.Kind() == n.Kind() {
			above = r.gapBefore(next, false, false)
		}
	}
	return spacing{max(MostBreaks(above.Middle), 1), r.IndentAt(n.Span().Start)}
}

func (r *run) noteRemoved(e *entry, own []Piece, replaced bool) {
	for _, p := range own {
		switch {
		case !p.is(Comments) || p.start == isNew:
		case replaced || e.dropsComments:
			r.plan.DropComments(p.span())
		case e.removed:
			r.plan.stranded[p.start] = e.edit
		}
	}
}

func (r *run) setLeading(e *entry, before *Gap) {
	space := spacing{0, " "}
	if before.broken() || before.atStart {
		space = spacing{1, before.indent()}
	} else if Has(*e.leading, LineComment) {
		space = spacing{1, r.deeper(e.Span.Start)}
	}
	var separator []Piece // one that leads the line
	if i := firstOf(before.Head, Separator); i >= 0 {
		after, _ := cutSpace(before.Head[i+1:])
		separator = before.Head[i : i+1+len(after)]
	}
	before.Head, before.edited = separator, true
	if len(*e.leading) > 0 {
		before.Head = slices.Concat(Reindent(*e.leading, Shift{To: space.blanks}.Apply), space.pieces(), separator)
	}
}

func (r *run) setTrailing(e *entry, before, after *Gap) {
	var separator, comments []Piece
	if i := firstOf(after.Tail, Separator); i >= 0 {
		separator = after.Tail[i : i+1]
	}
	if len(*e.trailing) > 0 {
		comments = append(blanks(" "), Reindent(*e.trailing, Shift{To: before.indent()}.Apply)...)
	}
	after.Tail, after.edited = slices.Concat(separator, comments), true
	if !after.broken() && !Has(comments, LineComment) {
		after.Tail = slices.Concat(comments, separator)
	}
}

// deeper returns the indentation one level below the line of offset.
func (r *run) deeper(offset int) string { return r.IndentAt(offset) + r.level() }

// layOut makes the run's insertions and removals.
func (r *run) layOut() {
	r.open = r.copyGap(0)
	for i, e := range r.entries {
		around := func(in *insertion) spacing {
			if space, ok := in.ownSpacing(); ok {
				return space
			}
			before, after := r.gaps[i], r.gaps[i+1]
			tall := r.topLevel && (in.split || before.first && after.last && r.SpansLines(e.Span))
			space := r.spacingAround(before, after, before.first && sharesStart(e.First), tall)
			if r.Rules.IsBlock(r.node.Kind()) && space.breaks == 0 || r.Rules.IsAligned(r.node.Kind()) {
				space = spacing{max(space.breaks, 1), r.elementIndent()}
			}
			if space.breaks > 0 {
				space.breaks = cmp.Or(in.breaks, space.breaks)
			}
			return space
		}
		for _, in := range e.before {
			r.insertBefore(in, around(in))
		}
		// What follows the element is laid out first, since removing the element
		// joins the gap before it to whichever comes next.
		left, index := r.open, len(r.done)
		r.open = r.copyGap(i + 1)
		for _, in := range e.after {
			if space, ok := in.ownSpacing(); ok && (space.breaks > 1 || in.from != nil) && !e.gone() {
				r.open.keepParagraph()
			}
			space := around(in)
			if space.breaks > 0 && !e.gone() {
				r.open.keepLineEnd()
			}
			r.insertAfter(in, space)
		}
		switch {
		case !e.gone():
			r.done = slices.Insert(r.done, index, item{gap: left, kept: e})
		case index < len(r.done):
			r.join(left, r.done[index].gap)
			r.done[index].gap = left
		default:
			r.join(left, r.open)
			r.open = left
		}
	}
	if r.entries[0].endsList {
		r.closeLine()
	}
	r.splice()
}

// ownSpacing returns the line breaks and the indentation that verbatim code starts with, if it does,
// or those of a section that moves.
func (in *insertion) ownSpacing() (spacing, bool) {
	if in.from != nil && in.from.space.breaks > 0 {
		return in.from.space, true
	}
	front, _ := cutSpace(in.pieces)
	return spacing{MostBreaks(front), LastIndent(front)}, Has(front, Break) && front[0].flags&verbatim != 0
}

func (r *run) copyGap(i int) *Gap {
	g := *r.gaps[i]
	g.Middle = slices.Clone(g.Middle)
	return &g
}

// ownComments returns the comments of a new element, for a line with the given
// indentation: those around its code, and those of what it moves.
func (r *run) ownComments(in *insertion, indent string) (head, tail []Piece) {
	head, _, tail = in.cut()
	head, tail = Reindent(skip(head, Spaces), Shift{To: indent}.Apply), Reindent(tail, Shift{To: indent}.Apply)
	for i := range tail {
		tail[i].flags &^= atLineEnd
	}
	if from := in.from; from != nil && len(from.head)+len(from.tail) > 0 {
		by := Shift{r.IndentAt(from.Span.Start), indent}.Apply
		head, tail = slices.Concat(Reindent(from.head, by), head), slices.Concat(tail, Reindent(from.tail, by))
	}
	return head, tail
}

// lineIndent returns the indentation for the comments of a new element.
func (r *run) lineIndent(in *insertion, space spacing) string {
	if head, tail := r.ownComments(in, ""); space.breaks == 0 && (Has(head, Break) || Has(tail, Break)) {
		return r.elementIndent()
	}
	return space.blanks
}

// insertBefore puts code at the right end of the open gap's Middle.
func (r *run) insertBefore(in *insertion, space spacing) {
	g, indent, middle := r.open, r.lineIndent(in, space), space.pieces()
	if space.breaks > 0 && g.broken() && Has(g.Head, Break) {
		// Middle ends in the indentation of a comment, which may differ.
		middle, indent = newLines(space.breaks, LastIndent(g.Middle)), g.indent()
		g.Middle = append(g.Middle[:pastLast(g.Middle, Break)], blanks(indent)...)
	}
	head, tail := r.ownComments(in, indent)
	r.open = &Gap{Tail: tail, Middle: middle, Head: g.Head, last: g.last, right: g.right, edited: true}
	g.Head, g.last, g.edited = head, false, true
	r.done = append(r.done, item{gap: g, code: in})
}

// insertAfter puts code at the left end of the open gap's Middle.
func (r *run) insertAfter(in *insertion, space spacing) {
	g := r.open
	head, tail := r.ownComments(in, r.lineIndent(in, space))
	r.open = &Gap{Tail: tail, Middle: g.Middle, Head: g.Head, last: g.last, atEnd: g.atEnd, right: g.right, edited: true}
	g.Middle, g.Head, g.last, g.atEnd, g.edited = space.pieces(), head, false, false, true
	r.done = append(r.done, item{gap: g, code: in})
}

// keepLineEnd gives Tail the blanks that end its line.
func (g *Gap) keepLineEnd() {
	end := lineEnd(g.Middle, g.atEnd)
	g.Tail, g.Middle = slices.Concat(g.Tail, end), g.Middle[len(end):]
}

// lineEnd returns the blanks at the start of pieces, if a line break follows them or the text ends with them.
func lineEnd(pieces []Piece, atEnd bool) []Piece {
	rest := skip(pieces, Blank)
	if len(rest) > 0 && rest[0].is(Break) || len(rest) == 0 && atEnd {
		return pieces[:len(pieces)-len(rest)]
	}
	return nil
}

// keepParagraph gives Tail the comment lines that follow it with no blank line between.
func (g *Gap) keepParagraph() {
	end := 0
	for !g.first {
		space, rest := cutSpace(g.Middle[end:])
		if len(rest) == 0 || !rest[0].is(LineComment) || MostBreaks(space) > 1 {
			break
		}
		end += len(space) + 1
	}
	g.Tail, g.Middle = slices.Concat(g.Tail, g.Middle[:end]), g.Middle[end:]
}

// elementIndent returns the indentation for an element that must start a line.
func (r *run) elementIndent() string {
	if r.Rules.IsAligned(r.node.Kind()) {
		return strings.Repeat(" ", r.column(r.node.Span().Start))
	}
	g := r.gaps[0]
	if g.broken() && !g.last || g.atStart {
		return g.indent()
	}
	for first := range r.node.Elements() {
		if first.StartsLine() {
			return r.IndentAt(first.Span().Start)
		}
		break
	}
	return r.deeper(g.span.Start)
}

// fillList makes the insertions into a list without elements.
func (p *Plan) fillList(e *entry) {
	r := &run{list: p.listOf(e.First, e.Arguments), plan: p, parent: e.First}
	r.gaps, r.habit = []*Gap{r.gapBefore(r.node, true, true)}, r.habitOf(nil)
	space := r.insertFirst(e.inside[0])
	for _, in := range e.inside[1:] {
		r.insertAfter(in, space)
	}
	r.splice()
}

// insertFirst puts an element into the one gap of an empty list, and returns the
// spacing for any more. Comments that are there keep their owner, or stay nobody's.
func (r *run) insertFirst(in *insertion) spacing {
	g := r.copyGap(0)
	head, tail := r.ownComments(in, "")
	front, _, _ := in.cut()
	ownLine := Has(front, Break) || Has(head, Break) || Has(tail, LineComment)
	space, lead, rest := r.inline(), blanks(" "), g.Middle
	own, hasOwn := in.ownSpacing()
	switch outer := r.node.Parent().Span(); {
	case hasOwn && !r.topLevel:
		space, lead = own, own.pieces()
	case hasOwn && g.atStart && !g.atEnd:
		space = own
		lead, rest = r.splitStart()
	case r.bracketed && g.broken():
		space = spacing{1, r.MarginOf(g.span) + r.level()}
		if comment := firstOf(g.Middle, Comments); comment >= 0 {
			space.blanks = LastIndent(g.Middle[:comment])
		}
		lead = space.pieces()
	case r.IsText:
		lead = nil
	case r.bracketed && (ownLine || r.Implied || r.terminated):
		space = spacing{1, r.deeper(g.span.Start)}
		lead, rest = space.pieces(), newLines(1, r.IndentAt(g.span.Start))
	case r.bracketed:
		if len(g.Tail) == 0 {
			lead = blanks(indentation(g.Middle))
		} else if g.left.Text() == "(" {
			rest = nil // the space was only to set off the comment, as in f( /* none */ )
		}
	case r.topLevel && g.atEnd:
		end := pastLast(g.Middle, ^Spaces)
		space, lead, rest = spacing{2, ""}, nil, g.Middle[end:]
		if end > 0 || r.followsText() {
			lead = slices.Concat(g.Middle[:end], space.pieces())
		} else if !g.atStart && g.broken() {
			lead, rest = rest, newLines(1, "") // the old line break goes with the list before
		}
		if g.atStart && len(g.Middle) == 0 && !r.plan.leavesElements(r.node.NextSibling()) {
			rest = newLines(1, "")
		}
	case g.atStart || outer.Start >= g.span.End && outer.Len() > 0:
		if r.topLevel {
			space = spacing{2, ""}
		}
		lead, rest = g.Middle, space.pieces()
	case r.topLevel:
		space = spacing{2, ""}
		lead = space.pieces()
	case r.Implied || r.terminated:
		space = spacing{1, r.deeper(g.span.Start)}
		lead = space.pieces()
	default:
		g.Tail, rest = nil, slices.Concat(g.Tail, g.Middle)
	}
	g.Middle, r.open = rest, g
	if Has(lead, Break) && !g.atStart {
		g.keepLineEnd()
	}
	r.insertAfter(in, space)
	g.Middle = lead
	return space
}

// splitStart returns what goes before and after the first element of a list that starts the text, and
// that another follows. The comments right above that one are its own, and are cut off the gap.
func (r *run) splitStart() (lead, rest []Piece) {
	next := r.gapAfter(red.Node{}, true, false)
	if len(next.Head) > 0 {
		r.gaps[0].span.End = int(next.Head[0].start)
	}
	end := pastLast(next.Middle, Comments)
	if end > 0 {
		lead = slices.Concat(next.Middle[:end], newLines(2, ""))
	}
	switch rest := next.Middle[end:]; {
	case r.plan.leavesElements(r.node.NextSibling()):
		return lead, slices.Concat(newLines(max(2-MostBreaks(rest), 0), ""), rest)
	case end > 0:
		return lead, rest
	case r.root.Line(r.root.LineCount()-1).Len() == 0: // the last line break goes with the other list
		return rest, newLines(1, "")
	default:
		return rest, nil
	}
}

// followsText reports whether any text is left before a list at the top level once the plan is made.
func (r *run) followsText() bool {
	before := r.node.PrevSibling()
	if !before.IsList() || before.PrevToken().Exists() {
		return !r.gaps[0].atStart
	}
	return r.plan.leavesElements(before) || Has(r.gapAfter(red.Node{}, true, false).Middle, Comments)
}

// leavesElements reports whether n is a list that has an element once the plan is made.
func (p *Plan) leavesElements(n red.Node) bool {
	if !n.IsList() {
		return false
	}
	for element := range n.Elements() {
		e := p.entries[entryKey{KeyOf(element), p.Range(element, element).Span.End, false}]
		if e == nil || !e.gone() || len(e.before)+len(e.after) > 0 {
			return true
		}
	}
	return p.entries[entryKey{KeyOf(n), p.Range(n, n).Span.End, true}] != nil
}
