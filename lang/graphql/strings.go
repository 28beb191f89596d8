package graphql

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

const (
	tripleQuote = `"""`

	// The escapes of one letter, and what each stands for.
	escapeLetters = `"\/bfnrt`
	escapeValues  = "\"\\/\b\f\n\r\t"
)

// Value returns the text that the string stands for. It fails if the string is
// absent or malformed.
func (s StringValue) Value() (string, error) {
	if !s.Exists() {
		return "", syntax.Diagnostic{Message: "there is no string"}
	}
	value, err := TokenValue(s.Node)
	text, _ := value.Text()
	return text, err
}

// Quote returns a string of one line whose value is text. A byte that is not
// valid UTF-8 becomes U+FFFD.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch i := strings.IndexRune(escapeValues, r); {
		case i >= 0 && r != '/':
			out.WriteString(`\` + escapeLetters[i:i+1])
		case r < ' ' || r == '\x7f':
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// stringValue decodes a string or a block string that the lexer has accepted.
func stringValue(lexeme string) (lexer.Value, error) {
	if strings.HasPrefix(lexeme, tripleQuote) {
		raw := lexeme[len(tripleQuote) : len(lexeme)-len(tripleQuote)]
		return lexer.StringValue(dedent(strings.ReplaceAll(raw, `\`+tripleQuote, tripleQuote))), nil
	}
	text, _ := unescape(lexeme)
	return lexer.StringValue(text), nil
}

// explainEscape points at the first invalid escape of a string.
func explainEscape(lexeme string) (syntax.Diagnostic, bool) {
	_, mistake := unescape(lexeme)
	return mistake, mistake.Message != ""
}

// unescape returns the value of a string in quotes, or else its first mistake.
func unescape(lexeme string) (string, syntax.Diagnostic) {
	var text strings.Builder
	for at, end := 1, len(lexeme)-1; ; {
		plain, _, found := strings.Cut(lexeme[at:end], `\`)
		if text.WriteString(plain); !found {
			return text.String(), syntax.Diagnostic{}
		}
		at += len(plain)
		r, size, mistake := escape(lexeme[at:end])
		if mistake != "" {
			return "", syntax.Diagnostic{Span: syntax.Span{Start: at, End: at + size}, Message: mistake}
		}
		text.WriteRune(r)
		at += size
	}
}

// escape reads the escape that s starts with.
func escape(s string) (r rune, size int, mistake string) {
	const fixed = len(`\uXXXX`)
	if i := strings.IndexByte(escapeLetters, s[1]); i >= 0 {
		return rune(escapeValues[i]), 2, ""
	}
	if s[1] != 'u' {
		_, size = utf8.DecodeRuneInString(s[1:])
		return 0, 1 + size, fmt.Sprintf("invalid escape %#q", s[:1+size])
	}
	if digits, ok := strings.CutPrefix(s, `\u{`); ok {
		digits, _, closed := strings.Cut(digits, "}")
		n, err := strconv.ParseUint(digits, 16, 21)
		if size = len(`\u{}`) + len(digits); !closed {
			size = len(`\u{`)
		}
		if !closed || err != nil || !utf8.ValidRune(rune(n)) {
			return 0, size, `invalid escape: \u{…} holds a Unicode scalar value, in hexadecimal`
		}
		return rune(n), size, ""
	}
	r, ok := fixedEscape(s)
	if !ok {
		return 0, 2, `invalid escape: \u needs four hexadecimal digits, or braces`
	}
	if !utf16.IsSurrogate(r) {
		return r, fixed, ""
	}
	second, _ := fixedEscape(s[fixed:])
	if r = utf16.DecodeRune(r, second); r == utf8.RuneError {
		return 0, fixed, "invalid escape: " + s[:fixed] + " is half of a surrogate pair"
	}
	return r, 2 * fixed, ""
}

// fixedEscape reads \u and four digits.
func fixedEscape(s string) (rune, bool) {
	digits, ok := strings.CutPrefix(s, `\u`)
	if !ok || len(digits) < 4 {
		return 0, false
	}
	n, err := strconv.ParseUint(digits[:4], 16, 16)
	return rune(n), err == nil
}

// dedent takes from a block string the indentation that its lines after the
// first have in common, and its blank lines at both ends.
func dedent(raw string) string {
	lines := strings.Split(strings.ReplaceAll(strings.ReplaceAll(raw, "\r\n", "\n"), "\r", "\n"), "\n")
	common, first, last := len(raw), len(lines), -1
	for i, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			if first, last = min(first, i), i; i > 0 {
				common = min(common, len(line)-len(rest))
			}
		}
	}
	for i := 1; i <= last; i++ {
		lines[i] = lines[i][min(common, len(lines[i])):]
	}
	return strings.Join(lines[min(first, last+1):last+1], "\n")
}
