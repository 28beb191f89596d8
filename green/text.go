package green

import (
	"iter"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// Width returns the length of the node's text in bytes, trivia included, or 0
// for nil.
func (n *Node) Width() int { return (*stored.Node)(n).Width() }

// Len returns the length of the node's text in units of enc, trivia included.
func (n *Node) Len(enc syntax.Encoding) int { return (*stored.Node)(n).Len(enc) }

// LineBreaks returns the number of line breaks in the node's text.
func (n *Node) LineBreaks() int { return (*stored.Node)(n).LineBreaks() }

// Text returns the node's text with all of its trivia.
func (n *Node) Text() string { return (*stored.Node)(n).Text() }

// Slice returns the bytes of span, which counts from the node's first byte and is
// cut to the node's text.
func (n *Node) Slice(span syntax.Span) string { return (*stored.Node)(n).Slice(span) }

// Lexeme returns the text of a token without its trivia, and makes no copy.
// It is empty for a branch.
func (n *Node) Lexeme() string { return (*stored.Node)(n).Lexeme() }

// Edges returns the widths of the trivia before the node's first lexeme and
// after its last. In a branch without a lexeme, all is leading.
func (n *Node) Edges() (leading, trailing int) { return (*stored.Node)(n).Edges() }

// StartsLine reports whether a token's leading trivia holds a line break.
func (n *Node) StartsLine() bool { return (*stored.Node)(n).StartsLine() }

// A Piece is one piece of trivia, such as a comment or a run of spaces.
type Piece struct {
	Kind   syntax.Kind
	Offset int // from the first byte of the token's leading trivia
	Text   string
}

// Trivia yields the pieces of a token's trivia in order. Those before the
// lexeme lead it and the others trail it. A branch yields none.
func (n *Node) Trivia() iter.Seq[Piece] { return n.TriviaIn(syntax.Span{End: n.Width()}) }

// TriviaIn yields the pieces of a token's trivia that overlap span, which
// counts from the token's first byte. It does not read the others.
func (n *Node) TriviaIn(span syntax.Span) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		(*stored.Node)(n).TriviaIn(span)(func(piece stored.Piece) bool { return yield(Piece(piece)) })
	}
}
