package tomledit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A writer decides which pairs and sections go, and where new ones come.
type writer struct {
	*speller
	batch *rewrite.Batch

	rewritten map[*data.Value]bool // old arrays of tables that were written anew, with all changes in them
}

func newWriter(b *rewrite.Batch, root red.Node) config.Writer {
	return &writer{speller: newSpeller(root), batch: b, rewritten: map[*data.Value]bool{}}
}

func (w *writer) CanMove(in *config.Place) bool { return in.Value.Node.Kind() == toml.KindArray }

func (w *writer) isRewritten(at *config.Place) bool {
	for ; at != nil && len(w.rewritten) > 0; at = at.Parent {
		if w.rewritten[at.Value] {
			return true
		}
	}
	return false
}

func (w *writer) Replace(at *config.Place, now *data.Value) error {
	if err := checkForm(now); err != nil {
		return err
	}
	switch old := at.Value; {
	case w.isRewritten(at):
	case at.Parent == nil:
		return fmt.Errorf("%w: a document of TOML is a table, and cannot be %v", config.ErrNoForm, now.Kind)
	case isInline(old):
		w.replaceInline(at, now)
	case at.Parent.Value.Kind == data.Map:
		w.replaceMember(at, now, nil)
	default:
		entries := slices.Clone(at.Parent.Value.Entries())
		entries[slices.Index(entries, at.Entry)] = &data.Entry{Value: now}
		array := data.NewList()
		array.SetEntries(entries)
		w.makeInline(at.Parent, array, at.Parent.Value.Entries())
	}
	return nil
}

func (w *writer) replaceInline(at *config.Place, now *data.Value) {
	n, model := at.Value.Node, at.Value
	if model.Kind != now.Kind {
		model = w.neighboursIn(at.Parent.Value).modelFor(&data.Entry{Value: now})
	}
	w.batch.DiscardComments(n)
	w.batch.Replace(n, rewrite.Verbatim(w.value(now, model, position{indent: rewrite.Indentation(n)})))
}

// replaceMember replaces a table or an array of tables that is not inline with a pair. The comments
// of its header go above that pair. If comments are given for its elements, those are among them.
func (w *writer) replaceMember(at *config.Place, now *data.Value, comments map[*data.Entry][]string) {
	old, t := statementsOf(at.Value), tableAt(at.Parent)
	var above []string
	if n := or(at.Entry.Node, first(old.sections)); comments == nil && len(old.pairs) == 0 {
		above = commentsOf(n, n.Field("close").FullSpan().End)
	}
	spell := func(st pairStyle) []string {
		if comments == nil || len(now.Entries()) == 0 {
			return w.pairs(above, t.prefix, &data.Entry{Key: at.Entry.Key, Value: now}, nil, inline, st)
		}
		return []string{t.prefix + w.key(at.Entry.Key, st.like) + equalLike(st.like) + w.tallArray(now, nil, st.indent, comments)}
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
			comments[e] = append(comments[e], commentsOf(n, n.FullSpan().End)...)
		}
	}
	w.rewritten[at.Value] = true
	w.replaceMember(at, now, comments)
}

func (w *writer) remove(old statements) {
	for _, n := range slices.Concat(old.pairs, old.sections) {
		w.batch.Remove(n)
	}
}

func (w *writer) Rearrange(in *config.Place, r *config.Rearrangement) error {
	for _, a := range r.Added {
		if err := checkEntries(a.Entry); err != nil {
			return err
		}
	}
	switch old := in.Value; {
	case w.isRewritten(in):
	case isInline(old) && len(old.Entries()) == 0 && !strings.Contains(old.Node.Text(), "\n"):
		w.replaceInline(in, r.Now)
	case old.Kind == data.Map:
		w.rearrangeTable(tableAt(in), r)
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
		w.makeInline(in, r.Now, origins(old, r))
	}
	return nil
}

// origins returns for each element of a rearranged list the old one that it continues, or nil.
func origins(old *data.Value, r *config.Rearrangement) (olds []*data.Entry) {
	changed := map[*data.Entry]bool{}
	for _, e := range r.Removed {
		changed[e] = true
	}
	for _, a := range r.Added {
		changed[a.Entry] = true
	}
	kept := slices.DeleteFunc(slices.Clone(old.Entries()), func(e *data.Entry) bool { return changed[e] })
	for _, e := range r.Now.Entries() {
		if changed[e] {
			olds = append(olds, nil)
		} else {
			olds, kept = append(olds, kept[0]), kept[1:]
		}
	}
	return olds
}

// groups yields the additions that follow the same old entry.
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

// rearrangeSections changes an array of tables.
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
			sections = w.tableSections(sections, header, true, a.Entry.Value, model, sectionStyle{})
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
	added, olds := r.Added, t.Value.Entries()
	if !t.list.Exists() { // all new pairs share one new header
		added = slices.Clone(added)
		for i := range added {
			added[i].After = olds[len(olds)-1]
		}
	}
	for _, group := range groups(added) {
		w.addMembers(t, group)
	}
	w.remove(statementsOfEntries(r.Removed...))
}

// addMembers adds some that follow the same old one.
func (w *writer) addMembers(t *table, group []config.Addition) {
	var (
		olds, models = t.Value.Entries(), w.neighboursIn(t.Value)
		before       statements // those of t that the new ones follow
		members      []*data.Entry
		sections     []newSection
	)
	if e := group[0].After; e != nil && e != olds[len(olds)-1] {
		before = statementsOfEntries(e)
	}
	afterPair := or(last(before.pairs), last(t.pairs))
	if group[0].After == nil {
		afterPair = red.Node{}
	}
	afterSection := or(last(before.sections), last(t.sections), t.holder)
	formOf := func(e *data.Entry) form { return w.formFor(e.Value, models.modelFor(e), w.usualForm(t, e.Value)) }
	for _, a := range group {
		if e := a.Entry; formOf(e) == underHeader {
			header, st := join(t.header, w.key(e.Key, red.Node{})), sectionStyleOf(afterSection)
			sections = w.sections(sections, header, e.Value, models.modelFor(e), st)
		} else {
			members = append(members, e)
		}
	}
	if len(members) > 0 {
		w.addPairs(t, afterPair, first(t.sections), func(st pairStyle) (pairs []string) {
			for _, e := range members {
				pairs = w.pairs(pairs, t.prefix, e, models.modelFor(e), formOf(e), st)
			}
			return pairs
		})
	}
	w.addSections(afterSection, red.Node{}, sections...)
}

func sectionStyleOf(section red.Node) sectionStyle {
	if !section.Exists() {
		return sectionStyle{}
	}
	return sectionStyle{section, rewrite.Indentation(section)}
}

// pairStyleBeside returns the style for the pairs of t, beside an old one if that exists.
func (w *writer) pairStyleBeside(t *table, pair red.Node) pairStyle {
	switch {
	case t.isInline():
		return pairStyle{like: or(pair, w.habits().pair)}
	case pair.Exists():
		return pairStyle{pair, paddedWidth(pair), position{rewrite.Indentation(pair), true, true}}
	case t.holder.Exists():
		return w.pairStyleIn(sectionStyleOf(t.holder))
	default:
		return pairStyle{w.habits().pair, 0, position{"", true, true}}
	}
}

// addPairs adds lines to t after an old pair, or else before all. If t is only named in headers, it
// gets one of its own before the given section.
func (w *writer) addPairs(t *table, after, section red.Node, spell func(pairStyle) []string) {
	if !t.list.Exists() {
		st := sectionStyleOf(section)
		w.addSections(red.Node{}, section, w.section(t.header, false, spell(w.pairStyleIn(st)), st))
		return
	}
	place := rewrite.EndOf(t.list)
	if after.Exists() {
		place = rewrite.After(after)
	} else if len(t.pairs) > 0 {
		place = rewrite.Before(t.pairs[0])
	}
	st := w.pairStyleBeside(t, or(after, first(t.pairs)))
	if !t.isInline() {
		w.batch.Insert(place, rewrite.Verbatim("\n"+st.indent+strings.Join(spell(st), "\n"+st.indent)))
		return
	}
	for _, pair := range spell(st) {
		w.batch.Insert(place, rewrite.Verbatim(pair))
	}
}

// addSections adds some after an old one, or else before one, or else as the first of the file.
func (w *writer) addSections(after, before red.Node, sections ...newSection) {
	place := rewrite.EndOf(w.root.Field("sections"))
	if after.Exists() {
		place = rewrite.After(after)
	} else if before.Exists() {
		place = rewrite.Before(before)
	}
	var text strings.Builder
	for _, s := range sections {
		text.WriteString(strings.Repeat("\n", w.habits().breaksLike(s.like)) + s.indent + s.text)
	}
	if len(sections) > 0 {
		w.batch.Insert(place, rewrite.Verbatim(text.String()))
	}
}
