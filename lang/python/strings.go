package python

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// This file decodes the escapes of strings and bytes.

// A quoting says how the text of a literal is read.
type quoting struct {
	isRaw, isBytes bool

	// lookUp finds the character of \N{NAME}. It is nil where the table of names must not be linked.
	lookUp func(name string) (rune, bool)
}

var errNamedEscape = errors.New(`python.Constant decodes \N{…}, and TokenValue does not`)

// unquote returns the value of a whole string or of bytes.
func (q quoting) unquote(lexeme string) (string, error) {
	start := strings.IndexAny(lexeme, `'"`)
	prefix, quoted := lexeme[:start], lexeme[start:]
	q.isRaw, q.isBytes = strings.ContainsAny(prefix, "rR"), strings.ContainsAny(prefix, "bB")
	quotes := 1
	if len(quoted) > 2 && quoted[1] == quoted[0] {
		quotes = 3
	}
	return q.unescape(quoted[quotes : len(quoted)-quotes])
}

// unescape returns the value of the text between two quotes.
func (q quoting) unescape(text string) (string, error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if q.isRaw || !strings.Contains(text, `\`) {
		return text, nil
	}
	var value []byte
	for {
		plain, escape, found := strings.Cut(text, `\`)
		value = append(value, plain...)
		if !found {
			return string(value), nil
		}
		if rest, joinsLines := strings.CutPrefix(escape, "\n"); joinsLines {
			text = rest
			continue
		}
		code, size, err := q.escape(escape)
		if err != nil {
			return "", err
		}
		value, text = q.append(value, code), escape[size:]
	}
}

// escape reads what follows a backslash. Before anything unknown, that stands for itself.
func (q quoting) escape(text string) (code rune, size int, err error) {
	const letters, characters = `\'"abfnrtv`, "\\'\"\a\b\f\n\r\t\v"
	switch {
	case text == "":
	case strings.IndexByte(letters, text[0]) >= 0:
		return rune(characters[strings.IndexByte(letters, text[0])]), 1, nil
	case '0' <= text[0] && text[0] <= '7':
		for ; size < min(3, len(text)) && '0' <= text[size] && text[size] <= '7'; size++ {
			code = code*8 + rune(text[size]-'0')
		}
		return code, size, nil
	case text[0] == 'x':
		return hexEscape(text, 2)
	case q.isBytes:
	case text[0] == 'u':
		return hexEscape(text, 4)
	case text[0] == 'U':
		return hexEscape(text, 8)
	case text[0] == 'N':
		return q.namedEscape(text)
	}
	return '\\', 0, nil
}

var errEscape = errors.New("invalid escape sequence")

func hexEscape(text string, digits int) (code rune, size int, err error) {
	if len(text) <= digits {
		return 0, 0, errEscape
	}
	number, err := strconv.ParseUint(text[1:1+digits], 16, 32)
	if err != nil || number > unicode.MaxRune {
		return 0, 0, errEscape
	}
	return rune(number), 1 + digits, nil
}

func (q quoting) namedEscape(text string) (code rune, size int, err error) {
	opened, _, isClosed := strings.Cut(text, "}")
	name, isOpened := strings.CutPrefix(opened, "N{")
	switch {
	case !isOpened || !isClosed:
		return 0, 0, errEscape
	case q.lookUp == nil:
		return 0, 0, errNamedEscape
	}
	code, ok := q.lookUp(name)
	if !ok {
		return 0, 0, fmt.Errorf("holly knows no character named %q", name)
	}
	return code, len(opened) + 1, nil
}

// append adds a byte or a character. A surrogate takes three bytes, as with "surrogatepass".
func (q quoting) append(value []byte, code rune) []byte {
	switch {
	case q.isBytes:
		return append(value, byte(code))
	case utf16.IsSurrogate(code):
		return append(value, 0xED, 0x80|byte(code>>6)&0x3F, 0x80|byte(code)&0x3F)
	default:
		return utf8.AppendRune(value, code)
	}
}
