package pattern

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/syntax"
)

// A Reading is one way to parse a text with holes.
type Reading struct {
	// Root is the deepest term that holds all leaves. If it is a list, the
	// reading stands for siblings in a row.
	Root   *Term
	Leaves []*Term // the tokens and holes, in order

	// List, if set, is the only kind of list in which such siblings can stand.
	List syntax.Kind

	// Source is the text with placeholders for its holes, and Tree its tree.
	Source string
	Tree   red.Node

	// Grouping is nil unless the language has only brackets.
	Grouping *flatlist.Table

	repeated string // a variable that stands more than once, if there is one
}

// A Term is a node of a Reading. It has at least one leaf: what has none is a
// nil part. Separators and terminators are layout, and have no term, except in
// a flat list.
type Term struct {
	Kind   syntax.Kind
	Text   string // of a token
	Hole   *Hole
	Parts  []*Term // the slots of a node, or the elements of a list
	Parent *Term

	List      bool
	Flat      bool        // the list has the role syntax.Flat
	Separator syntax.Kind // of a list

	Ends        bool        // it is a statement that has a place for a terminator
	Bare        bool        // it is a token, or a hole that a mere token filled
	First, Last int         // its leaves
	Span        syntax.Span // of a leaf, in the Source

	extent  extent  // of a hole for one node
	content *string // of a token, if EditRules.Content gives it one
}

// IsRun reports whether t is a hole for any number of nodes.
func (t *Term) IsRun() bool { return t.Hole != nil && t.Hole.Run }

// IsComma reports whether t is a comma in a flat list. Beside an empty run, or at
// the end of the list, it matches no token.
func (t *Term) IsComma() bool { return t.Text == "," && t.Parent != nil && t.Parent.Flat }

// IsElision reports whether t stands for an element that is left out.
func (t *Term) IsElision() bool {
	return t.Text == "," && t.Parent != nil && t.Parent.Separator == t.Kind
}

// Holds reports whether u is t or lies below it.
func (t *Term) Holds(u *Term) bool {
	for u != nil && u != t {
		u = u.Parent
	}
	return u == t
}

// Common returns the deepest term that holds the leaves a and b.
func Common(a, b *Term) *Term {
	for a.First > b.First || a.Last < b.Last {
		a = a.Parent
	}
	return a
}

func (t *Term) equal(u *Term) bool {
	if t == nil || u == nil {
		return t == u
	}
	if t.Parts == nil || u.Parts == nil {
		return t.Hole == u.Hole && t.Text == u.Text
	}
	return (t.Kind == u.Kind || t.List && t.Parent == nil && u.List) && t.Separator == u.Separator &&
		slices.EqualFunc(t.Parts, u.Parts, (*Term).equal)
}

// assignment returns the kind of the reading if it is "a = b", with the spaces, and else None.
func (r *Reading) assignment() syntax.Kind {
	t := r.Root
	if t.List {
		t = t.Parts[0]
	}
	if len(t.Parts) == 3 && t.Parts[1] != nil && t.Parts[1].Text == "=" && r.Source[t.Parts[1].Span.Start-1] == ' ' {
		return t.Kind
	}
	return syntax.None
}

// operators counts the tokens that act as operators on something before them.
// One that is spaced as a prefix, as in "p *T", may as well be one.
func (r *Reading) operators(desc *syntax.Description) (count int) {
	for _, t := range r.Leaves {
		info := desc.Info(t.Kind)
		if t.Hole != nil || info.Infix+info.Postfix == 0 || t.Parent == nil || t.Parent.First == t.First {
			continue
		}
		if info.Prefix == 0 || r.Source[t.Span.Start-1] != ' ' || strings.HasPrefix(r.Source[t.Span.End:], " ") {
			count++
		}
	}
	return count
}

// A builder makes the terms of a clean attempt.
type builder struct {
	*Rules
	holes   []*Hole // those not yet met, with their spans
	spans   []syntax.Span
	reading Reading
}

// build returns the reading of a clean attempt, or else a hole that is no node.
func (r *reader) build(a *attempt) (*Reading, *Hole) {
	b := builder{RulesOf(r.lang), r.holes, a.spans, Reading{Source: a.source, Tree: a.tree, Grouping: r.grouping}}
	root := &Term{Kind: syntax.Fragment, List: true, Separator: r.separator}
	for n := range a.tree.Children() {
		if n.Kind() != r.separator {
			root.add(b.term(n))
		}
	}
	if len(b.holes) > 0 {
		return nil, b.holes[0]
	}
	if root.Parts == nil {
		return nil, &Hole{}
	}
	root.Last = len(b.reading.Leaves) - 1
	for inner := root; inner != nil; inner = b.narrow(inner) {
		inner.Ends = inner.Ends || root.Ends
		root = inner
	}
	root.Parent, b.reading.Root = nil, root
	b.setExtents()
	return &b.reading, nil
}

// narrow returns the part of t that a whole pattern stands for as well as t does, if there is
// one. The tuple "a," is not "a", and "return" is not the keyword of "return a".
func (b *builder) narrow(t *Term) *Term {
	part := t.only()
	if part == nil || b.IsValue(t.Kind) {
		return nil
	}
	isKeyword := part.Hole == nil && b.desc.Info(part.Kind).Role&(syntax.Keyword|syntax.Constant) == syntax.Keyword
	if isKeyword && !t.List && len(t.Parts) > 1 {
		return nil
	}
	if t.Ends && !t.List && strings.HasSuffix(b.reading.Source[:t.Span.End], ";") && part.Hole == nil {
		return nil // "f();" is a statement, and no call within an expression
	}
	return part
}

// only returns the part that has all of t's leaves, if one does.
func (t *Term) only() *Term {
	for _, part := range t.Parts {
		if part != nil && part.First == t.First && part.Last == t.Last {
			return part
		}
	}
	return nil
}

func (t *Term) add(part *Term) {
	if part != nil {
		part.Parent = t
	} else if t.List {
		return
	}
	t.Parts = append(t.Parts, part)
}

func (b *builder) term(n red.Node) *Term {
	if !b.isCode(n.Parent().Kind(), n.Green()) && !IsElision(n) {
		return nil
	}
	first := len(b.reading.Leaves)
	t := &Term{Kind: n.Kind(), List: n.IsList(), Bare: n.IsToken(), First: first, Last: first, Span: n.Span()}
	t.Ends = b.TakesTerminator(n.Green())
	switch {
	case !t.List && len(b.holes) > 0 && t.Span == b.spans[0]:
		t.Hole, b.holes, b.spans = b.holes[0], b.holes[1:], b.spans[1:]
		t.Ends = t.Ends || b.Terminated != nil && n.Parent().IsList() && n.Parent().Info().Role.Has(syntax.Statement)
		if !t.Hole.Run && !n.Parent().IsList() && isAllList(n) {
			t.extent = wholeNode
		}
	case n.IsToken():
		t.Text, t.content = n.Text(), b.contentOf(n)
	default:
		return b.branch(t, n)
	}
	b.reading.Leaves = append(b.reading.Leaves, t)
	return t
}

func (b *builder) branch(t *Term, n red.Node) *Term {
	t.Separator, t.Flat = n.Info().Separator, n.Info().Role.Has(syntax.Flat)
	for slot := range n.Green().NumSlots() {
		t.add(b.term(n.Slot(slot)))
	}
	t.Last = len(b.reading.Leaves) - 1
	if t.Last < t.First {
		return nil
	}
	if leaf := b.reading.Leaves[t.First]; t.First == t.Last && leaf.Hole != nil && !t.List && !b.isTupleOnly(t) {
		leaf.Ends = leaf.Ends || t.Ends
		return leaf // the rest of the node is layout
	}
	return t
}

// isTupleOnly reports whether all of t is a tuple, as in the statement "$A,".
func (b *builder) isTupleOnly(t *Term) bool {
	for t != nil && !b.IsTuple(t.Kind) {
		t = t.only()
	}
	return t != nil
}
