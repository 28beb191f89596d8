package assist

import (
	"iter"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Highlight is a token or a comment, and what decides its colour.
type Highlight struct {
	Span syntax.Span
	Role syntax.Role

	// Declares is set on the name of a symbol.
	Declares syntax.Symbol
}

// Highlights yields the tokens and comments that overlap span, in order and cut
// to the span.
func Highlights(root red.Node, span syntax.Span) iter.Seq[Highlight] {
	return func(yield func(Highlight) bool) {
		emit := func(h Highlight) bool {
			h.Span = syntax.Span{Start: max(h.Span.Start, span.Start), End: min(h.Span.End, span.End)}
			return h.Span.Len() <= 0 || yield(h)
		}
		comments := func(token red.Node, start, end int) bool {
			for piece := range token.TriviaIn(syntax.Span{Start: max(start, span.Start), End: min(end, span.End)}) {
				role := root.Description().Info(piece.Kind).Role
				if role.Has(syntax.Comment) && !emit(Highlight{Span: piece.Span, Role: role}) {
					return false
				}
			}
			return true
		}
		for c := root.CursorIn(span); c.Next(); {
			if !c.Green().IsToken() {
				continue
			}
			token, full, lexeme := c.Node(), c.FullSpan(), c.Span()
			more := comments(token, full.Start, lexeme.Start) &&
				emit(Highlight{lexeme, token.Info().Role, Declares(token)}) &&
				comments(token, lexeme.End, full.End)
			if !more {
				return
			}
		}
	}
}

// Declares returns the sort of symbol that a token names. A name slot holds the
// token, a node around just that, or a list of either. Of a function's path, as in Lua's
// "function a.b()", the last name counts.
func Declares(token red.Node) syntax.Symbol {
	if !token.Info().Role.Has(syntax.Identifier | syntax.String) {
		return syntax.NoSymbol
	}
	n := token
	if n.Parent().Info().Symbol == syntax.NoSymbol && !n.Parent().IsList() && n.Parent().Span() == n.Span() {
		n = n.Parent()
	}
	if n.Parent().IsList() {
		n = n.Parent()
	}
	if info := n.Parent().Info(); info.Symbol != syntax.NoSymbol && n.FieldName() == info.NameSlot {
		return symbolOf(n.Parent())
	}
	if endsNameOfFunction(token) {
		return syntax.FunctionSymbol
	}
	return syntax.NoSymbol
}

func endsNameOfFunction(token red.Node) bool {
	const maxDepth = 4 // a step, the list of steps, the path, and the function
	end := token.Span().End
	for n, depth := token, 0; depth < maxDepth && n.Span().End == end; n, depth = n.Parent(), depth+1 {
		if info := n.Parent().Info(); info.Symbol != syntax.NoSymbol {
			return info.Symbol == syntax.FunctionSymbol && n.FieldName() == info.NameSlot
		}
	}
	return false
}
