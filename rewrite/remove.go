package rewrite

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

// A remover removes the matches that can go, and skips the others.
type remover struct {
	Outcome
	lang     *parser.Language
	text     string
	comments []red.Trivia
	commits  int // so far
	work     int // of those: the nodes on the way to their edits, and a share of the text
}

// A remover looks for the matches at fault until it has had both so many commits
// and so much work.
const (
	enoughCommits = 16
	enoughWork    = 1 << 20
)

func removeMatches(lang *parser.Language, root red.Node, matches []Match) Outcome {
	r := remover{Outcome: Outcome{Old: root, Root: root}, lang: lang, text: root.FullText(), comments: slices.Collect(root.Comments())}
	var outermost []Match
	for _, m := range matches {
		if last := len(outermost) - 1; (last < 0 || outermost[last].Span().End <= m.Span().Start) && !r.refuses(m) {
			outermost = append(outermost, m)
		}
	}
	r.admit(outermost)
	slices.SortStableFunc(r.Skipped, func(a, b *Error) int { return a.Span.Start - b.Span.Start })
	return r.Outcome
}

// refuses skips a match that plainly has a comment in it or of its own, which
// spares the commits that would find that out.
func (r *remover) refuses(m Match) bool {
	span := m.Span()
	i, _ := slices.BinarySearchFunc(r.comments, span.Start, func(c red.Trivia, at int) int { return c.Span.Start - at })
	for _, c := range r.comments[max(i-1, 0):min(i+1, len(r.comments))] {
		above := c.Span.End <= span.Start && lineStart.MatchString(r.text[max(c.Span.Start-80, 0):c.Span.Start]) &&
			nextLine.MatchString(r.text[c.Span.End:span.Start])
		if above || span.Contains(c.Span) || span.End <= c.Span.Start && sameLine.MatchString(r.text[span.End:c.Span.Start]) {
			r.Skipped = append(r.Skipped, m.Refusal(ErrComment, fmt.Sprintf("%.60q", c.Text)))
			return true
		}
	}
	return false
}

var (
	lineStart = regexp.MustCompile(`\n[ \t]*$`)
	nextLine  = regexp.MustCompile(`^\r?\n[ \t]*$`)
	sameLine  = regexp.MustCompile(`^[,;]?[ \t]*$`)
)

// admit removes matches on top of those that it has, and halves them on a refusal.
func (r *remover) admit(matches []Match) {
	if len(matches) == 0 {
		return
	}
	root, refused := r.commit(slices.Concat(r.Rewritten, matches))
	switch {
	case refused == nil:
		r.Root, r.Rewritten = root, append(r.Rewritten, matches...)
	case len(matches) > 1 && (r.commits < enoughCommits || r.work < enoughWork):
		r.admit(matches[:len(matches)/2])
		r.admit(matches[len(matches)/2:])
	default:
		for _, m := range matches {
			r.Skipped = append(r.Skipped, m.Refusal(refused.Reason, refused.Detail))
		}
	}
}

func (r *remover) commit(matches []Match) (red.Node, *Error) {
	b := NewBatch(r.lang, r.Old)
	for _, m := range matches {
		for _, n := range m.Capture {
			for !n.Parent().IsList() && n.Parent().Span() == n.Span() && n.Parent().Parent().Exists() {
				n = n.Parent() // the statement that is only this call
			}
			b.Remove(n)
		}
	}
	r.commits, r.work = r.commits+1, r.work+len(b.order)+len(r.text)/32
	result, err := b.Commit()
	if refused, ok := errors.AsType[*Error](err); ok {
		return red.Node{}, refused
	} else if err != nil {
		return red.Node{}, &Error{Reason: err}
	}
	kept := slices.Collect(result.Root.Comments())
	for i, c := range r.comments {
		if i == len(kept) || kept[i].Text != c.Text {
			return red.Node{}, &Error{Reason: ErrComment, Detail: fmt.Sprintf("%.60q", c.Text)}
		}
	}
	return result.Root, nil
}
