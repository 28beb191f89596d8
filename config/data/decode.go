package data

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Decode stores v in what a pointer leads to, as json.Unmarshal does. Tags count as in [For], for
// the language that v was read from. A time.Time also takes a date or a local time, as UTC, and a
// time.Duration a string such as "90s".
func (v *Value) Decode(into any) error {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("a value is decoded into a pointer that is not nil, and not into %T", into)
	}
	expanded, err := v.Expand()
	if err != nil {
		return err
	}
	return newBinding(expanded.language()).decode(expanded, target.Elem())
}

// language looks into v, since a table of TOML may have no node.
func (v *Value) language() string {
	if v.Node.Exists() {
		return v.Node.Description().Name
	}
	for _, e := range v.Entries() {
		if name := e.Value.language(); name != "" {
			return name
		}
	}
	return ""
}

// A decodeError says where in a value the decoding failed.
type decodeError struct {
	steps []string // from the inside
	err   error
}

func (e *decodeError) Unwrap() error { return e.err }

func (e *decodeError) Error() string {
	var pointer strings.Builder
	for _, step := range slices.Backward(e.steps) {
		pointer.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(step))
	}
	return pointer.String() + ": " + e.err.Error()
}

func within(step string, err error) error {
	located, ok := errors.AsType[*decodeError](err)
	if !ok {
		located = &decodeError{err: err}
	}
	located.steps = append(located.steps, step)
	return located
}

// decode takes an expanded value.
func (b *binding) decode(v *Value, into reflect.Value) error {
	if done, err := decodeSpecial(v, into); done {
		return err
	}
	isEmptyInterface := into.Kind() == reflect.Interface && into.NumMethod() == 0
	switch kind := into.Kind(); {
	case v.Kind == Null || v.Kind == Absent:
		return v.unmarshal(into)
	case kind == reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return b.decode(v, into.Elem())
	case kind == reflect.Interface && into.Elem().Kind() == reflect.Pointer && !into.Elem().IsNil():
		return b.decode(v, into.Elem().Elem())
	case isEmptyInterface && plainTypes[v.Kind] != nil:
		plain := reflect.New(plainTypes[v.Kind]).Elem()
		err := b.decode(v, plain)
		into.Set(plain)
		return err
	case v.Kind == Map && kind == reflect.Struct:
		return b.decodeStruct(v, into)
	case v.Kind == Map && kind == reflect.Map:
		return b.decodeMembers(v.Entries(), into)
	case v.Kind == List && (kind == reflect.Slice || kind == reflect.Array):
		return b.decodeList(v.Entries(), into)
	case !v.IsFinite() && into.CanFloat():
		into.SetFloat(v.Float())
		return nil
	default:
		return v.unmarshal(into)
	}
}

// plainTypes are what an interface gets, where encoding/json cannot be left to choose.
var plainTypes = map[Kind]reflect.Type{
	Map: reflect.TypeFor[map[string]any](), List: reflect.TypeFor[[]any](), Float: reflect.TypeFor[float64](),
}

// decodeSpecial handles the types that read themselves, and reports whether this is one.
func decodeSpecial(v *Value, into reflect.Value) (done bool, err error) {
	isText := v.Kind == String || v.Kind == Time
	switch target := into.Addr().Interface().(type) {
	case *time.Time:
		if t, layout := parseTime(v.Text); isText && layout != "" {
			*target = t
			return true, nil
		}
		return true, v.unmarshal(into)
	case *time.Duration:
		if isText {
			*target, err = time.ParseDuration(v.Text)
		}
		return isText, err
	case json.Unmarshaler, encoding.TextUnmarshaler:
		return true, v.unmarshal(into)
	default:
		return false, nil
	}
}

// unmarshal leaves a value to encoding/json.
func (v *Value) unmarshal(into reflect.Value) error {
	if !utf8.ValidString(v.Text) {
		return fmt.Errorf("%.40s has half of a surrogate pair", Quote(v.Text))
	}
	text, err := v.appendJSON(nil)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, into.Addr().Interface())
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%.40s is %v, which does not fit in Go's %v", text, v.Kind, into.Type())
	}
	return err
}

// timeLayouts are the ways to write a time that Decode knows.
var timeLayouts = []string{
	time.RFC3339Nano, time.DateOnly, "2006-01-02T15:04:05.999999999", "15:04:05.999999999",
	"2006-01-02 15:04:05.999999999Z07:00", "2006-01-02 15:04:05.999999999",
}

// parseTime returns no layout for a text that is no time.
func parseTime(text string) (t time.Time, layout string) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, layout
		}
	}
	return time.Time{}, ""
}

func (b *binding) decodeList(elements []*Entry, into reflect.Value) error {
	switch {
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), len(elements), len(elements)))
	case len(elements) > into.Len():
		return fmt.Errorf("%d elements do not fit in Go's %v", len(elements), into.Type())
	default:
		into.SetZero()
	}
	for i, e := range elements {
		if err := b.decode(e.Value, into.Index(i)); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	return nil
}

func (b *binding) decodeMembers(members []*Entry, into reflect.Value) error {
	if into.IsNil() {
		into.Set(reflect.MakeMap(into.Type()))
	}
	for _, e := range members {
		if e.HasComplexKey() {
			return fmt.Errorf("a key is %v, which Go's %v cannot hold", e.KeyValue.Kind, into.Type())
		}
		key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		err := b.decode(&Value{Kind: String, Text: e.Key}, key)
		if err != nil && key.Kind() != reflect.String { // a number or a boolean
			err = json.Unmarshal([]byte(e.Key), key.Addr().Interface())
		}
		if err == nil {
			err = b.decode(e.Value, value)
		}
		if err != nil {
			return within(e.Key, err)
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

func (b *binding) decodeStruct(v *Value, into reflect.Value) error {
	all := b.fieldsOf(into.Type())
	matched, others := all.match(v.Entries())
	for i, e := range matched {
		if e == nil {
			continue
		}
		target, err := reach(into, all.named[i].path)
		if err == nil {
			err = b.decodeField(e.Value, target, all.named[i].quoted)
		}
		if err != nil {
			return within(e.Key, err)
		}
	}
	if all.rest == nil || len(others) == 0 {
		return nil
	}
	rest, err := reach(into, all.rest)
	if err != nil {
		return err
	}
	return b.decodeMembers(others, rest)
}

func (b *binding) decodeField(v *Value, into reflect.Value, quoted bool) error {
	if quoted && v.Kind == String {
		return json.Unmarshal([]byte(v.Text), into.Addr().Interface())
	}
	return b.decode(v, into)
}

// reach returns a field, and makes the embedded structs on the way.
func reach(v reflect.Value, path []int) (reflect.Value, error) {
	for _, i := range path {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			if !v.CanSet() {
				return v, fmt.Errorf("the embedded %v is nil, and not exported", v.Type())
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v, nil
}
