package cache

import (
	"encoding/binary"

	"github.com/holly-syntax/holly/green"
)

// Most tokens are plain and short. They have a front table of their own, whose
// slots hold the whole key, so that a hit reads neither the node nor its text.

// maxShort is the length of the longest text in a shortKey.
const maxShort = 15

// A shortKey is all of a short plain token's identity. The text is in two
// little-endian words, padded with zeros, and its length is in the last byte.
type shortKey struct {
	low, high uint64
	shape     green.Shape
}

type shortSlot struct {
	key  shortKey
	node *green.Node
}

// masks[n] keeps the first n bytes of two words.
var masks = func() (m [maxShort + 1][2]uint64) {
	for n := range m {
		m[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return m
}()

// keyOf returns the key for the first size bytes of text. It reads them all and
// masks off the rest, which needs no branch on the size.
func keyOf(shape green.Shape, text *[maxShort + 1]byte, size uint) shortKey {
	mask := &masks[size]
	return shortKey{binary.LittleEndian.Uint64(text[:]) & mask[0], binary.LittleEndian.Uint64(text[8:])&mask[1] | uint64(size)<<56, shape}
}

func (k shortKey) hash() uint64 { return k.shape.HashWords(k.low, k.high) }

func (in *Interner) shortSlot(hash uint64) *shortSlot { return &in.short[hash&uint64(len(in.short)-1)] }

func (in *Interner) shortPlain(shape green.Shape, text string) *green.Node {
	var padded [maxShort + 1]byte
	key := keyOf(shape, &padded, uint(copy(padded[:], text)))
	hash := key.hash()
	if s := in.shortSlot(hash); s.key == key {
		in.stats.Hits++
		return s.node
	}
	return in.missShort(key, hash, text)
}

func (in *Interner) missShort(key shortKey, hash uint64, text string) *green.Node {
	s := in.shortSlot(hash)
	s.key = key
	in.Arena.Put(&s.node, in.hashedPlain(hash, key.shape, text))
	return s.node
}

// A Plain is a plain token of a run. It starts where the one before it ends.
type Plain struct {
	Shape green.Shape
	End   int
}

// Plains is Token for a run of plain tokens of src, from start on. It puts their
// nodes in out.
func (in *Interner) Plains(out []*green.Node, src string, start int, tokens []Plain) {
	text, hits := []byte(src), 0 // the conversion makes no copy
	out = out[:len(tokens)]
	for i := range tokens {
		var n *green.Node
		t := &tokens[i]
		if size := uint(t.End - start); size > maxShort || start+maxShort >= len(text) {
			n = in.plain(t.Shape, src[start:t.End])
		} else {
			key := keyOf(t.Shape, (*[maxShort + 1]byte)(text[start:start+maxShort+1]), size)
			hash := key.hash()
			if s := in.shortSlot(hash); s.key.low == key.low && s.key.high == key.high && s.key.shape == key.shape {
				n = s.node
				hits++
			} else {
				n = in.missShort(key, hash, src[start:t.End])
			}
		}
		in.Arena.Put(&out[i], n)
		start = t.End
	}
	in.stats.Hits += hits
}
