package textdiff

import (
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// Before returns a function that tells where a span of the new text lay before some edits, which are in order.
// Where it starts or ends within an edit, it takes in all that the edit replaced.
func Before(edits []syntax.Edit) func(syntax.Span) syntax.Span {
	shifts := make([]int, len(edits)+1) // before each edit, and after all
	for i, e := range edits {
		shifts[i+1] = shifts[i] + e.Growth()
	}
	// after returns the first edit whose text ends past an offset.
	after := func(offset int) int {
		return sort.Search(len(edits), func(i int) bool { return edits[i].Span.End+shifts[i+1] > offset })
	}
	return func(span syntax.Span) (old syntax.Span) {
		i, j := after(span.Start), after(span.End-1)
		old.Start, old.End = span.Start-shifts[i], span.End-shifts[j]
		if i < len(edits) {
			old.Start = min(old.Start, edits[i].Span.Start)
		}
		if j < len(edits) && old.End > edits[j].Span.Start {
			old.End = edits[j].Span.End
		}
		old.End = max(old.End, old.Start)
		return old
	}
}
