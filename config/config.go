// Package config reads and changes a settings file by JSON Pointer (RFC 6901), and leaves
// every other byte as it is. It is written once for JSON, YAML and TOML, whose [Format]s are
// in the packages jsonedit, yamledit and tomledit.
//
// An edit has four stages. The changes are made to a draft of the decoded document. The
// format's [Writer] turns the difference into a rewrite.Batch. That is committed, with the
// engine's checks. At last the new text is decoded, and must equal the draft.
//
// Keys compare by value, however they are spelled, and of duplicates the last counts.
package config

import (
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// The errors of this package, besides those of a rewrite.Batch.
var (
	ErrPointer    = errors.New("malformed pointer")
	ErrValue      = errors.New("malformed value")
	ErrNotFound   = errors.New("not found")
	ErrOutOfRange = errors.New("out of range")
	ErrSeveral    = errors.New("the file has several documents")
	ErrAlias      = errors.New("an alias is in the way")
	ErrNoForm     = errors.New("the format cannot hold the value")
)

// A Document is the value that a file holds, or one of them in a stream of YAML. It is not
// safe for concurrent use.
type Document struct {
	format *Format
	root   red.Node
	index  int
	values []*data.Value // of all documents in the file
}

// Open returns the document in the tree of a whole file. It fails with ErrSeveral if there is more
// than one. A tree with mistakes is refused with rewrite.ErrBroken, since a pointer may lead elsewhere once they
// are mended, and one of another language with rewrite.ErrInvalid.
func Open(format *Format, root red.Node) (*Document, error) {
	all, err := OpenAll(format, root)
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, fmt.Errorf("%w: %d", ErrSeveral, len(all))
	}
	return all[0], nil
}

// OpenAll is Open for a file with any number of documents. It returns at least one.
func OpenAll(format *Format, root red.Node) ([]*Document, error) {
	switch name := format.Language.Name(); {
	case !root.Exists():
		return nil, fmt.Errorf("%w: there is no tree", rewrite.ErrInvalid)
	case root.Description() != format.Language.Description():
		return nil, fmt.Errorf("%w: the tree was parsed as %s, and cannot be edited as %s",
			rewrite.ErrInvalid, root.Description().Name, name)
	case root.Kind() != format.Language.Config().Root:
		return nil, fmt.Errorf("%w: a pointer starts at the root, not at %s", rewrite.ErrInvalid, root.KindName())
	}
	values, err := format.Read(root)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", rewrite.ErrBroken, err)
	}
	all := make([]*Document, len(values))
	for i := range all {
		all[i] = &Document{format, root, i, values}
	}
	return all, nil
}

// Get returns the value that a pointer leads to, which must not be changed. It follows aliases and merges.
func (d *Document) Get(pointer string) (*data.Value, error) {
	t, err := follow(d.values[d.index], pointer)
	if err == nil {
		err = t.missing()
	}
	if err != nil {
		return nil, err
	}
	return t.value().Resolved(), nil
}

// Text returns a value of the document as it is written there.
func (d *Document) Text(v *data.Value) string {
	if d.format.Text == nil {
		return v.Node.Text()
	}
	return d.format.Text(v)
}

// A Change is one step of an edit.
type Change struct {
	pointer string
	value   any
	removes bool
}

// Set makes a pointer lead to a value: a *data.Value, or a Go value as [data.For] reads it,
// at the time of the edit. The step "-" appends to a list. Missing parents are created: a list where the next
// step is "-", and otherwise a map.
//
// A map or a list that is set over another changes it entry by entry, so what the two share keeps
// its text and its comments. Members pair by key, and elements by value or else by index. A
// Go value also leaves the keys in their order, and all that [data.Value.Over] does: a struct leaves
// the members that it has no field for.
func Set(pointer string, value any) Change { return Change{pointer: pointer, value: value} }

// Remove takes out the element or member that a pointer leads to, with its own comments. Other
// members with the same key are removed too, since the pointer would otherwise lead to one of them.
// It fails with ErrPointer if only some of those keys are strings, as with YAML's 1 and "1".
func Remove(pointer string) Change { return Change{pointer: pointer, removes: true} }

// Edit makes the changes as one, each to what those before it have left, and returns the new
// tree. If one fails, none is made. The document stays as it is.
func (d *Document) Edit(changes ...Change) (rewrite.Result, error) {
	meant, err := d.format.Read(d.root)
	if err != nil {
		return rewrite.Result{}, err
	}
	draft := newDraft(d.format, meant[d.index])
	if d.format.MovesApart != nil {
		draft.later = map[*data.Value][]*data.Entry{}
	}
	for _, c := range changes {
		if err := draft.apply(c); err != nil {
			return rewrite.Result{}, err
		}
	}
	commit := d.commit
	if d.values[d.index].Kind == data.Absent && d.format.Seed != nil && len(changes) > 0 {
		commit = d.commitToBlank
	}
	result, err := commit(draft)
	if err == nil && d.format.Ending != nil {
		result, err = d.end(result)
	}
	if err == nil {
		err = d.verify(result.Root, meant)
	}
	for err == nil && len(draft.later) > 0 {
		result, err = d.moveLater(result, meant, draft.later)
	}
	if err != nil {
		return rewrite.Result{}, err
	}
	return result, nil
}

// end adds the format's Ending to a result.
func (d *Document) end(r rewrite.Result) (_ rewrite.Result, err error) {
	text := d.format.Ending(d.root, r.Root)
	if text == "" {
		return r, nil
	}
	after := func(root red.Node) syntax.Edit {
		return syntax.Edit{Span: syntax.Span{}.Shift(root.FullSpan().End), Text: text}
	}
	r.Edits = append(r.Edits, after(d.root))
	r.Root, err = incremental.Reparse(d.format.Language, r.Root, after(r.Root))
	return r, err
}

func (d *Document) commit(draft *draft) (rewrite.Result, error) {
	b := rewrite.NewBatch(d.format.Language, d.root)
	w := d.format.NewWriter(b, d.root)
	if err := draft.write(w, &Place{Value: d.values[d.index], Document: d.index}, draft.root); err != nil {
		return rewrite.Result{}, err
	}
	if finisher, ok := w.(interface{ Finish() error }); ok {
		if err := finisher.Finish(); err != nil {
			return rewrite.Result{}, err
		}
	}
	if err := draft.checkAnchors(); err != nil { // writing has shown which entries move
		return rewrite.Result{}, err
	}
	return b.Commit()
}

// commitToBlank is commit for a file that holds no value. The result is one insertion at its end.
func (d *Document) commitToBlank(draft *draft) (rewrite.Result, error) {
	size := d.root.FullSpan().End
	edit := syntax.Edit{Span: syntax.Span{Start: size, End: size}, Text: d.format.Seed(d.root)}
	root, err := incremental.Reparse(d.format.Language, d.root, edit)
	if err != nil {
		return rewrite.Result{}, err
	}
	seeded, err := Open(d.format, root)
	if err != nil {
		return rewrite.Result{}, err
	}
	result, err := seeded.commit(draft)
	if err != nil {
		return rewrite.Result{}, err
	}
	edit.Text = result.Root.FullText()[size:]
	return rewrite.Result{Root: result.Root, Edits: []syntax.Edit{edit}}, nil
}

// verify trusts the writer in nothing.
func (d *Document) verify(root red.Node, meant []*data.Value) error {
	got, err := d.format.Read(root)
	if err != nil {
		return fmt.Errorf("%w: %w", rewrite.ErrSyntax, err)
	}
	if !data.Equal(data.NewList(got...), data.NewList(meant...)) {
		return fmt.Errorf("%w: it would not hold the values that were meant", rewrite.ErrShape)
	}
	return nil
}
