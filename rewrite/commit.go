package rewrite

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/syntax"
)

// A Result is what a batch makes of its tree.
type Result struct {
	Root    red.Node      // equal to a fresh parse of the new text
	Edits   []syntax.Edit // to the old text, in order
	Skipped []*Error      // with SkipRefused, the edits that were not made, in source order
}

// Commit returns the edited tree. Unless SkipRefused is set, an edit that is refused
// fails it, with an *Error. The batch stays as it is.
func (b *Batch) Commit() (Result, error) {
	if !isWholeText(b.root) || b.root.Description() != b.lang.Description() {
		return Result{}, errWrongTree(b.lang)
	}
	done := b.commit()
	skipped := b.skipped(done, func(r *edit.Refusal, own syntax.Span) syntax.Span { return cmp.Or(r.Span, own) })
	if skipped != nil && !b.SkipRefused {
		return Result{}, skipped[0]
	}
	return Result{done.Root, done.Edits(), skipped}, nil
}

// Apply is Commit for a batch of matches. It skips what it must, and says which matches
// it has rewritten. Its errors are those of [Template.Apply].
func (b *Batch) Apply() (Outcome, error) {
	o := Outcome{Old: b.root, Root: b.root}
	switch {
	case !isWholeText(b.root) || !b.root.Description().SameKinds(b.lang.Description()):
		return o, errWrongTree(b.lang)
	case b.root.HasErrors():
		return o, ErrBroken
	case len(b.edits) == 0:
		return o, nil
	}
	done := b.commit()
	o.Root, o.Rewritten = done.Root, slices.Grow(o.Rewritten, len(b.edits))
	for i, c := range b.changes {
		if done.Outcomes[i].Made && c.found != nil {
			o.Rewritten = append(o.Rewritten, *c.found)
		}
	}
	o.Skipped = b.skipped(done, func(_ *edit.Refusal, own syntax.Span) syntax.Span { return own })
	return o, nil
}

// skipped returns the errors for the edits that were refused, in source order.
func (b *Batch) skipped(done edit.Result, spanOf func(*edit.Refusal, syntax.Span) syntax.Span) (all []*Error) {
	for i, o := range done.Outcomes {
		if r := o.Refusal; r != nil {
			all = append(all, &Error{Span: spanOf(r, b.edits[i].Span), Reason: r.Reason, Detail: r.Detail})
		}
	}
	slices.SortStableFunc(all, func(a, b *Error) int { return a.Span.Start - b.Span.Start })
	locate := locator(b.root, len(all))
	for _, e := range all {
		e.Position = locate(e.Span.Start)
	}
	return all
}

// CommitTo is Commit, and makes the edits to doc as one step of its history. The batch
// must be for the document's current tree.
func (b *Batch) CommitTo(doc *incremental.Document) (Result, error) {
	if !doc.Root().Equal(b.root) {
		return Result{}, &Error{Reason: ErrConflict, Detail: "the document changed since the batch began"}
	}
	result, err := b.Commit()
	if err != nil {
		return Result{}, err
	}
	if _, err := doc.Edit(result.Edits...); err != nil {
		return Result{}, err
	}
	result.Root = doc.Root()
	return result, nil
}

func isWholeText(root red.Node) bool {
	return root.Exists() && !root.Parent().Exists() && root.Kind() != syntax.Fragment
}

func errWrongTree(lang *parser.Language) error {
	return &Error{Reason: ErrInvalid, Detail: "the tree is not that of a whole text in " + lang.Name()}
}

// commitWithout makes the edits that it can, but for some that are refused beforehand.
func (b *Batch) commitWithout(refused map[int]*edit.Refusal) edit.Result {
	b.source.DefaultIndent = cmp.Or(b.DefaultIndent, b.source.DefaultIndent)
	for i := range b.edits {
		b.edits[i].Parentheses = b.Parentheses || b.edits[i].IsMatch
	}
	return edit.Commit(b.source, b.edits, func(p *edit.Plan) func(index, alternative int) {
		matches := template.NewPlanner(p, b.root.FullSpan().End)
		return func(index, alternative int) {
			switch c, why := b.changes[index], refused[index]; {
			case why != nil:
				p.Refuse(why.Reason, "%s", why.Detail)
			case c.match != nil:
				matches.Plan(*c.match, alternative)
			default:
				c.plan(p)
			}
		}
	})
}
