package stored

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/holly-syntax/holly/internal/ascii"
)

// This file reads text eight bytes at a time, to measure it.

const (
	ones = 0x0101010101010101
	high = 0x8080808080808080
)

// shortWord returns a word that holds every byte of s, some of them twice, and
// otherwise only spaces. s has at most eight bytes.
func shortWord(s string) uint64 {
	switch n := len(s); {
	case n >= 4:
		b := []byte(s)
		return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<32
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16 | 0x2020202020<<24
	default:
		return ' ' * ones
	}
}

// unusualBytes is zero unless some byte of w is at most CR, or is not ASCII.
func unusualBytes(w uint64) uint64 { return (w - ('\r'+1)*ones | w) & high }

// equalBytes returns a word with the high bit set in each byte of w that is b.
func equalBytes(w uint64, b byte) uint64 {
	w ^= uint64(b) * ones
	return ^((w&^high + ^uint64(high)) | w) & high
}

// scanText returns the number of line breaks in s, the offset of the first or
// else len(s), and whether s is all ASCII.
func scanText(s string) (breaks, first int, isASCII bool) {
	const long = 48 // from here on, the vector instructions behind package strings pay
	if len(s) >= long && strings.IndexByte(s, '\r') < 0 {
		first = strings.IndexByte(s, '\n')
		if first < 0 {
			return 0, len(s), ascii.Skip(s) == ""
		}
		return strings.Count(s[first:], "\n"), first, ascii.Skip(s) == ""
	}
	var all, carry uint64 // carry has the low byte's high bit if the last word ended in CR
	first = len(s)
	for i := 0; i < len(s); i += 8 {
		var w uint64
		switch {
		case i+8 <= len(s):
			w = ascii.Word(s, i)
		case len(s) >= 8:
			w = ascii.Word(s, len(s)-8) >> (8 * (i + 8 - len(s)))
		default:
			for j := range len(s) {
				w |= uint64(s[j]) << (8 * j)
			}
		}
		cr := equalBytes(w, '\r')
		starts := cr | equalBytes(w, '\n')&^(cr<<8|carry)
		if breaks == 0 && starts != 0 {
			first = i + bits.TrailingZeros64(starts)/8
		}
		breaks += int(starts >> 7 * ones >> 56)
		all, carry = all|w, cr>>56
	}
	return breaks, first, all&high == 0
}
