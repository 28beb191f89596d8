package parser

import (
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// tabWidth is the distance between tab stops.
const tabWidth = 8

// An indentation is measured twice: with tab stops, and with each tab as one column. Where
// the two measures disagree about two lines, their order depends on the width of a tab.
type indentation struct{ columns, blanks int32 }

// The codes of a stored.Context's Layout. One below tabsCode is a margin of so many spaces.
const (
	tabsCode     = 96  // and one more for each tab
	unusualCode  = 127 // any other margin, under which nothing is reused
	bracketsCode = 128 // added within brackets, in a language with Config.Offside
)

func (in indentation) code() uint8 {
	switch {
	case in.columns == in.blanks && in.columns < tabsCode:
		return uint8(in.columns)
	case in.columns == tabWidth*in.blanks && in.blanks < unusualCode-tabsCode:
		return tabsCode + uint8(in.blanks)
	default:
		return unusualCode
	}
}

// indentationOfCode is the inverse of code, for any but unusualCode.
func indentationOfCode(code uint8) indentation {
	if tabs := int32(code) - tabsCode; tabs >= 0 {
		return indentation{tabWidth * tabs, tabs}
	}
	return indentation{int32(code), int32(code)}
}

// rounded returns a margin that has a code, and that code, for where it only guides recovery.
func (in indentation) rounded() (indentation, uint8) {
	if code := in.code(); code != unusualCode {
		return in, code
	}
	columns := min(in.columns, tabsCode-1)
	return indentation{columns, columns}, uint8(columns)
}

// layout returns all that a parse may read of the margin and the open brackets.
func (p *Parser) layout() uint8 {
	if p.open > 0 {
		return p.marginCode | bracketsCode
	}
	return p.marginCode
}

// setMargin returns the old margin.
func (p *Parser) setMargin(in indentation) (old indentation) {
	old, p.margin, p.marginCode = p.margin, in, in.code()
	return old
}

// startsLine reports whether the current token is the first of its line, or of the text.
func (p *Parser) startsLine() bool {
	token := p.token()
	return token.StartsLine() && (token.StartsWithLF() || !p.lang.config.continues(token)) || p.offset == 0
}

// isOutdented reports whether the current token starts a line no further in than the margin.
func (p *Parser) isOutdented() bool {
	return p.startsLine() && p.indentation().columns <= p.margin.columns
}

// indentation returns that of the current token, which must start a line.
func (p *Parser) indentation() indentation {
	if in, ok := plainIndentation(p.token()); ok {
		return in
	}
	return p.measure()
}

// plainIndentation reports true for most tokens that start a line, and for no other.
func plainIndentation(token *stored.Node) (in indentation, ok bool) {
	tabs, spaces, ok := token.Margin()
	return indentation{int32(tabWidth*tabs + spaces), int32(tabs + spaces)}, ok && token.StartsWithLF()
}

// A measuredToken is the last that took long to measure, as one after a comment does.
type measuredToken struct {
	token *stored.Node
	indentation
}

func (p *Parser) measure() indentation {
	if p.measured.token != p.token() {
		p.measured = measuredToken{p.token(), p.lang.config.indentationOf(p.token())}
	}
	return p.measured.indentation
}

// indentationOf measures any trivia. As in Python, a form feed starts the count anew, and a
// line that has only a continuation counts unless it is not indented.
func (c *Config) indentationOf(token *stored.Node) (in indentation) {
	line, _ := c.lineBefore(token)
	for _, b := range []byte(strings.TrimPrefix(line, syntax.ByteOrderMark)) {
		switch {
		case b == ' ':
			in = indentation{in.columns + 1, in.blanks + 1}
		case b == '\t':
			in = indentation{in.columns + tabWidth - in.columns%tabWidth, in.blanks + 1}
		case b == '\f':
			in = indentation{}
		case in.columns > 0 || c.Continuation == syntax.None:
			return in
		}
	}
	return in
}

// lineBefore returns the trivia before a token on its line, and reports whether a line break comes
// before that. One in a continuation does not count.
func (c *Config) lineBefore(token *stored.Node) (line string, isAfterBreak bool) {
	leading, _ := token.Edges()
	all := syntax.Span{End: leading}
	text := token.Slice(all)
	start := len(text)
	for start > 0 && text[start-1] != '\n' && text[start-1] != '\r' {
		start--
	}
	if c.Continuation != syntax.None && token.HasTrivia(new(syntax.SetOf(c.Continuation))) {
		start = 0
		for piece := range token.TriviaIn(all) {
			if i := strings.LastIndexAny(piece.Text, "\r\n"); i >= 0 && piece.Kind != c.Continuation {
				start = piece.Offset + i + 1
			}
		}
	}
	return text[start:], start > 0
}

// continues reports whether all line breaks before a token, which has some, are continuations.
func (c *Config) continues(token *stored.Node) bool {
	if c.Continuation == syntax.None || token.StartsWithLF() {
		return false
	}
	_, isAfterBreak := c.lineBefore(token)
	return !isAfterBreak
}
