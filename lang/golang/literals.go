package golang

import (
	"fmt"
	"go/constant"
	"go/token"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var constantKinds = map[syntax.Kind]token.Token{
	KindIntLit: token.INT, KindFloatLit: token.FLOAT, KindImaginaryLit: token.IMAG,
	KindRuneLit: token.CHAR, KindStringLit: token.STRING, KindRawStringLit: token.STRING,
}

// Constant returns the exact value of a basic literal, where TokenValue rounds
// to a float64. For a malformed literal or any other node, the value is of kind
// constant.Unknown.
func Constant(literal red.Node) constant.Value {
	kind, ok := constantKinds[literal.Kind()]
	if !ok || !description.SameKinds(literal.Description()) {
		return constant.MakeUnknown()
	}
	if _, err := Language.Lexer().Lex(literal.Text()); err != nil {
		return constant.MakeUnknown()
	}
	return constant.MakeFromLiteral(literal.Text(), kind, 0)
}

func intValue(lexeme string) (lexer.Value, error) {
	if n, err := strconv.ParseInt(lexeme, 0, 64); err == nil {
		return lexer.IntValue(n), nil
	}
	n, ok := new(big.Int).SetString(lexeme, 0)
	if !ok {
		return lexer.Value{}, fmt.Errorf("%s is not an integer", lexeme)
	}
	return lexer.BigIntValue(n), nil
}

func floatValue(lexeme string) (lexer.Value, error) {
	f, err := strconv.ParseFloat(lexeme, 64)
	if err != nil {
		return lexer.Value{}, err
	}
	return lexer.FloatValue(f), nil
}

// imaginaryValue returns the number before the i. A leading zero does not make
// that octal.
func imaginaryValue(lexeme string) (lexer.Value, error) {
	number := strings.TrimSuffix(lexeme, "i")
	if strings.ContainsAny(number, "bBoOxX") && !strings.ContainsAny(number, "pP") {
		return intValue(number)
	}
	return floatValue(number)
}

func runeValue(lexeme string) (lexer.Value, error) {
	r, _, _, err := strconv.UnquoteChar(lexeme[1:], '\'')
	return lexer.IntValue(int64(r)), err
}

func stringValue(lexeme string) (lexer.Value, error) {
	s, err := strconv.Unquote(lexeme)
	return lexer.StringValue(s), err
}

func problem(start, width int, message string) (syntax.Diagnostic, bool) {
	return syntax.Diagnostic{Span: syntax.Span{Start: start, End: start + width}, Message: message}, true
}

// checkCharacters finds the two characters that are allowed nowhere.
func checkCharacters(lexeme string) (syntax.Diagnostic, bool) {
	switch i := strings.IndexAny(lexeme, "\x00"+syntax.ByteOrderMark); {
	case i < 0:
		return syntax.Diagnostic{}, false
	case lexeme[i] == 0:
		return problem(i, 1, "Go source cannot hold the character NUL")
	default:
		return problem(i, len(syntax.ByteOrderMark), "a byte order mark can only start the file")
	}
}

// checkQuoted finds a bad character or escape in a string or a rune literal.
func checkQuoted(lexeme string) (syntax.Diagnostic, bool) {
	if d, found := checkCharacters(lexeme); found {
		return d, true
	}
	for rest := lexeme[1 : len(lexeme)-1]; rest != ""; {
		_, _, tail, err := strconv.UnquoteChar(rest, lexeme[0])
		if err != nil {
			r, size := utf8.DecodeRuneInString(rest[1:])
			return problem(len(lexeme)-1-len(rest), 1+size, badEscape(r))
		}
		rest = tail
	}
	return syntax.Diagnostic{}, false
}

func badEscape(letter rune) string {
	switch {
	case letter == 'x':
		return `\x needs 2 hexadecimal digits`
	case letter == 'u':
		return `\u needs 4 hexadecimal digits, and not those of a surrogate`
	case letter == 'U':
		return `\U needs the 8 hexadecimal digits of a code point`
	case '0' <= letter && letter <= '7':
		return `an octal escape needs 3 digits, up to \377`
	default:
		return "unknown escape sequence"
	}
}

// checkNumber says what is wrong with a number that no exact rule matches.
func checkNumber(lexeme string) (syntax.Diagnostic, bool) {
	number := strings.ToLower(strings.TrimSuffix(lexeme, "i"))
	base, digits, marks := "decimal", "0123456789", "ep"
	switch {
	case strings.HasPrefix(number, "0x"):
		base, digits, marks, number = "hexadecimal", "0123456789abcdef", "p", number[2:]
	case strings.HasPrefix(number, "0o"):
		base, digits, number = "octal", "01234567", number[2:]
	case strings.HasPrefix(number, "0b"):
		base, digits, number = "binary", "01", number[2:]
	case number[0] == '0' && !strings.ContainsAny(lexeme, ".eEpPi"):
		base, digits = "octal", "01234567"
	}
	mantissa, exponent := number, ""
	if i := strings.IndexAny(number, marks); i >= 0 {
		mantissa, exponent = number[:i], number[i:]
	}
	message := `"_" can only stand between digits`
	switch stray, point := strings.Trim(mantissa, digits+"._"), strings.Contains(mantissa, "."); {
	case stray != "":
		message = fmt.Sprintf("%c is not a digit in %s", stray[0], base)
	case !strings.ContainsAny(mantissa, digits):
		message = base + " number has no digits"
	case len(digits) < 10 && (point || exponent != ""):
		message = base + " number cannot have a fraction or an exponent"
	case base == "decimal" && strings.HasPrefix(exponent, "p"):
		message = `only a hexadecimal number can have a "p" exponent`
	case base == "hexadecimal" && point && exponent == "":
		message = `hexadecimal fraction needs a "p" exponent`
	case exponent != "" && !strings.ContainsAny(exponent, "0123456789"):
		message = "exponent has no digits"
	}
	return problem(0, len(lexeme), message)
}
