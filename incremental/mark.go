package incremental

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// A Bias says which way a mark goes when text is inserted exactly at it, or when
// the text on both of its sides is replaced.
type Bias uint8

// The biases. A cursor is Right, so that it stays after what is typed.
const (
	Left  Bias = iota // before the new text
	Right             // after the new text

	// nodeStart is Right for the start of a Handle, but it also goes after the
	// new text when exactly its node is replaced.
	nodeStart
	numBiases
)

// A Mark is a place between two bytes that follows the edits of a document: a
// cursor, or one end of a selection or an annotation.
//
// A mark at either end of replaced text stays at that end, and one inside it goes
// by its bias. Undo and redo return a mark to where it last stood in that
// version, unless it has been moved since. The edits of one call act on marks
// from the last to the first.
//
// An edit costs O(log n) in the number of marks, and as much again for each mark
// inside the text that it replaces.
type Mark struct {
	doc  *Document // nil once removed
	bias Bias
	end  *Mark // for a nodeStart, the other end of its Handle
	placement
}

// Mark returns a new mark at offset, which is cut to the text. The document
// keeps it until it is removed.
func (d *Document) Mark(offset int, bias Bias) *Mark {
	m := &Mark{doc: d, bias: bias}
	m.place(offset)
	return m
}

func (m *Mark) tree() *markTree { return &m.doc.marks.trees[m.bias] }

func (m *Mark) place(offset int) {
	m.doc.marks.clock++
	m.placed = m.doc.marks.clock
	m.tree().insert(m, min(max(offset, 0), m.doc.root.Width()))
}

// Offset returns where the mark is now, or -1 once it is removed.
func (m *Mark) Offset() int {
	if m.doc == nil {
		return -1
	}
	return m.offset()
}

// Move puts the mark at offset, which is cut to the text. A removed mark stays
// removed.
func (m *Mark) Move(offset int) {
	if m.doc != nil {
		m.tree().remove(m)
		m.place(offset)
	}
}

// Remove takes the mark out of its document for good.
func (m *Mark) Remove() {
	if m.doc != nil {
		m.tree().remove(m)
		m.doc = nil
	}
}

// MarksIn yields the marks within span or at its ends, with their offsets, in
// order. It does not read the others.
func (d *Document) MarksIn(span syntax.Span) iter.Seq2[*Mark, int] {
	return func(yield func(*Mark, int) bool) {
		found := d.marks.trees[Left].appendIn(nil, span.Start, span.End, 0)
		found = d.marks.trees[Right].appendIn(found, span.Start, span.End, 0)
		slices.SortStableFunc(found, func(a, b markAt) int { return a.offset - b.offset })
		for _, s := range found {
			if !yield(s.mark, s.offset) {
				return
			}
		}
	}
}

// marks holds the marks of a document. A splice keeps those of one bias in
// order, so each bias has a tree.
type marks struct {
	trees [numBiases]markTree
	clock uint64 // counts the times that a user has placed a mark
}

// A markAt is a mark and an offset.
type markAt struct {
	mark   *Mark
	offset int
}

// A displacement holds what a splice did to marks that its inverse would not undo.
type displacement struct {
	clock     uint64   // it does not apply to marks that are placed later
	displaced []markAt // where they stood

	// A deletion brings the marks at its two ends together. Only the smaller
	// group is listed, and the other goes back in bulk: by its bias, or if
	// flipped against it. So a backspace lists none of the marks at the cursor.
	flipped [numBiases]bool
}

type direction bool

const (
	forward  direction = true
	backward direction = false
)

// replay moves the marks through a step.
func (ms *marks) replay(step []splice, dir direction) {
	if dir == forward {
		for i, s := range step {
			step[i] = ms.follow(s)
		}
		return
	}
	for i, s := range slices.Backward(step) {
		step[i] = ms.follow(s.inverse()).inverse()
	}
}

// follow moves the marks across s, and returns s with the displacement for undoing it.
func (ms *marks) follow(s splice) splice {
	var old displacement
	if s.displacement != nil {
		old = *s.displacement
	}
	next := displacement{clock: ms.clock}
	// The starts of handles go first, as they look at where their ends were.
	for _, bias := range [...]Bias{nodeStart, Left, Right} {
		if t := &ms.trees[bias]; t.root != nil {
			next.record(t, bias, s)
			t.move(bias, s, &old)
		}
	}
	for _, was := range old.displaced {
		if m := was.mark; m.doc != nil && m.placed <= old.clock {
			m.tree().remove(m)
			m.tree().insert(m, was.offset)
		}
	}
	s.displacement = nil
	if len(next.displaced) > 0 || next.flipped != [numBiases]bool{} {
		s.displacement = new(next)
	}
	return s
}

// record notes the marks of t that s is about to displace.
func (m *displacement) record(t *markTree, bias Bias, s splice) {
	m.displaced = t.appendInside(m.displaced, bias, s)
	if s.added != "" {
		return
	}
	with, against := s.at+len(s.removed), s.at
	if bias == Left {
		with, against = against, with
	}
	if t.countAt(against) > t.countAt(with) {
		m.flipped[bias], against = true, with
	}
	m.displaced = t.appendIn(m.displaced, against, against, 0)
}

// appendInside appends the marks that s takes away from their text.
func (t *markTree) appendInside(found []markAt, bias Bias, s splice) []markAt {
	if bias == nodeStart && s.removed != "" && s.added != "" {
		for _, start := range t.appendIn(nil, s.at, s.at, 0) {
			if start.mark.end.offset() == s.at+len(s.removed) {
				found = append(found, start)
			}
		}
	}
	return t.appendIn(found, s.at+1, s.at+len(s.removed)-1, 0)
}

// move takes the marks of t across s. Those that go by their bias are lifted out
// and put back, and the rest are shifted together.
func (t *markTree) move(bias Bias, s splice, old *displacement) {
	lifted, from := t.appendInside(nil, bias, s), s.at+len(s.removed)
	if s.removed == "" && (bias == Left) != old.flipped[bias] {
		from++
	}
	if old.flipped[bias] {
		lifted = t.appendIn(lifted, s.at, s.at, old.clock)
	}
	for _, l := range lifted {
		t.remove(l.mark)
	}
	t.shift(from, s.growth())
	to := s.at
	if bias != Left {
		to += len(s.added)
	}
	for _, l := range lifted {
		t.insert(l.mark, to)
	}
}
