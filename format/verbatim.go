package format

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// keepsAsIs reports whether a branch is broken, or has an ignore comment.
// A list is neither: its elements answer for themselves.
func (w *weaver) keepsAsIs(n red.Node) bool {
	switch {
	case !w.broken && len(w.ignores) == 0:
		return false
	case n.Kind() == syntax.Skipped:
		return true
	case n.IsList():
		return false
	case w.cautious && n.HasErrors(), w.broken && w.hasOwnError(n.Green()):
		return true
	}
	for len(w.ignores) > 0 && w.ignores[0] < w.gap.from {
		w.ignores = w.ignores[1:]
	}
	return len(w.ignores) > 0 && (w.ignores[0] < n.Span().Start || w.ignoreTrails(n))
}

// ignoreTrails reports whether n is an element of a list, and an ignore comment
// follows it on its last line and takes the rest of that line.
func (w *weaver) ignoreTrails(n red.Node) bool {
	if !n.Parent().IsList() {
		return false
	}
	end := n.Span().End
	i, _ := slices.BinarySearchFunc(w.comments, end, func(c comment, end int) int { return c.Start - end })
	if i == len(w.comments) || !w.comments[i].toLineEnd {
		return false
	}
	if _, ok := slices.BinarySearch(w.ignores, w.comments[i].Start); !ok {
		return false
	}
	next := n.LastToken().NextToken()
	if next.Kind() == n.Parent().Info().Separator {
		next = next.NextToken()
	}
	return w.comments[i].Start < next.Span().Start && !hasBreak(w.source.text[end:w.comments[i].Start])
}

// hasOwnError reports whether a branch has a mistake that is not inside one of
// the branches in its slots. One that follows another may have no diagnostic,
// and shows only in skipped tokens or a lone bracket.
func (w *weaver) hasOwnError(n *green.Node) bool {
	unclosed := 0
	for part := range (*stored.Node)(n).Parts(0) {
		switch {
		case part == nil:
		case part.IsNote(), part.Kind() == syntax.Skipped, part.IsToken() && part.HasErrors():
			return true
		case w.desc.Info(part.Kind()).Role.Has(syntax.Open):
			unclosed++
		case w.desc.Info(part.Kind()).Role.Has(syntax.Close):
			unclosed--
		}
	}
	return unclosed > 0
}

// verbatim weaves a node, from a token of kind first to one of kind last, as the
// source has it, but for its line ends.
func (w *weaver) verbatim(n red.Node, span syntax.Span, first, last syntax.Kind, broken bool) {
	if span.Len() == 0 {
		return
	}
	w.bridge(span, first, broken)
	if ascii.IsPrintable(w.source.slice(span)) {
		w.emitSource(tokenOp, span.Start, span.End, int32(span.Len()))
	} else {
		w.copyLines(tokenOp, span, !broken && w.changesLineEnds(n, span))
	}
	for len(w.comments) > 0 && w.comments[0].Start < span.End {
		w.comments = w.comments[1:]
	}
	before := w.gap.state
	w.startGap(span, last, broken)
	if w.formatter.guardsGaps {
		w.gap.stateBefore, w.gap.state = before, (*stored.Node)(n.Green()).State()
	}
}

// copy weaves a span of the source byte for byte, line breaks included.
func (w *weaver) copy(kind opKind, span syntax.Span) {
	if span.Len() == 0 { // an empty line of a comment
		w.emitSource(kind, span.Start, span.End, 0)
	}
	w.copyLines(kind, span, false)
}

// copyLines weaves a span of the source, with its own line ends or the output's.
func (w *weaver) copyLines(kind opKind, span syntax.Span, changeEnds bool) {
	for line := range layout.Lines(w.source.slice(span)) {
		from := span.Start + line.Offset
		if from == span.End {
			return
		}
		to := from + len(line.Text)
		if !changeEnds {
			to += len(line.End)
		}
		if from < to {
			w.emitSource(kind, from, to, displayWidth(line.Text))
		}
		if line.End == "" {
			return
		}
		if changeEnds {
			w.texts = append(w.texts, w.printer.LineEnd)
			w.emit(textOp, 0).from = int32(len(w.texts) - 1)
		}
		w.emit(wrappedOp, 0)
	}
}

// changesLineEnds reports whether a node that stays as it is has other line ends
// than the output, and means the same with those.
func (w *weaver) changesLineEnds(n red.Node, span syntax.Span) bool {
	end := w.printer.LineEnd
	if text := w.source.slice(span); !isMultiline(text) || layout.WithLineEnd(text, end) == text {
		return false
	}
	for c := n.Cursor(); c.Next(); {
		if before := c.Green().Lexeme(); c.Green().IsToken() && isMultiline(before) {
			if !w.formatter.sameToken(c.Kind(), before, layout.WithLineEnd(before, end)) {
				return false
			}
		}
	}
	return true
}
