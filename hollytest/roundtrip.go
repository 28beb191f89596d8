package hollytest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// RoundTrip parses src, checks that the tree prints it back and is well formed,
// and returns the tree. It suits any bytes, so it makes a good fuzz target.
func RoundTrip(t testing.TB, lang *parser.Language, src string) red.Node {
	t.Helper()
	root := parse(t, lang, src)
	if err := wellFormed(lang, root, src); err != nil {
		t.Fatalf("%s: %v\nsource: %s", lang.Name(), err, quote(src))
	}
	return root
}

// prefixes checks RoundTrip on src cut short at many places, as it is while
// someone types it.
func prefixes(t testing.TB, lang *parser.Language, src string) {
	t.Helper()
	for end := 0; end < len(src); end += 1 + len(src)/100 {
		RoundTrip(t, lang, src[:end])
	}
}

func wellFormed(lang *parser.Language, root red.Node, src string) error {
	if got := root.FullText(); got != src {
		return fmt.Errorf("the tree prints as %s", quote(got))
	}
	if last := root.LastToken(); last.Kind() != syntax.EOF {
		return fmt.Errorf("the last token is %v", last)
	}
	if !utf8.ValidString(src) && !root.HasErrors() {
		return errors.New("invalid UTF-8 has no diagnostic")
	}
	for _, d := range root.Diagnostics() {
		if d.Message == "" || d.Span.Len() < 0 || !root.FullSpan().Contains(d.Span) {
			return fmt.Errorf("bad diagnostic %w", d)
		}
	}
	return sameTokens(lang, root, src)
}

// sameTokens checks that the tree holds what the tokenizer yields, and that each
// piece of trivia belongs to the right token.
func sameTokens(lang *parser.Language, root red.Node, src string) error {
	tokens := lang.Tokenizer(src)
	for c := root.Cursor(); c.Next(); {
		if root.Description().Info(c.Kind()).Name == "" {
			return fmt.Errorf("kind %d has no name", c.Kind())
		}
		if !c.Green().IsToken() {
			continue
		}
		if lang.Config().Rereads && (*stored.Node)(c.Green()).IsRelabelled() {
			return nil // from here on, the tokenizer may be wrong
		}
		span, start, seen := c.Span(), c.FullSpan().Start, false
		lexeme := func() error {
			seen = true
			want, relabelled := tokens.Get(), (*stored.Node)(c.Green()).IsRelabelled()
			if want.Span() != span || want.Kind != c.Kind() && !relabelled {
				return fmt.Errorf("the tree has %v where the tokenizer has %q", c.Node(), want.Text)
			}
			return nil
		}
		for piece := range c.Green().Trivia() {
			offset := start + piece.Offset
			if offset >= span.End && !seen {
				if err := lexeme(); err != nil {
					return err
				}
			}
			if want := tokens.Get(); want.Offset != offset || want.Text != piece.Text || want.Kind != piece.Kind {
				return fmt.Errorf("the tree has trivia %q at %d where the tokenizer has %q", piece.Text, offset, want.Text)
			}
			breaks := strings.ContainsAny(piece.Text, "\r\n")
			if seen && breaks || !seen && !breaks && offset == start && start > 0 {
				return fmt.Errorf("trivia %q at %d belongs to the wrong token", piece.Text, offset)
			}
		}
		if !seen {
			if err := lexeme(); err != nil {
				return err
			}
		}
	}
	return nil
}
