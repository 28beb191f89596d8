package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two values are written to the same effect. Aliases and anchors compare
// by name, floats as a float64, and the order of a map's members does not matter.
// What two versions of a tree share is not read.
func Equal(a, b *Value) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Kind != b.Kind || a.Anchor != b.Anchor:
		return false
	case a.Kind == Float:
		return a.Text == b.Text || a.Float() == b.Float()
	case !a.Kind.HasEntries():
		return a.Text == b.Text
	case a.read != nil && b.read != nil && a.Node.Green() == b.Node.Green():
		return true
	}
	x, y := a.Entries(), b.Entries()
	if !slices.EqualFunc(x, y, func(e, f *Entry) bool { return e.Key == f.Key }) {
		byKey := func(e, f *Entry) int { return strings.Compare(e.Key, f.Key) }
		x, y = slices.SortedStableFunc(slices.Values(x), byKey), slices.SortedStableFunc(slices.Values(y), byKey)
	}
	return slices.EqualFunc(x, y, func(e, f *Entry) bool {
		return e.Key == f.Key && e.IsMerge == f.IsMerge && Equal(e.KeyValue, f.KeyValue) && Equal(e.Value, f.Value)
	})
}

// Float returns the float64 that is nearest to an Int or a Float.
func (v *Value) Float() float64 {
	f, _ := strconv.ParseFloat(v.Text, 64) // out of range, it is an infinity
	return f
}

// NewNumber returns the Int for a decimal integer without "+", and otherwise what NewFloat does.
func NewNumber(decimal string) *Value {
	if strings.ContainsAny(decimal, ".eE") || decimal == "-0" {
		return NewFloat(decimal)
	}
	return &Value{Kind: Int, Text: decimal}
}

// NewFloat returns the Float for a decimal that may lack digits on one side of its point, or have
// a "+" or leading zeros, as in +01.e3.
func NewFloat(decimal string) *Value {
	decimal, sign := strings.TrimPrefix(decimal, "+"), ""
	if rest, ok := strings.CutPrefix(decimal, "-"); ok {
		decimal, sign = rest, "-"
	}
	exponent := ""
	if i := strings.IndexAny(decimal, "eE"); i >= 0 {
		decimal, exponent = decimal[:i], decimal[i:]
	}
	whole, fraction, hasPoint := strings.Cut(decimal, ".")
	if hasPoint || exponent == "" {
		fraction = "." + cmp.Or(fraction, "0")
	}
	return &Value{Kind: Float, Text: sign + cmp.Or(strings.TrimLeft(whole, "0"), "0") + fraction + exponent}
}
