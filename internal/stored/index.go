package stored

import (
	"slices"
	"sync"

	"github.com/holly-syntax/holly/internal/region"
)

// A token can be as long as a file: embedded data, or a comment that is not yet
// closed. So that a position inside one costs no more than elsewhere, a token of
// more than maxUnindexed bytes has an index: a balanced tree over the same text,
// cut between characters into blocks.
const (
	maxUnindexed = 4 << 10
	blockBytes   = 1 << 10
)

// lazyIndex returns a function that builds the index of text at its first call.
func lazyIndex(text string) func() *Node {
	return sync.OnceValue(func() *Node {
		arena := ArenaIn(region.New(text)) // which copies no text
		var level []*Node
		for rest := text; rest != ""; {
			size := len(rest)
			if size > blockBytes {
				size = runeStart(rest, blockBytes)
			}
			level, rest = append(level, arena.Token(&Token{Text: rest[:size]})), rest[size:]
		}
		for len(level) > 1 {
			var above []*Node
			for parts := range slices.Chunk(level, maxFan) {
				above = append(above, arena.Branch(Branch{}, parts))
			}
			level = above
		}
		return level[0]
	})
}
