package config

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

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
	err          error // of a merge that had to copy what cannot be expanded
}

func newDraft(format *Format, root *data.Value) *draft {
	return &draft{
		format: format, root: root, opened: map[*data.Value]bool{}, replaced: map[*data.Value]bool{},
		origins: map[*data.Entry]int{}, fingerprints: map[*data.Value]uint64{},
	}
}

func (d *draft) apply(c Change) error {
	t, err := follow(d.root, c.pointer)
	switch {
	case err != nil:
		return err
	case c.removes:
		return d.remove(t)
	case len(t.steps) > syntax.MaxDepth:
		return fmt.Errorf("%w: it has more than %d steps", ErrPointer, syntax.MaxDepth)
	}
	now, err := data.For(d.format.Language.Name(), c.value) // a copy, so that the change can be used again
	if err != nil {
		return fmt.Errorf("%w: %w", ErrValue, err)
	}
	_, isData := c.value.(*data.Value)
	m := merger{d, !isData}
	if err := m.fit(now, len(t.steps)); err != nil {
		return err
	}
	return d.set(t, now, m)
}

// fit makes a new value one that the format can hold, or says why it is none.
func (m merger) fit(v *data.Value, depth int) error {
	switch {
	case v.Kind == data.Absent:
		return fmt.Errorf("%w: it is %v", ErrValue, v.Kind)
	case depth > syntax.MaxDepth:
		return fmt.Errorf("%w: it would nest more than %d levels deep", ErrValue, syntax.MaxDepth)
	case v.Kind == data.Time && m.format.Time == nil:
		v.Kind = data.String
	}
	m.dropNulls(v)
	err := m.checkText(v.Text)
	for _, e := range v.Entries() {
		err = cmp.Or(err, m.checkText(e.Key), m.fit(e.Value, depth+1))
	}
	return err
}

func (m merger) checkText(text string) error {
	if utf8.ValidString(text) || m.format.LoneSurrogates {
		return nil
	}
	return fmt.Errorf("%w: %.40s has half of a surrogate pair, which only JSON can hold", ErrValue, data.Quote(text))
}

func (m merger) dropNulls(v *data.Value) {
	if m.isGo && m.format.NoNull && v.Kind == data.Map {
		v.SetEntries(slices.DeleteFunc(v.Entries(), func(e *data.Entry) bool { return e.Value.Kind == data.Null }))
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
	return d.err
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
	parents := t.values[:len(t.values)-1]
	d.open(parents...)
	for _, e := range parents[len(parents)-1].Delete(t.last) {
		d.drop(e)
	}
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
