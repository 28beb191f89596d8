package format

import (
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A source is the text of a tree and its comments, in order.
type source struct {
	text     string
	start    int // just past the byte order mark, if there is one
	comments []comment
	width    int           // of a line
	filled   []syntax.Span // the lists of Builder.Fill that are longer than that
	cursor   *red.Cursor   // kept for its stack, which is as deep as the tree
}

// A comment is a comment's span, less any space at its end.
type comment struct {
	syntax.Span
	toLineEnd bool // nothing can follow it on its line
	unclosed  bool // it lacks its end, and so takes all the rest of the text
}

// A reader walks a tree, and gathers its source's comments on the way.
type reader struct {
	*red.Cursor
	source
	desc     *syntax.Description
	optional *syntax.KindSet
}

func (f *Formatter) newReader(root red.Node, text string) *reader {
	return &reader{root.Cursor(), source{text: text}, root.Description(), &f.Optional}
}

// next moves to the next node that is not an optional token, or returns nil.
func (r *reader) next() *green.Node {
	for r.Next() {
		n := r.Green()
		if !n.IsToken() {
			return n
		}
		if leading, trailing := n.Edges(); leading+trailing > 0 {
			r.gather(n)
		}
		if !r.optional.Has(n.Kind()) {
			return n
		}
	}
	return nil
}

// gather finds the comments of a token.
func (r *reader) gather(token *green.Node) {
	for piece := range token.Trivia() {
		if piece.Kind == syntax.BOM {
			r.start = len(piece.Text)
		} else if text := layout.Comment(r.desc, piece.Kind, piece.Text); text != "" && !r.optional.Has(piece.Kind) {
			span := syntax.Span{End: len(text)}.Shift(r.FullSpan().Start + piece.Offset)
			toLineEnd := r.desc.Info(piece.Kind).Role.Has(syntax.LineComment)
			r.comments = append(r.comments, comment{Span: span, toLineEnd: toLineEnd})
		}
	}
}

func (f *Formatter) read(root red.Node) *source {
	r := f.newReader(root, root.FullText())
	for n := r.next(); n != nil; {
		n = r.next()
	}
	if n := len(r.comments); n > 0 && root.HasErrors() {
		last := &r.comments[n-1]
		if strings.TrimSpace(r.text[last.End:]) == "" && !last.toLineEnd && f.Language.Lexer().Fuses(syntax.LexState{}, r.slice(last.Span), "\n") {
			last.End, last.unclosed = len(r.text), true
		}
	}
	r.cursor = r.Cursor
	return &r.source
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
