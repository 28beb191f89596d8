package green

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Node is a token or a branch. A token holds its lexeme and the trivia around it,
// and a branch holds children. A node never changes, so any number of goroutines
// may read it.
type Node stored.Node

// Kind returns the node's kind, or syntax.None for nil.
func (n *Node) Kind() syntax.Kind { return (*stored.Node)(n).Kind() }

// IsToken reports whether the node is a token. It is false for nil.
func (n *Node) IsToken() bool { return n != nil && (*stored.Node)(n).IsToken() }

// HasTokens reports whether the node is a token or has one below it. It is
// false for nil.
func (n *Node) HasTokens() bool { return (*stored.Node)(n).HasTokens() }

// HasErrors reports whether there is a diagnostic in or below the node.
func (n *Node) HasErrors() bool { return (*stored.Node)(n).HasErrors() }

// Diagnostics returns the diagnostics in and below the node in source order,
// with spans that count from its first byte. It reads only nodes with errors.
func (n *Node) Diagnostics() []syntax.Diagnostic { return (*stored.Node)(n).Diagnostics() }

// Equal reports whether two trees have the same kinds, slots, text, trivia and
// diagnostics. Nodes that the trees share are not read, so comparing two versions
// of a file costs about what changed.
func Equal(a, b *Node) bool { return stored.Equal((*stored.Node)(a), (*stored.Node)(b)) }

// LexState returns the state that the lexer was in after the node's last token. It is zero for nil.
func (n *Node) LexState() syntax.LexState {
	if n == nil {
		return syntax.LexState{}
	}
	return (*stored.Node)(n).State()
}
