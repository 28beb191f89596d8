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
	// a block, or within an element's tags; syntax.List for a block that only its indentation
	// ends; syntax.Comment for a comment or a run of them; syntax.String for a token; and
	// syntax.Statement for a run of imports.
	Role syntax.Role
}

// Folds returns the folds of a tree, ordered by their starts. An import is an element of a list
// at the top of the tree, whose kind has a name that starts with "Import".
func Folds(root red.Node) []Fold {
	f := folder{desc: root.Description(), lastBreak: -1}
	for list := range root.Children() {
		f.imports(list)
	}
	for c := root.Cursor(); c.Next(); {
		for len(f.open) > 0 && f.open[len(f.open)-1].depth > c.Depth() {
			f.open = f.open[:len(f.open)-1] // its node ended without the partner
		}
		if c.Green().IsToken() {
			f.token(c)
		} else if c.Green().LineBreaks() == 0 {
			c.SkipChildren()
		} else if c.Depth() > 0 && f.desc.Info(c.Kind()).Slots != nil {
			f.node(c.Node())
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

// node folds a tag, or the blocks in the slots of n and the lines under its header.
func (f *folder) node(n red.Node) {
	if isTag(n) {
		if closer := tagCloser(n); closer.Exists() {
			f.addLines(n, syntax.Span{Start: n.Slot(0).Span().End, End: closer.Span().Start}, syntax.Open)
		}
		return
	}
	for slot := range n.Info().Slots {
		hasHint := layout.IsBlock(n, slot)
		if !hasHint && !f.isUnderHeader(n, slot) || n.Slot(slot).Span().Len() == 0 {
			continue
		}
		block := n.Slot(slot)
		span, role := syntax.Span{Start: block.FirstToken().PrevToken().Span().End, End: block.Span().End}, syntax.List
		if closer := block.LastToken().NextToken(); hasHint && closer.Span().Len() > 0 && !isIndented(block) {
			span.End, role = closer.Span().Start, syntax.Open
		}
		f.addLines(n, span, role)
	}
}

// isUnderHeader reports whether a slot holds a list that goes with the line before it: one under a
// colon, one under a symbol's name in brackets, or an aligned one.
func (f *folder) isUnderHeader(n red.Node, slot int) bool {
	info := f.desc.Info(n.Green().At(slot).Kind())
	if slot == 0 || !info.Role.Has(syntax.List) {
		return false
	}
	if info.Hint.Has(syntax.Aligned) {
		return n.Slot(slot).Span().Start > n.Span().Start
	}
	before := f.desc.Info(n.Green().At(slot - 1).Kind())
	isTable := before.Role.Has(syntax.Close) && n.Info().Symbol != syntax.NoSymbol && info.Role.Has(syntax.Statement)
	return (before.Text == ":" || isTable) && n.Slot(slot).StartsLine()
}

// imports folds each run of two or more in a list.
func (f *folder) imports(list red.Node) {
	var run syntax.Span
	count := 0
	flush := func() {
		if count > 1 {
			f.addLines(list, run, syntax.Statement)
		}
		count = 0
	}
	for n := range list.Elements() {
		if !n.Info().IsImport() {
			flush()
			continue
		}
		if count == 0 {
			run.Start = n.Span().Start
		}
		run.End = n.Span().End
		count++
	}
	flush()
}

// addLines makes a fold of a span in the tree of n, if it has a line break.
func (f *folder) addLines(n red.Node, span syntax.Span, role syntax.Role) {
	if !sameLine(n.Root(), span.Start, span.End) {
		f.folds = append(f.folds, Fold{span, role})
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
