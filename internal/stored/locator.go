package stored

import (
	"slices"
	"sort"
	"strings"
	"sync/atomic"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/syntax"
)

// A Locator finds positions in one tree, which each call is given. At first it descends the tree, so
// a few positions after an edit cost little. Once that has taken about as long as reading all the text
// would, it makes an index. The zero value is ready, and safe for concurrent use.
type Locator struct {
	steps atomic.Int64
	index atomic.Pointer[lineIndex]
}

// A lineIndex has the start and the end of each line, and each character of several bytes.
type lineIndex struct {
	size    int
	lines   []int32
	ends    []int32 // before the line break
	wide    []wideCharacter
	hasMark bool // the text starts with a byte order mark
}

// A wideCharacter has the bytes from start to end. Up to that end, the text has so many fewer units than bytes.
type wideCharacter struct{ start, end, less16, less32 int32 }

// Position is Node.Position.
func (l *Locator) Position(root *Node, offset int, enc syntax.Encoding) syntax.Position {
	if index := l.index.Load(); index != nil {
		return index.position(offset, enc)
	}
	const bytesInAStep, setUp = 8, 100
	pos, steps := root.position(offset, enc)
	if l.steps.Add(int64(steps)) > int64(root.Width()/bytesInAStep+setUp) {
		l.index.Store(newLineIndex(root.Text()))
	}
	return pos
}

// Line is Node.Line. It uses the index if positions have made one.
func (l *Locator) Line(root *Node, line int) syntax.Span {
	if index := l.index.Load(); index != nil && line >= 0 && line < len(index.lines) {
		return syntax.Span{Start: int(index.lines[line]), End: int(index.ends[line])}
	}
	return root.Line(line)
}

// HasByteOrderMark reports whether the text starts with one.
func (l *Locator) HasByteOrderMark(root *Node) bool {
	if index := l.index.Load(); index != nil {
		return index.hasMark
	}
	return root.Slice(syntax.Span{End: len(syntax.ByteOrderMark)}) == syntax.ByteOrderMark
}

func newLineIndex(text string) *lineIndex {
	x := &lineIndex{size: len(text), hasMark: strings.HasPrefix(text, syntax.ByteOrderMark)}
	x.lines = make([]int32, 1, strings.Count(text, "\n")+1)
	for _, end := range []byte("\n\r") {
		for at := 0; ; {
			i := strings.IndexByte(text[at:], end)
			if i < 0 {
				break
			}
			at += i + 1
			if end == '\n' || !strings.HasPrefix(text[at:], "\n") {
				x.lines = append(x.lines, int32(at))
			}
		}
	}
	slices.Sort(x.lines)
	x.ends = make([]int32, 0, len(x.lines))
	for _, next := range x.lines[1:] {
		if strings.HasSuffix(text[:next], "\r\n") {
			next--
		}
		x.ends = append(x.ends, next-1)
	}
	x.ends = append(x.ends, int32(len(text)))

	var last wideCharacter
	for rest := ascii.Skip(text); rest != ""; rest = ascii.Skip(rest) {
		r, size := utf8.DecodeRuneInString(rest)
		if size > 1 {
			start, bytes := int32(len(text)-len(rest)), int32(size)
			last = wideCharacter{start, start + bytes, last.less16 + bytes - int32(utf16.RuneLen(r)), last.less32 + bytes - 1}
			x.wide = append(x.wide, last)
		}
		rest = rest[size:]
	}
	return x
}

func (x *lineIndex) position(offset int, enc syntax.Encoding) syntax.Position {
	at := int32(min(max(offset, 0), x.size))
	line, isStart := slices.BinarySearch(x.lines, at)
	if !isStart {
		line--
	}
	return syntax.Position{Line: line, Column: int(x.unitsBefore(at, enc) - x.unitsBefore(x.lines[line], enc))}
}

// unitsBefore takes an offset within a character for that character's start.
func (x *lineIndex) unitsBefore(offset int32, enc syntax.Encoding) int32 {
	if enc == syntax.UTF8 || len(x.wide) == 0 {
		return offset
	}
	passed := sort.Search(len(x.wide), func(i int) bool { return x.wide[i].end > offset })
	if passed < len(x.wide) {
		offset = min(offset, x.wide[passed].start)
	}
	switch {
	case passed == 0:
		return offset
	case enc == syntax.UTF16:
		return offset - x.wide[passed-1].less16
	default:
		return offset - x.wide[passed-1].less32
	}
}
