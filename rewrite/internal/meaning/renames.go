package meaning

import (
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// Renames holds the old declarations whose token is a match, each with the word that is to take its
// place. It has those of refused matches too, since their uses must then stay as well.
type Renames map[*scope.Declaration]string

// Note takes in a match, and the word that is all of its template or else "".
func (r Renames) Note(old *scope.File, match syntax.Span, word string) {
	if word == "" {
		return
	}
	d := old.At(match.Start).Declaration
	if d != nil && !d.Implicit && d.Token.Span() == match && d.Token.Text() != word {
		r[d] = word
	}
}

// A renamedToken is one that a match has given the same new name as is meant for its declaration.
type renamedToken struct {
	match    *Match
	old, now scope.Name
}

// checkRenames makes the matches that rename one variable stand or fall together. Each of its tokens
// must mean the renamed declaration, and that must not become one with another.
func (c *checker) checkRenames(spans []syntax.Span) {
	tokens := c.renamedTokens(spans)
	become := map[*scope.Declaration]*scope.Declaration{}
	for _, t := range tokens {
		if t.old.Token.Is(t.old.Declaration.Token) {
			become[t.old.Declaration] = t.now.Declaration
			if why := c.Old.SpelledUse(t.old.Declaration); why != "" {
				c.blame(refusal("%s cannot be renamed: %s", t.old.Token.Text(), why), t.match)
			}
		}
	}
	for _, t := range tokens {
		was, is, from, to := t.old.Declaration, become[t.old.Declaration], t.old.Token.Text(), t.now.Token.Text()
		switch {
		case is == nil:
			c.blame(refusal("%s keeps its name where it is declared", from), t.match)
		case t.now.Declaration != is:
			why := refusal("%s cannot become %s, which means something else at one of its uses", from, to)
			c.blame(why, t.match)
			c.blame(why, c.at(placeOf(was)))
		case is.Merged && c.formerOf(is) != nil && c.Renames[c.formerOf(is)] == "":
			c.blame(refusal("%s and %s would become one variable", from, to), t.match)
		}
	}
}

func (c *checker) renamedTokens(spans []syntax.Span) (tokens []renamedToken) {
	if len(c.Renames) == 0 {
		return nil
	}
	for now := range c.New.Around(spans...) {
		m := c.templateOf(offsetOf(now))
		if m == nil {
			continue
		}
		old := c.Old.At(m.Span.Start)
		if old.Meaning == scope.Declared && old.Token.Span() == m.Span && old.Namespace == now.Namespace &&
			c.Renames[old.Declaration] == now.Token.Text() {
			tokens = append(tokens, renamedToken{m, old, now})
		}
	}
	return tokens
}
