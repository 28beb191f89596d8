package data

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// Of returns a Go value as encoding/json sees it, so struct tags and marshalers count. Unlike
// there, text that is not UTF-8 is an error, a float may be infinite, a time.Time is a Time, and
// "omitempty" leaves out a zero struct. A *Value is returned expanded.
func Of(value any) (*Value, error) { return For("json", value) }

// For is Of for a file in a language. A field's tag of that name, as in `yaml:"port"`, counts
// before its "json" tag. The option "inline" puts the members of a struct or a map in its place.
func For(language string, value any) (*Value, error) {
	return newBinding(language).encodeAs(reflect.ValueOf(value), true, 0)
}

// An origin is the Go value that a Value was made of.
type origin struct {
	*binding
	goType   reflect.Type
	quoted   bool // the field has the option "string"
	nullable bool // it was given alone, or in a pointer or an interface, so a null would have been nil

	fields []*Value // of a struct, omitted or not; nil for those behind a nil pointer
	rest   []*Entry // from its inline map
}

func (b *binding) encode(v reflect.Value, depth int) (*Value, error) {
	return b.encodeAs(v, false, depth)
}

func (b *binding) encodeAs(v reflect.Value, nullable bool, depth int) (*Value, error) {
	switch kind := v.Kind(); {
	case depth > 2*syntax.MaxDepth:
		return nil, errors.New("it holds itself, or nests too deeply")
	case kind == reflect.Invalid || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return &Value{Kind: Null}, nil
	case v.Type() == reflect.TypeFor[*Value]():
		given, _ := reflect.TypeAssert[*Value](v)
		return given.Expand()
	case kind == reflect.Pointer:
		return b.encodeAs(v.Elem(), true, depth+1)
	case kind == reflect.Interface:
		return b.encodeAs(v.Elem(), true, depth)
	}
	from := &origin{binding: b, goType: v.Type(), nullable: nullable}
	out, err := from.encodeConcrete(v, depth+1)
	if err == nil {
		out.origin = from
	}
	return out, err
}

func (o *origin) encodeConcrete(v reflect.Value, depth int) (*Value, error) {
	value := v.Interface()
	if v.CanAddr() {
		value = v.Addr().Interface()
	}
	if t, ok := reflect.TypeAssert[time.Time](v); ok {
		text, err := t.MarshalText()
		return &Value{Kind: Time, Text: string(text)}, err
	}
	switch m := value.(type) {
	case json.Marshaler:
		return throughJSON(value)
	case encoding.TextMarshaler:
		text, err := m.MarshalText()
		if err != nil {
			return nil, err
		}
		return newString(string(text))
	}
	switch kind := v.Kind(); {
	case kind == reflect.String && v.Type() != reflect.TypeFor[json.Number]():
		return newString(v.String())
	case v.CanFloat() && (math.IsInf(v.Float(), 0) || math.IsNaN(v.Float())):
		return &Value{Kind: Float, Text: strings.ToLower(strings.TrimPrefix(fmt.Sprint(v.Float()), "+"))}, nil
	case kind == reflect.Struct:
		return o.encodeStruct(v, depth)
	case kind == reflect.Map && !v.IsNil():
		members, err := o.encodeMembers(v, depth)
		return NewMap(members...), err
	case kind == reflect.Array || kind == reflect.Slice && !v.IsNil() && v.Type().Elem().Kind() != reflect.Uint8:
		return o.encodeList(v, depth)
	default:
		return throughJSON(value)
	}
}

func newString(text string) (*Value, error) {
	if !utf8.ValidString(text) {
		return nil, fmt.Errorf("%.40q is not UTF-8", text)
	}
	return &Value{Kind: String, Text: text}, nil
}

func (b *binding) encodeList(v reflect.Value, depth int) (*Value, error) {
	list := NewList()
	for i := range v.Len() {
		element, err := b.encode(v.Index(i), depth)
		if err != nil {
			return nil, err
		}
		list.Append(&Entry{Value: element})
	}
	return list, nil
}

// encodeMembers returns those of a Go map, in the order of their keys.
func (b *binding) encodeMembers(v reflect.Value, depth int) (members []*Entry, err error) {
	for k, each := range v.Seq2() {
		key, err := b.encode(k, depth)
		if err != nil {
			return nil, err
		}
		if key.Kind.HasEntries() || key.Kind == Null {
			return nil, fmt.Errorf("a key cannot be %v", key.Kind)
		}
		value, err := b.encode(each, depth)
		if err != nil {
			return nil, err
		}
		members = append(members, &Entry{Key: key.Text, Value: value})
	}
	slices.SortFunc(members, func(e, f *Entry) int { return strings.Compare(e.Key, f.Key) })
	return members, nil
}

func (o *origin) encodeStruct(v reflect.Value, depth int) (*Value, error) {
	out, all := NewMap(), o.fieldsOf(v.Type())
	o.fields = make([]*Value, len(all.named))
	for i, f := range all.named {
		each, err := v.FieldByIndexErr(f.path)
		if err != nil { // it lies in an embedded struct that is nil
			continue
		}
		value, err := o.encode(each, depth)
		if err != nil {
			return nil, err
		}
		if f.quoted && value.Kind != Null && value.origin != nil {
			text, err := value.MarshalJSON()
			if err != nil {
				return nil, err
			}
			value.Kind, value.Text, value.origin.quoted = String, string(text), true
		}
		o.fields[i] = value
		if !f.omits(each) {
			out.Append(&Entry{Key: f.name, Value: value})
		}
	}
	if rest, err := v.FieldByIndexErr(all.rest); all.rest != nil && err == nil {
		o.rest, err = o.encodeMembers(rest, depth)
		if err != nil {
			return nil, err
		}
	}
	for _, e := range o.rest {
		if out.Own(e.Key) != nil {
			return nil, fmt.Errorf("the key %q names a field, and is in the inline map too", e.Key)
		}
		out.Append(e)
	}
	return out, nil
}
