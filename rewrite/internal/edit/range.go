package edit

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Range is old nodes in a row: one, or several siblings. Its span runs from the
// first token that is more than layout to the last, and is empty if there is none.
type Range struct {
	First, Last red.Node
	Span        syntax.Span

	// Arguments says that it is whole arguments in a flat list, whose commas then
	// count as separators.
	Arguments bool
}

// Range returns the Range of the nodes from first to last.
func (s *Source) Range(first, last red.Node) Range {
	if s.Rules.Terminated != nil && s.leadsLine(last.LastToken()) {
		return s.CodeRange(first, last)
	}
	return s.rangeOf(first, last, Spaces)
}

// CodeRange is Range without the separators at its ends, as the comma of "xs...,".
func (s *Source) CodeRange(first, last red.Node) Range {
	return s.rangeOf(first, last, Spaces|Separator)
}

func (s *Source) rangeOf(first, last red.Node, trim Class) Range {
	start, starts := s.edge(nodeOf(first), first.FullSpan().Start, syntax.None, trim, forward)
	end, ends := s.edge(nodeOf(last), last.FullSpan().Start, syntax.None, trim, backward)
	if !starts || !ends {
		start, end = first.Span().Start, first.Span().Start
	}
	return Range{First: first, Last: last, Span: syntax.Span{Start: start, End: end}}
}

// A search looks for the first token of a node, or for its last. It gives up at some
// depth and supposes that the token is code: a chain such as a + b + c is as deep on
// its left as it is long, and each link would cost that.
type search struct {
	fromEnd bool
	depth   int
}

var forward, backward = search{depth: 8}, search{fromEnd: true, depth: 256}

// edge returns where the tokens of a node start or end, without those of the
// classes to trim. It reports false if no token is left.
func (s *Source) edge(n *stored.Node, offset int, parent syntax.Kind, trim Class, by search) (int, bool) {
	switch {
	case !n.HasTokens() || n.IsToken() && s.classOf(n, parent)&trim != 0:
		return 0, false
	case (n.IsToken() || by.depth == 0 || !n.IsChunk() && s.Rules.IsTuple(n.Kind())) && by.fromEnd:
		return spanOf(n, offset).End, true
	case n.IsToken() || by.depth == 0:
		return spanOf(n, offset).Start, true
	case !n.IsChunk():
		parent = n.Kind()
	}
	by.depth--
	end := offset + n.Width()
	for i := range n.NumParts() {
		part, at := n.Part(i), offset
		if by.fromEnd {
			part = n.Part(n.NumParts() - 1 - i)
			at = end - part.Width()
		}
		if edge, ok := s.edge(part, at, parent, trim, by); ok {
			return edge, true
		}
		offset, end = offset+part.Width(), end-part.Width()
	}
	return 0, false
}

// classOf returns Token, Separator or Blank.
func (s *Source) classOf(token *stored.Node, parent syntax.Kind) Class {
	switch {
	case isBlank(s.desc, token.Kind(), token.Lexeme()):
		return Blank
	case s.Rules.Separates(parent, token.Kind()):
		return Separator
	default:
		return Token
	}
}

// spanOf returns the bytes of a node at offset, without its outer trivia.
func spanOf(n *stored.Node, offset int) syntax.Span {
	leading, trailing := n.Edges()
	return syntax.Span{Start: offset + leading, End: offset + n.Width() - trailing}
}

// lastToken returns the token at which the span of r ends.
func (r Range) lastToken() red.Node {
	token := r.Last.LastToken()
	for token.Span().Start >= r.Span.End {
		token = token.PrevToken()
	}
	return token
}

// Element returns the element of a list that is nothing but n, such as the statement
// around a call. If there is none, it returns n.
func Element(n red.Node) red.Node {
	for m := n; m.Exists() && m.Span() == n.Span(); m = m.Parent() {
		if m.Parent().IsList() {
			return m
		}
	}
	return n
}

// Element is the function Element, where a terminator and decorators count as nothing.
func (s *Source) Element(n red.Node) red.Node {
	if s.Rules.IsWrapper(n.Parent().Kind()) && !n.NextSibling().Exists() {
		n = n.Parent()
	}
	return Element(s.Statement(n))
}

// IsSeparator reports whether n separates the elements of its parent.
func IsSeparator(n red.Node) bool { return n.Exists() && n.Kind() == n.Parent().Info().Separator }

// A NodeKey identifies a node of one tree in constant time.
type NodeKey struct {
	node   *stored.Node
	offset int32
}

// KeyOf returns the key of n.
func KeyOf(n red.Node) NodeKey { return NodeKey{nodeOf(n), int32(n.FullSpan().Start)} }
