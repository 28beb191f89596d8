package incremental

import (
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/syntax"
)

// A splice is an edit that can be undone.
type splice struct {
	at             int
	removed, added string

	// displacement puts the marks back as they were before the splice was last
	// made or undone. For most splices it is nil.
	displacement *displacement
}

func (s splice) growth() int { return len(s.added) - len(s.removed) }

func (s splice) inverse() splice {
	s.removed, s.added = s.added, s.removed
	return s
}

// flatten turns splices that were made one after another into edits that all
// count in the first text, in order and apart.
func flatten(series []splice) []syntax.Edit {
	switch len(series) {
	case 0:
		return nil
	case 1:
		return []syntax.Edit{{Span: syntax.Span{End: len(series[0].removed)}.Shift(series[0].at), Text: series[0].added}}
	default:
		half := len(series) / 2
		return textdiff.Compose(flatten(series[:half]), flatten(series[half:]))
	}
}
