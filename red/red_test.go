package red_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func parse(src string) red.Node {
	root, _ := json.JSONC.Parse(src)
	return root
}

func Example() {
	root := parse("{\n  // seconds\n  \"timeout\": 30\n}\n")
	number := root.TokenAt(28)
	member := number.Parent()
	fmt.Println(number, "in", member, "at", root.Position(member.Span().Start, syntax.UTF16))
	for comment := range member.Comments() {
		fmt.Println(comment.Text)
	}
	// Output:
	// Number 28..30 in Member 17..30 at 3:3
	// // seconds
}

func ExampleCursor() {
	for c := parse(`[1, {"a": 2}, 3]`).Cursor(); c.Next(); {
		switch c.Kind() {
		case json.KindObject:
			c.SkipChildren()
		case json.KindNumber:
			fmt.Println(c.Node())
		}
	}
	// Output:
	// Number 1..2
	// Number 14..15
}

// sample has chunked lists, empty lists, empty slots, skipped tokens and notes.
var sample = "\ufeff// c\n[" + strings.Repeat(`{"a" @: , "b": []}, 1 2, : /* d */ {},`+"\n", 90) + "] ] \n"

func assertSame(t *testing.T, want, got []red.Node) {
	t.Helper()
	require.True(t, slices.EqualFunc(want, got, red.Node.Is), "want %v\ngot %v", want, got)
}

func follow(n red.Node, next func(red.Node) red.Node) (all []red.Node) {
	for ; n.Exists(); n = next(n) {
		all = append(all, n)
	}
	return all
}

func reversed(nodes []red.Node) []red.Node {
	slices.Reverse(nodes)
	return nodes
}

func TestWaysToMoveAgree(t *testing.T) {
	root := parse(sample)
	var preorder []red.Node
	var visit func(red.Node)
	visit = func(n red.Node) {
		preorder = append(preorder, n)
		children := slices.Collect(n.Children())
		assertSame(t, children, follow(n.FirstChild(), red.Node.NextSibling))
		assertSame(t, children, reversed(follow(n.LastChild(), red.Node.PrevSibling)))
		assertSame(t, slices.Collect(n.Ancestors()), follow(n.Parent(), red.Node.Parent))
		require.Equal(t, sample[n.Span().Start:n.Span().End], n.Text())
		for _, child := range children {
			require.True(t, child.Parent().Is(n) && child.Root().Is(root))
			require.True(t, child.SlotIndex() < 0 || n.Field(child.FieldName()).Is(child))
			visit(child)
		}
	}
	visit(root)
	assertSame(t, preorder, slices.Collect(root.Descendants()))

	tokens := slices.Collect(root.Tokens())
	assertSame(t, tokens, follow(root.FirstToken(), red.Node.NextToken))
	assertSame(t, tokens, reversed(follow(root.LastToken(), red.Node.PrevToken)))
	for _, token := range tokens {
		for offset := token.FullSpan().Start; offset < token.FullSpan().End; offset++ {
			require.True(t, root.TokenAt(offset).Is(token))
		}
	}

	for start := 0; start < len(sample); start += 331 {
		span := syntax.Span{Start: start, End: start + 40}
		var got []red.Node
		for c := root.CursorIn(span); c.Next(); {
			got = append(got, c.Node())
		}
		assertSame(t, slices.DeleteFunc(slices.Clone(preorder), func(n red.Node) bool {
			return n.FullSpan().End < span.Start || n.FullSpan().Start > span.End
		}), got)
	}
}

func TestIsTellsEqualNodesApart(t *testing.T) {
	list := parse("[1,1,1]").Field("value").Field("elements")
	a, b := list.FirstChild(), list.LastChild()
	assert.True(t, a.Equal(b))
	assert.False(t, a.Is(b))
	assert.False(t, a.Is(parse("[1,1,2]").TokenAt(1)))
}

func TestCovering(t *testing.T) {
	root := parse(` {"a": [10 , 2]} `)
	for span, want := range map[syntax.Span]string{
		{Start: 8, End: 9}: "10", {Start: 10, End: 10}: "10", {Start: 8, End: 14}: "10 , 2",
		{Start: 10, End: 11}: "10 , 2", {Start: 3, End: 8}: `"a": [10 , 2]`, {Start: 0, End: 3}: root.Text(), {Start: 9, End: 99}: "",
	} {
		assert.Equal(t, want, root.Covering(span).Text(), span)
	}
}

func TestTriviaBelongsToTokens(t *testing.T) {
	root := parse("[1, /* a */ // b\r\n  /* c */ 2 /* d\n*/ ]\n// e")
	texts := func(pieces func(func(red.Trivia) bool)) (all string) {
		for piece := range pieces {
			all += piece.Text + "|"
		}
		return all
	}
	comma, two := root.TokenAt(2), root.TokenAt(20)
	assert.Equal(t, " |/* a */| |// b|", texts(comma.TrailingTrivia()))
	assert.Equal(t, "\r\n  |/* c */| |", texts(two.LeadingTrivia()))
	assert.Equal(t, " |", texts(two.TrailingTrivia()))
	assert.Equal(t, "\n|// e|", texts(root.LastToken().LeadingTrivia()))
	assert.Equal(t, "/* a */|// b|/* c */|/* d\n*/|// e|", texts(root.Comments()))
	assert.True(t, root.HasCommentIn(root.Span()))
	assert.True(t, comma.HasCommentIn(comma.FullSpan()))
	assert.False(t, comma.HasCommentIn(comma.Span()), "its comments lie around it")
	assert.Equal(t, []bool{true, false, true}, []bool{root.StartsLine(), comma.StartsLine(), two.StartsLine()})
}

func TestZeroNodeFindsNothing(t *testing.T) {
	var n red.Node
	for _, found := range []red.Node{
		n.Parent(), n.Root(), n.Slot(0), n.Field("a"), n.FirstChild(), n.LastChild(), n.NextSibling(), n.PrevSibling(),
		n.FirstToken(), n.LastToken(), n.NextToken(), n.PrevToken(), n.TokenAt(0), n.Covering(syntax.Span{}),
	} {
		assert.False(t, found.Exists())
	}
	assert.Empty(t, n.Text()+n.FullText()+n.Dump()+n.FieldName())
	assert.Empty(t, slices.Concat(slices.Collect(n.Descendants()), slices.Collect(n.Elements()), slices.Collect(n.Tokens())))
	assert.Empty(t, slices.Concat(slices.Collect(n.Comments()), slices.Collect(n.LeadingTrivia()), slices.Collect(n.TrailingTrivia())))
	assert.Empty(t, n.Diagnostics())
	assert.False(t, n.HasErrors() || n.StartsLine() || n.IsToken() || n.IsList())
	assert.Zero(t, n.Position(3, syntax.UTF16))
	assert.Zero(t, n.Offset(syntax.Position{Line: 1}, syntax.UTF8)+n.LineCount()+n.Line(0).End)
}

func TestCursorWalkAllocatesNothing(t *testing.T) {
	root := parse(sample)
	c, width := root.Cursor(), 0
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		for c.Reset(root); c.Next(); {
			width += c.Span().Len() + len(c.Green().Lexeme())
		}
	}))
	assert.Positive(t, width)
}

func TestWriteTo(t *testing.T) {
	src := "[" + strings.Repeat(`"é", `, 30_000) + "1]"
	var out strings.Builder
	n, err := parse(src).WriteTo(&out)
	require.NoError(t, err)
	assert.Equal(t, src, out.String())
	assert.EqualValues(t, len(src), n)
}

// A walk down a chain allocates a deep stack, so allocations count the walks.
func TestWriteToWalksAChainOnce(t *testing.T) {
	root, err := golang.Language.Parse("package p; var _ = " + strings.Repeat("1+", 200_000) + "1")
	require.NoError(t, err)
	assert.Less(t, testing.AllocsPerRun(1, func() { _, err = root.WriteTo(io.Discard) }), 25.0)
	require.NoError(t, err)
}

func TestLocationCountsCharactersButNoByteOrderMark(t *testing.T) {
	for _, mark := range []string{"", syntax.ByteOrderMark} {
		src := mark + "[\"🌵\", 1,\n 2]"
		root := parse(src)
		assert.Equal(t, "1:1", root.Location(0).String())
		assert.Equal(t, "1:7", root.Location(strings.Index(src, "1")).String())
		assert.Equal(t, "2:2", root.Field("value").Location(strings.Index(src, "2")).String())
	}
}

func TestDumpOfADeepTreeIsLinear(t *testing.T) {
	const depth = 3000
	assert.Less(t, len(parse(strings.Repeat("[", depth)+strings.Repeat("]", depth)).Dump()), 600*depth)
}
