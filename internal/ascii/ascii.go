// Package ascii has fast ways to pass over ASCII and to quote it. Nearly all source code is ASCII, and
// needs no decoding.
package ascii

import (
	"encoding/binary"
	"unicode/utf8"
)

const highBits = 0x8080808080808080

// Word returns eight bytes of text. The conversion makes no copy.
func Word(text string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(text[i : i+8])) }

// Skip returns text from its first byte that is not ASCII.
func Skip(text string) string {
	for ; len(text) >= 64; text = text[64:] {
		low := Word(text, 0) | Word(text, 8) | Word(text, 16) | Word(text, 24)
		if (low|Word(text, 32)|Word(text, 40)|Word(text, 48)|Word(text, 56))&highBits != 0 {
			break
		}
	}
	for len(text) >= 8 && Word(text, 0)&highBits == 0 {
		text = text[8:]
	}
	for text != "" && text[0] < utf8.RuneSelf {
		text = text[1:]
	}
	return text
}

// IsPrintable reports whether text is all printable ASCII, and so is one line that
// is as wide as it is long.
func IsPrintable(text string) bool {
	const ones = 0x0101010101010101
	for ; len(text) >= 8; text = text[8:] {
		if w := Word(text, 0); ((w-' '*ones)|(w+ones)|w)&highBits != 0 {
			return false
		}
	}
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}
