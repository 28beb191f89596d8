package graphql

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// commentValue decodes a comment as the text after its "#".
func commentValue(lexeme string) (lexer.Value, error) { return lexer.StringValue(lexeme[1:]), nil }

// explainNumber names the commonest way for a number to be malformed.
func explainNumber(lexeme string) (syntax.Diagnostic, bool) {
	digits := strings.TrimPrefix(lexeme, "-")
	return syntax.Diagnostic{Span: syntax.Span{End: len(lexeme)}, Message: "malformed number: it cannot have a leading zero"},
		len(digits) > 1 && digits[0] == '0' && '0' <= digits[1] && digits[1] <= '9'
}
