package hollytest

import (
	"testing"

	"github.com/holly-syntax/holly/lexer"
)

// Lexer checks that every rule of a lexer can match. It also checks that, for all
// inputs, the lexer's tables find the longest match and choose the rule that its
// spec does.
func Lexer(t testing.TB, l *lexer.Lexer) {
	t.Helper()
	if err := lexer.Lint(l.Spec()).Err(); err != nil {
		t.Fatal(err)
	}
	_, certificate, err := lexer.Certify(l.Spec())
	if err == nil {
		err = lexer.Verify(l.Spec(), l.Tables(), certificate)
	}
	if err != nil {
		t.Fatal(err)
	}
}
