package parser

import (
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// SharesLine reports whether the token n ahead starts on the line where the one before it
// ends. The current token is 0 ahead.
func (p *Parser) SharesLine(n int) bool {
	t := p.PeekToken(n)
	if t.node == nil || t.StartsLine() {
		return false
	}
	if !p.lang.config.UnicodeLines || t.node.Len(syntax.UTF32) == t.node.Width() {
		return true
	}
	leading, _ := t.node.Edges()
	return !strings.ContainsAny(t.node.Slice(syntax.Span{End: leading}), unicodeBreaks)
}

const unicodeBreaks = "\u2028\u2029"

// ExpectSameLine reports a mistake if the current token starts a line. It fills no slot.
func (p *Parser) ExpectSameLine() {
	if !p.SharesLine(0) {
		p.Error("a line break is not allowed before " + p.found())
	}
}

// Touches reports whether no trivia stands between the token n ahead and the one before it.
func (p *Parser) Touches(n int) bool {
	t := p.PeekToken(n)
	if t.node == nil {
		return false
	}
	if !p.lang.looksBack.Load() {
		p.lang.looksBack.Store(true)
	}
	leading, _ := t.node.Edges()
	return leading == 0 && endsInLexeme(p.tokens[t.index-1])
}

// endsInLexeme reports whether the last byte of a node's last token is no trivia.
func endsInLexeme(n *stored.Node) bool {
	n = n.LastToken()
	if n == nil || n.Lexeme() == "" {
		return false
	}
	_, trailing := n.Edges()
	return trailing == 0
}

// ExpectOrLineEnd is Expect for a terminator that may be left out at the end of a line and
// before a closing bracket. Its slot then stays empty.
func (p *Parser) ExpectOrLineEnd(kind syntax.Kind) {
	if p.kind != kind && (p.kind == syntax.EOF || p.lang.closers.Has(p.kind) || !p.SharesLine(0)) {
		p.Absent()
		return
	}
	p.Expect(kind)
}
