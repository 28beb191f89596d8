package lexer

import (
	"fmt"

	"github.com/holly-syntax/holly/syntax"
)

// Near is how many bytes past its end a piece may have looked at without being
// Notable. The end of the text counts as one byte.
const Near = 2

// A Piece is a token or a piece of trivia. It starts where the one before it
// ended.
//
// It is one word, so that the lexer's and the parser's hot loops move it whole.
type Piece uint64

func newPiece(end int, kind syntax.Kind, flags PieceFlags) Piece {
	return Piece(end)<<32 | Piece(kind)<<16 | Piece(flags)
}

// End returns the offset just past the piece.
func (p Piece) End() int { return int(p >> 32) }

// Kind returns the piece's kind.
func (p Piece) Kind() syntax.Kind { return syntax.Kind(p >> 16) }

// Flags returns the facts about the piece.
func (p Piece) Flags() PieceFlags { return PieceFlags(p) }

// PieceFlags is a set of facts about a piece.
type PieceFlags uint8

const (
	// Trivia marks a piece that the parser skips. It is never empty.
	Trivia PieceFlags = 1 << iota

	// Notable marks a piece that changed the state, has a problem, or looked
	// at more than Near bytes past its end.
	Notable

	// Irregular marks a piece that the scanner's fast loop could not make alone,
	// such as one for which a matcher ran. Two runs of pieces with neither this
	// flag nor Notable are equal if their texts and their first states are.
	Irregular
)

// A Scanner lexes a text in batches. Each piece, with its problem and the state
// after it, is a function of the state before it and of the bytes from its
// start up to its reach.
//
// The zero value is ready for Init, and a Scanner can be used again.
type Scanner struct {
	lexer   *Lexer
	text    string
	atStart bool
	offset  int
	state   syntax.LexState

	// Of the last piece that was Notable:
	reach   int
	problem problem

	cursor   Cursor
	failures failureMemo
}

// Init starts scanning text from offset 0, in the initial state. The text may
// be a window into a file, and atStart says whether it starts where the file
// does: only there is a byte order mark one. Init panics if the text is longer
// than syntax.MaxSize.
func (s *Scanner) Init(l *Lexer, text string, atStart bool) {
	if len(text) > syntax.MaxSize {
		panic("lexer: " + syntax.ErrTooLarge.Error())
	}
	if s.cursor.lexer != nil || s.failures.visited != nil { // most texts need neither, and clearing them is slow
		s.cursor, s.failures = Cursor{}, failureMemo{}
	}
	s.lexer, s.text, s.offset, s.state, s.reach, s.problem = l, text, 0, syntax.LexState{}, 0, problem{}
	s.atStart, s.cursor.atStart, s.failures.until = atStart, atStart, -1
	if atStart && text != "" && text[0] >= bom[0] {
		s.failures.until = 0 // so that the first piece is not ordinary
	}
}

// Seek makes the next piece start at offset, in the given state. It panics if
// the offset is outside the text.
func (s *Scanner) Seek(offset int, state syntax.LexState) {
	if offset < 0 || offset > len(s.text) {
		panic(fmt.Sprintf("lexer: offset %d is outside a text of %d bytes", offset, len(s.text)))
	}
	s.offset, s.state = offset, state
}

// State returns the state after the last piece.
func (s *Scanner) State() syntax.LexState { return s.state }

// Reach returns the offset just past the furthest byte that the last piece
// looked at, which is the length of the text plus one if it saw the end. The
// piece must be Notable.
func (s *Scanner) Reach() int { return s.reach }

// Diagnostic returns what is wrong with the last piece, which must be Notable. It
// does not look for invalid UTF-8 inside a match.
func (s *Scanner) Diagnostic() (syntax.Diagnostic, bool) { return s.problem.diagnostic(s.text) }

// Scan fills the start of buf, which must not be empty, with the next pieces,
// and returns how many: at least one. It stops after a piece that is Notable or
// of kind syntax.EOF. At the end of the text it gives that piece for ever.
// The rest of buf may be overwritten.
func (s *Scanner) Scan(buf []Piece) int { return s.ScanUpTo(buf, len(s.text)) }

// ScanUpTo is Scan, but only for the first piece does it look at the text past an offset. It
// is for a caller that may throw the others away.
func (s *Scanner) ScanUpTo(buf []Piece, limit int) int {
	n := 0
	limit = min(limit, len(s.text))
	for n < len(buf) {
		var matched *rule
		var end int
		if s.ordinary() {
			n, matched, end = s.scanPlain(buf, n, limit)
			if n == len(buf) {
				break
			}
		}
		if matched == nil && n > 0 && limit < len(s.text) {
			break
		}
		var p Piece
		if matched != nil {
			s.reach = end + 1
			p = s.finish(matched, end)
		} else {
			p = s.next()
		}
		p |= Piece(Irregular)
		buf[n] = p
		n++
		if p.Flags()&Notable != 0 || p.Kind() == syntax.EOF {
			break
		}
	}
	return n
}

// ordinary reports whether the next piece is neither what may be a byte order mark, nor
// one that follows an empty token, nor one that the failureMemo has a record for.
func (s *Scanner) ordinary() bool {
	return s.offset > s.failures.until && s.state.Flags&^AllFlags == 0
}
