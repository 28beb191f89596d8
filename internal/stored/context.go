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

	// Enter and Leave are the parser's passing state before and after the
	// node, in five and six bits.
	Enter, Leave uint8

	Depth  int // how many levels deeper the parse went
	Tokens int // how many tokens past the next one it looked at

	// Height is 0 for a node that holds steps, and for one that holds chunks
	// it is one more than theirs.
	Height int

	// Whole says that the parts cannot be told apart into steps.
	Whole bool

	// Recovery is what the enclosing rules wait for, if the parse consulted it.
	Recovery *Recovery
}

// Recovery is what a parse knows of its surroundings only after a mistake.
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

// A stamp is a Context without its recovery set, packed in a word that is never
// zero. From the lowest bit: Flags 16, Unit 12, Depth 14, Enter 5, Leave 6,
// Tokens 5 (as its length in bits), Height 4, Whole 1, and a set bit.
type stamp uint64

// Branch returns the identity of a list or chunk that carries c, with Tokens
// rounded up. What Recovery points to must not change afterwards.
func (c *Context) Branch(kind syntax.Kind) Branch {
	s := 1<<63 | stamp(c.Flags) | stamp(c.Unit)<<16 | stamp(min(c.Depth, maxDepth))<<28 |
		stamp(c.Enter)<<42 | stamp(c.Leave)<<47 | stamp(bits.Len32(uint32(c.Tokens)))<<53 | stamp(c.Height)<<58
	if c.Whole {
		s |= 1 << 62
	}
	return Branch{kind, s, c.Recovery}
}

func (n *Node) stamp() stamp {
	if n.flags&isStamped == 0 {
		return 0
	}
	return stamp(n.bits)
}

// Context returns the context of a list or chunk, and the zero Context for any
// other node.
func (n *Node) Context() Context {
	s := n.stamp()
	return Context{
		Flags:    uint16(s),
		Unit:     n.Unit(),
		Depth:    int(s >> 28 & maxDepth),
		Enter:    uint8(s >> 42 & 31),
		Leave:    uint8(s >> 47 & 63),
		Tokens:   int(uint32(1)<<(s>>53&31) - 1),
		Height:   n.height(),
		Whole:    n.IsWhole(),
		Recovery: n.odd().recovery,
	}
}

// Unit returns the Unit of the node's context.
func (n *Node) Unit() int { return int(n.stamp() >> 16 & MaxUnit) }

// IsWhole returns the Whole of the node's context.
func (n *Node) IsWhole() bool { return n.stamp()>>62&1 != 0 }

func (n *Node) height() int { return int(n.stamp() >> 58 & 15) }
