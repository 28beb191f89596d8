package yaml

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Content returns the text that a scalar of any style stands for, whatever its type: without
// quotes and escapes, and with its lines folded. It returns "" for any other node.
func Content(scalar red.Node) string {
	switch scalar.Kind() {
	case KindPlain:
		return fold(scalar.Text())
	case KindSingleQuoted:
		return strings.ReplaceAll(fold(unquote(scalar.Text())), "''", "'")
	case KindDoubleQuoted:
		text, _ := unescape(unquote(scalar.Text()))
		return text
	case KindBlockScalar:
		return BlockScalar{scalar}.content()
	default:
		return ""
	}
}

func unquote(lexeme string) string { return strings.TrimSuffix(lexeme[1:], lexeme[:1]) }

// fold joins lines with a space, or with a line feed for each empty line between them.
func fold(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, breaks)
		if i < 0 && out.Len() == 0 {
			return text
		} else if i < 0 {
			return out.String() + text
		}
		out.WriteString(strings.TrimRight(text[:i], blanks))
		text = foldBreaks(&out, text[i:], " ")
	}
}

// foldBreaks writes what the line breaks that text starts with stand for, and returns the rest.
func foldBreaks(out *strings.Builder, text, single string) (rest string) {
	rest = strings.TrimLeft(text, blanks+breaks)
	space := text[:len(text)-len(rest)]
	if count := strings.Count(space, "\n") + strings.Count(space, "\r") - strings.Count(space, "\r\n"); count > 1 {
		single = strings.Repeat("\n", count-1)
	}
	out.WriteString(single)
	return rest
}

var escapes = map[byte]string{
	'0': "\x00", 'a': "\a", 'b': "\b", 't': "\t", '\t': "\t", 'n': "\n", 'v': "\v", 'f': "\f", 'r': "\r", 'e': "\x1b",
	' ': " ", '"': `"`, '/': "/", '\\': `\`, 'N': "\u0085", '_': "\u00a0", 'L': "\u2028", 'P': "\u2029",
}

// unescape returns the content of a string in double quotes, or else the span of its first bad escape.
func unescape(text string) (content string, bad syntax.Span) {
	var out strings.Builder
	for rest := text; ; {
		i := strings.IndexAny(rest, `\`+breaks)
		switch {
		case i < 0:
			return out.String() + rest, syntax.Span{}
		case rest[i] != '\\':
			out.WriteString(strings.TrimRight(rest[:i], blanks))
			rest = foldBreaks(&out, rest[i:], " ")
			continue
		}
		out.WriteString(rest[:i])
		after, ok := escape(&out, rest[i+1:])
		if !ok {
			_, size := utf8.DecodeRuneInString(rest[i+1:])
			return "", syntax.Span{End: 1 + size}.Shift(len(text) - len(rest) + i)
		}
		rest = after
	}
}

// escape writes what follows a backslash, and returns the rest.
func escape(out *strings.Builder, text string) (rest string, ok bool) {
	switch {
	case text == "":
		return "", false
	case endsLine(int(text[0])):
		return foldBreaks(out, text, ""), true
	case escapes[text[0]] != "":
		out.WriteString(escapes[text[0]])
		return text[1:], true
	}
	r, rest := codePoint(text)
	if low, ok := strings.CutPrefix(rest, `\`); ok && utf16.IsSurrogate(r) { // a pair, as in JSON
		second, after := codePoint(low)
		if pair := utf16.DecodeRune(r, second); pair != utf8.RuneError {
			r, rest = pair, after
		}
	}
	out.WriteRune(r)
	return rest, utf8.ValidRune(r)
}

// codePoint reads one such as u00e9, or returns -1.
func codePoint(text string) (r rune, rest string) {
	letter := strings.IndexAny("xuU", text[:min(len(text), 1)])
	if letter < 0 || len(text) <= 2<<letter {
		return -1, text
	}
	end := 1 + 2<<letter
	n, err := strconv.ParseUint(text[1:end], 16, 31)
	if err != nil {
		return -1, text
	}
	return rune(n), text[end:]
}

func checkEscapes(lexeme string) (syntax.Diagnostic, bool) {
	if lexeme[0] != '"' {
		return syntax.Diagnostic{}, false
	}
	_, bad := unescape(unquote(lexeme))
	const message = `invalid escape: write a backslash as \\, or use single quotes`
	return syntax.Diagnostic{Span: bad.Shift(len(`"`)), Message: message}, bad.Len() > 0
}

var toLineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Indent returns how many spaces start the lines of the scalar and are no part of its content, or
// -1 if it has no line to go by.
func (n BlockScalar) Indent() int {
	if digit := indentOfHeader(n.Header().Text()); digit > 0 {
		return max(Margin(n.Node), 0) + digit
	}
	text := n.Lines().Text()
	start := len(text) - len(strings.TrimLeft(text, " "+breaks))
	if start == len(text) {
		return -1
	}
	return start - 1 - strings.LastIndexAny(text[:start], breaks)
}

// Margin returns the column of the innermost block mapping or sequence that holds n, or -1.
func Margin(n red.Node) int {
	for outer := range n.Ancestors() {
		if outer.Kind() == KindMapping || outer.Kind() == KindSequence {
			return Column(outer)
		}
	}
	return -1
}

// Column returns how many characters stand before n on its line.
func Column(n red.Node) int { return n.Location(n.Span().Start).Column }

// content takes the end of the file for a line break, so that a missing one changes nothing.
func (n BlockScalar) content() string {
	var (
		out            strings.Builder
		header, indent = n.Header().Text(), n.Indent()
		pending        int  // line breaks since the last text
		lastFolds      bool // that was on a line which may be joined
	)
	for i, line := range strings.Split(toLineFeeds.Replace(n.Lines().Text()), "\n") {
		if i == 0 {
			continue // the end of the header's line
		}
		if indent >= 0 && len(line) > indent {
			line = line[indent:]
			folds := header[0] == '>' && !isSpace(int(line[0]))
			if folds && lastFolds {
				pending--
			}
			if folds && lastFolds && pending == 0 {
				out.WriteByte(' ')
			}
			out.WriteString(strings.Repeat("\n", pending) + line)
			pending, lastFolds = 0, folds
		}
		pending++
	}
	switch {
	case strings.Contains(header, "+"):
		out.WriteString(strings.Repeat("\n", pending))
	case !strings.Contains(header, "-") && out.Len() > 0:
		out.WriteByte('\n')
	}
	return out.String()
}
