package incremental_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func splice(at, remove int, text string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{Start: at, End: at + remove}, Text: text}
}

func assertLocal(t *testing.T, change incremental.Change, what string) {
	t.Helper()
	assert.Less(t, change.Relexed, 200, what)
	assert.Less(t, change.Visited, 500, what)
	assert.Less(t, change.Built, 100, what)
}

func TestEditInAMillionElementsIsLocal(t *testing.T) {
	const element, count = "12, ", 1_000_000
	clean := "[" + strings.Repeat(element, count-1) + "12]"
	broken := []byte(clean)
	for i := 1000; i < count-1000; i += 9973 {
		copy(broken[1+i*len(element):], []string{"1 2,", "@@, ", ",,  ", "}:, "}[i%4])
	}
	for name, src := range map[string]string{"clean": clean, "broken": string(broken)} {
		doc, err := incremental.Open(json.Language, src)
		require.NoError(t, err)
		require.Equal(t, name == "broken", doc.Root().HasErrors())
		var most parser.Work
		for _, index := range []int{0, 1, 15, 16, 4095, 4096, count / 2, 777_777, count - 2, count - 1} {
			at := 1 + index*len(element)
			remove := splice(at, len(element), "")
			if index == count-1 {
				remove = splice(at-2, len(element), "")
			}
			for _, e := range []syntax.Edit{splice(at, 1, "7"), splice(at, 0, "5, "), remove} {
				change, err := doc.Edit(e)
				require.NoError(t, err)
				assertLocal(t, change, fmt.Sprint(name, e))
				assert.Equal(t, e.Text, doc.Root().Slice(syntax.Span{Start: e.Span.Start, End: e.Span.Start + len(e.Text)}))
				most = parser.Work{Relexed: max(most.Relexed, change.Relexed), Visited: max(most.Visited, change.Visited), Built: max(most.Built, change.Built)}
				doc.Undo()
			}
		}
		t.Logf("%s: at most %d bytes re-lexed, %d nodes visited, %d built", name, most.Relexed, most.Visited, most.Built)
	}
}

// leafDepths returns how many chunks lie between a list and its leaves, at least
// and at most, and how many leaves it has.
func leafDepths(list *stored.Node) (least, most, leaves int) {
	if !list.Part(0).IsChunk() {
		return 0, 0, 1
	}
	least = 100
	for i := range list.NumParts() {
		a, b, n := leafDepths(list.Part(i))
		least, most, leaves = min(least, a+1), max(most, b+1), leaves+n
	}
	return least, most, leaves
}

func TestInsertionsAtOnePlaceKeepTheListBalanced(t *testing.T) {
	const count = 100_000
	doc, err := incremental.Open(json.Language, "[1,2]")
	require.NoError(t, err)
	var change incremental.Change
	for range count {
		change, err = doc.Edit(splice(3, 0, "0,"))
		require.NoError(t, err)
	}
	assertLocal(t, change, "the last insertion")
	least, most, leaves := leafDepths((*stored.Node)(doc.Root().Field("value").Field("elements").Green()))
	assert.Equal(t, least, most)
	assert.LessOrEqual(t, most, 5)
	assert.LessOrEqual(t, leaves, count/8)
	assert.Equal(t, "[1,"+strings.Repeat("0,", count)+"2]", doc.Root().FullText())
}

func TestEditInLongRunsIsLocal(t *testing.T) {
	for name, src := range map[string]string{
		"leading trivia":  "[" + strings.Repeat("\n// c", 50_000) + "\n1]",
		"trailing trivia": "[" + strings.Repeat(" /**/", 50_000) + "1]",
		"skipped tokens":  "[" + strings.Repeat("  :  ", 50_000) + "1]",
		"after the value": "1" + strings.Repeat("  ]  ", 50_000),
	} {
		change := hollytest.Edit(t, json.JSONC, src, splice(len(src)/10*5+1, 0, " "))
		assert.Less(t, change.Relexed, 600, name)
		assert.Less(t, change.Visited, 2000, name)
		assert.Less(t, change.Built, 100, name)
	}
}

func TestOpeningABracketReusesWhatFollows(t *testing.T) {
	src := "[" + strings.Repeat(`{"a": 1}, `, 20_000) + "0]"
	assertLocal(t, hollytest.Edit(t, json.Language, src, splice(100_001, 0, "[")), "an unclosed bracket")
}

func TestHugeNeighbourIsNotRelexed(t *testing.T) {
	src := `{"` + strings.Repeat("x", 1<<20) + `":     12345678}`
	assertLocal(t, hollytest.Edit(t, json.Language, src, splice(len(src)-2, 1, "9")), "after a long string")
}

func TestVersionsShareTheirMemory(t *testing.T) {
	var text strings.Builder
	text.WriteString("[\n")
	for i := range 60_000 {
		fmt.Fprintf(&text, "{\"id\": %d, \"tag\": \"t%d\"},\n", i, i)
	}
	src := text.String() + "0]"

	empty := liveHeap()
	doc, err := incremental.Open(json.Language, src)
	require.NoError(t, err)
	opened := liveHeap()
	const edits = 1000
	for i := range edits {
		from := i * (len(src) / edits)
		_, err := doc.Edit(splice(from+strings.Index(src[from:], `"t`)+1, 1, "u"))
		require.NoError(t, err)
	}
	tree, version := float64(opened-empty)/float64(len(src)), (liveHeap()-opened)/edits
	t.Logf("the tree takes %.1f times the text, and a version %d bytes", tree, version)
	assert.Less(t, tree, 12.0)
	assert.Less(t, version, 4<<10)

	before := doc.Root()
	_, err = doc.Edit(splice(5, 0, ""))
	require.NoError(t, err)
	assert.Same(t, before.Green(), doc.Root().Green())
}

func TestBadEditsChangeNothing(t *testing.T) {
	doc, err := incremental.Open(json.Language, "[1, 2]")
	require.NoError(t, err)
	before := doc.Root()
	for _, c := range []struct {
		want  error
		edits []syntax.Edit
	}{
		{syntax.ErrOutOfRange, []syntax.Edit{splice(0, 1, ""), splice(6, 1, "")}},
		{syntax.ErrOutOfRange, []syntax.Edit{splice(-1, 1, "")}},
		{syntax.ErrOutOfRange, []syntax.Edit{splice(3, -1, "")}},
		{syntax.ErrOverlap, []syntax.Edit{splice(1, 3, ""), splice(2, 0, "x")}},
	} {
		_, err := doc.Edit(c.edits...)
		assert.ErrorIs(t, err, c.want)
		assert.True(t, doc.Root().Is(before))
	}
}
