package parser

import (
	"iter"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Token is a token that a rule looks at before it is consumed.
type Token struct {
	Kind syntax.Kind

	node          *stored.Node // nil for an implied terminator
	index, offset int          // in the parser's tokens, and in the text
}

// Text returns the token's lexeme.
func (t Token) Text() string {
	if t.node == nil {
		return ""
	}
	return t.node.Lexeme()
}

// IsImplied reports whether the token is a terminator that is not in the text.
func (t Token) IsImplied() bool { return t.node == nil && t.Kind != syntax.EOF }

// StartsLine reports whether only trivia stands before the token on its line.
func (t Token) StartsLine() bool { return t.node != nil && (t.offset == 0 || t.node.StartsLine()) }

// Indent returns the number of spaces and tabs that start the token's line, or
// -1 if the token does not start it. It counts to 255.
func (t Token) Indent() int { return t.Columns(1) }

// Columns is Indent, but counts each tab as the given number of columns.
func (t Token) Columns(tab int) int {
	if !t.StartsLine() {
		return -1
	}
	return t.node.Indent(tab)
}

// Margin returns how many spaces start the line of a token that starts one, and whether anything
// else, such as a tab, follows them. A byte order mark does not count.
func (t Token) Margin() (spaces int, hasMore bool) {
	if t.node == nil {
		return 0, false
	}
	return t.node.SpacesBefore()
}

// Trailing returns the trivia that follows the token on its line.
func (t Token) Trailing() string {
	if t.node == nil {
		return ""
	}
	_, trailing := t.node.Edges()
	return t.node.Slice(syntax.Span{Start: t.node.Width() - trailing, End: t.node.Width()})
}

// Token returns the current token.
func (p *Parser) Token() Token {
	if p.atImplied || p.halted {
		return Token{Kind: p.kind}
	}
	return Token{p.kind, p.token(), p.next, p.offset}
}

// Ahead yields the tokens after the current one, up to and including EOF. The
// parser records how far a rule looks, so any distance is safe, though an edit
// within it reparses the rule. The loop must not consume anything.
func (p *Parser) Ahead() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		if p.kind == syntax.EOF {
			yield(p.Token())
			return
		}
		last, offset := p.token(), p.offset
		if p.atImplied && !yield(Token{last.Kind(), last, p.next, offset}) {
			return
		}
		c, open := &p.lang.config, p.open
		for i := p.next + 1; last.Kind() != syntax.EOF; i++ {
			token := p.peekAt(i)
			offset += last.Width()
			if c.Offside && p.lang.openers.Has(last.Kind()) {
				open++
			} else if c.Offside && p.lang.closers.Has(last.Kind()) {
				open--
			}
			if open <= 0 && c.implies(last.Kind(), token) && !yield(Token{Kind: c.Terminator}) {
				return
			}
			if !yield(Token{token.Kind(), token, i, offset}) {
				return
			}
			last = token
		}
	}
}

func (p *Parser) peekAt(i int) *stored.Node {
	if i == len(p.tokens) {
		p.tokens = p.reader.read(p.tokens)
	}
	position := p.dropped + i
	if p.lang.config.Rereads {
		position = p.reachOf(i)
	}
	p.furthest = max(p.furthest, position)
	return p.tokens[i]
}

// Peek returns the kind of the token that lies n ahead. Peek(0) is Kind, and
// past the end of the text it is EOF.
func (p *Parser) Peek(n int) syntax.Kind {
	kind := p.kind
	if n == 1 && p.next+1 < len(p.tokens) && p.lang.config.Rereads && !p.atImplied && kind != syntax.EOF {
		if next := p.tokens[p.next+1]; !endsLine(next) { // as nearly always
			p.furthest = max(p.furthest, reachAt(p.offset+p.token().Width(), next))
			return next.Kind()
		}
	}
	for i := 1; !p.atImplied; i++ {
		if i > n || kind == syntax.EOF {
			return kind
		}
		next := p.peekAt(p.next + i)
		if endsLine(next) && p.lang.config.TerminatorAfter.Has(kind) {
			break // a terminator may be implied, which counts as a token
		}
		kind = next.Kind()
	}
	return p.PeekToken(n).Kind
}

// PeekToken is Peek for the whole token.
func (p *Parser) PeekToken(n int) Token {
	switch {
	case n == 0:
		return p.Token()
	case n == 1 && p.lang.config.Terminator == syntax.None && p.kind != syntax.EOF:
		next := p.peekAt(p.next + 1)
		return Token{next.Kind(), next, p.next + 1, p.offset + p.token().Width()}
	}
	for token := range p.Ahead() {
		n--
		if n == 0 {
			return token
		}
	}
	return Token{Kind: syntax.EOF}
}
