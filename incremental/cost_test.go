package incremental_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

// records returns a JSON array of objects, about 60 bytes to each.
func records(n int) string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(`  {"id": %d, "name": "user%d", "tags": ["a", "b"]}`, i, i)
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]\n"
}

// typeInName types a letter into the name on a line of records.
func typeInName(t *testing.T, doc *incremental.Document, line int) incremental.Change {
	span := doc.Root().Line(line)
	at := span.Start + strings.Index(doc.Root().Slice(span), "user") + len("user")
	return replace(t, doc, at, at, "x")
}

func liveHeap() int {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestKeystrokeAndUndoStepHardlyGrowWithTheText(t *testing.T) {
	const keys, small = 500, 2600
	measure := func(n int) (work, kept int) {
		doc := open(t, json.Language, records(n))
		before := liveHeap()
		for i := range keys {
			change := typeInName(t, doc, 1+i*7919%n)
			work += change.Visited + change.Built + change.Reused + change.Relexed
		}
		kept = liveHeap() - before
		t.Logf("%d bytes: work %d and %d bytes kept for a keystroke", doc.Root().FullSpan().End, work/keys, kept/keys)
		return work / keys, kept / keys
	}
	smallWork, _ := measure(small)
	largeWork, kept := measure(100 * small) // over 15 MB
	assert.LessOrEqual(t, largeWork, 3*smallWork)
	assert.LessOrEqual(t, kept, 8000)
}

func TestRepaintReadsOnlyWhatChanged(t *testing.T) {
	allocations := func(n int) float64 {
		change := typeInName(t, open(t, json.Language, records(n)), n/2)
		return testing.AllocsPerRun(1, func() { change.Repaint() })
	}
	assert.LessOrEqual(t, allocations(20_000), 2*allocations(200))
}

func TestMarksCostLogarithmicSteps(t *testing.T) {
	const keys = 200
	src := records(500)
	for name, place := range map[string]func(i, n int) int{
		"spread":          func(i, n int) int { return i * len(src) / n },
		"all at the keys": func(int, int) int { return len(src) / 2 },
	} {
		steps := func(n int) int {
			doc := open(t, json.Language, src)
			for i := range n {
				doc.Mark(place(i, n), incremental.Bias(i%2))
			}
			before := doc.MarkSteps()
			for at := len(src) / 2; at > len(src)/2-keys; at-- {
				replace(t, doc, at-1, at, "")
			}
			for i := range keys {
				replace(t, doc, len(src)/2-keys+i, len(src)/2-keys+i, "1")
			}
			undoAll(doc)
			return (doc.MarkSteps() - before) / (4 * keys)
		}
		few, many := steps(100), steps(10_000)
		t.Logf("%s: %d steps with 100 marks, %d with 10,000", name, few, many)
		assert.Less(t, many, 200, name) // log n is 13, and dense marks get collapsed
	}
}

// The long run is HOLLY_STEPS=1000000.
func TestBoundedHistoryKeepsTheHeapFlat(t *testing.T) {
	steps := testenv.Steps(t, 40_000)
	src := records(200)
	doc := open(t, json.Language, src)
	doc.SetHistoryLimit(100)
	random := rand.New(rand.NewPCG(1, 2))
	cursor := doc.Mark(0, incremental.Left)
	run := func(steps int) int {
		for range steps {
			line := doc.Root().Line(1 + random.IntN(200))
			id := doc.Root().TokenAt(line.Start + len(`  {"id": `))
			handle := doc.Handle(id)
			cursor.Move(id.Span().Start + 1)
			_, err := doc.Edit(syntax.Edit{Span: id.Span(), Text: fmt.Sprint(random.IntN(1e9))})
			assert.NoError(t, err)
			handle.Remove()
			if random.IntN(3) == 0 {
				doc.Undo() // the next edit abandons this one
			}
		}
		return liveHeap()
	}
	warm := run(steps / 2)
	end := run(steps / 2)
	t.Logf("%d bytes after %d edits, %d after %d", warm, steps/2, end, steps)
	assert.Less(t, end-warm, 100_000)
	runtime.KeepAlive(doc)
}

func TestUndoOfManyEditsInADeepTreeIsLinear(t *testing.T) {
	allocated := func(depth int) uint64 {
		src := strings.Repeat("[1,", depth) + "1" + strings.Repeat("]", depth)
		doc := open(t, json.Language, src)
		edits := make([]syntax.Edit, depth)
		for i := range edits {
			edits[i] = splice(3*i+1, 1, "2")
		}
		_, err := doc.Edit(edits...)
		require.NoError(t, err)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		change, _ := doc.Undo()
		runtime.ReadMemStats(&after)
		require.Equal(t, splice(3*depth-2, 1, "1"), change.Edits[depth-1])
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(2000), 25*allocated(200))
}

func TestATinyDocumentAllocatesLittle(t *testing.T) {
	const src, runs = `{"name": "holly", "port": 8080, "tags": ["a", "b"]}`, 100
	root := open(t, json.Language, src).Root()
	for name, work := range map[string]func(){
		"Open":    func() { _, _ = incremental.Open(json.Language, src) },
		"Reparse": func() { _, _ = incremental.Reparse(json.Language, root, splice(11, 0, "x")) },
	} {
		least := math.MaxInt // a pool may drop the parser
		for range runs {
			least = min(least, allocatedBy(work))
		}
		assert.Less(t, least, 8000, name)
	}
}
