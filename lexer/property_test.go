package lexer_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// forSpecs calls f on n random specs, and names the one that fails.
func forSpecs(t *testing.T, n int, f func(d dice, spec lexer.Spec, l *lexer.Lexer)) {
	t.Helper()
	seed := 0
	defer func() {
		if t.Failed() {
			t.Logf("seed %d: %+v", seed, newDice(seed).spec())
		}
	}()
	for ; seed < n**rounds; seed++ {
		d := newDice(seed)
		spec := d.spec()
		l, err := lexer.Compile(spec)
		require.NoError(t, err)
		f(d, spec, l)
	}
}

func TestAgreesWithRegexp(t *testing.T) {
	forSpecs(t, 400, func(d dice, spec lexer.Spec, l *lexer.Lexer) {
		ref := newReference(spec)
		for range 10 {
			text := d.input()
			got, _ := scanText(l, text, 1+d.IntN(70))
			require.Equal(t, ref.lex(text), got, "%q", text)
			for _, p := range got {
				require.True(t, !p.Trivia || l.MayStartTrivia(text[p.Start]), "%q at %d", text, p.Start)
			}
		}
	})
}

// checkPurity lexes each piece again with nothing before it and other text past
// its reach.
func checkPurity(t *testing.T, d dice, l *lexer.Lexer, text string) {
	t.Helper()
	pieces, reaches := scanText(l, text, 64)
	var s lexer.Scanner
	var state syntax.LexState
	for i, want := range pieces {
		window := text[want.Start:min(reaches[i], len(text))]
		if reaches[i] <= len(text) {
			window += d.pick("", "a", "b", "+", "\x82", "\xAC", "\x80\x80", "*/", "\n")
		}
		s.Init(l, window, want.Start == 0)
		s.Seek(0, state)
		var buf [1]lexer.Piece
		s.Scan(buf[:])
		got := lexed{want.Start, want.Start + buf[0].End(), buf[0].Kind(), buf[0].Flags()&lexer.Trivia != 0, false, s.State()}
		reach := got.End + lexer.Near
		if buf[0].Flags()&lexer.Notable != 0 {
			_, got.Bad = s.Diagnostic()
			reach = want.Start + s.Reach()
		}
		if got != want || reach != reaches[i] {
			require.Failf(t, "impure piece", "%q: %+v with reach %d, but in %q %+v with reach %d", text, want, reaches[i], window, got, reach)
		}
		state = want.State
	}
}

func TestPieceDependsOnlyOnItsReach(t *testing.T) {
	forSpecs(t, 400, func(d dice, _ lexer.Spec, l *lexer.Lexer) {
		for range 10 {
			checkPurity(t, d, l, d.pick("", "", "\uFEFF", "\xEF\xBB", "\xFF", "\xFF\xFE")+d.input())
		}
	})
}

func checkStream(t *testing.T, l *lexer.Lexer, text string) {
	t.Helper()
	var got []lexer.Element
	for e, err := range l.Stream(iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(text)))) {
		require.NoError(t, err)
		got = append(got, e)
	}
	require.True(t, slices.EqualFunc(slices.Collect(l.Elements(text)), got, func(a, b lexer.Element) bool {
		return a.Token == b.Token && a.Position == b.Position && (a.Err == b.Err || *a.Err == *b.Err)
	}), "%q", text)
}

func TestStreamEqualsMemory(t *testing.T) {
	forSpecs(t, 200, func(d dice, _ lexer.Spec, l *lexer.Lexer) {
		for range 5 {
			checkStream(t, l, d.pick("", "", "\uFEFF", "\xEF\xBB", "\xFE\xFF")+d.input())
		}
	})
}

func TestRenderedTokensComeBack(t *testing.T) {
	rendered := 0
	forSpecs(t, 200, func(d dice, _ lexer.Spec, l *lexer.Lexer) {
		text := d.input()
		all := slices.Collect(l.Tokenizer(text).All())
		got, err := l.Render(all)
		if err == nil {
			rendered++
			require.Equal(t, lexemes(l.Tokenizer(text)), lexemes(l.Tokenizer(got)))
		} else {
			_, ok := errors.AsType[*lexer.RenderError](err)
			require.True(t, ok, err)
		}
	})
	require.Equal(t, 200**rounds, rendered, "a list that came from a text can be rendered")
}

// lexemes returns the tokens that are not trivia, without their offsets.
func lexemes(t *lexer.Tokenizer) (all []lexer.Token) {
	for token := range t.SkipTrivia().All() {
		all = append(all, lexer.Token{Kind: token.Kind, Text: token.Text})
	}
	return all
}

func TestLintSamplesAreShortestWins(t *testing.T) {
	forSpecs(t, 200, func(d dice, spec lexer.Spec, l *lexer.Lexer) {
		ref, shortest := newReference(spec), map[syntax.Kind]int{}
		for _, s := range lexer.Lint(spec).Samples {
			state := syntax.LexState{Mode: uint8(slices.Index(modeNames, s.Mode)), Flags: s.Flags}
			rule, size := ref.winner(state, s.Input)
			require.Equal(t, []int{s.Rule, len(s.Input)}, []int{rule, size}, "%+v", s)
			shortest[spec.Rules[rule].Kind] = utf8.RuneCountInString(s.Input)
		}
		for range 10 {
			for token := range l.Tokenizer(d.input()).All() {
				if n, ok := shortest[token.Kind]; token.Kind != syntax.Unknown {
					require.True(t, ok && n <= utf8.RuneCountInString(token.Text), "%+v", token)
				}
			}
		}
	})
}
