package rewrite

import (
	"errors"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// Code is a piece of what goes into a tree. Where several are given, they follow each
// other.
type Code struct {
	text  string
	nodes []red.Node
	form  form
}

type form uint8

const (
	atMargin form = iota
	indented
	byBrackets
	copied
	kept
)

// Text returns code as it would stand at the left margin. Its lines take the indentation
// and line ends of the place that it goes to, and each tab that starts one becomes a
// level of the file's indentation. No token is changed, a raw string included.
func Text(text string) Code { return Code{text: text} }

// Nested is Text for code whose own indentation does not count, such as a value that a
// user typed. Each line gets a level for each bracket that is open there.
func Nested(text string) Code { return Code{text: text, form: byBrackets} }

// Verbatim returns code that is already indented for the place that it goes to. If it is inserted
// and starts with line breaks, those and its indentation part it from its neighbour.
func Verbatim(text string) Code { return Code{text: text, form: indented} }

// Node returns a copy of n, from any tree of the language, with the comments within it.
// It is indented anew, and must stay one node among the code around it.
func Node(n red.Node) Code { return Code{nodes: []red.Node{n}, form: copied} }

// Keep returns a part of the node that is replaced: one node in it, or siblings in a row
// such as a Capture. Unlike a copy, it brings along the other edits inside it.
func Keep(nodes ...red.Node) Code {
	if len(nodes) == 0 {
		return Code{}
	}
	return Code{nodes: nodes, form: kept}
}

func (c Code) isText() bool { return c.form != copied && c.form != kept }

// compile returns code as the engine takes it, for the place of the given old text.
func (b *Batch) compile(code []Code, replaced syntax.Span) (edit.Code, error) {
	c := edit.Code{Unparsed: true}
	for i := 0; i < len(code); i++ {
		if !code[i].isText() {
			if err := b.addNodes(&c, code[i], i+1, replaced); err != nil {
				return c, err
			}
			continue
		}
		var text strings.Builder // a token may lie across texts
		form := code[i].form
		for text.WriteString(code[i].text); i+1 < len(code) && code[i+1].isText(); i++ {
			text.WriteString(code[i+1].text)
		}
		if pieces := b.source.Lex(text.String(), form == byBrackets); form == indented {
			c.AddVerbatim(pieces)
		} else {
			c.Add(pieces...)
		}
	}
	if c.IsEmpty() {
		return c, errors.New("the new code is empty")
	}
	return c, nil
}

func (b *Batch) addNodes(c *edit.Code, code Code, number int, replaced syntax.Span) error {
	first, last := code.nodes[0], code.nodes[len(code.nodes)-1]
	if !first.Exists() || !last.Exists() || !first.Description().SameKinds(b.lang.Description()) {
		return errors.New("a node of the new code is absent, or of another language")
	}
	r := b.source.Range(first, last)
	switch {
	case code.form == kept && (!b.holds(first) || !b.holds(last) || !replaced.Contains(r.Span)):
		return errors.New("code to keep must lie in the node that is replaced")
	case !b.areInARow(code.nodes):
		return errors.New("the nodes to keep must follow each other")
	case r.Span.Len() <= 0:
		return errors.New("a node of the new code is empty")
	}
	if edit.KeyOf(r.First) == edit.KeyOf(r.Last) && !r.First.IsList() {
		c.OpenOperand(number, false)
		defer c.Close()
	}
	switch {
	case code.form == kept:
		c.AddOld(r, edit.Options{})
	case b.holds(r.First):
		c.AddCopy(b.source, r)
	default:
		c.AddCopy(edit.NewSource(b.lang, r.First.Root()), r)
	}
	return nil
}

// areInARow reports whether only separators lie between each node and the next.
func (b *Batch) areInARow(nodes []red.Node) bool {
	for i, n := range nodes[1:] {
		next := nodes[i].NextToken()
		for edit.IsSeparator(next) && next.Span().Start < n.Span().Start {
			next = next.NextToken()
		}
		if !b.holds(n) || !next.Is(n.FirstToken()) {
			return false
		}
	}
	return true
}

// Indentation returns the blanks that start the line on which n starts. Use it with LineEnd to build a
// token of several lines, such as a block string, since edits never indent the inside of a token.
func Indentation(n red.Node) string { return edit.LinesOf(n.Root()).IndentAt(n.Span().Start) }

// LineEnd returns the line break that is in use where n starts.
func LineEnd(n red.Node) string { return edit.LinesOf(n.Root()).LineEndAt(n.Span().Start) }
