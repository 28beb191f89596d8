package assist

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file finds the nodes between angle brackets: an element with its tags, or type arguments.
// "<" and ">" are operators too, so a description cannot call them a pair.

// isTag reports whether n starts with a "<" of its own.
func isTag(n red.Node) bool {
	if len(n.Info().Slots) < 3 {
		return false
	}
	first := n.Description().Info(n.Green().At(0).Kind())
	return first.Text == "<" && !first.Role.Has(syntax.Open)
}

// isSign reports whether n is an operator or punctuation, and no bracket.
func isSign(n red.Node) bool {
	role := n.Info().Role
	return role.Has(syntax.Operator|syntax.Punctuation) && !role.Has(syntax.Open|syntax.Close|syntax.Keyword)
}

// delimitsTag reports whether a token is the "<", ">", "/" or "</" of a tag.
func delimitsTag(token red.Node) bool {
	return token.IsToken() && token.Span().Len() > 0 && strings.ContainsAny(token.Text()[:1], "</>") &&
		!token.Info().Role.Has(syntax.String) && isTag(token.Parent())
}

// endsTag reports whether a part of a tag is its last, and nothing is missing after it.
func endsTag(part red.Node) bool {
	return part.SlotIndex() == len(part.Parent().Info().Slots)-1 ||
		part.Info().Text == ">" && !part.NextSibling().Exists()
}

// tagPartner returns the ">" for a "<" or a "</", and the reverse, or the zero Node.
func tagPartner(token red.Node) red.Node {
	step, wanted := red.Node.NextSibling, ">"
	if token.Text() == ">" {
		step, wanted = red.Node.PrevSibling, "<"
	}
	for n := step(token); n.Exists(); n = step(n) {
		if delimitsTag(n) && strings.HasPrefix(n.Text(), wanted) {
			return n
		}
	}
	return red.Node{}
}

// tagCloser returns the "</" of an element, or else its last ">", or the zero Node.
func tagCloser(tag red.Node) red.Node {
	last := tag.LastChild()
	if !delimitsTag(last) || last.Text() != ">" {
		return red.Node{}
	}
	if open := tagPartner(last); open.SlotIndex() > 0 {
		return open
	}
	return last
}
