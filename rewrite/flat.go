package rewrite

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flat"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// applyFlat is Apply for a language that has only brackets. It skips the matches
// that package flat does not find safe as the template is written.
func (t *Template) applyFlat(root red.Node, matches []Match) (Outcome, error) {
	found := make([]pattern.Found, len(matches))
	for i, m := range matches {
		found[i] = m.found()
	}
	var safe []Match
	var skipped []*Error
	for i, d := range flat.Decide(t.reading, found) {
		switch m := matches[i]; {
		case d.Skip != "":
			skipped = append(skipped, m.Refusal(ErrShape, d.Skip))
		case d.Whole || d.Parens != nil:
			skipped = append(skipped, m.Refusal(ErrShape, "it would need parentheses; write them in the template"))
		case d.Semicolon.Exists():
			m.Capture = append(slices.Clip(m.Capture), d.Semicolon)
			fallthrough
		default:
			safe = append(safe, m)
		}
	}
	r, err := t.apply(root, safe)
	r.Skipped = append(r.Skipped, skipped...)
	slices.SortStableFunc(r.Skipped, func(a, b *Error) int { return a.Span.Start - b.Span.Start })
	return r, err
}
