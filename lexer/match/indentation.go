package match

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// tabWidth is the distance between tab stops.
const tabWidth = 8

// Newline ends a line outside brackets, with a token of no width. Its rule starts at "\r\n"
// and AtEnd, and applies If a transient flag that every other token sets, so that blank lines
// and comments give none.
//
// The line break itself stays trivia. [Indent] and [Dedent] follow at the same place, by the
// next line that has a token, so a comment never opens or closes a block.
func Newline(c *lexer.Cursor) bool {
	if c.Stack().Len() > 0 && c.Top().Number <= 0 {
		return false
	}
	width := nextIndentation(c)
	if width > c.Top().Number {
		c.Push(width, "")
		c.Push(dueIndent, "")
		return true
	}
	closed := 0
	for ; width < c.Top().Number; closed++ {
		c.Pop()
	}
	if width > c.Top().Number {
		c.Fail(syntax.Span{}, "the indentation of the next line matches no block around it")
		c.Push(width, "") // the innermost block that it could be meant for goes on
		closed--
	}
	for range closed {
		c.Push(dueDedent, "")
	}
	return true
}

// nextIndentation returns that of the next token, or 0 if there is none.
func nextIndentation(c *lexer.Cursor) int {
	for c.EatTrivia() {
	}
	return indentationHere(c)
}

// indentationHere gives back what was eaten, and returns the indentation of the token after it.
func indentationHere(c *lexer.Cursor) (width int) {
	trivia, isLast := c.Lexeme(), c.Peek(0) == lexer.End
	c.Advance(-len(trivia))
	if isLast {
		return 0
	}
	for _, b := range []byte(trivia[strings.LastIndexAny(trivia, "\r\n")+1:]) {
		switch b {
		case ' ':
			width++
		case '\t':
			width += tabWidth - width%tabWidth
		default:
			return width
		}
	}
	return width
}

// Indent opens a block after [Newline]. Its rule starts at "\r\n".
func Indent(c *lexer.Cursor) bool { return c.Top().Number == dueIndent && c.Pop() }

// FirstIndent opens a block if the first line that has a token is indented. Its rule starts at
// " \t\r\n", and applies Unless a flag that every token sets.
func FirstIndent(c *lexer.Cursor) bool {
	eatLineBreak(c)
	if c.EatWhile(" \t") == 0 || c.EatTrivia() {
		return false
	}
	width := indentationHere(c)
	c.Push(width, "")
	return width > 0
}

// Dedent closes a block after [Newline]. Its rule starts at "\r\n" and AtEnd.
func Dedent(c *lexer.Cursor) bool { return c.Top().Number == dueDedent && c.Pop() }

// OpenBracket is the Then of a bracket within which lines and indentation mean nothing.
func OpenBracket(c *lexer.Cursor) { c.Push(0, "") }

// CloseBracket is the Then of its partner. It also leaves a mode that the opening bracket
// entered, as the "{" of an interpolation does.
func CloseBracket(c *lexer.Cursor) {
	if c.Top().Number == 0 {
		c.Pop()
	}
}
