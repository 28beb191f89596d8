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
type memo struct {
	slots      []memoSlot
	isInRegion bool  // as its nodes are, so that the collector does not read it
	parse      uint8 // is in each key, which spares most parses the emptying of the table
}

type memoSlot struct {
	key  memoKey
	node *stored.Node
}

// fill gives a slot the token for its key, or empties it if that is nil.
func (s *memoSlot) fill(a *stored.Arena, token *stored.Node) {
	a.Put(&s.node, token)
	if token == nil {
		s.key = memoKey{}
	}
}

type memoKey struct {
	low, high uint64 // the text, padded with zeros
	rest      uint64 // its length, and above that the state and the parse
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
	key := uint64(r.state.Mode)<<8 | uint64(r.state.Flags)<<16 | uint64(r.memo.parse)<<56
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

// resize makes the memo, which must be empty, suit a text of the given length.
func (m *memo) resize(text int, isInRegion bool) {
	const least, most = 1 << 4, 1 << 12
	n := min(max(1<<bits.Len(uint(text/8+min(text/2, 512))), least), most)
	if n > cap(m.slots) {
		*m = memo{slots: region.Table[memoSlot](n, isInRegion), isInRegion: isInRegion}
	}
	m.slots = m.slots[:n]
}

// empty forgets all tokens, which are a's.
func (m *memo) empty(a *stored.Arena) {
	m.parse++
	switch {
	case !m.isInRegion || region.Checked:
		stored.Clear(a, m.slots)
	case m.parse == 0:
		stored.Clear(a, m.slots[:cap(m.slots)])
	}
}

// slot takes no account of the parse, so that usual tokens stay in the same lines of the processor's cache.
func (m *memo) slot(key memoKey) *memoSlot {
	const golden = 0x9e3779b97f4a7c15
	return &m.slots[(key.low*golden+key.high+key.rest<<8)*golden>>52&uint64(len(m.slots)-1)]
}
