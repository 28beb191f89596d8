package javascript

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// This file decodes the escapes of strings, templates and names.

// The escapes of one letter, and what they stand for.
const controlLetters, controlCharacters = "bfnrtv", "\b\f\n\r\t\v"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func unquote(lexeme string) string { return unescape(lexeme[1 : len(lexeme)-1]) }

// withLineFeeds returns a text with each line break as a template has it.
func withLineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// unescape returns the value of a name, or of the text between two quotes.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var value []byte
	for text = withLineFeeds(text); ; {
		plain, escape, _ := strings.Cut(text, `\`)
		value = append(value, plain...)
		if escape == "" {
			return string(value)
		}
		c, size := utf8.DecodeRuneInString(escape)
		text = escape[size:]
		switch letter := strings.IndexRune(controlLetters, c); {
		case c == '\n' || c == '\u2028' || c == '\u2029':
			continue
		case letter >= 0:
			c = rune(controlCharacters[letter])
		case '0' <= c && c <= '7':
			c, text = cutOctal(escape)
		default:
			if code, rest, ok := cutCodeUnit(escape); ok {
				c, text = code, rest
			}
		}
		value = appendCode(value, c)
	}
}

// appendCode appends a code point in WTF-8. That is UTF-8 in which a lone surrogate takes three
// bytes, as its neighbours in Unicode do, and two that form a pair become their character.
func appendCode(text []byte, c rune) []byte {
	if !utf16.IsSurrogate(c) {
		return utf8.AppendRune(text, c)
	}
	if last := len(text) - 3; last >= 0 && text[last] == 0xED {
		before := 0xD000 | rune(text[last+1]&0x3F)<<6 | rune(text[last+2]&0x3F)
		if pair := utf16.DecodeRune(before, c); pair != unicode.ReplacementChar {
			return utf8.AppendRune(text[:last], pair)
		}
	}
	return append(text, 0xED, 0x80|byte(c>>6)&0x3F, 0x80|byte(c)&0x3F)
}

// cutOctal reads the digits of an octal escape, which stands for at most 255.
func cutOctal(text string) (code rune, rest string) {
	for i := 0; i < 3 && text != "" && '0' <= text[0] && text[0] <= '7' && code < 32; i++ {
		code, text = code*8+rune(text[0]-'0'), text[1:]
	}
	return code, text
}

// cutCodeUnit reads "xFF", "uFFFF" or "u{F…}".
func cutCodeUnit(text string) (code rune, rest string, ok bool) {
	var digits string
	switch {
	case strings.HasPrefix(text, "u{"):
		rest = strings.TrimLeft(text[2:], "0123456789abcdefABCDEF")
		digits = text[2 : len(text)-len(rest)]
		rest, ok = strings.CutPrefix(rest, "}")
		if !ok {
			return 0, text, false
		}
	case len(text) >= 5 && text[0] == 'u':
		digits, rest = text[1:5], text[5:]
	case len(text) >= 3 && text[0] == 'x':
		digits, rest = text[1:3], text[3:]
	}
	number, err := strconv.ParseUint(digits, 16, 32)
	return rune(number), rest, err == nil && number <= unicode.MaxRune
}

// cutCodePoint is as cutCodeUnit, but reads a pair such as "uD83D\uDE00" as one.
func cutCodePoint(text string) (code rune, rest string, ok bool) {
	code, rest, ok = cutCodeUnit(text)
	if ok && text[1] != '{' && strings.HasPrefix(rest, `\u`) && !strings.HasPrefix(rest, `\u{`) {
		low, after, isEscape := cutCodeUnit(rest[1:])
		if pair := utf16.DecodeRune(code, low); isEscape && pair != unicode.ReplacementChar {
			return pair, after, true
		}
	}
	return code, rest, ok
}
