// Package data is what JSON, YAML and TOML have in common: maps, lists and scalars, each
// with the place in a syntax tree where it is written.
//
// A language reads its trees into a [Value], and package config finds and changes values
// by pointer. This package stands apart so that a language need not link the edit engine.
package data

import (
	"slices"

	"github.com/holly-syntax/holly/red"
)

// A Kind says what sort of value a Value is.
type Kind uint8

// The kinds, with the Text that each has.
const (
	Absent Kind = iota // what a file with no value holds
	Null
	Bool   // "true" or "false"
	Int    // in decimal, of any size, with no "+" and no leading zero
	Float  // as a number of JSON with a fraction or an exponent, or "inf", "-inf" or "nan"
	String // itself, with any half of a surrogate pair as in WTF-8
	Time   // as in RFC 3339, with "T" and seconds; it may lack its offset, and then its date or its time
	List
	Map
	Alias // the name of the anchor
)

var kindNames = [...]string{
	Absent: "nothing", Null: "null", Bool: "a boolean", Int: "an integer", Float: "a float", String: "a string",
	Time: "a date or a time", List: "a list", Map: "a map", Alias: "an alias",
}

// String returns the kind in words, as in "a string".
func (k Kind) String() string { return kindNames[k] }

// HasEntries reports whether the kind is List or Map.
func (k Kind) HasEntries() bool { return k == List || k == Map }

// A Value is a scalar, a list, a map, or an alias of another value. It is not safe for
// concurrent use, since a list or a map may read its entries only when they are asked for.
type Value struct {
	Kind Kind
	Text string

	// Node is where it is written, if anywhere. A table of TOML may lie in many places.
	Node red.Node

	Anchor string // the name by which aliases refer to it, if any
	Target *Value // of an alias, and no alias itself

	entries []*Entry
	read    func(red.Node) []*Entry // until it has been called

	index    *keyIndex
	searches int // for a key, while there is no index
	origin   *origin
}

// An Entry is an element of a list, or a member of a map.
type Entry struct {
	// Key is that of a member. One that is no string, such as 80, counts by its text.
	Key   string
	Value *Value
	Node  red.Node // where the whole entry is written, if anywhere

	// KeyValue is set for a key that has an anchor, or is an alias, a list or a map.
	KeyValue *Value

	// IsMerge marks YAML's "<<", which gives its map the members of other maps.
	IsMerge bool

	// KeyIsNoString marks a key such as YAML's 80, which is another key than "80".
	KeyIsNoString bool
}

// NewList returns a list of values.
func NewList(values ...*Value) *Value {
	v := &Value{Kind: List}
	for _, each := range values {
		v.Append(&Entry{Value: each})
	}
	return v
}

// NewMap returns a map with members.
func NewMap(members ...*Entry) *Value { return &Value{Kind: Map, entries: members} }

// Lazy returns a list or a map whose entries are read from n on first use. They must depend
// on the text of n alone, but for the targets of aliases.
func Lazy(kind Kind, n red.Node, read func(red.Node) []*Entry) *Value {
	return &Value{Kind: kind, Node: n, read: read}
}

// Entries returns those of a list or a map as they are written: with duplicate keys, and with
// merges as members of their own. The slice must not be changed.
func (v *Value) Entries() []*Entry {
	if v.read != nil {
		v.entries, v.read = v.read(v.Node), nil
	}
	return v.entries
}

// SetEntries replaces the entries.
func (v *Value) SetEntries(entries []*Entry) { v.entries, v.read, v.index = entries, nil, nil }

// Append adds an entry.
func (v *Value) Append(e *Entry) {
	v.entries = append(v.Entries(), e)
	if v.index != nil {
		v.index.add(e)
	}
}

// Resolved returns the target of an alias, and any other value itself.
func (v *Value) Resolved() *Value {
	if v.Kind == Alias {
		return v.Target
	}
	return v
}

// HasComplexKey reports whether the key is a list or a map, which no pointer can name.
func (e *Entry) HasComplexKey() bool {
	return e.KeyValue != nil && e.KeyValue.Resolved().Kind.HasEntries()
}

// Members returns those that count in a map: the last of each key, in the place of the first,
// and then those that merges add.
func (v *Value) Members() []*Entry {
	var (
		members []*Entry
		index   = map[string]int{}
		seen    = map[*Value]bool{}
	)
	for todo := []*Value{v}; len(todo) > 0; {
		next, first := todo[len(todo)-1], len(members)
		todo = todo[:len(todo)-1]
		if seen[next] {
			continue
		}
		seen[next] = true
		var merged []*Value
		for _, e := range next.Entries() {
			maps, isMerge := e.Merged()
			i, isKnown := index[e.Key]
			switch {
			case isMerge:
				merged = append(merged, maps...)
			case e.HasComplexKey():
				members = append(members, e)
			case !isKnown:
				index[e.Key], members = len(members), append(members, e)
			case i >= first:
				members[i] = e
			}
		}
		slices.Reverse(merged)
		todo = append(todo, merged...)
	}
	return members
}

// Merged returns the maps of a merge, the first of which wins. It reports false for any other
// entry, and for a "<<" whose value is neither a map nor a list of maps. For that it still returns the values.
func (e *Entry) Merged() (maps []*Value, ok bool) {
	if !e.IsMerge {
		return nil, false
	}
	v := e.Value.Resolved()
	if v.Kind != List {
		return []*Value{v}, v.Kind == Map
	}
	for _, each := range v.Entries() {
		maps = append(maps, each.Value.Resolved())
	}
	return maps, !slices.ContainsFunc(maps, func(m *Value) bool { return m.Kind != Map })
}
