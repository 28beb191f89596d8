package edit

import (
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// An Origin says where a token of the new text came from.
type Origin struct {
	Offset int // in the old text, or -1 if it was not there
	Edit   int // if so, the index of the edit that wrote it
}

// A writtenToken is one that is not in its old place.
type writtenToken struct{ at, from, edit int32 }

// Origins leads from the new text back to the old. It is complete only for a language
// that has names, or rules for results.
type Origins struct {
	// Changed holds the spans of the new text that are not old text in its place.
	Changed []syntax.Span

	changes []syntax.Edit
	tokens  []writtenToken
	order   []int
}

// Origins returns those of the result's tokens.
func (r Result) Origins() *Origins {
	o, shift := &Origins{changes: r.changes, tokens: r.tokens, order: r.order}, 0
	o.Changed = make([]syntax.Span, len(r.changes))
	for i, c := range r.changes {
		o.Changed[i] = syntax.Span{End: len(c.Text)}.Shift(c.Span.Start + shift)
		shift += len(c.Text) - c.Span.Len()
	}
	return o
}

// Of returns the origin of the token at an offset of the new text.
func (o *Origins) Of(offset int) Origin {
	i := sort.Search(len(o.Changed), func(i int) bool { return o.Changed[i].Start > offset }) - 1
	switch {
	case i < 0:
		return Origin{Offset: offset, Edit: -1}
	case offset >= o.Changed[i].End:
		return Origin{Offset: o.changes[i].Span.End + offset - o.Changed[i].End, Edit: -1}
	}
	i = sort.Search(len(o.tokens), func(i int) bool { return int(o.tokens[i].at) >= offset })
	switch {
	case i == len(o.tokens) || int(o.tokens[i].at) != offset:
		return Origin{Offset: -1, Edit: -1} // a parenthesis that was added
	case o.tokens[i].from == isNew:
		return Origin{Offset: -1, Edit: o.order[o.tokens[i].edit]}
	default:
		return Origin{Offset: int(o.tokens[i].from), Edit: -1}
	}
}
