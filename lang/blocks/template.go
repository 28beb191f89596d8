package blocks

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// The modes within a template. In the first three, the top frame of the stack
// has the template's style as its Number and its closing quote as its Text.
// Code outside any template leaves the stack alone.
const (
	inText          = "text"
	inInterpolation = "interpolation"
	inFormat        = "format" // after a colon in an interpolation, which is text again
	inBraces        = "braces" // nested in an interpolation
	inParens        = "parens" // nested in an interpolation, and square brackets too
)

// A style says how the text of a template is written.
type style int

const (
	escapes      style = 1 << iota // a backslash protects the next character
	doubledQuote                   // two quotes stand for one
	multiline

	// perBrace, times n, says that an interpolation opens with n braces and fewer are text.
	// Without it, one brace opens an interpolation and two stand for one.
	perBrace
)

func (s style) has(flag style) bool { return s&flag != 0 }

func (s style) braces() int { return int(s / perBrace) }

// enterTemplate is the action of a token that opens a template.
func enterTemplate(c *lexer.Cursor, s style, closer string) {
	c.Push(int(s), closer)
	c.Switch(inText)
}

// addTemplates adds the rules for templates that the given rule opens.
func addTemplates(spec *lexer.Spec, opener lexer.Rule) {
	text, code := []string{inText, inFormat}, []string{inInterpolation, inBraces, inParens}
	spec.Modes = append(spec.Modes, lexer.Mode{Name: inText, ByHand: true}, lexer.Mode{Name: inFormat})
	for _, name := range code {
		mode := lexer.Mode{Name: name, Include: []string{lexer.Main}, ByHand: name == inInterpolation}
		spec.Modes = append(spec.Modes, mode)
	}
	spec.Rules = slices.Concat([]lexer.Rule{
		{Kind: KindPunctuation, Modes: []string{inInterpolation}, Starts: ":", Match: anyByte, Switch: inFormat},
		{Kind: KindLParen, Modes: code, Literal: "(", Push: inParens},
		{Kind: KindLBracket, Modes: code, Literal: "[", Push: inParens},
		{Kind: KindRParen, Modes: []string{inParens}, Literal: ")", Pop: true},
		{Kind: KindRBracket, Modes: []string{inParens}, Literal: "]", Pop: true},
		{Kind: KindTemplateClose, Modes: []string{inInterpolation}, Starts: `"`, Match: closeFromInterpolation},
		{Kind: KindText, Modes: text, Starts: lexer.AnyByte, Match: templateText},
		{Kind: KindInterpolationOpen, Modes: text, Starts: "{", Match: openInterpolation},
		{Kind: KindTemplateClose, Modes: text, Starts: "\"\r\n", Match: closeTemplate},
		{Kind: KindLBrace, Modes: code, Literal: "{", Push: inBraces},
		{Kind: KindRBrace, Modes: slices.Concat(code, text[1:]), Starts: "}", Match: closeBrace},
	}, spec.Rules, []lexer.Rule{opener})
}

// templateText matches text up to an interpolation, the closing quote, or a line's
// end, so that a keystroke in a long template lexes one line.
func templateText(c *lexer.Cursor) bool {
	// Each frame is a bracket, so the parser has reported its limit long ago and
	// skips the rest. Taking that as text spares a frame for every few bytes.
	if c.Stack().Len() > 2*syntax.MaxDepth {
		c.EatUntil("")
		return c.Lexeme() != ""
	}
	top, format := c.Top(), c.Mode() == inFormat
	s, closer := style(top.Number), top.Text
	for more := true; more; {
		switch c.EatUntil("\\{}\"\r\n"); c.Peek(0) {
		case lexer.End:
			more = false
		case '\r', '\n':
			if more = false; s.has(multiline) {
				eatNewline(c)
			}
		case int(closer[0]):
			more = !format && s.has(doubledQuote) && c.Eat(closer+closer) || !c.At(closer) && c.EatWhile(closer[:1]) > 0
		case '\\':
			eatEscape(c, s)
		case '{':
			more = !format && eatLiteralBraces(c, s)
		case '}':
			more = !format && c.Eat("}")
		}
	}
	return c.Lexeme() != ""
}

func eatEscape(c *lexer.Cursor, s style) {
	switch c.Advance(1); {
	case !s.has(escapes) || c.At("{") || c.At("}"):
	case !eatNewline(c):
		c.Advance(1)
	}
}

// eatLiteralBraces advances over opening braces that are text, and reports false
// if an interpolation follows.
func eatLiteralBraces(c *lexer.Cursor, s style) bool {
	switch {
	case s.braces() == 0:
		return c.Eat("{{")
	case c.EatWhile("{") < s.braces():
		return true
	default:
		c.Advance(-s.braces())
		return false
	}
}

func openInterpolation(c *lexer.Cursor) bool {
	top := c.Top()
	eatBraces(c, "{")
	c.Push(top.Number, top.Text)
	c.Switch(inInterpolation)
	return true
}

// eatBraces advances over as many braces as delimit an interpolation, or as there are.
func eatBraces(c *lexer.Cursor, brace string) {
	n := max(style(c.Top().Number).braces(), 1)
	for n > 0 && c.Eat(brace) {
		n--
	}
}

// closeBrace closes a block or else the interpolation, and with it any unclosed
// parentheses.
func closeBrace(c *lexer.Cursor) bool {
	for c.Mode() == inParens {
		c.Pop()
	}
	if c.Mode() != inBraces {
		c.SetKind(KindInterpolationClose)
	}
	eatBraces(c, "}")
	return c.Pop()
}

// closeTemplate matches the closing quote, or the lack of one at a line's end.
func closeTemplate(c *lexer.Cursor) bool {
	if !c.Eat(c.Top().Text) {
		c.Fail(syntax.Span{}, "unterminated string")
	}
	for c.Mode() != inText {
		c.Pop()
	}
	return c.Pop()
}

// closeFromInterpolation ends a template of one line whose interpolation was left
// open. A quote there starts a string of its own only if that can end on the line.
func closeFromInterpolation(c *lexer.Cursor) bool {
	top := c.Top()
	if style(top.Number).has(multiline) || !c.Eat(top.Text) {
		return false
	}
	skipped := c.EatUntil(top.Text + "\r\n")
	if c.At(top.Text) || strings.HasSuffix(c.Lexeme(), `\`) {
		return false
	}
	c.Advance(-skipped - len(top.Text))
	return closeTemplate(c)
}
