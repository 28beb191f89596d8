package lexer

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/syntax"
)

// A Value is what a token stands for. The zero value is no value.
type Value struct {
	typ  Type
	bits uint64 // an Int, a Float or a Bool
	text string // a String, or the digits of a BigInt
}

// A Type says what a Value holds.
type Type uint8

// The types of values.
const (
	None Type = iota
	String
	Int
	BigInt // an integer that does not fit in an int64
	Float
	Bool
)

// StringValue returns s as a Value.
func StringValue(s string) Value { return Value{typ: String, text: s} }

// IntValue returns n as a Value.
func IntValue(n int64) Value { return Value{typ: Int, bits: uint64(n)} }

// BigIntValue returns n as a Value, of type Int if it fits.
func BigIntValue(n *big.Int) Value {
	if n.IsInt64() {
		return IntValue(n.Int64())
	}
	return Value{typ: BigInt, text: n.String()}
}

// FloatValue returns f as a Value.
func FloatValue(f float64) Value { return Value{typ: Float, bits: math.Float64bits(f)} }

// BoolValue returns b as a Value.
func BoolValue(b bool) Value {
	if b {
		return Value{typ: Bool, bits: 1}
	}
	return Value{typ: Bool}
}

// Type returns what v holds.
func (v Value) Type() Type { return v.typ }

// Text returns the string that v holds, if it is a String.
func (v Value) Text() (string, bool) {
	if v.typ != String {
		return "", false
	}
	return v.text, true
}

// Int returns the number that v holds, if it is an Int.
func (v Value) Int() (int64, bool) {
	if v.typ != Int {
		return 0, false
	}
	return int64(v.bits), true
}

// BigInt returns the number that v holds, if it is an Int or a BigInt.
func (v Value) BigInt() (*big.Int, bool) {
	switch v.typ {
	case Int:
		return big.NewInt(int64(v.bits)), true
	case BigInt:
		return new(big.Int).SetString(v.text, 10)
	default:
		return nil, false
	}
}

// Float returns the float64 nearest to v, if v is a number of any type.
func (v Value) Float() (float64, bool) {
	switch v.typ {
	case Float:
		return math.Float64frombits(v.bits), true
	case Int:
		return float64(int64(v.bits)), true
	case BigInt:
		f, _ := strconv.ParseFloat(v.text, 64) // out of range gives an infinity
		return f, true
	default:
		return 0, false
	}
}

// Bool returns the truth that v holds, if it is a Bool.
func (v Value) Bool() (value, ok bool) { return v.typ == Bool && v.bits != 0, v.typ == Bool }

// String returns v as Go would write it, and nothing for no value.
func (v Value) String() string { return string(v.Append(nil)) }

// Append appends what String returns.
func (v Value) Append(out []byte) []byte {
	switch v.typ {
	case String:
		return ascii.AppendQuote(out, v.text)
	case Int:
		return strconv.AppendInt(out, int64(v.bits), 10)
	case Float:
		return strconv.AppendFloat(out, math.Float64frombits(v.bits), 'g', -1, 64)
	case Bool:
		return strconv.AppendBool(out, v.bits != 0)
	default:
		return append(out, v.text...)
	}
}

// Value decodes a token. The result is no value if the token's rule has no
// Value. For an error token the error is a syntax.Diagnostic, with a span
// relative to the lexeme.
func (l *Lexer) Value(kind syntax.Kind, lexeme string) (Value, error) {
	rules := l.rulesOf(kind)
	if !slices.ContainsFunc(rules, func(r *rule) bool { return r.Value != nil }) {
		return Value{}, nil
	}
	whole := syntax.Span{End: len(lexeme)}
	r := l.ruleOf(kind, lexeme)
	if r == nil {
		return Value{}, syntax.Diagnostic{Span: whole, Message: "malformed token"}
	}
	if r.Check != nil {
		if d, found := r.Check(lexeme); found {
			return Value{}, d
		}
	}
	switch {
	case r.Error != "":
		return Value{}, syntax.Diagnostic{Span: whole, Message: r.Error}
	case r.Value == nil:
		return Value{}, nil
	default:
		return r.Value(lexeme)
	}
}

// ruleOf returns the rule that makes a token of the given kind of lexeme. A
// matcher may need a state that is not known here, so it is taken on trust.
func (l *Lexer) ruleOf(kind syntax.Kind, lexeme string) *rule {
	for _, ctx := range l.contexts {
		if n := &l.nodes[l.run(ctx.start, lexeme)]; n.winner != nil && lexeme != "" {
			if r := ctx.winner(n, lexeme); r.Kind == kind {
				return r
			}
			if n.winner.Kind == kind { // a keyword that a parser took as a name
				return n.winner
			}
		}
	}
	for _, r := range l.rulesOf(kind) {
		if !r.regular() && (lexeme == "" || r.startsWith(lexeme[0])) {
			return r
		}
	}
	return nil
}

// run returns the state that text leads to.
func (l *Lexer) run(state uint16, text string) uint16 {
	row := &l.nodes[state].next
	for i := range len(text) {
		switch next := row[text[i]]; next {
		case state: // as in most of a string; the next look-up then need not wait for this one
		case decode:
			return l.tables.run(state, text[i:])
		default:
			state, row = next, &l.nodes[next].next
		}
	}
	return state
}
