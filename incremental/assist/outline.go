package assist

import (
	"cmp"
	"iter"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// maxName is the length in bytes at which a name is cut.
const maxName = 200

// An Entry is a line of an outline.
type Entry struct {
	// Name is the text of the name slot, on one line and without quotes. It is
	// never blank: a node without a name goes by the label of its kind.
	Name string

	Symbol syntax.Symbol

	// Depth is the number of entries around this one.
	Depth int

	// Span is the whole node. NameSpan lies within it, and is empty at its
	// start if there is no name.
	Span, NameSpan syntax.Span
}

// Outline yields the nodes that the description calls symbols, in preorder. It
// leaves out what is declared inside a function or a method.
func Outline(root red.Node) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var around []int // the depths in the tree of the entries around the cursor
		for c := root.Cursor(); c.Next(); {
			for len(around) > 0 && around[len(around)-1] >= c.Depth() {
				around = around[:len(around)-1]
			}
			sort := root.Description().Info(c.Kind()).Symbol
			if sort == syntax.NoSymbol {
				continue
			}
			if !yield(newEntry(c.Node(), len(around))) {
				return
			}
			around = append(around, c.Depth())
			if sort == syntax.FunctionSymbol || sort == syntax.MethodSymbol {
				c.SkipChildren()
			}
		}
	}
}

func newEntry(n red.Node, depth int) Entry {
	span := n.Span()
	e := Entry{
		Name: n.Description().Label(n.Kind()), Symbol: n.Info().Symbol, Depth: depth,
		Span: span, NameSpan: syntax.Span{Start: span.Start, End: span.Start},
	}
	name := n.Field(n.Info().NameSlot)
	if name.Span().Len() == 0 {
		return e
	}
	e.NameSpan = name.Span()
	if text := cmp.Or(oneLine(name, withoutQuotes(name)), oneLine(name, e.NameSpan)); text != "" {
		e.Name = text
	}
	return e
}

// withoutQuotes returns the span of a name, less the quotes if it is a string.
func withoutQuotes(name red.Node) syntax.Span {
	span := name.Span()
	if name.Info().Role.Has(syntax.String) && span.Len() > 1 {
		if text := name.Text(); text[0] == text[len(text)-1] {
			return syntax.Span{Start: span.Start + 1, End: span.End - 1}
		}
	}
	return span
}

// oneLine returns the start of the text in span, with each run of spaces as one.
func oneLine(n red.Node, span syntax.Span) string {
	span.End = min(span.End, span.Start+maxName)
	return strings.Join(strings.Fields(strings.ToValidUTF8(n.Slice(span), "")), " ")
}
