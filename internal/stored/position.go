package stored

import (
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// A prefix measures the text from the start of a tree up to some point.
type prefix struct {
	bytes, units, lines int
	afterCR             bool
	steps               int // that it took to measure
}

func (p prefix) plus(n *Node, enc syntax.Encoding) prefix {
	if n.Width() == 0 {
		return p
	}
	if p.afterCR && n.flags&startsLF != 0 {
		p.lines--
	}
	return prefix{p.bytes + int(n.width), p.units + n.Len(enc), p.lines + int(n.lines), n.flags&endsCR != 0, p.steps}
}

// seek descends to the first token at whose end reached holds, and returns its
// text and the prefix before it. If there is none, it returns no text and the
// prefix of the whole node.
func (n *Node) seek(enc syntax.Encoding, reached func(prefix) bool) (before prefix, text string) {
	for parts := []*Node{n}; len(parts) > 0; before.steps++ {
		switch part, after := parts[0], before.plus(parts[0], enc); {
		case part.Width() == 0 || !reached(after):
			before, parts = after, parts[1:]
		case part.heapData().index != nil:
			parts = part.heapData().index().parts()
		case part.isFlat():
			return before, part.text()
		default:
			parts = part.parts()
		}
	}
	return before, ""
}

// measureTo returns the line of a byte offset, the units before it, and about how many steps that took.
func (n *Node) measureTo(offset int, enc syntax.Encoding) (line, units, steps int) {
	p, text := n.seek(enc, func(p prefix) bool { return p.bytes > offset })
	if text == "" {
		return p.lines, p.units, p.steps
	}
	cut := offset - p.bytes
	breaks, _, _ := scanText(text[:cut])
	if p.afterCR && text[0] == '\n' {
		breaks-- // counted with its CR, or else not yet complete
	}
	if cut > 0 && text[cut-1] == '\r' && text[cut] == '\n' {
		breaks--
	}
	if enc != syntax.UTF8 {
		cut = runeStart(text, cut)
	}
	return p.lines + breaks, p.units + enc.Len(text[:cut]), p.steps + cut/16
}

// runeStart returns the start of the character that holds text[i].
func runeStart(text string, i int) int {
	for start := i - 1; start >= max(i-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > i {
			return start
		}
	}
	return i
}

// lineBreak returns the span of the line break that ends a line. For the last
// line, and any past it, that is the empty span at the end.
func (n *Node) lineBreak(line int) syntax.Span {
	p, text := n.seek(syntax.UTF8, func(p prefix) bool { return p.lines > line })
	if text == "" {
		return syntax.Span{Start: p.bytes, End: p.bytes}
	}
	for i := 0; ; i++ {
		i += strings.IndexAny(text[i:], "\r\n")
		if text[i] == '\n' && (i == 0 && p.afterCR || i > 0 && text[i-1] == '\r') {
			continue
		}
		if p.lines == line {
			span := syntax.Span{Start: p.bytes + i, End: p.bytes + i + 1}
			if text[i] == '\r' && n.Slice(span.Shift(1)) == "\n" {
				span.End++
			}
			return span
		}
		p.lines++
	}
}

func (n *Node) lineStart(line int) int {
	if line <= 0 {
		return 0
	}
	return n.lineBreak(line - 1).End
}

// Line returns the span of a line, counted from zero, without its line break.
// Past the last line, that is the empty span at the end.
func (n *Node) Line(line int) syntax.Span {
	return syntax.Span{Start: n.lineStart(line), End: n.lineBreak(max(line, 0)).Start}
}

// Position returns the line and column of a byte offset, which is cut to the
// node's text. It costs the depth of the tree and a few KB of reading at most,
// however long the line or the token is.
func (n *Node) Position(offset int, enc syntax.Encoding) syntax.Position {
	pos, _ := n.position(offset, enc)
	return pos
}

func (n *Node) position(offset int, enc syntax.Encoding) (pos syntax.Position, steps int) {
	line, units, steps := n.measureTo(max(offset, 0), enc)
	_, before, more := n.measureTo(n.lineStart(line), enc)
	return syntax.Position{Line: line, Column: units - before}, steps + 2*more
}

// Offset returns the byte offset of a position. A column past the end of its
// line gives that end, one inside a character gives the character's start, and
// a line past the last gives the end of the text. It costs what Position does.
func (n *Node) Offset(pos syntax.Position, enc syntax.Encoding) int {
	line := n.Line(pos.Line)
	_, before, _ := n.measureTo(line.Start, enc)
	units := before + min(max(pos.Column, 0), line.Len())
	p, text := n.seek(enc, func(p prefix) bool { return p.units > units })
	return min(p.bytes+enc.Prefix(text, units-p.units), line.End)
}
