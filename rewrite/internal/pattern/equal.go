package pattern

import (
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// sameText compares two lexemes, where a CRLF is the same as an LF.
func sameText(a, b string) bool {
	if a == b {
		return true
	}
	return strings.IndexByte(a, '\n') >= 0 && strings.ReplaceAll(a, "\r\n", "\n") == strings.ReplaceAll(b, "\r\n", "\n")
}

// sameLexeme is sameText where the quotes around a string may differ too.
func (r *Rules) sameLexeme(a, b string) bool {
	if sameText(a, b) {
		return true
	}
	if r.Quotes == "" || len(a) != len(b) {
		return false
	}
	_, quote, _ := r.Unquote(b)
	return r.Requote(a, quote) == b
}

// ignoresCase reports whether the kind is a keyword that may be written in any case.
func ignoresCase(desc *syntax.Description, kind syntax.Kind) bool {
	info := desc.Info(kind)
	return info.Text == "" && info.Role.Has(syntax.Keyword)
}

// sameToken reports whether a token of the pattern stands for the token n. One
// with no text, such as the line break that ends the pattern, stands for any of
// its kind.
func (r *Rules) sameToken(t *Term, n *green.Node) bool {
	return r.sameLexeme(t.Text, n.Lexeme()) ||
		t.Kind == n.Kind() && (t.Text == "" || ignoresCase(r.desc, t.Kind) && strings.EqualFold(t.Text, n.Lexeme()))
}

// contentOf returns nil for a token that has only one spelling.
func (r *Rules) contentOf(token red.Node) *string {
	if r.Content == nil {
		return nil
	}
	if content, ok := r.Content(token); ok {
		return &content
	}
	return nil
}

// mayShareContent is false only if sameContent is.
func (t *Term) mayShareContent(token *green.Node) bool {
	return t.content != nil && (token.LineBreaks() > 0 || strings.Contains(token.Lexeme(), *t.content))
}

// sameContent reports whether a token is that of the pattern in another spelling.
func (m *matcher) sameContent(t *Term, token red.Node) bool {
	if !t.mayShareContent(token.Green()) {
		return false
	}
	content, ok := m.Content(token)
	return ok && content == *t.content
}

// sameCode reports whether two nodes have the same tokens, grouped alike. Kinds
// do not count, so that a type can equal an expression.
func (m *matcher) sameCode(a, b red.Node) bool { return m.sameGreen(a.Green(), b.Green(), m.steps) }

func (r *Rules) sameGreen(a, b *green.Node, steps *int64) bool {
	var room [2][16]*green.Node
	left, right := append(room[0][:0], a), append(room[1][:0], b)
	for len(left) > 0 {
		*steps--
		last := len(left) - 1
		x, y := left[last], right[last]
		left, right = left[:last], right[:last]
		if x == y {
			continue
		}
		x, left = r.descend(x, left, steps)
		y, right = r.descend(y, right, steps)
		if len(left) != len(right) || !r.sameLexeme(x.Lexeme(), y.Lexeme()) || r.isList(x) != r.isList(y) {
			return false
		}
	}
	return true
}

// descend returns the deepest node that has all of n's code, and pushes its
// children on the stack.
func (r *Rules) descend(n *green.Node, stack []*green.Node, steps *int64) (*green.Node, []*green.Node) {
	for base := len(stack); !n.IsToken(); n, stack = stack[base], stack[:base] {
		elisions := r.elisionsIn(n)
		for c := range n.Children {
			*steps--
			if elisions.next(c.Node) || r.isCode(n.Kind(), c.Node) {
				stack = append(stack, c.Node)
			}
		}
		if len(stack) != base+1 || r.IsTuple(n.Kind()) {
			break
		}
	}
	return n, stack
}
