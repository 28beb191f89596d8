package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Fold is text of more than one line that an editor can hide.
type Fold struct {
	Span syntax.Span

	// Role is syntax.Open for what lies between two brackets or the keywords around
	// a block, syntax.List for a block that only its indentation ends, syntax.Comment
	// for a comment or a run of them, and syntax.String for a token.
	Role syntax.Role
}

// Folds returns the folds of a tree, ordered by their starts.
func Folds(root red.Node) []Fold {
	f := folder{desc: root.Description(), lastBreak: -1}
	f.hasBlocks = layout.AllHints(f.desc).Has(syntax.Block)
	for c := root.Cursor(); c.Next(); {
		for len(f.open) > 0 && f.open[len(f.open)-1].depth > c.Depth() {
			f.open = f.open[:len(f.open)-1] // its node ended without the partner
		}
		if c.Green().IsToken() {
			f.token(c)
		} else if c.Green().LineBreaks() == 0 {
			c.SkipChildren()
		} else if f.hasBlocks && f.desc.Info(c.Kind()).Slots != nil {
			f.blocks(c.Node())
		}
	}
	slices.SortStableFunc(f.folds, func(a, b Fold) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return f.folds
}

type folder struct {
	desc      *syntax.Description
	folds     []Fold
	open      []opener
	lastBreak int // the offset of the last line break so far
	hasBlocks bool
}

type opener struct {
	partner    syntax.Kind
	depth, end int
}

func (f *folder) token(c *red.Cursor) {
	info, span, hasBreaks := f.desc.Info(c.Kind()), c.Span(), c.Green().LineBreaks() > 0
	if hasBreaks {
		f.leading(c.Node())
	}
	switch last := len(f.open) - 1; {
	case info.Role.Has(syntax.Open) && span.Len() > 0:
		f.open = append(f.open, opener{info.Pair, c.Depth(), span.End})
	case last >= 0 && f.open[last].partner == c.Kind() && f.open[last].depth == c.Depth():
		f.add(syntax.Span{Start: f.open[last].end, End: span.Start}, syntax.Open, f.lastBreak)
		f.open = f.open[:last]
	}
	if hasBreaks && f.note(c.Green().Lexeme(), span) && info.Role.Has(syntax.String) {
		f.add(span, syntax.String, f.lastBreak)
	}
}

// blocks folds those in the slots of n.
func (f *folder) blocks(n red.Node) {
	for slot := range n.Info().Slots {
		block := n.Slot(slot)
		if !layout.IsBlock(n, slot) || block.Span().Len() == 0 {
			continue
		}
		fold, closer := Fold{block.Span(), syntax.List}, block.LastToken().NextToken()
		fold.Span.Start = block.FirstToken().PrevToken().Span().End
		if closer.Span().Len() > 0 {
			fold.Span.End, fold.Role = closer.Span().Start, syntax.Open
		}
		if !sameLine(n.Root(), fold.Span.Start, fold.Span.End) {
			f.folds = append(f.folds, fold)
		}
	}
}

// leading folds the comments before a token. A blank line ends a run of them.
func (f *folder) leading(token red.Node) {
	var run syntax.Span
	breaks, runBreak := 0, -1
	for piece := range token.LeadingTrivia() {
		f.note(piece.Text, piece.Span)
		if !f.desc.Info(piece.Kind).Role.Has(syntax.Comment) {
			text := piece.Text
			breaks += strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
			continue
		}
		if run.Len() == 0 || breaks > 1 {
			f.add(run, syntax.Comment, runBreak)
			run.Start = piece.Span.Start
		}
		run.End, runBreak, breaks = piece.Span.End, f.lastBreak, 0
	}
	f.add(run, syntax.Comment, runBreak)
}

// note records the last line break of a text, and reports whether it has one.
func (f *folder) note(text string, span syntax.Span) bool {
	i := strings.LastIndexAny(text, "\r\n")
	if i >= 0 {
		f.lastBreak = span.Start + i
	}
	return i >= 0
}

// add makes a fold of span if the last line break before its end lies in it.
func (f *folder) add(span syntax.Span, role syntax.Role, lastBreak int) {
	if lastBreak >= span.Start {
		f.folds = append(f.folds, Fold{span, role})
	}
}
