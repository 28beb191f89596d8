package red

import "github.com/holly-syntax/holly/syntax"

// The methods of this file are about the whole text, whichever of its nodes
// they are called on. Each descends the tree, so it needs no index of lines after an edit.

// Position returns the line and column of a byte offset, which is cut to the
// text.
func (n Node) Position(offset int, enc syntax.Encoding) syntax.Position {
	if !n.Exists() {
		return syntax.Position{}
	}
	return n.tree.lines.Position(n.tree.root, offset, enc)
}

// Location returns the position of a byte offset that people should be shown: its
// column counts characters, and a byte order mark takes none.
func (n Node) Location(offset int) syntax.Position {
	pos := n.Position(offset, syntax.UTF32)
	if pos.Line == 0 && pos.Column > 0 && n.tree.lines.HasByteOrderMark(n.tree.root) {
		pos.Column--
	}
	return pos
}

// Offset returns the byte offset of a position. A column past the end of its
// line gives that end, one inside a character gives the character's start, and
// a line past the last gives the end of the text.
func (n Node) Offset(pos syntax.Position, enc syntax.Encoding) int {
	return n.Root().green.Offset(pos, enc)
}

// Line returns the span of a line, counted from zero, without its line break.
// Past the last line, that is the empty span at the end of the text.
func (n Node) Line(line int) syntax.Span {
	if !n.Exists() {
		return syntax.Span{}
	}
	return n.tree.lines.Line(n.tree.root, line)
}

// LineCount returns the number of lines, which is one more than the number of
// line breaks.
func (n Node) LineCount() int {
	if !n.Exists() {
		return 0
	}
	return n.Root().green.LineBreaks() + 1
}
