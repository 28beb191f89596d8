package grammar_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser/grammar"
)

// An ordered is a piece with @try on all its choices. Its end is that of naive backtracking,
// which takes the first alternative that fits and never comes back to it, or else -1.
type ordered struct {
	piece
	end func(input string, start int) int
}

type tryingGrammar struct {
	randomGrammar
	ordered [randomRules]ordered

	// missed says that backtracking gave up a part which the rules allow there. Lookahead
	// may find that part, and then goes another way.
	missed bool
}

func (g *tryingGrammar) atom() ordered {
	if g.IntN(5) < 3 {
		c := alphabet[g.IntN(2)] // with two letters, lookahead seldom decides
		return ordered{token(c), func(input string, start int) int {
			if start < 0 || start == len(input) || input[start] != c {
				return -1
			}
			return start + 1
		}}
	}
	i := 1 + g.IntN(randomRules-1)
	return ordered{g.call(i), func(input string, start int) int {
		if start < 0 {
			return -1
		}
		return g.ordered[i].end(input, start)
	}}
}

func (g *tryingGrammar) piece(depth int) ordered {
	if depth == 0 {
		return g.atom()
	}
	a, b := g.piece(depth-1), g.piece(depth-1)
	both := then(a.piece, b.piece)
	inTurn := func(input string, start int) int {
		end := b.end(input, a.end(input, start))
		g.missed = g.missed || end < 0 && start >= 0 && both.ends(input, 1<<start) != 0
		return end
	}
	switch g.IntN(6) {
	case 0, 1:
		first := piece{"(" + both.text + ") @try", both.ends}
		c := g.piece(depth - 1)
		return ordered{or(first, c.piece), func(input string, start int) int {
			if end := inTurn(input, start); end >= 0 {
				return end
			}
			return c.end(input, start)
		}}
	case 2:
		return ordered{piece{maybe(both).text + " @try", maybe(both).ends}, func(input string, start int) int {
			return max(inTurn(input, start), start)
		}}
	case 3:
		return ordered{piece{"(" + both.text + ")* @try", many(both).ends}, func(input string, start int) int {
			for end := inTurn(input, start); end > start; end = inTurn(input, start) {
				start = end
			}
			return start
		}}
	default:
		return ordered{both, inTurn}
	}
}

// remembering returns a piece that works out the ends from each start of each input once.
func remembering(p piece) piece {
	last, known := "", map[int]uint{}
	return piece{p.text, func(input string, starts uint) (ends uint) {
		if input != last {
			last, known = input, map[int]uint{}
		}
		for start := range len(input) + 1 {
			if _, ok := known[start]; !ok && starts&(1<<start) != 0 {
				known[start] = p.ends(input, 1<<start)
			}
			if starts&(1<<start) != 0 {
				ends |= known[start]
			}
		}
		return ends
	}}
}

// Lookahead rules out only what could not lead to a whole file. So a parser accepts all that
// naive backtracking does, and nothing that its grammar does not allow.
func TestTriedChoicesAgreeWithNaiveRecognisers(t *testing.T) {
	all := []string{""}
	for i := 0; len(all[i]) < 9; i++ {
		all = append(all, all[i]+"a", all[i]+"b")
	}
	g := &tryingGrammar{randomGrammar: randomGrammar{Rand: rand.New(rand.NewPCG(7, 8))}}
	accepted, trying := 0, 0
	for trying < testenv.Steps(t, 60) {
		for i := range g.ordered {
			g.ordered[i] = g.piece(2)
			g.rules[i] = remembering(g.ordered[i].piece)
		}
		lang, err := grammar.Load(g.String(), grammar.Funcs{})
		if err != nil || !lang.Config().Rereads {
			continue
		}
		trying++
		sample := ""
		for _, input := range all {
			root := parse(t, lang.Language, input)
			g.missed = false
			must := g.ordered[0].end(input, 0) == len(input) && !g.missed
			may := g.rules[0].ends(input, 1)&(1<<len(input)) != 0
			if root.FullText() != input || must && root.HasErrors() || !may && !root.HasErrors() {
				require.Fail(t, fmt.Sprintf("%s\n%q must: %v, may: %v\n%s", g, input, must, may, root.Dump()))
			}
			if must {
				sample = input
				accepted++
			}
		}
		hollytest.RandomEdits(t, lang.Language, strings.Repeat(sample+" ", 3)+"ab", 40, 1)
	}
	require.Greater(t, accepted, 500)
}
