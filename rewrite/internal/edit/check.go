package edit

import (
	"cmp"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A trial is a text that has been written, parsed, and compared with what was meant.
type trial struct {
	root    red.Node
	changes []syntax.Edit // that lead to it
	made    []bool        // by edit
	tokens  []writtenToken

	sites   []placed[site]
	edits   []placed[int32]
	tooDeep bool // the parser gave up, which parentheses cannot mend and no one edit is to blame for

	diagnostics []syntax.Diagnostic // those that are new
	missing     []feature           // what was meant and is not there
	displaced   []displacement      // what means something else by its place
	faults      spans               // the least of those, of what was not meant, and of the diagnostics
}

func (t *trial) isClean() bool { return len(t.faults) == 0 }

// check parses what r has written. It trusts the layout in nothing.
func (r *renderer) check() *trial {
	t := &trial{tokens: r.tokens, sites: r.sites.Slice(), edits: r.edits.Slice(), tooDeep: r.deepest > syntax.MaxDepth}
	out, used := string(r.out), int32(0)
	for _, c := range r.changes.Slice() {
		span := syntax.Span{Start: int(c.start), End: int(c.end)}
		t.changes, used = append(t.changes, syntax.Edit{Span: span, Text: out[used:c.outEnd]}), c.outEnd
	}
	var err error
	if t.root, err = r.parse(t.changes); err != nil {
		t.faults = spans{{End: r.offset()}}
		t.diagnostics = []syntax.Diagnostic{{Span: t.faults[0], Message: err.Error()}}
		return t
	}
	var faults []syntax.Span
	for _, d := range t.root.Diagnostics() {
		if !r.known[diagnosticKey{d.Span.Start, d.Message}] {
			t.diagnostics, faults = append(t.diagnostics, d), append(faults, d.Span)
		}
	}
	var extra []feature
	t.missing, extra = r.compare(r.featuresOf(t.root))
	unparsed := outermost(r.unparsed)
	t.missing = slices.DeleteFunc(t.missing, func(f feature) bool {
		return f.class == Token && unparsed.hold(f.span()) && isSeveralTokens(t.root, f.span())
	})
	for _, f := range t.missing {
		faults = append(faults, f.span())
	}
	for _, f := range extra {
		if !unparsed.hold(f.span()) && !r.isEmptyStatement(f) {
			faults = append(faults, f.span())
		}
	}
	if len(faults) == len(t.diagnostics) { // the shape is right
		t.displaced = r.displacements(t.root)
	}
	for _, d := range t.displaced {
		faults = append(faults, d.span())
	}
	t.faults = innermostSpans(faults)
	return t
}

// isSeveralTokens reports whether the parser has cut what the lexer took for one token, as it does ">>" in a type.
func isSeveralTokens(root red.Node, span syntax.Span) bool {
	first, end := root.TokenAt(span.Start), span.Start
	for token := first; end < span.End && token.Exists() && token.Span().Start == end; token = token.NextToken() {
		end = token.Span().End
	}
	return end == span.End && first.Span() != span
}

// isDense reports whether there are so many changes that it costs less to read the
// whole text than to go to each.
func (s *Source) isDense(changes []syntax.Edit) bool {
	const bytesForEach = 256
	return len(changes) > s.root.FullSpan().End/bytesForEach
}

func (r *renderer) parse(changes []syntax.Edit) (red.Node, error) {
	switch {
	case r.offset() > syntax.MaxSize:
		return red.Node{}, syntax.ErrTooLarge
	case !r.isDense(changes) && len(r.out) < r.writer.kept && r.root.Description() == r.desc:
		return incremental.Reparse(r.lang, r.root, changes...)
	}
	text, err := syntax.Apply(r.root.FullText(), changes...)
	if err != nil {
		return red.Node{}, err
	}
	return r.lang.Parse(text)
}

// smallest returns the smallest edits that make the same text as changes.
func (s *Source) smallest(changes []syntax.Edit) (edits []syntax.Edit) {
	slice := s.root.Slice
	if s.isDense(changes) {
		text := s.root.FullText()
		slice = func(span syntax.Span) string { return text[span.Start:span.End] }
	}
	for _, c := range changes {
		edits = append(edits, textdiff.Edits(c.Span.Start, slice(c.Span), c.Text)...)
	}
	return edits
}

// featuresOf returns the features that were meant and those of the new tree. Both leave
// out the old subtrees that the new tree shares, at just the offsets that were meant.
func (r *renderer) featuresOf(root red.Node) (meant, got []feature) {
	var (
		shared []NodeKey
		search walker
		found  outline
	)
	search.enter(KeyOf(root))
	for _, t := range r.passed {
		r.flatten(&r.outline, &r.walker, t, func(n NodeKey) bool {
			ok := search.advanceTo(n)
			if ok {
				shared = append(shared, n)
			}
			return ok
		})
	}
	offset := int32(0)
	for part := range nodeOf(root).Parts(0) {
		if part != nil && !part.IsNote() {
			r.flatten(&found, &r.walker, subtree{NodeKey: NodeKey{part, offset}, parent: root.Kind()}, func(n NodeKey) bool {
				ok := len(shared) > 0 && shared[0] == n
				if ok {
					shared = shared[1:]
				}
				return ok
			})
		}
		offset += int32(part.Width())
	}
	return r.features.Slice(), found.features.Slice()
}

// advanceTo moves on to where a subtree would be, and reports whether it is there.
func (w *walker) advanceTo(want NodeKey) bool {
	for want.node.Width() > 0 && w.levels.Len() > 0 {
		switch n := w.peek(); {
		case n == want:
			return true
		case n.node == nil:
			w.leave()
		case n.end() <= want.offset:
			w.pass(n)
		case n.node.IsToken() || n.offset > want.offset || n.offset == want.offset && n.end() <= want.end():
			return false
		default:
			w.pass(n)
			w.enter(n)
		}
	}
	return false
}

// compare returns the features that were meant and are not there, and those that are
// there and were not meant. Separators do not count: a wrong one is a syntax error.
func (s *Source) compare(meant, got []feature) (missing, extra []feature) {
	slices.SortFunc(meant, postorder)
	slices.SortFunc(got, postorder)
	matched := false // got[0] is
	passGot := func() {
		if !matched && got[0].class != Separator {
			extra = append(extra, got[0])
		}
		got, matched = got[1:], false
	}
	for _, f := range meant {
		for len(got) > 0 && postorder(got[0], f) < 0 {
			passGot()
		}
		found := len(got) > 0 && postorder(got[0], f) == 0
		matched = matched || found
		if (!found || !f.accepts(s.desc, got[0])) && f.class != Separator {
			missing = append(missing, f)
		}
	}
	for len(got) > 0 {
		passGot()
	}
	return missing, extra
}

// brokenSites returns the sites that did not come back as one clean node.
func (t *trial) brokenSites() (broken []placed[site]) {
	var errors []syntax.Span
	for _, d := range t.diagnostics {
		errors = append(errors, d.Span)
	}
	displaced := map[syntax.Span]bool{}
	for _, d := range t.displaced {
		displaced[d.span()] = true
	}
	near := innermostSpans(errors)
	for _, site := range t.sites {
		_, missing := slices.BinarySearchFunc(t.missing, site.feature, postorder)
		reach := syntax.Span{Start: int(site.start), End: int(site.end) + len(" ")} // as in "() => {} || a"
		if missing || near.touch(reach) || displaced[site.span()] {
			broken = append(broken, site)
		}
	}
	return broken
}

// spans are in order, and none holds another.
type spans []syntax.Span

// innermostSpans returns those of all that hold no other.
func innermostSpans(all []syntax.Span) (s spans) {
	slices.SortFunc(all, func(a, b syntax.Span) int { return cmp.Or(a.End-b.End, b.Start-a.Start) })
	for _, span := range all {
		if len(s) == 0 || s[len(s)-1].Start < span.Start {
			s = append(s, span)
		}
	}
	return s
}

// outermost returns those of all that no other holds.
func outermost(all []syntax.Span) (s spans) {
	slices.SortFunc(all, func(a, b syntax.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	for _, span := range all {
		if len(s) == 0 || s[len(s)-1].End < span.End {
			s = append(s, span)
		}
	}
	return s
}

// from returns the first of the spans that ends at or after offset.
func (s spans) from(offset int) (syntax.Span, bool) {
	i := sort.Search(len(s), func(i int) bool { return s[i].End >= offset })
	if i == len(s) {
		return syntax.Span{}, false
	}
	return s[i], true
}

// touch reports whether any of the spans overlaps or touches the given one.
func (s spans) touch(span syntax.Span) bool {
	first, ok := s.from(span.Start)
	return ok && first.Start <= span.End
}

// hold reports whether any of the spans contains the given one.
func (s spans) hold(span syntax.Span) bool {
	first, ok := s.from(span.End)
	return ok && first.Contains(span)
}
