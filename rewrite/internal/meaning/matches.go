package meaning

import (
	"cmp"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// A Match is one that was rewritten.
type Match struct {
	Edit      int // its index in the commit
	Span      syntax.Span
	Unchecked bool

	around   *Match
	captures []syntax.Span // nil until they are needed
}

func (m *Match) has(offset int) bool {
	return m != nil && m.Span.Start <= offset && offset < m.Span.End
}

// A matchIndex finds the matches at an offset of the old text.
type matchIndex struct {
	byEdit   []Match
	inOrder  []*Match // each before those within it
	segments []segment
}

// A segment is the text, up to the next, that has one innermost match or none.
type segment struct {
	start int
	match *Match
}

func newMatchIndex(matches []Match) matchIndex {
	x := matchIndex{byEdit: matches, inOrder: make([]*Match, len(matches))}
	x.segments = append(make([]segment, 0, 2*len(matches)+1), segment{start: -1})
	for i := range matches {
		x.inOrder[i] = &matches[i]
	}
	slices.SortStableFunc(x.inOrder, func(a, b *Match) int {
		return cmp.Or(a.Span.Start-b.Span.Start, b.Span.End-a.Span.End)
	})
	var open *Match
	closeUpTo := func(offset int) {
		for open != nil && open.Span.End <= offset {
			x.segments, open = append(x.segments, segment{open.Span.End, open.around}), open.around
		}
	}
	for _, m := range x.inOrder {
		closeUpTo(m.Span.Start)
		m.around, open = open, m
		x.segments = append(x.segments, segment{m.Span.Start, m})
	}
	closeUpTo(syntax.MaxSize)
	return x
}

// at returns the innermost match that has an offset, or nil.
func (x *matchIndex) at(offset int) *Match {
	return x.segments[sort.Search(len(x.segments), func(i int) bool { return x.segments[i].start > offset })-1].match
}

// ofEdit returns the match with an index in the commit, or nil.
func (x *matchIndex) ofEdit(edit int) *Match {
	if i, ok := slices.BinarySearchFunc(x.byEdit, edit, func(m Match, edit int) int { return m.Edit - edit }); ok {
		return &x.byEdit[i]
	}
	return nil
}

func (x *matchIndex) spans() []syntax.Span {
	spans := make([]syntax.Span, len(x.inOrder))
	for i, m := range x.inOrder {
		spans[i] = m.Span
	}
	return spans
}

// near returns the first match from an offset on, or else the last.
func (x *matchIndex) near(offset int) *Match {
	return x.inOrder[min(x.countBefore(offset), len(x.inOrder)-1)]
}

// before returns the last match that starts before an offset, or else the first.
func (x *matchIndex) before(offset int) *Match { return x.inOrder[max(x.countBefore(offset)-1, 0)] }

func (x *matchIndex) countBefore(offset int) int {
	return sort.Search(len(x.inOrder), func(i int) bool { return x.inOrder[i].Span.Start >= offset })
}
