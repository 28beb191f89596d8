package lexer

import (
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer/internal/byteset"
)

// A fastTable is the automaton laid out for speed, for one mode and one set of flags.
//
// A lexer's time goes to the branches that the processor guesses wrong, at the end of
// each token. The loop over a fastTable has none there. Where the automaton would stop,
// the table leads straight on to the state for the first byte of the next token, and
// the loop counts the pieces by arithmetic. It ends only for a long run of bytes, and
// for whatever is not a plain token.
//
// The states of the table are called slots. Several slots may stand for one state of
// the automaton, and the states furthest from the start may have none. Spare slots
// follow the keywords letter by letter, which saves looking most words up.
type fastTable struct {
	context *context            // the pointers come first, since the collector reads as far as the last
	next    *[256][slots]uint16 // by byte, then by slot
	flags   uint8
	inner   uint // only the first byte of a token leads to a slot below this one

	// By slot:
	nodes  [slots]*node
	runs   [slots]*byteset.Set // the bytes that stay in the state, if those end the loop
	short  [slots]*byteset.Set // the same, if such a run tends to be short
	pieces [slots]Piece        // of a plain token that ends there, but for its End
}

// slots makes a row of fastTable.next an odd number of cache lines, so that the rows
// spread over the processor's cache.
const slots = 608

const (
	leave = 0 // in fastTable.next: there is no slot to go on in
	begin = 1 // the slot before any token
)

// worthATable is how many bytes a lexer must have been given before it builds a fastTable. That takes
// about as long as to lex so many without one, and most of a run of a command on a tiny file.
var worthATable int64 = 16 << 10

// fastTable returns the table for the current state, or nil if that is not worth building yet.
func (s *Scanner) fastTable() *fastTable {
	m := &s.lexer.modes[s.state.Mode]
	flags := s.state.Flags & s.lexer.usedFlags
	ft := m.fastTables[flags].Load()
	const pieceBytes = 4
	if ft == nil && s.lexer.slowBytes.Add(pieceBytes)+int64(len(s.text)) >= worthATable {
		ft = s.lexer.newFastTable(m.contexts[flags&m.mask], flags)
		m.fastTables[flags].Store(ft)
	}
	return ft
}

func (l *Lexer) newFastTable(ctx *context, flags uint8) *fastTable {
	next := new([256][slots]uint16)
	b := fastTableBuilder{fastTable: &fastTable{context: ctx, next: next, flags: flags}, states: l.nodes}
	b.build(ctx.keywords.trie(0))
	if spare := slots - len(b.keys); len(ctx.keywords.rules) > 0 {
		clear(next[:])
		*b.fastTable = fastTable{context: ctx, next: next, flags: flags}
		b.build(ctx.keywords.trie(spare))
	}
	return b.fastTable
}

// isPlain reports whether a match of r is a piece with nothing more to it.
func (ft *fastTable) isPlain(r *rule) bool {
	return r.simple && r.Check == nil && ft.flags&r.keep|r.Set == ft.flags
}

// A slotKey is what a slot stands for.
type slotKey struct {
	state       uint16
	startsToken bool
	stays       uint8   // how many bytes in a row have stayed in the state
	word        *prefix // nil if the text so far starts no keyword
}

type fastTableBuilder struct {
	*fastTable
	states  []node
	keys    []slotKey // by slot
	numbers map[slotKey]uint16
	last    slotKey // a cache of one entry in front of numbers
	lastIs  uint16
}

func (b *fastTableBuilder) build(keywords *prefix) {
	b.keys, b.numbers, b.last = []slotKey{leave: {}, begin: {}}, map[slotKey]uint16{}, slotKey{}
	for c, state := range b.context.first {
		if state != dead && state != decode {
			b.next[c][begin] = b.number(slotKey{state: state, startsToken: true, word: keywords.after(byte(c))})
		}
	}
	b.inner = uint(len(b.keys))
	for i := begin + 1; i < len(b.keys); i++ {
		b.fill(i, b.keys[i])
	}
}

// number returns the slot of v, or leave if there is no room for it.
func (b *fastTableBuilder) number(v slotKey) uint16 {
	if v != b.last {
		if b.numbers[v] == leave && len(b.keys) < slots {
			b.numbers[v], b.keys = uint16(len(b.keys)), append(b.keys, v)
		}
		b.last, b.lastIs = v, b.numbers[v]
	}
	return b.lastIs
}

func (b *fastTableBuilder) fill(i int, v slotKey) {
	at := &b.states[v.state]
	b.nodes[i] = at
	r := at.winner
	if at.keywords {
		r = v.word.winner(r)
	}
	plain := r != nil && b.isPlain(r)
	if plain {
		b.pieces[i] = newPiece(0, r.Kind, r.flags)
	}
	threshold, short := at.runThreshold(v.state)
	for c, state := range at.next {
		switch {
		case state == dead && plain:
			b.next[c][i] = b.next[c][begin]
		case state == dead, state == decode:
		case state != v.state || v.word.spelling():
			b.next[c][i] = b.number(slotKey{state: state, word: v.word.after(byte(c))})
		case short && c == '\t': // tabs come a few at a time
			b.next[c][i] = b.number(slotKey{state: state, stays: v.stays, word: v.word})
		case v.stays < threshold:
			b.next[c][i] = b.number(slotKey{state: state, stays: v.stays + 1, word: v.word})
		case b.runs[i] == nil:
			b.runs[i] = byteset.New(func(c byte) bool { return at.next[c] == state })
			if short {
				b.short[i] = b.runs[i]
			}
		}
	}
}

// runThreshold returns for how many bytes the table follows a state that loops, before
// it treats them as a run, and whether that run is likely to be short.
func (n *node) runThreshold(self uint16) (bytes uint8, short bool) {
	letters := n.next['z'] == self || n.next['Z'] == self
	switch {
	case n.next[utf8.RuneSelf] == self, letters && n.next[' '] == self:
		return 0, false // a string or a comment
	case letters:
		return 16, false // a name
	default:
		return 1, true // spaces or digits
	}
}
