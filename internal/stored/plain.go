package stored

import "github.com/holly-syntax/holly/syntax"

// A Shape is what a plain token is built from, besides its text. A token is plain if
// it has at most four short pieces of trivia, no diagnostic, no lexer stack and
// the least lookahead, as nearly all tokens do. A Shape is small enough to stay
// in registers, which a Token is not.
type Shape struct {
	head   uint64 // 16 bits each of kind, flags, edges and state, as in a Node
	trivia uint64 // as in a TriviaList
}

// ShapeIn returns the shape of a token that leaves the lexer in a state without
// a stack. It has no kind and no trivia yet.
func ShapeIn(state syntax.LexState) Shape {
	return Shape{head: uint64(isToken)<<16 | uint64(packState(state))<<48}
}

// WithTrivia adds a piece of trivia, and reports false if the token is then not
// plain.
func (s Shape) WithTrivia(kind syntax.Kind, width int) (Shape, bool) {
	return Shape{s.head, s.trivia<<16 | uint64(kind)<<8 | uint64(width)}, s.trivia>>48|uint64(int(kind)|width)>>8 == 0
}

// WithLexeme adds the kind and the widths of the trivia on either side, and
// reports false if the token is then not plain.
func (s Shape) WithLexeme(kind syntax.Kind, leading, trailing int) (Shape, bool) {
	return Shape{s.head | uint64(kind) | uint64(leading|trailing<<8)<<32, s.trivia}, (leading|trailing)>>8 == 0
}

// Shape returns the shape of t, and reports false if t is not plain.
func (t *Token) Shape() (Shape, bool) {
	s, ok := ShapeIn(t.State).WithLexeme(t.Kind, t.Leading, t.Trailing)
	s.trivia = t.Trivia.packed
	if t.Relabelled {
		s.head |= uint64(isRelabelled) << 16
	}
	return s, ok && s.trivia != allSpilled && len(t.Diagnostics) == 0 &&
		t.Lookahead <= minLookahead && t.State.Stack == noHeapData.stack
}

func (s Shape) token(text string) (t Token) {
	t.Set(s, text, syntax.Stack{})
	return t
}

// Set makes t the token of that shape and text, with the lexer's stack. It keeps t's storage.
func (t *Token) Set(s Shape, text string, stack syntax.Stack) {
	t.Kind, t.Relabelled = syntax.Kind(s.head), flags(s.head>>16)&isRelabelled != 0
	t.Text, t.Leading, t.Trailing = text, s.leading(), s.trailing()
	t.Trivia.packed, t.Lookahead, t.Diagnostics = s.trivia, 0, t.Diagnostics[:0]
	t.State = syntax.LexState{Mode: uint8(s.head >> 48), Flags: uint8(s.head >> 56), Stack: stack}
}

// Matches reports whether n is the node that s and text would build.
func (s Shape) Matches(n *Node, text string) bool {
	if n.flags&isRare != 0 {
		return s.matchesRare(n, text)
	}
	const identity = isToken | isLong | isRelabelled
	head := uint64(n.kind) | uint64(n.flags&identity)<<16 | uint64(n.count)<<32 | uint64(n.state)<<48
	return head == s.head && n.bits == s.trivia && n.packedText() == text
}

func (s Shape) matchesRare(n *Node, text string) bool {
	t := s.token(text)
	return t.Matches(n)
}

func (s Shape) leading() int  { return int(uint8(s.head >> 32)) }
func (s Shape) trailing() int { return int(uint8(s.head >> 40)) }

// isLedByLF reports whether the token's first byte is a line feed in its leading trivia.
func (s Shape) isLedByLF(text string) bool { return text != "" && text[0] == '\n' && s.leading() > 0 }

// Plain builds a plain token.
func (a *Arena) Plain(s Shape, text string) *Node {
	m := measure(text, s.leading())
	if m.wide || len(text) > maxUnindexed {
		t := s.token(text)
		return a.rareToken(&t)
	}
	n := a.nodeWithText(text)
	n.setPlain(s, len(text))
	if m.lines > 0 {
		n.setLines(m, text[:s.leading()])
	}
	a.check(n)
	return n
}

// Simple is Plain for a short text that Shape.Hash found to be simple, and so needs no measuring.
func (a *Arena) Simple(s Shape, text string) *Node {
	var n *Node
	if a.region != nil && a.region.Borrow(text) {
		n = (*Node)(a.region.Take(nodeSize))
		a.borrow(n, text)
	} else {
		n = a.nodeWithText(text)
	}
	n.setPlain(s, len(text))
	if s.isLedByLF(text) {
		n.lines, n.flags = 1, n.flags|startsLine|startsLF|afterTabs
		if s.leading() > 1 {
			n.flags = n.flags&^afterTabs | marginFlags(text[:s.leading()], 1)
		}
	}
	a.check(n)
	return n
}

func (n *Node) setPlain(s Shape, width int) {
	head := s.head | uint64(hasTokens)<<16
	if s.leading()+s.trailing() < width {
		head |= uint64(hasLexeme) << 16
	}
	n.bits, n.width = s.trivia, uint32(width)
	n.kind, n.flags, n.count, n.state = syntax.Kind(head), flags(head>>16), uint16(head>>32), uint16(head>>48)
}

func (n *Node) setLines(m measures, leading string) {
	n.lines = m.lines
	n.flags |= m.flags | marginFlags(leading, m.lines)
}
