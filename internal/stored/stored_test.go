package stored

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/region"
	"github.com/holly-syntax/holly/syntax"
)

const (
	wordKind = syntax.FirstKind + iota
	spaceKind
	listKind
)

func token(text string) *Node { return new(Arena).Token(&Token{Kind: wordKind, Text: text}) }

func branch(parts ...*Node) *Node { return new(Arena).Branch(Branch{Kind: listKind}, parts) }

func leaf(parts ...*Node) *Node {
	return new(Arena).Branch((&Context{Unit: 1}).Branch(ChunkKind), parts)
}

func Example() {
	var arena Arena
	word := Token{Kind: wordKind, Text: "ho ", Trailing: 1}
	word.Trivia.Add(spaceKind, 1)
	ho := arena.Token(&word)

	// A node has no parent and no offset, so it can stand in several places.
	list := arena.Branch(Branch{Kind: listKind}, []*Node{ho, ho, ho})
	fmt.Printf("%q %d\n", list.Text(), list.Child(2).Offset)
	// Output: "ho ho ho " 6
}

func TestNodeIsSmall(t *testing.T) { assert.LessOrEqual(t, int(unsafe.Sizeof(Node{})), 32) }

func TestTriviaComesBack(t *testing.T) {
	for _, widths := range [][]int{{}, {1}, {1, 2, 3, 255}, {1, 1, 1, 1, 1}, {256}, {1, 70000, 2}} {
		for _, kind := range []syntax.Kind{spaceKind, 255, 256} {
			tok, want := Token{Kind: wordKind}, []Piece(nil)
			for i, width := range widths {
				if i == 1 {
					tok.Text += "x"
				}
				want = append(want, Piece{kind, len(tok.Text), strings.Repeat(" ", width)})
				tok.Text += want[i].Text
				tok.Trivia.Add(kind, width)
				if i == 0 {
					tok.Leading = width
				} else {
					tok.Trailing += width
				}
			}
			n := new(Arena).Token(&tok)
			assert.Equal(t, want, slices.Collect(n.Trivia()))
			assert.True(t, tok.Matches(n))
		}
	}
}

func TestEveryFieldIsPartOfATokensIdentity(t *testing.T) {
	changes := []func(*Token){
		func(*Token) {},
		func(t *Token) { t.Kind++ },
		func(t *Token) { t.Relabelled = true },
		func(t *Token) { t.Text = "abd" },
		func(t *Token) { t.Leading = 1; t.Trivia.Add(spaceKind, 1) },
		func(t *Token) { t.Leading = 1; t.Trivia.Add(listKind, 1) },
		func(t *Token) { t.Trailing = 1; t.Trivia.Add(spaceKind, 1) },
		func(t *Token) { t.Lookahead = 9 },
		func(t *Token) { t.Lookahead = 10 },
		func(t *Token) { t.State.Mode = 1 },
		func(t *Token) { t.State.Flags = 1 },
		func(t *Token) { t.State.Stack = t.State.Stack.Push(syntax.Frame{}) },
		func(t *Token) { t.Diagnostics = []syntax.Diagnostic{{Message: "a"}} },
		func(t *Token) { t.Diagnostics = []syntax.Diagnostic{{Message: "b"}} },
	}
	variant := func(i int) *Token {
		tok := &Token{Kind: wordKind, Text: "abc"}
		changes[i](tok)
		return tok
	}
	for i := range changes {
		for j := range changes {
			assert.Equal(t, i == j, variant(i).Matches(new(Arena).Token(variant(j))), "%d and %d", i, j)
		}
	}
}

func TestContextComesBack(t *testing.T) {
	set := Recovery{Kinds: syntax.SetOf(wordKind)}
	for _, c := range []Context{
		{Unit: 1},
		{
			Unit: MaxUnit, Flags: 0xffff, Enter: 15, Isolated: true, Leave: 63, Depth: ExactDepth + 64*depthStep, Layout: 255, Tokens: Unbounded,
			Height: 15, Whole: true, Recovery: &set,
		},
		{Unit: 5, Flags: 2, Enter: 8, Leave: 32, Depth: ExactDepth, Layout: 4, Tokens: 3, Height: 2},
	} {
		assert.Equal(t, c, new(Arena).Branch(c.Branch(listKind), nil).Context())
	}
}

func TestLookaheadOfABranch(t *testing.T) {
	far := new(Arena).Token(&Token{Kind: wordKind, Text: "a", Lookahead: 20})
	assert.Equal(t, 15, branch(far, nil, token("12345")).Lookahead())
	assert.Equal(t, minLookahead, branch(far, token(strings.Repeat("x", 30))).Lookahead())
}

func TestMorePartsThanFitInLine(t *testing.T) {
	n := branch(slices.Repeat([]*Node{token("a")}, 70_000)...)
	assert.Equal(t, 70_000, n.NumChildren())
	assert.Equal(t, 69_999, n.Child(69_999).Offset)
}

func TestEqualIgnoresOnlyChunks(t *testing.T) {
	a, b, c := token("a"), token("b"), token("c")
	note := func(message string) *Node { return new(Arena).Note(Note{Message: message}) }
	assert.True(t, Equal(branch(leaf(a), leaf(b, c)), branch(leaf(leaf(token("a"), b)), c)))
	distinct := []*Node{
		nil, a, branch(), branch(nil), branch(a, b), branch(a, c), branch(a, nil, b), branch(a, b, nil),
		branch(branch(a), b), branch(branch(a, b)), branch(token("ab")),
		branch(a, b, note("x")), branch(a, b, note("y")),
	}
	for i, x := range distinct {
		for j, y := range distinct {
			assert.Equal(t, i == j, Equal(x, y), "%d and %d", i, j)
		}
	}
}

// checkBalance fails unless the chunks below n keep the invariant of a B-tree.
func checkBalance(t *testing.T, n *Node, root bool) {
	if n.packedContext().height() == 0 {
		return
	}
	require.True(t, n.NumParts() <= maxFan && (root || n.NumParts() >= minFan), "%d parts", n.NumParts())
	for _, part := range n.parts() {
		require.Equal(t, n.packedContext().height()-1, part.packedContext().height())
		checkBalance(t, part, false)
	}
}

// covering returns the largest chunks of n that lie within span.
func covering(n *Node, span syntax.Span) (chunks []*Node) {
	n.walk(func(n *Node, offset int) (enter, more bool) {
		if span.Contains(syntax.Span{Start: offset, End: offset + n.Width()}) {
			chunks = append(chunks, n)
			return false, true
		}
		return n.packedContext().height() > 0, true
	})
	return chunks
}

func TestJoinKeepsOrderAndBalance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list, text := new(Arena).Join(listKind, []*Node{leaf(token("."))}, false), "."
	for range 400 {
		start := random.IntN(len(text) + 1)
		end := start + random.IntN(min(len(text)-start, 1<<random.IntN(12))+1)
		chunks, added := covering(list, syntax.Span{End: start}), ""
		for range 1 + random.IntN(1<<random.IntN(9)) {
			added += string(rune('a' + random.IntN(26)))
			chunks = append(chunks, leaf(token(added[len(added)-1:])))
		}
		var arena Arena
		list = arena.Join(listKind, append(chunks, covering(list, syntax.Span{Start: end, End: len(text)})...), false)
		text = text[:start] + added + text[end:]

		require.Equal(t, text, list.Text())
		require.Equal(t, len(text), list.NumChildren())
		require.Less(t, arena.Built, 20+len(added)/minFan)
		checkBalance(t, list, true)
	}
}

func TestPositionsAgreeWithAString(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alphabet := []string{"a", "bcdefgh", "\r", "\n", "\r\n", "é", "🌵", "\xff", "\u2028", "\t"}
	for range 150 {
		var nodes []*Node
		for range random.IntN(12) {
			text := ""
			for range random.IntN(6) {
				text += alphabet[random.IntN(len(alphabet))]
			}
			nodes = append(nodes, token(text))
			if random.IntN(3) == 0 {
				from := random.IntN(len(nodes))
				nodes = append(nodes[:from:from], branch(nodes[from:]...), nil)
			}
		}
		for _, enc := range []syntax.Encoding{syntax.UTF8, syntax.UTF16, syntax.UTF32} {
			checkPositions(t, branch(nodes...), enc)
		}
	}
}

func checkPositions(t *testing.T, n *Node, enc syntax.Encoding) {
	text, line, start := n.Text(), 0, 0
	for i := 0; i <= len(text); {
		pos := syntax.Position{Line: line, Column: enc.Len(text[start:i])}
		require.Equal(t, pos, n.Position(i, enc), "%q at %d", text, i)
		require.Equal(t, i, n.Offset(pos, enc), "%q at %v", text, pos)
		r, size := utf8.DecodeRuneInString(text[i:])
		if r != '\r' && r != '\n' && size > 0 {
			i += size
			continue
		}
		require.Equal(t, syntax.Span{Start: start, End: i}, n.Line(line))
		require.Equal(t, i, n.Offset(syntax.Position{Line: line, Column: 999}, enc))
		if strings.HasPrefix(text[i:], "\r\n") {
			i++
			require.Equal(t, line, n.Position(i, enc).Line)
		}
		i++
		line, start = line+1, i
	}
	require.Equal(t, line-1, n.LineBreaks())
	require.Equal(t, len(text), n.Offset(syntax.Position{Line: line}, enc))
}

func TestARegionKeepsACopyOfTextFromElsewhere(t *testing.T) {
	for _, size := range []int{20, 5 * region.MaxSize} {
		arena, text := ArenaIn(region.New("source")), strings.Repeat("x", size)
		n := arena.Token(&Token{Kind: wordKind, Text: text})
		assert.NotSame(t, unsafe.StringData(text), unsafe.StringData(n.Text()))
		copied := weak.Make(unsafe.StringData(n.Text()))
		runtime.GC()
		require.NotNil(t, copied.Value())
		assert.Equal(t, text, n.Text())
	}
}
