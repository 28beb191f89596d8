package data

import "slices"

// A keyIndex finds the members of a large map that is asked for many.
type keyIndex struct {
	last   map[string]*Entry
	merges []*Entry
}

func (x *keyIndex) add(e *Entry) {
	if !e.HasComplexKey() {
		x.last[e.Key] = e
	}
	if e.IsMerge {
		x.merges = append(x.merges, e)
	}
}

// Own returns the last member with a key among those that are written in a map, or nil.
func (v *Value) Own(key string) *Entry {
	const few = 16 // entries, and searches through them
	entries := v.Entries()
	if v.index == nil && len(entries) > few {
		v.searches++
	}
	if v.searches > few {
		v.index, v.searches = &keyIndex{last: make(map[string]*Entry, len(entries))}, 0
		for _, e := range entries {
			v.index.add(e)
		}
	}
	if v.index != nil {
		return v.index.last[key]
	}
	for _, e := range slices.Backward(entries) {
		if e.Key == key && !e.HasComplexKey() {
			return e
		}
	}
	return nil
}

// Member is Own, but also finds what merges add.
func (v *Value) Member(key string) *Entry { return v.member(key, map[*Value]bool{}) }

func (v *Value) member(key string, seen map[*Value]bool) *Entry {
	if e := v.Own(key); e != nil || seen[v] {
		return e
	}
	seen[v] = true
	candidates := v.Entries()
	if v.index != nil {
		candidates = v.index.merges
	}
	for _, merge := range candidates {
		maps, ok := merge.Merged()
		for i := 0; ok && i < len(maps); i++ {
			if e := maps[i].member(key, seen); e != nil {
				return e
			}
		}
	}
	return nil
}

// Delete removes an entry, and from a map also the others with its key. It returns all that it has removed.
func (v *Value) Delete(e *Entry) (removed []*Entry) {
	entries := v.Entries()
	if v.Kind == List || v.index != nil && len(v.index.last) == len(entries) && !e.IsMerge {
		i := slices.Index(entries, e)
		v.entries = slices.Delete(entries, i, i+1)
		if v.index != nil {
			delete(v.index.last, e.Key)
		}
		return []*Entry{e}
	}
	v.SetEntries(slices.DeleteFunc(entries, func(other *Entry) bool {
		goes := other.Key == e.Key && !other.HasComplexKey()
		if goes {
			removed = append(removed, other)
		}
		return goes
	}))
	return removed
}
