package lexer

import (
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

const bom = syntax.ByteOrderMark

// The two flags above AllFlags count the empty tokens at the current offset
// that did not shrink the stack. So no spec can give empty tokens for ever, and
// the limit is the same wherever lexing resumes.
const (
	oneEmpty = AllFlags + 1
	maxEmpty = ^AllFlags
)

// next scans any one piece.
func (s *Scanner) next() Piece {
	start := s.offset
	s.reach = start + 1
	if start == 0 && s.atStart {
		if p, ok := s.byteOrderMark(); ok {
			return p
		}
	}
	ctx := s.lexer.context(s.state)
	if ctx.matchers != nil {
		first := atEnd
		if start < len(s.text) {
			first = int(s.text[start])
		}
		for _, r := range ctx.matchers[first] {
			if p, ok := s.try(r); ok {
				return p
			}
		}
	}
	if start == len(s.text) {
		s.problem = problem{}
		return newPiece(start, syntax.EOF, 0)
	}
	if r, end := s.longest(ctx); r != nil {
		return s.finish(r, end)
	}
	_, size, reach := decodeRune(s.text, start)
	s.reach = max(s.reach, reach)
	p := s.finish(&s.lexer.unknown, start+size)
	s.problem = problem{fault: unexpected, span: syntax.Span{Start: start, End: start + size}}
	p |= Piece(Notable)
	return p
}

func (s *Scanner) byteOrderMark() (Piece, bool) {
	s.problem = problem{}
	switch {
	case strings.HasPrefix(s.text, bom):
		return s.emit(syntax.BOM, Trivia, len(bom), s.state), true
	case strings.HasPrefix(s.text, "\xFF\xFE"), strings.HasPrefix(s.text, "\xFE\xFF"):
		s.reach = len(s.text) + 1
		s.problem = problem{stated, syntax.Span{End: 2}, "the file is UTF-16, and holly reads UTF-8: save it as UTF-8"}
		return s.emit(syntax.Unknown, 0, len(s.text), s.state), true
	case s.text != "" && s.text[0] >= bom[0]:
		s.reach = min(len(bom), len(s.text)+1)
	}
	return 0, false
}

// finish returns the piece for a match that the automaton found.
func (s *Scanner) finish(r *rule, end int) Piece {
	if r.simple && (r.Check == nil || r.passes(s.text[s.offset:end])) {
		state := s.state
		state.Flags = state.Flags&r.keep | r.Set
		s.problem.fault = none
		return s.emit(r.Kind, r.flags, end, state)
	}
	c := s.open(r)
	c.end = end
	c.apply(r)
	return s.close(r)
}

func (r *rule) passes(lexeme string) bool {
	_, found := r.Check(lexeme)
	return !found
}

// try runs a matcher. What it looked at counts even if it passes.
func (s *Scanner) try(r *rule) (Piece, bool) {
	c := s.open(r)
	matched := r.Match == nil || r.Match(c)
	if matched {
		c.apply(r)
	}
	if matched && c.end == c.start {
		before, empties := s.state, s.state.Flags&^AllFlags
		before.Flags &= AllFlags
		shrinks := c.state.Stack.Len() < before.Stack.Len()
		popsNothing := r.Match == nil && r.Pop && before.Stack.Len() == 0
		changes := c.state != before && !popsNothing
		matched = !r.Trivia && (changes || r.once) && (shrinks || empties != maxEmpty)
		if r.once {
			empties = maxEmpty
		} else if !shrinks {
			empties += oneEmpty
		}
		c.state.Flags |= empties
	}
	if !matched {
		s.reach = c.reach
		return 0, false
	}
	return s.close(r), true
}

func (s *Scanner) open(r *rule) *Cursor {
	c := &s.cursor
	c.lexer, c.text, c.kind = s.lexer, s.text, r.Kind
	c.start, c.end, c.reach = s.offset, s.offset, s.reach
	c.state, c.touched, c.problem.fault = s.state, 0, none
	c.state.Flags &= AllFlags
	return c
}

func (s *Scanner) close(r *rule) Piece {
	c := &s.cursor
	s.reach, s.problem = c.reach, c.problem
	return s.emit(c.kind, r.flags, c.end, c.state)
}

// emit moves past a piece whose reach and problem are already recorded.
func (s *Scanner) emit(kind syntax.Kind, flags PieceFlags, end int, state syntax.LexState) Piece {
	s.reach = max(s.reach, end)
	if state != s.state || s.problem.fault != none || s.reach > end+Near {
		flags |= Notable
	}
	s.offset, s.state = end, state
	return newPiece(end, kind, flags)
}

// decodeRune returns the character at text[i], and the reach of finding it out:
// whether a byte is invalid can depend on the three after it.
func decodeRune(text string, i int) (r rune, size, reach int) {
	r, size = utf8.DecodeRuneInString(text[i:])
	reach = i + size
	for size == 1 && reach <= len(text) && !utf8.FullRuneInString(text[i:reach]) {
		reach++
	}
	return r, size, reach
}
