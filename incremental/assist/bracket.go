package assist

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// maxSiblings bounds a search along a list, so that a very long line costs no more
// than a short one. The two halves of a parsed pair are only a few slots apart.
const maxSiblings = 1000

// MatchBracket returns the bracket that starts at offset, or else the one that
// ends there, and its partner. Either is the zero Node if there is none. The "<" and
// ">" of a tag or of type arguments count as brackets.
func MatchBracket(root red.Node, offset int) (bracket, partner red.Node) {
	for _, at := range []int{offset, offset - 1} {
		token := root.TokenAt(at)
		switch {
		case !token.Span().Contains(syntax.Span{Start: at, End: at + 1}):
		case token.Info().Role.Has(syntax.Open | syntax.Close):
			return token, partnerOf(token)
		case delimitsTag(token) && token.Text() != "/":
			return token, tagPartner(token)
		}
	}
	return red.Node{}, red.Node{}
}

func partnerOf(bracket red.Node) red.Node {
	step := red.Node.NextSibling
	if bracket.Info().Role.Has(syntax.Close) {
		step = red.Node.PrevSibling
	}
	depth := 1
	for n, left := step(bracket), maxSiblings; n.Exists() && left > 0; n, left = step(n), left-1 {
		switch n.Kind() {
		case bracket.Kind():
			depth++
		case bracket.Info().Pair:
			depth--
			if depth == 0 {
				return n
			}
		}
	}
	return red.Node{}
}
