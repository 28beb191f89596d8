package ast

import (
	"iter"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A joiner puts nodes side by side, so that their text lexes to their tokens.
type joiner struct {
	lang  *parser.Language
	arena stored.Arena
	parts []*stored.Node

	// tail is the text so far from its last gap on, and last its last lexeme.
	tail, last string

	endsLine bool // the next part must start a line
}

func storedOf(n red.Node) *stored.Node { return (*stored.Node)(n.Green()) }

func rootOf(n *stored.Node, desc *syntax.Description) red.Node {
	return red.NewRoot((*green.Node)(n), desc)
}

func (j *joiner) node(kind syntax.Kind) red.Node {
	return rootOf(j.arena.Branch(stored.Branch{Kind: kind}, j.parts), j.lang.Description())
}

// add appends a part, after a space if spaced says so or the text needs one.
func (j *joiner) add(part red.Node, spaced bool) {
	if part.Exists() && !j.lang.Description().SameKinds(part.Description()) {
		j.parts = append(j.parts, j.arena.Note(stored.Note{Message: "a part is of another language than " + j.lang.Name()}))
	}
	if !part.Green().HasTokens() {
		j.parts = append(j.parts, storedOf(part))
		return
	}
	part = red.NewRoot(part.Green(), part.Description())
	first := part.FirstToken()
	leading := slices.DeleteFunc(j.commented(first.LeadingTrivia()), func(t red.Trivia) bool { return t.Kind == syntax.BOM })
	if j.endsLine {
		leading = j.onNewLine(leading)
	} else if len(leading) == 0 {
		if gap, ok := j.gap(first.Text(), spaced); ok {
			leading = []red.Trivia{gap}
		}
	} else if gap, ok := j.gap(leading[0].Text, false); ok {
		leading = slices.Insert(leading, 0, gap)
	}
	part = j.withTrivia(first, leading, slices.Collect(first.TrailingTrivia()))
	last := part.LastToken()
	part = j.withTrivia(last, slices.Collect(last.LeadingTrivia()), j.commented(last.TrailingTrivia()))
	j.parts = append(j.parts, storedOf(part))

	if len(leading) > 0 || !part.IsToken() {
		j.tail = ""
	}
	j.last = last.Text()
	j.tail += part.Slice(syntax.Span{Start: part.LastToken().Span().Start, End: part.FullSpan().End})
}

// commented returns the pieces if a comment is among them, and else none.
func (j *joiner) commented(trivia iter.Seq[red.Trivia]) []red.Trivia {
	for piece := range trivia {
		if j.lang.Description().Info(piece.Kind).Role.Has(syntax.Comment) {
			return slices.Collect(trivia)
		}
	}
	return nil
}

// gap returns the trivia that goes before the text next, if any does.
func (j *joiner) gap(next string, spaced bool) (red.Trivia, bool) {
	fuses := func(text string) bool { return j.lang.Lexer().Fuses(syntax.LexState{}, j.tail, text) }
	spaced = spaced || len(j.last) == 1 && strings.Contains(",:;", j.last)
	if j.tail == "" || !spaced && !fuses(next) {
		return red.Trivia{}, false
	}
	for _, text := range []string{" ", "\n"} {
		if t := j.lang.Tokenizer(text).Peek(); t.Trivia && !fuses(text) {
			return red.Trivia{Kind: t.Kind, Text: text}, true
		}
	}
	return red.Trivia{}, false
}

// withTrivia returns the root of a tree like that of token, in which token has
// the given trivia.
func (j *joiner) withTrivia(token red.Node, leading, trailing []red.Trivia) red.Node {
	made := stored.Token{Kind: token.Kind(), State: storedOf(token).State()}
	var text strings.Builder
	write := func(pieces []red.Trivia) int {
		start := text.Len()
		for _, piece := range pieces {
			text.WriteString(piece.Text)
			made.Trivia.Add(piece.Kind, len(piece.Text))
		}
		return text.Len() - start
	}
	made.Leading = write(leading)
	text.WriteString(token.Text())
	made.Trailing = write(trailing)
	if made.Text = text.String(); made.Text == token.FullText() {
		return token.Root()
	}
	for _, d := range token.Diagnostics() {
		d.Span = d.Span.Shift(made.Leading - token.Span().Start)
		made.Diagnostics = append(made.Diagnostics, d)
	}
	node, old := j.arena.Token(&made), token
	for parent := range token.Ancestors() {
		offset := old.FullSpan().Start - parent.FullSpan().Start
		node, old = j.withPart(storedOf(parent), offset, storedOf(old), node), parent
	}
	return rootOf(node, token.Description())
}

// withPart returns branch with another node in place of old, which starts at
// the given offset in it or in one of its chunks.
func (j *joiner) withPart(branch *stored.Node, offset int, old, node *stored.Node) *stored.Node {
	parts := make([]*stored.Node, branch.NumParts())
	for i := range parts {
		part := branch.Part(i)
		switch parts[i] = part; {
		case part == old && offset == 0:
			parts[i] = node
		case part != nil && part.IsChunk() && 0 <= offset && offset < part.Width():
			parts[i] = j.withPart(part, offset, old, node)
		}
		offset -= part.Width()
	}
	return j.arena.Branch(stored.Branch{Kind: branch.Kind()}, parts)
}
