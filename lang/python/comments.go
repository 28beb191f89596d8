package python

import (
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/red"
)

// A Doc is a doc string: a String, or a Concatenation of them. The zero value is for none.
type Doc struct{ red.Node }

// DocOf returns the doc string of a file, a function or a class, with or without its decorators.
func DocOf(n red.Node) Doc {
	if !Language.Description().SameKinds(n.Description()) {
		return Doc{}
	}
	if n.Kind() == KindDecorated {
		n = n.Slot(slotDecoratedDefinition)
	}
	first := n.Field("body").FirstChild()
	if n.Kind() != KindFile && n.Kind() != KindFunctionDef && n.Kind() != KindClassDef || first.Kind() != KindExprStmt {
		return Doc{}
	}
	value := withoutParens(first.Slot(slotExprStmtValue))
	if value.Kind() != KindString && value.Kind() != KindConcatenation {
		return Doc{}
	}
	for piece := range value.Elements() {
		if piece.Kind() != KindString {
			return Doc{}
		}
	}
	return Doc{value}
}

// Text returns the doc string as inspect.cleandoc does: with tabs expanded, and without its margin
// and the empty lines at its ends. It is "" where Constant gives an error.
func (d Doc) Text() string {
	value, _ := Constant(d.Node) // an error leaves no text
	text, _ := value.Text()
	lines := strings.Split(expandTabs(text), "\n")
	margin := len(text) * tabWidth
	for _, line := range lines[1:] {
		if content := strings.TrimLeft(line, " "); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	lines[0] = strings.TrimLeft(lines[0], " ")
	if margin < len(text)*tabWidth {
		for i := 1; i < len(lines); i++ {
			lines[i] = lines[i][min(margin, len(lines[i])):]
		}
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

const tabWidth = 8

func expandTabs(text string) string {
	var expanded strings.Builder
	column := 0
	for _, b := range []byte(text) {
		switch {
		case b == '\t':
			expanded.WriteString(strings.Repeat(" ", tabWidth-column%tabWidth))
			column = 0
			continue
		case b == '\n' || b == '\r':
			column = 0
		case utf8.RuneStart(b):
			column++
		}
		expanded.WriteByte(b)
	}
	return expanded.String()
}
