// Package decode holds the usual decoders for the Value of a lexer.Rule. A
// grammar names them in @value as text, int, float, quoted and doubled.
package decode

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

// Text decodes a lexeme as the string that it is.
func Text(lexeme string) (lexer.Value, error) { return lexer.StringValue(lexeme), nil }

// maxDigits is the length of the longest integer that Int decodes, since the
// conversion takes more than linear time.
const maxDigits = 10_000

// Int decodes an integer of up to 10,000 digits. It is decimal, leading zeros
// or not, unless it starts with 0x, 0o or 0b. It may have a sign and
// underscores.
func Int(lexeme string) (lexer.Value, error) {
	if n, err := strconv.ParseInt(lexeme, 10, 64); err == nil {
		return lexer.IntValue(n), nil
	}
	text, base := strings.ReplaceAll(lexeme, "_", ""), 10
	if len(text) > maxDigits {
		return lexer.Value{}, fmt.Errorf("the integer is longer than the limit of %d digits", maxDigits)
	}
	if strings.ContainsAny(text, "xXoObB") {
		base = 0
	}
	n, ok := new(big.Int).SetString(text, base)
	if !ok {
		return lexer.Value{}, fmt.Errorf("%q is not an integer", lexeme)
	}
	return lexer.BigIntValue(n), nil
}

// Float decodes a number as the nearest float64. It may have underscores.
func Float(lexeme string) (lexer.Value, error) {
	switch f, err := strconv.ParseFloat(strings.ReplaceAll(lexeme, "_", ""), 64); {
	case errors.Is(err, strconv.ErrRange):
		return lexer.Value{}, fmt.Errorf("%s is out of the range of a float64", lexeme)
	case err != nil:
		return lexer.Value{}, fmt.Errorf("%q is not a number", lexeme)
	default:
		return lexer.FloatValue(f), nil
	}
}

// Quoted decodes a string between double or single quotes, with Go's escapes.
// Either quote may be escaped.
func Quoted(lexeme string) (lexer.Value, error) {
	quote, rest, err := unwrap(lexeme, `"'`)
	if err != nil {
		return lexer.Value{}, err
	}
	var text strings.Builder
	for stops := `\` + quote; ; {
		i := strings.IndexAny(rest, stops)
		if i < 0 {
			return lexer.StringValue(text.String() + rest), nil
		}
		text.WriteString(rest[:i])
		if rest[i] != '\\' {
			return lexer.Value{}, errors.New("a quote within the string is not escaped")
		}
		escaped := rest[min(i+1, len(rest)-1)] // UnquoteChar takes the one quote that it is told of
		r, isRune, tail, err := strconv.UnquoteChar(rest[i:], escaped)
		switch {
		case err != nil:
			return lexer.Value{}, fmt.Errorf("invalid escape %#q", rest[i:min(i+2, len(rest))])
		case isRune:
			text.WriteRune(r)
		default:
			text.WriteByte(byte(r))
		}
		rest = tail
	}
}

// Doubled decodes a string between double quotes, single quotes or backquotes,
// as SQL and CSV write it: its quote is doubled, and nothing else is an escape.
func Doubled(lexeme string) (lexer.Value, error) {
	quote, text, err := unwrap(lexeme, "\"'`")
	if err != nil {
		return lexer.Value{}, err
	}
	if strings.Count(text, quote) != 2*strings.Count(text, quote+quote) {
		return lexer.Value{}, errors.New("a quote within the string is not doubled")
	}
	return lexer.StringValue(strings.ReplaceAll(text, quote+quote, quote)), nil
}

// unwrap returns which of the quotes is around a lexeme, and the text within.
func unwrap(lexeme, quotes string) (quote, text string, err error) {
	last := len(lexeme) - 1
	if last < 1 || lexeme[0] != lexeme[last] || strings.IndexByte(quotes, lexeme[0]) < 0 {
		return "", "", fmt.Errorf("%q is not in quotes", lexeme)
	}
	return lexeme[:1], lexeme[1:last], nil
}
