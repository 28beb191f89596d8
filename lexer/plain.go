package lexer

import (
	"encoding/binary"
	"math/bits"

	"github.com/holly-syntax/holly/syntax"
)

// scanPlain stores pieces from buf[n] on, for as long as they are plain and end before limit,
// and returns the new n. If it stopped at the end of a match that needs more work,
// it also returns the rule and the end of that match.
func (s *Scanner) scanPlain(buf []Piece, n, limit int) (int, *rule, int) {
	text, ft := s.text[:limit], s.fastTable()
	for ft != nil && n < len(buf) && s.offset < len(text) {
		at := uint(ft.next[text[s.offset]][begin])
		if at == leave {
			break
		}
		first, i := n, s.offset+1
		for size := 1; size > 0; i += size {
			n, i, at = ft.step(buf, n, text, i, at)
			if ft.runs[at] == nil || n == len(buf) {
				break
			}
			size = ft.runs[at].Span(text[i:])
		}
		if n > first {
			s.offset = buf[n-1].End()
		}
		stop := ft.nodes[at]
		if n == len(buf) || i < len(s.text) && (i == limit || stop.next[text[i]] != dead) {
			break
		}
		if stop.winner == nil {
			// The match may end one byte back, as "key" does in "key: 1". The last step has stored that piece.
			if i-s.offset < 2 || ft.runs[at] != nil || buf[n].Kind() == syntax.None {
				break
			}
			s.offset = i - 1
			n++
			continue
		}
		r := ft.context.winner(stop, text[s.offset:i])
		if !ft.isPlain(r) {
			return n, r, i
		}
		buf[n], s.offset = newPiece(i, r.Kind, r.flags), i // a word that the table did not spell out
		n++
	}
	return n, nil, 0
}

// shortRun is the length up to which a run of spaces or digits is faster to
// follow byte by byte.
const shortRun = 48

// follow is the hot loop. At every byte it stores the piece that would end there,
// and keeps it only if that byte begins a token. Inlined, it runs out of registers.
//
//go:noinline
func (ft *fastTable) follow(buf []Piece, n int, text string, i int, at uint) (int, int, uint) {
	table, inner := ft.next, ft.inner
	_ = &table[0] // one test for nil, and none in the loop
	for uint(i) < uint(len(text)) && uint(n) < uint(len(buf)) && at < slots {
		next := uint(table[text[i]][at])
		if next == leave {
			break
		}
		buf[n] = ft.pieces[at] | newPiece(i, 0, 0)
		n += int((next - inner) >> (bits.UintSize - 1))
		i, at = i+1, next
	}
	return n, i, at
}

// step follows the table, and passes over short runs.
func (ft *fastTable) step(buf []Piece, n int, text string, i int, at uint) (int, int, uint) {
	for {
		n, i, at = ft.follow(buf, n, text, i, at)
		run := ft.short[at]
		if run == nil || n == len(buf) || len(text)-i < shortRun || !run.Has(text[i]) {
			return n, i, at
		}
		// An indentation repeats one byte, and this counts those with no branch.
		near := (*[shortRun]byte)([]byte(text[i : i+shortRun]))
		same := uint64(near[0]) * 0x0101010101010101
		size := uint(bits.TrailingZeros64(binary.LittleEndian.Uint64(near[:])^same) / 8)
		size += size / 8 * uint(bits.TrailingZeros64(binary.LittleEndian.Uint64(near[8:])^same)/8)
		for size < shortRun && run.Has(near[size]) {
			size++
		}
		i += int(size)
		if size == shortRun {
			return n, i, at
		}
	}
}
