package stored

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/syntax"
)

func TestPositionsInAHugeTokenAreThoseOfItsPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var pieces []*Node
	texts := []string{"\r", "\n", "\r\n", "ab", "é", "🌵🌵", "\xf0\x9f!", "\x80"}
	for range 12_000 {
		pieces = append(pieces, token(texts[random.IntN(len(texts))]))
	}
	want := new(Arena).Branch(Branch{Kind: listKind}, pieces)
	got := token(want.Text())
	for block := range want.Width() / blockBytes {
		for offset := max(block*blockBytes-30, 0); offset < block*blockBytes+5; offset++ {
			enc := syntax.Encoding(offset % 3)
			position := want.Position(offset, enc)
			require.Equal(t, position, got.Position(offset, enc))
			require.Equal(t, want.Offset(position, enc), got.Offset(position, enc))
		}
	}
}

func TestPositionInAHugeTokenReadsOneBlock(t *testing.T) {
	for _, unit := range []string{"a", "é\n"} {
		n := token(strings.Repeat(unit, 100_000))
		_, text := n.seek(syntax.UTF8, func(p prefix) bool { return p.bytes > 90_000 })
		assert.LessOrEqual(t, len(text), blockBytes)
	}
}
