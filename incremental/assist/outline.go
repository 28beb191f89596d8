package assist

import (
	"cmp"
	"iter"
	"slices"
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

	// Span is the whole node, with any decorators or "export".
	// NameSpan lies within it, and is empty at its
	// start if there is no name.
	Span, NameSpan syntax.Span
}

// Outline yields the nodes that the description calls symbols, in preorder. It leaves out what
// is declared inside a function or a method, local variables, and an assignment to what is no
// name. A variable whose value is a function counts as one, and a function in a class as a method.
func Outline(root red.Node) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		around := []container{{depth: -1}}
		for c := root.Cursor(); c.Next(); {
			for around[len(around)-1].depth >= c.Depth() {
				around = around[:len(around)-1]
			}
			outer, info := around[len(around)-1], root.Description().Info(c.Kind())
			if info.Symbol == syntax.NoSymbol {
				isBody := c.Depth() == outer.depth+1 // of the file, or of the symbol around
				if !isBody && !outer.isLocal && hasVariables(info) {
					around = append(around, container{depth: c.Depth(), entries: outer.entries, isLocal: true})
				}
				continue
			}
			n := c.Node()
			if isVariable(info.Symbol) && (outer.isLocal || !hasPlainNames(n)) {
				c.SkipChildren()
				continue
			}
			e := newEntry(n, outer)
			if !yield(e) {
				return
			}
			around = append(around, container{depth: c.Depth(), entries: e.Depth + 1, symbol: e.Symbol})
			if e.Symbol == syntax.FunctionSymbol || e.Symbol == syntax.MethodSymbol {
				c.SkipChildren()
			}
		}
	}
}

// A container is a node around the cursor: a symbol, or a scope whose variables are local.
type container struct {
	depth   int // in the tree
	entries int // how many lie around what is in it
	symbol  syntax.Symbol
	isLocal bool
}

func isVariable(s syntax.Symbol) bool {
	return s == syntax.VariableSymbol || s == syntax.ConstantSymbol || s == syntax.FieldSymbol
}

// hasVariables reports whether a kind opens a scope for more than labels.
func hasVariables(info *syntax.KindInfo) bool {
	return info.Naming != nil && info.Naming.Scope != nil &&
		!slices.Equal(info.Naming.Scope.Only, []string{syntax.Jumps})
}

// hasPlainNames is false for a variable such as the "a.b" of "a.b = 1".
func hasPlainNames(n red.Node) bool {
	names := n.Field(n.Info().NameSlot)
	if n.Info().Symbol != syntax.VariableSymbol || names.FirstToken().Span() == names.Span() {
		return true
	}
	for name := range names.Elements() {
		if !name.IsToken() {
			return false
		}
	}
	return names.IsList()
}

// symbolOf returns the sort of a symbol, which for a variable or a field depends on its value.
func symbolOf(n red.Node) syntax.Symbol {
	sort := n.Info().Symbol
	if !isVariable(sort) {
		return sort
	}
	for part := range n.Children() {
		if naming := part.Info().Naming; naming == nil || naming.Scope == nil || !naming.Scope.Function {
			continue
		}
		if sort == syntax.FieldSymbol {
			return syntax.MethodSymbol
		}
		return syntax.FunctionSymbol
	}
	return sort
}

// wholeSpan returns that of a symbol with the statements that only wrap it, as "export" and
// decorators do.
func wholeSpan(n red.Node) syntax.Span {
	span := n.Span()
	for outer := range n.Ancestors() {
		info := outer.Info()
		isWrapper := !outer.IsList() && info.Role.Has(syntax.Statement) && info.Symbol == syntax.NoSymbol
		if !isWrapper || outer.Span().End != span.End {
			break
		}
		span = outer.Span()
	}
	return span
}

func newEntry(n red.Node, outer container) Entry {
	span := wholeSpan(n)
	e := Entry{
		Name: n.Description().Label(n.Kind()), Symbol: symbolOf(n), Depth: outer.entries,
		Span: span, NameSpan: syntax.Span{Start: span.Start, End: span.Start},
	}
	switch {
	case outer.symbol == syntax.ClassSymbol && e.Symbol == syntax.FunctionSymbol:
		e.Symbol = syntax.MethodSymbol
	case outer.symbol == syntax.VariableSymbol && n.Info().Symbol == syntax.VariableSymbol: // "a = b = 1"
		e.Depth--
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
