package assist

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Lines returns the lines that a selection touches, but for blank ones. A selection
// that ends at the start of a line does not touch that, and no line holds a byte order mark.
func Lines(root red.Node, selection syntax.Span) (lines []syntax.Span) {
	first := root.Position(selection.Start, syntax.UTF8).Line
	last := root.Position(max(selection.End-1, selection.Start), syntax.UTF8).Line
	for number := first; number <= last; number++ {
		line := root.Line(number)
		text := root.Slice(line)
		if number == 0 {
			text = strings.TrimPrefix(text, syntax.ByteOrderMark)
		}
		if layout.Indentation(text) != text {
			lines = append(lines, syntax.Span{Start: line.End - len(text), End: line.End})
		}
	}
	return lines
}

// ToggleComments returns the edits that make comments of the [Lines] of a selection or, if all
// are comments, that make code of them. It returns none in a language with no line comments.
func ToggleComments(lang *parser.Language, root red.Node, selection syntax.Span) (edits []syntax.Edit) {
	mark, lines := commentMark(lang), Lines(root, selection)
	if mark == "" || lines == nil {
		return nil
	}
	margin, areComments := lines[0].Len(), true
	for _, line := range lines {
		text := root.Slice(line)
		blanks := len(layout.Indentation(text))
		margin, areComments = min(margin, blanks), areComments && strings.HasPrefix(text[blanks:], mark)
	}
	for _, line := range lines {
		e := syntax.Edit{Span: syntax.Span{}.Shift(line.Start + margin), Text: mark + " "}
		if areComments {
			text := root.Slice(line)
			start := len(layout.Indentation(text))
			end := len(text) - len(strings.TrimPrefix(text[start+len(mark):], " "))
			e = syntax.Edit{Span: syntax.Span{Start: start, End: end}.Shift(line.Start)}
		}
		edits = append(edits, e)
	}
	return edits
}

// commentMark asks the lexer which of the usual marks starts a line comment.
func commentMark(lang *parser.Language) string {
	marks := []string{"//", "#", "--", ";", "%"}
	i := slices.IndexFunc(marks, func(mark string) bool {
		root, _ := lang.Parse(mark + " c") // it is not too large
		for comment := range root.Comments() {
			isMistake := func(d syntax.Diagnostic) bool { return d.Span.Start < comment.Span.End && d.Span.Len() > 0 }
			return comment.Text == mark+" c" && lang.Description().Info(comment.Kind).Role.Has(syntax.LineComment) &&
				!slices.ContainsFunc(root.Diagnostics(), isMistake)
		}
		return false
	})
	if i < 0 {
		return ""
	}
	return marks[i]
}
