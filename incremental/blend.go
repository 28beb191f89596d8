package incremental

import (
	"slices"
	"sort"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A blend is the reuse.Source for one reparse: an old tree and the edits to
// its text. The new text alternates between stretches of the old text and the
// text of the edits, and is never put together.
type blend struct {
	old       *stored.Node
	stretches []stretch
	found     int // the stretch that find last returned
	size      int

	// Nodes and text are read at different places, so each has a cursor.
	nodes, text cursor
	readText    bool // Text has been called
}

// A stretch is old text that no edit touches, and the new text that follows it.
type stretch struct {
	start int // in the new text
	old   syntax.Span
	then  string
}

// reset prepares a reparse. The edits are in order and do not overlap.
func (b *blend) reset(old *stored.Node, edits []syntax.Edit) {
	b.old, b.stretches, b.found, b.size = old, make([]stretch, 0, len(edits)+1), 0, 0
	from := 0
	add := func(e syntax.Edit) {
		b.stretches = append(b.stretches, stretch{b.size, syntax.Span{Start: from, End: e.Span.Start}, e.Text})
		b.size += e.Span.Start - from + len(e.Text)
		from = e.Span.End
	}
	for _, e := range edits {
		add(e)
	}
	add(syntax.Edit{Span: syntax.Span{Start: old.Width()}})
	b.nodes.reset(old)
	b.text.reset(old)
	b.readText = false
}

func (b *blend) release() {
	b.old, b.stretches = nil, nil
	b.nodes.release()
	b.text.release()
}

// find returns the index of the last stretch that starts at or before offset.
func (b *blend) find(offset int) int {
	if i := b.found; offset < b.stretches[i].start || i+1 < len(b.stretches) && offset >= b.stretches[i+1].start {
		b.found = sort.Search(len(b.stretches), func(i int) bool { return b.stretches[i].start > offset }) - 1
	}
	return b.found
}

func (b *blend) Len() int { return b.size }

func (b *blend) HasLongToken() bool { return b.old.HasLongToken() }

func (b *blend) Text(span syntax.Span) string {
	// The first text is wanted where the search for old nodes just failed.
	if !b.readText {
		b.readText = true
		b.text.path = append(b.text.path[:0], b.nodes.path...)
	}
	var room [128]byte
	text := slices.Grow(room[:0], span.Len())
	for _, s := range b.stretches[b.find(span.Start):] {
		if s.start >= span.End {
			break
		}
		old := span.Shift(s.old.Start - s.start)
		text = b.text.appendText(text, syntax.Span{Start: max(old.Start, s.old.Start), End: min(old.End, s.old.End)})
		if then := old.Shift(-s.old.End); then.End > 0 {
			text = append(text, s.then[min(max(then.Start, 0), len(s.then)):min(then.End, len(s.then))]...)
		}
	}
	return string(text)
}

// locate returns where an offset of the new text lay in the old, and where the
// next edit starts there. It reports false if nothing old can start at it.
func (b *blend) locate(offset int) (from, limit int, ok bool) {
	i := b.find(offset)
	s := &b.stretches[i]
	from, limit = s.old.Start+offset-s.start, s.old.End

	// The start of a text is unlike any other place: it starts a line, and
	// only there is a byte order mark trivia.
	ok = from < limit && (from == 0) == (offset == 0)
	if i == len(b.stretches)-1 {
		limit = noLimit
	}
	return from, limit, ok
}

func (b *blend) Token(offset int, state syntax.LexState) *stored.Node {
	from, limit, ok := b.locate(offset)
	if !ok {
		return nil
	}
	at := b.nodes.seek(from)
	if at.offset != from || at.node().IsTrivia() || at.parent.IsToken() {
		return nil // it is within a token
	}
	n := at.node()
	for ; !n.IsToken(); n = at.node() {
		b.nodes.descend(from)
		at = b.nodes.top()
	}
	if at.state() != state || n.Lookahead() > limit-from-n.Width() {
		return nil
	}
	return n
}

func (b *blend) Reuse(offset int, state syntax.LexState, want func(reuse.Old) reuse.Claim) (reuse.Old, int) {
	from, limit, ok := b.locate(offset)
	if !ok {
		return reuse.Old{}, 0
	}
	for at := b.nodes.seek(from); at.offset == from; at = b.nodes.top() {
		if at.state() == state {
			old := reuse.Old{Node: at.node(), Parent: at.parent, Index: at.index}
			if parts := b.nodes.grant(want(old), limit); parts > 0 {
				return old, parts
			}
		}
		if !b.nodes.descend(from) {
			break
		}
	}
	return reuse.Old{}, 0
}
