package stored

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/syntax"
)

// chainOf returns a tree that is as deep as it has tokens.
func chainOf(texts []string) (root *Node) {
	var arena Arena
	for _, text := range texts {
		root = arena.Branch(Branch{Kind: syntax.FirstKind}, []*Node{root, arena.Token(&Token{Text: text})})
	}
	return root
}

func TestAnIndexGivesThePositionsOfTheTree(t *testing.T) {
	pieces := []string{"a", "\n", "\r", "\r\n", "é", "🌵", "\xff", "\xf0\x9f ", syntax.ByteOrderMark, "b\rc\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		texts := make([]string, 1+random.IntN(12))
		for i := range texts {
			texts[i] = pieces[random.IntN(len(pieces))]
		}
		root, index := chainOf(texts), newLineIndex(strings.Join(texts, ""))
		assert.Equal(t, texts[0] == syntax.ByteOrderMark, index.hasMark)
		var indexed Locator
		indexed.index.Store(index)
		for line := -1; line <= len(index.lines); line++ {
			require.Equal(t, root.Line(line), indexed.Line(root, line), "%q, line %d", texts, line)
		}
		for offset := -1; offset <= root.Width()+1; offset++ {
			for _, enc := range []syntax.Encoding{syntax.UTF8, syntax.UTF16, syntax.UTF32} {
				require.Equal(t, root.Position(offset, enc), index.position(offset, enc), "%q at %d", texts, offset)
			}
		}
	}
}

func TestALocatorTakesLinearStepsInAChain(t *testing.T) {
	const links = 20_000
	var l Locator
	root := chainOf(strings.Split(strings.Repeat("a", links), ""))
	for offset := range links {
		require.Equal(t, offset, l.Position(root, offset, syntax.UTF8).Column)
	}
	assert.Less(t, l.steps.Load(), int64(10*links))
}

func TestALocatorIndexesNothingForAFewPositions(t *testing.T) {
	var l Locator
	root := chainOf([]string{strings.Repeat("a\n", 1<<20)})
	for offset := range 50 {
		l.Position(root, offset<<10, syntax.UTF8)
	}
	assert.Nil(t, l.index.Load())
}
