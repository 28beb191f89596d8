package template

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// A decoration is decorators in a row that the pattern does not mention.
type decoration struct {
	nodes []red.Node
	leaf  int // of the pattern's reading: the one that follows them
}

// unmentioned returns the decorators between the tokens of the match, and before the first.
func (r *rewriter) unmentioned() (all []decoration) {
	if r.Rules.Decorator == syntax.None {
		return nil
	}
	from := r.Element(r.Nodes[0]).Span().Start
	for leaf, nodes := range r.taken {
		if len(nodes) == 0 {
			continue
		}
		d := decoration{leaf: leaf}
		for n := r.decoratorBefore(nodes[0], from); n.Exists(); n = r.decoratorBefore(n, from) {
			d.nodes = append(d.nodes, n)
		}
		slices.Reverse(d.nodes)
		if d.nodes != nil {
			all = append(all, d)
		}
		from = nodes[len(nodes)-1].Span().End
	}
	return all
}

// decoratorBefore returns the decorator that ends just before n, if it starts at or after from.
func (r *rewriter) decoratorBefore(n red.Node, from int) red.Node {
	if n.FullSpan().Start <= from {
		return red.Node{}
	}
	for m := n.PrevToken(); m.Exists() && m.Span().Start >= from; m = m.Parent() {
		if r.Rules.IsDecorator(m.Kind()) {
			return m
		}
	}
	return red.Node{}
}

// placeDecorators finds a place for the decorators that the operations so far would lose, and
// reports whether all have one. They go before whatever their definition becomes.
func (r *rewriter) placeDecorators() bool {
	for _, d := range r.unmentioned() {
		if !r.isReplaced(d.nodes[0].Span()) {
			continue
		}
		heir := r.heirOfDecorated(r.pattern.leaves[d.leaf])
		isRewritten := func(o op) bool { return o.term != nil && heir != nil && o.term.holds(heir) }
		if !slices.ContainsFunc(r.ops, isRewritten) {
			return false
		}
		if r.decorators == nil {
			r.decorators = map[*term][]red.Node{}
		}
		r.decorators[heir] = append(r.decorators[heir], d.nodes...)
	}
	return true
}

// passesKeyword reports whether the match has a keyword between its decorators and their
// definition, as "export", that the pattern lacks.
func (r *rewriter) passesKeyword() bool {
	n := r.Nodes[0]
	return r.Rules.IsDecorated(n.Kind()) && !r.Rules.IsWrapper(n.Kind()) && r.Reading.Root.Kind == n.LastChild().Kind()
}

// lostKeyword returns that keyword, if the operations would lose it.
func (r *rewriter) lostKeyword() red.Node {
	if keyword := r.Nodes[0].FirstChild().NextSibling(); r.passesKeyword() && r.isReplaced(keyword.Span()) {
		return keyword
	}
	return red.Node{}
}

// heirOfDecorated returns what the largest node that starts with a leaf becomes, or nil.
func (r *rewriter) heirOfDecorated(leaf *term) (heir *term) {
	for t := leaf; t != nil && t.first == leaf.first; t = t.parent {
		if t.shape != list && r.heir[t.number] != nil && (t == leaf && t.shape == token || t.shape == node) {
			heir = r.heir[t.number]
		}
	}
	root := r.pattern.root
	isOfRoot := root.shape == node &&
		(root.first == leaf.first || r.Rules.IsDecorator(r.pattern.leaves[leaf.first-1].parent.Kind))
	if (heir == nil || heir.shape == token && heir.first == 0) && isOfRoot && r.template.root.shape == node {
		return r.template.root
	}
	return heir
}

// writeDecorators writes those that go before t, each followed by what followed it.
func (c *coder) writeDecorators(t *term) {
	for _, n := range c.decorators[t] {
		old := c.CodeRange(n, n)
		c.AddOld(old, edit.Options{})
		next := n.NextToken()
		if g := c.GapAfter(old, next.Span().Start); g.Has(edit.Comments) && c.comments[t] == nil {
			c.Add(edit.Reindent(g.Pieces(), edit.Shift{From: c.IndentAt(old.Span.Start), To: c.Indent()}.Apply)...)
		} else if next.StartsLine() {
			c.NewLine(c.Indent())
		} else {
			c.AddText(edit.Blank, " ")
		}
	}
}
