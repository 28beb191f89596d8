package match

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// HeredocDue is the flag that is set while a here-document is due.
const HeredocDue uint8 = 1 << 4

// dueHeredocs is the Number of the frame on the lexer's stack whose Text has a line for each that is due.
const dueHeredocs = -1

// maxHeredocs is the most that one line may announce.
const maxHeredocs = 64

// StartHeredoc is the Then of a token such as <<EOF or <<-'EOF'. The last word in it is the
// delimiter, which may be indented if a "-" or a "~" comes before that word.
func StartHeredoc(c *lexer.Cursor) {
	isNotWord := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	text := strings.TrimRightFunc(c.Lexeme(), isNotWord)
	before := strings.TrimRightFunc(text, func(r rune) bool { return !isNotWord(r) })
	due := text[len(before):] + "\n"
	if strings.ContainsAny(before, "-~") {
		due = "-" + due
	}
	if earlier := c.Top(); earlier.Number == dueHeredocs {
		if strings.Count(earlier.Text, "\n") == maxHeredocs {
			message := fmt.Sprintf("a line may start at most %d here-documents", maxHeredocs)
			c.Fail(syntax.Span{End: len(c.Lexeme())}, message)
			return
		}
		due = earlier.Text + due
		c.Pop()
	}
	c.Push(dueHeredocs, due)
	c.Set(HeredocDue)
}

// Heredoc matches from the end of a line that started a here-document through its delimiter.
// Its rule starts at " \t\r\n" and AtEnd, and applies If HeredocDue.
func Heredoc(c *lexer.Cursor) bool {
	c.EatWhile(" \t")
	if c.Top().Number != dueHeredocs || !eatLineBreak(c) && c.Peek(0) != lexer.End {
		return false
	}
	due, rest, _ := strings.Cut(c.Top().Text, "\n")
	c.Pop()
	if rest == "" {
		c.Clear(HeredocDue)
	} else {
		c.Push(dueHeredocs, rest)
	}
	delimiter, mayIndent := strings.CutPrefix(due, "-")
	for {
		if mayIndent {
			c.EatWhile(" \t")
		}
		isDelimiter := c.Eat(delimiter)
		if c.EatUntil("\r\n") == 0 && isDelimiter {
			return true
		}
		if !eatLineBreak(c) {
			c.Fail(syntax.Span{}, fmt.Sprintf("unclosed here-document: expected a line with only %q", delimiter))
			return true
		}
	}
}

func eatLineBreak(c *lexer.Cursor) bool { return c.Eat("\r\n") || c.Eat("\n") || c.Eat("\r") }
