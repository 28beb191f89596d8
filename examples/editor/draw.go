package main

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"sort"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/syntax"
)

var plain = tcell.StyleDefault

func styleOf(h assist.Highlight) tcell.Style {
	switch {
	case h.Declares != syntax.NoSymbol:
		return plain.Foreground(tcell.ColorBlue)
	case h.Role.Has(syntax.Comment):
		return plain.Foreground(tcell.ColorGray)
	case h.Role.Has(syntax.Keyword):
		return plain.Foreground(tcell.ColorPurple)
	case h.Role.Has(syntax.String):
		return plain.Foreground(tcell.ColorGreen)
	case h.Role.Has(syntax.Number | syntax.Constant):
		return plain.Foreground(tcell.ColorOlive)
	default:
		return plain
	}
}

// draw paints the screen. It asks the tree only about what is in view, so it
// costs the same in a file of any size.
func (e *editor) draw() {
	e.screen.Clear()
	root, caret := e.doc.Root(), e.position()
	_, height := e.textSize()
	var mistake string // the one on the caret's line, or the first in view, or the file's first
	for line := e.corner.Line; line < min(e.corner.Line+height, root.LineCount()); line++ {
		if found := e.drawLine(line); found != "" && (mistake == "" || line == caret.Line) {
			mistake = found
		}
	}
	for d := range e.mistakesIn(root.FullSpan()) {
		mistake = cmp.Or(mistake, e.describe(d))
		break
	}
	e.drawStatus(height)
	if e.message == "" && mistake != "" {
		e.screen.PutStrStyled(0, height+1, mistake, plain.Foreground(tcell.ColorRed))
	} else {
		e.screen.PutStr(0, height+1, cmp.Or(e.message, help))
	}
	e.screen.ShowCursor(e.gutter()+e.columnOf(caret.Line, e.caret.Offset()), caret.Line-e.corner.Line)
	e.screen.Show()
}

// drawLine paints a line, and returns the first mistake that starts on it.
func (e *editor) drawLine(line int) (mistake string) {
	root, cells := e.doc.Root(), e.cells(line)
	view := syntax.Span{Start: cells[0].offset, End: cells[len(cells)-1].offset}
	styles := make([]tcell.Style, len(cells))
	paint := func(span syntax.Span, change func(tcell.Style) tcell.Style) {
		i := sort.Search(len(cells), func(i int) bool { return cells[i].offset >= span.Start })
		for ; i < len(cells) && cells[i].offset < span.End; i++ {
			styles[i] = change(styles[i])
		}
	}
	for h := range assist.Highlights(root, view) {
		paint(h.Span, func(tcell.Style) tcell.Style { return styleOf(h) })
	}
	if bracket, partner := assist.MatchBracket(root, e.caret.Offset()); partner.Exists() {
		paint(bracket.Span(), emphasise)
		paint(partner.Span(), emphasise)
	}
	number := plain.Foreground(tcell.ColorGray)
	for d := range e.mistakesIn(view) {
		if view.Start <= d.Span.Start && d.Span.Start <= view.End && mistake == "" {
			mistake, number = e.describe(d), alarm(number)
		}
		paint(syntax.Span{Start: d.Span.Start, End: max(d.Span.End, d.Span.Start+1)}, alarm)
	}
	paint(e.selection(), func(s tcell.Style) tcell.Style { return s.Reverse(true) })

	y, gutter := line-e.corner.Line, e.gutter()
	e.screen.PutStrStyled(0, y, fmt.Sprintf("%*d", gutter-1, line+1), number.Underline(false))
	for i, c := range cells {
		e.screen.PutStrStyled(gutter+c.x, y, cmp.Or(c.shown, " "), styles[i])
	}
	return mistake
}

func (e *editor) describe(d syntax.Diagnostic) string {
	return fmt.Sprintf("%v: %s", e.doc.Root().Location(d.Span.Start), d.Message)
}

func emphasise(s tcell.Style) tcell.Style { return s.Bold(true).Foreground(tcell.ColorTeal) }

func alarm(s tcell.Style) tcell.Style { return s.Foreground(tcell.ColorRed).Underline(true) }

func (e *editor) drawStatus(y int) {
	root := e.doc.Root()
	status := " " + filepath.Base(e.path)
	if e.doc.Modified() {
		status += " [+]"
	}
	status += fmt.Sprintf("  %v", root.Location(e.caret.Offset()))
	if root.HasErrors() && !e.isPlain {
		status += "  has errors"
	}
	if e.work.Relexed+e.work.Built > 0 {
		reused := max(1-float64(e.work.Relexed)/float64(max(root.FullSpan().End, 1)), 0)
		status += fmt.Sprintf("  reparse %v, %.2f%% reused", e.took.Round(time.Microsecond), math.Floor(reused*1e4)/100)
	}
	width, _ := e.screen.Size()
	e.screen.PutStrStyled(0, y, status+strings.Repeat(" ", width), plain.Reverse(true))
}
