package hollytest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Format formats src, and checks that it is not refused, that the result keeps
// every comment in order, that formatting it again changes nothing, and that
// the edits give the same text. It returns the result.
func Format(t testing.TB, f *format.Formatter, src string, o format.Options) string {
	t.Helper()
	fail := func(problem string, details ...string) {
		t.Helper()
		t.Fatalf("%s: with %+v, %s\nsource: %s\n%s", f.Language.Name(), o, problem, quote(src), strings.Join(details, "\n"))
	}
	root := parse(t, f.Language, src)
	once, err := f.Text(root, o)
	if err != nil {
		fail(err.Error())
	}
	result := parse(t, f.Language, once)
	if result.HasErrors() && !root.HasErrors() {
		fail("the result does not parse", quote(once))
	}
	if !slices.Equal(commentWords(root), commentWords(result)) {
		fail("the comments change", quote(once))
	}
	if twice, err := f.Text(result, o); err != nil {
		fail("the second time: "+err.Error(), quote(once))
	} else if twice != once {
		fail("formatting is not stable", difference(twice, once))
	}
	edits, err := f.Edits(root, o)
	if err != nil {
		fail(err.Error())
	}
	if edited, err := syntax.Apply(src, edits...); err != nil || edited != once {
		fail("the edits give another text", difference(edited, once))
	}
	return once
}

// FormatWithComments puts each comment into each gap of src in turn: at the end
// of a line, on a line of its own, and between two tokens on one line. It checks
// each text with [Format] at two widths, and checks that a comment which started
// or ended a line with nothing after it still does. Then it fills many gaps at
// once. Texts that no longer parse to the same tokens are skipped, and the test
// fails if every text for some comment is skipped. It returns how many texts it
// checked.
func FormatWithComments(t testing.TB, f *format.Formatter, src string, comments ...string) (checked int) {
	t.Helper()
	if len(comments) == 0 {
		t.Fatal("hollytest: no comments")
	}
	root := parse(t, f.Language, src)
	want, gaps := shape(root), []int{root.Span().Start}
	for token := range root.Tokens() {
		if token.Text() != "" {
			gaps = append(gaps, token.Span().End)
		}
	}
	// try formats src with the insertions, and calls verify on each result.
	try := func(edits []syntax.Edit, verify func(before red.Node, after string)) {
		t.Helper()
		text, err := syntax.Apply(src, edits...)
		if err != nil {
			t.Fatal(err)
		}
		if before := parse(t, f.Language, text); shape(before) == want {
			for _, width := range []int{80, 16} {
				verify(before, Format(t, f, text, format.Options{Width: width}))
			}
			checked++
		}
	}
	insert := func(at int, text string) syntax.Edit {
		return syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: text}
	}

	for _, comment := range comments {
		earlier := checked
		for _, at := range gaps {
			for _, text := range []string{" " + comment + "\n", "\n" + comment + "\n", " " + comment + " "} {
				try([]syntax.Edit{insert(at, text)}, func(before red.Node, after string) {
					t.Helper()
					if !keepsLines(before, parse(t, f.Language, after)) {
						t.Fatalf("%s: a comment leaves its line\nsource: %s\nresult: %s", f.Language.Name(), quote(before.FullText()), quote(after))
					}
				})
			}
		}
		if checked == earlier {
			t.Fatalf("%s: %q is no comment in any gap\nsource: %s", f.Language.Name(), comment, quote(src))
		}
	}

	random := rand.New(rand.NewPCG(uint64(len(src)), 0))
	spaces := []string{" ", " ", "\n", "\n", "\n\n"}
	for range len(comments) * 40 {
		var edits []syntax.Edit
		for at, n := random.IntN(len(gaps)), 2+random.IntN(4); n > 0; n-- {
			at = (at + random.IntN(2)) % len(gaps)
			comment := comments[random.IntN(len(comments))]
			edits = append(edits, insert(gaps[at], spaces[random.IntN(len(spaces))]+comment+spaces[random.IntN(len(spaces))]))
		}
		try(edits, func(red.Node, string) {})
	}
	return checked
}

// commentWords returns the comments of a tree, with each run of spaces as one.
func commentWords(root red.Node) (all []string) {
	for c := range root.Comments() {
		all = append(all, strings.Join(strings.Fields(c.Text), " "))
	}
	return all
}

// keepsLines reports whether each comment that ended a line still does, and
// each that had a line to itself still has.
func keepsLines(before, after red.Node) bool {
	was, now := commentPlaces(before), commentPlaces(after)
	for i := range was {
		if was[i].endsLine && (!now[i].endsLine || was[i].startsLine && !now[i].startsLine) {
			return false
		}
	}
	return true
}

type commentPlace struct{ startsLine, endsLine bool }

func commentPlaces(root red.Node) (places []commentPlace) {
	text := root.FullText()
	for c := range root.Comments() {
		before := strings.TrimRight(text[:c.Span.Start], " \t"+syntax.ByteOrderMark)
		after := strings.TrimLeft(text[c.Span.End:], " \t\r")
		places = append(places, commentPlace{before == "" || strings.HasSuffix(before, "\n"), after == "" || after[0] == '\n'})
	}
	return places
}
