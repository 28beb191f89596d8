package stored

import (
	"math/bits"
	"unsafe"
)

// Hashes serve interning only. They are neither stored nor stable across runs.

// Odd constants with well-mixed bits: the fractions of the golden ratio and of
// the square root of two.
const (
	seed1 = 0x9e3779b97f4a7c15
	seed2 = 0x6a09e667f3bcc909
)

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^seed1, b^seed2)
	return hi ^ lo
}

// Hash returns the hash of a plain token.
func (s Shape) Hash(text string) uint64 {
	h, trivia := s.head+uint64(len(text))<<24, bits.RotateLeft64(s.trivia, 32)
	if len(text) <= 8 {
		return mix(shortWord(text)+trivia, h)
	}
	last := word(text, len(text)-8)
	for ; len(text) > 16; text = text[16:] {
		h = mix(word(text, 0), word(text, 8)^h)
	}
	if len(text) > 8 {
		h += word(text, 0)
	}
	return mix(last+trivia, h)
}

// Hash returns the hash of a token that is not plain.
func (t *Token) Hash() uint64 {
	s, _ := t.Shape()
	return mix(s.Hash(t.Text), uint64(max(t.Lookahead, minLookahead))<<32|uint64(t.State.Stack.Len()))
}

// Hash returns the hash of a note.
func (d Note) Hash() uint64 { return Shape{uint64(d.Span.Start), uint64(d.Span.End)}.Hash(d.Message) }

// Hash returns the hash of a branch. It reads the addresses of the parts and not
// the parts: they are interned already, and the heap does not move.
func (b Branch) Hash(parts []*Node) uint64 {
	h := uint64(b.Kind)<<40 + uint64(b.context)
	for _, part := range parts {
		h = bits.RotateLeft64(h, 23) + uint64(uintptr(unsafe.Pointer(part)))
	}
	return mix(h, bits.RotateLeft64(h, 32))
}
