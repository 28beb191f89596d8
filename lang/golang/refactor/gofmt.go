package refactor

import (
	"go/format"
	"iter"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// keepFormatted formats the new version of a file, if gofmt left the old one alone.
func keepFormatted(old, now red.Node) (red.Node, error) {
	before, after := old.FullText(), now.FullText()
	if isTooDeep(now) || isTooDeep(old) {
		return now, nil
	}
	if isFormatted(changedParagraphs(old, before, now, after)) || !isFormatted(before) {
		return now, nil
	}
	// Now and then gofmt changes what it has written, as where it drops parentheses.
	const passes = 3
	for range passes {
		formatted, err := format.Source([]byte(after))
		if err != nil || string(formatted) == after {
			break
		}
		after = string(formatted)
	}
	return golang.Language.Parse(after)
}

func isFormatted(src string) bool {
	formatted, err := format.Source([]byte(src))
	return err == nil && string(formatted) == src
}

// isTooDeep reports whether a tree has a chain so long that go/format, whose time is
// quadratic in that, would seem to hang.
func isTooDeep(root red.Node) bool {
	for c := root.Cursor(); c.Next(); {
		if c.Depth() > syntax.MaxDepth {
			return true
		}
		if c.Green().Width() < syntax.MaxDepth-c.Depth() {
			c.SkipChildren() // each level has a byte of its own
		}
	}
	return false
}

// changedParagraphs returns a file of only the paragraphs that are new. gofmt lays out each
// by itself, so this spares it most of a large file.
func changedParagraphs(old red.Node, before string, now red.Node, after string) string {
	known := map[string]bool{}
	for paragraph := range paragraphs(old, before) {
		known[paragraph] = true
	}
	var changed strings.Builder
	for paragraph := range paragraphs(now, after) {
		if known[paragraph] {
			continue
		}
		if changed.Len() == 0 && strings.HasPrefix(paragraph, blankLine) && !strings.HasPrefix(after, paragraph) {
			changed.WriteString("package p")
		}
		changed.WriteString(paragraph)
	}
	return strings.TrimSuffix(changed.String(), "\n") + "\n"
}

const blankLine = "\n\n"

// paragraphs cuts the text of a file at the blank lines between its declarations.
func paragraphs(root red.Node, text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for decl := range root.Field("decls").Elements() {
			if end := decl.FullSpan().Start; strings.HasPrefix(text[end:], blankLine) {
				if !yield(text[start:end]) {
					return
				}
				start = end
			}
		}
		yield(text[start:])
	}
}
