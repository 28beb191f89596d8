package syntax

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/ascii"
)

// ByteOrderMark is what some editors put at the start of a UTF-8 file.
const ByteOrderMark = "\ufeff"

// A Position is a line and a column, both counted from zero. LF, CRLF and a
// lone CR end a line, and nothing else does. The unit of the column is an
// Encoding's.
type Position struct {
	Line, Column int
}

// String returns "line:column" counted from one, as people read positions.
func (p Position) String() string { return fmt.Sprintf("%d:%d", p.Line+1, p.Column+1) }

// An Encoding is the unit in which columns are counted. In every encoding, a
// byte that is not valid UTF-8 counts as one unit.
type Encoding uint8

// The encodings of the Language Server Protocol.
const (
	UTF8  Encoding = iota // bytes
	UTF16                 // UTF-16 code units
	UTF32                 // code points
)

// Len returns the length of text in units of the encoding.
func (e Encoding) Len(text string) int {
	units := len(text)
	for e != UTF8 && text != "" {
		text = ascii.Skip(text)
		for text != "" && text[0] >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text)
			units, text = units-size+1, text[size:]
			if e == UTF16 {
				units += utf16.RuneLen(r) - 1
			}
		}
	}
	return units
}

// Prefix returns the length in bytes of the longest prefix of text that has at
// most the given number of units and splits no character.
func (e Encoding) Prefix(text string, units int) int {
	for i := 0; i < len(text); {
		_, size := utf8.DecodeRuneInString(text[i:])
		units -= e.Len(text[i : i+size])
		if units < 0 {
			return i
		}
		i += size
	}
	return len(text)
}
