package data

import (
	"errors"
	"fmt"
)

// MaxExpansion is how much aliases may add to a value. Each key and scalar counts its
// bytes, and each value eight more.
const MaxExpansion = 16 << 20

// ErrExpansion is the error for a value whose aliases add more than MaxExpansion, or have no end.
var ErrExpansion = errors.New("the aliases cannot be expanded")

// Expand returns a copy of v with no alias, anchor, merge or duplicate key. It refuses one that
// would be too large before it copies anything.
func (v *Value) Expand() (*Value, error) {
	m := measurer{sizes: map[*Value]int{}}
	if _, err := m.size(v); err != nil {
		return nil, err
	}
	return v.expand(), nil
}

func (v *Value) expand() *Value {
	v = v.Resolved()
	out, entries := &Value{Kind: v.Kind, Text: v.Text, Node: v.Node}, v.Entries()
	if v.Kind == Map {
		entries = v.Members()
	}
	for _, e := range entries {
		copied := &Entry{Key: e.Key, Value: e.Value.expand(), Node: e.Node}
		if e.HasComplexKey() {
			copied.KeyValue = e.KeyValue.expand()
		}
		out.Append(copied)
	}
	return out
}

// A measurer works out the size of a value with its aliases expanded, and reads each target once.
type measurer struct {
	sizes map[*Value]int // of the values with anchors; 0 for one that is under way
	added int            // by aliases so far
}

func (m *measurer) size(v *Value) (int, error) {
	const perValue = 8
	switch size, isKnown := m.sizes[v]; {
	case v == nil:
		return 0, nil
	case v.Kind == Alias:
		return m.sizeOfAlias(v)
	case isKnown && size == 0:
		return 0, fmt.Errorf("%w: &%s holds itself", ErrExpansion, v.Anchor)
	case isKnown:
		return size, nil
	case v.Anchor != "":
		m.sizes[v] = 0
	}
	total := perValue + len(v.Text)
	for _, e := range v.Entries() {
		for _, part := range [...]*Value{e.KeyValue, e.Value} {
			size, err := m.size(part)
			if err != nil {
				return 0, err
			}
			total += size
		}
		total += len(e.Key)
	}
	if v.Anchor != "" {
		m.sizes[v] = total
	}
	return total, nil
}

func (m *measurer) sizeOfAlias(v *Value) (int, error) {
	before := m.added
	size, err := m.size(v.Target)
	m.added = before + size // which holds what the aliases in the target add
	if err == nil && m.added > MaxExpansion {
		err = fmt.Errorf("%w: they would add more than %d MiB", ErrExpansion, MaxExpansion>>20)
	}
	return size, err
}
