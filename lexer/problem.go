package lexer

import (
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// A problem is a diagnostic whose message is put together only on demand.
type problem struct {
	fault   fault
	span    syntax.Span
	message string
}

type fault uint8

const (
	none       fault = iota
	stated           // the message says what
	unexpected       // the span is a character that no rule matches
	unopened         // the span is a match that pops an empty stack
)

func (p *problem) diagnostic(text string) (syntax.Diagnostic, bool) {
	d := syntax.Diagnostic{Span: p.span, Message: p.message}
	switch p.fault {
	case none:
		return syntax.Diagnostic{}, false
	case unexpected:
		lexeme := text[p.span.Start:p.span.End]
		if bad, ok := InvalidUTF8(lexeme); ok {
			d.Message = bad.Message
		} else if lexeme == "\x00" {
			d.Message = "unexpected character NUL: if the file is UTF-16, save it as UTF-8"
		} else {
			d.Message = fmt.Sprintf("unexpected character %q", lexeme)
		}
	case unopened:
		d.Message = "unexpected " + quote(text[p.span.Start:p.span.End]) + ": nothing is open for it to close"
	}
	return d, true
}

// diagnose returns all that can be wrong with a token: the scanner's problem, if
// that is the token's, or else invalid UTF-8.
func (s *Scanner) diagnose(token Token, isLast bool) (syntax.Diagnostic, bool) {
	if isLast && s.problem.fault != none {
		return s.Diagnostic()
	}
	d, ok := InvalidUTF8(token.Text)
	if ok {
		d.Span = d.Span.Shift(token.Offset)
	}
	return d, ok
}

// InvalidUTF8 returns the diagnostic for the first byte of text that is not
// valid UTF-8, if there is one.
func InvalidUTF8(text string) (syntax.Diagnostic, bool) {
	if utf8.ValidString(text) {
		return syntax.Diagnostic{}, false
	}
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			message := invalidMessages()[text[i]-utf8.RuneSelf]
			return syntax.Diagnostic{Span: syntax.Span{Start: i, End: i + 1}, Message: message}, true
		}
		i += size
	}
}

// invalidMessages holds the message for each byte that is not ASCII, since a file
// that is not text needs millions of them.
var invalidMessages = sync.OnceValue(func() []string {
	messages := make([]string, 256-utf8.RuneSelf)
	for i := range messages {
		messages[i] = fmt.Sprintf("invalid UTF-8 (byte 0x%02X): save the file as UTF-8", utf8.RuneSelf+i)
	}
	return messages
})
