package gen

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

var hintNames = []string{
	"NoSpaceBefore", "NoSpaceAfter", "SpaceBefore", "Tight", "Lines", "Fill", "Leading",
	"Block", "NoBreak", "Hug", "KeepOpen", "Aligned",
}

// literal returns Go source for a value of plain data. It goes by reflection, so
// that a new field of a description needs no change here.
func (w *generator) literal(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case syntax.Kind:
		return w.kind(value)
	case syntax.KindSet:
		return "syntax.SetOf(" + w.kindList(value) + ")"
	case syntax.Role:
		return "syntax." + strings.ReplaceAll(value.String(), "|", " | syntax.")
	case syntax.Hint:
		return bitSet(uint32(value), hintNames)
	case syntax.Symbol:
		return "syntax." + model.Capitalize(value.String()) + "Symbol"
	case syntax.NameAction:
		return "syntax." + value.String()
	case string:
		return quote(value)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + w.literal(v.Elem())
	case reflect.Struct, reflect.Slice, reflect.Array, reflect.Map:
		return v.Type().String() + w.element(v)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return strconv.FormatUint(v.Uint(), 10)
	default:
		return fmt.Sprintf("%#v", v.Interface())
	}
}

// element is literal where the type of a composite goes without saying.
func (w *generator) element(v reflect.Value) string {
	var items []string
	switch v.Kind() {
	case reflect.Struct:
		return "{" + strings.Join(w.fields(v), ", ") + "}"
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			items = append(items, w.element(item))
		}
	case reflect.Map:
		for key, item := range v.Seq2() {
			items = append(items, w.element(key)+": "+w.element(item))
		}
		slices.Sort(items)
	default:
		return w.literal(v)
	}
	text := wrap(items)
	if strings.Contains(text, "\n") {
		text = "\n" + text + ",\n"
	}
	return "{" + text + "}"
}

// fields returns the fields of a struct that are not zero, with their names.
func (w *generator) fields(v reflect.Value) (fields []string) {
	for field, value := range v.Fields() {
		if !value.IsZero() {
			fields = append(fields, field.Name+": "+w.literal(value))
		}
	}
	return fields
}

// bitSet spells a set of bits with the constants of package syntax.
func bitSet(set uint32, constants []string) string {
	var names []string
	for i, name := range constants {
		if set&(1<<i) != 0 {
			names, set = append(names, "syntax."+name), set&^(1<<i)
		}
	}
	if set != 0 || names == nil {
		names = append(names, strconv.Itoa(int(set)))
	}
	return strings.Join(names, " | ")
}

func quote(text string) string {
	switch {
	case text == lexer.AnyByte:
		return "lexer.AnyByte"
	case strings.ContainsAny(text, `\"`) && strconv.CanBackquote(text):
		return "`" + text + "`"
	default:
		return strconv.Quote(text)
	}
}
