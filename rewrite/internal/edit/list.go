package edit

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A ListStyle is how the elements of one kind of list are separated.
type ListStyle struct {
	Separator string // its spelling, if there is one
	Implied   bool   // a line break does the separator's work
	IsText    bool   // a space between elements would be text
	MustTrail bool   // a line break before a closing bracket needs a separator
}

// StyleOf returns the style of a kind of list with a kind of separator.
func (s *Source) StyleOf(list, separator syntax.Kind) ListStyle {
	return s.styleOf(list, separator, s.desc.Info(separator).Text)
}

func (s *Source) styleOf(list, separator syntax.Kind, text string) ListStyle {
	if s.Rules.Offside {
		return ListStyle{Separator: text, Implied: s.Rules.IsBlock(list) || text == ";", IsText: s.Rules.IsText(list)}
	}
	terminator := s.lang.Config().Terminator
	implied := separator != syntax.None && (separator == terminator || isBlank(s.desc, separator, text))
	mustTrail := terminator != syntax.None && !implied && s.desc.Info(list).Trailing
	return ListStyle{text, implied, s.Rules.IsText(list), mustTrail}
}

// A list is what layout needs to know of one list. For a node in a slot, node is
// absent and there is no separator.
type list struct {
	*Source
	ListStyle
	node red.Node

	arguments     bool // it is flat, and its commas count as separators
	bracketed     bool
	topLevel      bool
	terminated    bool   // its elements are statements with terminators of their own
	optionalComma string // the trivia that people put between elements on one line, as in GraphQL
}

func (s *Source) listOf(n red.Node, arguments bool) *list {
	l := &list{Source: s, arguments: arguments}
	l.terminated = s.Rules.Terminated != nil && n.Info().Role.Has(syntax.Statement)
	if !n.IsList() {
		return l
	}
	info := n.Info()
	l.node, l.ListStyle = n, s.StyleOf(n.Kind(), info.Separator)
	l.bracketed, l.topLevel = n.PrevSibling().Info().Role.Has(syntax.Open), !n.Parent().Parent().Exists()
	switch {
	case arguments:
		l.Separator = ","
	case info.Separator != syntax.None && l.Separator == "":
		l.ListStyle = s.styleOf(n.Kind(), info.Separator, firstSeparator(n))
	case info.Separator == syntax.None && l.bracketed && Has(s.Lex(",", false), Separator) && inParentheses(n):
		l.optionalComma = ","
	}
	return l
}

// inParentheses reports whether n is, or lies in, a list that round or square
// brackets hold. Where commas are optional, that is where people write them.
func inParentheses(n red.Node) bool {
	for ; n.Exists(); n = n.Parent() {
		if opener := n.PrevSibling().Info().Text; n.IsList() && (opener == "(" || opener == "[") {
			return true
		}
	}
	return false
}

// firstSeparator returns how the list spells a separator that has many spellings.
func firstSeparator(list red.Node) string {
	for child := range list.Children() {
		if IsSeparator(child) {
			return child.Text()
		}
	}
	return ""
}

// separates reports whether n is a separator of this list.
func (l *list) separates(n red.Node) bool {
	if l.terminated && l.leadsLine(n) {
		return true
	}
	return (IsSeparator(n) || l.arguments && n.IsToken() && n.Text() == ",") && KeyOf(n.Parent()) == KeyOf(l.node)
}

// element returns the first element after n, by step. A node in a slot has none.
func (l *list) element(n red.Node, step func(red.Node) red.Node) red.Node {
	if !l.node.Exists() {
		return red.Node{}
	}
	n = step(n)
	for l.separates(n) {
		n = step(n)
	}
	return n
}

// gapBefore reads the gap before an element, or that of a list without any.
func (l *list) gapBefore(n red.Node, first, last bool) *Gap {
	left := n.PrevToken()
	for left.Exists() && (isBlank(l.desc, left.Kind(), left.Text()) || l.separates(left)) {
		left = left.PrevToken()
	}
	return l.gapAfter(left, first, last)
}

// gapAfter reads the gap after a token. A comma that is trivia, at either end of a
// list without brackets, belongs to a list further out and is no part of the gap.
func (l *list) gapAfter(left red.Node, first, last bool) *Gap {
	g, pieces := l.readGap(left, func(token red.Node) bool { return !l.separates(token) })
	g.first, g.last = first, last
	if !l.bracketed && !l.topLevel && l.Separator == "" && !l.terminated {
		if i := pastLast(pieces, Separator); first && !last && i > 0 {
			g.span.Start, pieces = int(pieces[i-1].end), pieces[i:]
		}
		if i := firstOf(pieces, Separator); last && i >= 0 {
			pieces, g.atEnd = pieces[:i], false
		}
	}
	l.divide(g, pieces)
	if !first && (l.Rules.IsBlock(l.node.Kind()) || l.Rules.IsAligned(l.node.Kind())) { // the comments that end a block are its statement's
		end := l.endOfBlock(g, g.Middle, l.node)
		g.Tail, g.Middle, g.blockEnd = slices.Concat(g.Tail, g.Middle[:end]), g.Middle[end:], 0
	}
	return g
}

// join makes one gap of g and next, the gaps around an element that goes, without
// what that element owns. Of the space on either side of it, one stays: that which
// opens or closes the list, or else the wider.
func (l *list) join(g, next *Gap) {
	keep := pastLast(g.Middle, ^Spaces)
	before := g.Middle[keep:]
	after, rest := cutSpace(next.Middle)
	commentFollows := Has(rest, Comments) || Has(next.Head, Comments)
	closesUp := l.bracketed && (!l.Implied && !l.terminated || !next.broken()) // a block of statements keeps its lines
	space := before
	switch {
	case g.first && g.atStart && keep == 0:
	case g.first && next.last && closesUp && keep == 0 && !Has(g.Tail, Comments) && !commentFollows:
		space = nil
	case next.last && !g.leadsRest:
		if Has(after, Break) || next.atEnd && len(rest) == 0 || !g.endsInLineComment(keep) {
			space = after
		} else if l.bracketed && !commentFollows {
			space = newLines(1, l.IndentAt(l.node.PrevSibling().Span().Start))
		}
	case g.first && !Has(before, Break) && !commentFollows, g.first && Has(before, Break) && Has(next.Head, Separator):
	case MostBreaks(before) < MostBreaks(after) && (!g.first || !Has(before, Break)):
		space = after
	case Has(after, Break) && !next.last:
		space = slices.Concat(before[:pastLast(before, Break)], after[pastLast(after, Break):])
	}
	if Has(before, Break) && (Has(space, Break) || next.atEnd && len(rest) == 0) {
		space = slices.Concat(lineEnd(before, false), skip(space, Blank)) // each line keeps the blanks that end it
	}
	if g.endsInLineComment(keep) {
		space = skip(space, Blank) // the comment would take them in
	}
	g.Middle = append(append(g.Middle[:keep], space...), rest...)
	g.Head, g.last, g.atEnd, g.right, g.edited = next.Head, next.last, next.atEnd, next.right, true
}

// A spacing is how a new element stands apart from its neighbour.
type spacing struct {
	breaks int    // 0 on one line, 2 with a blank line
	blanks string // after the last break
}

func (s spacing) pieces() []Piece { return newLines(s.breaks, s.blanks) }

// spacingAround returns the spacing that the old gaps around an element show. At the
// top level, what takes several lines gets a blank line.
func (l *list) spacingAround(before, after *Gap, sharesStart, spansLines bool) spacing {
	samples := slices.DeleteFunc([]*Gap{before, after}, func(g *Gap) bool { return !g.inner() })
	if len(samples) == 0 {
		switch startsLine := before.broken() || before.atStart; {
		case !startsLine || sharesStart:
			return l.inline()
		case l.topLevel && (spansLines || MostBreaks(before.Middle) > 1):
			return spacing{2, before.indent()}
		default:
			return spacing{1, before.indent()}
		}
	}
	fewest, most := 2, 0
	for _, g := range samples {
		if !g.broken() {
			return spacing{0, indentation(g.Middle)}
		}
		if l.hangs() && !Has(g.Head, Separator) {
			return l.inline()
		}
		fewest, most = min(fewest, MostBreaks(g.Middle)), max(most, MostBreaks(g.Middle))
	}
	if l.topLevel && spansLines {
		fewest = min(most, 2)
	}
	return spacing{fewest, samples[0].indent()}
}

// hangs reports whether the list starts on the line of its bracket, so that its line
// breaks are only where a line was full.
func (l *list) hangs() bool {
	return l.bracketed && l.Separator != "" && !l.Implied && !l.node.StartsLine()
}

// inline returns the spacing on one line where no neighbour shows it.
func (l *list) inline() spacing {
	if l.IsText || l.Separator == "." || l.Separator != "" && !l.arguments && l.minified() {
		return spacing{}
	}
	return spacing{0, " "}
}

// A habit is how some old gaps of a list use separators.
type habit struct {
	// The separators between elements on one line and across lines, and after the
	// last. For a list whose separator is optional, they may be empty.
	inline, broken, trailing string

	// leads is set for separators that start a line, and after follows them. Before
	// is the space in front of one that does not.
	leads         bool
	before, after string

	single bool // the list is a tuple that is left with one element
}

func (l *list) habitOf(gaps []*Gap) habit {
	h := habit{inline: l.Separator + l.optionalComma}
	if !l.Implied {
		h.broken = l.Separator
	}
	if !l.Implied && !strings.Contains(",;.", l.Separator) {
		h.before = " " // it reads as an operator, as "|" does
	}
	for _, g := range slices.Backward(gaps) {
		if len(g.Tail) > 0 && g.Tail[0].is(Separator) {
			h.before = ""
		} else if len(g.Tail) > 1 && g.Tail[0].is(Blank) && g.Tail[1].is(Separator) {
			h.before = " "
		}
		pieces, text := g.Pieces(), ""
		if i := firstOf(pieces, Separator); i >= 0 {
			text = pieces[i].Text
		}
		switch optional := l.Separator == ""; {
		case g.first:
		case g.last:
			h.trailing = text
			if text != "" && (optional || l.Implied && g.broken()) {
				h.broken = text
			}
		case g.broken():
			if optional || l.Implied {
				h.broken = text
			}
			if i := firstOf(g.Head, Separator); i >= 0 {
				h.leads, h.after = true, indentation(g.Head[i+1:])
			}
		case optional:
			h.inline = text
		}
	}
	return h
}

// mend gives an edited gap the one separator that it needs, or none.
func (l *list) mend(g *Gap, h habit) {
	var want string
	switch broken := g.broken(); {
	case !l.node.Exists() || l.terminated:
		return
	case g.first:
	case g.last && h.single:
		want = l.Separator
	case g.last && l.MustTrail && l.bracketed && broken && g.Closes():
		want = l.Separator
	case g.last:
		want = h.trailing
	case (l.Separator == "" || l.Implied && broken) && g.wasInner && g.wasBroken == broken && !h.leads:
		g.keepSeparators(1) // it needs none, so it stays as it was
		return
	case broken:
		want = h.broken
	default:
		want = h.inline
	}
	g.keepSeparators(min(len(want), 1))
	separator := []Piece{newPiece(Separator, want)}
	switch {
	case want == "" || g.Has(Separator):
	case !g.broken() && !g.endsInLineComment(0):
		g.Tail = slices.Concat(g.Tail, blanks(h.before), separator)
	case h.leads && !g.last:
		rest := skip(g.Head[pastLast(g.Head, Break):], Blank)
		g.Head = slices.Concat(g.Head[:len(g.Head)-len(rest)], separator, blanks(h.after), rest)
	default:
		g.Tail = slices.Concat(blanks(h.before), separator, g.Tail)
	}
}
