package stored

import (
	"cmp"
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

	// Layout is the margin, and whether brackets are open, in a language that goes by lines.
	Layout uint8

	// Enter and Leave are the parser's state before and after the node, in four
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

	// Isolated says that the rules before a list had looked no further than its first token, and
	// that it was part of no attempt. It means nothing in a chunk below the list's own node.
	Isolated bool

	// Recovery is set if the parse met a mistake and read the recovery set.
	Recovery *Recovery
}

// Recovery is what a parse reads of the enclosing rules after a mistake.
type Recovery struct {
	Kinds   syntax.KindSet  // the recovery set
	Closers [32]syntax.Kind // the closing brackets of the nearest blocks, from the inside out

	ByIndentation bool // that is believed where it disagrees with the brackets
}

const (
	// MaxUnit is the highest Context.Unit.
	MaxUnit = 1<<12 - 1

	// Unbounded is a Context.Tokens that reaches to the end of the text.
	Unbounded = math.MaxInt32

	// ExactDepth is the greatest Context.Depth that is stored as it is. One past it is stored as
	// a number of steps, which reach past syntax.MaxDepth.
	ExactDepth = 63

	depthStep, maxDepthCode = 160, 127
)

// A packedContext is a Context without its Recovery, in a word that is never
// zero. From the lowest bit: Flags 16, Unit 12, Depth 7, Layout 8, Enter 4, Isolated 1,
// Leave 6, Tokens 5 (as its length in bits), Height 4 and Whole 1.
type packedContext uint64

const isolatedBit = 1 << 47

// Branch returns the identity of a list or chunk that carries c, with Depth and Tokens
// rounded up. What Recovery points to must not change afterwards.
func (c *Context) Branch(kind syntax.Kind) Branch {
	depth := c.Depth
	if depth > ExactDepth {
		depth = min(ExactDepth+(depth-ExactDepth+depthStep-1)/depthStep, maxDepthCode)
	}
	s := uint64(c.Flags) | uint64(c.Unit)<<16 | uint64(depth)<<28 | uint64(c.Layout)<<35 | uint64(c.Enter)<<43 |
		uint64(c.Leave)<<48 | uint64(bits.Len32(uint32(c.Tokens)))<<54 | uint64(c.Height)<<59
	if c.Whole {
		s |= 1 << 63
	}
	if c.Isolated {
		s |= isolatedBit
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
func (n *Node) Context() Context { return n.packedContext().unpack(n.heapData().recovery) }

// ContextOfParts returns a context that covers those of some chunks among the node's parts.
func (n *Node) ContextOfParts(from, count int) Context { return cover(n.parts()[from : from+count]) }

// cover returns the context of the first chunk, widened to hold for all and to end as the last does.
func cover(chunks []*Node) Context {
	const depthBits, leaveBits, tokensBits packedContext = maxDepthCode << 28, 63 << 48, 31 << 54
	var (
		depth, leave, tokens packedContext
		recovery             *Recovery
	)
	for _, chunk := range chunks {
		s := chunk.packedContext()
		depth, leave, tokens = max(depth, s&depthBits), s&leaveBits, max(tokens, s&tokensBits)
		recovery = cmp.Or(chunk.heapData().recovery, recovery)
	}
	return (chunks[0].packedContext()&^(depthBits|leaveBits|tokensBits) | depth | leave | tokens).unpack(recovery)
}

func (s packedContext) unpack(recovery *Recovery) Context {
	depth := int(s >> 28 & maxDepthCode)
	return Context{
		Flags:    uint16(s),
		Unit:     s.unit(),
		Depth:    depth + max(depth-ExactDepth, 0)*(depthStep-1),
		Layout:   uint8(s >> 35),
		Enter:    uint8(s >> 43 & 15),
		Leave:    uint8(s >> 48 & 63),
		Tokens:   int(uint32(1)<<(s>>54&31) - 1),
		Height:   s.height(),
		Whole:    s.isWhole(),
		Isolated: s&isolatedBit != 0,
		Recovery: recovery,
	}
}

// Identity returns what the branch n was built from, besides its parts.
func (n *Node) Identity() Branch { return Branch{n.kind, n.packedContext(), n.heapData().recovery} }

// Unit returns the Unit of the node's context.
func (n *Node) Unit() int { return n.packedContext().unit() }

// IsWhole returns the Whole of the node's context.
func (n *Node) IsWhole() bool { return n.packedContext().isWhole() }

func (s packedContext) unit() int     { return int(s >> 16 & MaxUnit) }
func (s packedContext) height() int   { return int(s >> 59 & 15) }
func (s packedContext) isWhole() bool { return s>>63 != 0 }
