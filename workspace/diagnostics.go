package workspace

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

const (
	// maxDiagnostics is the most that are shown for one file.
	maxDiagnostics = 100

	// Of a long line, this many bytes are shown before and after the start of
	// a diagnostic.
	shownBefore, shownAfter = 60, 60
)

// Diagnostics are the mistakes in one file, ready to be shown. They hold the
// lines that they point at, and not the tree. The zero value has none.
type Diagnostics struct {
	name  string
	shown []excerpt
	count int
}

// An excerpt is a diagnostic with the part of its line that is shown.
type excerpt struct {
	position             syntax.Position
	message              string
	before, cause, after string
}

// NewDiagnostics prepares diagnostics for showing: those of the tree, or any
// that a tool has found in it. name is what to call the file.
func NewDiagnostics(name string, root red.Node, all []syntax.Diagnostic) Diagnostics {
	return newDiagnostics(name, root, root.Slice, all)
}

// Diagnostics is NewDiagnostics for what a tool has found in the file's Root. It reads the lines from
// the text, which is faster where the tree is deep.
func (f *File) Diagnostics(all ...syntax.Diagnostic) Diagnostics {
	return newDiagnostics(f.Name(), f.Root(), f.TextOf, all)
}

func newDiagnostics(name string, root red.Node, textOf func(syntax.Span) string, all []syntax.Diagnostic) Diagnostics {
	ds := Diagnostics{name: name, count: len(all)}
	for _, d := range all[:min(len(all), maxDiagnostics)] {
		ds.shown = append(ds.shown, newExcerpt(root, textOf, d))
	}
	return ds
}

// Len returns the number of diagnostics.
func (ds Diagnostics) Len() int { return ds.count }

// First returns the first diagnostic alone.
func (ds Diagnostics) First() Diagnostics {
	n := min(ds.count, 1)
	return Diagnostics{ds.name, ds.shown[:n], n}
}

// Show returns each diagnostic with its line and carets under the cause, for a
// terminal if colour is set. After the first 100, it only counts them.
func (ds Diagnostics) Show(colour bool) string {
	paint := func(code, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + code + "m" + text + "\x1b[0m"
	}
	var out strings.Builder
	for _, e := range ds.shown {
		number := fmt.Sprintf("%3d", e.position.Line+1)
		carets := strings.Repeat("^", max(uniseg.StringWidth(e.cause), 1))
		fmt.Fprintf(&out, "%s %s\n", paint("1", fmt.Sprintf("%s:%v:", ds.name, e.position)), e.message)
		fmt.Fprintf(&out, "%s | %s\n", number, e.before+e.cause+e.after)
		fmt.Fprintf(&out, "%*s | %*s%s\n", len(number), "", uniseg.StringWidth(e.before), "", paint("1;31", carets))
	}
	if more := ds.count - len(ds.shown); more > 0 {
		fmt.Fprintf(&out, "… and %d more in %s\n", more, ds.name)
	}
	return out.String()
}

func newExcerpt(root red.Node, textOf func(syntax.Span) string, d syntax.Diagnostic) excerpt {
	position := root.Location(d.Span.Start)
	line := root.Line(position.Line)
	start := min(d.Span.Start, line.End)
	from := max(line.Start, start-shownBefore)
	to := min(line.End, max(start+shownAfter, from+shownBefore+shownAfter))
	inCharacter := func(offset int) bool {
		return !utf8.RuneStart(textOf(syntax.Span{Start: offset, End: offset + 1})[0])
	}
	for line.Start < from && from < start && inCharacter(from) {
		from++
	}
	for start < to && to < line.End && inCharacter(to) {
		to--
	}
	end := min(max(d.Span.End, start), to)
	show := func(start, end int) string { return Printable(textOf(syntax.Span{Start: start, End: end})) }
	e := excerpt{position, Printable(d.Message), show(from, start), show(start, end), show(end, to)}
	if from > line.Start {
		e.before = "…" + e.before
	}
	if to < line.End {
		e.after += "…"
	}
	return e
}

// Printable returns text from a file in a form that cannot drive a terminal.
func Printable(text string) string {
	if ascii.IsPrintable(text) {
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
