package config

import (
	"hash/maphash"
	"slices"

	"github.com/holly-syntax/holly/config/data"
)

// A merger turns a value of a draft into a new one, and keeps what the two share.
type merger struct {
	*draft
	isGo bool // as in Change
}

// merge recurses no deeper than the old value nests.
func (m merger) merge(v, now *data.Value) {
	switch {
	case v.Kind != now.Kind || !v.Kind.HasEntries():
		if !m.same(v, now) {
			m.overwrite(v, m.typedLike(v, now))
		}
	case m.format.Whole != nil && m.format.Whole(v, now):
		m.overwrite(v, now)
	case v.Kind == data.List:
		m.mergeList(v, now)
	default:
		m.mergeMap(v, now)
	}
}

// typedLike returns a new scalar with the type of the old one, if that was lost on the way through JSON.
func (m merger) typedLike(old, now *data.Value) *data.Value {
	if m.isGo && old.Kind == data.Float && now.Kind == data.Int {
		return data.NewFloat(now.Text)
	}
	if old.Kind == data.Time && now.Kind == data.String && m.format.Time != nil {
		if time := m.format.Time(old, now.Text); time != nil {
			return time
		}
	}
	return now
}

// same reports whether a value of the draft, with its aliases expanded, is a new one.
func (m merger) same(v, now *data.Value) bool {
	v = v.Resolved()
	now = m.typedLike(v, now)
	switch {
	case v.Kind != now.Kind:
		return false
	case v.Kind == data.List:
		return slices.EqualFunc(v.Entries(), now.Entries(), func(e, f *data.Entry) bool { return m.same(e.Value, f.Value) })
	case v.Kind == data.Map:
		members, wanted := v.Members(), byKey(now.Entries())
		return len(members) == len(wanted) && !slices.ContainsFunc(members, func(e *data.Entry) bool {
			return wanted[e.Key] == nil || !m.same(e.Value, wanted[e.Key].Value)
		})
	default:
		return v.Text == now.Text || m.isGo && v.Kind == data.Float && v.Float() == now.Float()
	}
}

// byKey returns the last member with each key.
func byKey(members []*data.Entry) map[string]*data.Entry {
	index := make(map[string]*data.Entry, len(members))
	for _, e := range members {
		if !e.HasComplexKey() {
			index[e.Key] = e
		}
	}
	return index
}

func (m merger) mergeMap(v, now *data.Value) {
	m.open(v)
	wanted, own := byKey(now.Entries()), byKey(v.Entries())
	keepsMerges := !slices.ContainsFunc(v.Members(), func(e *data.Entry) bool {
		return own[e.Key] != e && wanted[e.Key] == nil && !e.HasComplexKey()
	})
	var merges, kept []*data.Entry
	for _, e := range v.Entries() { // in order, so that a target has changed before its aliases are compared
		switch _, isMerge := e.Merged(); {
		case isMerge && keepsMerges:
			merges, kept = append(merges, e), append(kept, e)
		case !isMerge && own[e.Key] == e && wanted[e.Key] != nil:
			m.merge(e.Value, wanted[e.Key].Value)
			kept = append(kept, e)
		default:
			m.drop(e)
		}
	}
	own, inherited := byKey(kept), byKey(data.NewMap(merges...).Members())
	var entries []*data.Entry
	for _, e := range now.Entries() {
		if old := own[e.Key]; old != nil && !slices.Contains(merges, old) {
			entries = append(entries, old)
		} else if from := inherited[e.Key]; from == nil || !m.same(from.Value, e.Value) {
			entries = append(entries, e)
		}
	}
	if m.isGo || merges != nil {
		entries = inOrderOf(kept, entries, merges)
	}
	v.SetEntries(entries)
}

// inOrderOf returns the old entries in their order, and each new one after the old one that it
// follows among all. Those that follow none come first, but after any merges that lead.
func inOrderOf(olds, all, merges []*data.Entry) (ordered []*data.Entry) {
	followers := make(map[*data.Entry][]*data.Entry, len(olds))
	for _, e := range olds {
		followers[e] = nil
	}
	var last *data.Entry
	if len(merges) > 0 && olds[0] == merges[0] {
		last = olds[0]
	}
	for _, e := range all {
		if _, isOld := followers[e]; isOld {
			last = e
		} else {
			followers[last] = append(followers[last], e)
		}
	}
	ordered = followers[nil]
	for _, e := range olds {
		ordered = append(append(ordered, e), followers[e]...)
	}
	return ordered
}

func (m merger) mergeList(v, now *data.Value) {
	m.open(v)
	olds, entries := v.Entries(), slices.Clone(now.Entries())
	for i, j := range m.pair(olds, entries) {
		if j < 0 {
			m.drop(olds[i])
			continue
		}
		m.merge(olds[i].Value, entries[j].Value)
		entries[j] = olds[i]
	}
	v.SetEntries(entries)
}

// pair returns for each old element the index of the new one that continues it, or -1. Elements
// pair by value, and those that are left by index.
func (m merger) pair(olds, news []*data.Entry) []int {
	waiting := map[uint64][]int{}
	for i, e := range olds {
		id := m.fingerprint(e.Value)
		waiting[id] = append(waiting[id], i)
	}
	partners, taken := slices.Repeat([]int{-1}, len(olds)), make([]bool, len(news))
	for j, e := range news {
		if id := m.fingerprint(e.Value); len(waiting[id]) > 0 {
			partners[waiting[id][0]], waiting[id], taken[j] = j, waiting[id][1:], true
		}
	}
	for i := range min(len(olds), len(news)) {
		if partners[i] < 0 && !taken[i] {
			partners[i] = i
		}
	}
	return partners
}

var seed = maphash.MakeSeed()

// fingerprint returns a number that equal values share. It only guides the pairing, so it may be out of date.
func (d *draft) fingerprint(v *data.Value) uint64 {
	type part struct {
		key   string
		index int
		value uint64
	}
	v = v.Resolved()
	if v.Kind == data.Int || v.Kind == data.Float {
		return maphash.Comparable(seed, v.Float())
	}
	sum, isKnown := d.fingerprints[v]
	if isKnown || !v.Kind.HasEntries() {
		return sum + maphash.String(seed, v.Text)
	}
	d.fingerprints[v] = 0 // for an alias within it
	for i, e := range v.Entries() {
		if v.Kind == data.Map {
			i = 0
		}
		sum += maphash.Comparable(seed, part{e.Key, i, d.fingerprint(e.Value)})
	}
	d.fingerprints[v] = sum
	return d.fingerprint(v)
}
