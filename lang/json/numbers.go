package json

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// maxExact is the length of the longest integer that is decoded exactly. Beyond
// it, conversion would take time that is not linear.
const maxExact = 4096

// ParseNumber returns the value of a number of any dialect: an exact integer if
// it is written as one, and else the nearest float64. Negative zero is a float.
// A number too large for a float64, or an integer of over 4096 digits, is an
// error.
func ParseNumber(lexeme string) (lexer.Value, error) {
	digits := strings.TrimLeft(lexeme, "+-")
	isHex := strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X")
	switch {
	case digits == "NaN":
		return lexer.FloatValue(math.NaN()), nil
	case isHex || !strings.ContainsAny(digits, ".eEI"):
		if len(digits) > maxExact {
			return lexer.Value{}, fmt.Errorf("integer has more than %d digits", maxExact)
		}
		if small, err := strconv.ParseInt(lexeme, 0, 64); err == nil && small != 0 {
			return lexer.IntValue(small), nil
		}
		n, ok := new(big.Int).SetString(lexeme, 0)
		if !ok {
			return lexer.Value{}, fmt.Errorf("malformed number %q", lexeme)
		}
		if n.Sign() == 0 && lexeme[0] == '-' {
			return lexer.FloatValue(math.Copysign(0, -1)), nil
		}
		return lexer.BigIntValue(n), nil
	}
	f, err := strconv.ParseFloat(lexeme, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return lexer.Value{}, errors.New("number is too large for a float64")
	case err != nil:
		return lexer.Value{}, fmt.Errorf("malformed number %q", lexeme)
	}
	return lexer.FloatValue(f), nil
}

// explainNumber names the usual mistakes in a malformed number.
func explainNumber(lexeme string) (syntax.Diagnostic, bool) {
	digits := strings.TrimLeft(lexeme, "+-")
	sign := len(lexeme) - len(digits)
	switch last := len(lexeme) - 1; {
	case digits == "":
		return problem(0, len(lexeme), "expected a digit after the sign")
	case len(digits) > 1 && digits[0] == '0' && '0' <= digits[1] && digits[1] <= '9':
		return problem(sign, sign+1, "a number cannot start with 0")
	case lexeme[last] == '.' && strings.Count(lexeme, ".") == 1:
		return problem(last, last+1, "expected a digit after the decimal point")
	default:
		return syntax.Diagnostic{}, false
	}
}
