package stored

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/syntax"
)

// walk calls visit on n and the parts below it in preorder, with their offsets.
// It enters a node only if visit says so, and ends when visit says to stop.
func (n *Node) walk(visit func(n *Node, offset int) (enter, more bool)) {
	var (
		room   [32][]*Node
		above  = room[:0]
		parts  = []*Node{n}
		offset int
	)
	for {
		for len(parts) == 0 {
			if len(above) == 0 {
				return
			}
			parts, above = above[len(above)-1], above[:len(above)-1]
		}
		part := parts[0]
		parts = parts[1:]
		if part == nil {
			continue
		}
		switch enter, more := visit(part, offset); {
		case !more:
			return
		case enter && !part.isFlat():
			above, parts = stack.Append(above, parts), part.parts()
		default:
			offset += int(part.width)
		}
	}
}

// Texts yields the bytes of span, which counts from the node's first byte, as
// the pieces in which the tree holds them. It copies nothing, and reads only
// the nodes on the way.
func (n *Node) Texts(span syntax.Span) iter.Seq[string] {
	return func(yield func(string) bool) {
		n.walk(func(n *Node, offset int) (enter, more bool) {
			start, end := max(span.Start-offset, 0), min(span.End-offset, int(n.width))
			if start < end && n.isFlat() {
				return false, yield(n.text()[start:end])
			}
			return start < end, offset < span.End
		})
	}
}

// Slice returns the bytes of span, cut to the node's own.
func (n *Node) Slice(span syntax.Span) string {
	span = syntax.Span{Start: max(span.Start, 0), End: min(span.End, n.Width())}
	switch {
	case span.Start >= span.End:
		return ""
	case n.isFlat():
		return n.text()[span.Start:span.End]
	case span.Len() == n.Width() && span.Len() > shortText:
		return n.fullText()
	}
	var out strings.Builder
	for text := range n.Texts(span) {
		if len(text) == span.Len() {
			return text
		}
		out.Grow(span.Len() - out.Len())
		out.WriteString(text)
	}
	return out.String()
}

// Text returns the node's text with all of its trivia.
func (n *Node) Text() string {
	if n != nil && n.isFlat() {
		return n.text()
	}
	return n.Slice(syntax.Span{End: n.Width()})
}

// shortText is the width up to which a branch may well have all of its text in one token, which needs no copy.
const shortText = 64

// fullText returns the text of a branch.
func (n *Node) fullText() string {
	text := make([]byte, n.width)
	for token, offset := range n.flatNodes {
		copy(text[offset:], token.text())
	}
	return unsafe.String(&text[0], len(text)) // nothing else has the bytes
}

// flatNodes yields the nodes below n that hold text, with their offsets. It takes them in any order,
// and so needs no deep stack for a chain, which is deep on the left.
func (n *Node) flatNodes(yield func(*Node, int) bool) {
	var room [32]Child
	for todo := append(room[:0], Child{Node: n}); len(todo) > 0; {
		last := len(todo) - 1
		parts, offset := todo[last].Node.parts(), todo[last].Offset
		todo = todo[:last]
		for _, part := range parts {
			switch {
			case part == nil:
				continue
			case !part.isFlat():
				todo = append(todo, Child{Node: part, Offset: offset})
			case !yield(part, offset):
				return
			}
			offset += int(part.width)
		}
	}
}

// TokensWithTrivia returns, in order, the tokens below n that have trivia of some kinds. Of a
// long token it returns those segments.
func (n *Node) TokensWithTrivia(kinds *syntax.KindSet) (found []Child) {
	for token, offset := range n.flatNodes {
		if token.HasTrivia(kinds) {
			found = append(found, Child{Node: token, Offset: offset})
		}
	}
	slices.SortFunc(found, func(a, b Child) int { return cmp.Compare(a.Offset, b.Offset) })
	return found
}

// Diagnostics returns the diagnostics in and below the node in source order,
// with spans that count from its first byte. It reads only nodes with errors.
func (n *Node) Diagnostics() []syntax.Diagnostic {
	var all []syntax.Diagnostic
	for d := range n.DiagnosticsIn(syntax.Span{End: n.Width()}) {
		all = stack.Append(all, d)
	}
	byStart := func(a, b syntax.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) }
	if !slices.IsSortedFunc(all, byStart) {
		slices.SortStableFunc(all, byStart)
	}
	return slices.Compact(all) // a failed attempt may have told of a mistake that the parser then met
}

// DiagnosticsIn yields the diagnostics that are stored within span or at its
// ends, in the order in which they are stored. It reads nothing outside the span.
// Of a run of characters that no rule matches, only the first has one.
func (n *Node) DiagnosticsIn(span syntax.Span) iter.Seq[syntax.Diagnostic] {
	return func(yield func(syntax.Diagnostic) bool) {
		endOfRun := -1
		n.walk(func(n *Node, offset int) (enter, more bool) {
			if !n.HasErrors() || offset+n.Width() < span.Start || offset > span.End {
				return false, offset <= span.End
			}
			for _, d := range n.heapData().diagnostics {
				if n.isUnknownCharacter(d.Span) {
					goesOn := offset+d.Span.Start == endOfRun
					endOfRun = offset + d.Span.End
					if goesOn {
						continue
					}
				}
				if !yield(syntax.Diagnostic{Span: d.Span.Shift(offset), Message: d.Message}) {
					return false, false
				}
			}
			return true, true
		})
	}
}

// isUnknownCharacter reports whether n is a token of one character that no rule matches, at span.
func (n *Node) isUnknownCharacter(span syntax.Span) bool {
	if n.kind != syntax.Unknown || !n.isFlat() {
		return false
	}
	leading, _ := n.Edges()
	_, size := utf8.DecodeRuneInString(n.Lexeme())
	return size == len(n.Lexeme()) && span == syntax.Span{Start: leading, End: leading + size}
}
