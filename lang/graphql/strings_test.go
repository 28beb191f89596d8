package graphql_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/graphql"
)

func decode(t *testing.T, literal string) (string, error) {
	t.Helper()
	return ast.First[graphql.StringValue](parse(t, "{ a(b: "+literal+") }")).Value()
}

func TestStringValues(t *testing.T) {
	for literal, want := range map[string]string{
		`"\uD83C\uDF35"`:                      "🌵",
		`"\u{1F335}"`:                         "🌵",
		`"🌵"`:                                 "🌵",
		`"\u{0000041}\u00e9\uFFFD\u{10FFFF}"`: "Aé\uFFFD\U0010FFFF",
		`"\"\\\/\b\f\n\r\t"`:                  "\"\\/\b\f\n\r\t",
		`""""""`:                              "",
		"\"\"\" \n\t\n\"\"\"":                 "",
		`""" a "b" \n \""" \\""" """`:         ` a "b" \n """ \""" `,
		"\"\"\"\r\n    a\r\n\r\n      b\r  \"\"\"": "a\n\n  b",
		"\"\"\"  a\n    b\n     \n    c\"\"\"":     "  a\nb\n \nc",
	} {
		got, err := decode(t, literal)
		require.NoError(t, err, literal)
		assert.Equal(t, want, got, literal)
	}
	_, err := graphql.StringValue{}.Value()
	assert.Error(t, err)
}

func randomText(random *rand.Rand, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(9) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestQuoteKeepsAnyText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := randomText(random, `"`, `"""`, `\`, "/", " ", "\n", "\r", "\x00", "\x7f", "u", "🌵")
		got, err := decode(t, graphql.Quote(text))
		require.NoError(t, err, text)
		assert.Equal(t, text, got)
	}
}

// The grammar's pattern and the decoder each know which escapes are valid. If
// they differed, a string would have the bare message, or decode to nothing.
func TestPatternAndDecoderAgreeOnEscapes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		literal := `"x` + randomText(random, `\u`, `\u{`, "}", "0", "00", "10", "11", "D8", "dB", "DC", "d7", "E0", "FF", "g", "+", `\uD800`, `\uDFFF`) + `"`
		if got, err := decode(t, literal); err != nil {
			assert.Contains(t, err.Error(), "invalid escape: ", literal)
		} else {
			assert.NotEmpty(t, got, literal)
		}
	}
}

func TestBlockStringEndsAtTheFirstUnescapedQuotes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		src := `"""` + randomText(random, `"`, `""`, `\`, `\"`, "a") + randomText(random, `"`, `\`)
		end := 3
		for ; end < len(src) && !strings.HasPrefix(src[end:], `"""`); end++ {
			if strings.HasPrefix(src[end:], `\"""`) {
				end += 3
			}
		}
		tokenizer := graphql.Language.Tokenizer(src)
		_, unterminated := tokenizer.Diagnostic()
		assert.Equal(t, src[:min(end+3, len(src))], tokenizer.Peek().Text)
		assert.Equal(t, end == len(src), unterminated, src)
	}
}
