package javascript

import (
	"errors"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
)

// ErrNotConstant is what Constant returns for a node that has no value of its own.
var ErrNotConstant = errors.New("not a constant")

// Constant returns the value of a literal, within any parentheses:
//
//   - a Float for a number, and an Int or a BigInt for a bigint such as 1n;
//   - a String for a string, a template with no substitution, or the string of a JSX attribute;
//   - a Bool for true and false, and no value for null.
//
// A string is UTF-8, but for a lone surrogate, which takes three bytes as in WTF-8. The error for
// a malformed literal is its diagnostic.
func Constant(n red.Node) (lexer.Value, error) {
	if !Language.Description().SameKinds(n.Description()) {
		return lexer.Value{}, ErrNotConstant
	}
	n = withoutParens(n)
	if mistakes := n.Diagnostics(); len(mistakes) > 0 {
		return lexer.Value{}, mistakes[0]
	}
	switch n.Kind() {
	case KindNumber:
		return numberValue(n.Text())
	case KindString:
		return stringValue(n.Text())
	case KindAttributeString:
		return lexer.StringValue(decodeEntities(withLineFeeds(n.Text()[1 : len(n.Text())-1]))), nil
	case KindTemplate:
		if texts := (Template{n}).Strings(); len(texts) == 1 {
			return lexer.StringValue(texts[0]), nil
		}
	case KindTrue, KindFalse:
		return lexer.BoolValue(n.Kind() == KindTrue), nil
	case KindNull:
		return lexer.Value{}, nil
	}
	return lexer.Value{}, ErrNotConstant
}

func stringValue(lexeme string) (lexer.Value, error) { return lexer.StringValue(unquote(lexeme)), nil }

func numberValue(lexeme string) (lexer.Value, error) {
	digits, isBig := strings.CutSuffix(strings.ReplaceAll(lexeme, "_", ""), "n")
	isOldOctal := digits[0] == '0' && strings.Trim(digits, "01234567") == ""
	if !isBig && !isOldOctal && !strings.ContainsAny(digits[:min(2, len(digits))], "bBoOxX") {
		f, err := strconv.ParseFloat(digits, 64)
		if errors.Is(err, strconv.ErrRange) {
			err = nil // it is Infinity
		}
		return lexer.FloatValue(f), err
	}
	n, ok := new(big.Int).SetString(digits, 0)
	if !ok {
		return lexer.Value{}, errors.New("malformed number")
	}
	if isBig {
		return lexer.BigIntValue(n), nil
	}
	f, _ := n.Float64()
	return lexer.FloatValue(f), nil
}

// RegexParts returns the pattern and the flags of a regular expression. Both are empty for any
// other node, and for one that is not closed.
func RegexParts(n red.Node) (pattern, flags string) {
	if n.Kind() != KindRegex || n.HasErrors() || !Language.Description().SameKinds(n.Description()) {
		return "", ""
	}
	return splitRegex(n.Text())
}

func splitRegex(lexeme string) (pattern, flags string) {
	end := strings.LastIndexByte(lexeme, '/')
	return lexeme[1:end], lexeme[end+1:]
}

// Strings returns the values of the texts around the substitutions, so one more than there are of those.
func (n Template) Strings() []string {
	var values []string
	for raw := range templateTexts(n.Parts().Node) {
		values = append(values, unescape(raw))
	}
	return values
}

// A TemplateString is one of the texts that the tag of a template gets.
type TemplateString struct {
	Raw, Cooked string
	IsCooked    bool // it is not if an escape is invalid, and the tag then gets undefined
}

// Strings returns the texts around the substitutions, so one more than there are of those.
func (n RawTemplate) Strings() []TemplateString {
	var values []TemplateString
	for raw, isValid := range templateTexts(n.Parts().Node) {
		value := TemplateString{Raw: raw, IsCooked: isValid}
		if isValid {
			value.Cooked = unescape(raw)
		}
		values = append(values, value)
	}
	return values
}

// templateTexts yields the source between substitutions, and whether all of its escapes are valid.
func templateTexts(parts red.Node) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		var text strings.Builder
		isValid := true
		for part := range parts.Elements() {
			if part.IsToken() {
				text.WriteString(part.Text())
				isValid = isValid && part.Kind() != KindRawEscape
				continue
			}
			if !yield(withLineFeeds(text.String()), isValid) {
				return
			}
			text.Reset()
			isValid = true
		}
		yield(withLineFeeds(text.String()), isValid)
	}
}
