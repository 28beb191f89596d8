package stored

import (
	"math/bits"
	"unsafe"

	"github.com/holly-syntax/holly/internal/ascii"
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

// Hash returns the hash of a plain token. As it reads every byte, it also reports whether the text is
// simple: ASCII, with no line break or tab but for a line feed that leads it.
func (s Shape) Hash(text string) (hash uint64, isSimple bool) {
	h, trivia := s.head+uint64(len(text))<<24, bits.RotateLeft64(s.trivia, 32)
	if s.isLedByLF(text) {
		text = text[1:]
	}
	if len(text) <= 8 {
		all := shortWord(text)
		return mix(all+trivia, h), unusualBytes(all) == 0
	}
	last := ascii.Word(text, len(text)-8)
	unusual := unusualBytes(last)
	for ; len(text) > 16; text = text[16:] {
		a, b := ascii.Word(text, 0), ascii.Word(text, 8)
		h, unusual = mix(a, b^h), unusual|unusualBytes(a)|unusualBytes(b)
	}
	if len(text) > 8 {
		first := ascii.Word(text, 0)
		h, unusual = h+first, unusual|unusualBytes(first)
	}
	return mix(last+trivia, h), unusual == 0
}

// Hash returns the hash of a token that is not plain.
func (t *Token) Hash() uint64 {
	s, _ := t.Shape()
	h, _ := s.Hash(t.Text)
	return mix(h, uint64(max(t.Lookahead, minLookahead))<<32|uint64(t.State.Stack.Len()))
}

// Hash returns the hash of a note.
func (d Note) Hash() uint64 {
	h, _ := Shape{uint64(d.Span.Start), uint64(d.Span.End)}.Hash(d.Message)
	return h
}

// Hash returns the hash of a branch. It reads the addresses of the parts and not
// the parts: they are interned already, and the heap does not move.
func (b Branch) Hash(parts []*Node) uint64 {
	h := uint64(b.Kind)<<40 + uint64(b.context)
	for _, part := range parts {
		h = bits.RotateLeft64(h, 23) + uint64(uintptr(unsafe.Pointer(part)))
	}
	return mix(h, bits.RotateLeft64(h, 32))
}
