package red

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// maxIndent is the deepest level that a dump indents. Below it a line starts
// with its depth, so that the dump of a deep tree stays linear in its size.
const maxIndent = 40

// Dump returns the tree as text, for people and for tests: a line for each
// node, token and piece of trivia, and then one for each diagnostic.
//
//	Member 1..7
//	  key: String 1..4 "\"a\""
//	  colon: Colon 4..5 ":"
//	    trailing Space 5..6 " "
//	  value: Number 6..7 "1"
func (n Node) Dump() string {
	var out strings.Builder
	_ = n.WriteDump(&out) // a Builder never fails
	return out.String()
}

// WriteDump writes what Dump returns.
func (n Node) WriteDump(w io.Writer) error {
	out := bufio.NewWriter(w)
	var err error
	line := func(depth int, format string, args ...any) {
		indent := strings.Repeat("  ", min(depth, maxIndent))
		if depth > maxIndent {
			indent = fmt.Sprintf("%s[%d] ", indent, depth)
		}
		_, err = fmt.Fprintf(out, indent+format+"\n", args...)
	}
	for c := n.Cursor(); err == nil && c.Next(); {
		node, field := c.Node(), ""
		if c.Depth() > 0 && node.Parent().Info().Slots != nil {
			field = node.FieldName()
			if field != "" {
				field += ": "
			}
		}
		if !node.IsToken() {
			line(c.Depth(), "%s%v", field, node)
			continue
		}
		line(c.Depth(), "%s%v %q", field, node, node.Text())
		for piece := range node.TriviaIn(node.FullSpan()) {
			side := "leading"
			if piece.Span.Start >= node.Span().End {
				side = "trailing"
			}
			line(c.Depth()+1, "%s %s %v %q", side, n.Description().KindName(piece.Kind), piece.Span, piece.Text)
		}
	}
	for _, d := range n.Diagnostics() {
		line(0, "error %v", d)
	}
	return out.Flush()
}
