package javascript

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Doc is a JSDoc comment. The zero value is for none.
type Doc struct{ red.Trivia }

// DocOf returns the last comment before a node that starts with "/**". A declaration has that of
// its "export" or "declare", the first variable of a statement has that of the statement, and a
// function or a class has that of the variable, field or property whose value it is.
func DocOf(n red.Node) Doc {
	if !Language.Description().SameKinds(n.Description()) {
		return Doc{}
	}
	for ; n.Exists(); n = n.Parent() {
		if doc := docBefore(n); doc.Exists() || !sharesDocWithParent(n) {
			return doc
		}
	}
	return Doc{}
}

func docBefore(n red.Node) (doc Doc) {
	pieces := n.LeadingTrivia()
	if !n.StartsLine() { // the comment trails the token before, as in "f(/** the size */ size)"
		pieces = n.Root().TriviaIn(gapBefore(n))
	}
	for piece := range pieces {
		if text := piece.Text; strings.HasPrefix(text, "/**") && strings.HasSuffix(text[len("/**"):], "*/") {
			doc = Doc{piece}
		}
	}
	return doc
}

func gapBefore(n red.Node) syntax.Span {
	return syntax.Span{Start: n.FirstToken().PrevToken().Span().End, End: n.Span().Start}
}

func sharesDocWithParent(n red.Node) bool {
	switch n.Parent().Kind() {
	case KindExport, KindExportDefault, KindExportClass, KindAmbient, KindVarStmt, KindVarDecl:
		return true
	case KindDeclaratorList:
		return !n.PrevSibling().Exists()
	case KindDeclarator, KindField, KindPair:
		return n.Kind() == KindArrow || n.Kind() == KindFunctionExpr || n.Kind() == KindClassExpr
	default:
		return false
	}
}

// Exists reports whether there is a comment.
func (d Doc) Exists() bool { return d.Trivia.Text != "" }

// Text returns the comment without its delimiters, the star that starts each line, and any blank
// lines at its ends. Tags such as "@param" stay.
func (d Doc) Text() string {
	inner := strings.TrimSuffix(strings.TrimPrefix(d.Trivia.Text, "/**"), "*/")
	lines := strings.Split(withLineFeeds(inner), "\n")
	for i, line := range lines {
		line = strings.Trim(line, " \t")
		if rest, hasStar := strings.CutPrefix(line, "*"); hasStar && i > 0 {
			line = strings.TrimPrefix(rest, " ")
		}
		lines[i] = line
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
