package parser

import (
	"encoding/binary"
	"math/bits"

	"github.com/holly-syntax/holly/internal/region"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A memo remembers the short tokens of a fresh parse by their text and the lexer's
// state. Those decide all else about a token, unless a piece of it is
// lexer.Irregular or lexer.Notable, and such a token is neither stored nor looked
// up. So a hit works out nothing about kinds or trivia, and reads neither the node
// nor its text.
//
// It is a direct-mapped table, whose length is a power of two.
type memo []memoSlot

type memoSlot struct {
	key  memoKey
	node *stored.Node
}

type memoKey struct {
	low, high uint64 // the text, padded with zeros
	rest      uint64 // its length, and above that the state
}

// short is the length of the longest text in a key.
const short = 16

// keyMasks[n] keeps the first n bytes of two words.
var keyMasks = func() (masks [short + 1][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// stateKey returns the part of a key for the lexer's state. Stacks are numbered as they are met.
func (r *reader) stateKey() uint64 {
	key := uint64(r.state.Mode)<<8 | uint64(r.state.Flags)<<16
	if r.state.Stack == (syntax.Stack{}) {
		return key
	}
	number := r.stacks[r.state.Stack]
	if number == 0 {
		if r.stacks == nil {
			r.stacks = map[syntax.Stack]uint64{}
		}
		number = uint64(len(r.stacks) + 1)
		r.stacks[r.state.Stack] = number
	}
	return key | number<<24
}

// keyOf returns the key for the first size bytes of text. It reads them all and
// masks off the rest, which needs no branch on the size.
func keyOf(text *[short]byte, size uint, state uint64) memoKey {
	mask := &keyMasks[size]
	return memoKey{
		low:  binary.LittleEndian.Uint64(text[:]) & mask[0],
		high: binary.LittleEndian.Uint64(text[8:]) & mask[1],
		rest: state | uint64(size),
	}
}

// resize returns the memo, which must be empty, or another to suit a text of the given length.
func (m memo) resize(text int, isInRegion bool) memo {
	const least, most = 1 << 4, 1 << 12
	n := min(max(1<<bits.Len(uint(text/8)), least), most)
	if n > cap(m) {
		return region.Table[memoSlot](n, isInRegion)
	}
	return m[:n]
}

func (m memo) slot(key memoKey) *memoSlot {
	const golden = 0x9e3779b97f4a7c15
	return &m[(key.low*golden+key.high+key.rest)*golden>>52&uint64(len(m)-1)]
}
