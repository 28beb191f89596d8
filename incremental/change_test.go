package incremental_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func TestRepaint(t *testing.T) {
	for _, c := range []struct {
		src  string
		edit syntax.Edit
		want []string
	}{
		{`[1, "ab", 3]`, replacement(6, 6, "x"), []string{"x"}},
		{`[1, "ab", 3]`, replacement(6, 7, ""), []string{""}},
		{"[1, 2, 3 /**/, 4]", replacement(4, 4, "/*"), []string{"/*2, 3 "}},
		{`[tru, 1]`, replacement(4, 4, "e"), []string{"true"}},
		{"[1,\n2,\n3]", replacement(4, 4, "//"), []string{"//2,"}},
	} {
		doc := open(t, json.JSONC, c.src)
		change, err := doc.Edit(c.edit)
		require.NoError(t, err)
		var got []string
		for _, span := range change.Repaint() {
			got = append(got, doc.Root().Slice(span))
		}
		assert.Equal(t, c.want, got, c.src)
	}
}

// syntaxOf returns, for each byte, what Repaint compares.
func syntaxOf(root red.Node) []string {
	bytes := make([]string, root.FullSpan().End)
	fill := func(span syntax.Span, what string) {
		for i := span.Start; i < span.End; i++ {
			bytes[i] = what
		}
	}
	var paths []string
	for c := root.Cursor(); c.Next(); {
		paths = append(paths[:c.Depth()], c.Node().FieldName()+c.Node().KindName())
		if c.Green().IsToken() {
			fill(c.Span(), strings.Join(paths, " "))
		}
	}
	for piece := range root.TriviaIn(root.FullSpan()) {
		fill(piece.Span, fmt.Sprint(piece.Kind))
	}
	return bytes
}

func TestRepaintCoversEveryByteWhoseSyntaxChanged(t *testing.T) {
	requireRepaintCovers(t, strings.Repeat("// a long run of trivia\n", 100)+records(40), testenv.Steps(t, 400))
}

// Here many edits take a fresh parse, whose tree shares nothing with the last.
func TestRepaintOfRandomEditsInALongLine(t *testing.T) {
	requireRepaintCovers(t, "["+strings.Repeat(`{"k":["1",2]},`, 1200)+"]", testenv.Steps(t, 60))
}

func requireRepaintCovers(t *testing.T, src string, steps int) {
	random := rand.New(rand.NewPCG(3, 4))
	doc := open(t, json.JSONC, src)
	for range steps {
		before := syntaxOf(doc.Root())
		start := random.IntN(len(before) + 1)
		end, text := min(start+random.IntN(3), len(before)), fragments[random.IntN(len(fragments))]
		change := replace(t, doc, start, end, text)
		want, got := slices.Replace(before, start, end, make([]string, len(text))...), syntaxOf(doc.Root())
		last := -1
		for _, span := range change.Repaint() {
			require.Less(t, last, span.Start)
			copy(want[span.Start:span.End], got[span.Start:])
			last = span.End
		}
		require.True(t, slices.Equal(want, got), "%q at %d..%d", text, start, end)
		if random.IntN(5) > 0 {
			doc.Undo()
		}
	}
}
