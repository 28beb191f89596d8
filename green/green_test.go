package green_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

// A node has no parent and no offset, so it can stand in several places.
func Example() {
	root, _ := json.Language.Parse(`[[1],[1]]`)
	list := root.Field("value").Field("elements").Green()
	first, last := list.Child(0), list.Child(2)
	fmt.Println(first.Node.Text(), first.Offset, last.Offset, first.Node == last.Node)
	// Output: [1] 0 4 true
}

func parse(t *testing.T, src string) *green.Node {
	t.Helper()
	root, err := json.JSONC.Parse(src)
	require.NoError(t, err)
	return root.Green()
}

func TestAToken(t *testing.T) {
	token := parse(t, "//a\n12 ").Slot(0).Node
	require.True(t, token.IsToken())
	leading, trailing := token.Edges()
	assert.Equal(t, []int{4, 1, 7, 1}, []int{leading, trailing, token.Width(), token.LineBreaks()})
	assert.Equal(t, "12", token.Lexeme())
	assert.Equal(t, "\n1", token.Slice(syntax.Span{Start: 3, End: 5}))
	assert.True(t, token.StartsLine())
	var offsets []int
	for piece := range token.Trivia() {
		offsets = append(offsets, piece.Offset)
	}
	assert.Equal(t, []int{0, 3, 6}, offsets)
	assert.Equal(t, " ", slices.Collect(token.TriviaIn(syntax.Span{Start: 5, End: 7}))[0].Text)
}

func TestSkippedTokensAreAChildButFillNoSlot(t *testing.T) {
	root := parse(t, "1 2")
	var kinds []syntax.Kind
	for child := range root.Children {
		kinds = append(kinds, child.Node.Kind())
	}
	assert.Equal(t, []syntax.Kind{json.KindNumber, syntax.Skipped, syntax.EOF}, kinds)
	assert.Equal(t, []int{3, 2}, []int{root.NumChildren(), root.NumSlots()})
	assert.Equal(t, root.Child(2), root.Slot(1))
	assert.True(t, root.HasErrors())
	assert.Len(t, root.Diagnostics(), 1)
	assert.True(t, green.Equal(root, parse(t, "1 2")))
	assert.False(t, green.Equal(root, parse(t, "1 3")))
}
