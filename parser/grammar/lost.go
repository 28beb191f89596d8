package grammar

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// lostSentences reports, for each part that wins a tie, a file which the rules allow and the
// parser rejects. Such files are tried as kinds alone, so modes and layout do not come into it.
func (c *compiled) lostSentences() (lost model.Mistakes) {
	decides := func(f model.GoFunc) bool { return f.Role == model.ParseFunc || f.Role == model.WhenFunc }
	if c.program == nil || c.Offside || slices.ContainsFunc(c.GoFuncs(), decides) {
		return nil
	}
	letterOf := func(kind syntax.Kind) string { return string('一' + rune(kind)) }
	config := link(c.program, Funcs{}, true)
	config.Description, config.Root = c.Description, c.Root().Kind
	config.Lexer = func() *lexer.Lexer {
		return lexer.MustCompile(lexer.Spec{Rules: model.Map(c.Tokens, func(t *model.Token) lexer.Rule {
			return lexer.Rule{Kind: t.Kind, Literal: letterOf(t.Kind)}
		})})
	}
	lang := parser.New(config)
	for d := range c.program.Doubts {
		if slices.ContainsFunc(lost, func(other syntax.Diagnostic) bool { return other.Span == d.Span }) {
			continue
		}
		if root, err := lang.Parse(strings.Join(model.Map(d.Tokens, letterOf), "")); err == nil && root.HasErrors() {
			lost.Addf(d.Span, "the rules allow `%s`, but this choice goes the wrong way there, and the parser rejects it: "+
				"mark an alternative @try, and put one that takes more text first", d.Text)
		}
	}
	return lost
}
