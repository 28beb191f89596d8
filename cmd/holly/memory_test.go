package main

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/syntax"
)

// allocated returns the bytes that a job allocates, garbage included.
func allocated(job func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// expand returns about so many bytes from a recipe: a head, a unit that is repeated,
// and a tail, with "…" between them.
func expand(recipe string, size int) string {
	parts := strings.Split(recipe, "…")
	return parts[0] + strings.Repeat(parts[1], size/len(parts[1])) + parts[2]
}

// awkwardShapes holds recipes by language.
var awkwardShapes = map[string][]string{
	"json": {
		"…[…", "…]…", `…{"a":…`, "…[{…]", "…/* …", `…"\…`, "[…1 @ …]", "[…a=…]", `{…"a",…]`, `"…é…"`, "[…1,…1]", "…// a\n…1",
	},
	"graphql": {
		"…{a…", "…}…", "{a(b:…[…", "{a(b:…[{…)}", `…""" \…`, "{…a:@ …}", `"…é…" scalar a`, "{…a(b:1) …}",
	},
	"go": {
		"package p; var _ = …(…", "package p; …}…", "package p; func f() {…[({…]", "package p; …/* …", "package p; var _ = …'\\…",
		"package p; var _ = …!…1", "package p; var _ = …1+…1", "package p; var _ = a….b…", "package p; func f() {…if a {} else …{}}",
		"package p; func f() {…a b # …}", "package p; var _ = `…é…`",
	},
	"python": {"…(…", "…)…", "…([…)", `…f"{…`, "…if a:\n b\n…"},
}

// Four times the text allocates about four times as much, where a square would be 16.
func TestAwkwardShapesCostNoMoreThanTheirSize(t *testing.T) {
	for name, shapes := range awkwardShapes {
		language := lang.All().Named(name)
		command := func(args ...string) func(string) {
			return func(src string) {
				assert.Less(t, run(append(args, "--lang", name, "-"), strings.NewReader(src), io.Discard, io.Discard), 2)
			}
		}
		jobs := map[string]func(string){"check": command("check"), "search": command("search", "1"), "edit": func(src string) {
			doc, err := incremental.Open(language.Parser, src)
			require.NoError(t, err)
			_, err = doc.Edit(syntax.Edit{Span: syntax.Span{Start: len(src) / 2, End: len(src) / 2}, Text: `"`})
			require.NoError(t, err)
		}}
		if language.Formatter != nil {
			jobs["fmt"] = command("fmt")
		}
		for _, shape := range shapes {
			for verb, job := range jobs {
				cost := func(size int) float64 { return allocated(func() { job(expand(shape, size)) }) }
				assert.Less(t, cost(100_000), 8*cost(25_000), "%s %s %q", verb, name, shape)
			}
		}
	}
}

func TestBytesAllocatedForEachByteOfAnAwkwardInput(t *testing.T) {
	toyc := "--grammar=" + testenv.Root() + "/examples/toyc/toyc.holly"
	for _, c := range []struct {
		recipe string
		args   []string
		most   float64 // above what it takes, also with the race detector
	}{
		{"[…1,…1]", []string{"fmt", "--lang=json"}, 50},
		{"{a(b:[…1 …])}", []string{"fmt", "--lang=graphql"}, 50},
		{"int a = f…(1)…;", []string{"fmt", toyc}, 420},
		{"package p; var _ = …1+…1", []string{"search", "--lang=go", "$A + 1"}, 600},
		{"package p; var _ = …1+…1", []string{"rewrite", "--lang=go", "$A + 1", "$A - 2"}, 1600},
		{"[…1,…2]", []string{"rewrite", "--lang=json", "[$$$A, 1, $$$B, 1, $$$C, 2]", "[$$$C, $$$B, $$$A]"}, 200},
	} {
		const size = 40_000
		cost := func(size int) float64 {
			src := strings.NewReader(expand(c.recipe, size))
			return allocated(func() { require.Zero(t, run(append(c.args, "-"), src, io.Discard, io.Discard)) })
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
