package format

import (
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/syntax"
)

// A row is comments that follow each other with no line break between.
type row struct {
	comments    []comment
	endsLine    bool
	blankBefore bool
	blankAfter  bool
}

// rows splits the comments of the gap, which ends at end, at its line breaks.
func (w *weaver) rows(comments []comment, end int) []row {
	text := w.source.text
	var rows []row
	blank, start := hasBlankLine(text[w.gap.from:comments[0].Start]), 0
	for i, c := range comments {
		last := i == len(comments)-1
		after := text[c.End:end]
		if !last {
			after = text[c.End:comments[i+1].Start]
		}
		if endsLine := c.toLineEnd || hasBreak(after) || last && end == len(text); endsLine || last {
			r := row{comments[start : i+1], endsLine, blank, hasBlankLine(after)}
			rows, blank, start = append(rows, r), r.blankAfter, i+1
		}
	}
	return rows
}

// place weaves the comments of a gap. Its rows are of three sorts, in this
// order: at most one that trails the token before, any number on lines of their
// own, and at most one that leads the next token on its line. Each is printed
// so that it is of the same sort in the output, which makes formatting stable.
func (w *weaver) place(comments []comment, end int, next syntax.Kind, closes bool) {
	g, text := &w.gap, w.source.text
	own := w.rows(comments, end)
	startsLine := g.after == syntax.None || endsInIndent(text[g.from:comments[0].Start])
	if len(own) == 1 && !own[0].endsLine && g.last < 0 && (!closes || !startsLine) {
		w.insert(w.seam(), func() { w.inline(own[0], next, closes) })
		return
	}

	var trailing, leading row
	from, to := g.from, end // the source of the line break after the trailing row
	if !startsLine && (own[0].endsLine || closes) {
		trailing, own = own[0], own[1:]
		from = trailing.comments[len(trailing.comments)-1].End
	}
	if len(own) > 0 {
		to = own[0].comments[0].Start
		if last := own[len(own)-1]; !last.endsLine && !closes {
			leading, own = last, own[:len(own)-1]
		}
	}
	w.needLine(closes)
	w.keepBlank(text[from:to])
	if len(own) > 0 {
		w.ops[g.last].kind = hardOp
	}
	if trailing.endsLine {
		w.ops[g.first].kind = hardOp
	}

	// The later place comes first, so that the index of the earlier stays true.
	if closes {
		w.insert(g.last, func() { w.dangle(own, next) })
	} else {
		w.insert(g.last+1, func() { w.lead(own, leading) })
	}
	if trailing.comments != nil {
		snug := w.afterOpen() && !trailing.endsLine && !g.spaced
		w.insert(g.first, func() { w.trail(trailing, snug) })
	}
}

func (w *weaver) afterOpen() bool { return w.desc.Info(w.gap.after).Role.Has(syntax.Open) }

// inline weaves a row between two tokens that stay on one line.
func (w *weaver) inline(r row, next syntax.Kind, closes bool) {
	if !w.gap.spaced && !w.afterOpen() {
		w.space()
	}
	w.row(r)
	if w.gap.spaced || w.desc.Info(next).Text == "" || w.afterOpen() && !closes {
		w.space()
	}
}

// trail weaves a row after a token. A snug one touches it in an unbroken group.
func (w *weaver) trail(r row, snug bool) {
	switch {
	case snug:
		w.when = ifBroken
	case r.comments[0].toLineEnd:
		w.when = atLineEnd
	}
	w.space()
	if snug {
		w.when = always
	}
	w.row(r)
}

// lead weaves the rows before a token, from the start of a line.
func (w *weaver) lead(own []row, leading row) {
	for _, r := range own {
		w.row(r)
		w.emit(hardOp, 0).blank = r.blankAfter
	}
	if leading.comments != nil {
		w.row(leading)
		w.space()
	}
}

// dangle weaves the rows before a closing bracket, indented as its content is,
// or before the end of the text.
func (w *weaver) dangle(own []row, next syntax.Kind) {
	if next != syntax.EOF {
		w.emit(indentOp, 0)
		defer w.emit(dedentOp, 0)
	}
	for i, r := range own {
		w.emit(hardOp, 0).blank = r.blankBefore && (i > 0 || !w.afterOpen())
		w.row(r)
	}
}

func (w *weaver) space() { w.emit(spaceOp, 1) }

// row weaves the comments of a row. A line comment takes no width: to break the
// code before it would not make room for it.
func (w *weaver) row(r row) {
	for i, c := range r.comments {
		if i > 0 {
			if c.toLineEnd {
				w.when = atLineEnd
			}
			w.space()
		}
		w.comment(c)
	}
	w.when = always
}

// comment weaves one comment, with the line ends of the output. Its later lines
// stay where they are, unless each starts with a star; those line up.
func (w *weaver) comment(c comment) {
	text := w.source.slice(c.Span)
	if c.toLineEnd || c.unclosed || !isMultiline(text) {
		w.copy(copyOp, c.Span)
		return
	}
	starred := true
	for line := range layout.Lines(text) {
		starred = starred && (line.Offset == 0 || strings.HasPrefix(strings.TrimLeft(line.Text, " \t"), "*"))
	}
	for line := range layout.Lines(text) {
		span := syntax.Span{End: len(line.Text)}
		if starred {
			span = syntax.Span{Start: span.End - len(strings.TrimLeft(line.Text, " \t")), End: len(strings.TrimRight(line.Text, " \t"))}
		}
		switch {
		case line.Offset == 0:
		case starred:
			w.emit(hardOp, 0)
			w.texts = append(w.texts, " ")
			w.text(int32(len(w.texts) - 1))
		default:
			w.emit(marginOp, 0)
		}
		w.copy(copyOp, span.Shift(c.Start+line.Offset))
	}
}
