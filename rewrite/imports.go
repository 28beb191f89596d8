package rewrite

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
)

// This file has what languages share whose patterns follow imports.

// ScopesOfPattern returns the names in the text of a pattern or a template, at their offsets there.
// Each variable is read as a name, with underscores for its dollar signs.
func ScopesOfPattern(lang *parser.Language, text string) *scope.File {
	var best red.Node
	for _, f := range lang.Config().Fragments {
		tree, _ := lang.ParseFragment(f, strings.ReplaceAll(text, "$", "_")) // a text that is too large has no names
		if !best.Exists() || len(tree.Diagnostics()) < len(best.Diagnostics()) {
			best = tree
		}
	}
	return scope.New(lang, best)
}

// SkipAll returns the outcome in which each match is skipped for one reason.
func SkipAll(root red.Node, matches []Match, reason error, detail string) Outcome {
	o := Outcome{Old: root, Root: root}
	for _, m := range matches {
		o.Skipped = append(o.Skipped, m.Refusal(reason, detail))
	}
	return o
}

// StartOfComments returns where n starts, with the comments right above it.
func StartOfComments(n red.Node) int {
	root, start := n.Root(), n.Span().Start
	for _, piece := range slices.Backward(slices.Collect(n.LeadingTrivia())) {
		if strings.Trim(piece.Text, " \t\f\r\n\ufeff") == "" {
			continue
		}
		if root.Location(start).Line-root.Location(piece.Span.End).Line > 1 {
			break
		}
		start = piece.Span.Start
	}
	return start
}
