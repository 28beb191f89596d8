package lsp

import (
	"slices"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A probe tries words in the place of one, and sees what a reparse makes of them.
type probe struct {
	language *parser.Language
	root     red.Node
	word     syntax.Span
}

// with returns the token that a word becomes, or the zero Node if it is none of its own, as in a comment or a string.
func (p probe) with(word, follower string) red.Node {
	root, err := incremental.Reparse(p.language, p.root, syntax.Edit{Span: p.word, Text: word + " " + follower})
	if err != nil {
		return red.Node{}
	}
	if token := root.TokenAt(p.word.Start); token.Span() == (syntax.Span{End: len(word)}).Shift(p.word.Start) {
		return token
	}
	return red.Node{}
}

// shortened returns a probe of the text less the far elements of the lists around the word. They do not
// decide what the grammar takes there, and a word that does not fit may have all of them parsed again.
func (p probe) shortened() probe {
	const atEnds, nearWord = 2, 4 // children that stay
	var cuts []syntax.Edit
	short := p
	cut := func(from, to red.Node) {
		isSeparator := func(n red.Node) bool { return n.Kind() == n.Parent().Info().Separator }
		if isSeparator(from) != isSeparator(to) {
			to = to.PrevSibling()
		}
		span := syntax.Span{Start: from.FullSpan().Start, End: to.FullSpan().Start}
		if !from.Exists() || !to.Exists() || span.Len() <= 0 {
			return
		}
		cuts = append(cuts, syntax.Edit{Span: span})
		if span.End <= p.word.Start {
			short.word = short.word.Shift(-span.Len())
		}
	}
	token := p.root.TokenAt(p.word.Start)
	if p.word.Start <= token.Span().Start && token.PrevToken().Exists() {
		token = token.PrevToken() // the word may go on with the lists that end there
	}
	for n := token; n.Exists(); n = n.Parent() {
		if list := n.Parent(); list.IsList() {
			cut(step(list.FirstChild(), red.Node.NextSibling, atEnds), step(n, red.Node.PrevSibling, nearWord))
			cut(step(n, red.Node.NextSibling, nearWord+1), step(list.LastChild(), red.Node.PrevSibling, atEnds-1))
		}
	}
	var err error
	if short.root, err = incremental.Reparse(p.language, p.root, cuts...); err != nil {
		return p
	}
	return short
}

// step returns the node that is some steps away, or the zero Node.
func step(n red.Node, next func(red.Node) red.Node, count int) red.Node {
	for range count {
		n = next(n)
	}
	return n
}

// takes reports whether the grammar gets past a keyword. What follows may be missing.
func (p probe) takes(keyword syntax.Kind) bool {
	return slices.ContainsFunc(keywordFollowers, func(follower string) bool {
		token := p.with(p.language.Description().Info(keyword).Text, follower)
		return token.Kind() == keyword && isAccepted(token)
	})
}

// followerOf returns a text before which the grammar gets past a name, if there is one.
func (p probe) followerOf(name string) (string, bool) {
	for _, follower := range nameFollowers {
		if token := p.with(name, follower); token.Exists() && isAccepted(token) {
			return follower, true
		}
	}
	return "", false
}

var (
	// A keyword such as "let" or "async" is only a name if nothing follows.
	keywordFollowers = []string{"", "x", "x {}", "x:\n", "function", "def"}

	// A name alone may be no statement, and no tag.
	nameFollowers = []string{"", "()", "/>"}
)

func isAccepted(token red.Node) bool {
	if isSkipped(token) {
		return false
	}
	here := syntax.Span{Start: token.PrevToken().Span().End, End: token.Span().End}
	for d := range token.Root().DiagnosticsIn(here) {
		if here.Contains(d.Span) && d.Span.Start < here.End {
			return false
		}
	}
	return true
}

func isSkipped(token red.Node) bool { return token.Parent().Kind() == syntax.Skipped }
