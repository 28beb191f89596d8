package stored

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/holly-syntax/holly/syntax"
)

// A TriviaList holds the kinds and widths of a token's pieces of trivia, the leading
// ones and then the trailing. No piece is empty. The zero value has none.
type TriviaList struct {
	// packed holds up to four pieces of 16 bits, the last one lowest: a byte
	// of kind and a byte of width. When a piece does not fit, all move to
	// spilled, as pairs of varints, and packed becomes allSpilled.
	packed  uint64
	spilled []byte
}

const allSpilled = 1 << 63

// Reset empties the list and keeps its storage.
func (t *TriviaList) Reset() { t.packed = 0 }

// Add appends a piece.
func (t *TriviaList) Add(kind syntax.Kind, width int) {
	if s, fits := (Shape{trivia: t.packed}).WithTrivia(kind, width); fits {
		t.packed = s.trivia
	} else {
		t.spilled, t.packed = appendPiece(t.bytes(), kind, width), allSpilled
	}
}

// bytes returns the pieces in their spilled form.
func (t *TriviaList) bytes() []byte {
	if t.packed != allSpilled {
		t.spilled = t.spilled[:0]
		for kind, width := range unpack(t.packed) {
			t.spilled = appendPiece(t.spilled, kind, width)
		}
	}
	return t.spilled
}

func appendPiece(spilled []byte, kind syntax.Kind, width int) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(spilled, uint64(kind)), uint64(width))
}

func unpack(packed uint64) iter.Seq2[syntax.Kind, int] {
	return func(yield func(syntax.Kind, int) bool) {
		for shift := (bits.Len64(packed) - 1) &^ 15; shift >= 0; shift -= 16 {
			piece := uint16(packed >> shift)
			if !yield(syntax.Kind(piece>>8), int(uint8(piece))) {
				return
			}
		}
	}
}

// A Piece is one piece of trivia, such as a comment or a run of spaces.
type Piece struct {
	Kind   syntax.Kind
	Offset int // from the first byte of the token's leading trivia
	Text   string
}

// Trivia yields the pieces of a token's trivia in order. Those before the
// lexeme lead it and the others trail it. A branch yields none.
func (n *Node) Trivia() iter.Seq[Piece] {
	return n.TriviaIn(syntax.Span{End: n.Width()})
}

// TriviaIn yields the pieces of a token's trivia that overlap span, which
// counts from the token's first byte. It does not read the others.
func (n *Node) TriviaIn(span syntax.Span) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		if n.IsToken() {
			n.pieces(0, span, yield)
		}
	}
}

// pieces recurses only through the chunks of one token.
func (n *Node) pieces(base int, span syntax.Span, yield func(Piece) bool) bool {
	if base >= span.End || base+n.Width() <= span.Start || n == nil {
		return true
	}
	if !n.isFlat() {
		for _, part := range n.parts() {
			if !part.pieces(base, span, yield) {
				return false
			}
			base += part.Width()
		}
		return true
	}
	text, offset := n.text(), 0
	leading, trailing := n.Edges()
	for kind, width := range n.triviaWidths {
		if offset == leading {
			offset = len(text) - trailing
		}
		start := base + offset
		if start < span.End && start+width > span.Start && !yield(Piece{kind, start, text[offset : offset+width]}) {
			return false
		}
		offset += width
	}
	return true
}

// triviaWidths yields the kind and width of each piece of a flat node.
func (n *Node) triviaWidths(yield func(syntax.Kind, int) bool) {
	if n.isPacked() {
		unpack(n.bits)(yield)
		return
	}
	for rest := []byte(n.rare().trivia); len(rest) > 0; {
		kind, i := binary.Uvarint(rest)
		width, j := binary.Uvarint(rest[i:])
		if !yield(syntax.Kind(kind), int(width)) {
			return
		}
		rest = rest[i+j:]
	}
}

// LongToken returns a token with too much trivia to re-lex at every edit. The
// core is a token as Arena.Token makes it. Each of leading and trailing holds
// more trivia, as segments or as chunks of them; a segment is a token of kind
// syntax.None that has only leading trivia.
func (a *Arena) LongToken(leading []*Node, core *Node, trailing []*Node) *Node {
	join := func(segments []*Node) *Node {
		switch len(segments) {
		case 0:
			return nil
		case 1:
			return segments[0]
		default:
			return a.Join(ChunkKind, segments, false)
		}
	}
	before, after := join(leading), join(trailing)
	n := a.Branch(Branch{Kind: core.kind}, []*Node{before, core, after})
	lead, trail := core.Edges()
	n.bits = packEdges(before.Width()+lead, trail+after.Width())
	n.flags |= isToken | isLong | hasLong | core.flags&(startsLine|isRelabelled)
	if before != nil && before.lines > 0 {
		n.flags |= startsLine
	}
	return n
}

// IsTrivia reports whether the node is a segment of a long token's trivia or a
// chunk of such segments.
func (n *Node) IsTrivia() bool {
	return n.kind == syntax.None || n.IsChunk() && n.Unit() == 0
}

// HasTrivia reports whether a token has a piece of trivia of some kinds. It may report
// true for a long token that has none.
func (n *Node) HasTrivia(kinds *syntax.KindSet) bool {
	if !n.isFlat() {
		return true
	}
	if n.isPacked() {
		for pieces := n.bits; pieces != 0; pieces >>= 16 {
			if kinds.Has(syntax.Kind(uint8(pieces >> 8))) {
				return true
			}
		}
		return false
	}
	for kind := range n.triviaWidths {
		if kinds.Has(kind) {
			return true
		}
	}
	return false
}

// HasLongToken reports whether the node is a LongToken or has one below it.
func (n *Node) HasLongToken() bool { return n.flags&hasLong != 0 }

// core returns the flat token that holds the lexeme of the token n.
func (n *Node) core() *Node {
	if n.flags&isLong != 0 {
		return n.parts()[1]
	}
	return n
}
