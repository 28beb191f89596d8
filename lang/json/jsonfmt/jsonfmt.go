// Package jsonfmt formats JSON, JSONC and JSON5 in prettier's layout.
//
// Numbers, strings and keys keep their spelling. A trailing comma is never
// added, and one that is there stays while its list spans lines.
package jsonfmt

import (
	"path/filepath"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// New returns the formatter for json.Language, json.JSONC or json.JSON5.
func New(dialect *parser.Language) *format.Formatter {
	return &format.Formatter{Language: dialect, Layout: layout, Optional: syntax.SetOf(json.KindComma), SameValue: sameValue}
}

// sameValue lets a JSON5 string that goes on in the next line change its line ends.
func sameValue(kind syntax.Kind, before, after string) bool {
	return kind == json.KindString && toLF.Replace(before) == toLF.Replace(after)
}

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ForFile is like New, but knows the files that package managers rewrite, such
// as package.json. It lays those out as they do, with one value on each line.
func ForFile(dialect *parser.Language, path string) *format.Formatter {
	f := New(dialect)
	switch name := strings.ToLower(filepath.Base(path)); {
	case name == "package.json", name == "package-lock.json", name == "composer.json", strings.HasSuffix(name, ".importmap"):
		f.Layout = expanded
	}
	return f
}

func layout(b *format.Builder, n red.Node) format.Doc {
	switch n.Kind() {
	case json.KindMember:
		s := b.Slots(n)
		return b.Concat(b.Node(s[0]), b.Node(s[1]), format.Space, b.Node(s[2]))
	case json.KindObject, json.KindArray:
		s := b.Slots(n)
		open, list, end := s[0], s[1], s[2]
		switch {
		case !list.Green().HasTokens():
			return b.Concat(b.Node(open), b.Node(end))
		case n.Kind() == json.KindArray:
			return b.Enclose(open, format.SoftLine, elements(b, list), end)
		default:
			// An object stays open if its author began it on a new line.
			pad := format.Line
			if b.SpansLines(syntax.Span{Start: open.Span().End, End: list.Span().Start}) {
				pad = format.HardLine
			}
			return b.Enclose(open, pad, b.Join(list, b.Concat(format.Line, format.KeepBlank)), end)
		}
	}
	return b.Join(n, format.Nothing)
}

func expanded(b *format.Builder, n red.Node) format.Doc {
	if k := n.Kind(); (k == json.KindObject || k == json.KindArray) && n.Slot(1).Green().HasTokens() {
		return b.Enclose(n.Slot(0), format.HardLine, b.Join(n.Slot(1), format.HardLine), n.Slot(2))
	}
	return layout(b, n)
}

// elements fills lines with numbers, gives each row of a table its own line, and
// puts anything else on one line or on a line each.
func elements(b *format.Builder, list red.Node) format.Doc {
	count, kind := 0, syntax.None
	numbers, table := true, true
	for c := range list.Green().Children {
		child := c.Node
		numbers = numbers && (child == nil || !hasLineComment(child))
		if child == nil || child.Kind() == json.KindComma {
			continue
		}
		numbers = numbers && isNumeral(child)
		table = table && (count == 0 || child.Kind() == kind) && isRow(child)
		if count, kind = count+1, child.Kind(); !numbers && !table {
			break
		}
	}
	switch {
	case count > 1 && numbers:
		return b.Fill(list, b.Concat(format.Line, format.KeepBlank))
	case count > 1 && table:
		return b.Join(list, b.Concat(format.HardLine, format.KeepBlank))
	default:
		return b.Join(list, b.Concat(format.Line, format.KeepBlankIfBroken))
	}
}

// isNumeral reports whether n is a number other than Infinity and NaN.
func isNumeral(n *green.Node) bool {
	return n.Kind() == json.KindNumber && !strings.HasSuffix(n.Lexeme(), "Infinity") && !strings.HasSuffix(n.Lexeme(), "NaN")
}

// isRow reports whether n is an object or an array of two or more entries.
func isRow(n *green.Node) bool {
	list := n.At(1)
	return list != nil && list.NumChildren() > 2
}

// hasLineComment reports whether n is a token with a line comment after it on its line.
func hasLineComment(n *green.Node) bool {
	leading, trailing := n.Edges()
	if trailing < len("//") {
		return false
	}
	for piece := range n.Trivia() {
		switch {
		case piece.Offset <= leading:
		case piece.Kind == json.KindLineComment:
			return true
		case piece.Kind != json.KindBlockComment && strings.ContainsAny(piece.Text, "\u2028\u2029"):
			return false // these end a line of JSON5, though not a token's trivia
		}
	}
	return false
}
