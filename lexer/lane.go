package lexer

import (
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer/internal/byteset"
)

// A lane is the automaton laid out for speed, for one mode and one set of flags.
//
// A lexer's time goes to the branches that the processor guesses wrong, at the
// end of each token. A lane has none there. Where the automaton would stop, a
// lane goes straight on to the state for the first byte of the next token, and
// the loop counts the pieces by arithmetic. It leaves the lane only for a long
// run of bytes, and for whatever is not a plain token.
//
// The states of a lane are called slots. Several slots may stand for one state,
// and the states furthest from the start may have none. Spare slots follow the
// keywords letter by letter, which saves looking most words up.
type lane struct {
	next [256][slots]uint16 // by byte, then by slot

	// By slot:
	pieces [slots]Piece // of a plain token that ends there, but for its End
	fresh  [slots]uint8 // 1 if only the first byte of a token leads there
	nodes  [slots]*node
	runs   [slots]*byteset.Set // the bytes that stay in the state, if those leave the lane
	short  [slots]*byteset.Set // the same, if such a run tends to be short

	context *context
	flags   uint8
}

// slots makes a row of lane.next an odd number of cache lines, so that the rows
// spread over the processor's cache.
const slots = 352

const (
	leave = 0 // in lane.next: there is no slot to go on in
	begin = 1 // the slot before any token
)

// lane returns the lane for the current state, which is built on first use.
func (s *Scanner) lane() *lane {
	m := &s.lexer.modes[s.state.Mode]
	flags := s.state.Flags & s.lexer.usedFlags
	ln := m.lanes[flags].Load()
	if ln == nil {
		ln = s.lexer.newLane(m.contexts[flags&m.mask], flags)
		m.lanes[flags].Store(ln)
	}
	return ln
}

func (l *Lexer) newLane(ctx *context, flags uint8) *lane {
	b := laneBuilder{lane: &lane{context: ctx, flags: flags}, states: l.nodes}
	b.build(ctx.keywords.trie(0))
	if spare := slots - len(b.visits); len(ctx.keywords.rules) > 0 {
		b.build(ctx.keywords.trie(spare))
	}
	return b.lane
}

// isPlain reports whether a match of r is a piece with nothing more to it.
func (ln *lane) isPlain(r *rule) bool {
	return r.simple && r.Check == nil && ln.flags&r.keep|r.Set == ln.flags
}

// A visit is what a slot stands for.
type visit struct {
	state uint16
	fresh uint8
	stays uint8   // how many bytes in a row have stayed in the state
	word  *prefix // nil if the text so far starts no keyword
}

type laneBuilder struct {
	*lane
	states  []node
	visits  []visit // by slot
	numbers map[visit]uint16
	last    visit // a cache of one entry in front of numbers
	lastIs  uint16
}

func (b *laneBuilder) build(keywords *prefix) {
	*b.lane = lane{context: b.context, flags: b.flags}
	b.visits, b.numbers, b.last = []visit{leave: {}, begin: {}}, map[visit]uint16{}, visit{}
	for c, state := range b.context.first {
		if state != dead && state != decode {
			b.next[c][begin] = b.number(visit{state: state, fresh: 1, word: keywords.after(byte(c))})
		}
	}
	for i := begin + 1; i < len(b.visits); i++ {
		b.fill(i, b.visits[i])
	}
}

// number returns the slot of v, or leave if there is no room for it.
func (b *laneBuilder) number(v visit) uint16 {
	if v != b.last {
		if b.numbers[v] == leave && len(b.visits) < slots {
			b.numbers[v], b.visits = uint16(len(b.visits)), append(b.visits, v)
		}
		b.last, b.lastIs = v, b.numbers[v]
	}
	return b.lastIs
}

func (b *laneBuilder) fill(i int, v visit) {
	at := &b.states[v.state]
	b.nodes[i], b.fresh[i] = at, v.fresh
	r := at.winner
	if at.keywords {
		r = v.word.winner(r)
	}
	plain := r != nil && b.isPlain(r)
	if plain {
		b.pieces[i] = newPiece(0, r.Kind, r.flags)
	}
	patience, short := at.patience(v.state)
	for c, state := range at.next {
		switch {
		case state == dead && plain:
			b.next[c][i] = b.next[c][begin]
		case state == dead, state == decode:
		case state != v.state || v.word.spelling():
			b.next[c][i] = b.number(visit{state: state, word: v.word.after(byte(c))})
		case short && c == '\t': // tabs come a few at a time
			b.next[c][i] = b.number(visit{state: state, stays: v.stays, word: v.word})
		case v.stays < patience:
			b.next[c][i] = b.number(visit{state: state, stays: v.stays + 1, word: v.word})
		case b.runs[i] == nil:
			b.runs[i] = byteset.New(func(c byte) bool { return at.next[c] == state })
			if short {
				b.short[i] = b.runs[i]
			}
		}
	}
}

// patience returns for how many bytes a lane follows a state that loops, before
// it treats them as a run, and whether that run is likely to be short.
func (n *node) patience(self uint16) (bytes uint8, short bool) {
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
