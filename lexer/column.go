package lexer

import (
	"strings"
	"unicode/utf8"
)

// A column is the last answer of Cursor.Column, from which the next is counted on.
type column struct{ offset, number int }

// Column returns how many characters stand before the cursor on its line. It panics unless
// the spec has Columns set.
func (c *Cursor) Column() int {
	if !c.lexer.spec.Columns {
		panic("lexer: a matcher asks for the column, and its Spec does not set Columns")
	}
	last := &c.column
	if c.end < last.offset {
		*last = column{offset: lineStart(c.text, c.end)}
	}
	text := c.text[last.offset:c.end]
	if start := lineStart(text, len(text)); start > 0 {
		text, last.number = text[start:], 0
	} else if last.offset == 0 && c.atStart {
		text = strings.TrimPrefix(text, bom)
	}
	*last = column{c.end, last.number + utf8.RuneCountInString(text)}
	return last.number
}

func lineStart(text string, offset int) int { return strings.LastIndexAny(text[:offset], "\r\n") + 1 }
