package lexer

import (
	"iter"

	"github.com/holly-syntax/holly/syntax"
)

// An Element is a token with its position and its problem.
type Element struct {
	Token

	// Position is where the token starts. Columns count code points, and a byte
	// order mark takes none.
	Position syntax.Position

	// Err is nil unless this is an error token or holds invalid UTF-8.
	Err *Error

	lexer *Lexer
}

// Value decodes the element. For an error token, the error is its Err.
func (e Element) Value() (Value, error) {
	if e.Err != nil {
		return Value{}, e.Err
	}
	return e.lexer.Value(e.Kind, e.Text)
}

// An Error is a mistake in the source.
type Error struct {
	Position syntax.Position // of the start of the span
	Span     syntax.Span
	Message  string
}

// Error returns "line:column: message".
func (e *Error) Error() string { return e.Position.String() + ": " + e.Message }

// Elements yields all tokens of src but the end, trivia included.
func (l *Lexer) Elements(src string) iter.Seq[Element] {
	return func(yield func(Element) bool) {
		var at lineCounter
		for t := l.Tokenizer(src); !t.Done(); t.Bump() {
			d, bad := t.Diagnostic()
			if !yield(at.element(l, t.Peek(), d, bad)) {
				return
			}
		}
	}
}

// Lex returns the tokens of src without trivia. At the first mistake it stops,
// and returns the tokens before it and an *Error.
func (l *Lexer) Lex(src string) ([]Element, error) {
	var elements []Element
	for e := range l.Elements(src) {
		if e.Err != nil {
			return elements, e.Err
		}
		if !e.Trivia {
			elements = append(elements, e)
		}
	}
	return elements, nil
}

// A lineCounter is a position that moves over text.
type lineCounter struct {
	syntax.Position
	afterCR bool
}

func (p *lineCounter) pass(text string) {
	for _, r := range text {
		switch {
		case r == '\n' && p.afterCR:
		case r == '\n', r == '\r':
			p.Line, p.Column = p.Line+1, 0
		default:
			p.Column++
		}
		p.afterCR = r == '\r'
	}
}

// element returns the element of the token that starts at p, and passes it.
func (p *lineCounter) element(l *Lexer, token Token, d syntax.Diagnostic, bad bool) Element {
	e := Element{Token: token, Position: p.Position, lexer: l}
	if bad {
		inside := *p
		inside.pass(token.Text[:d.Span.Start-token.Offset])
		e.Err = &Error{inside.Position, d.Span, d.Message}
	}
	if token.Kind != syntax.BOM {
		p.pass(token.Text)
	}
	return e
}
