package workspace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// An enclosure is one of a search's Inside or NotInside, parsed in one language.
// It has a pattern or else a kind.
type enclosure struct {
	pattern Pattern
	kind    syntax.Kind
	inside  bool
	shared  []string // the variables that the search's pattern has too
}

// oneWord matches what can only be meant as a kind: nothing lies inside a name.
var oneWord = regexp.MustCompile(`^[A-Za-z]\w*$`)

func parseEnclosures(f *File, texts, imports, variables []string, inside bool) (all []enclosure, err error) {
	l := f.Language
	for _, text := range texts {
		e := enclosure{kind: l.Editing().Description().Lookup(text), inside: inside}
		if e.kind == syntax.None && oneWord.MatchString(text) {
			return nil, fmt.Errorf(`%s has no kind of node called %s; "holly parse" shows the kinds`, l.Editing().Name(), text)
		}
		if e.kind == syntax.None {
			if e.pattern, err = l.Pattern(f.PathOnDisk(), text, imports); err != nil {
				return nil, err
			}
			isOwn := func(name string) bool { return !slices.Contains(variables, name) }
			e.shared = slices.DeleteFunc(e.pattern.Variables(), isOwn)
		}
		all = append(all, e)
	}
	return all, nil
}

// filter returns the matches that lie where the enclosure wants them.
func (e enclosure) filter(f *File, matches []rewrite.Match) ([]rewrite.Match, error) {
	if len(e.shared) > 0 {
		return e.filterSharing(f, matches)
	}
	spans, err := e.spans(f)
	inside := insideOf(spans)
	return slices.DeleteFunc(matches, func(m rewrite.Match) bool { return inside(m.Span()) != e.inside }), err
}

// filterSharing holds each shared variable to the code that it has in the match. So it must match the
// enclosure again for each match, at those of its places that lie around that.
func (e enclosure) filterSharing(f *File, matches []rewrite.Match) (kept []rewrite.Match, _ error) {
	var (
		current rewrite.Match
		around  []rewrite.Match
	)
	narrow, same := e.pattern, rewrite.SameCode(f.Language.Editing())
	for _, name := range e.shared {
		narrow = narrow.Where(name, func(c rewrite.Capture) bool { return same(current.Get(name), c) })
	}
	matchAt := narrow.MatcherIn(f.PathOnDisk(), f.Root())
	places, _, err := e.pattern.FindIn(f.PathOnDisk(), f.Root())
	for _, current = range matches {
		span := current.Span()
		for ; len(places) > 0 && places[0].Span().Start <= span.Start; places = places[1:] {
			around = append(around, places[0])
		}
		around = slices.DeleteFunc(around, func(place rewrite.Match) bool { return place.Span().End < span.Start })
		isInside := slices.ContainsFunc(around, func(place rewrite.Match) bool {
			m, failure := matchAt(place.Capture[0])
			err = cmp.Or(err, failure)
			return m.Capture != nil && m.Span().Contains(span) && m.Span() != span
		})
		if isInside == e.inside {
			kept = append(kept, current)
		}
	}
	return kept, err
}

// spans returns the enclosure's places in source order, each before those in it.
func (e enclosure) spans(f *File) (spans []syntax.Span, _ error) {
	if e.pattern == nil {
		for m := range ast.Kind(e.kind).All(f.Root()) {
			spans = append(spans, m.Span())
		}
		return spans, nil
	}
	matches, _, err := e.pattern.FindIn(f.PathOnDisk(), f.Root())
	for _, m := range matches {
		spans = append(spans, m.Span())
	}
	return spans, err
}

// insideOf returns a function that reports, for spans in source order, whether
// each lies in one of the outer spans and is not all of it.
func insideOf(outer []syntax.Span) func(syntax.Span) bool {
	var furthest syntax.Span // the first of those so far to end last
	return func(span syntax.Span) bool {
		for ; len(outer) > 0 && outer[0].Start <= span.Start; outer = outer[1:] {
			if outer[0].End > furthest.End {
				furthest = outer[0]
			}
		}
		return furthest.Contains(span) && furthest != span
	}
}
