package hollytest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

// CommentInEveryGap puts a comment after each token of src in turn, and checks
// that the tree keeps it and is otherwise the same. A line comment goes only
// where the line ends already. Gaps in which the text would not be a comment, as
// within a template, are skipped. It returns how many gaps it checked.
func CommentInEveryGap(t testing.TB, lang *parser.Language, src, comment string) (gaps int) {
	t.Helper()
	root := parse(t, lang, src)
	want, tokens := shape(root), lexemes(lang, src)
	size := sizeOfComments(root)
	for token := range root.Tokens() {
		at := token.Span().End
		text := src[:at] + " " + comment + " " + src[at:]
		if token.Text() == "" || !slices.Equal(lexemes(lang, text), tokens) {
			continue
		}
		got := RoundTrip(t, lang, text)
		if sizeOfComments(got) != size+len(strings.TrimSpace(comment)) {
			continue // it ran into another comment, or took in a continuation
		}
		if shape(got) != want {
			t.Fatalf("%s: a comment at %d changes the tree\nsource: %s\n%s", lang.Name(), at, quote(text), difference(shape(got), want))
		}
		gaps++
	}
	return gaps
}

func sizeOfComments(root red.Node) (size int) {
	for c := range root.Comments() {
		size += len(strings.TrimSpace(c.Text))
	}
	return size
}

// commentsOf returns the shortest one-line comment of each kind in the trees.
func commentsOf(roots []red.Node) []string {
	var shortest []red.Trivia
	for _, root := range roots {
		for c := range root.Comments() {
			switch i := slices.IndexFunc(shortest, func(s red.Trivia) bool { return s.Kind == c.Kind }); {
			case root.HasErrors() || strings.ContainsAny(c.Text, "\r\n"):
			case i < 0:
				shortest = append(shortest, c)
			case len(c.Text) < len(shortest[i].Text):
				shortest[i] = c
			}
		}
	}
	var texts []string
	for _, c := range shortest {
		texts = append(texts, c.Text)
	}
	return texts
}

func lexemes(lang *parser.Language, src string) (texts []string) {
	for t := lang.Tokenizer(src).SkipTrivia(); !t.Done(); t.Bump() {
		texts = append(texts, t.Peek().Text)
	}
	return texts
}

// shape returns a tree without its trivia and positions.
func shape(root red.Node) string {
	var out strings.Builder
	for c := root.Cursor(); c.Next(); {
		fmt.Fprintf(&out, "%d %s %q\n", c.Depth(), root.Description().KindName(c.Kind()), c.Green().Lexeme())
	}
	for _, d := range root.Diagnostics() {
		fmt.Fprintln(&out, d.Message)
	}
	return out.String()
}
