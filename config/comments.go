package config

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// DroppedComments returns the comments of the file that the result of an Edit lacks. It reads
// only the text that has changed.
func (d *Document) DroppedComments(result rewrite.Result) (dropped []red.Trivia) {
	var before, after []syntax.Span
	shift := 0
	for _, e := range result.Edits {
		start := e.Span.Start + shift
		before, after = append(before, e.Span), append(after, syntax.Span{Start: start, End: start + len(e.Text)})
		shift += e.Growth()
	}
	kept := map[string]int{}
	for _, c := range commentsAt(result.Root, after) {
		kept[c.Text]++
	}
	for _, c := range commentsAt(d.root, before) {
		kept[c.Text]--
		if kept[c.Text] < 0 {
			dropped = append(dropped, c)
		}
	}
	return dropped
}

// commentsAt returns those that lie in some spans or touch them. The spans are in order.
func commentsAt(root red.Node, spans []syntax.Span) (comments []red.Trivia) {
	passed := 0
	for _, span := range spans {
		for piece := range root.CommentsIn(syntax.Span{Start: max(span.Start-1, 0), End: span.End + 1}) {
			if piece.Span.Start >= passed {
				comments, passed = append(comments, piece), piece.Span.End
			}
		}
	}
	return comments
}
