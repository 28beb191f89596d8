package data

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// escapes finds those in a text of JSON. Its group is a surrogate that has no partner.
var escapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)

// throughJSON returns what encoding/json makes of a value. Its decoder would replace what is no text with U+FFFD.
func throughJSON(value any) (*Value, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("the JSON of %T is not UTF-8", value)
	}
	for _, escape := range escapes.FindAllSubmatch(text, -1) {
		if escape[1] != nil {
			return nil, fmt.Errorf("%s is half of a surrogate pair", escape[1])
		}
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
		return NewNumber(t.String()), nil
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

// Quote returns text as a string of JSON. Half of a surrogate pair becomes its escape.
func Quote(text string) string {
	out := append(make([]byte, 0, len(text)+2), '"')
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch short := strings.IndexByte("\"\\\b\f\n\r\t", text[i]); {
		case short >= 0:
			out = append(out, '\\', `"\bfnrt`[short])
		case size == 1 && text[i] == 0xED && i+2 < len(text):
			out, size = fmt.Appendf(out, `\ud%03x`, int(text[i+1]&0x3F)<<6|int(text[i+2]&0x3F)), 3
		case r < ' ' || r == '\u2028' || r == '\u2029':
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
		i += size
	}
	return string(append(out, '"'))
}
