package grammar_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
)

const (
	alphabet    = "ab,()"
	randomRules = 5
)

// A piece is a part of a random rule: its text, and what that means by the
// definition of a context-free grammar. Given a set of offsets in the input, as
// bits, ends returns those at which the piece can end.
type piece struct {
	text string
	ends func(input string, starts uint) uint
}

type randomGrammar struct {
	*rand.Rand

	rules [randomRules]piece
}

func token(c byte) piece {
	return piece{`"` + string(c) + `"`, func(input string, starts uint) (ends uint) {
		for i := range len(input) {
			if input[i] == c {
				ends |= starts & (1 << i) << 1
			}
		}
		return ends
	}}
}

func then(a, b piece) piece {
	return piece{a.text + " " + b.text, func(input string, starts uint) uint { return b.ends(input, a.ends(input, starts)) }}
}

func or(a, b piece) piece {
	return piece{"(" + a.text + " | " + b.text + ")", func(input string, starts uint) uint { return a.ends(input, starts) | b.ends(input, starts) }}
}

func maybe(a piece) piece {
	return piece{"(" + a.text + ")?", func(input string, starts uint) uint { return starts | a.ends(input, starts) }}
}

func many(a piece) piece {
	return piece{a.text + "*", func(input string, starts uint) uint {
		for range len(input) {
			starts |= a.ends(input, starts)
		}
		return starts
	}}
}

func (g *randomGrammar) atom() piece {
	if g.IntN(5) < 3 {
		return token(alphabet[g.IntN(len(alphabet))])
	}
	return g.call(1 + g.IntN(randomRules-1))
}

func (g *randomGrammar) call(i int) piece {
	return piece{fmt.Sprint("R", i), func(input string, starts uint) uint {
		if starts == 0 {
			return 0
		}
		return g.rules[i].ends(input, starts)
	}}
}

func (g *randomGrammar) list() piece {
	element, comma, separator := g.atom(), token(','), ""
	list := then(element, many(element))
	if form := g.IntN(3); form > 0 {
		if list, separator = then(element, many(then(comma, element))), ` % ","`; form == 2 {
			list, separator = then(list, maybe(comma)), ` %% ","`
		}
	}
	if g.IntN(2) == 0 {
		return piece{element.text + "+" + separator, list.ends}
	}
	return piece{element.text + "*" + separator, maybe(list).ends}
}

func (g *randomGrammar) piece(depth int) piece {
	if depth == 0 {
		return g.atom()
	}
	switch g.IntN(9) {
	case 0:
		return or(g.piece(depth-1), g.piece(depth-1))
	case 1:
		return maybe(g.piece(depth - 1))
	case 2:
		return g.list()
	case 3:
		return then(token('('), then(g.piece(depth-1), token(')')))
	case 4:
		return g.atom()
	case 5:
		a, b := g.piece(depth-1), g.piece(depth-1)
		return piece{"(" + then(maybe(a), maybe(b)).text + ") @required", or(then(a, maybe(b)), b).ends}
	default:
		return then(g.piece(depth-1), g.piece(depth-1))
	}
}

// fill makes new rules. Half of the time, R1 is a union whose members start alike.
func (g *randomGrammar) fill() {
	for i := range g.rules {
		g.rules[i] = g.piece(2)
	}
	if g.IntN(2) == 0 {
		g.rules[0], g.rules[1] = then(g.call(1), g.piece(1)), or(g.call(2), g.call(3+g.IntN(2)))
		g.rules[2], g.rules[3] = then(g.call(4), g.rules[2]), then(g.call(4), g.rules[3])
	}
}

func (g *randomGrammar) String() string {
	text := prelude
	for i, rule := range g.rules {
		text += fmt.Sprintf("rule R%d = %s;\n", i, rule.text)
	}
	return text
}

// randomGrammars yields count grammars that load.
func randomGrammars(count int) iter.Seq2[*randomGrammar, *parser.Language] {
	return func(yield func(*randomGrammar, *parser.Language) bool) {
		g := &randomGrammar{Rand: rand.New(rand.NewPCG(5, 6))}
		for count > 0 {
			g.fill()
			if loaded, err := grammar.Load(g.String(), grammar.Funcs{}); err == nil {
				if count--; !yield(g, loaded.Language) {
					return
				}
			}
		}
	}
}

// inputs returns every text of up to the given length.
func inputs(length int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < length; i++ {
		for _, c := range alphabet {
			all = append(all, all[i]+string(c))
		}
	}
	return all
}

// Whatever lookahead and shared starts make of a grammar that loads, its parser
// must accept exactly the grammar's language.
func TestParsersAcceptWhatGrammarsSay(t *testing.T) {
	all, valid := inputs(6), 0
	for g, lang := range randomGrammars(testenv.Steps(t, 60)) {
		var sample string
		for _, input := range all {
			want := g.rules[0].ends(input, 1)&(1<<len(input)) != 0
			if !want && len(input) > 3 && g.IntN(100) > 0 {
				continue
			}
			root := parse(t, lang, input)
			if root.FullText() != input || root.HasErrors() == want {
				require.Failf(t, "wrong verdict", "%s\n%q is valid: %v\n%s", g, input, want, root.Dump())
			}
			if want {
				sample = input
				valid++
			}
		}
		hollytest.RandomEdits(t, lang, strings.Repeat(sample+"\n", 3)+alphabet, 20, 1)
	}
	require.Greater(t, valid, 100)
}
