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

	// opened holds the lists and maps in which something may have changed, with the entries that they had.
	opened   map[*data.Value][]*data.Entry
	replaced map[*data.Value]bool

	// later holds the lists that have their old order for now, each with the one that is meant. It is nil
	// in a draft that only makes such moves.
	later map[*data.Value][]*data.Entry

	dropped      []*data.Value // what was removed or replaced
	reordered    bool          // some entries have changed their order
	fingerprints map[*data.Value]uint64
	err          error // of a merge that would lose a key, or had to copy what cannot be expanded
}

func newDraft(format *Format, root *data.Value) *draft {
	return &draft{
		format: format, root: root, opened: map[*data.Value][]*data.Entry{}, replaced: map[*data.Value]bool{},
		fingerprints: map[*data.Value]uint64{},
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
	case len(rest) == 0 && d.format.Respell != nil && d.format.Respell(v) &&
		now.Kind == data.String && now.Text == v.Text:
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
		if e.KeyIsNoString != t.last.KeyIsNoString {
			return twoKeys(nameOf(t.steps))
		}
		d.drop(e)
	}
	return nil
}

// twoKeys is the error for a change that would take YAML's 1 for a duplicate of "1".
func twoKeys(name string) error {
	return fmt.Errorf("%w: %s names two keys, of which only one is a string", ErrPointer, name)
}

func (t *trail) throughAlias() error {
	return fmt.Errorf("%w: %s is reached through %s, so a change to it would show wherever that value is used",
		ErrAlias, nameOf(t.steps[:t.shared]), t.via)
}

// open comes before any change to the entries of lists and maps, or to what lies in them.
func (d *draft) open(values ...*data.Value) {
	for _, v := range values {
		if d.isOpen(v) {
			continue
		}
		for _, e := range v.Entries() {
			e.Node = red.Node{}
		}
		d.opened[v], v.Node = slices.Clone(v.Entries()), red.Node{}
	}
}

func (d *draft) isOpen(v *data.Value) bool {
	_, ok := d.opened[v]
	return ok
}

// origins returns for each entry of an open list or map the index that it had, or -1.
func (d *draft) origins(v *data.Value) []int {
	before, now := d.opened[v], v.Entries()
	indexes := make([]int, 0, len(now))
	for i := 0; i < min(len(before), len(now)) && before[i] == now[i]; i++ {
		indexes = append(indexes, i)
	}
	rest := map[*data.Entry]int{} // counting from 1
	for i := len(indexes); i < len(before); i++ {
		rest[before[i]] = i + 1
	}
	for _, e := range now[len(indexes):] {
		indexes = append(indexes, rest[e]-1)
	}
	return indexes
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
	if !d.isOpen(v) {
		return nil
	}
	if d.later != nil && d.format.MovesApart(at.Value) {
		d.putOffMoves(v)
	}
	r, kept := d.rearrangement(at, v, w.CanMove(at))
	if len(r.Added)+len(r.Removed) > 0 {
		if err := w.Rearrange(at, r); err != nil {
			return err
		}
	}
	for _, i := range kept {
		old, e := at.Value.Entries()[i], d.opened[v][i]
		if !d.isOpen(e.Value) && !d.replaced[e.Value] {
			continue
		}
		if err := d.write(w, &Place{Value: old.Value, Entry: old, Parent: at}, e.Value); err != nil {
			return err
		}
	}
	return nil
}

// rearrangement also returns the indexes of the old entries that v still has.
func (d *draft) rearrangement(at *Place, v *data.Value, canMove bool) (r *Rearrangement, kept []int) {
	var (
		olds   = at.Value.Entries()
		stays  = make([]bool, len(olds))
		after  *data.Entry
		passed = -1
	)
	r = &Rearrangement{Now: v, Origins: make([]*data.Entry, len(v.Entries()))}
	for j, i := range d.origins(v) {
		switch {
		case i < 0 || i < passed && !canMove && v.Kind == data.List:
			r.Added = append(r.Added, Addition{After: after, Entry: v.Entries()[j]})
			continue
		case i > passed:
			after, passed = olds[i], i
		case canMove:
			d.reordered = true
			r.Added = append(r.Added, Addition{after, olds[i], true})
		}
		kept, stays[i], r.Origins[j] = append(kept, i), true, olds[i]
	}
	for i, e := range olds {
		if !stays[i] {
			r.Removed = append(r.Removed, e)
		}
	}
	r.Kept = len(kept)
	return r, kept
}
