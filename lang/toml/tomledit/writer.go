package tomledit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A writer decides which pairs and sections go, and where new ones come. It waits for all changes,
// since one may call for an array of tables to be written anew, and several for the same new header.
type writer struct {
	*speller
	batch   *rewrite.Batch
	changes []*change
	byValue map[*data.Value]*change
	tables  map[*data.Value]*table
	heading heading

	headers  []*newHeader
	headerOf map[*data.Value]*newHeader
}

// A change replaces an old value with now, or else rearranges it.
type change struct {
	at    *config.Place
	depth int
	now   *data.Value
	how   *config.Rearrangement

	becomesInline bool // it is an array of tables that will be empty, or hold other values too
}

// A newHeader is for a table that was only named in longer ones.
type newHeader struct {
	key   string
	above red.Node
	pairs []string
}

func newWriter(b *rewrite.Batch, root red.Node) config.Writer {
	return &writer{
		speller: newSpeller(root), batch: b, heading: headingOf(root),
		byValue: map[*data.Value]*change{}, tables: map[*data.Value]*table{}, headerOf: map[*data.Value]*newHeader{},
	}
}

func (w *writer) CanMove(in *config.Place) bool { return in.Value.Kind == data.List }

func (w *writer) Replace(at *config.Place, now *data.Value) error {
	if at.Parent == nil {
		return fmt.Errorf("%w: a document of TOML is a table, and cannot be %v", config.ErrNoForm, now.Kind)
	}
	w.note(at, now, nil)
	return checkForm(now)
}

func (w *writer) Rearrange(in *config.Place, r *config.Rearrangement) error {
	for _, a := range r.Added {
		if a.Moved {
			continue
		}
		if err := checkEntries(a.Entry); err != nil {
			return err
		}
		if kind := a.Entry.Value.Kind; isArrayOfTables(in.Value) && r.Kept > 0 && kind != data.Map {
			return fmt.Errorf("%w: an array of [[tables]] cannot take %v", config.ErrNoForm, kind)
		}
	}
	w.note(in, r.Now, r)
	return nil
}

func (w *writer) note(at *config.Place, now *data.Value, how *config.Rearrangement) {
	c := &change{at: at, now: now, how: how, becomesInline: isArrayOfTables(at.Value) && !holdsOnlyTables(now)}
	for p := at; p != nil; p = p.Parent {
		c.depth++
	}
	w.changes, w.byValue[at.Value] = append(w.changes, c), c
}

// Finish makes the inner changes first, so that a new section of an array's last table comes before a new table.
func (w *writer) Finish() error {
	for _, c := range slices.Clone(w.changes) {
		if array := c.at.Parent; c.how == nil && isArrayOfTables(array.Value) && w.byValue[array.Value] == nil {
			now := w.changed(array.Value)
			w.note(array, now, &config.Rearrangement{Now: now, Origins: array.Value.Entries()})
		}
	}
	slices.SortStableFunc(w.changes, func(a, b *change) int { return b.depth - a.depth })
	for _, c := range w.changes {
		switch {
		case w.isRewritten(c.at.Parent):
		case c.how != nil:
			w.rearrange(c.at, c.how)
		case isInline(c.at.Value):
			w.replaceInline(c.at, c.now)
		case c.at.Parent.Value.Kind == data.List:
			w.replaceElement(c.at, c.now)
		default:
			w.replaceMember(c.at, c.now, nil)
		}
	}
	for _, h := range slices.Backward(w.headers) {
		w.addSections(red.Node{}, h.above, w.section(h.key, false, h.pairs, sectionStyleOf(h.above)))
	}
	w.batch.KeepHeading(w.heading.end())
	return nil
}

// changed returns what becomes of an old value.
func (w *writer) changed(old *data.Value) *data.Value {
	if c := w.byValue[old]; c != nil {
		return c.now
	}
	if !old.Kind.HasEntries() {
		return old
	}
	now := &data.Value{Kind: old.Kind}
	for _, e := range old.Entries() {
		now.Append(&data.Entry{Key: e.Key, Value: w.changed(e.Value)})
	}
	return now
}

// isRewritten reports whether a place is, or lies in, an array of tables that becomes inline with all its changes.
func (w *writer) isRewritten(at *config.Place) bool {
	for ; at != nil; at = at.Parent {
		if c := w.byValue[at.Value]; c != nil && c.becomesInline {
			return true
		}
	}
	return false
}

func (w *writer) tableAt(at *config.Place) *table {
	if w.tables[at.Value] == nil {
		w.tables[at.Value] = tableAt(at)
	}
	return w.tables[at.Value]
}

func (w *writer) replaceInline(at *config.Place, now *data.Value) {
	n, model := at.Value.Node, at.Value
	if model.Kind != now.Kind {
		model = w.neighboursIn(at.Parent.Value).modelFor(&data.Entry{Value: now})
	}
	w.batch.DiscardComments(n)
	w.batch.Replace(n, rewrite.Verbatim(w.value(now, model, position{indent: rewrite.Indentation(n)})))
}

// replaceElement replaces a table of an array with another.
func (w *writer) replaceElement(at *config.Place, now *data.Value) {
	old := at.Value
	w.addSections(red.Node{}, old.Node, w.tableSections(nil, w.tableAt(at).header, true, now, old, sectionStyle{})...)
	w.remove(statementsOf(old))
}

// replaceMember replaces a table or an array of tables that is not inline with a pair. The comments
// of its header go above that pair. If comments are given for its elements, those are among them.
func (w *writer) replaceMember(at *config.Place, now *data.Value, comments map[*data.Entry][]string) {
	old, t := statementsOf(at.Value), w.tableAt(at.Parent)
	var above []string
	if n := or(at.Entry.Node, first(old.sections)); comments == nil && len(old.pairs) == 0 {
		above = w.heading.takeComments(n, n.Field("close").FullSpan().End)
	}
	spell := func(st pairStyle) []string {
		if comments == nil || len(now.Entries()) == 0 {
			return w.pairs(above, t.prefix, &data.Entry{Key: at.Entry.Key, Value: now}, nil, inline, st)
		}
		key := t.prefix + w.key(at.Entry.Key, st.like)
		return []string{key + equalLike(st.like) + w.tallArray(now, nil, st.indent, comments)}
	}
	if n := first(old.pairs); n.Exists() {
		w.batch.DiscardComments(n)
		w.batch.Replace(n, rewrite.Verbatim(spell(w.pairStyleBeside(t, n))[0]))
		old.pairs = old.pairs[1:]
	} else {
		w.addPairs(t, last(t.pairs), first(old.sections), spell)
	}
	w.remove(old)
}

// makeInline replaces an array of tables with an array that holds other values too. Each element
// is given the comments of the old one at the same index of olds, where that is not nil.
func (w *writer) makeInline(at *config.Place, now *data.Value, olds []*data.Entry) {
	comments := map[*data.Entry][]string{}
	for i, e := range now.Entries() {
		if olds[i] == nil {
			continue
		}
		for _, n := range statementsOf(olds[i].Value).sections {
			comments[e] = append(comments[e], w.heading.takeComments(n, n.FullSpan().End)...)
		}
	}
	w.replaceMember(at, now, comments)
}

func (w *writer) remove(old statements) {
	for _, n := range slices.Concat(old.pairs, old.sections) {
		w.batch.Remove(n)
		w.heading.isLeft = w.heading.isLeft || n.Is(w.heading.first)
	}
}

func (w *writer) rearrange(in *config.Place, r *config.Rearrangement) {
	switch old := in.Value; {
	case isInline(old) && len(old.Entries()) == 0 && !strings.Contains(old.Node.Text(), "\n"):
		w.replaceInline(in, r.Now)
	case old.Kind == data.Map:
		w.rearrangeTable(w.tableAt(in), r)
	case isInline(old):
		r.Apply(w.batch, old.Node.Field("elements"), func(a config.Addition) rewrite.Code {
			beside := firstElement(old.Node)
			if a.After != nil {
				beside = a.After.Node
			}
			at := position{indent: rewrite.Indentation(or(beside, old.Node)), mayBreakArray: beside.StartsLine()}
			return rewrite.Verbatim(w.value(a.Entry.Value, w.neighboursIn(old).modelFor(a.Entry), at))
		})
	case holdsOnlyTables(r.Now):
		w.rearrangeSections(in, r)
	default:
		w.makeInline(in, r.Now, r.Origins)
	}
}

// groups returns the additions that follow the same old entry.
func groups(added []config.Addition) (all [][]config.Addition) {
	for len(added) > 0 {
		n := 1
		for n < len(added) && added[n].After == added[0].After {
			n++
		}
		all, added = append(all, added[:n]), added[n:]
	}
	return all
}

// rearrangeSections changes an array of tables. If any of them moves, nothing else changes in the same batch.
func (w *writer) rearrangeSections(in *config.Place, r *config.Rearrangement) {
	start := in.Value.Entries()[0]
	header := keyStart(start.Node, keyCount(in))
	for _, group := range groups(r.Added) {
		model, after := start.Value, red.Node{}
		if e := group[0].After; e != nil {
			model, after = e.Value, last(statementsOf(e.Value).sections)
		}
		var sections []newSection
		for _, a := range group {
			if !a.Moved {
				sections = w.tableSections(sections, header, true, a.Entry.Value, model, sectionStyle{})
				continue
			}
			for _, n := range statementsOf(a.Entry.Value).sections {
				w.batch.Move(n, rewrite.After(after))
			}
		}
		w.addSections(after, start.Node, sections...)
	}
	w.remove(statementsOfEntries(r.Removed...))
}

func (w *writer) rearrangeTable(t *table, r *config.Rearrangement) {
	if isOnlyNamed(t.Value) && len(r.Now.Entries()) == 0 {
		if t.list.Exists() {
			w.replaceMember(t.Place, r.Now, nil)
			return
		}
		w.addPairs(t, red.Node{}, first(t.sections), func(pairStyle) []string { return nil })
	}
	for _, group := range groups(r.Added) {
		w.addMembers(t, group)
	}
	w.remove(statementsOfEntries(r.Removed...))
}
