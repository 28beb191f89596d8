package toml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lang/toml/internal/chars"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

func checkComment(lexeme string) (syntax.Diagnostic, bool) {
	if i := strings.IndexFunc(lexeme, chars.IsControl); i >= 0 {
		return problem(i, i+1, fmt.Sprintf("a comment cannot hold the control character %U", lexeme[i]))
	}
	return syntax.Diagnostic{}, false
}

// quoteWidth returns how many quotes open a string that is closed.
func quoteWidth(lexeme string) int {
	if len(lexeme) > 2 && lexeme[1] == lexeme[0] {
		return 3
	}
	return 1
}

func checkString(lexeme string) (syntax.Diagnostic, bool) {
	quotes := quoteWidth(lexeme)
	text := lexeme[:len(lexeme)-quotes]
	for i := quotes; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && text[0] == '"':
			_, width, mistake := unescape(text[i:])
			if mistake != "" {
				return problem(i, i+width, mistake)
			}
			i += width - 1
		case chars.IsControl(rune(c)) && lineBreak(text[i:]) == 0:
			return problem(i, i+1, fmt.Sprintf("a string cannot hold the control character %U", c))
		}
	}
	return syntax.Diagnostic{}, false
}

// lineBreak returns the width of the one that text starts with, or 0.
func lineBreak(text string) int {
	switch {
	case strings.HasPrefix(text, "\n"):
		return 1
	case strings.HasPrefix(text, "\r\n"):
		return 2
	default:
		return 0
	}
}

// unescape decodes the escape that text starts with. A backslash that ends a line takes
// all the white space after it, and means nothing.
func unescape(text string) (meaning string, width int, mistake string) {
	const letters, meanings = `"\btnfre`, "\"\\\b\t\n\f\r\x1b"
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return meanings[i : i+1], 2, ""
	}
	if i := strings.IndexByte("xuU", text[1]); i >= 0 {
		digits := 2 << i
		code, err := strconv.ParseUint(text[2:min(2+digits, len(text))], 16, 32)
		switch {
		case err != nil || len(text) < 2+digits:
			return "", 2, fmt.Sprintf("%s needs %d hexadecimal digits", text[:2], digits)
		case !utf8.ValidRune(rune(code)):
			return "", 2 + digits, "the escape is no Unicode scalar value"
		default:
			return string(rune(code)), 2 + digits, ""
		}
	}
	rest := strings.TrimLeft(text[1:], " \t")
	if lineBreak(rest) == 0 {
		_, size := utf8.DecodeRuneInString(text[1:])
		return "", 1 + size, `unknown escape: a backslash is written \\`
	}
	for lineBreak(rest) > 0 {
		rest = strings.TrimLeft(rest[lineBreak(rest):], " \t")
	}
	return "", len(text) - len(rest), ""
}

func stringValue(lexeme string) (lexer.Value, error) { return lexer.StringValue(unquote(lexeme)), nil }

// unquote decodes a string with no mistake. Its line breaks become line feeds.
func unquote(lexeme string) string {
	quotes := quoteWidth(lexeme)
	text := lexeme[quotes : len(lexeme)-quotes]
	if quotes > 1 {
		text = strings.ReplaceAll(text[lineBreak(text):], "\r\n", "\n")
	}
	if lexeme[0] == '\'' || !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := strings.IndexByte(text, '\\'); i >= 0; i = strings.IndexByte(text, '\\') {
		meaning, width, _ := unescape(text[i:])
		out.WriteString(text[:i])
		out.WriteString(meaning)
		text = text[i+width:]
	}
	return out.String() + text
}
