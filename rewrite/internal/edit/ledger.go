package edit

import (
	"slices"
	"sort"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A ledger keeps account of the old comments and diagnostics while a text is written.
type ledger struct {
	replaced []Piece        // the comments that are not in their old place, in order
	kept     map[int32]bool // by old offset: those that were written, in that place or another
	offered  map[string]int // new comments, which may stand for replaced ones
	faults   []fault
	scratch  walker

	diagnostics []syntax.Diagnostic
	known       map[diagnosticKey]bool // those at their new offsets
}

type diagnosticKey struct {
	offset  int
	message string
}

func newLedger(root red.Node) ledger {
	return ledger{
		kept: map[int32]bool{}, offered: map[string]int{}, diagnostics: root.Diagnostics(), known: map[diagnosticKey]bool{},
	}
}

// noteDiagnostics notes where the old text from start to end went. A diagnostic about
// something missing stands on the next token and names it, so if that token changes,
// it counts as new.
func (l *ledger) noteDiagnostics(start, end, now int32) {
	all := l.diagnostics
	i := sort.Search(len(all), func(i int) bool { return all[i].Span.Start >= int(start) })
	for ; i < len(all) && all[i].Span.Start < int(end); i++ {
		l.known[diagnosticKey{all[i].Span.Start + int(now-start), all[i].Message}] = true
	}
}

// noteComment notes that an edit writes a comment, in code that another may repeat.
func (l *ledger) noteComment(p *Piece, edit, repeater int32) {
	switch {
	case p.start == isNew:
		l.offered[p.Text]++
	case !l.kept[p.start]:
		l.kept[p.start] = true
	case repeater >= 0:
		l.faults = append(l.faults, fault{repeater, newRefusal(ErrInvalid, "it would copy a comment")})
	default:
		l.faults = append(l.faults, fault{edit, newRefusal(ErrInvalid, "it would copy a comment")})
	}
}

// noteReplaced notes the comments of a subtree that does not stay in its place.
func (l *ledger) noteReplaced(s *Source, n NodeKey) {
	w := &l.scratch
	var pieces []Piece
	for {
		switch {
		case n.node == nil:
			w.leave()
		case !n.node.IsToken():
			w.enter(n)
		case n.node.Width() > len(n.node.Lexeme()):
			pieces = s.appendTriviaIn(pieces[:0], n, 0, int(n.end()))
			l.replaced = append(l.replaced, slices.DeleteFunc(pieces, func(p Piece) bool { return !p.is(Comments) })...)
		}
		if w.levels.Len() == 0 {
			return
		}
		if n = w.peek(); n.node != nil {
			w.pass(n)
		}
	}
}

// lostComments returns a fault for each comment that was not told to go, and is gone.
// It blames the edit that removed its owner, or else the innermost that replaced it.
func (r *renderer) lostComments() (faults []fault) {
	dropped, splices := outermost(r.plan.dropped), r.splices
	var around stack.Stack[*splice]
	slices.SortFunc(r.replaced, func(a, b Piece) int { return int(a.start - b.start) })
	for _, c := range r.replaced {
		if r.ledger.kept[c.start] || dropped.hold(c.span()) {
			continue
		}
		if r.offered[c.Text] > 0 {
			r.offered[c.Text]--
			continue
		}
		for ; len(splices) > 0 && splices[0].start <= c.start; splices = splices[1:] {
			if splices[0].has(written) {
				around.Push(splices[0])
			}
		}
		for around.Len() > 1 && (*around.Top()).end < c.end {
			around.Pop()
		}
		f := fault{(*around.Top()).edit, newRefusal(ErrComment, "%.60q", c.Text)}
		if edit, ok := r.plan.stranded[c.start]; ok {
			f.edit = edit
		}
		f.Span = c.span()
		faults = append(faults, f)
	}
	return faults
}

// conflicts returns a fault for each edit that was not written whole. A removal may be
// left out, as may all of a match: an edit around them has left nothing to change.
func (r *renderer) conflicts(states []state) (faults []fault) {
	for _, s := range r.splices {
		states[s.edit].planned = true
		states[s.edit].written = states[s.edit].written || s.has(written)
	}
	for _, s := range r.splices {
		switch state := states[s.edit]; {
		case s.has(written | optional):
		case s.owner != nil && s.owner.written, state.isMatch && state.written:
			faults = append(faults, fault{s.edit, newRefusal(ErrConflict, "two edits change the same text")})
		case !state.isMatch && (s.has(isCode) || Has(s.pieces, Comments)):
			faults = append(faults, fault{s.edit, newRefusal(ErrConflict, "the code there is removed, moved or replaced")})
		}
	}
	return faults
}
