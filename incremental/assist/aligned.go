package assist

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file is for the lists that have the hint syntax.Aligned. Lines go by the column of such
// a list, which differs from the indentation of its first line in "- a: 1".

func isAligned(n red.Node) bool { return n.Info().Hint.Has(syntax.Aligned) }

func hasAlignedLists(desc *syntax.Description) bool {
	return slices.ContainsFunc(desc.Kinds, func(k syntax.KindInfo) bool { return k.Hint.Has(syntax.Aligned) })
}

// marginOf returns the column of the innermost aligned list that is or holds n, as spaces.
func marginOf(n red.Node) string {
	for n.Exists() && !isAligned(n) {
		n = n.Parent()
	}
	if !n.Exists() {
		return ""
	}
	return strings.Repeat(" ", n.Root().Location(n.Span().Start).Column)
}

// alignedIndent is Indentation between two tokens. The next is absent if the new line is empty.
func alignedIndent(root, prev, next red.Node, offset int, unit string) string {
	if strings.Contains(unit, "\t") {
		unit = "  " // a tab has no column
	}
	if next.Exists() && next.StartsLine() && !next.Info().Role.Has(syntax.Close) {
		return lineIndent(root, next.Span().Start)
	}
	if open := openBracket(prev); open.Exists() {
		if element, _ := lead(prev); element.Span().Start > open.Span().Start && !next.Info().Role.Has(syntax.Close) {
			return lineIndent(root, element.Span().Start)
		}
		indent := max(lineIndent(root, open.Span().Start), marginOf(open)) // the longer
		if next.Info().Role.Has(syntax.Close) {
			return indent
		}
		return indent + unit
	}
	switch after := prev.NextSibling(); {
	case isText(prev) && isHeader(prev.PrevSibling()) && sameLine(root, prev.Span().End, offset):
		return lineIndent(root, prev.Span().End)
	case isHeader(prev) && after.Span().Len() > 0:
		text := after.Text()
		return lineIndent(root, after.Span().End-len(strings.TrimLeft(text, " \r\n")))
	case !awaitsValue(prev):
		return marginOf(prev)
	case after.Span().Len() > 0 && after.StartsLine():
		return lineIndent(root, after.Span().Start)
	default:
		return marginOf(prev) + unit
	}
}

// openBracket returns the innermost bracket that is open after a token, or the zero Node.
func openBracket(token red.Node) red.Node {
	for n := range token.Ancestors() {
		if isAligned(n) {
			break
		}
		open := n.FirstChild()
		if open.Info().Role.Has(syntax.Open) && (token.Kind() != open.Info().Pair || !token.Parent().Is(n)) {
			return open
		}
	}
	return red.Node{}
}

// isHeader reports whether a token starts a block of text, as "|" does.
func isHeader(token red.Node) bool { return token.Info().Role.Has(syntax.Operator) }

// awaitsValue reports whether a token within an aligned list leads on to a later slot of its node.
// A name does not, though its colon may be missing.
func awaitsValue(token red.Node) bool {
	parent := token.Parent()
	if parent.IsList() || isSkipped(token) || token.SlotIndex() == len(parent.Info().Slots)-1 {
		return false
	}
	for outer := range token.Ancestors() {
		if isAligned(outer) {
			return !token.Info().Role.Has(syntax.Identifier | syntax.String)
		}
	}
	return false
}
