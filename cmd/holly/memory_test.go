package main

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

// allocated returns the bytes that a run allocates, garbage included.
func allocated(t *testing.T, src string, args ...string) float64 {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.Zero(t, run(append(args, "-"), strings.NewReader(src), io.Discard, io.Discard))
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestBytesAllocatedForEachByteOfAnAwkwardInput(t *testing.T) {
	toyc := "--grammar=" + testenv.Root() + "/examples/toyc/toyc.holly"
	for _, c := range []struct {
		recipe string // a head, a unit that is repeated, and a tail
		args   []string
		most   float64 // above what it takes, also with the race detector
	}{
		{"[…1,…1]", []string{"fmt", "--lang=json"}, 50},
		{"{a(b:[…1 …])}", []string{"fmt", "--lang=graphql"}, 50},
		{"int a = f…(1)…;", []string{"fmt", toyc}, 420},
		{"package p; var _ = …1+…1", []string{"search", "--lang=go", "$A + 1"}, 600},
		{"package p; var _ = …1+…1", []string{"rewrite", "--lang=go", "$A + 1", "$A - 2"}, 1400},
		{"[…1,…2]", []string{"rewrite", "--lang=json", "[$$$A, 1, $$$B, 1, $$$C, 2]", "[$$$C, $$$B, $$$A]"}, 200},
	} {
		const size = 40_000
		parts := strings.Split(c.recipe, "…")
		cost := func(size int) float64 {
			return allocated(t, parts[0]+strings.Repeat(parts[1], size/len(parts[1]))+parts[2], c.args...)
		}
		cost(100) // what is made once is made now
		assert.Less(t, (cost(2*size)-cost(size))/size, c.most, "%s: %v", c.recipe, c.args)
	}
}

// A meter notes the longest write.
type meter struct{ total, longest int }

func (m *meter) Write(p []byte) (int, error) {
	m.total, m.longest = m.total+len(p), max(m.longest, len(p))
	return len(p), nil
}

func TestManyResultsArePrintedInPartsAndInOrder(t *testing.T) {
	list := "[" + strings.Repeat("1,", 50_000) + "1]"
	inFolder(t, map[string]string{"a.json": list, "b.json": list, "c.json": "1"})
	var m meter
	require.Zero(t, run([]string{"search", "1", "."}, nil, &m, io.Discard))
	assert.Less(t, m.longest, m.total/4)

	out := holly("", "search", "1", ".").stdout
	assert.Equal(t, 100_003, strings.Count(out, "\n"))
	assert.Less(t, strings.LastIndex(out, "a.json"), strings.Index(out, "b.json"))
	assert.True(t, strings.HasSuffix(out, "b.json:1:100002: 1\nc.json:1:1: 1\n"))

	assert.Zero(t, run([]string{"search", "1", "."}, nil, closedPipe{}, io.Discard))
}
