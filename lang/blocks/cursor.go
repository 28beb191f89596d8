package blocks

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// These are the small steps that the matchers of several languages share.

func isDigit(b int) bool { return '0' <= b && b <= '9' }

func isWordByte(b int) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '_' || isDigit(b)
}

// rewind shortens the lexeme to the given size.
func rewind(c *lexer.Cursor, size int) { c.Advance(size - len(c.Lexeme())) }

func atLineEnd(c *lexer.Cursor) bool {
	char := c.Peek(0)
	return char == lexer.End || char == '\r' || char == '\n'
}

func eatNewline(c *lexer.Cursor) bool { return c.Eat("\r\n") || c.Eat("\n") || c.Eat("\r") }

// anyByte matches one of its rule's Starts, ahead of any longer token.
func anyByte(c *lexer.Cursor) bool {
	c.Advance(1)
	return true
}

// unterminated blames the opening delimiter, of the given size.
func unterminated(c *lexer.Cursor, size int, what string) {
	c.Fail(syntax.Span{End: size}, "unterminated "+what)
}
