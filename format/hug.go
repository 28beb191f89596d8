package format

import (
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the hints that go by the lines of the source: KeepOpen and Hug. Each must
// decide the same for its own output.

// isOpen reports whether n has the hint KeepOpen, and starts on a new line in the source.
func (b *Builder) isOpen(n red.Node) bool {
	return b.has(n, syntax.KeepOpen) && b.startsLine(n)
}

func (b *Builder) startsLine(n red.Node) bool {
	return b.SpansLines(syntax.Span{Start: n.FullSpan().Start, End: n.Span().Start})
}

// hugs reports whether a list has the hint Hug, a body that comes last or spans lines, and no
// line break between its elements.
func (b *Builder) hugs(list red.Node) bool {
	if !b.has(list, syntax.Hug) {
		return false
	}
	if !list.IsList() { // it is all that a pair of brackets holds
		return hasBody(list) && !b.startsLine(list)
	}
	b.source.dependsOn(list.FullSpan())
	found, end := false, list.FullSpan().Start
	for element := range list.Elements() {
		if b.SpansLines(syntax.Span{Start: end, End: element.Span().Start}) {
			return false
		}
		end = element.Span().End
		found = found || hasBody(element) && (element.Is(list.LastChild()) || b.spansLines(element)) ||
			b.endsInOpenBody(element)
	}
	return found
}

// endsInOpenBody reports whether n ends in a call that hugs a body of several lines, as f(g({…})) may.
func (b *Builder) endsInOpenBody(n red.Node) bool {
	list := n.LastChild().LastChild().PrevSibling()
	last := list.LastChild()
	return list.IsList() && b.has(list, syntax.Hug) && !b.isOpen(list) && hasBody(last) && b.spansLines(last)
}

func (b *Builder) spansLines(n red.Node) bool {
	return n.Green().LineBreaks() > 0 && b.SpansLines(n.Span())
}

// hasBody reports whether n ends in braces or in a block with its closing keyword, or is a
// token of several lines. It breaks within itself, so what is around it need not.
func hasBody(n red.Node) bool {
	const depth = 3
	for range depth {
		last := n.LastChild()
		switch {
		case n.IsToken():
			return isMultiline(n.Text())
		case last.IsToken() && last.Info().Text == "}":
			return last.PrevSibling().Span().Len() > 0 && last.PrevSibling().Info().Text != "{"
		case last.IsToken() && layout.EndsInBlock(last.PrevSibling()):
			return true
		}
		n = last
	}
	return false
}
