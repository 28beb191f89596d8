package ascii

import "strconv"

// escapes holds, by byte, the letter of its escape, or the byte itself where it needs none. It is 0 for
// a byte that Go and JSON write differently.
var escapes = func() (table [256]byte) {
	for b := byte(' '); b <= '~'; b++ {
		table[b] = b
	}
	table['\n'], table['\r'], table['\t'] = 'n', 'r', 't'
	return table
}()

// AppendPlain appends text as a quoted string of both Go and JSON. It reports false, and appends nothing, if the
// text has more than printable ASCII, tabs and line breaks.
func AppendPlain(out []byte, text string) (_ []byte, ok bool) {
	quoted, from := append(out, '"'), 0
	for i := range len(text) {
		switch b, letter := text[i], escapes[text[i]]; {
		case letter == 0:
			return out, false
		case letter != b || b == '"' || b == '\\':
			quoted, from = append(append(quoted, text[from:i]...), '\\', letter), i+1
		}
	}
	return append(append(quoted, text[from:]...), '"'), true
}

// AppendQuote is strconv.AppendQuote, and several times as fast for the usual text.
func AppendQuote(out []byte, text string) []byte {
	if quoted, ok := AppendPlain(out, text); ok {
		return quoted
	}
	return strconv.AppendQuote(out, text)
}
