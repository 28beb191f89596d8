package red_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func rootOf(t *testing.T, src string) red.Node {
	t.Helper()
	root, err := json.JSONC.Parse(src)
	require.NoError(t, err)
	return root
}

func TestWalksGiveTheNodesOfACursor(t *testing.T) {
	deep := strings.Repeat(`{"a": [`, 40) + "1 2" + strings.Repeat("]}", 40)
	root := rootOf(t, "["+strings.Repeat(`{"a": [], "b": }, : `, 300)+deep+", 3]")
	for _, start := range []red.Node{root, root.FirstChild(), root.FirstToken(), {}} {
		var want []red.Node
		for c := start.Cursor(); c.Next(); {
			want = append(want, c.Node())
		}
		assert.True(t, slices.EqualFunc(want, slices.Collect(start.Descendants()), red.Node.Is))
		want = slices.DeleteFunc(want, func(n red.Node) bool { return !n.IsToken() })
		assert.True(t, slices.EqualFunc(want, slices.Collect(start.Tokens()), red.Node.Is))
	}
}

func TestANodeFromAWalkKeepsLittleAlive(t *testing.T) {
	liveHeap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	root := rootOf(t, "["+strings.Repeat(`[[1], [2], {"a": [3]}],`, 20_000)+"]")
	before := liveHeap()
	var last red.Node
	for n := range root.Descendants() {
		if n.Kind() == json.KindNumber {
			last = n
		}
	}
	assert.Less(t, liveHeap()-before, 64<<10)
	assert.Equal(t, "[3]", last.Parent().Parent().Text())
}

func TestElementsByIndexAreThoseInOrder(t *testing.T) {
	for _, src := range []string{"[]", `[1, "a", 2,]`, "[" + strings.Repeat(`1, "a" : , , 2,`, 50) + "]"} {
		list := rootOf(t, src).Field("value").Field("elements")
		for _, without := range []syntax.Kind{syntax.None, json.KindString} {
			want := slices.DeleteFunc(slices.Collect(list.Elements()), func(n red.Node) bool { return n.Kind() == without })
			for i, n := range slices.Concat([]red.Node{{}}, want, []red.Node{{}}) {
				got, count := list.Element(i-1, func(k syntax.Kind) bool { return k != without })
				assert.True(t, n.Is(got), "%d of %s", i-1, src)
				assert.Len(t, want, count)
			}
		}
	}
}

func TestAnElementByIndexReadsNoOthers(t *testing.T) {
	const length = 10_000
	list, asked := rootOf(t, "["+strings.Repeat("1,", length)+"]").Field("value").Field("elements"), 0
	for i := range length {
		element, _ := list.Element(i, func(syntax.Kind) bool {
			asked++
			return true
		})
		require.Equal(t, 1+2*i, element.Span().Start)
	}
	assert.Equal(t, length, asked)
}
