package format

import (
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A source is the text of a tree and its comments, in order.
type source struct {
	text     string
	start    int // just past the byte order mark, if there is one
	comments []comment
	width    int           // of a line
	needed   []syntax.Span // see dependsOn
}

// A comment is a comment's span, less any space at its end.
type comment struct {
	syntax.Span
	toLineEnd bool // nothing can follow it on its line
	unclosed  bool // it lacks its end, and so takes all the rest of the text
}

// newSource finds the comments of a tree, which has the given text.
func (f *Formatter) newSource(root red.Node, text string) *source {
	var (
		s            = &source{text: text}
		desc         = root.Description()
		mayBeComment syntax.KindSet
	)
	for kind, info := range desc.Kinds[:min(len(desc.Kinds), int(syntax.MaxTokenKind)+1)] {
		if !info.Role.Has(syntax.Whitespace) && !f.Optional.Has(syntax.Kind(kind)) {
			mayBeComment = mayBeComment.With(syntax.Kind(kind))
		}
	}
	mayBeComment = mayBeComment.With(syntax.BOM)
	for _, token := range (*stored.Node)(root.Green()).TokensWithTrivia(&mayBeComment) {
		for piece := range token.Node.Trivia() {
			if piece.Kind == syntax.BOM {
				s.start = len(piece.Text)
			} else if text := layout.Comment(desc, piece.Kind, piece.Text); text != "" && !f.Optional.Has(piece.Kind) {
				span := syntax.Span{End: len(text)}.Shift(token.Offset + piece.Offset)
				toLineEnd := desc.Info(piece.Kind).Role.Has(syntax.LineComment)
				s.comments = append(s.comments, comment{Span: span, toLineEnd: toLineEnd})
			}
		}
	}
	return s
}

func (f *Formatter) read(root red.Node) *source {
	r := f.newSource(root, root.FullText())
	if n := len(r.comments); n > 0 && root.HasErrors() {
		last := &r.comments[n-1]
		if strings.TrimSpace(r.text[last.End:]) == "" && !last.toLineEnd &&
			f.Language.Lexer().Fuses(syntax.LexState{}, r.slice(last.Span), "\n") {
			last.End, last.unclosed = len(r.text), true
		}
	}
	return r
}

// dependsOn notes that the layout depends on all of a span, of which an excerpt may then leave out nothing.
// It cuts none that is shorter than a line.
func (s *source) dependsOn(span syntax.Span) {
	if span.Len() > s.width {
		s.needed = append(s.needed, span)
	}
}

func (s *source) slice(span syntax.Span) string { return s.text[span.Start:span.End] }

// endsUnclosed reports whether the text ends inside a comment.
func (s *source) endsUnclosed() bool {
	return len(s.comments) > 0 && s.comments[len(s.comments)-1].unclosed
}

// isIgnore reports whether the comment asks to leave the next node as it is.
func (s *source) isIgnore(c comment) bool {
	word := strings.TrimFunc(s.slice(c.Span), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return word == "holly-ignore" || word == "prettier-ignore"
}

// hasBreak, hasBlankLine and endsInIndent read the layout between tokens. There
// Unicode's line and paragraph separators are line breaks too: they can end a line
// comment, and the result has a true one in their place. In a token they are text.
func hasBreak(text string) bool { return layout.IndexBreak(plainBreaks(text)) >= 0 }

var separators = strings.NewReplacer("\u2028", "\n", "\u2029", "\n")

func plainBreaks(text string) string {
	if len(text) < len("\u2028") || strings.IndexByte(text, "\u2028"[0]) < 0 {
		return text
	}
	return separators.Replace(text)
}

// isMultiline reports whether a token or a comment has more than one line.
func isMultiline(text string) bool { return layout.IndexBreak(text) >= 0 }

// hasBlankLine reports whether a whole line of text holds only spaces.
func hasBlankLine(text string) bool {
	for line := range layout.Lines(plainBreaks(text)) {
		if line.Offset > 0 && line.End != "" && strings.TrimSpace(line.Text) == "" {
			return true
		}
	}
	return false
}

// endsInIndent reports whether text ends with a line break and any spaces.
func endsInIndent(text string) bool {
	text = plainBreaks(text)
	i := strings.LastIndexAny(text, "\r\n")
	return i >= 0 && strings.TrimSpace(text[i:]) == ""
}
