// Package hollytest checks holly's promises for any language: that a tree prints
// back its input, that an edit gives the tree of a fresh parse, that a comment
// may stand between any two tokens, and that deep nesting cannot overflow the
// stack.
//
// One call covers a language:
//
//	func TestPromises(t *testing.T) {
//		hollytest.Check(t, mylang.Language, sample1, sample2)
//	}
//
// [Format] and [FormatWithComments] do the same for a formatter.
//
// Every check is seeded, so a failure comes back on the next run, and its
// message holds the input that shows it.
package hollytest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
)

// Check runs [Lexer], [RoundTrip], [RandomEdits], [CommentInEveryGap] and
// [Nesting] on the samples, with few random steps. It also runs RoundTrip on
// prefixes of the samples. Samples should be small, and between them use all of
// the language, its comments too. Some may be broken.
func Check(t testing.TB, lang *parser.Language, samples ...string) {
	t.Helper()
	if len(samples) == 0 {
		t.Fatal("hollytest: no samples")
	}
	Lexer(t, lang.Lexer())
	var roots []red.Node
	for _, src := range samples {
		roots = append(roots, RoundTrip(t, lang, src))
	}
	comments := commentsOf(roots)
	for i, src := range samples {
		prefixes(t, lang, src)
		RandomEdits(t, lang, src, max(1000/len(samples), 50), uint64(i))
		for _, comment := range comments {
			if !roots[i].HasErrors() {
				CommentInEveryGap(t, lang, src, comment)
			}
		}
	}
	Nesting(t, lang, samples...)
}

const dumpExtension = ".dump"

// Golden checks each file that matches the glob against the dump of its tree,
// which stands beside it with ".dump" added to its name. With update, it writes
// the dumps instead. It returns the text of the files, to give to Check.
func Golden(t testing.TB, lang *parser.Language, glob string, update bool) (samples []string) {
	t.Helper()
	paths, err := filepath.Glob(glob)
	if err != nil {
		t.Fatalf("hollytest: %s: %v", glob, err)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) == dumpExtension })
	if len(paths) == 0 {
		t.Fatalf("hollytest: no file matches %s", glob)
	}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, string(src))
		got := RoundTrip(t, lang, string(src)).Dump()
		if update {
			if err := os.WriteFile(path+dumpExtension, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if want, err := os.ReadFile(path + dumpExtension); err != nil {
			t.Error(err)
		} else if got != string(want) {
			t.Errorf("%s: the tree is not that of its dump\n%s", path, difference(got, string(want)))
		}
	}
	return samples
}

func parse(t testing.TB, lang *parser.Language, src string) red.Node {
	t.Helper()
	root, err := lang.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// difference shows the first lines at which two dumps differ.
func difference(got, want string) string {
	g, w := strings.Split(got, "\n"), strings.Split(want, "\n")
	i := 0
	for i < min(len(g), len(w)) && g[i] == w[i] {
		i++
	}
	around := func(lines []string) string { return strings.Join(lines[max(i-2, 0):min(i+4, len(lines))], "\n") }
	return fmt.Sprintf("at line %d, got:\n%s\nwant:\n%s", i+1, around(g), around(w))
}

// quote shows a source in a message, without the middle if it is long.
func quote(src string) string {
	const most = 2000
	if len(src) <= most {
		return fmt.Sprintf("%q", src)
	}
	return fmt.Sprintf("%q … %q (%d bytes)", src[:most/2], src[len(src)-most/2:], len(src))
}
