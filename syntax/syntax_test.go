package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/syntax"
)

func ExampleApply() {
	text, _ := syntax.Apply("[1, 2]",
		syntax.Edit{Span: syntax.Span{Start: 4, End: 5}, Text: "two"},
		syntax.Edit{Span: syntax.Span{Start: 1, End: 2}, Text: "one"})
	fmt.Println(text)
	// Output: [one, two]
}

func TestInsertionsAtOneOffsetKeepTheirOrder(t *testing.T) {
	at := syntax.Span{Start: 1, End: 1}
	text, err := syntax.Apply("abc", syntax.Edit{Span: syntax.Span{Start: 1, End: 2}, Text: "B"}, syntax.Edit{Span: at, Text: "1"}, syntax.Edit{Span: at, Text: "2"})
	require.NoError(t, err)
	assert.Equal(t, "a12Bc", text)
}

func TestEditsPastTheSizeLimit(t *testing.T) {
	_, err := syntax.SortEdits(syntax.MaxSize, []syntax.Edit{{Text: "x"}})
	assert.ErrorIs(t, err, syntax.ErrTooLarge)
}

func TestKindSet(t *testing.T) {
	set := syntax.SetOf(syntax.MaxTokenKind, 64).Union(syntax.SetOf(syntax.EOF))
	assert.Equal(t, []syntax.Kind{syntax.EOF, 64, syntax.MaxTokenKind}, slices.Collect(set.All()))
	assert.True(t, set.Has(64))
	assert.False(t, set.Has(63))
	assert.False(t, set.Has(syntax.MaxTokenKind+65))
	assert.Panics(t, func() { syntax.SetOf(syntax.MaxTokenKind + 1) })
}

func TestEncodings(t *testing.T) {
	const text = "a🌵é\xff"
	for enc, want := range map[syntax.Encoding][2]int{syntax.UTF8: {8, 1}, syntax.UTF16: {5, 1}, syntax.UTF32: {4, 5}} {
		assert.Equal(t, want, [2]int{enc.Len(text), enc.Prefix(text, 2)})
	}
}

func TestStacksAgreeWithSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	stacks, frames := []syntax.Stack{{}}, []syntax.Frame(nil)
	for range 5000 {
		stack := stacks[len(frames)]
		require.Equal(t, len(frames), stack.Len())
		if random.IntN(2) == 0 {
			frame := syntax.Frame{Mode: uint8(random.IntN(3) * 127), Number: random.IntN(20) / 19}
			pushed := stack.Push(frame)
			require.True(t, pushed == stack.Push(frame) && pushed != stack.Push(syntax.Frame{Text: "EOT"}))
			stacks, frames = append(stacks, pushed), append(frames, frame)
			continue
		}
		top, below, ok := stack.Pop()
		require.Equal(t, len(frames) > 0, ok)
		if last := len(frames) - 1; ok {
			require.True(t, top == frames[last] && below == stacks[last])
			stacks, frames = stacks[:last+1], frames[:last]
		}
	}
}

func TestDescription(t *testing.T) {
	const comma, pair = syntax.FirstKind, syntax.FirstKind + 1
	d := &syntax.Description{Kinds: []syntax.KindInfo{comma: {Name: "Comma", Text: ","}, pair: {Name: "Pair", Slots: []string{"a", "b"}}}}
	assert.Equal(t, []string{`","`, "Pair", "end of input", "Kind(99)"}, []string{d.Label(comma), d.Label(pair), d.Label(syntax.EOF), d.Label(99)})
	assert.Equal(t, []syntax.Kind{pair, syntax.Skipped, syntax.None}, []syntax.Kind{d.Lookup("Pair"), d.Lookup("Skipped"), d.Lookup("")})
	assert.Equal(t, []int{1, -1}, []int{d.SlotIndex(pair, "b"), d.SlotIndex(pair, "c")})
}

func TestRoleString(t *testing.T) {
	assert.Equal(t, "Comment|LineComment", (syntax.Comment | syntax.LineComment).String())
	assert.Equal(t, "Whitespace|Close|List", (syntax.Whitespace | syntax.Close | syntax.List).String())
}
