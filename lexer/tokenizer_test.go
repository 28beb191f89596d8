package lexer_test

import (
	"go/token"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

func TestTokenizerEndsForEver(t *testing.T) {
	tokens := tiny.Tokenizer("a b")
	assert.Equal(t, "a b", tokens.Source())
	tokens.Reset(99)
	for range 600 {
		require.True(t, tokens.Done())
		require.Equal(t, lexer.Token{Kind: syntax.EOF, Offset: 3}, tokens.Get())
	}
	tokens.Reset(-1)
	assert.Equal(t, "a", tokens.Peek().Text)
	tokens.Reset(1)
	assert.Equal(t, 2, tokens.SkipTrivia().Offset())
}

func TestSourcePastTheLimit(t *testing.T) {
	untouched := make([]byte, syntax.MaxSize+1) // and so only address space
	src := unsafe.String(&untouched[0], len(untouched))
	_, err := tiny.Lex(src)
	assert.EqualError(t, err, "1:1: "+syntax.ErrTooLarge.Error())
	assert.Len(t, lexemes(tiny.Tokenizer(src)), 1)
	assert.Panics(t, func() { new(lexer.Scanner).Init(tiny, src, true) })
}

func TestCheckpointsResumeAnywhere(t *testing.T) {
	forSpecs(t, 100, func(d dice, _ lexer.Spec, l *lexer.Lexer) {
		tokens := l.Tokenizer(d.input())
		if d.IntN(2) == 0 {
			tokens.SkipTrivia()
		}
		var all []lexer.Token
		var marks []lexer.Checkpoint
		for token := range tokens.All() {
			all, marks = append(all, token), append(marks, tokens.Checkpoint())
		}
		for i := 0; i < len(marks); i += 1 + i/4 {
			tokens.Restore(marks[i])
			require.Equal(t, all[i:], slices.Collect(tokens.All()))
		}
	})
}

func TestSkipTriviaStopsAtErrors(t *testing.T) {
	assert.Equal(t, []lexer.Token{{Kind: Name, Text: "a"}, {Kind: Comment, Text: "/* c"}}, lexemes(matchers.Tokenizer("a /* b */ /* c")))
}

func TestNoAllocationPerToken(t *testing.T) {
	for l, line := range map[*lexer.Lexer]string{
		tiny: `let größe = "a\n" / 12px ? // why` + "\n", slashes: "a / b = /c/ ", matchers: "a /* b /* c */ */ ",
	} {
		tokens := l.Tokenizer(strings.Repeat(line, 500))
		assert.Zero(t, testing.AllocsPerRun(2, func() {
			for tokens.Reset(0); !tokens.Done(); {
				tokens.Get()
			}
		}), line)
	}
}

func TestInvalidUTF8(t *testing.T) {
	var got []string
	for e := range tiny.Elements("\"caf\xE9\" \xFC // \xE2\x82\n\"\uFFFD\"") {
		if e.Err != nil {
			got = append(got, e.Text, e.Err.Error())
		}
	}
	assert.Equal(t, []string{
		"\"caf\xE9\"", "1:5: invalid UTF-8 (byte 0xE9): save the file as UTF-8",
		"\xFC", "1:8: invalid UTF-8 (byte 0xFC): save the file as UTF-8",
		"// \xE2\x82", "1:13: invalid UTF-8 (byte 0xE2): save the file as UTF-8",
	}, got)
}

func TestPositionsWithEveryLineEnd(t *testing.T) {
	l := lexer.MustCompile(rules(lexer.Rule{Pattern: `\pL`}, lexer.Rule{Pattern: `\s`, Trivia: true}))
	elements, err := l.Lex("é\tb\r\nc\rd\n\n\re")
	require.NoError(t, err)
	var got []string
	for _, e := range elements {
		got = append(got, e.Position.String())
	}
	assert.Equal(t, []string{"1:1", "1:3", "2:1", "3:1", "6:1"}, got)
}

func TestValueComesFromTheRuleThatMatched(t *testing.T) {
	constant := func(v lexer.Value) func(string) (lexer.Value, error) {
		return func(string) (lexer.Value, error) { return v, nil }
	}
	l := lexer.MustCompile(rules(
		lexer.Rule{Pattern: `\d+`, Value: integer},
		lexer.Rule{Pattern: `\d+x`, Error: "bad number"},
		lexer.Rule{Pattern: `[a-z]+`},
		lexer.Rule{Keyword: "yes", Value: constant(lexer.BoolValue(true))},
		lexer.Rule{Pattern: `"\\."`, Check: badEscape, Value: constant(lexer.FloatValue(0.5))},
		lexer.Rule{Starts: "r", Match: rawString, Value: constant(lexer.StringValue("raw"))},
	))
	for lexeme, want := range map[string]string{
		"12": "12", "12x": "0..3: bad number", "no": "", "yes": "true", `"\n"`: "0.5", `"\q"`: "1..3: unknown escape",
		`r""`: `"raw"`, "?": "0..1: malformed token",
	} {
		if v, err := l.Value(Name, lexeme); err != nil {
			assert.EqualError(t, err, want)
		} else {
			assert.Equal(t, want, v.String())
		}
	}
	tokens := l.Tokenizer("7?")
	v, err := tokens.Value()
	require.NoError(t, err)
	assert.Equal(t, lexer.IntValue(7), v)
	tokens.Bump()
	_, err = tokens.Value()
	assert.EqualError(t, err, `1..2: unexpected character "?"`)
}

func TestValueAccessors(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 70)
	results := func(v lexer.Value) (all []any) {
		add := func(value any, ok bool) {
			if ok {
				all = append(all, value)
			}
		}
		add(v.Type(), true)
		add(v.Text())
		add(v.Int())
		add(v.BigInt())
		add(v.Float())
		add(v.Bool())
		return all
	}
	assert.Equal(t, []any{lexer.None}, results(lexer.Value{}))
	assert.Equal(t, []any{lexer.String, "a"}, results(lexer.StringValue("a")))
	assert.Equal(t, []any{lexer.Int, int64(-2), big.NewInt(-2), -2.0}, results(lexer.BigIntValue(big.NewInt(-2))))
	assert.Equal(t, []any{lexer.BigInt, huge, math.Exp2(70)}, results(lexer.BigIntValue(huge)))
	assert.Equal(t, []any{lexer.Float, 0.5}, results(lexer.FloatValue(0.5)))
	assert.Equal(t, []any{lexer.Bool, false}, results(lexer.BoolValue(false)))
}

// repeater reads as its line, for ever, and counts what it gave.
type repeater struct {
	line string
	read int
}

func (r *repeater) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = r.line[(r.read+i)%len(r.line)]
	}
	r.read += len(p)
	return len(p), nil
}

func TestStreamReadsLittleAhead(t *testing.T) {
	r := &repeater{line: "let x = 1 // " + strings.Repeat("long ", 40) + "\n"}
	for e, err := range tiny.Stream(r) {
		require.NoError(t, err)
		require.Less(t, r.read-e.Offset, 20<<10)
		if e.Offset > 1<<20 {
			break
		}
	}
	checkStream(t, tiny, `a "`+strings.Repeat("x", 1<<20)+`" b`)
}

func TestStreamEndsWithTheReadError(t *testing.T) {
	var got []any
	for e, err := range tiny.Stream(io.MultiReader(strings.NewReader("a=bc"), iotest.ErrReader(io.ErrUnexpectedEOF))) {
		got = append(got, e.Text, err)
	}
	assert.Equal(t, []any{"a", nil, "=", nil, "", io.ErrUnexpectedEOF}, got)
}

func TestRandomGoTokensSurviveRender(t *testing.T) {
	l, d := lexer.MustCompile(goSpec()), newDice(1)
	var vocabulary []lexer.Token
	for _, s := range lexer.Lint(l.Spec()).Samples {
		if r := l.Spec().Rules[s.Rule]; r.Error == "" && !r.Trivia {
			vocabulary = append(vocabulary, lexer.Token{Kind: r.Kind, Text: s.Input})
		}
	}
	vocabulary = append(vocabulary, lexemes(l.Tokenizer("e x i 0 1 . . . . / * 1. .5 0x1"))...)
	for range 1000 * *rounds {
		want := make([]lexer.Token, 1+d.IntN(12))
		for i := range want {
			want[i] = vocabulary[d.IntN(len(vocabulary))]
		}
		text, err := l.Render(want)
		require.NoError(t, err)
		require.Equal(t, want, lexemes(l.Tokenizer(text)), text)
		for i, c := range text {
			if c == ' ' {
				require.NotEqual(t, want, lexemes(l.Tokenizer(text[:i]+text[i+1:])), "needless space at %d of %q", i, text)
			}
		}
	}
}

func TestRender(t *testing.T) {
	golang := lexer.MustCompile(goSpec())
	commas := lexer.MustCompile(rules(lexer.Rule{Pattern: `\w+`}, lexer.Rule{Kind: Space, Literal: ",", Trivia: true}))
	for _, c := range []struct {
		lexer     *lexer.Lexer
		src, want string
	}{
		{golang, "", ""},
		{golang, "a + + b / * c ( )", "a+ +b/ *c()"},
		{golang, ". . . x", ". ..x"},
		{templates, "a b 'c { d e } f'", "a b'c {d e} f'"},
		{templates, "a 'open", "a'open"},
		{slashes, "a / b = /c/ d", "a/b=/c/d"},
		{commas, "a,,b", "a,b"},
	} {
		got, err := c.lexer.Render(lexemes(c.lexer.Tokenizer(c.src)))
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}

	for l, src := range map[*lexer.Lexer]string{indented: "a\n  b\n    c\nd\n  e", hereDocuments: "a <<E b\nc\nE\n", tiny: "\uFEFFa // b\r\n"} {
		got, err := l.Render(slices.Collect(l.Tokenizer(src).All()))
		require.NoError(t, err)
		assert.Equal(t, src, got)
	}

	name, quote := lexer.Token{Kind: goKind(token.IDENT), Text: "a"}, lexer.Token{Kind: Op, Text: "'"}
	for _, c := range []struct {
		lexer  *lexer.Lexer
		tokens []lexer.Token
		index  int
	}{
		{golang, []lexer.Token{name, {Kind: name.Kind, Text: "if"}}, 1},
		{golang, []lexer.Token{name, {Kind: name.Kind, Text: "a b"}}, 1},
		{golang, []lexer.Token{{Kind: name.Kind}, name}, 0},
		{templates, []lexer.Token{quote, {Kind: Str, Text: "a"}, {Kind: Str, Text: "b"}, quote}, 1},
		{templates, []lexer.Token{quote}, 1},
	} {
		_, err := c.lexer.Render(c.tokens)
		var refusal *lexer.RenderError
		require.ErrorAs(t, err, &refusal)
		assert.Equal(t, c.index, refusal.Index, err)
	}
}

func TestFuses(t *testing.T) {
	l := lexer.MustCompile(goSpec())
	for pair, want := range map[[2]string]bool{
		{"+", "+"}: true, {"a", "b"}: true, {"/", "* c"}: true, {"..", "."}: true, {".", ".."}: true, {"// c", " x"}: true, {"i", "f"}: true,
		{".", "."}: false, {"a", "("}: false, {"// c", "\nx"}: false, {"", "a"}: false, {"a", ""}: false, {"a ", "b"}: false,
	} {
		assert.Equal(t, want, l.Fuses(syntax.LexState{}, pair[0], pair[1]), pair)
	}
	assert.True(t, templates.Fuses(syntax.LexState{Mode: 1}, "a", " "))
}
