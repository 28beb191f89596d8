package scope

import (
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// Stretch returns a span around a name of a merged declaration, such that no value of the variable
// flows into the span or out of it. In Python, two loops that each count with i share a variable,
// but each is a stretch of its own. It returns the zero Span if it can prove none.
func (f *File) Stretch(name Name) syntax.Span {
	d, offset := name.Declaration, name.Token.Span().Start
	if d == nil || !d.Merged {
		return syntax.Span{}
	}
	if f.stretches == nil {
		f.stretches = map[*Declaration][]syntax.Span{}
	}
	spans, isKnown := f.stretches[d]
	if !isKnown {
		spans = f.findStretches(d)
		f.stretches[d] = spans
	}
	if i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset }); i < len(spans) {
		return spans[i]
	}
	return syntax.Span{}
}

// findStretches returns those of a declaration in order, or nil if one of its names is in none.
func (f *File) findStretches(d *Declaration) (spans []syntax.Span) {
	var held syntax.Span // in the last of them
	for _, name := range f.namesOf(d) {
		span := name.Token.Span()
		switch {
		case name.isDeferred:
			return nil
		case held.Contains(span):
		case name.holds.Len() > 0:
			held = name.holds
			spans = append(spans, syntax.Span{Start: span.Start, End: held.End})
		default:
			return nil
		}
	}
	return spans
}

// namesOf returns, in order, the names of a declaration. It sorts all of a unit at once, or for
// the top level all of the file.
func (f *File) namesOf(d *Declaration) []*Name {
	if f.byDeclaration == nil {
		f.byDeclaration = map[*Declaration][]*Name{}
	}
	if f.byDeclaration[d] != nil {
		return f.byDeclaration[d]
	}
	span := d.Scope.Span()
	if !d.IsTopLevel() { // just the one unit that has it
		span = syntax.Span{Start: span.Start + 1, End: span.Start}
	}
	for u := range f.unitsIn(span) {
		for i := range u.names {
			name := &u.names[i]
			if other := name.Declaration; other != nil && other.IsTopLevel() == d.IsTopLevel() {
				f.byDeclaration[other] = append(f.byDeclaration[other], name)
			}
		}
	}
	return f.byDeclaration[d]
}
