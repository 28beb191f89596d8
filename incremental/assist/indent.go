package assist

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Indentation returns the blanks that should start the new line if a line break
// is typed at offset. The unit is one level, such as a tab or two spaces.
//
// The new line lines up with the element before it, if that starts a line, and
// otherwise stands one level inside the bracket around it. A closing bracket
// lines up with the line of its partner. The keywords around a syntax.Block count as
// brackets. What an operator or a colon leaves
// unfinished goes on one level deeper. Within a token or a comment, the current
// line's indentation is kept.
//
// So at the offset of a closing bracket that starts a line, the result is the
// indentation that this line should have.
func Indentation(root red.Node, offset int, unit string) string {
	next := root.TokenAt(offset)
	if within(next, offset) {
		return lineIndent(root, offset)
	}
	prev := next
	if next.Span().Len() > 0 && next.Span().End <= offset {
		next = next.NextToken()
	}
	for prev.Exists() && (prev.Span().End > offset || prev.Span().Len() == 0) {
		prev = prev.PrevToken()
	}
	if next.Info().Role.Has(syntax.Close) && next.Span().Len() > 0 && sameLine(root, offset, next.Span().Start) {
		if open := partnerOf(next); open.Exists() {
			return blockIndent(root, open)
		}
	}
	if owner := closedBy(next); owner.Exists() && next.Span().Len() > 0 && sameLine(root, offset, next.Span().Start) {
		return lineIndent(root, owner.Span().Start)
	}
	if opensBlock(prev) {
		return lineIndent(root, prev.Parent().Span().Start) + unit
	}
	element, open := lead(prev)
	if open.Exists() {
		return blockIndent(root, open) + unit
	}
	if element.Exists() {
		offset = element.Span().Start
	}
	if isUnfinished(prev) {
		return lineIndent(root, offset) + unit
	}
	return lineIndent(root, offset)
}

// lead returns whichever comes first on the way back and outward from n: an
// element of a list that starts a line, or a bracket that is still open.
func lead(n red.Node) (element, open red.Node) {
	for ; n.Exists(); n = n.Parent() {
		closed := 0
		sibling := n
		for left := maxSiblings; sibling.Exists() && left > 0; sibling, left = sibling.PrevSibling(), left-1 {
			role := sibling.Info().Role
			if sibling.Span().Len() == 0 {
				continue
			}
			if role.Has(syntax.Close) {
				closed++
			} else if role.Has(syntax.Open) {
				closed--
			}
			if closed < 0 {
				return red.Node{}, sibling
			}
			if closed == 0 && n.Parent().IsList() && sibling.StartsLine() {
				return sibling, red.Node{}
			}
		}
	}
	return red.Node{}, red.Node{}
}

// blockIndent returns the indentation that an opening bracket counts from. A
// block of its own hangs from the start of its statement, even if that is on an
// earlier line; other brackets hang from their line.
func blockIndent(root, open red.Node) string {
	if !open.PrevSibling().Exists() && !open.StartsLine() {
		if element, _ := lead(open.Parent()); element.Exists() {
			return lineIndent(root, element.Span().Start)
		}
	}
	return lineIndent(root, open.Span().Start)
}

// within reports whether offset lies strictly inside the token or a comment of it.
func within(token red.Node, offset int) bool {
	for piece := range token.TriviaIn(syntax.Span{Start: offset, End: offset + 1}) {
		return piece.Span.Start < offset && token.Description().Info(piece.Kind).Role.Has(syntax.Comment)
	}
	return token.Span().Start < offset && offset < token.Span().End
}

// isUnfinished reports whether a token is an infix operator, or punctuation that
// leads into a list, as the colon of a case does. In a mere list of tokens, the
// tree says nothing of that, and a colon is taken to lead on.
func isUnfinished(token red.Node) bool {
	info := token.Info()
	if info.Role.Has(syntax.Open | syntax.Close) {
		return false
	}
	if token.Parent().IsList() {
		return token.Text() == ":"
	}
	return info.Infix > 0 || info.Role.Has(syntax.Punctuation) && token.NextSibling().IsList()
}

func sameLine(root red.Node, a, b int) bool {
	return root.Position(a, syntax.UTF8).Line == root.Position(b, syntax.UTF8).Line
}

// lineIndent returns the blanks that start the line of offset, up to offset.
func lineIndent(root red.Node, offset int) string {
	start := offset - root.Position(offset, syntax.UTF8).Column
	for size := 64; ; size *= 2 {
		text := root.Slice(syntax.Span{Start: start, End: start + min(size, offset-start)})
		text = strings.TrimPrefix(text, syntax.ByteOrderMark)
		if rest := strings.TrimLeft(text, " \t"); rest != "" || size >= offset-start {
			return text[:len(text)-len(rest)]
		}
	}
}
