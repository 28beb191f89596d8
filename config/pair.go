package config

import (
	"hash/maphash"
	"slices"

	"github.com/holly-syntax/holly/config/data"
)

// pair returns for each old element the index of the new one that continues it, or -1. Elements pair by value,
// from both ends first. Maps that are left pair by their first member, which is often a name, and the rest by index.
func (d *draft) pair(olds, news []*data.Entry) []int {
	partners, taken := slices.Repeat([]int{-1}, len(olds)), make([]bool, len(news))
	join := func(i, j int) { partners[i], taken[j] = j, true }
	alike := func(i, j int) bool {
		return i >= 0 && j >= 0 && i < len(olds) && j < len(news) && partners[i] < 0 && !taken[j] &&
			d.fingerprint(olds[i].Value) == d.fingerprint(news[j].Value)
	}
	for i := 0; alike(i, i); i++ {
		join(i, i)
	}
	for i, j := len(olds)-1, len(news)-1; alike(i, j); i, j = i-1, j-1 {
		join(i, j)
	}
	for _, identify := range []func(*data.Value) uint64{d.fingerprint, d.fingerprintOfFirst} {
		waiting := map[uint64][]int{}
		for i, e := range olds {
			if id := identify(e.Value); partners[i] < 0 {
				waiting[id] = append(waiting[id], i)
			}
		}
		for j, e := range news {
			if id := identify(e.Value); !taken[j] && len(waiting[id]) > 0 {
				join(waiting[id][0], j)
				waiting[id] = waiting[id][1:]
			}
		}
	}
	for i := range min(len(olds), len(news)) {
		if partners[i] < 0 && !taken[i] {
			join(i, i)
		}
	}
	return partners
}

func (d *draft) fingerprintOfFirst(v *data.Value) uint64 {
	v = v.Resolved()
	if v.Kind != data.Map || len(v.Entries()) == 0 {
		return d.fingerprint(v)
	}
	first := v.Entries()[0]
	return maphash.String(seed, first.Key) + d.fingerprint(first.Value)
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
