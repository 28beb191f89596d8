package config

import (
	"slices"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/rewrite"
)

// This file has the moves that Format.MovesApart asks to be made after all other changes.

// putOffMoves gives the old elements of an open list their old order, and notes the one that is meant.
func (d *draft) putOffMoves(v *data.Value) {
	origins := d.origins(v)
	kept := slices.DeleteFunc(slices.Clone(origins), func(i int) bool { return i < 0 })
	if slices.IsSorted(kept) {
		return
	}
	slices.Sort(kept)
	entries := slices.Clone(v.Entries())
	for j, i := range origins {
		if i >= 0 {
			entries[j], kept = d.opened[v][kept[0]], kept[1:]
		}
	}
	d.later[v] = v.Entries()
	v.SetEntries(entries)
}

// moveLater adds to a result the moves of the innermost lists in later, and takes those out of it.
// The result holds the values in meant, before and after.
func (d *Document) moveLater(
	r rewrite.Result, meant []*data.Value, later map[*data.Value][]*data.Entry,
) (rewrite.Result, error) {
	all, err := OpenAll(d.format, r.Root)
	if err != nil {
		return r, err
	}
	values, err := d.format.Read(r.Root)
	if err != nil {
		return r, err
	}
	draft := newDraft(d.format, values[d.index])
	draft.reorder(draft.root, meant[d.index], later)
	moved, err := all[d.index].commit(draft)
	if err != nil {
		return r, err
	}
	moved.Edits = textdiff.Compose(r.Edits, moved.Edits)
	return moved, d.verify(moved.Root, meant)
}

// reorder changes v and meant, which are equal, in the same way. It reports whether anything in them has moved.
func (d *draft) reorder(v, meant *data.Value, later map[*data.Value][]*data.Entry) (hasMoved bool) {
	own := func(i int, e *data.Entry) *data.Entry {
		if v.Kind == data.Map {
			return v.Own(e.Key)
		}
		return v.Entries()[i]
	}
	for i, e := range meant.Entries() {
		hasMoved = d.reorder(own(i, e).Value, e.Value, later) || hasMoved
	}
	order := later[meant]
	if !hasMoved && order == nil {
		return false
	}
	d.open(v)
	if hasMoved {
		return true
	}
	twins, entries := map[*data.Entry]*data.Entry{}, make([]*data.Entry, len(order))
	for i, e := range meant.Entries() {
		twins[e] = own(i, e)
	}
	for i, e := range order {
		entries[i] = twins[e]
	}
	v.SetEntries(entries)
	meant.SetEntries(order)
	delete(later, meant)
	return true
}
