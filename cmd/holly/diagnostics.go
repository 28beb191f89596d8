package main

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

const (
	// maxDiagnostics is the most that are printed for one file.
	maxDiagnostics = 100

	// Of a long line, this many bytes are shown before and after the start of
	// a diagnostic.
	shownBefore, shownAfter = 60, 60
)

// printDiagnostics writes diagnostics of the tree, each with its line and a
// caret under the cause.
func printDiagnostics(w io.Writer, colour bool, name string, root red.Node, all []syntax.Diagnostic) {
	paint := func(code, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + code + "m" + text + "\x1b[0m"
	}
	for _, d := range all[:min(len(all), maxDiagnostics)] {
		pos := root.Location(d.Span.Start)
		before, cause, after := excerpt(root, root.Line(pos.Line), d.Span)
		number := fmt.Sprintf("%3d", pos.Line+1)
		fmt.Fprintf(w, "%s %s\n", paint("1", fmt.Sprintf("%s:%v:", name, pos)), printable(d.Message))
		fmt.Fprintf(w, "%s | %s\n", number, before+cause+after)
		fmt.Fprintf(w, "%*s | %*s%s\n", len(number), "", uniseg.StringWidth(before), "",
			paint("1;31", strings.Repeat("^", max(uniseg.StringWidth(cause), 1))))
	}
	if more := len(all) - maxDiagnostics; more > 0 {
		fmt.Fprintf(w, "… and %d more in %s\n", more, name)
	}
}

// excerpt returns the part of a line that is shown, cut at the cause.
func excerpt(root red.Node, line, span syntax.Span) (before, cause, after string) {
	start := min(span.Start, line.End)
	from := max(line.Start, start-shownBefore)
	to := min(line.End, max(start+shownAfter, from+shownBefore+shownAfter))
	inCharacter := func(offset int) bool {
		return !utf8.RuneStart(root.Slice(syntax.Span{Start: offset, End: offset + 1})[0])
	}
	for line.Start < from && from < start && inCharacter(from) {
		from++
	}
	for start < to && to < line.End && inCharacter(to) {
		to--
	}
	end := min(max(span.End, start), to)
	show := func(start, end int) string { return printable(root.Slice(syntax.Span{Start: start, End: end})) }
	before, cause, after = show(from, start), show(start, end), show(end, to)
	if from > line.Start {
		before = "…" + before
	}
	if to < line.End {
		after += "…"
	}
	return before, cause, after
}

// printable returns text in a form that cannot drive a terminal.
func printable(text string) string {
	if isPlain(text) {
		return text
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\t", "    "), syntax.ByteOrderMark, "")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// isPlain reports whether text is all printable ASCII.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
