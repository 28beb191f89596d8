package template

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// comments are old ones that go with a term of the template, and the indentation that
// their lines had.
type comments struct {
	before, after             []edit.Piece
	beforeIndent, afterIndent string
}

// placeComments finds a place for the comments between the tokens of a match that the
// operations so far would lose, and reports whether there are any. Each goes with its
// owner if the template writes that, and otherwise with the code on its other side. One
// that finds no place is lost, and the engine then refuses the match.
func (r *rewriter) placeComments() bool {
	var left edit.Range
	for _, leaf := range r.pattern.leaves {
		if len(r.written) == 0 {
			break
		}
		right := r.rangeOf(leaf)
		if !right.First.Exists() {
			continue
		}
		span := syntax.Span{Start: left.Span.End, End: right.Span.Start}
		if left.First.Exists() && span.Len() > 1 && !slices.Contains(r.keptGaps, span.Start) {
			if g := r.GapAfter(left, span.End); g.Has(edit.Comments) {
				r.placeCommentsOf(g, span)
			}
		}
		left = right
	}
	r.placeLastComment(left)
	return r.comments != nil
}

// placeLastComment is for a match that ends with a block, and so before the comments that end
// it. The match takes them in if the template goes on after that block, or they have lines to indent.
func (r *rewriter) placeLastComment(last edit.Range) {
	end := last.Span.End
	heir := r.writtenAt(func(s syntax.Span) bool { return s.End == end })
	isReplaced := slices.ContainsFunc(r.ops, func(o op) bool {
		return o.place == nil && o.term != nil && o.old.Span.End == end
	})
	endsInBlock := r.isBlock(r.pattern.leaves[len(r.pattern.leaves)-1].parent) || r.Rules.Aligned != nil
	if r.isNested || heir == nil || !isReplaced || !endsInBlock {
		return
	}
	g := r.GapAfter(last, end)
	tail, _ := g.CutAtBlockEnd()
	if heir.last == len(r.template.leaves)-1 && len(tail) == len(g.Tail) {
		return
	}
	if edit.Has(tail, edit.Comments) && !edit.Has(tail, edit.Separator) {
		own := r.commentsOf(heir)
		own.after, own.afterIndent = tail, r.IndentAt(end)
		r.lastComment = syntax.Span{Start: end, End: end}
		for _, p := range tail {
			r.lastComment.End += len(p.Text)
		}
	}
}

func (r *rewriter) placeCommentsOf(g *edit.Gap, span syntax.Span) {
	left := r.writtenAt(func(s syntax.Span) bool { return s.End == span.Start })
	right := r.writtenAt(func(s syntax.Span) bool { return s.Start == span.End })
	tail, rest := g.CutAtBlockEnd()
	switch {
	case !r.isReplaced(span):
		// The gap stays, but for what an element owns that is taken out of it.
		if !r.removes(func(s syntax.Span) bool { return s.End == span.Start }) {
			left = nil
		}
		if !r.removes(func(s syntax.Span) bool { return s.Start == span.End }) {
			right = nil
		}
		tail, rest = g.Tail, g.Head
	case left != nil && (right == nil || g.Closes()):
		tail, rest = g.Pieces(), nil
	case left == nil:
		tail, rest = nil, g.Pieces()
	}
	if left != nil && edit.Has(tail, edit.Comments) {
		own := r.commentsOf(left)
		own.after, own.afterIndent = edit.WithoutSeparators(tail, false), r.IndentAt(span.Start)
	}
	if right != nil && edit.Has(rest, edit.Comments) {
		own := r.commentsOf(right)
		own.before, own.beforeIndent = edit.WithoutSeparators(rest, true), r.IndentAt(span.End)
		if r.Rules.Terminated != nil { // its line break would end a "return"
			own.before = edit.EndLongComment(own.before)
		}
	}
}

func (r *rewriter) commentsOf(t *term) *comments {
	if r.comments == nil {
		r.comments = map[*term]*comments{}
	}
	if r.comments[t] == nil {
		r.comments[t] = new(comments)
	}
	return r.comments[t]
}

// writtenAt returns the first and largest term whose old code has a given edge, or nil.
func (r *rewriter) writtenAt(hasEdge func(syntax.Span) bool) *term {
	var best written
	for _, w := range r.written {
		if hasEdge(w.span) && w.span.Len() > best.span.Len() {
			best = w
		}
	}
	return best.term
}

func (r *rewriter) removes(hasEdge func(syntax.Span) bool) bool {
	return slices.ContainsFunc(r.ops, func(o op) bool { return o.code.IsEmpty() && hasEdge(o.old.Span) })
}

// isReplaced reports whether a gap lies in old code that goes, and in none within that
// which is written again.
func (r *rewriter) isReplaced(gap syntax.Span) bool {
	return slices.ContainsFunc(r.ops, func(o op) bool {
		return o.old.Span.Contains(gap) && !slices.ContainsFunc(r.written, func(w written) bool {
			return w.span.Contains(gap) && o.old.Span.Contains(w.span)
		})
	})
}
