package parser

import (
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// implies reports whether a terminator stands between two tokens.
func (c *Config) implies(last syntax.Kind, next *stored.Node) bool {
	return endsLine(next) && c.TerminatorAfter.Has(last) && (!c.TerminatorNeedsLF || followsLF(next)) &&
		(next.Kind() == syntax.EOF || !c.continues(next))
}

// endsLine reports whether a line ends before token.
func endsLine(token *stored.Node) bool { return token.StartsLine() || token.Kind() == syntax.EOF }

// followsLF reports whether a line feed leads token, or it ends the text.
func followsLF(token *stored.Node) bool {
	if token.StartsWithLF() {
		return true
	}
	leading, _ := token.Edges()
	for text := range token.Texts(syntax.Span{End: leading}) {
		if strings.Contains(text, "\n") {
			return true
		}
	}
	return token.Kind() == syntax.EOF
}
