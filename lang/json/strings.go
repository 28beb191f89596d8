package json

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// Unquote returns the text that a string or a JSON5 name stands for, in any
// dialect. An escaped surrogate that has no partner becomes U+FFFD. The error is
// a syntax.Diagnostic whose span counts from the start of the lexeme.
func Unquote(lexeme string) (string, error) { return unquote(lexeme, utf8.AppendRune) }

// UnquoteExact is like Unquote, but suits comparing keys: different strings give
// different results. A surrogate that has no partner becomes the three bytes that
// WTF-8 gives it, which are not valid UTF-8.
func UnquoteExact(lexeme string) (string, error) { return unquote(lexeme, appendWTF8) }

// A runeEncoder appends the character of an escape, which may be a surrogate.
type runeEncoder func([]byte, rune) []byte

func appendWTF8(out []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r)
	}
	return append(out, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

func unquote(lexeme string, encode runeEncoder) (string, error) {
	text, d, bad := json5.decode(lexeme, encode)
	if bad {
		return "", d
	}
	return text, nil
}

func stringValue(lexeme string) (lexer.Value, error) {
	text, err := Unquote(lexeme)
	return lexer.StringValue(text), err
}

func (d dialect) checkString(lexeme string) (syntax.Diagnostic, bool) {
	if d != json5 && lexeme[0] == '\'' {
		return problem(0, len(lexeme), "strings need double quotes")
	}
	_, diagnostic, bad := d.decode(lexeme, utf8.AppendRune)
	return diagnostic, bad
}

// checkName finds an escape for a character that a name cannot hold.
func checkName(lexeme string) (syntax.Diagnostic, bool) {
	for i := range len(lexeme) {
		if lexeme[i] != '\\' {
			continue
		}
		r, _ := hex(lexeme[i+2:], 4)
		first := r == '$' || r == '_' || unicode.In(r, unicode.L, unicode.Nl)
		later := r == '\u200c' || r == '\u200d' || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc)
		if !first && (i == 0 || !later) {
			return problem(i, i+6, fmt.Sprintf("a name cannot hold %q here", r))
		}
	}
	return syntax.Diagnostic{}, false
}

// decode returns the text of a string or a name, or else what is wrong with it.
func (d dialect) decode(lexeme string, encode runeEncoder) (text string, diagnostic syntax.Diagnostic, bad bool) {
	var quote byte
	start := 0
	if lexeme != "" && (lexeme[0] == '"' || lexeme[0] == '\'') {
		quote, start = lexeme[0], 1
	}
	var out []byte // nil until the first escape
	for i := start; ; {
		switch {
		case i == len(lexeme) && quote != 0:
			diagnostic, bad = problem(0, i, "unterminated string")
			return "", diagnostic, bad
		case i == len(lexeme) || i == len(lexeme)-1 && lexeme[i] == quote:
			if out == nil {
				return lexeme[start:i], diagnostic, false
			}
			return string(append(out, lexeme[start:i]...)), diagnostic, false
		case lexeme[i] == '\\':
			value, size, ok := d.escape(lexeme[i:])
			if !ok {
				diagnostic, bad = problem(i, i+size, "invalid escape "+strings.ToValidUTF8(lexeme[i:i+size], "?"))
				return "", diagnostic, bad
			}
			out = append(out, lexeme[start:i]...)
			if value != noRune {
				out = encode(out, value)
			}
			i += size
			start = i
		case lexeme[i] < ' ' && d != json5:
			diagnostic, bad = problem(i, i+1, fmt.Sprintf("control character %U in a string must be escaped", lexeme[i]))
			return "", diagnostic, bad
		default:
			i++
		}
	}
}

// noRune is the value of a line continuation, which stands for nothing.
const noRune rune = -1

// escape decodes the escape that s starts with, and returns its size.
func (d dialect) escape(s string) (value rune, size int, ok bool) {
	r, size := utf8.DecodeRuneInString(s[1:])
	size++
	if i := strings.IndexRune(`"\/bfnrt`, r); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), size, true
	}
	switch {
	case r == 'u':
		return d.unicodeEscape(s)
	case d != json5 || size == 1 || '1' <= r && r <= '9':
		return noRune, size, false
	case r == 'x':
		r, ok = hex(s[2:], 2)
		if !ok {
			return noRune, size, false
		}
		return r, 4, true
	case r == '0':
		return 0, size, len(s) == 2 || s[2] < '0' || s[2] > '9'
	case r == 'v':
		return '\v', size, true
	case continuation(s) > 0:
		return noRune, continuation(s), true
	case r == utf8.RuneError: // drop only the backslash, so that an invalid byte stays as it is
		return noRune, 1, true
	default:
		return r, size, true
	}
}

// continuation returns the size of the backslash and line break that s starts
// with, or 0.
func continuation(s string) int {
	for _, prefix := range []string{"\\\r\n", "\\\r", "\\\n", "\\\u2028", "\\\u2029"} {
		if strings.HasPrefix(s, prefix) {
			return len(prefix)
		}
	}
	return 0
}

// unicodeEscape decodes \uXXXX, or two that are a surrogate pair. In JSON5, line
// continuations may stand between the two.
func (d dialect) unicodeEscape(s string) (value rune, size int, ok bool) {
	const width = len(`\uXXXX`)
	r, ok := hex(s[2:], 4)
	if !ok {
		return noRune, 2, false
	}
	next := width
	for d == json5 && continuation(s[next:]) > 0 {
		next += continuation(s[next:])
	}
	if rest, more := strings.CutPrefix(s[next:], `\u`); more {
		low, _ := hex(rest, 4)
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, next + width, true
		}
	}
	return r, width, true
}

func hex(s string, digits int) (rune, bool) {
	if len(s) < digits {
		return 0, false
	}
	n, err := strconv.ParseUint(s[:digits], 16, 16)
	return rune(n), err == nil
}
