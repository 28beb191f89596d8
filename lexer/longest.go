package lexer

// A failureMemo keeps lexing linear where the automaton runs far past a match and
// fails, again and again, as the rules `a` and `a*b` make it do on "aaaa…".
//
// Every memoInterval bytes, a run records its offset and state. If it then fails, so
// will any later run that has the same state at that offset, and at the same place.
// So the memo saves time and changes no result, the reach included.
type failureMemo struct {
	until   int              // nothing is recorded past this offset
	failed  map[runState]int // the reach of the run that recorded it
	sweep   int              // the size of failed at which to drop what lies behind
	visited []runState       // of the current run, since its last match
}

type runState struct {
	offset int32
	state  uint16
}

const memoInterval = 64

// longest runs the automaton from the current offset, and returns the longest
// match, if there is one.
func (s *Scanner) longest(ctx *context) (*rule, int) {
	l, text, m := s.lexer, s.text, &s.failures
	var best *node
	state, end, reach := ctx.start, s.offset, 0
	m.visited = m.visited[:0]
	for i := s.offset; ; {
		reach = max(reach, i+1)
		if i == len(text) {
			break
		}
		next, size := l.nodes[state].next[text[i]], 1
		if next == decode {
			r, width, looked := decodeRune(text, i)
			next, size, reach = l.tables.step(state, r), width, max(reach, looked)
		}
		if next == dead {
			break
		}
		state, i = next, i+size
		if at := &l.nodes[state]; at.winner != nil {
			best, end, m.visited = at, i, m.visited[:0]
		} else if i%memoInterval < size && i-end > memoInterval {
			here := runState{int32(i), state}
			if known, ok := m.failed[here]; ok {
				reach = max(reach, known)
				break
			}
			m.visited = append(m.visited, here)
		}
	}
	m.remember(s.offset, reach)
	s.reach = max(s.reach, reach)
	if best == nil {
		return nil, 0
	}
	return ctx.winner(best, text[s.offset:end]), end
}

// remember records the states of a run that began at start and has failed.
func (m *failureMemo) remember(start, reach int) {
	if len(m.visited) == 0 {
		return
	}
	if len(m.failed) >= m.sweep {
		ahead := map[runState]int{}
		for f, known := range m.failed {
			if int(f.offset) > start {
				ahead[f] = known
			}
		}
		m.failed, m.sweep = ahead, 2*len(ahead)+memoInterval
	}
	for _, f := range m.visited {
		m.failed[f] = reach
		m.until = max(m.until, int(f.offset))
	}
}
