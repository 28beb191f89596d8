package stored

import (
	"math"
	"math/bits"

	"github.com/holly-syntax/holly/syntax"
)

// A Context records what the parse of a list or chunk depended on, beyond its
// own text. The parser writes it and reads it back to decide on reuse. It is no
// part of a tree's meaning, so Equal ignores it.
//
// Depth and Tokens are upper bounds, and hold for each step of a list's loop
// that the node contains.
type Context struct {
	Unit  int    // the list or rule that made the node, from 1 to MaxUnit
	Flags uint16 // the language's own

	// Enter and Leave are the parser's state before and after the node, in five
	// and six bits: how long it stays quiet, whether it is at an implied
	// terminator, and whether the list ends.
	Enter, Leave uint8

	Depth  int // how many levels deeper the parse went
	Tokens int // how many tokens past the next one it looked at or, if the parser rereads, bytes past its end

	// Height is 0 for a node that holds steps, and for one that holds chunks
	// it is one more than theirs.
	Height int

	// Whole says that the node can only be reused as a whole, not step by step.
	Whole bool

	// Recovery is set if the parse met a mistake and read the recovery set.
	Recovery *Recovery
}

// Recovery is what a parse reads of the enclosing rules after a mistake.
type Recovery struct {
	Kinds   syntax.KindSet  // the recovery set
	Closers [32]syntax.Kind // the closing brackets of the nearest blocks, from the inside out
}

const (
	// MaxUnit is the highest Context.Unit.
	MaxUnit = 1<<12 - 1

	// Unbounded is a Context.Tokens that reaches to the end of the text.
	Unbounded = math.MaxInt32

	maxDepth = 1<<14 - 1
)

// A packedContext is a Context without its Recovery, in a word that is never
// zero. From the lowest bit: Flags 16, Unit 12, Depth 14, Enter 5, Leave 6,
// Tokens 5 (as its length in bits), Height 4, Whole 1, and a set bit.
type packedContext uint64

// Branch returns the identity of a list or chunk that carries c, with Tokens
// rounded up. What Recovery points to must not change afterwards.
func (c *Context) Branch(kind syntax.Kind) Branch {
	s := 1<<63 | uint64(c.Flags) | uint64(c.Unit)<<16 | uint64(min(c.Depth, maxDepth))<<28 | uint64(c.Enter)<<42 |
		uint64(c.Leave)<<47 | uint64(bits.Len32(uint32(c.Tokens)))<<53 | uint64(c.Height)<<58
	if c.Whole {
		s |= 1 << 62
	}
	return Branch{kind, packedContext(s), c.Recovery}
}

func (n *Node) packedContext() packedContext {
	if n.flags&hasContext == 0 {
		return 0
	}
	return packedContext(n.bits)
}

// Context returns the context of a list or chunk, and the zero Context for any
// other node.
func (n *Node) Context() Context {
	s := n.packedContext()
	return Context{
		Flags:    uint16(s),
		Unit:     s.unit(),
		Depth:    int(s >> 28 & maxDepth),
		Enter:    uint8(s >> 42 & 31),
		Leave:    uint8(s >> 47 & 63),
		Tokens:   int(uint32(1)<<(s>>53&31) - 1),
		Height:   s.height(),
		Whole:    s.isWhole(),
		Recovery: n.heapData().recovery,
	}
}

// Unit returns the Unit of the node's context.
func (n *Node) Unit() int { return n.packedContext().unit() }

// IsWhole returns the Whole of the node's context.
func (n *Node) IsWhole() bool { return n.packedContext().isWhole() }

func (s packedContext) unit() int     { return int(s >> 16 & MaxUnit) }
func (s packedContext) height() int   { return int(s >> 58 & 15) }
func (s packedContext) isWhole() bool { return s>>62&1 != 0 }
