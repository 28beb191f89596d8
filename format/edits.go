package format

import (
	"fmt"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Edits is [Formatter.Text] as the smallest edits, in order. They leave the
// tokens and comments in place, and split no character and no CRLF.
func (f *Formatter) Edits(root red.Node, o Options) ([]syntax.Edit, error) {
	r, err := f.run(root.Root(), o, true)
	if err != nil {
		return nil, err
	}
	return r.edits(), nil
}

// RangeEdits returns those of the [Formatter.Edits] that touch span. Where one
// is safe only together with its neighbours, as when a comma moves past a
// comment, the span grows to the nearest tokens. The result is checked too.
func (f *Formatter) RangeEdits(root red.Node, span syntax.Span, o Options) ([]syntax.Edit, error) {
	root = root.Root()
	if span.Len() < 0 || !root.FullSpan().Contains(span) {
		return nil, fmt.Errorf("the range %v is %w for a text of %d bytes", span, syntax.ErrOutOfRange, root.FullSpan().End)
	}
	if edits, ok := f.editsOfExcerpt(root, span, o); ok {
		return edits, nil
	}
	r, err := f.run(root, o, true)
	if err != nil {
		return nil, err
	}
	return f.editsIn(root, r, span)
}

// editsOfExcerpt is RangeEdits at the cost of the nodes around the span. It reports false where
// that takes the whole text: if there is a mistake in it, nothing to leave out, or an error to tell.
func (f *Formatter) editsOfExcerpt(root red.Node, span syntax.Span, o Options) (edits []syntax.Edit, ok bool) {
	if !root.Exists() || root.HasErrors() || !f.Language.Description().SameKinds(root.Description()) {
		return nil, false
	}
	firstBreak := syntax.Span{End: len("\r\n")}.Shift(root.Line(0).End)
	o, err := o.resolve(root.Slice(firstBreak))
	if err != nil {
		return nil, false
	}
	for e := f.newExcerpt(root, span, o.Width); ; {
		part, err := f.Language.Parse(e.text())
		if err != nil || len(e.cuts) == 0 || part.HasErrors() {
			return nil, false
		}
		r, err := f.run(part, o, true)
		if err != nil {
			return nil, false
		}
		if e.restore(r.source.needed) {
			continue
		}
		shift := e.shiftAt(span.Start)
		if edits, err = f.editsIn(part, r, span.Shift(-shift)); err != nil {
			return nil, false
		}
		for i := range edits {
			edits[i].Span = edits[i].Span.Shift(shift)
		}
		result, err := incremental.Reparse(f.Language, root, edits...)
		return edits, err == nil && !result.HasErrors()
	}
}

// editsIn returns those of a result's edits that RangeEdits wants.
func (f *Formatter) editsIn(root red.Node, r result, span syntax.Span) (_ []syntax.Edit, err error) {
	all := r.edits()
	for _, span := range []syntax.Span{span, r.widen(span)} {
		var edits []syntax.Edit
		for _, e := range all {
			if span.Start <= e.Span.End && (e.Span.Start < span.End || span.End == len(r.source.text)) {
				edits = append(edits, e)
			}
		}
		var text string
		if text, err = syntax.Apply(r.source.text, edits...); err != nil {
			break
		}
		if err = f.check(root, r.source, text); err == nil {
			return edits, nil
		}
	}
	return nil, err
}

// ApplyTo formats a document as one step of its history. Marks stay with the text
// they are on. After an error the document is as it was.
func (f *Formatter) ApplyTo(doc *incremental.Document, o Options) (incremental.Change, error) {
	edits, err := f.Edits(doc.Root(), o)
	if err != nil {
		return incremental.Change{}, err
	}
	return doc.Edit(edits...)
}

// edits compares only what lies between anchors, so it is linear.
func (r result) edits() []syntax.Edit {
	var (
		edits     []syntax.Edit
		from, out int
	)
	compare := func(to, outTo int) {
		if before, after := r.source.text[from:to], r.text[out:outTo]; before != after {
			edits = append(edits, textdiff.Edits(from, before, after)...)
		}
	}
	for _, a := range r.anchors {
		compare(int(a.from), int(a.out))
		from, out = int(a.to), int(a.out+a.to-a.from)
	}
	compare(len(r.source.text), len(r.text))
	return edits
}

// widen moves each end of span outwards, into a token that stays in place.
func (r result) widen(span syntax.Span) syntax.Span {
	wide := syntax.Span{End: len(r.source.text)}
	for _, a := range r.anchors {
		switch {
		case !a.token:
		case int(a.from) < span.Start:
			wide.Start = int(a.from) + 1
		case int(a.to) > span.End:
			wide.End = int(a.from) + 1
			return wide
		}
	}
	return wide
}
