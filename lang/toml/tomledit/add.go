package tomledit

import (
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// This file finds the places for new pairs and sections.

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
		h := w.headerOf[t.Value]
		if h == nil {
			h = &newHeader{key: t.header, above: section}
			w.headers, w.headerOf[t.Value] = append(w.headers, h), h
		}
		h.pairs = append(h.pairs, spell(w.pairStyleIn(sectionStyleOf(h.above)))...)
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
