package layout_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/syntax"
)

func TestLinesEndInThreeWays(t *testing.T) {
	const text = "a\r\n \tb\rc\n"
	want := []layout.Line{
		{Text: "a", End: "\r\n"}, {Offset: 3, Text: " \tb", End: "\r"}, {Offset: 7, Text: "c", End: "\n"}, {Offset: 9},
	}
	assert.Equal(t, want, slices.Collect(layout.Lines(text)))
	assert.Equal(t, "\r\n", layout.LineEnd(text))
	assert.Equal(t, "\n", layout.LineEnd("one line"))
	assert.Equal(t, "a\n \tb\nc\n", layout.WithLineEnd(text, "\n"))
	assert.Equal(t, " \t", layout.Indentation(want[1].Text))
}

func TestTriviaIsACommentUnlessItMeansNothing(t *testing.T) {
	const comma, directive = syntax.FirstKind, syntax.FirstKind + 1
	desc := &syntax.Description{Kinds: []syntax.KindInfo{comma: {Role: syntax.Whitespace}, directive: {}}}
	assert.Equal(t, "#line 1", layout.Comment(desc, directive, "#line 1 \r\n"))
	assert.Empty(t, layout.Comment(desc, directive, " \n"))
	assert.Empty(t, layout.Comment(desc, comma, ","))
	assert.Empty(t, layout.Comment(desc, syntax.BOM, syntax.ByteOrderMark))
}
