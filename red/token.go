package red

import (
	"iter"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// FirstToken returns the first token of n, which for a token is itself.
func (n Node) FirstToken() Node { return n.edgeToken(forward) }

// LastToken returns the last token of n, which for a token is itself.
func (n Node) LastToken() Node { return n.edgeToken(backward) }

// NextToken returns the first token after n.
func (n Node) NextToken() Node { return n.tokenBeside(forward) }

// PrevToken returns the last token before n.
func (n Node) PrevToken() Node { return n.tokenBeside(backward) }

func (n Node) edgeToken(dir direction) Node {
	for n.Exists() && !n.IsToken() {
		n = n.edge(dir, (*stored.Node).HasTokens)
	}
	return n
}

func (n Node) tokenBeside(dir direction) Node {
	for ; n.parent != nil; n = *n.parent {
		if sibling := n.sibling(dir, (*stored.Node).HasTokens); sibling.Exists() {
			return sibling.edgeToken(dir)
		}
	}
	return Node{}
}

// TokenAt returns the token that holds the byte at offset, in its lexeme or its
// trivia. At the very end of n it returns the last token.
func (n Node) TokenAt(offset int) Node {
	if offset == n.FullSpan().End {
		return n.LastToken()
	}
	if !n.FullSpan().Contains(syntax.Span{Start: offset, End: offset}) {
		return Node{}
	}
	for !n.IsToken() {
		n = n.childAt(offset)
	}
	return n
}

func (n Node) childAt(offset int) Node { return n.child(n.green.ChildAt(offset - int(n.offset))) }

// Covering returns the deepest node or token whose Span contains span. If only
// the outer trivia of n does, that is n.
func (n Node) Covering(span syntax.Span) Node {
	if !n.Exists() || !n.FullSpan().Contains(span) {
		return Node{}
	}
	for {
		child := n.childAt(span.Start)
		if span.Len() == 0 && (!child.Exists() || !child.Span().Contains(span)) {
			child = n.childAt(span.Start - 1) // a cursor just after a word is on it
		}
		if !child.Exists() || !child.Span().Contains(span) {
			return n
		}
		n = child
	}
}

// StartsLine reports whether only trivia stands before n on its line.
func (n Node) StartsLine() bool {
	first := n.FirstToken()
	return first.Exists() && (first.offset == 0 || first.green.StartsLine())
}

// Trivia is one piece of trivia, such as a comment or a run of spaces.
type Trivia struct {
	Kind syntax.Kind
	Span syntax.Span
	Text string
}

// LeadingTrivia yields the trivia before the first token of n: all that follows
// the trailing trivia of the token before.
func (n Node) LeadingTrivia() iter.Seq[Trivia] {
	token := n.FirstToken()
	return token.TriviaIn(syntax.Span{End: token.Span().Start})
}

// TrailingTrivia yields the trivia after the last token of n on the same line,
// up to the first piece that holds a line break.
func (n Node) TrailingTrivia() iter.Seq[Trivia] {
	token := n.LastToken()
	return token.TriviaIn(syntax.Span{Start: token.Span().End, End: token.FullSpan().End})
}

// TriviaIn yields the pieces of trivia of n that overlap span, in order. It
// reads nothing outside the span.
func (n Node) TriviaIn(span syntax.Span) iter.Seq[Trivia] {
	return func(yield func(Trivia) bool) {
		if n.IsToken() {
			yieldTrivia(n.green, int(n.offset), span, yield)
			return
		}
		for c := n.CursorIn(span); c.Next(); {
			if !yieldTrivia(c.node, c.FullSpan().Start, span, yield) {
				return
			}
		}
	}
}

func yieldTrivia(token *stored.Node, offset int, span syntax.Span, yield func(Trivia) bool) bool {
	for piece := range token.TriviaIn(span.Shift(-offset)) {
		start := offset + piece.Offset
		if !yield(Trivia{piece.Kind, syntax.Span{Start: start, End: start + len(piece.Text)}, piece.Text}) {
			return false
		}
	}
	return true
}

// Comments yields every comment of n in order, those in its outer trivia too.
func (n Node) Comments() iter.Seq[Trivia] { return n.CommentsIn(n.FullSpan()) }

// CommentsIn is [Node.TriviaIn] for comments alone.
func (n Node) CommentsIn(span syntax.Span) iter.Seq[Trivia] {
	return func(yield func(Trivia) bool) {
		for piece := range n.TriviaIn(span) {
			if n.Description().Info(piece.Kind).Role.Has(syntax.Comment) && !yield(piece) {
				return
			}
		}
	}
}

// HasCommentIn reports whether a comment of n overlaps span. With n's own span, it asks
// about those between its first token and its last.
func (n Node) HasCommentIn(span syntax.Span) bool {
	for range n.CommentsIn(span) {
		return true
	}
	return false
}
