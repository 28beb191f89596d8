package assist

import (
	"iter"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Selections yields ever larger spans around span: a comment or a token, each
// node above it, and at last the whole text. Every one is larger than the one
// before, so the first is what "expand selection" selects.
func Selections(root red.Node, span syntax.Span) iter.Seq[syntax.Span] {
	return func(yield func(syntax.Span) bool) {
		last := span
		grow := func(to syntax.Span) bool {
			if to == last || !to.Contains(last) {
				return true
			}
			last = to
			return yield(to)
		}
		for piece := range root.TriviaIn(syntax.Span{Start: span.Start, End: span.Start + 1}) {
			if root.Description().Info(piece.Kind).Role.Has(syntax.Comment) && !grow(piece.Span) {
				return
			}
		}
		n := root.Covering(span)
		if span.Len() == 0 && n.Info().Role.Has(syntax.Punctuation|syntax.Operator|syntax.Close) {
			// A cursor between a word and a sign is on the word.
			before := root.TokenAt(span.Start - 1)
			const sign = syntax.Punctuation | syntax.Operator | syntax.Open | syntax.Close
			if before.Exists() && before.Span().End == span.Start && !before.Info().Role.Has(sign) {
				n = before
			}
		}
		for ; n.Exists(); n = n.Parent() {
			if !grow(n.Span()) {
				return
			}
		}
		grow(root.FullSpan())
	}
}
