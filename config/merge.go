package config

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/config/data"
)

// A merger turns a value of a draft into a new one, and keeps what the two share.
type merger struct {
	*draft
	isGo bool // the new value came from Go, where the order of keys and the type of a number say little
}

// merge recurses no deeper than the old value nests.
func (m merger) merge(v, now *data.Value) {
	now = m.over(v.Resolved(), now)
	switch {
	case now == v.Resolved() || now == v:
	case v.Kind == data.Alias:
		if !m.same(v, now) {
			m.overwrite(v, m.copyOver(v, now))
		}
	case v.Kind != now.Kind || !v.Kind.HasEntries():
		if m.format.Adapt != nil {
			now = m.format.Adapt(v, now)
		}
		if !m.same(v, now) || m.format.KeepsSpelling && isRespelled(v, now) {
			m.overwrite(v, now)
		}
	case m.format.Whole != nil && m.format.Whole(v, now):
		m.overwrite(v, now)
	case v.Kind == data.List:
		m.mergeList(v, now)
	default:
		m.mergeMap(v, now)
	}
}

// isRespelled reports whether two scalars of one language are written in different ways, as 16 and 0x10 are.
func isRespelled(old, now *data.Value) bool {
	a, b := old.Node, now.Node
	return a.Exists() && b.Exists() && a.Description().SameKinds(b.Description()) && a.Text() != b.Text()
}

// over returns a new value with what it has lost of the old one on its way through Go or JSON. Parts
// of the result may be the old one's own.
func (m merger) over(old, now *data.Value) *data.Value {
	adapted := now.Over(old)
	switch {
	case adapted == old || adapted == now && now.Kind != data.String:
		return adapted
	case adapted.Kind == data.Time && m.format.Time == nil:
		adapted.Kind = data.String
	case adapted.Kind == data.String && old.Kind == data.Time && m.format.Time != nil:
		return cmp.Or(m.format.Time(old, adapted.Text), adapted)
	}
	m.dropNulls(adapted)
	return adapted
}

// copyOver returns the value that takes the place of an alias or of a merged member. It has
// what the old one had and a struct has no field for.
func (m merger) copyOver(old, now *data.Value) *data.Value {
	m.adaptMembers(old, now)
	expanded, err := now.Expand()
	if err != nil {
		m.err = err
		return &data.Value{Kind: data.Null}
	}
	return expanded
}

func (m merger) adaptMembers(old, now *data.Value) {
	old = old.Resolved()
	if old.Kind != now.Kind || old == now {
		return
	}
	for i, e := range now.Entries() {
		var was *data.Entry
		if old.Kind == data.Map {
			was = old.Member(e.Key)
		} else if len(old.Entries()) == len(now.Entries()) {
			was = old.Entries()[i]
		}
		if was != nil && was.Value != e.Value {
			e.Value = m.over(was.Value.Resolved(), e.Value)
			m.adaptMembers(was.Value, e.Value)
		}
	}
}

// same reports whether a value of the draft, with its aliases expanded, is a new one.
func (m merger) same(v, now *data.Value) bool {
	v = v.Resolved()
	now = m.over(v, now.Resolved())
	switch {
	case v == now:
		return true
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
	members := v.Members()
	wanted, own, shown := byKey(now.Entries()), byKey(v.Entries()), byKey(members)
	keepsMerges := !slices.ContainsFunc(members, func(e *data.Entry) bool {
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
		case m.isGo && !isMerge && wanted[e.Key] != nil && !e.HasComplexKey(): // a later duplicate hides it
			kept = append(kept, e)
		case wanted[e.Key] != nil && !e.HasComplexKey() && e.KeyIsNoString != own[e.Key].KeyIsNoString:
			m.err = twoKeys(strconv.Quote(e.Key))
		default:
			m.drop(e)
		}
	}
	own, inherited := byKey(kept), byKey(data.NewMap(merges...).Members())
	var entries []*data.Entry
	for _, e := range now.Entries() {
		switch old, from := own[e.Key], inherited[e.Key]; {
		case old != nil && !slices.Contains(merges, old):
			entries = append(entries, old)
		case from != nil && m.same(from.Value, e.Value):
		case shown[e.Key] != nil:
			e.Value = m.copyOver(shown[e.Key].Value, m.over(shown[e.Key].Value.Resolved(), e.Value))
			fallthrough
		default:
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
	seen := now.Reading(v) // without what a struct has no field for
	if seen == nil || len(seen.Entries()) != len(v.Entries()) {
		seen = v
	}
	m.open(v)
	olds, entries := v.Entries(), slices.Clone(now.Entries())
	for i, j := range m.pair(seen.Entries(), entries) {
		if j < 0 {
			m.drop(olds[i])
			continue
		}
		m.merge(olds[i].Value, entries[j].Value)
		entries[j] = olds[i]
	}
	v.SetEntries(entries)
}
