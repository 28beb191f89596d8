package yaml

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// These match the scalars that may have several lines. The parser says how far in those
// must stand, through the lexer's stack.

// numberOf returns what the parser puts in the top frame for a least indentation.
func numberOf(least int) int { return least + 1 }

// leastIndent is the inverse. Where the lexer runs with no parser, it supposes a value at the top level.
func leastIndent(c *lexer.Cursor) int {
	if number := c.Top().Number; number > 0 {
		return number - 1
	}
	return 1
}

const blanks, breaks = " \t", "\r\n"

func eatBreak(c *lexer.Cursor) bool { return c.Eat("\n") || c.Eat("\r\n") || c.Eat("\r") }

func endsLine(b int) bool { return b == '\n' || b == '\r' || b == lexer.End }

func isSpace(b int) bool { return b == ' ' || b == '\t' || endsLine(b) }

// atMarker reports whether the start of a line ends a document.
func atMarker(c *lexer.Cursor) bool { return (c.At("---") || c.At("...")) && isSpace(c.Peek(3)) }

// backTo cuts the lexeme to a length.
func backTo(c *lexer.Cursor, length int) { c.Advance(length - len(c.Lexeme())) }

// nextLine moves from the end of a line to the next that is not empty, past its indentation. It
// reports whether a scalar may go on there.
func nextLine(c *lexer.Cursor) bool {
	for eatBreak(c) && !atMarker(c) {
		spaces := c.EatWhile(" ")
		c.EatWhile(blanks)
		if !endsLine(c.Peek(0)) {
			return spaces >= leastIndent(c)
		}
	}
	return false
}

func scalarIn(flow bool) func(*lexer.Cursor) bool {
	return func(c *lexer.Cursor) bool {
		switch c.Peek(0) {
		case '\'':
			c.SetKind(KindSingleQuoted)
			quoted(c, "'"+breaks)
		case '"':
			c.SetKind(KindDoubleQuoted)
			quoted(c, `"\`+breaks)
		default:
			plain(c, flow)
		}
		return true
	}
}

// quoted matches a string, in which only the bytes of special matter. One that is not closed ends
// with its first line.
func quoted(c *lexer.Cursor, special string) {
	quote := special[:1]
	for c.Advance(1); ; {
		switch c.EatUntil(special); {
		case quote == "'" && c.Eat("''"):
		case c.Eat(quote):
			if d, found := checkEscapes(c.Lexeme()); found {
				c.Fail(d.Span, d.Message)
			}
			return
		case c.Eat(`\`):
			if !endsLine(c.Peek(0)) {
				c.Advance(1)
			}
		case !nextLine(c):
			backTo(c, 0)
			c.Fail(syntax.Span{End: c.EatUntil(breaks)}, unclosed)
			return
		}
	}
}

// plain matches a plain scalar. Outside brackets it leaves a line that has a key, which is a
// mistake either way, but a smaller one by itself.
func plain(c *lexer.Cursor, flow bool) {
	c.Advance(1)
	end := plainLine(c, flow)
	for nextLine(c) {
		start, next := len(c.Lexeme()), end
		if !c.At("#") {
			next = plainLine(c, flow)
		}
		if next <= start || !flow && c.At(":") {
			break
		}
		end = next
	}
	backTo(c, end)
}

// plainLine moves to what ends a plain scalar on this line, and returns the lexeme's length without blanks.
func plainLine(c *lexer.Cursor, flow bool) int {
	special := ":#" + breaks
	if flow {
		special = ":#" + breaks + flowIndicators
	}
	for ; ; c.Advance(1) {
		c.EatUntil(special)
		text := strings.TrimRight(c.Lexeme(), blanks)
		isInner := c.At("#") && len(text) == len(c.Lexeme()) ||
			c.At(":") && !isSpace(c.Peek(1)) && (!flow || !strings.ContainsRune(flowIndicators, rune(c.Peek(1))))
		if !isInner {
			return len(text)
		}
	}
}

const flowIndicators = ",[]{}"

// blockText matches the lines of a block scalar, from the end of its header's line. The empty lines
// after the last are part of it only if the header keeps them.
func blockText(c *lexer.Cursor) bool {
	indent, isKnown := leastIndent(c), c.Flags()&givesIndent != 0
	end, widestEmpty := 0, 0
	for eatBreak(c) && !atMarker(c) {
		spaces := c.EatWhile(" ")
		if endsLine(c.Peek(0)) && (!isKnown || spaces <= indent) {
			widestEmpty = max(widestEmpty, spaces)
			if c.Flags()&keepsBreaks != 0 && (spaces > 0 || c.Peek(0) != lexer.End) {
				end = len(c.Lexeme())
			}
			continue
		}
		if spaces < indent && c.Peek(0) != '\t' {
			break
		}
		start := len(c.Lexeme())
		c.EatUntil(breaks)
		end = len(c.Lexeme())
		switch line := (syntax.Span{Start: start, End: end}); {
		case spaces < indent:
			c.Fail(line, tabIndents)
		case !isKnown && widestEmpty > spaces:
			c.Fail(line, "an empty line before this one has more spaces: remove those, or give the header a digit")
		}
		if !isKnown && spaces >= indent {
			indent, isKnown = spaces, true
		}
	}
	backTo(c, end)
	c.Pop()
	return true
}
