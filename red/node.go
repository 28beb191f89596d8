package red

import (
	"bufio"
	"io"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Node is a node or token at one place in one tree. The zero Node is absent.
// Compare nodes with Is: two values for one place hold different pointers, so
// == does not compile.
type Node struct {
	green  *stored.Node
	parent *Node
	tree   *tree
	place
}

// A place is a struct of its own so that a Node has four fields, the most that the compiler keeps in registers.
type place struct {
	_      [0]func()
	offset int32 // of the first byte of the leading trivia
	index  int32 // among the parent's children, absent ones too
}

func placeAt(offset, index int) place { return place{offset: int32(offset), index: int32(index)} }

// A tree is what the nodes below one root share. It builds an index of its lines, or of a long
// list, once a program asks for many positions or elements.
type tree struct {
	root  *stored.Node
	desc  *syntax.Description
	lines stored.Locator
	lists atomic.Pointer[sync.Map] // from *stored.Node to *elementIndex
}

// NewRoot returns the root of a tree in the described language.
func NewRoot(root *green.Node, desc *syntax.Description) Node {
	return Node{green: (*stored.Node)(root), tree: &tree{root: (*stored.Node)(root), desc: desc}}
}

// child returns a child of n, which becomes its parent and so must not change.
func (n *Node) child(c stored.Child) Node {
	if c.Node == nil {
		return Node{}
	}
	return Node{c.Node, n, n.tree, placeAt(int(n.offset)+c.Offset, c.Index)}
}

// Exists reports whether n is a node, and not the zero Node.
func (n Node) Exists() bool { return n.green != nil }

// Green returns the green node, which equal nodes elsewhere may share.
func (n Node) Green() *green.Node { return (*green.Node)(n.green) }

// Description returns the description of the node's language.
func (n Node) Description() *syntax.Description {
	if n.tree == nil {
		return nil
	}
	return n.tree.desc
}

// Kind returns the node's kind, which is syntax.None for the zero Node.
func (n Node) Kind() syntax.Kind { return n.green.Kind() }

// KindName returns the name of the node's kind.
func (n Node) KindName() string { return n.Description().KindName(n.Kind()) }

// Info returns what the description says of the node's kind.
func (n Node) Info() *syntax.KindInfo { return n.Description().Info(n.Kind()) }

// IsToken reports whether n is a token.
func (n Node) IsToken() bool { return n.Exists() && n.green.IsToken() }

// IsList reports whether n is a list, with any number of children.
func (n Node) IsList() bool { return n.Info().Role.Has(syntax.List) }

// Is reports whether n and m are the same place in the same tree.
func (n Node) Is(m Node) bool {
	for a, b := &n, &m; a != b; a, b = a.parent, b.parent {
		if a == nil || b == nil || a.green != b.green || a.offset != b.offset || a.index != b.index {
			return false
		}
	}
	return true
}

// Equal reports whether n and m have the same structure, text, trivia and
// diagnostics, wherever they stand.
func (n Node) Equal(m Node) bool { return stored.Equal(n.green, m.green) }

// FullSpan returns the node's bytes with its outer trivia.
func (n Node) FullSpan() syntax.Span {
	return syntax.Span{Start: int(n.offset), End: int(n.offset) + n.green.Width()}
}

// Span returns the node's bytes without its outer trivia.
func (n Node) Span() syntax.Span {
	span := n.FullSpan()
	if n.Exists() {
		leading, trailing := n.green.Edges()
		span.Start += leading
		span.End -= trailing
	}
	return span
}

// FullText returns the node's text with its outer trivia. For a root, that is
// the source.
func (n Node) FullText() string { return n.green.Text() }

// Text returns the node's text without its outer trivia. For a token it makes
// no copy.
func (n Node) Text() string {
	if n.IsToken() {
		return n.green.Lexeme()
	}
	return n.Slice(n.Span())
}

// Slice returns the text of span, cut to the node's own. It costs the size of
// the result and the depth of the tree.
func (n Node) Slice(span syntax.Span) string { return n.green.Slice(span.Shift(-int(n.offset))) }

// WriteTo writes the node's full text to w, without holding all of it.
func (n Node) WriteTo(w io.Writer) (written int64, err error) {
	out := bufio.NewWriter(w)
	for text := range n.green.Texts(syntax.Span{End: n.green.Width()}) {
		count, err := out.WriteString(text)
		written += int64(count)
		if err != nil {
			return written - int64(out.Buffered()), err
		}
	}
	err = out.Flush()
	return written - int64(out.Buffered()), err
}

// HasErrors reports, in constant time, whether Diagnostics would return any.
func (n Node) HasErrors() bool { return n.Exists() && n.green.HasErrors() }

// Diagnostics returns the mistakes found in the node, in source order. One
// about something missing points at the token that stood there instead, which
// may lie just after the node.
func (n Node) Diagnostics() []syntax.Diagnostic {
	all := n.green.Diagnostics()
	for i := range all {
		all[i].Span = all[i].Span.Shift(int(n.offset))
	}
	return all
}

// DiagnosticsIn yields the diagnostics at the tokens of span, in the order in which
// the parser found them. It reads no more than it yields, so it is cheap for one
// screen of a file that has millions.
func (n Node) DiagnosticsIn(span syntax.Span) iter.Seq[syntax.Diagnostic] {
	return func(yield func(syntax.Diagnostic) bool) {
		// A mistake at a token is stored before that token's leading trivia.
		span := syntax.Span{Start: min(span.Start, n.TokenAt(span.Start).FullSpan().Start), End: span.End}
		for d := range n.green.DiagnosticsIn(span.Shift(-int(n.offset))) {
			d.Span = d.Span.Shift(int(n.offset))
			if !yield(d) {
				return
			}
		}
	}
}

// String returns the node's kind and span, such as "Member 4..12".
func (n Node) String() string { return string(appendKindAndSpan(nil, n.KindName(), n.Span())) }
