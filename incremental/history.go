package incremental

import (
	"container/list"
	"iter"
	"math"
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
)

// A Version names a state of a document's text. Versions count up from 1 in the
// order in which they are made, and none is used twice.
type Version int

// A history is a tree of states, each made from its parent by one step.
//
// The states are also listed by their last visit, the current one at the back.
// Every move follows an edge, so the states from any point of that list on are
// connected: the front one can always be dropped without cutting off another.
//
// A state keeps its tree, which shares nearly all with its neighbours'. A step that builds much,
// as each key does in a comment that is not closed, is heavy. So that such steps do not add up, each
// lets go of the trees that hold what the last one built. A move to such a state is a reparse.
type history struct {
	visits  list.List // of *state
	current *state
	newest  Version
	saved   Version
	limit   int

	heavy map[*state]bool // the states whose trees hold what a heavy step built

	// typing is the keystroke that made the current state, if the next one may
	// join it.
	typing keystroke
}

type state struct {
	version Version
	root    *stored.Node // nil if it was let go
	parent  *state
	step    []splice // from the parent, in the order made
	redo    *state   // the child that was visited last
	visit   *list.Element
}

func (h *history) start(root *stored.Node) {
	h.limit = math.MaxInt
	h.add(nil, root, parser.Work{})
	h.saved = h.newest
}

// add makes a child of the current state, with the tree that some work has made, and moves to it.
func (h *history) add(step []splice, root *stored.Node, work parser.Work) {
	h.newest++
	s := &state{version: h.newest, parent: h.current, step: step}
	s.visit = h.visits.PushBack(s)
	h.keep(s, root, work)
	h.enter(s)
	h.trim()
}

// amend makes the step to the current state longer. It has no children.
func (h *history) amend(more []splice, root *stored.Node, work parser.Work) {
	h.newest++
	h.current.version, h.current.step = h.newest, append(h.current.step, more...)
	h.keep(h.current, root, work)
}

// keep gives a state the tree that some work has made of the current state's.
func (h *history) keep(s *state, root *stored.Node, work parser.Work) {
	const heavyBytes, nodeBytes = 48 << 10, 64
	holdsHeavy := h.heavy[h.current]
	if work.Relexed+nodeBytes*work.Built > heavyBytes {
		for old := range h.heavy {
			old.root = nil
		}
		h.heavy, holdsHeavy = map[*state]bool{}, true
	}
	s.root = root
	if holdsHeavy {
		h.heavy[s] = true
	}
}

// enter moves to the parent or a child of the current state.
func (h *history) enter(s *state) {
	if s.parent != nil {
		s.parent.redo = s
	}
	h.current, h.typing = s, keystroke{}
	h.visits.MoveToBack(s.visit)
}

func (h *history) trim() {
	for h.visits.Len()-1 > h.limit {
		s := h.visits.Remove(h.visits.Front()).(*state)
		delete(h.heavy, s)
		switch {
		case s.parent == nil:
			s.redo.parent, s.redo.step = nil, nil
		case s.parent.redo == s:
			s.parent.redo = nil
		}
	}
}

func (h *history) states(yield func(*state) bool) {
	for e := h.visits.Back(); e != nil && yield(e.Value.(*state)); {
		e = e.Prev()
	}
}

// Undo goes back one step, and reports false if there is none.
func (d *Document) Undo() (Change, bool) { return d.moveTo(d.history.current.parent) }

// Redo makes the last undone step again, and reports false if there is none.
func (d *Document) Redo() (Change, bool) { return d.moveTo(d.history.current.redo) }

// Version returns the version of the current text, or inside a transaction that
// of the text before it.
func (d *Document) Version() Version { return d.history.current.version }

// Versions yields each version in the history with the one that it was made
// from, which for the oldest is 0. The current one is first, and the others
// follow by their last visit. An edit after an undo starts a branch, and the
// abandoned one stays here. The loop must not change the document.
func (d *Document) Versions() iter.Seq2[Version, Version] {
	return func(yield func(Version, Version) bool) {
		for s := range d.history.states {
			var parent Version
			if s.parent != nil {
				parent = s.parent.version
			}
			if !yield(s.version, parent) {
				return
			}
		}
	}
}

// Restore undoes and redoes its way to a version on any branch. It reports false
// if the history does not hold that version.
func (d *Document) Restore(v Version) (Change, bool) {
	for s := range d.history.states {
		if s.version == v {
			return d.moveTo(s)
		}
	}
	return d.moveTo(nil)
}

// moveTo moves up to the last ancestor that target shares, and down from there.
func (d *Document) moveTo(target *state) (Change, bool) {
	d.mustBeBetweenSteps()
	if target == nil {
		return Change{}, false
	}
	h, before := &d.history, d.root
	up, down := h.pathTo(target)
	var series []splice
	for _, s := range up {
		for _, made := range slices.Backward(s.step) {
			series = append(series, made.inverse())
		}
	}
	for _, s := range down {
		series = append(series, s.step...)
	}

	// The tree comes first, since a rule of the language may panic.
	edits, work := flatten(series), parser.Work{}
	if target.root != nil {
		d.setRoot(target.root)
	} else {
		if len(edits) > 0 {
			work = d.reparse(edits, func(int, string) {})
		}
		h.keep(target, d.root, work)
	}
	for _, s := range up {
		d.marks.replay(s.step, backward)
		h.enter(s.parent)
	}
	for _, s := range down {
		d.marks.replay(s.step, forward)
		h.enter(s)
	}
	return d.changeSince(before, edits, work), true
}

// pathTo returns the states whose steps are undone on the way to target, and those whose steps are then made again.
func (h *history) pathTo(target *state) (up, down []*state) {
	for at := h.current; at != target; {
		if at.version > target.version {
			up, at = append(up, at), at.parent
		} else {
			down, target = append(down, target), target.parent
		}
	}
	slices.Reverse(down)
	return up, down
}

func (d *Document) mustBeBetweenSteps() {
	if d.transactions > 0 {
		panic("incremental: the history cannot be used inside a transaction")
	}
}

// SetHistoryLimit keeps at most the given number of steps from now on, those of
// abandoned branches included. The versions that were visited longest ago go
// first, and their memory is freed. A new document has no limit.
func (d *Document) SetHistoryLimit(steps int) {
	d.history.limit = max(steps, 0)
	d.history.trim()
}

// SetSaved records that the current version is the one on disk, as the first is
// at Open. It panics inside a transaction.
func (d *Document) SetSaved() {
	d.mustBeBetweenSteps()
	d.history.saved = d.Version()
	d.EndTyping()
}

// Modified reports whether the current version is not the saved one.
func (d *Document) Modified() bool { return d.Version() != d.history.saved || len(d.pending) > 0 }
