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
// brackets, and so do tags. What an operator, a colon or a header leaves unfinished
// goes on one level deeper. Within a token or a comment, the current line's
// indentation is kept.
//
// Where indentation ends a block, the line after a jump such as "return" steps back,
// and a statement that starts a line stays where it is. In a syntax.Aligned list,
// lines go by the column of the list.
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
	if isText(prev) && isText(next) && prev.Span().End == next.Span().Start { // a template is several tokens
		return lineIndent(root, offset)
	}
	if next.Span().Len() == 0 || !sameLine(root, offset, next.Span().Start) {
		next = red.Node{} // the new line is empty
	}
	if hasAlignedLists(root.Description()) {
		return alignedIndent(root, prev, next, offset, unit)
	}
	if indent, ok := ownIndent(root, next); ok {
		return indent
	}
	if opensBlock(prev) {
		return lineIndent(root, prev.Parent().Span().Start) + unit
	}
	element, open := lead(prev)
	if open.Exists() {
		return blockIndent(root, open) + unit
	}
	start := offset
	if element.Exists() {
		start = element.Span().Start
	}
	switch owner := element.Parent().Parent(); {
	case continues(next):
		return lineIndent(root, next.Parent().Span().Start) + unit
	case isUnfinished(prev) || root.Slice(syntax.Span{Start: max(offset-1, 0), End: offset}) == `\`:
		return lineIndent(root, start) + unit
	case element.Span().End <= offset && owner.Parent().Exists() && isIndented(element.Parent()) &&
		leavesBlock(element):
		return lineIndent(root, owner.Span().Start)
	default:
		return lineIndent(root, start)
	}
}

// ownIndent returns the indentation of a line that starts with a token, if what stands before
// that does not matter.
func ownIndent(root, token red.Node) (indent string, ok bool) {
	if !token.Exists() {
		return "", false
	}
	if token.Info().Role.Has(syntax.Close) {
		if open := partnerOf(token); open.Exists() {
			return blockIndent(root, open), true
		}
	}
	if delimitsTag(token) && token.SlotIndex() > 0 {
		return lineIndent(root, token.Parent().Span().Start), true
	}
	if owner := closedBy(token); owner.Exists() {
		return lineIndent(root, owner.Span().Start), true
	}
	if first := signBefore(token); first.Exists() {
		return lineIndent(root, first.Span().Start), true
	}
	n := token // and then the outermost element that starts with it: a statement, or a "case"
	for outer := range token.Ancestors() {
		if outer.Span().Start != token.Span().Start {
			break
		}
		if outer.Parent().IsList() {
			n = outer
		}
	}
	switch before := n.PrevSibling(); {
	case !n.Parent().IsList() || !before.Exists():
	case token.StartsLine() && (isIndented(n.Parent()) || isIndented(n.LastChild())):
		return lineIndent(root, token.Span().Start), true
	case before.StartsLine() && before.Kind() == n.Kind() && before.LastChild().IsList():
		return lineIndent(root, before.Span().Start), true
	}
	return "", false
}

// signBefore returns an earlier sign of the same node that starts a line, as a "?" does for its ":".
func signBefore(token red.Node) red.Node {
	for slot := token.SlotIndex() - 1; slot > 0 && isSign(token) && !token.Parent().IsList(); slot-- {
		if before := token.Parent().Slot(slot); isSign(before) && before.StartsLine() {
			return before
		}
	}
	return red.Node{}
}

func isText(token red.Node) bool { return token.Info().Role.Has(syntax.String) }

// continues reports whether a token is an operator that goes on with the operand before it.
func continues(token red.Node) bool {
	info := token.Info()
	return info.Infix+info.Postfix > 0 && !info.Role.Has(syntax.Open) && token.SlotIndex() > 0
}

// lead returns whichever comes first on the way back and outward from n: an
// element of a list that starts a line, or a bracket that is still open.
func lead(n red.Node) (element, open red.Node) {
	for ; n.Exists(); n = n.Parent() {
		if isTag(n.Parent()) && !endsTag(n) {
			return red.Node{}, n.Parent().Slot(0)
		}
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
// block of statements hangs from the start of its statement, even if that is on an
// earlier line; other brackets hang from their line.
func blockIndent(root, open red.Node) string {
	hasStatements := open.NextSibling().Info().Role.Has(syntax.Statement | syntax.Flat)
	if hasStatements && !open.PrevSibling().Exists() && !open.StartsLine() {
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

// isUnfinished reports whether a token leads on to more of its node: an operator, a colon, or the
// end of a header as in "if (a)". In a mere list of tokens, the tree says nothing of that, and a
// colon is taken to lead on.
func isUnfinished(token red.Node) bool {
	parent, after := token.Parent(), token.NextSibling()
	switch {
	case parent.IsList() || isSkipped(token):
		return token.Text() == ":"
	case token.Info().Role.Has(syntax.Open) || token.SlotIndex() == len(parent.Info().Slots)-1:
		return false
	case token.Info().Infix > 0 && !isTag(parent):
		return true
	case isSign(token):
		return after.Exists() || lacksSomethingAfter(token)
	case !token.Info().Role.Has(syntax.Close|syntax.Keyword) || !parent.Info().Role.Has(syntax.Statement):
		return false
	case after.IsList() && parent.Info().Symbol != syntax.NoSymbol: // the pairs under a table's header
		return false
	case after.Span().Len() == 0:
		return lacksSomethingAfter(token)
	default:
		return after.Info().Role.Has(syntax.Statement) && !after.FirstToken().Info().Role.Has(syntax.Open)
	}
}

// lacksSomethingAfter reports whether the parser has complained between a token and the next.
func lacksSomethingAfter(token red.Node) bool {
	for range token.Root().DiagnosticsIn(syntax.Span{Start: token.Span().End, End: token.NextToken().Span().End}) {
		return true
	}
	return false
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
