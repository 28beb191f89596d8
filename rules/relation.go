package rules

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file says what a neighbour is. A list is a node, but relations also look through it, so a call
// has its arguments, and they are inside it. A sibling is never punctuation, and an expression that is all
// of a statement has that statement's siblings.

type related = func(red.Node) iter.Seq[red.Node]

func (s *search) relation(c *condition) ast.Query {
	q, stops := s.query(c.parts[0]), func(n red.Node) bool { return !c.toEnd && !n.IsList() }
	if c.stopBy != nil {
		match := s.query(c.stopBy).Matcher()
		stops = func(n red.Node) bool { return match(n).Exists() }
	}
	isWhole := c.toEnd && c.stopBy == nil && c.text == "" // then package ast remembers its answers
	switch {
	case c.operator == opInside && isWhole:
		return ast.Inside(q)
	case c.operator == opInside:
		return ast.Among(ancestors(c.text, stops), q)
	case c.operator == opHas && isWhole:
		return ast.Has(q)
	case c.operator == opHas:
		return ast.Among(descendants(c.text, stops), q)
	}
	step, along := red.Node.PrevSibling, ast.Follows
	if c.operator == opPrecedes {
		step, along = red.Node.NextSibling, ast.Precedes
	}
	q = ast.Among(withContent, q)
	if isWhole {
		return ast.Among(asSibling, along(q))
	}
	return ast.Among(asSibling, ast.Among(siblings(step, func(n red.Node) bool {
		return !c.toEnd || slices.ContainsFunc(slices.Collect(withContent(n)), stops)
	}), q))
}

// ancestors yields up to the first that stops. With a field, it yields only those that hold the node in that slot.
func ancestors(field string, stops func(red.Node) bool) related {
	return func(n red.Node) iter.Seq[red.Node] {
		return func(yield func(red.Node) bool) {
			for ; n.Parent().Exists(); n = n.Parent() {
				if (field == "" || n.FieldName() == field) && !yield(n.Parent()) || stops(n.Parent()) {
					return
				}
			}
		}
	}
}

// descendants yields in preorder, and none below one that stops. With a field, it yields only from that slot.
func descendants(field string, stops func(red.Node) bool) related {
	return func(n red.Node) iter.Seq[red.Node] {
		return func(yield func(red.Node) bool) {
			top, first := n, 1
			if field != "" {
				top, first = n.Field(field), 0
			}
			for c := top.Cursor(); c.Next(); {
				if c.Depth() < first {
					continue
				}
				if !yield(c.Node()) {
					return
				}
				if stops(c.Node()) {
					c.SkipChildren()
				}
			}
		}
	}
}

// siblings yields up to the first that stops.
func siblings(step func(red.Node) red.Node, stops func(red.Node) bool) related {
	return func(n red.Node) iter.Seq[red.Node] {
		return func(yield func(red.Node) bool) {
			for n = step(n); n.Exists(); n = step(n) {
				if isContent(n) && (!yield(n) || stops(n)) {
					return
				}
			}
		}
	}
}

// isContent is false for punctuation, and for what has no text.
func isContent(n red.Node) bool {
	return n.Span().Len() > 0 && (!n.IsToken() || !n.Info().Role.Has(syntax.Punctuation|syntax.Open|syntax.Close))
}

// onlyContent returns what a statement such as "f();" consists of, or the zero Node.
func onlyContent(n red.Node) red.Node {
	first := n.FirstChild()
	if n.IsList() || first.Span().Start != n.Span().Start {
		return red.Node{}
	}
	for other := first.NextSibling(); other.Exists(); other = other.NextSibling() {
		if other.Span().Len() > 0 && other.Text() != ";" {
			return red.Node{}
		}
	}
	return first
}

// withContent yields n, and what is all of it.
func withContent(n red.Node) iter.Seq[red.Node] {
	return func(yield func(red.Node) bool) {
		for n.Exists() && yield(n) {
			n = onlyContent(n)
		}
	}
}

// asSibling yields the outermost node that n is all of.
func asSibling(n red.Node) iter.Seq[red.Node] {
	for onlyContent(n.Parent()).Is(n) {
		n = n.Parent()
	}
	return slices.Values([]red.Node{n})
}

// nthChild counts the children of a parent once for all of them.
func (s *search) nthChild(c *condition) ast.Query {
	counts := func(red.Node) bool { return true }
	if c.parts != nil {
		match := s.query(c.parts[0]).Matcher()
		counts = func(n red.Node) bool { return match(n).Exists() }
	}
	type parentKey struct {
		kind syntax.Kind
		span syntax.Span
	}
	starts := map[parentKey][]int{}
	return ast.Where(func(n red.Node) bool {
		key := parentKey{n.Parent().Kind(), n.Parent().Span()}
		if _, isKnown := starts[key]; !isKnown {
			starts[key] = nil
			for child := range n.Parent().Children() {
				if isNamed(child) && counts(child) {
					starts[key] = append(starts[key], child.Span().Start)
				}
			}
		}
		index, isCounted := slices.BinarySearch(starts[key], n.Span().Start)
		if c.nth.reverse {
			index = len(starts[key]) - 1 - index
		}
		return isCounted && isNamed(n) && c.nth.has(index+1)
	})
}

// isNamed is isContent, but false for keywords and operators too.
func isNamed(n red.Node) bool {
	return isContent(n) && (n.Info().Text == "" || n.Info().Role.Has(syntax.Constant))
}
