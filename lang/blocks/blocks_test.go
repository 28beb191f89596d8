package blocks

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

type testPreset struct {
	lang   *parser.Language
	config func() Config
	ext    string
}

var presets = []testPreset{
	{C, c23, ".c"}, {Java, java, ".java"}, {CSharp, csharp, ".cs"}, {Rust, rust, ".rs"},
	{SQL, sql, ".sql"},
}

func eachPreset(t *testing.T, test func(*testing.T, testPreset)) {
	for _, p := range presets {
		t.Run(p.lang.Name(), func(t *testing.T) { test(t, p) })
	}
}

func (p testPreset) sample(t testing.TB) string { return testenv.Read(t, "testdata/sample"+p.ext) }

func TestPromises(t *testing.T) {
	eachPreset(t, func(t *testing.T, p testPreset) {
		hollytest.Check(t, p.lang, hollytest.Golden(t, p.lang, "testdata/*"+p.ext, *update)...)
		assert.Empty(t, hollytest.RoundTrip(t, p.lang, p.sample(t)).Diagnostics())
	})
}

func FuzzPresets(f *testing.F) {
	for i, p := range presets {
		f.Add(uint8(i), p.sample(f), uint64(0))
		for _, form := range forms[p.lang] {
			f.Add(uint8(i), form[0], uint64(0))
		}
	}
	f.Fuzz(func(t *testing.T, preset uint8, src string, seed uint64) {
		lang := presets[int(preset)%len(presets)].lang
		hollytest.RoundTrip(t, lang, src)
		hollytest.RandomEdits(t, lang, src, 4, seed)
	})
}

func TestSpecsPassLintAndTheChecker(t *testing.T) {
	eachPreset(t, func(t *testing.T, p testPreset) {
		spec, err := p.config().spec()
		require.NoError(t, err)
		require.NoError(t, lexer.Lint(spec).Err())
		tables, certificate, err := lexer.Certify(spec)
		require.NoError(t, err)
		assert.NoError(t, lexer.Verify(spec, tables, certificate))
	})
}

func tokensOf(lang *parser.Language, src string) (tokens []lexer.Token) {
	for token := range lang.Tokenizer(src).SkipTrivia().All() {
		tokens = append(tokens, lexer.Token{Kind: token.Kind, Text: token.Text})
	}
	return tokens
}

func assertRenders(t *testing.T, lang *parser.Language, tokens []lexer.Token) {
	t.Helper()
	text, err := lang.Lexer().Render(tokens)
	require.NoError(t, err, tokens)
	require.Equal(t, tokens, tokensOf(lang, text), text)
}

func TestRender(t *testing.T) {
	eachPreset(t, func(t *testing.T, p testPreset) {
		// A directive ends with its line, which a list without trivia cannot say.
		sample := regexp.MustCompile(`(?m)^#[a-z].*`).ReplaceAllString(p.sample(t), "")
		tokens := tokensOf(p.lang, sample)
		assertRenders(t, p.lang, tokens)

		// Tokens in any order fuse in many ways. Written apart, they give a list
		// that must come back.
		rng := rand.New(rand.NewPCG(3, 3))
		words := append(p.config().Operators, "a", "r", "u8", "1", "1.", ".", "/", "*", "-", "<", ":", "?", `""`, "'a'", "(", ")")
		for range testenv.Steps(t, 300) {
			var text strings.Builder
			for range 8 {
				text.WriteString(words[rng.IntN(len(words))] + "\n")
			}
			assertRenders(t, p.lang, tokensOf(p.lang, text.String()))
		}
	})
}

func TestNewNamesWhatIsWrongWithAWordOrAKind(t *testing.T) {
	for _, c := range []Config{{Keywords: []string{""}}, {Constants: []string{""}}, {Operators: []string{""}}, {Tags: []string{""}}} {
		_, err := New("x", c)
		assert.EqualError(t, err, "language x: a keyword, a constant, an operator or a tag is empty")
	}
	for _, kind := range []syntax.Kind{syntax.EOF, KindSpace, KindLParen, KindFile} {
		_, err := New("x", Config{Strings: []Quote{{Open: "'", Kind: kind}}})
		assert.ErrorContains(t, err, "white space, a bracket or no token")
	}
}
