package tomledit

import (
	"regexp"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A heading is the comments right above the first pair or section of a file. They may be about either,
// so they go where that one goes, but stay if it is removed.
type heading struct {
	first red.Node
	fixed int // where those end that are surely about the file, and so never leave its top

	isLeft  bool // first is removed
	isTaken bool // what takes its place has its comments
}

var licence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(copyright|spdx-|licen[cs]ed under|(this|the) [\w. -]*licen[cs]e)`)
})

// headingOf fixes a directive such as "#:schema" with all above it, and the whole of a licence.
func headingOf(root red.Node) heading {
	h := heading{first: or(root.Field("pairs").FirstChild(), root.Field("sections").FirstChild())}
	if !h.first.Exists() {
		return h
	}
	above := syntax.Span{Start: rewrite.StartOfComments(h.first), End: h.first.Span().Start}
	for c := range h.first.CommentsIn(above) {
		if licence().MatchString(c.Text) {
			h.fixed = above.End
		} else if strings.HasPrefix(c.Text, "#:") {
			h.fixed = max(h.fixed, c.Span.End)
		}
	}
	return h
}

// end returns the offset before which the comments stay.
func (h *heading) end() int {
	if h.isLeft && !h.isTaken {
		return h.first.Span().Start
	}
	return h.fixed
}

// takeComments returns those of a pair or a section up to an offset, for what takes its place.
func (h *heading) takeComments(n red.Node, end int) (comments []string) {
	h.isTaken = h.isTaken || n.Is(h.first)
	for c := range n.CommentsIn(syntax.Span{Start: rewrite.StartOfComments(n), End: end}) {
		if c.Span.Start >= h.fixed {
			comments = append(comments, c.Text)
		}
	}
	return comments
}
