package config

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A draft is a decoded document that is changed in place, so that an alias sees what
// becomes of its target. It notes how it differs from the text.
type draft struct {
	format *Format
	root   *data.Value

	opened   map[*data.Value]bool // something in these lists and maps may have changed
	replaced map[*data.Value]bool
	origins  map[*data.Entry]int // for the entries of what is opened, their index when it was

	dropped      []*data.Value // what was removed or replaced
	reordered    bool          // some entries have changed their order
	fingerprints map[*data.Value]uint64
}

func newDraft(format *Format, root *data.Value) *draft {
	return &draft{
		format: format, root: root, opened: map[*data.Value]bool{}, replaced: map[*data.Value]bool{},
		origins: map[*data.Entry]int{}, fingerprints: map[*data.Value]uint64{},
	}
}

func (d *draft) apply(c Change) error {
	if c.err != nil {
		return c.err
	}
	t, err := follow(d.root, c.pointer)
	switch {
	case err != nil:
		return err
	case c.value == nil:
		return d.remove(t)
	case len(t.steps) > syntax.MaxDepth:
		return fmt.Errorf("%w: it has more than %d steps", ErrPointer, syntax.MaxDepth)
	}
	now, _ := c.value.Expand() // a copy, so that the change can be used again; it has no alias
	if c.isGo && d.format.NoNull {
		dropNulls(now)
	}
	return d.set(t, now, merger{d, c.isGo})
}

func dropNulls(v *data.Value) {
	entries := v.Entries()
	for _, e := range entries {
		dropNulls(e.Value)
	}
	if v.Kind == data.Map {
		v.SetEntries(slices.DeleteFunc(entries, func(e *data.Entry) bool { return e.Value.Kind == data.Null }))
	}
}

func (d *draft) set(t *trail, now *data.Value, m merger) error {
	if t.shared == len(t.steps) && t.via == viaMerge { // the map gets a member of its own
		t.values, t.shared = t.values[:t.shared], 0
	}
	if t.shared > 0 {
		return t.throughAlias()
	}
	v, rest := t.value(), t.rest()
	for i, step := range slices.Backward(rest) {
		if step == end && (i > 0 || v.Kind != data.Map) {
			now = data.NewList(now)
		} else {
			now = data.NewMap(&data.Entry{Key: unescape.Replace(step), Value: now})
		}
	}
	d.open(t.values[:len(t.values)-1]...)
	switch {
	case len(rest) == 0 && d.format.Respell != nil && d.format.Respell(v):
		d.overwrite(v, now)
	case len(rest) == 0 || v.Kind == data.Absent || v.Kind == data.Null && d.format.FillsNull:
		m.merge(v, now)
	case v.Kind.HasEntries():
		d.open(v)
		v.Append(now.Entries()[0])
	default:
		return t.missing()
	}
	return nil
}

func (d *draft) remove(t *trail) error {
	if len(t.steps) == 0 {
		return fmt.Errorf("%w: the whole document cannot be removed", ErrPointer)
	}
	if err := t.missing(); err != nil {
		return err
	}
	if t.shared > 0 {
		return t.throughAlias()
	}
	parents, key := t.values[:len(t.values)-1], unescape.Replace(t.steps[len(t.steps)-1])
	parent := parents[len(parents)-1]
	d.open(parents...)
	parent.SetEntries(slices.DeleteFunc(slices.Clone(parent.Entries()), func(e *data.Entry) bool {
		goes := e.Value == t.value() || parent.Kind == data.Map && e.Key == key && !e.HasComplexKey()
		if goes {
			d.drop(e)
		}
		return goes
	}))
	return nil
}

func (t *trail) throughAlias() error {
	return fmt.Errorf("%w: %s is reached through %s, so a change to it would show wherever that value is used",
		ErrAlias, nameOf(t.steps[:t.shared]), t.via)
}

// open comes before any change to the entries of lists and maps, or to what lies in them.
func (d *draft) open(values ...*data.Value) {
	for _, v := range values {
		if d.opened[v] {
			continue
		}
		for i, e := range v.Entries() {
			d.origins[e], e.Node = i, red.Node{}
		}
		d.opened[v], v.Node = true, red.Node{}
	}
}

func (d *draft) drop(e *data.Entry) { d.dropped = append(d.dropped, e.KeyValue, e.Value) }

// overwrite makes v equal to now, but leaves it its anchor.
func (d *draft) overwrite(v, now *data.Value) {
	old := *v
	*v = *now
	v.Anchor, d.replaced[v] = old.Anchor, true
	delete(d.opened, v)
	if old.Kind == now.Kind {
		old.Anchor = "" // any merge of it still holds
	}
	d.dropped = append(d.dropped, &old)
}

// write tells w how v differs from the value in the text that it was read as.
func (d *draft) write(w Writer, at *Place, v *data.Value) error {
	if d.replaced[v] {
		return w.Replace(at, v)
	}
	if !d.opened[v] {
		return nil
	}
	r, kept := d.rearrangement(at, v, w.CanMove(at))
	if len(r.Added)+len(r.Removed) > 0 {
		if err := w.Rearrange(at, r); err != nil {
			return err
		}
	}
	for _, e := range kept {
		old := at.Value.Entries()[d.origins[e]]
		if !d.opened[e.Value] && !d.replaced[e.Value] {
			continue
		}
		if err := d.write(w, &Place{Value: old.Value, Entry: old, Parent: at}, e.Value); err != nil {
			return err
		}
	}
	return nil
}

// rearrangement also returns those of v's entries that continue an old one.
func (d *draft) rearrangement(at *Place, v *data.Value, canMove bool) (r *Rearrangement, kept []*data.Entry) {
	var (
		olds   = at.Value.Entries()
		stays  = make([]bool, len(olds))
		after  *data.Entry
		passed = -1
	)
	r = &Rearrangement{Now: v}
	for _, e := range v.Entries() {
		i, isOld := d.origins[e]
		switch {
		case !isOld || i < passed && !canMove && v.Kind == data.List:
			r.Added = append(r.Added, Addition{After: after, Entry: e})
			continue
		case i > passed:
			after, passed = olds[i], i
		case canMove:
			d.reordered = true
			r.Added = append(r.Added, Addition{after, olds[i], true})
		}
		kept, stays[i] = append(kept, e), true
	}
	for i, e := range olds {
		if !stays[i] {
			r.Removed = append(r.Removed, e)
		}
	}
	r.Kept = len(kept)
	return r, kept
}
