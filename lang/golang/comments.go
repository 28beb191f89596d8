package golang

import (
	goast "go/ast"
	"go/token"
	"iter"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Doc is the comments that stand right above a node, with no blank line.
type Doc []red.Trivia

// DocOf returns the doc comment of a file, a declaration, a spec, a field or a
// method. A spec that is not in parentheses has the doc comment of its
// declaration.
func DocOf(n red.Node) Doc {
	if !description.SameKinds(n.Description()) {
		return nil
	}
	decl := n.Parent().Parent()
	if (Decl{}).Accepts(decl.Kind()) && n.Parent().Is(decl.Field("specs")) && !decl.Field("open").Exists() {
		n = decl
	}
	var (
		doc    Doc
		breaks int                      // since the last comment
		shared = n.FullSpan().Start > 0 // the line is still that of the token before
	)
	for piece := range n.LeadingTrivia() {
		switch {
		case piece.Kind == KindNewline && strings.Contains(piece.Text, "\n"):
			breaks, shared = breaks+strings.Count(piece.Text, "\n"), false
		case shared || piece.Kind != KindLineComment && piece.Kind != KindBlockComment:
		case breaks > 1:
			doc, breaks = Doc{piece}, 0
		default:
			doc, breaks = append(doc, piece), 0
		}
	}
	if breaks != 1 {
		return nil
	}
	return doc
}

// Text returns the comments without their markers and without directives, as go
// doc shows them. Unless it is empty, it ends in a line break.
func (d Doc) Text() string {
	var group goast.CommentGroup
	for _, comment := range d {
		group.List = append(group.List, &goast.Comment{Text: strings.ReplaceAll(comment.Text, "\r\n", "\n")})
	}
	return group.Text()
}

// A Directive is a comment for a tool, such as "//go:embed a.txt".
type Directive struct {
	Tool, Name, Args string // "go", "embed" and "a.txt"
	Span             syntax.Span
}

// Directives yields the directives before and within n, in order. For a file,
// that is all of them.
func Directives(n red.Node) iter.Seq[Directive] {
	return func(yield func(Directive) bool) {
		for comment := range n.Comments() {
			d, ok := goast.ParseDirective(token.NoPos, comment.Text)
			if ok && !yield(Directive{d.Tool, d.Name, d.Args, comment.Span}) {
				return
			}
		}
	}
}
