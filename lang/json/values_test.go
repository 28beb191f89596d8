package json_test

import (
	stdjson "encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
)

func ExampleUnquote() {
	text, _ := json.Unquote(`"caf\u00e9 \uD83C\uDF35"`)
	fmt.Println(text)
	// Output: café 🌵
}

func TestUnquoteJSON5(t *testing.T) {
	for lexeme, want := range map[string]string{
		`''`: "", `'a"\''`: `a"'`, `"\x41\v\0\q\é"`: "A\v\x00qé", "'a\\\r\nb\\\u2028c'": "abc",
		`\u0061b`: "ab", `"\uD800x"`: "\uFFFDx", "'\\\xff'": "\xff", "'\\uD83C\\\r\n\\uDF35'": "🌵", `"\\"`: `\`,
	} {
		got, err := json.Unquote(lexeme)
		require.NoError(t, err, lexeme)
		assert.Equal(t, want, got)
	}
	for _, lexeme := range []string{`"`, `"a`, `"a\"`, `'a\'`, `"\`, `'\1'`, `'\01'`, `'\x4'`, `"\u+123"`} {
		_, err := json.Unquote(lexeme)
		assert.Error(t, err, lexeme)
	}
}

func TestParseNumber(t *testing.T) {
	for lexeme, want := range map[string]string{
		"0": "0", "-0": "-0", "-12": "-12", "1e2": "100", ".5": "0.5", "5.": "5", "-0xFe": "-254", "+1": "1",
		"-Infinity": "-Inf", "NaN": "NaN", "1e-999": "0", "123456789012345678901234567890": "123456789012345678901234567890",
	} {
		got, err := json.ParseNumber(lexeme)
		require.NoError(t, err, lexeme)
		assert.Equal(t, want, got.String(), lexeme)
	}
	for _, lexeme := range []string{"", "-", "1e999", "1..2", strings.Repeat("1", 5000)} {
		_, err := json.ParseNumber(lexeme)
		assert.Error(t, err, lexeme)
	}
}

func TestValuesAgreeWithEncodingJSON(t *testing.T) {
	compared := 0
	for _, row := range testenv.Rows(t, "json") {
		if !row.Valid || strings.HasPrefix(row.Name, "json-bench") {
			continue
		}
		for tokens := json.Language.Tokenizer(testenv.Read(t, row.Path)); !tokens.Done(); tokens.Bump() {
			value, err := tokens.Value()
			require.NoError(t, err, row.Name)
			var got, want any
			switch tokens.Peek().Kind {
			case json.KindString:
				got, _ = value.Text()
			case json.KindNumber:
				got, _ = value.Float()
			default:
				continue
			}
			require.NoError(t, stdjson.Unmarshal([]byte(tokens.Peek().Text), &want))
			assert.Equal(t, want, got, row.Name)
			compared++
		}
	}
	assert.Greater(t, compared, 100)
}

func TestTokenizingAllocatesNothingPerToken(t *testing.T) {
	src := "[" + strings.Repeat(`{"k": [1.5, "é\n", true]},`+"\n", 2000) + "0]"
	assert.LessOrEqual(t, testing.AllocsPerRun(3, func() {
		for tokens := json.Language.Tokenizer(src); !tokens.Done(); tokens.Bump() {
			_ = tokens.Peek()
		}
	}), 1.0)
}
