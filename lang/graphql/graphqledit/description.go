// Package graphqledit holds the edits that need to know GraphQL. All others are
// those of package rewrite.
package graphqledit

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

const (
	slot        = "description"
	tripleQuote = `"""`
)

// SetDescription adds to b the edit that gives a definition a description whose
// value is exactly text. It writes a block string for several lines, or in place
// of a block string, if one can hold the value, and otherwise a string in quotes.
func SetDescription(b *rewrite.Batch, definition red.Node, text string) error {
	switch {
	case !graphql.Language.Description().SameKinds(definition.Description()):
		return fmt.Errorf("%w: %s is not a node of a GraphQL tree", rewrite.ErrInvalid, definition.KindName())
	case definition.Description().SlotIndex(definition.Kind(), slot) < 0:
		return fmt.Errorf("%s cannot have a description", definition.KindName())
	case !utf8.ValidString(text):
		return errors.New("the description is not UTF-8")
	}
	old := definition.Field(slot)
	if value, ok := decode(old.Text()); ok && value == text {
		return nil
	}
	switch literal := spell(text, definition, old.Text()); {
	case old.Exists():
		b.Replace(old, rewrite.Text(literal))
	case definition.StartsLine():
		b.Insert(rewrite.Slot(definition, slot), rewrite.Text(literal+"\n"))
	default:
		b.Insert(rewrite.Slot(definition, slot), rewrite.Text(literal+" "))
	}
	return nil
}

// spell returns the literal for text that is most like the old one.
func spell(text string, definition red.Node, old string) string {
	var blocks []string
	wasBlock, body := strings.HasPrefix(old, tripleQuote), strings.ReplaceAll(text, tripleQuote, `\`+tripleQuote)
	if wasBlock && !strings.ContainsAny(old+text, "\r\n") {
		blocks = append(blocks, tripleQuote+body+tripleQuote)
	}
	if (wasBlock || strings.Contains(text, "\n")) && definition.StartsLine() {
		blocks = append(blocks, indentBlock(tripleQuote+"\n"+body+"\n"+tripleQuote, definition))
	}
	unprintable := strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
	for _, block := range blocks {
		if value, ok := decode(block); ok && value == text && !unprintable {
			return block
		}
	}
	return graphql.Quote(text)
}

// indentBlock gives a block string the indentation and line ends of a definition,
// which a batch does not do inside a token.
func indentBlock(block string, definition red.Node) string {
	indent := rewrite.Indentation(definition)
	lines := strings.Split(block, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, rewrite.LineEnd(definition))
}

// decode returns the value of a literal, if it is one string and no more.
func decode(literal string) (string, bool) {
	t := graphql.Language.Tokenizer(literal)
	if _, broken := t.Diagnostic(); broken || literal == "" || t.Peek().Text != literal {
		return "", false
	}
	value, _ := t.Value() // a value that failed has no text
	return value.Text()
}
