package edit

import (
	"slices"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Gap is all that stands between two tokens of code: space, comments and
// separators. In a list that is between two elements, or between an element and the
// code around the list. A node in a slot counts as a list of one.
//
// Its pieces are divided by owner. Tail belongs to what is on the left and ends in no
// space; Head belongs to what is on the right and starts with none. So the space that
// parts the two is always at the ends of Middle, whose comments are nobody's.
type Gap struct {
	Tail, Middle, Head []Piece

	first, last    bool // there is no element on the left; on the right
	atStart, atEnd bool // there is no code at all

	span        syntax.Span // in the old text
	left, right red.Node    // the tokens on either side, in the old text

	blockEnd int // how many pieces of Middle, as it was read, are the end of a block on the left

	edited    bool
	leadsRest bool // it is first, and the list starts a node that goes on after it

	// How the gap that Tail comes from stood: between elements, and across lines.
	wasInner, wasBroken bool
}

// Pieces returns all of the gap, in order.
func (g *Gap) Pieces() []Piece { return slices.Concat(g.Tail, g.Middle, g.Head) }

// Has reports whether the gap has a piece of one of the classes.
func (g *Gap) Has(classes Class) bool {
	return Has(g.Tail, classes) || Has(g.Middle, classes) || Has(g.Head, classes)
}

// Closes reports whether a closing bracket follows the gap.
func (g *Gap) Closes() bool { return g.right.Info().Role.Has(syntax.Close) }

func (g *Gap) inner() bool  { return !g.first && !g.last }
func (g *Gap) broken() bool { return Has(g.Middle, Break) }

// indent returns the indentation of the last line that starts in the gap.
func (g *Gap) indent() string {
	if Has(g.Head, Break) {
		return LastIndent(g.Head)
	}
	return LastIndent(g.Middle)
}

// GapAfter returns the gap from the end of r up to an offset. The zero Range stands
// for the start of the text.
func (s *Source) GapAfter(r Range, end int) *Gap {
	var left red.Node
	if r.Last.Exists() {
		left = r.lastToken()
	}
	g, pieces := s.readGap(left, func(token red.Node) bool { return token.Span().Start >= end })
	g.first, g.last = g.atStart || left.Info().Role.Has(syntax.Open), g.atEnd || g.Closes()
	s.divide(g, pieces)
	return g
}

// readGap reads from a token, or else from the start of the text, up to the first
// that is code. It leaves the pieces undivided.
func (s *Source) readGap(left red.Node, isCode func(red.Node) bool) (g *Gap, pieces []Piece) {
	g = &Gap{left: left, atStart: !left.Exists()}
	token := left.NextToken()
	if g.atStart {
		token = s.root.FirstToken()
	} else {
		g.span.Start = left.Span().End
		pieces = s.appendTriviaIn(pieces, KeyOf(left), g.span.Start, left.FullSpan().End)
	}
	for ; token.Exists(); token = token.NextToken() {
		span := token.FullSpan()
		if !isBlank(s.desc, token.Kind(), token.Text()) && isCode(token) {
			g.right = token
			pieces = s.appendTriviaIn(pieces, KeyOf(token), span.Start, token.Span().Start)
			break
		}
		pieces = s.appendToken(pieces, KeyOf(token), span)
	}
	for i := range pieces {
		if pieces[i].is(Token) {
			pieces[i].Class = Separator
		}
	}
	if g.atStart && len(pieces) > 0 && pieces[0].Text == syntax.ByteOrderMark {
		g.span.Start, pieces = len(syntax.ByteOrderMark), pieces[1:]
	}
	g.atEnd = !g.right.Exists()
	return g, pieces
}

// divide gives each piece to its owner. This is the one rule for whose a comment is.
func (s *Source) divide(g *Gap, pieces []Piece) {
	var tail int
	switch lineEnd, separator := firstOf(pieces, Break), firstOf(pieces, Separator); {
	case g.atStart:
	case lineEnd >= 0:
		tail = s.pastContinuation(g, pieces, pastLast(pieces[:lineEnd], ^Spaces))
	case g.inner() && separator >= 0:
		tail = separator + 1
	case g.last || !g.first || !g.left.Info().Role.Has(syntax.Open):
		tail = pastLast(pieces, ^Spaces)
	}
	g.blockEnd = s.endOfBlock(g, pieces[tail:], red.Node{})
	head := len(pieces)
	for i, breaks := len(pieces)-1, 0; !g.last && i >= tail+g.blockEnd && breaks < 2; i-- {
		switch p := pieces[i]; {
		case p.is(Break):
			breaks++
		case p.is(Separator) && Has(pieces[i:], Break):
			breaks = 2 // it is not on the element's line, and so hides what is above
		case p.is(Comments) && int(p.start) < s.HeadingEnd:
			breaks = 2
		case !p.is(Blank):
			head, breaks = i, 0
		}
	}
	g.Tail, g.Middle, g.Head = pieces[:tail:tail], pieces[tail:head:head], pieces[head:]
	g.span.End, g.wasInner, g.wasBroken = g.span.Start, g.inner(), g.broken()
	if len(pieces) > 0 {
		g.span.End = int(pieces[len(pieces)-1].end)
	}
}

// blockMargin returns the least indentation of a comment line that goes with what ends at the gap, or -1.
func (s *Source) blockMargin(g *Gap, list red.Node) int {
	switch {
	case s.Rules.IsAligned(list.Kind()):
		return s.column(list.Span().Start) + 1
	case s.Rules.Aligned != nil && !g.atEnd && !g.first:
		return len(s.IndentAt(g.right.Span().Start)) + 1
	case !s.Rules.Offside:
		return -1
	}
	var block red.Node // the outermost that ends here
	for n := g.left.Parent(); n.Parent().Parent().Exists() && n.Span().End == g.left.Span().End; n = n.Parent() {
		if n.Is(list) {
			break
		}
		if s.Rules.IsBlock(n.Kind()) && n.StartsLine() {
			block = n
		}
	}
	if !block.Exists() {
		return -1
	}
	return len(s.IndentAt(block.Span().Start))
}

// endOfBlock returns how many pieces are comment lines that are indented as a block which
// ends at the gap is, and so deeper than the next statement. The block lies within a list, if that exists.
func (s *Source) endOfBlock(g *Gap, pieces []Piece, list red.Node) (end int) {
	if g.atStart || !Has(pieces, Comments) {
		return 0
	}
	margin := s.blockMargin(g, list)
	if margin < 0 {
		return 0
	}
	for i, p := range pieces {
		if p.is(Comments) && len(s.IndentAt(int(p.start))) >= margin {
			end = i + 1
		} else if !p.is(Spaces) {
			break
		}
	}
	return end
}

// CutAtBlockEnd returns Tail with the comment lines that end a block on the left, and the rest of the gap.
func (g *Gap) CutAtBlockEnd() (tail, rest []Piece) {
	return slices.Concat(g.Tail, g.Middle[:g.blockEnd]), slices.Concat(g.Middle[g.blockEnd:], g.Head)
}

// pastContinuation extends a tail that ends in a line comment over the lines that go
// on with it: those whose comment starts in its column, unless the next code does too.
func (s *Source) pastContinuation(g *Gap, pieces []Piece, tail int) int {
	for !g.first && tail > 0 && pieces[tail-1].is(LineComment) {
		space, rest := cutSpace(pieces[tail:])
		if len(rest) == 0 || !rest[0].is(LineComment) || MostBreaks(space) > 1 {
			break
		}
		column := s.column(int(rest[0].start))
		if column != s.column(int(pieces[tail-1].start)) || !g.atEnd && column == s.column(g.right.Span().Start) {
			break
		}
		tail += len(space) + 1
	}
	return tail
}

// endsInLineComment reports whether one ends Tail and that much of Middle.
func (g *Gap) endsInLineComment(middle int) bool {
	if middle > 0 {
		return g.Middle[middle-1].is(LineComment)
	}
	return len(g.Tail) > 0 && g.Tail[len(g.Tail)-1].is(LineComment)
}

// breakLine starts a new line in Middle if, without one, a comment would swallow
// what follows it or change its owner.
func (g *Gap) breakLine(indent func() string) {
	if g.endsInLineComment(0) {
		g.Middle = skip(g.Middle, Blank)
	}
	space, rest := cutSpace(g.Middle)
	if g.endsInLineComment(0) && !Has(space, Break) && (!g.atEnd || len(rest) > 0) {
		g.Middle = append(newLines(1, indent()), rest...)
	} else if Has(g.Head, Break) && !g.broken() && !g.atStart {
		g.Middle = append(g.Middle[:pastLast(g.Middle, ^Spaces)], newLines(1, indent())...)
	}
}

// keepSeparators drops all separators but the first count.
func (g *Gap) keepSeparators(count int) {
	for _, pieces := range []*[]Piece{&g.Tail, &g.Middle, &g.Head} {
		*pieces, count = dropSeparators(*pieces, count, pieces == &g.Head)
	}
}

// dropSeparators returns pieces without the separators after the first keep, nor the
// space that only they needed, and how many are still to keep.
func dropSeparators(pieces []Piece, keep int, startsLine bool) (out []Piece, left int) {
	for len(pieces) > 0 {
		p := pieces[0]
		pieces = pieces[1:]
		if !p.is(Separator) || keep > 0 {
			out = append(out, p)
			if p.is(Separator) {
				keep--
			}
			continue
		}
		before, after := pastLast(out, ^Blank), skip(pieces, Blank)
		switch opensLine := before == 0 && startsLine || before > 0 && out[before-1].is(Break); {
		case !opensLine:
			out = out[:before]
		case before > 0 && len(after) > 0 && after[0].is(Break):
			out, pieces = out[:before-1], after
		default:
			pieces = after
		}
	}
	return out, keep
}

// EndLongComment returns comments with a line break after the last, if that has one within it.
func EndLongComment(comments []Piece) []Piece {
	end := pastLast(comments, Comments)
	if end == 0 || Has(comments[end:], Break) || layout.IndexBreak(comments[end-1].Text) < 0 {
		return comments
	}
	return slices.Concat(comments[:end], newLines(1, ""))
}

// WithoutSeparators returns a part of a gap with only its comments and space.
func WithoutSeparators(pieces []Piece, isHead bool) []Piece {
	pieces, _ = dropSeparators(pieces, 0, isHead)
	return pieces
}
