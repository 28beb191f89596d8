package incremental

import "math/rand/v2"

// A markTree is a treap of marks in the order of their offsets. Each mark stores
// only its distance from its parent, so that shifting all marks past some offset
// changes one path. Its expected depth is O(log n), whatever is done to it.
type markTree struct {
	root   *Mark
	random rand.PCG
	steps  int // marks that were stepped on
}

// A placement is a mark's place in its tree.
type placement struct {
	parent   *Mark
	child    [2]*Mark // by side: offsets up to its own, and from its own on
	delta    int      // its offset less its parent's
	priority uint64   // no lower than its children's
	placed   uint64   // the clock when a user last placed it

	// Of the mark and all below it.
	size   int
	newest uint64 // the highest placed
}

const (
	lower = iota
	upper
)

func (m *Mark) offset() (offset int) {
	for ; m != nil; m = m.parent {
		offset += m.delta
	}
	return offset
}

func (m *Mark) side() int {
	if m.parent.child[lower] == m {
		return lower
	}
	return upper
}

func (m *Mark) sum() {
	m.size, m.newest = 1, m.placed
	for _, c := range m.child {
		if c != nil {
			m.size, m.newest = m.size+c.size, max(m.newest, c.newest)
		}
	}
}

// link returns the pointer that holds m.
func (t *markTree) link(m *Mark) **Mark {
	if m.parent == nil {
		return &t.root
	}
	return &m.parent.child[m.side()]
}

// raise rotates m above its parent.
func (t *markTree) raise(m *Mark) {
	parent, side, delta := m.parent, m.side(), m.delta
	inner := m.child[1-side]
	if inner != nil {
		inner.parent, inner.delta = parent, inner.delta+delta
	}
	*t.link(parent) = m
	m.parent, m.child[1-side], m.delta = parent.parent, parent, parent.delta+delta
	parent.parent, parent.child[side], parent.delta = m, inner, -delta
	parent.sum()
	m.sum()
}

func (t *markTree) sumUp(m *Mark) {
	for ; m != nil; m = m.parent {
		m.sum()
		t.steps++
	}
}

func (t *markTree) insert(m *Mark, offset int) {
	link := &t.root
	for *link != nil {
		m.parent = *link
		offset -= m.parent.delta
		if offset < 0 {
			link = &m.parent.child[lower]
		} else {
			link = &m.parent.child[upper]
		}
	}
	*link, m.delta, m.priority = m, offset, t.random.Uint64()
	for m.parent != nil && m.priority > m.parent.priority {
		t.raise(m)
	}
	t.sumUp(m)
}

// remove leaves m with no pointer to another mark.
func (t *markTree) remove(m *Mark) {
	for m.child != [2]*Mark{} {
		higher, other := m.child[lower], m.child[upper]
		if higher == nil || other != nil && other.priority > higher.priority {
			higher = other
		}
		t.raise(higher)
	}
	*t.link(m) = nil
	t.sumUp(m.parent)
	m.parent = nil
}

// shift moves the marks at or after an offset, which must keep them in order.
func (t *markTree) shift(from, by int) {
	offset, parentMoved := 0, false
	for m := t.root; m != nil; t.steps++ {
		offset += m.delta
		moves := offset >= from
		if parentMoved {
			m.delta -= by
		}
		parentMoved = moves
		if moves {
			m.delta += by
			m = m.child[lower]
		} else {
			m = m.child[upper]
		}
	}
}

// countAt returns the number of marks at an offset.
func (t *markTree) countAt(offset int) int { return t.countBefore(offset+1) - t.countBefore(offset) }

func (t *markTree) countBefore(offset int) (count int) {
	for m := t.root; m != nil; t.steps++ {
		offset -= m.delta
		if offset <= 0 {
			m = m.child[lower]
			continue
		}
		count += m.size
		m = m.child[upper]
		if m != nil {
			count -= m.size
		}
	}
	return count
}

// appendIn appends in order the marks from first to last, both included, that
// were placed after the given clock.
func (t *markTree) appendIn(found []markAt, first, last int, clock uint64) []markAt {
	var visit func(m *Mark, offset int)
	visit = func(m *Mark, offset int) {
		if m == nil || m.newest <= clock {
			return
		}
		t.steps++
		offset += m.delta
		if first <= offset {
			visit(m.child[lower], offset)
		}
		if first <= offset && offset <= last && m.placed > clock {
			found = append(found, markAt{m, offset})
		}
		if offset <= last {
			visit(m.child[upper], offset)
		}
	}
	if first <= last {
		visit(t.root, 0)
	}
	return found
}
