package red

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/syntax"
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
	out := bufio.NewWriterSize(w, min(max(16*n.FullSpan().Len(), 512), 64<<10))
	for c := n.Cursor(); c.Next(); {
		if _, err := out.Write(appendDump(out.AvailableBuffer(), c.Node(), c.Depth())); err != nil {
			return err
		}
	}
	for _, d := range n.Diagnostics() {
		fmt.Fprintf(out, "error %v\n", d)
	}
	return out.Flush()
}

// appendDump appends the line of a node, and those of its trivia.
func appendDump(out []byte, n Node, depth int) []byte {
	out = appendIndent(out, depth)
	if field := n.FieldName(); field != "" && depth > 0 {
		out = append(append(out, field...), ": "...)
	}
	span := n.Span()
	out = appendKindAndSpan(out, n.KindName(), span)
	if !n.IsToken() {
		return append(out, '\n')
	}
	out = append(ascii.AppendQuote(append(out, ' '), n.Text()), '\n')
	if span == n.FullSpan() {
		return out
	}
	for piece := range n.green.Trivia() {
		at, side := syntax.Span{End: len(piece.Text)}.Shift(int(n.offset)+piece.Offset), "leading "
		if at.Start >= span.End {
			side = "trailing "
		}
		out = appendKindAndSpan(append(appendIndent(out, depth+1), side...), n.Description().KindName(piece.Kind), at)
		out = append(ascii.AppendQuote(append(out, ' '), piece.Text), '\n')
	}
	return out
}

var indentation = strings.Repeat("  ", maxIndent)

func appendIndent(out []byte, depth int) []byte {
	if depth > maxIndent {
		return fmt.Appendf(out, "%s[%d] ", indentation, depth)
	}
	return append(out, indentation[:2*depth]...)
}

func appendKindAndSpan(out []byte, kind string, span syntax.Span) []byte {
	out = strconv.AppendInt(append(append(out, kind...), ' '), int64(span.Start), 10)
	return strconv.AppendInt(append(out, ".."...), int64(span.End), 10)
}
