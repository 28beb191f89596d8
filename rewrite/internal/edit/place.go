package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Some code means what it does by its place, as a docstring does, and no tree shows that. So the
// renderer notes what has moved, what was replaced and which strings have new neighbours, and
// the check asks the language about each.

// An oldPlace is where some code of the new text was, or what it replaced.
type oldPlace struct {
	syntax.Span
	edit int32
}

// A displacement is code of the new text that would mean something else.
type displacement struct {
	feature
	edit int32
	how  string
}

// readsNeighbours reports whether the token after an edit must be read.
func (r *renderer) readsNeighbours() bool { return r.Rules.Changes != nil || r.Rules.Terminated != nil }

func (r *renderer) notePlace(old syntax.Span, now group, edit int32) {
	if r.Rules.Changes != nil && now.parts > 0 && old.Len() > 0 {
		r.places = append(r.places, placed[oldPlace]{feature{start: now.start, end: now.end}, oldPlace{old, edit}})
	}
}

// noteString notes a token that was written, if it is an old string beside an edit, and
// likewise the one before it.
func (r *renderer) noteString(p *Piece, at int, followsEdit bool) {
	if r.Rules.Changes == nil {
		return
	}
	if followsEdit && r.previous.end > 0 {
		r.previous.it.edit = r.lastEdit
		r.places = append(r.places, r.previous)
	}
	r.previous = placed[oldPlace]{}
	if p.flags&isString != 0 && p.start != isNew {
		r.previous = placed[oldPlace]{feature{start: int32(at), end: int32(at + len(p.Text))}, oldPlace{p.span(), r.lastEdit}}
		if followsEdit {
			r.places = append(r.places, r.previous)
		}
	}
}

// displacements returns what means something else in the new tree.
func (r *renderer) displacements(root red.Node) (all []displacement) {
	olds, order := make([]red.Node, len(r.places)), make([]int, len(r.places))
	for i := range order {
		order[i] = i
	}
	find := func(n red.Node, spanOf func(placed[oldPlace]) syntax.Span, found func(int, red.Node)) {
		slices.SortFunc(order, func(i, j int) int {
			a, b := spanOf(r.places[i]), spanOf(r.places[j])
			return cmp.Or(a.Start-b.Start, b.End-a.End)
		})
		for _, i := range order {
			span := spanOf(r.places[i])
			for !n.Span().Contains(span) && n.Parent().Exists() {
				n = n.Parent()
			}
			n = n.Covering(span)
			found(i, n)
		}
	}
	find(r.root, func(p placed[oldPlace]) syntax.Span { return p.it.Span }, func(i int, n red.Node) { olds[i] = n })
	find(root, placed[oldPlace].span, func(i int, n red.Node) {
		p := r.places[i]
		if olds[i].Span().Start != p.it.Start || n.Span().Start != int(p.start) {
			return // it is several nodes
		}
		if how := r.Rules.Changes(olds[i], n); how != "" {
			all = append(all, displacement{p.feature, p.it.edit, how})
		}
	})
	return all
}

// fitQuotes returns a token as it is written in the innermost open group. A string that comes
// to stand within another gets the other quote, if it can.
func (r *renderer) fitQuotes(p *Piece, inPlace bool) *Piece {
	g := r.groups.Top()
	switch {
	case p.flags&opensString != 0:
		last := len(p.Text) - 1
		g.quote = 0
		if (inPlace || p.start == isNew) && strings.IndexAny(p.Text, r.Rules.Quotes) == last && g.flags&isList == 0 {
			g.quote = p.Text[last]
		}
	case p.flags&(isString|inText) == isString && !inPlace && g.quote != 0 && p.Text[len(p.Text)-1] == g.quote:
		fitted := *p
		fitted.Text = r.Rules.Requote(p.Text, strings.Trim(r.Rules.Quotes, string(g.quote))[:1])
		return &fitted
	}
	return p
}
