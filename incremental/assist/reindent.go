package assist

import (
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// maxMargins bounds the reparses of one call of Reindent.
const maxMargins = 16

// Reindent returns the edit that gives the line at offset its indentation, after a key such as
// "}" or ":" was typed there. A tree of lang is reparsed, and is left as it is.
//
// It differs from Indentation where a keyword such as "else" was typed within the indented block
// that it is to end. The line then goes to the nearest margin at which the parser takes that word.
func Reindent(lang *parser.Language, root red.Node, offset int, unit string) syntax.Edit {
	line := root.Line(root.Position(offset, syntax.UTF8).Line)
	if line.Start == 0 {
		return syntax.Edit{}
	}
	margin := syntax.Span{Start: line.Start, End: line.Start + len(lineIndent(root, line.End))}
	first := root.TokenAt(margin.End)
	if first.Span().Start == margin.End && first.Info().Role.Has(syntax.Keyword) && isSkipped(first) {
		tried := 0
		for n := range first.PrevToken().Ancestors() {
			if !hasBlock(n) || !n.Parent().Exists() || tried == maxMargins {
				continue
			}
			tried++
			edit := syntax.Edit{Span: margin, Text: lineIndent(root, n.Span().Start)}
			moved, err := incremental.Reparse(lang, root, edit)
			if err == nil && !isSkipped(moved.TokenAt(margin.Start+len(edit.Text))) {
				return edit
			}
		}
	}
	return syntax.Edit{Span: margin, Text: Indentation(root, margin.End, unit)}
}

func isSkipped(token red.Node) bool { return token.Parent().Kind() == syntax.Skipped }
