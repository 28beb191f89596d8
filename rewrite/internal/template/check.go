package template

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A mark is the span of a piece or a group, and whether it is only a separator.
// Marks sort in postorder. Two trees with the same marks have the same tokens
// and comments, grouped alike.
type mark uint64

func newMark(start, end int32, optional bool) mark {
	m := mark(end)<<32 | mark(math.MaxInt32-start)<<1
	if optional {
		m |= 1
	}
	return m
}

func (m mark) span() syntax.Span {
	return syntax.Span{Start: math.MaxInt32 - int(uint32(m)>>1), End: int(m >> 32)}
}

// marksOf returns the marks of a tree, which may have about so many.
func (f *flattener) marksOf(root red.Node, text string, size int) []mark {
	marks, end := make([]mark, 0, size), int32(0)
	f.flatten(root, text, func(span syntax.Span, c class) int32 {
		if marks = append(marks, newMark(int32(span.Start), int32(span.End), c == separator)); c == code {
			end = int32(span.End)
		}
		return int32(span.Start)
	}, func(start, _ int32) { marks = append(marks, newMark(start, end, false)) })
	return marks
}

// A trial is a draft that has been parsed.
type trial struct {
	*draft
	root        red.Node
	diagnostics []syntax.Diagnostic

	missing []mark // what was meant and is not there
	faults  spans  // the least of those, of what was not meant, and of the diagnostics
}

func (t *trial) isClean() bool { return len(t.faults) == 0 }

// isTooDeep reports whether the parser gave up at the limit of nesting, which
// parentheses cannot mend and no one match is to blame for.
func (t *trial) isTooDeep() bool { return t.depth > syntax.MaxDepth }

// try renders the matches that are on, and parses the result.
func (f *file) try() *trial {
	t := &trial{draft: f.render()}
	var (
		faults []syntax.Span
		err    error
	)
	if t.root, err = f.lang.Parse(t.text); err != nil {
		t.faults = spans{{End: len(t.text)}}
		t.diagnostics = []syntax.Diagnostic{{Span: t.faults[0], Message: err.Error()}}
		return t
	}
	meant, got := t.marks, f.flattener.marksOf(t.root, t.text, len(t.marks))
	t.missing = without(meant, got)
	for _, m := range slices.Concat(t.missing, without(got, meant)) {
		faults = append(faults, m.span())
	}
	t.diagnostics = t.root.Diagnostics()
	for _, d := range t.diagnostics {
		faults = append(faults, d.Span)
	}
	t.faults, t.marks = least(faults), nil
	return t
}

// without returns the marks of a that b lacks, but for separators. It sorts both.
func without(a, b []mark) (rest []mark) {
	slices.Sort(a)
	slices.Sort(b)
	for _, m := range a {
		for len(b) > 0 && b[0]>>1 < m>>1 {
			b = b[1:]
		}
		if m&1 == 0 && (len(b) == 0 || b[0]>>1 != m>>1) {
			rest = append(rest, m)
		}
	}
	return rest
}

// brokenSites returns the sites that did not come back as one clean node.
func (t *trial) brokenSites() (broken []placed[site]) {
	var errors []syntax.Span
	for _, d := range t.diagnostics {
		errors = append(errors, d.Span)
	}
	near := least(errors)
	for _, site := range t.sites {
		if _, missing := slices.BinarySearch(t.missing, site.mark); missing || near.touch(site.span()) {
			broken = append(broken, site)
		}
	}
	return broken
}

// spans are in order, and none holds another.
type spans []syntax.Span

func postorder(a, b syntax.Span) int {
	return cmp.Or(cmp.Compare(a.End, b.End), cmp.Compare(b.Start, a.Start))
}

// least returns the spans that hold no other.
func least(all []syntax.Span) (s spans) {
	slices.SortFunc(all, postorder)
	for _, span := range all {
		if len(s) == 0 || s[len(s)-1].Start < span.Start {
			s = append(s, span)
		}
	}
	return s
}

// touch reports whether any of the spans overlaps or touches the given one.
func (s spans) touch(span syntax.Span) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].End >= span.Start })
	return i < len(s) && s[i].Start <= span.End
}

// innermost returns those of all, which is in postorder, that hold no other. Of
// two in one place it keeps the outer.
func innermost[T any](all []placed[T], deep bool) (kept []placed[T]) {
	for _, p := range all {
		switch last := len(kept) - 1; {
		case last >= 0 && kept[last].mark == p.mark:
			kept[last] = p
		case last < 0 || deep || !p.span().Contains(kept[last].span()):
			kept = append(kept, p)
		}
	}
	return kept
}
