package textdiff

import (
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// Compose joins two lists of edits, each in order and apart, of which the second counts in the text
// that the first leaves. Edits that overlap or touch in that middle text become one.
func Compose(first, second []syntax.Edit) []syntax.Edit {
	var (
		joined = make([]syntax.Edit, 0, len(first)+len(second))
		shift  int    // from the first text to the middle one
		middle []byte // what a group covers of that text; a byte that first does not add, second removes
		later  []syntax.Edit
	)
	for len(first)+len(second) > 0 {
		var start int
		if len(second) == 0 || len(first) > 0 && first[0].Span.Start+shift < second[0].Span.Start {
			start = first[0].Span.Start + shift
		} else {
			start = second[0].Span.Start
		}
		at := start - shift
		middle, later = middle[:0], later[:0]
		for {
			if len(first) > 0 && first[0].Span.Start+shift-start <= len(middle) {
				offset := first[0].Span.Start + shift - start
				middle = atLeast(middle, offset+len(first[0].Text))
				copy(middle[offset:], first[0].Text)
				shift, first = shift+first[0].Growth(), first[1:]
			} else if len(second) > 0 && second[0].Span.Start-start <= len(middle) {
				middle = atLeast(middle, second[0].Span.End-start)
				later, second = append(later, syntax.Edit{Span: second[0].Span.Shift(-start), Text: second[0].Text}), second[1:]
			} else {
				break
			}
		}
		text, _ := syntax.Apply(string(middle), later...) // they are apart, and within it
		if span := (syntax.Span{Start: at, End: start + len(middle) - shift}); span.Len()+len(text) > 0 {
			joined = append(joined, syntax.Edit{Span: span, Text: text})
		}
	}
	return joined
}

// atLeast lengthens b to the given size, with any bytes.
func atLeast(b []byte, size int) []byte {
	more := max(size-len(b), 0)
	return slices.Grow(b, more)[:len(b)+more]
}
