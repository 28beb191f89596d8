package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// flatTokens parses src as a row of tokens, with the EOF token left out.
func flatTokens(t *testing.T, l *lexer.Lexer, src string) (all []red.Node) {
	t.Helper()
	config := plainLanguage(func(p *parser.Parser) {
		for !p.At(syntax.EOF) {
			p.Bump()
		}
	}).Config()
	config.Lexer = func() *lexer.Lexer { return l }
	root, err := parser.New(config).Parse(src)
	require.NoError(t, err)
	for token := range root.Tokens() {
		all = append(all, token)
	}
	return all[:len(all)-1]
}

// A fresh parse remembers tokens by their text, which here does not tell the kind.
func TestEqualTextsCanBeDifferentTokens(t *testing.T) {
	const unit = "a+a!a-a+"
	for why, rules := range map[string][]lexer.Rule{
		"a matcher looks past it": {
			{Kind: number, Starts: "a", Match: func(c *lexer.Cursor) bool { return c.Eat("a") && c.At("!") }},
			{Kind: name, Literal: "a"}, {Kind: plus, Pattern: `[-+!]`},
		},
		"the state differs": {
			{Kind: number, Literal: "a", If: 1}, {Kind: name, Literal: "a", Unless: 1},
			{Kind: plus, Literal: "+", Set: 1}, {Kind: plus, Pattern: `[-!]`, Clear: 1},
		},
	} {
		l, src := lexer.MustCompile(lexer.Spec{Rules: rules}), strings.Repeat(unit, 200)
		tokenizer := l.Tokenizer(src)
		for _, token := range flatTokens(t, l, src) {
			require.Equal(t, tokenizer.Get().Kind, token.Kind(), "%s, at %v", why, token.Span())
		}
		assert.True(t, tokenizer.Done())
	}
}

func TestIndentIsTheSameHoweverTheLineBegins(t *testing.T) {
	for _, before := range []string{"\n", "\n\n", "\r\n", "\r", " \n", "\n \n"} {
		for margin, columns := range map[string]int{"": 0, "\t\t": 8, "   ": 3, " \t": 5, "\t ": 5, strings.Repeat("\t", 20): 80} {
			src := "1" + before + margin + "2"
			_, err := plainLanguage(func(p *parser.Parser) {
				p.Bump()
				assert.Equal(t, fmt.Sprint(len(margin), columns), fmt.Sprint(p.Token().Indent(), p.Token().Columns(4)), "%q", src)
			}).Parse(src)
			require.NoError(t, err)
		}
	}
}
