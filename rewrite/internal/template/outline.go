package template

import (
	"sort"
	"strings"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An outline is a tree made flat: all of its text that is not space, in pieces,
// and the ranges of them that its nodes cover.
type outline struct {
	text   string
	pieces []piece

	// groups has a range for each node of two or more parts that is no list, in
	// postorder. Each starts and ends at a piece of code.
	groups []extent
}

// An extent is a range of pieces, with both ends in it.
type extent struct{ first, last int32 }

func (e extent) holds(f extent) bool { return e.first <= f.first && f.last <= e.last }

type piece struct {
	start, end int32
	line       int32 // where its line starts; a break within a piece starts none
	indent     int32 // the length of that line's indentation
	comments   int32 // how many come before it
	class      class
}

type class uint8

const (
	code class = iota
	separator
	blockComment
	lineComment
)

func (c class) isComment() bool { return c >= blockComment }

func newOutline(f *flattener, root red.Node, text string) *outline {
	var (
		o      = &outline{text: text}
		pieces stack.Stack[piece]
		groups stack.Stack[extent]
		last   piece
	)
	f.flatten(root, text, func(span syntax.Span, c class) int32 {
		last = o.pieceAfter(last, span, c)
		pieces.Push(last)
		return int32(pieces.Len() - 1)
	}, func(first, last int32) { groups.Push(extent{first, last}) })
	o.pieces, o.groups = pieces.Slice(), groups.Slice()
	return o
}

// pieceAfter returns the piece that follows another, or the zero piece.
func (o *outline) pieceAfter(before piece, span syntax.Span, c class) piece {
	first := before == piece{}
	if first && strings.HasPrefix(o.text, syntax.ByteOrderMark) {
		before.line = int32(len(syntax.ByteOrderMark))
	}
	p := piece{int32(span.Start), int32(span.End), before.line, before.indent, before.comments, c}
	if at := lastBreak(o.text[before.end:p.start]); at >= 0 {
		p.line = before.end + int32(at) + 1
	}
	if p.line != before.line || first {
		p.indent = int32(len(indentation(o.text[p.line:])))
	}
	if before.class.isComment() {
		p.comments++
	}
	return p
}

// extentOf returns the pieces of a span that holds code, from its first piece of
// code to its last.
func (o *outline) extentOf(span syntax.Span) (e extent, ok bool) {
	first := sort.Search(len(o.pieces), func(i int) bool { return int(o.pieces[i].start) >= span.Start })
	last := sort.Search(len(o.pieces), func(i int) bool { return int(o.pieces[i].end) > span.End }) - 1
	for first <= last && o.pieces[first].class != code {
		first++
	}
	for first <= last && o.pieces[last].class != code {
		last--
	}
	return extent{int32(first), int32(last)}, first <= last
}

func (o *outline) textOf(i int32) string { return o.text[o.pieces[i].start:o.pieces[i].end] }

// spaceBefore returns the text between piece i and the one before. The index
// past the last piece stands for the end of the text.
func (o *outline) spaceBefore(i int32) string {
	start, end := 0, len(o.text)
	if i > 0 {
		start = int(o.pieces[i-1].end)
	}
	if int(i) < len(o.pieces) {
		end = int(o.pieces[i].start)
	}
	return o.text[start:end]
}

func (o *outline) startsLine(i int32) bool {
	return i == 0 || int(i) == len(o.pieces) || o.pieces[i].line != o.pieces[i-1].line
}

// indentOf returns the indentation of the line of piece i.
func (o *outline) indentOf(i int32) string { return o.text[o.pieces[i].line:][:o.pieces[i].indent] }

// nextCode returns the first piece of code after i, or the index past the last.
func (o *outline) nextCode(i int32) int32 {
	for i++; int(i) < len(o.pieces) && o.pieces[i].class != code; {
		i++
	}
	return i
}

// prevCode returns the last piece of code before i, or -1.
func (o *outline) prevCode(i int32) int32 {
	for i--; i >= 0 && o.pieces[i].class != code; {
		i--
	}
	return i
}

// breaksAfter reports whether the next code after piece i is on another line.
func (o *outline) breaksAfter(i int32) bool {
	next := o.nextCode(i)
	return int(next) == len(o.pieces) || o.pieces[next].line != o.pieces[i].line
}

// breaksBefore reports whether piece i is on another line than the last code.
func (o *outline) breaksBefore(i int32) bool {
	prev := o.prevCode(i)
	return prev < 0 || o.pieces[prev].line != o.pieces[i].line
}

// commentsBetween returns the number of comments between two pieces of code.
func (o *outline) commentsBetween(a, b int32) int {
	return int(o.pieces[b].comments - o.pieces[a].comments)
}

// separatorsAfter returns the text of those between piece i and the next code.
func (o *outline) separatorsAfter(i int32) (text string) {
	for j, next := i+1, o.nextCode(i); j < next; j++ {
		if o.pieces[j].class == separator {
			text += o.textOf(j)
		}
	}
	return text
}

// unit returns what the first indented line of code adds to the line before it.
func (o *outline) unit() string {
	var before string
	for i, p := range o.pieces {
		if p.class != code || !o.startsLine(int32(i)) {
			continue
		}
		indent := o.indentOf(int32(i))
		if unit, ok := strings.CutPrefix(indent, before); ok && unit != "" && i > 0 {
			return unit
		}
		before = indent
	}
	return ""
}

// newline returns the first line break of the text.
func (o *outline) newline() string {
	switch at := strings.IndexAny(o.text, "\r\n"); {
	case at < 0:
		return "\n"
	case strings.HasPrefix(o.text[at:], "\r\n"):
		return "\r\n"
	default:
		return o.text[at : at+1]
	}
}
