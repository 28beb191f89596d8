package ast

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// isBlock reports whether a kind is a list of statements that only their indentation holds together.
func (j *joiner) isBlock(kind syntax.Kind) bool {
	const both = syntax.List | syntax.Statement
	return j.lang.Description().Info(kind).Role&both == both && j.lang.Config().Offside
}

// takesLines reports whether n ends in a block or a decorator, which nothing may follow on its line.
func (j *joiner) takesLines(n red.Node) bool {
	decorator := j.lang.Config().Edits.Decorator
	for ; n.Exists(); n = n.LastChild() {
		if j.isBlock(n.Kind()) || n.Kind() == decorator {
			return true
		}
	}
	return false
}

// addInLines is add for a language in which indentation may matter. Every node that is made
// stands at the left margin, and a block is indented when it joins the line that it is under.
func (j *joiner) addInLines(part red.Node, spaced, isStatement bool) {
	config := j.lang.Config()
	if !config.Offside || !part.Green().HasTokens() || !j.lang.Description().SameKinds(part.Description()) {
		j.add(part, spaced)
		return
	}
	takesLines := j.takesLines(part)
	isIndented := takesLines && part.IsList() && j.last == ":"
	if margin := marginOf(part); margin != "" {
		part = rootOf(j.shifted(storedOf(part), margin, ""), part.Description())
	}
	j.endsLine = j.endsLine || isIndented
	j.add(part, spaced)
	if last := len(j.parts) - 1; isIndented {
		j.parts[last] = j.shifted(j.parts[last], "", cmp.Or(config.Edits.Indent, "\t"))
	}
	j.endsLine = takesLines || isStatement
}

// marginOf returns the indentation of the line on which a node of several lines starts.
func marginOf(n red.Node) string {
	if n.Green().LineBreaks() == 0 {
		return ""
	}
	line := n.Line(n.Root().Position(n.Span().Start, syntax.UTF8).Line)
	return layout.Indentation(n.Root().Slice(line))
}

// onNewLine returns leading trivia that starts with a line break.
func (j *joiner) onNewLine(leading []red.Trivia) []red.Trivia {
	for len(leading) > 0 && strings.TrimSpace(leading[0].Text) == "" {
		leading = leading[1:]
	}
	return slices.Insert(leading, 0, red.Trivia{Kind: j.lang.Tokenizer("\n").Peek().Kind, Text: "\n"})
}

// shifted returns n with other indentation on the lines that start between its tokens.
func (j *joiner) shifted(n *stored.Node, from, to string) *stored.Node {
	if n == nil || n.IsNote() || n.LineBreaks() == 0 {
		return n
	}
	if !n.IsToken() {
		parts := make([]*stored.Node, n.NumParts())
		for i := range parts {
			parts[i] = j.shifted(n.Part(i), from, to)
		}
		return j.arena.Branch(stored.Branch{Kind: n.Kind()}, parts)
	}
	token := rootOf(n, j.lang.Description())
	leading := slices.Collect(token.LeadingTrivia())
	for i, piece := range leading {
		if isEmptyLine := i+1 < len(leading) && layout.IndexBreak(leading[i+1].Text) == 0; !isEmptyLine {
			leading[i].Text = strings.Replace(piece.Text, "\n"+from, "\n"+to, 1)
		}
	}
	return storedOf(j.withTrivia(token, leading, slices.Collect(token.TrailingTrivia())))
}
