package stored

import (
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// A Node is a token or a branch. It never changes once it is built, so any
// number of goroutines may read it. It takes 32 bytes; what few nodes need is
// out of line.
type Node struct {
	// data points at the text of a token or the parts of a branch, or, with
	// isRare, at a rare that does.
	data unsafe.Pointer

	// bits is the packedContext of a list or chunk, and the trivia of a packed token.
	// In any other node it is the widths of the outer trivia.
	bits uint64

	width uint32
	lines uint32 // line breaks: each CR, and each LF that follows no CR in this node
	kind  syntax.Kind
	flags flags
	count uint16 // parts of a branch; widths of the outer trivia of a packed token
	state uint16 // mode and flags of the lexer after the last token
}

type flags uint16

const (
	isToken flags = 1 << iota
	isLong        // a token whose trivia is in chunks, so that it has parts
	isRare
	hasContext
	isRelabelled
	isFiller   // a part that is not one slot: a chunk, a note or skipped tokens
	hasFiller  // some part is a filler
	startsLine // a token with a line break in its leading trivia
	startsLF
	endsCR
	hasErrors
	hasTokens
	hasLexeme // some token is more than trivia
	hasLong
	afterTabs   // a packed token led by one byte for each of its line breaks, the last a LF, and then tabs
	afterSpaces // the same with spaces

	// inherited are the flags that a branch has if any part has.
	inherited = hasErrors | hasTokens | hasLexeme | hasLong
)

// ChunkKind is the kind of a chunk, which no user of a tree sees.
const ChunkKind = syntax.FirstKind - 1

const noteKind = syntax.FirstKind - 2

// minLookahead is the least lookahead that a node reports. Rounding up to it
// lets nearly every node store none, and keeps equal tokens equal.
const minLookahead = 4

// rare is the data that does not fit in a Node. A few nodes in a hundred have some.
type rare struct {
	data      unsafe.Pointer
	trivia    string // a token's pieces, as a TriviaList spills them
	count     uint32 // parts
	children  uint32 // children, once chunks are opened and notes left out
	lookahead uint32 // beyond minLookahead
	less16    uint32 // width less the length in UTF-16 units
	less32    uint32 // width less the length in code points
	heapData  *heapData
}

// heapData is what only huge tokens, and nodes with errors or a lexer stack, have. It
// points at memory that no region holds, so it is never in one.
type heapData struct {
	stack       syntax.Stack
	recovery    *Recovery
	diagnostics []syntax.Diagnostic // relative to the node's first byte
	index       func() *Node        // of a huge token's text
}

// These zero values are returned where a node has none, which saves a test for nil.
var (
	noNode     Node
	noRare     rare
	noHeapData heapData
)

func (n *Node) rare() *rare {
	if n.flags&isRare == 0 {
		return &noRare
	}
	return (*rare)(n.data)
}

func (n *Node) heapData() *heapData {
	if o := n.rare().heapData; o != nil {
		return o
	}
	return &noHeapData
}

// isFlat reports whether n holds text instead of parts.
func (n *Node) isFlat() bool { return n.flags&(isToken|isLong) == isToken }

// isPacked reports whether n is a token with all of its data in line.
func (n *Node) isPacked() bool { return n.flags&(isToken|isLong|isRare) == isToken }

// text returns the text of a flat node.
func (n *Node) text() string {
	data := n.data
	if n.flags&isRare != 0 {
		data = (*rare)(data).data
	}
	return unsafe.String((*byte)(data), n.width)
}

func (n *Node) packedText() string { return unsafe.String((*byte)(n.data), n.width) }

func (n *Node) parts() []*Node {
	switch {
	case n.isFlat():
		return nil
	case n.flags&isRare != 0:
		r := (*rare)(n.data)
		return unsafe.Slice((**Node)(r.data), r.count)
	default:
		return unsafe.Slice((**Node)(n.data), n.count)
	}
}

// Kind returns the node's kind, or syntax.None for nil.
func (n *Node) Kind() syntax.Kind {
	if n == nil {
		return syntax.None
	}
	return n.kind
}

// Width returns the length of the node's text in bytes, trivia included, or 0
// for nil.
func (n *Node) Width() int {
	if n == nil {
		return 0
	}
	return int(n.width)
}

// Len returns the length of the node's text in units of enc, trivia included.
func (n *Node) Len(enc syntax.Encoding) int {
	switch enc {
	case syntax.UTF16:
		return int(n.width - n.rare().less16)
	case syntax.UTF32:
		return int(n.width - n.rare().less32)
	default:
		return int(n.width)
	}
}

// LineBreaks returns the number of line breaks in the node's text.
func (n *Node) LineBreaks() int { return int(n.lines) }

// IsToken reports whether the node is a token.
func (n *Node) IsToken() bool { return n.flags&isToken != 0 }

// IsChunk reports whether the node is a chunk, whose parts stand in its place.
func (n *Node) IsChunk() bool { return n.kind == ChunkKind }

// IsNote reports whether the node only carries a diagnostic.
func (n *Node) IsNote() bool { return n.kind == noteKind }

// HasErrors reports whether there is a diagnostic in or below the node.
func (n *Node) HasErrors() bool { return n.flags&hasErrors != 0 }

// HasTokens reports whether the node is a token or has one below it. It is
// false for nil.
func (n *Node) HasTokens() bool { return n != nil && n.flags&hasTokens != 0 }

// Lookahead returns how many bytes past the node's end the lexer may have
// looked to make its tokens. The end of the text counts as one byte.
func (n *Node) Lookahead() int { return minLookahead + int(n.rare().lookahead) }

// State returns the lexer's state after the last token of a node that has
// tokens.
func (n *Node) State() syntax.LexState {
	return syntax.LexState{Mode: uint8(n.state), Flags: uint8(n.state >> 8), Stack: n.heapData().stack}
}

// Edges returns the widths of the trivia before the node's first lexeme and
// after its last. In a branch without a lexeme, all is leading.
func (n *Node) Edges() (leading, trailing int) {
	if n.isPacked() {
		return int(uint8(n.count)), int(n.count >> 8)
	}
	return n.unpackedEdges()
}

func (n *Node) unpackedEdges() (leading, trailing int) {
	if n.flags&hasContext != 0 {
		return Edges(n.parts())
	}
	return int(uint32(n.bits)), int(n.bits >> 32)
}

// storedLeading and storedTrailing return the edges of a node that has no context.
func (n *Node) storedLeading() uint32 {
	width, inLine := uint32(n.bits), uint32(uint8(n.count))
	if n.isPacked() {
		width = inLine
	}
	return width
}

func (n *Node) storedTrailing() uint32 {
	width, inLine := uint32(n.bits>>32), uint32(n.count)>>8
	if n.isPacked() {
		width = inLine
	}
	return width
}

// Edges is Node.Edges for a run of nodes, which may be nil.
func Edges(nodes []*Node) (leading, trailing int) { return leadingOf(nodes), trailingOf(nodes) }

func leadingOf(nodes []*Node) (width int) {
	for _, n := range nodes {
		switch {
		case !n.isText():
			width += n.Width()
		case n.flags&hasContext != 0:
			return width + leadingOf(n.parts())
		default:
			return width + int(n.storedLeading())
		}
	}
	return width
}

func trailingOf(nodes []*Node) (width int) {
	for i := len(nodes) - 1; i >= 0; i-- {
		switch n := nodes[i]; {
		case !n.isText():
			width += n.Width()
		case n.flags&hasContext != 0:
			return width + trailingOf(n.parts())
		default:
			return width + int(n.storedTrailing())
		}
	}
	return 0
}

func (n *Node) isText() bool { return n != nil && n.flags&hasLexeme != 0 }

func packEdges(leading, trailing int) uint64 { return uint64(leading) | uint64(trailing)<<32 }

// Size returns the bytes of memory that the node takes with its text, but
// without its parts' own.
func (n *Node) Size() int {
	size := int(unsafe.Sizeof(*n)) + len(n.parts())*int(unsafe.Sizeof(n))
	if n.isFlat() {
		size += int(n.width)
	}
	if n.flags&isRare != 0 {
		size += int(unsafe.Sizeof(noRare)) + len(n.rare().trivia)
	}
	for _, d := range n.heapData().diagnostics {
		size += int(unsafe.Sizeof(noHeapData)+unsafe.Sizeof(d)) + len(d.Message)
	}
	return size
}
