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
	var skipped []*Error
	for i, o := range done.Outcomes {
		if r := o.Refusal; r != nil {
			skipped = append(skipped, &Error{Span: cmp.Or(r.Span, b.edits[i].Span), Reason: r.Reason, Detail: r.Detail})
		}
	}
	slices.SortStableFunc(skipped, func(a, b *Error) int { return a.Span.Start - b.Span.Start })
	locate := locator(b.root, len(skipped))
	for _, e := range skipped {
		e.Position = locate(e.Span.Start)
	}
	if skipped != nil && !b.SkipRefused {
		return Result{}, skipped[0]
	}
	return Result{done.Root, done.Edits(), skipped}, nil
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

func (b *Batch) commit() edit.Result {
	b.source.DefaultIndent = cmp.Or(b.DefaultIndent, b.source.DefaultIndent)
	for i := range b.edits {
		b.edits[i].Parentheses = b.Parentheses || b.edits[i].IsMatch
	}
	return edit.Commit(b.source, b.edits, func(p *edit.Plan) func(index, alternative int) {
		matches := template.NewPlanner(p, b.root.FullSpan().End)
		return func(index, alternative int) {
			if c := b.changes[index]; c.match != nil {
				matches.Plan(*c.match, alternative)
			} else {
				c.plan(p)
			}
		}
	})
}
