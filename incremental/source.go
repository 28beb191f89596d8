package incremental

import (
	"sort"
	"strings"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A reuseSource is the reuse.Source for one reparse: an old tree and the edits to
// its text. The new text alternates between kept spans of the old text and the
// text of the edits, and is never put together.
type reuseSource struct {
	old   *stored.Node
	kept  []keptSpan
	found int // the kept span that find last returned
	size  int

	// Nodes and text are read at different places, so each has a cursor.
	nodes, text cursor
	readText    bool // Text has been called

	allText string // of the old tree, if that is at hand
	newText string // what WholeText has returned
}

// A keptSpan is old text that no edit touches, and the new text that follows it.
type keptSpan struct {
	start    int // in the new text
	old      syntax.Span
	inserted string
	usable   int // the offset of the old text from which nodes may be reused
}

// reset prepares a reparse. The edits are in order and do not overlap.
func (src *reuseSource) reset(lang *parser.Language, old *stored.Node, edits []syntax.Edit) {
	src.old, src.kept, src.found, src.size = old, make([]keptSpan, 0, len(edits)+1), 0, 0
	from, usable := 0, 0
	add := func(e syntax.Edit) {
		src.kept = append(src.kept, keptSpan{src.size, syntax.Span{Start: from, End: e.Span.Start}, e.Text, usable})
		src.size += e.Span.Start - from + len(e.Text)
		from = e.Span.End
	}
	columns := lang.Lexer().Spec().Columns
	for _, e := range edits {
		add(e)
		if columns { // the rest of the line has moved
			usable = old.Line(old.Position(from, syntax.UTF8).Line).End + 1
		}
	}
	add(syntax.Edit{Span: syntax.Span{Start: old.Width()}})
	src.nodes.reset(old)
	src.text.reset(old)
	src.readText = false
}

func (src *reuseSource) release() {
	src.old, src.kept, src.allText, src.newText = nil, nil, "", ""
	src.nodes.release()
	src.text.release()
}

// find returns the index of the last kept span that starts at or before offset.
func (src *reuseSource) find(offset int) int {
	if i := src.found; offset < src.kept[i].start || i+1 < len(src.kept) && offset >= src.kept[i+1].start {
		src.found = sort.Search(len(src.kept), func(i int) bool { return src.kept[i].start > offset }) - 1
	}
	return src.found
}

func (src *reuseSource) Len() int { return src.size }

func (src *reuseSource) Changed() (*stored.Node, syntax.Span) {
	return src.old, syntax.Span{Start: src.kept[0].old.End, End: src.kept[len(src.kept)-1].old.Start}
}

func (src *reuseSource) HasLongToken() bool { return src.old.HasLongToken() }

func (src *reuseSource) Text(span syntax.Span) string {
	var text strings.Builder
	text.Grow(span.Len())
	for _, s := range src.kept[src.find(span.Start):] {
		if s.start >= span.End {
			break
		}
		old := span.Shift(s.old.Start - s.start)
		src.writeOld(&text, syntax.Span{Start: max(old.Start, s.old.Start), End: min(old.End, s.old.End)})
		if inserted := old.Shift(-s.old.End); inserted.End > 0 {
			end := min(inserted.End, len(s.inserted))
			text.WriteString(s.inserted[min(max(inserted.Start, 0), end):end])
		}
	}
	return text.String()
}

func (src *reuseSource) WholeText() string {
	if src.allText == "" {
		src.allText = src.old.Text()
	}
	src.newText = src.Text(syntax.Span{End: src.size})
	return src.newText
}

// oldText returns a copy of a part of the old text.
func (src *reuseSource) oldText(span syntax.Span) string {
	var text strings.Builder
	text.Grow(span.Len())
	src.writeOld(&text, span)
	return text.String()
}

func (src *reuseSource) writeOld(text *strings.Builder, span syntax.Span) {
	switch {
	case span.Len() <= 0:
	case src.allText != "":
		text.WriteString(src.allText[span.Start:span.End])
	default:
		if !src.readText { // the first text is wanted where the search for old nodes just failed
			src.readText = true
			src.text.path = append(src.text.path[:0], src.nodes.path...)
		}
		src.text.writeText(text, span)
	}
}

// locate returns where an offset of the new text lay in the old, and where the
// next edit starts there. It reports false if nothing old can start at it.
func (src *reuseSource) locate(offset int) (from, limit int, ok bool) {
	i := src.find(offset)
	s := &src.kept[i]
	from, limit = s.old.Start+offset-s.start, s.old.End

	// The start of a text is unlike any other place: it starts a line, and
	// only there is a byte order mark trivia.
	ok = s.usable <= from && from < limit && (from == 0) == (offset == 0)
	if i == len(src.kept)-1 {
		limit = noLimit
	}
	return from, limit, ok
}

// Tokens stops at one that starts a part of a list, where the parser will ask for whole nodes.
func (src *reuseSource) Tokens(out []*stored.Node, offset int, state syntax.LexState) ([]*stored.Node, int) {
	const most = 32
	from, limit, ok := src.locate(offset)
	if !ok {
		return out, 0
	}
	at := src.nodes.seek(from)
	if at.offset != from || at.node().IsTrivia() || at.parent.IsToken() {
		return out, 0 // it is within a token
	}
	n, _ := src.nodes.firstToken()
	if src.nodes.top().state() != state {
		return out, 0
	}
	end := from
	for room, startsPart := most, false; n.Width() > 0 && !n.IsRelabelled() && n.Lookahead() <= limit-end-n.Width(); {
		out, end, room = append(out, n), end+n.Width(), room-1
		if startsPart || room == 0 || end == src.old.Width() {
			break
		}
		n, startsPart = src.nodes.nextToken()
	}
	return out, end - from
}

func (src *reuseSource) Reuse(offset int, state syntax.LexState, want func(reuse.Old) reuse.Claim) (reuse.Old, int) {
	from, limit, ok := src.locate(offset)
	if !ok {
		return reuse.Old{}, 0
	}
	for at := src.nodes.seek(from); at.offset == from; at = src.nodes.top() {
		if at.state() == state {
			old := reuse.Old{Node: at.node(), Parent: at.parent, Index: at.index, Before: at.before}
			if parts := src.nodes.reusableParts(want(old), limit); parts > 0 {
				return old, parts
			}
		}
		if !src.nodes.descend(from) {
			break
		}
	}
	return reuse.Old{}, 0
}
