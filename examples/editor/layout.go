package main

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/holly-syntax/holly/syntax"
)

const (
	tabWidth = 4
	bom      = syntax.ByteOrderMark
)

// A cell is a character of the text at its place on the screen.
type cell struct {
	offset, x int
	shown     string
}

// gutter returns the width of the line numbers.
func (e *editor) gutter() int { return len(strconv.Itoa(e.doc.Root().LineCount())) + 2 }

// textSize returns the room for text, beside the gutter and above two status lines.
func (e *editor) textSize() (width, height int) {
	width, height = e.screen.Size()
	return max(width-e.gutter(), 1), max(height-2, 1)
}

func (e *editor) position() syntax.Position {
	return e.doc.Root().Position(e.caret.Offset(), syntax.UTF32)
}

// cells lays out the part of a line that is in view, and reads no more of it. A
// last, empty cell marks where that part ends.
func (e *editor) cells(line int) (all []cell) {
	root, x := e.doc.Root(), 0
	width, _ := e.textSize()
	offset := root.Offset(syntax.Position{Line: line, Column: e.corner.Column}, syntax.UTF32)
	rest := root.Slice(syntax.Span{Start: offset, End: min(root.Line(line).End, offset+width*maxCluster)})
	for state := -1; rest != "" && x < width; {
		var cluster string
		var size int
		cluster, rest, size, state = uniseg.FirstGraphemeClusterInString(rest, state)
		shown := cluster
		switch {
		case cluster == bom && offset == 0:
			shown = ""
		case cluster == "\t":
			size = tabWidth - x%tabWidth
			shown = strings.Repeat(" ", size)
		case size == 0 || strings.ContainsFunc(cluster, unicode.IsControl):
			shown, size = "\uFFFD", 1
		}
		all = append(all, cell{offset, x, shown})
		offset, x = offset+len(cluster), x+size
	}
	return append(all, cell{offset: offset, x: x})
}

// columnOf returns the screen column of an offset, or one past the view.
func (e *editor) columnOf(line, offset int) (x int) {
	for _, c := range e.cells(line) {
		if x = c.x; c.offset >= offset {
			break
		}
	}
	return x
}

// offsetAt returns the offset of the character at a screen column.
func (e *editor) offsetAt(line, x int) (offset int) {
	for _, c := range e.cells(line) {
		if c.x <= x {
			offset = c.offset
		}
	}
	return offset
}

// scroll brings the caret into view.
func (e *editor) scroll() {
	width, height := e.textSize()
	caret := e.position()
	e.corner.Line = min(max(e.corner.Line, caret.Line-height+1), caret.Line)
	if caret.Column < e.corner.Column || caret.Column >= e.corner.Column+width {
		e.corner.Column = max(caret.Column-width/2, 0)
	}
	for e.corner.Column < caret.Column && e.columnOf(caret.Line, e.caret.Offset()) >= width {
		e.corner.Column += (caret.Column - e.corner.Column + 1) / 2
	}
}
