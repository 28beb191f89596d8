package data

import (
	"reflect"
	"time"
)

// Over returns what to write for v where a file has old, so that a Go value which was read from the
// file changes only where the program changed it. For a v that came from no Go value, that is v.
//
// It is old itself for a scalar that decodes to the same Go value, as 1.50 and "90s" may. A float, a
// time and a duration keep the form of the old one. A struct keeps the spelling of the keys, and
// holds old's own values for the members that it has no field for. What lies deeper is not adapted.
func (v *Value) Over(old *Value) *Value {
	o := v.origin
	switch {
	case o == nil:
		return v
	case o.fields != nil && old.Kind == Map:
		return v.structOver(old)
	case old.Kind.HasEntries() || old.Kind == Null && v.Kind != Null && o.nullable:
		return v
	case v.IsGoTime() && (old.Kind == Time || old.Kind == String):
		return v.timeOver(old)
	case old.Kind != Absent && Equal(v.Reading(old), v):
		return old
	case old.Kind == Float && v.Kind == Int:
		return NewFloat(v.Text)
	case o.goType == reflect.TypeFor[time.Duration]() && old.Kind == String:
		var d time.Duration
		if v.Decode(&d) == nil {
			return &Value{Kind: String, Text: d.String()}
		}
	}
	return v
}

// IsGoTime reports whether v came from a time.Time, which in a format without times makes a String.
func (v *Value) IsGoTime() bool {
	return v.origin != nil && v.origin.goType == reflect.TypeFor[time.Time]()
}

func (v *Value) timeOver(old *Value) *Value {
	t, _ := parseTime(v.Text)
	was, layout := parseTime(old.Text)
	if layout != "" && was.Format(time.RFC3339Nano) == v.Text {
		return old
	}
	if back, err := time.Parse(layout, t.Format(layout)); layout != "" && err == nil && back.Equal(t) {
		return &Value{Kind: old.Kind, Text: t.Format(layout), origin: v.origin}
	}
	return &Value{Kind: old.Kind, Text: v.Text, origin: v.origin}
}

// Reading returns what a program sees of old when it decodes it into the Go type that v came
// from. It returns nil if there is no such type, or old does not fit it.
func (v *Value) Reading(old *Value) *Value {
	o := v.origin
	if o == nil || v.Kind == List && o.goType == plainTypes[List] {
		return nil
	}
	into := reflect.New(o.goType).Elem()
	old, err := old.Expand()
	if err != nil || o.decodeField(old, into, o.quoted) != nil {
		return nil
	}
	seen, err := o.encode(into, 0)
	if err != nil {
		return nil
	}
	return seen
}

func (v *Value) structOver(old *Value) *Value {
	o, out := v.origin, NewMap()
	all := o.fieldsOf(o.goType)
	matched, others := all.match(old.Members())
	for i, f := range all.named {
		value, was, isWritten := o.fields[i], matched[i], v.Own(f.name) != nil
		switch {
		case value == nil:
		case was == nil:
			if isWritten && value.Kind != Null {
				out.Append(&Entry{Key: f.name, Value: value})
			}
		case isWritten || value.Kind != Null || was.Value.Resolved().Kind == Null:
			out.Append(&Entry{Key: was.Key, Value: value})
		}
	}
	if all.rest != nil {
		others = o.rest
	}
	for _, e := range others {
		out.Append(&Entry{Key: e.Key, Value: e.Value, KeyValue: e.KeyValue})
	}
	return out
}
