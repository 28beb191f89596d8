package blocks

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

// What the lexer knows of the preprocessor.
const (
	inDirective  uint8 = 1 << iota
	wantsHeader        // <stdio.h> is a name, and a backslash is no escape
	unevenBranch       // the brackets of this branch of an #if do not pair up, and another follows
	idleBranch         // the brackets of this one do not count
)

// directive matches the "#" of a C directive and its name. The rest of the line
// is part of the token where it is not code: in a message, and in a macro whose
// brackets do not pair up.
func directive(c *lexer.Cursor) bool {
	if !c.Eat("#") && !c.Eat("%:") {
		return false
	}
	name := eatName(c)
	end := len(c.Lexeme())
	switch name {
	case "include", "include_next", "import", "embed":
		c.Set(wantsHeader)
	case "error", "warning":
		end = eatLine(c, new(balance))
	case "define":
		var b balance
		if last := eatLine(c, &b); atLineEnd(c) && !b.isEven() {
			end = last
		}
	default:
		conditional(c, name, "0")
	}
	rewind(c, end)
	return true
}

// eatName advances over the name of a directive, if it has one.
func eatName(c *lexer.Cursor) string {
	start := 0
	for c.Peek(start) == ' ' || c.Peek(start) == '\t' {
		start++
	}
	end := start
	for isWordByte(c.Peek(end)) {
		end++
	}
	if end > start {
		c.Advance(end)
	}
	return c.Lexeme()[len(c.Lexeme())-(end-start):]
}

// A balance counts the open brackets of each kind.
type balance struct {
	open   [3]int
	broken bool // one closed that was not open
	prose  bool // an apostrophe had no partner
}

func (b *balance) add(char byte) {
	switch i := strings.IndexByte("([{)]}", char); {
	case i >= len(b.open):
		i -= len(b.open)
		b.open[i]--
		b.broken = b.broken || b.open[i] < 0
	case i >= 0:
		b.open[i]++
	}
}

func (b *balance) isEven() bool { return b.open == [3]int{} && !b.broken }

// eatLine advances to the end of a line of C, and shows its brackets to b. It
// returns the size of the lexeme up to the line's last token. It stops early
// where eatBlanks gives up.
func eatLine(c *lexer.Cursor, b *balance) (end int) {
	for {
		end = len(c.Lexeme())
		if !eatBlanks(c) || atLineEnd(c) {
			return end
		}
		switch char := c.Peek(0); {
		case char == '"' || char == '\'' && !eatSeparator(c):
			b.prose = !eatQuoted(c, char) && char == '\'' || b.prose
		case char != '\'':
			c.Advance(plainRun(c, b))
		}
	}
}

// plainRun returns the size of the code up to the next quote, comment, splice or
// line break, less any blanks at its end, and shows its brackets to b.
func plainRun(c *lexer.Cursor, b *balance) (size int) {
	for i := 0; ; i++ {
		switch char := c.Peek(i); char {
		case ' ', '\t':
			continue
		case '(', '[', '{', ')', ']', '}':
			b.add(byte(char))
		case '"', '\'', '/', '\\', '\r', '\n', lexer.End:
			return max(size, 1)
		}
		size = i + 1
	}
}

// eatSeparator advances over the rest of a number, if the apostrophe is in one.
func eatSeparator(c *lexer.Cursor) bool {
	before := c.Lexeme()
	word := before[len(strings.TrimRightFunc(before, func(r rune) bool { return isWordByte(int(r)) })):]
	if word == "" || !isDigit(int(word[0])) {
		return false
	}
	for c.At("'") || isWordByte(c.Peek(0)) {
		c.Advance(1)
	}
	return true
}

// eatBlanks advances over spaces, splices and comments. It gives up before a
// comment that eatComment does not take, and then reports false.
func eatBlanks(c *lexer.Cursor) bool {
	for {
		switch char := c.Peek(0); {
		case char == ' ' || char == '\t':
			c.Advance(1)
		case char == '/' && c.At("//"):
			eatQuoted(c, '\n')
		case char == '/' && c.At("/*"):
			if !eatComment(c) {
				return false
			}
		case char != '\\' || !eatSplices(c):
			return true
		}
	}
}

// eatComment advances over a block comment, unless a later line of it could hold
// a directive. What looks like a comment may be none, as in a header's name, and
// each directive in it would then read the rest of it again.
func eatComment(c *lexer.Cursor) bool {
	start := len(c.Lexeme())
	c.Advance(len("/*"))
	for laterLine := false; ; {
		switch c.EatUntil("*#%\r\n"); {
		case c.Peek(0) == lexer.End:
			return true
		case c.Eat("*"):
			if laterLine = eatSplices(c) || laterLine; c.Eat("/") {
				return true
			}
		case laterLine && (c.At("#") || c.At("%:")):
			rewind(c, start)
			return false
		default:
			laterLine = laterLine || atLineEnd(c)
			c.Advance(1)
		}
	}
}

// eatSplices advances over backslashes that end a line, and reports whether
// there were any.
func eatSplices(c *lexer.Cursor) (found bool) {
	for c.Peek(0) == '\\' && (c.Eat("\\\r\n") || c.Eat("\\\n") || c.Eat("\\\r")) {
		found = true
	}
	return found
}

// eatQuoted advances past the next quote, or else to the line's end, and then
// reports false.
func eatQuoted(c *lexer.Cursor, quote int) bool {
	for escaped := true; ; { // so that the opening quote ends nothing
		if eatSplices(c); atLineEnd(c) {
			return false
		}
		char := c.Peek(0)
		if c.Advance(1); char == quote && !escaped {
			return true
		}
		escaped = char == '\\' && !escaped
	}
}
