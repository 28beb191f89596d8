package python

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
)

// A Const is the value of a literal.
type Const struct {
	// Class is its type in Python: "str", "bytes", "int", "float", "complex", "bool", "NoneType"
	// or "ellipsis".
	Class string

	// Value is a String for a str and for bytes, and for a complex number the Float before its "j".
	// A str is UTF-8, in which a surrogate takes three bytes.
	lexer.Value
}

// ErrNotConstant is what Constant returns for a node that has no value of its own.
var ErrNotConstant = errors.New("not a constant")

// Constant returns the value of a literal, within any parentheses. Strings side by side are
// joined. An f-string has a value only if it has no field, and each of its Text tokens has one.
// The error for a malformed literal is its diagnostic.
func Constant(n red.Node) (Const, error) {
	if !Language.Description().SameKinds(n.Description()) {
		return Const{}, ErrNotConstant
	}
	n = withoutParens(n)
	if mistakes := n.Diagnostics(); len(mistakes) > 0 {
		return Const{}, mistakes[0]
	}
	switch n.Kind() {
	case KindNumber:
		value, err := numberValue(n.Text())
		return Const{classOfNumber(n.Text()), value}, err
	case KindTrue, KindFalse:
		return Const{"bool", lexer.BoolValue(n.Kind() == KindTrue)}, nil
	case KindNoneKeyword:
		return Const{Class: "NoneType"}, nil
	case KindEllipsis:
		if n.Parent().Kind() == KindDots {
			return Const{}, ErrNotConstant
		}
		return Const{Class: "ellipsis"}, nil
	}
	var text strings.Builder
	if err := writeString(&text, n); err != nil {
		return Const{}, err
	}
	if n.FirstToken().Kind() == KindBytes {
		return Const{"bytes", lexer.StringValue(text.String())}, nil
	}
	return Const{"str", lexer.StringValue(text.String())}, nil
}

func withoutParens(n red.Node) red.Node {
	for n.Kind() == KindParen {
		n = n.Slot(slotParenValue)
	}
	return n
}

// writeString writes the value of a string, of bytes, or of a part of either.
func writeString(w *strings.Builder, n red.Node) (err error) {
	var text string
	switch kind := n.Kind(); {
	case kind == KindString || kind == KindBytes:
		text, err = quoting{lookUp: characterNamed}.unquote(n.Text())
	case kind == KindText:
		text, err = textValue(n)
	case kind == KindFString && !strings.ContainsAny(n.FirstToken().Text(), "tT"):
		return writeStrings(w, n.Slot(slotFStringParts))
	case kind == KindConcatenation:
		return writeStrings(w, n)
	default:
		return ErrNotConstant
	}
	w.WriteString(text)
	return err
}

func writeStrings(w *strings.Builder, list red.Node) error {
	for part := range list.Elements() {
		if err := writeString(w, part); err != nil {
			return err
		}
	}
	return nil
}

// textValue decodes a token of an f-string or a t-string, or of a format spec in one.
func textValue(token red.Node) (string, error) {
	owner := token
	for owner.Exists() && owner.Kind() != KindFString {
		owner = owner.Parent()
	}
	q := quoting{isRaw: strings.ContainsAny(owner.FirstToken().Text(), "rR"), lookUp: characterNamed}
	var value strings.Builder
	for text := token.Text(); text != ""; {
		end := q.doubledBrace(text)
		piece, err := q.unescape(text[:min(end+1, len(text))])
		if err != nil {
			return "", err
		}
		value.WriteString(piece)
		text = text[min(end+2, len(text)):]
	}
	return value.String(), nil
}

// doubledBrace returns the offset of the first "{{" or "}}", or else the length of the text.
func (q quoting) doubledBrace(text string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '{' || text[i] == '}':
			return i
		case strings.HasPrefix(text[i:], `\\`):
			i++
		case strings.HasPrefix(text[i:], `\N{`) && !q.isRaw:
			i += max(strings.IndexByte(text[i:], '}'), 0)
		}
	}
	return len(text)
}

func classOfNumber(lexeme string) string {
	switch {
	case strings.ContainsAny(lexeme, "jJ"):
		return "complex"
	case strings.ContainsAny(lexeme, ".eE") && !strings.ContainsAny(lexeme, "xX"):
		return "float"
	default:
		return "int"
	}
}

func numberValue(lexeme string) (lexer.Value, error) {
	digits := strings.ReplaceAll(lexeme, "_", "")
	if classOfNumber(lexeme) == "int" {
		n, ok := new(big.Int).SetString(digits, 0)
		if !ok {
			return lexer.Value{}, errors.New("malformed number")
		}
		return lexer.BigIntValue(n), nil
	}
	f, err := strconv.ParseFloat(strings.TrimRight(digits, "jJ"), 64)
	if errors.Is(err, strconv.ErrRange) {
		err = nil // it is inf
	}
	return lexer.FloatValue(f), err
}

// stringValue is for TokenValue. The lexer refers to it, so it cannot have the table of names.
func stringValue(lexeme string) (lexer.Value, error) {
	text, err := quoting{}.unquote(lexeme)
	return lexer.StringValue(text), err
}
