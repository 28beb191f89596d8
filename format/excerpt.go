package format

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An excerpt is a text less the elements of its long lists that cannot change the layout of a range.
//
// Each list keeps its last element, and enough at its start and on either side of the range to fill
// two lines. So every group around the range breaks as it does in the whole text. A list is kept
// whole if its layout depends on all of it, as where the elements fill their lines.
type excerpt struct {
	root     red.Node
	optional *syntax.KindSet
	columns  int          // of two lines
	around   syntax.Span  // the range, and two lines on either side
	whole    map[int]bool // by offset, the lists that are not cut
	cuts     []cut
}

// A cut is a run of elements that is left out of the list at some offset.
type cut struct {
	syntax.Span
	list int
}

func (f *Formatter) newExcerpt(root red.Node, span syntax.Span, width int) *excerpt {
	e := &excerpt{root: root, optional: &f.Optional, whole: map[int]bool{}}
	e.columns = 2 * min(width, root.FullSpan().End)
	e.around.Start = e.linesFrom(root.TokenAt(span.Start).PrevToken(), red.Node.PrevToken).FullSpan().Start
	e.around.End = root.FullSpan().End
	if last := e.linesFrom(root.TokenAt(span.End).NextToken(), red.Node.NextToken); last.Exists() {
		e.around.End = last.FullSpan().End
	}
	return e
}

// linesFrom returns the token at which those from a given one on are wider than two lines, if there is one.
func (e *excerpt) linesFrom(token red.Node, next func(red.Node) red.Node) red.Node {
	for left := e.columns; token.Exists(); token = next(token) {
		if !e.optional.Has(token.Kind()) {
			left -= int(displayWidth(token.Text()))
		}
		if left < 0 {
			break
		}
	}
	return token
}

// text chooses the cuts, and returns what they leave.
func (e *excerpt) text() string {
	e.cuts = e.cuts[:0]
	e.cutIn((*stored.Node)(e.root.Green()), 0, 0)
	var text strings.Builder
	from := 0
	for _, c := range e.cuts {
		text.WriteString(e.root.Slice(syntax.Span{Start: from, End: c.Start}))
		from = c.End
	}
	text.WriteString(e.root.Slice(syntax.Span{Start: from, End: e.root.FullSpan().End}))
	return text.String()
}

// cutIn adds the cuts within the node at an offset, in order.
func (e *excerpt) cutIn(n *stored.Node, offset, depth int) {
	if n.Width() <= 4*e.columns || n.IsToken() || depth == deep {
		return
	}
	next := 0 // the first child that is neither kept nor cut yet
	for _, kept := range e.keptChildren(n, offset) {
		if kept.from > next {
			span := syntax.Span{Start: n.Child(next).Offset, End: n.Child(kept.from).Offset}
			e.cuts = append(e.cuts, cut{span.Shift(offset), offset})
		}
		for next = max(next, kept.from); next < kept.to; next++ {
			child := n.Child(next)
			e.cutIn(child.Node, offset+child.Offset, depth+1)
		}
	}
}

// A childRun is the children from one index up to another.
type childRun struct{ from, to int }

// keptChildren returns runs in the order of their starts. They may overlap.
func (e *excerpt) keptChildren(n *stored.Node, offset int) []childRun {
	info, count := e.root.Description().Info(n.Kind()), n.NumChildren()
	if !info.Role.Has(syntax.List) || e.whole[offset] {
		return []childRun{{0, count}}
	}
	stride := 1
	if info.Separator != syntax.None {
		stride = 2
	}
	elementsIn := func(start, end int) childRun {
		index := func(at int) int { return n.ChildAt(min(max(at-offset, 0), n.Width()-1)).Index / stride * stride }
		return childRun{index(start), min(index(end)+stride, count)}
	}
	end, headEnd := offset+n.Width(), offset+n.Width()
	if token := e.linesFrom(e.root.TokenAt(offset), red.Node.NextToken); token.Exists() {
		headEnd = token.FullSpan().End
	}
	around := elementsIn(e.around.Start, e.around.End)
	if offset < e.around.End && e.around.Start < end {
		around.from = max(around.from-stride, 0) // an ignore comment may trail the element before
	}
	return []childRun{elementsIn(offset, headEnd), around, {elementsIn(end, end).from, count}}
}

// shiftAt returns how much is cut before an offset of the whole text.
func (e *excerpt) shiftAt(offset int) (shift int) {
	for _, c := range e.cuts {
		if c.End <= offset {
			shift += c.Len()
		}
	}
	return shift
}

// restore keeps whole the lists that are cut within some spans of the excerpt, and reports whether there are any.
func (e *excerpt) restore(spans []syntax.Span) (found bool) {
	shift := 0
	for _, c := range e.cuts {
		at := c.Start - shift
		if slices.ContainsFunc(spans, func(s syntax.Span) bool { return s.Start < at && at < s.End }) {
			e.whole[c.list], found = true, true
		}
		shift += c.Len()
	}
	return found
}
