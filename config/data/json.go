package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Of returns a Go value as encoding/json sees it, so struct tags and marshalers count.
// A *Value is returned expanded.
func Of(value any) (*Value, error) {
	switch v := value.(type) {
	case *Value:
		return v.Expand()
	case string:
		if !utf8.ValidString(v) {
			return nil, errors.New("the string is not UTF-8")
		}
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decode(decoder)
}

// decode keeps the order of a struct's fields, which json.Unmarshal into a map would lose.
func decode(decoder *json.Decoder) (*Value, error) {
	token, err := decoder.Token()
	switch t := token.(type) {
	case bool:
		return &Value{Kind: Bool, Text: fmt.Sprint(t)}, nil
	case string:
		return &Value{Kind: String, Text: t}, nil
	case json.Number:
		if strings.ContainsAny(t.String(), ".eE") || t == "-0" {
			return NewFloat(t.String()), nil
		}
		return &Value{Kind: Int, Text: t.String()}, nil
	case json.Delim:
		return decodeEntries(decoder, t == '{')
	default:
		return &Value{Kind: Null}, err
	}
}

func decodeEntries(decoder *json.Decoder, isMap bool) (v *Value, err error) {
	v = NewList()
	if isMap {
		v = NewMap()
	}
	for err == nil && decoder.More() {
		e := new(Entry)
		if isMap {
			key, _ := decoder.Token() // after an error, the next call has it too
			e.Key, _ = key.(string)
		}
		e.Value, err = decode(decoder)
		v.Append(e)
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return v, err
}

// Decode stores v in what a pointer leads to, as json.Unmarshal does.
func (v *Value) Decode(into any) error {
	text, err := v.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// MarshalJSON returns v as JSON on one line, with its aliases expanded. A time becomes a string. It
// fails for what JSON has no form for: an infinity, NaN, and a key that is a list or a map.
func (v *Value) MarshalJSON() ([]byte, error) {
	expanded, err := v.Expand()
	if err != nil {
		return nil, err
	}
	return expanded.appendJSON(nil)
}

func (v *Value) appendJSON(out []byte) ([]byte, error) {
	switch v.Kind {
	case Absent, Null:
		return append(out, "null"...), nil
	case String, Time:
		return append(out, Quote(v.Text)...), nil
	case List:
		return v.appendEntries(out, "[]")
	case Map:
		return v.appendEntries(out, "{}")
	default:
		if !v.IsFinite() {
			return nil, fmt.Errorf("JSON has no form for %s", v.Text)
		}
		return append(out, v.Text...), nil
	}
}

func (v *Value) appendEntries(out []byte, brackets string) (_ []byte, err error) {
	out = append(out, brackets[0])
	for i, e := range v.Entries() {
		if e.HasComplexKey() {
			return nil, fmt.Errorf("JSON has no form for a key that is %v", e.KeyValue.Kind)
		}
		if i > 0 {
			out = append(out, ',')
		}
		if v.Kind == Map {
			out = append(append(out, Quote(e.Key)...), ':')
		}
		out, err = e.Value.appendJSON(out)
		if err != nil {
			return nil, err
		}
	}
	return append(out, brackets[1]), nil
}

// IsFinite is false for an infinity and for NaN.
func (v *Value) IsFinite() bool {
	return v.Kind != Float || v.Text != "inf" && v.Text != "-inf" && v.Text != "nan"
}

// Quote returns text as a string of JSON.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string and a Builder cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}
