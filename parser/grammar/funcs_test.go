package grammar_test

// These are the functions that the grammars of the tests name. The test of
// generated code copies this file into that code's package.

import (
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func matchRaw(c *lexer.Cursor) bool { return c.Eat("~") && c.EatThrough("~") }

func noteOpen(c *lexer.Cursor) { c.Set(1) }

func rawValue(lexeme string) (lexer.Value, error) { //nolint:unparam // the type of a Value
	return lexer.StringValue(lexeme[1 : len(lexeme)-1]), nil
}

func checkInt(lexeme string) (syntax.Diagnostic, bool) {
	return syntax.Diagnostic{Span: syntax.Span{End: 1}, Message: "leading zero"}, len(lexeme) > 1 && lexeme[0] == '0'
}

// readCommand takes as many operands as its name has letters.
func readCommand(p *parser.Parser, parse func(rule string)) {
	letters := len(p.Token().Text())
	p.Bump()
	for i := range 2 {
		if i < letters {
			parse("Expr")
		} else {
			p.Absent()
		}
	}
}

func isCommand(p *parser.Parser) bool { return p.Token().Text()[0] == 'a' }

func checkSum(n *green.Node) string {
	if n.Width() > 8 {
		return "the sum is too long"
	}
	return ""
}
