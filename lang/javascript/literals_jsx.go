package javascript

import (
	"encoding/xml"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/red"
)

// Content yields the children of an element as JSX gives them to a program. Lines of text in a
// row come as one: the first of their tokens, and their value, with a space for each line break
// and with entities decoded. Any other child comes with "".
func (n Element) Content() iter.Seq2[red.Node, string] {
	return func(yield func(red.Node, string) bool) {
		var first red.Node
		var lines []string
		flush := func() bool {
			text := strings.Join(lines, " ")
			lines = lines[:0]
			return text == "" || yield(first, decodeEntities(text))
		}
		for child := range n.Field("children").Elements() {
			if child.Kind() != KindText {
				if !flush() || !yield(child, "") {
					return
				}
				continue
			}
			if len(lines) == 0 {
				first = child
			}
			line := child.Text()
			if child.NextToken().Span().Start > child.Span().End { // a line break follows
				line = strings.TrimRight(line, " \t")
			}
			lines = append(lines, line)
		}
		flush()
	}
}

// decodeEntities replaces those that JSX knows: XHTML's, and numbers.
func decodeEntities(text string) string {
	pieces := strings.Split(text, "&")
	value := []byte(pieces[0])
	for _, piece := range pieces[1:] {
		name, rest, isClosed := strings.Cut(piece, ";")
		if code, ok := entity(name); isClosed && ok {
			value = append(appendCode(value, code), rest...)
		} else {
			value = append(append(value, '&'), piece...)
		}
	}
	return string(value)
}

func entity(name string) (code rune, ok bool) {
	digits, isNumber := strings.CutPrefix(name, "#")
	switch {
	case isNumber:
		base := 10
		if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
			digits, base = hex, 16
		}
		number, err := strconv.ParseUint(digits, base, 32)
		return rune(number), err == nil && number <= unicode.MaxRune
	case name == "apos":
		return '\'', true
	case xml.HTMLEntity[name] != "":
		return []rune(xml.HTMLEntity[name])[0], true
	default:
		return 0, false
	}
}
