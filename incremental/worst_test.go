package incremental_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// typeAndUndo types letters at a place, and returns what each keeps for undo. Undoing them must give back the tree.
func typeAndUndo(t *testing.T, doc *incremental.Document, at int, check func(incremental.Change)) (kept int) {
	const keys = 12
	replace(t, doc, at, at, "x") // the history always keeps its first tree
	text := doc.Root().FullText()
	before := liveHeap()
	for range keys {
		check(replace(t, doc, at, at, "x"))
	}
	kept = (liveHeap() - before) / keys
	for range keys {
		doc.Undo()
	}
	fresh, err := doc.Language().Parse(text)
	require.NoError(t, err)
	require.True(t, fresh.Equal(doc.Root()))
	return kept
}

func TestAKeyInAnUnclosedCommentCopiesAndLexesItOnceAndKeepsLittle(t *testing.T) {
	const head = "package p\nfunc f() {\n\tg("
	rest := ")\n" + strings.Repeat("\tg(1, 2)\n", 100_000) + "}\n"
	for _, opening := range []string{"/*", "`"} {
		doc := open(t, golang.Language, head+rest)
		replace(t, doc, len(head), len(head), opening)
		at := len(head) + len(opening)
		kept := typeAndUndo(t, doc, at, func(change incremental.Change) {
			assert.InDelta(t, len(rest), change.Relexed, 8<<10)
			assert.Less(t, change.Built+change.Visited, 400)
		})
		assert.Less(t, kept, 2<<10, opening)
		assert.Less(t, allocatedBy(func() { replace(t, doc, at, at, "x") }), len(rest)+64<<10)
	}
}

func TestAKeyBeforeALongSkippedRunReadsLittleOfIt(t *testing.T) {
	const head = "package p\nvar table = [][]int{first"
	doc := open(t, golang.Language, head+strings.Repeat(", {1, f(2)}", 100_000)+"}\n")
	replace(t, doc, len(head), len(head), "\n")
	typeAndUndo(t, doc, len(head)-1, func(change incremental.Change) {
		assert.Less(t, change.Relexed+change.Built+change.Visited, 5000)
	})
	assert.True(t, doc.Root().HasErrors())
}

func TestALongTokenIsLexedOnce(t *testing.T) {
	const size = 1 << 20
	doc := open(t, json.Language, `[1, "`+strings.Repeat("a", size)+`", 2]`)
	for _, at := range []int{6, size / 2, size} {
		assert.InDelta(t, size, replace(t, doc, at, at, "x").Relexed, 8<<10)
	}
}

func TestAKeyInALongChainIsOneFreshParse(t *testing.T) {
	src := "first" + strings.Repeat(".add(1)", 50_000) + ".last()"
	for _, at := range []int{2, len(src) - 4} {
		doc := open(t, javascript.Language, src)
		kept := typeAndUndo(t, doc, at, func(change incremental.Change) {
			assert.Equal(t, doc.Root().FullSpan().End, change.Relexed)
			assert.Zero(t, change.Visited)
			var spans []syntax.Span
			assert.Less(t, allocatedBy(func() { spans = change.Repaint() }), 8<<10)
			assert.Equal(t, []syntax.Span{{Start: at, End: at + 1}}, spans)
		})
		assert.Less(t, kept, 2<<10)
	}
}

func TestAReparseThatReusesLittleGivesUpEarly(t *testing.T) {
	src := records(10_000)
	doc := open(t, json.JSONC, "/*"+src)
	change := replace(t, doc, 0, len("/*"), "")
	assert.Less(t, change.Relexed, len(src)+len(src)/4)
	assert.False(t, doc.Root().HasErrors())
	assert.Less(t, typeInName(t, doc, 5000).Built, 50, "the next edit reuses the new tree")
}

func TestUndoOfTheFirstHeavyStepIsFree(t *testing.T) {
	doc := open(t, json.JSONC, records(10_000))
	typeInName(t, doc, 1)
	before := doc.Root().Green()
	replace(t, doc, 0, 0, "/*")
	replace(t, doc, 2, 2, "x")
	doc.Undo()
	change, _ := doc.Undo()
	assert.Zero(t, change.Work)
	assert.Same(t, before, doc.Root().Green())
}

func TestDeletingNearlyAllOfATextFreesItsTree(t *testing.T) {
	before := liveHeap()
	doc := open(t, json.Language, records(30_000))
	doc.SetHistoryLimit(0)
	_, err := doc.SetText("[\n" + `  {"id": 0}` + "\n]\n")
	require.NoError(t, err)
	assert.Less(t, liveHeap()-before, 1<<20)
	runtime.KeepAlive(doc)
}
