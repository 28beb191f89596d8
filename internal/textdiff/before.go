package textdiff

import "github.com/holly-syntax/holly/syntax"

// Before returns where a span of the new text lay before some edits, which are in order. Where it starts or
// ends within an edit, it takes in all that the edit replaced.
func Before(edits []syntax.Edit, span syntax.Span) syntax.Span {
	old, shift := span, 0
	for _, e := range edits {
		start := e.Span.Start + shift
		end := start + len(e.Text)
		if start > span.End {
			break
		}
		shift += e.Growth()
		if span.Start >= end {
			old.Start = span.Start - shift
		} else if span.Start >= start {
			old.Start = e.Span.Start
		}
		if span.End > end {
			old.End = span.End - shift
		} else if span.End > start {
			old.End = e.Span.End
		}
	}
	old.End = max(old.End, old.Start)
	return old
}
