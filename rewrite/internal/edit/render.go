package edit

import (
	"slices"
	"sort"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/syntax"
)

// A renderer copies the old tree with the splices in it. A splice may hold old nodes,
// and those hold splices in turn, to any depth. So it keeps a stack of its own.
type renderer struct {
	writer
	ledger
	plan    *Plan
	splices []*splice
	busy    []syntax.Span // the old text that they touch, from the current offset on

	frames stack.Stack[frame]
	walker walker
	queued []Piece   // old text that the frames have read and not yet written
	events []NodeKey // the nodes that their walks have entered, or with none left, likewise

	operands   stack.Stack[operand] // those that are open
	sites      stack.Stack[placed[site]]
	edits      stack.Stack[placed[int32]]
	passed     []subtree     // those that were not read, at their new offsets
	unparsed   []syntax.Span // as Code.Unparsed
	tokens     []writtenToken
	hasOrigins bool
	lastEdit   int32              // the one whose splice started last
	closed     group              // the old node that ended last
	places     []placed[oldPlace] // for EditRules.Changes
	previous   placed[oldPlace]   // the last token that was written, if it is an old string
}

// A site is an operand of an edit, around which parentheses may go.
type site struct{ edit, number int32 }

// A placed says where in the new text a site or a splice of an edit went. One in code
// that is repeated goes to several places.
type placed[T any] struct {
	feature
	it T
}

// A frame copies one span of old text. The first copies the whole text in its place,
// and each other the oldNodes of the splice that the frame below is writing.
//
// Its walk runs one token ahead of the text. So the nodes that end or start in a gap
// are all known before the gap is written, and a splice there can go into any of them.
type frame struct {
	old   *Piece
	shift Shift
	at    int32   // how much of the span is written or replaced
	token NodeKey // the last that was read, whose trailing trivia is not yet

	level        int32 // of the walker
	piece, event cursor
	ready        bool // the queued pieces are a whole gap, and may be written

	index   int32   // of next, in all splices
	next    *splice // the next to write
	step    int32   // the piece of it that is next, counted from one; 0 before it starts
	started int32   // its new offset
	base    string  // the indentation of the line that it started on

	replaced *splice // the last of code

	edit     int32 // the one whose code the span is
	repeater int32 // the innermost that repeats it, or -1
}

// A cursor is a frame's part of a queue that all frames share: from next on.
type cursor struct{ first, next int32 }

func (p *Plan) render() *renderer {
	r := &renderer{writer: writer{Source: p.Source, stale: true}, ledger: newLedger(p.root), plan: p, splices: p.sorted()}
	r.hasOrigins = p.desc.HasNames() || p.Rules.ChecksResults()
	for _, s := range r.splices {
		span := s.span()
		if s.owner != nil {
			span = s.owner.reach
		}
		r.busy = addSpan(r.busy, span)
	}
	size := int32(p.root.FullSpan().End)
	r.groups.Push(group{flags: isList})
	r.push(&Piece{end: size + 1, node: nodeOf(p.root)}, Shift{}, -1, -1)
	for r.frames.Len() > 0 && r.offset() <= syntax.MaxSize {
		switch f := r.frames.Top(); {
		case f.step > 0:
			r.writeSplice(f)
		case f.ready && int(f.piece.next) < len(r.queued):
			r.writeQueued(f)
		default:
			r.walk(f)
		}
	}
	r.endLine()
	r.keep(syntax.Span{Start: int(size), End: int(size)})
	return r
}

// addSpan adds a span to some that are in order, and joins it with those that are near.
func addSpan(spans []syntax.Span, span syntax.Span) []syntax.Span {
	const near = 16
	for len(spans) > 0 && span.Start <= spans[len(spans)-1].End+near {
		last := spans[len(spans)-1]
		span, spans = syntax.Span{Start: min(last.Start, span.Start), End: max(last.End, span.End)}, spans[:len(spans)-1]
	}
	return append(spans, span)
}

func (r *renderer) inPlace() bool { return r.frames.Len() == 1 }

// push starts to copy old nodes.
func (r *renderer) push(old *Piece, by Shift, edit, repeater int32) {
	pieces, events := int32(len(r.queued)), int32(len(r.events))
	r.frames.Push(frame{
		old: old, shift: by, at: old.start, level: int32(r.walker.levels.Len()), edit: edit, repeater: repeater,
		piece: cursor{pieces, pieces}, event: cursor{events, events},
	})
	parent := NodeKey{old.node, old.offset}
	r.walker.enter(parent)
	r.open(group{key: parent, flags: isList | old.flags&anyKind, anyKinds: old.flags&detached != 0})

	f := r.frames.Top()
	f.index = int32(sort.Search(len(r.splices), func(i int) bool {
		s := r.splices[i]
		return s.start > old.start || s.start == old.start && (r.inPlace() || s.extent() <= int(old.end))
	}))
	if old.flags&detached == 0 {
		r.seek(f, syntax.Span{})
	}
}

// seek finds the next splice of a frame, after one that replaced the span done.
func (r *renderer) seek(f *frame, done syntax.Span) {
	rest, span := r.splices[f.index:], f.old.span()
	if len(rest) > 0 && rest[0].start < f.at {
		f.index += int32(sort.Search(len(rest), func(i int) bool { return rest[i].start >= f.at }))
	}
	for f.next = nil; int(f.index) < len(r.splices); f.index++ {
		switch s := r.splices[f.index]; {
		case s.start > f.old.end || s.start == f.old.end && !s.has(extendsLeft):
			return
		case !r.inPlace() && (!s.within(span) || s.span() == span && s.edit <= f.edit):
		case done.Len() > 0 && s.within(done):
		default:
			f.next = s
			return
		}
	}
}

// walk takes one step in the old tree.
func (r *renderer) walk(f *frame) {
	if f.ready {
		r.queued, f.piece.next, f.ready = r.queued[:f.piece.first], f.piece.first, false
	}
	if r.walker.levels.Len() == int(f.level) {
		r.finish(f)
		return
	}
	n := r.walker.peek()
	switch {
	case n.node == nil:
		if r.walker.leave() {
			r.events = stack.Append(r.events, NodeKey{})
		}
	case n.node.Width() > 0 && (n.end() <= f.at || max(n.offset, f.at) >= f.old.end) || n.end() < f.at:
		r.walker.pass(n)
		if r.inPlace() {
			r.noteReplaced(r.Source, n)
		}
	case n.node.IsToken():
		r.walker.pass(n)
		r.readToken(f, n)
	case f.next != nil && f.next.start == f.at && f.next.replaces(n) && len(r.queued) == int(f.piece.first) &&
		!slices.Contains(r.Rules.Terminated, n.node.Kind()): // its end must be seen
		r.startSplice(f)
	case !r.isUntouched(n):
		r.walker.pass(n)
		r.walker.enter(n)
		if !n.node.IsChunk() {
			r.events = stack.Append(r.events, n)
		}
	case f.token.node != nil:
		r.readTrailing(f)
		f.ready = true
	default:
		r.walker.pass(n)
		r.passOverSubtree(f, n)
	}
}

// finish ends a frame whose walk is done, once the splices at its very end are written.
func (r *renderer) finish(f *frame) {
	switch {
	case int(f.piece.next) < len(r.queued):
		f.ready = true
	case f.next != nil:
		r.startSplice(f)
	default:
		r.applyEvents(f, nil)
		if !r.inPlace() && f.old.flags&(detached|isMeantThere) == 0 {
			r.notePlace(f.old.span(), r.closed, f.edit)
		}
		r.frames.Pop()
		r.seam, r.edited = true, true
	}
}

// replaces reports whether the splice replaces all of a node.
func (s *splice) replaces(n NodeKey) bool {
	return n.node.Width() > 0 && s.start < s.end && s.span().Contains(spanOf(n.node, int(n.offset)))
}

// isUntouched reports whether a subtree can stay in its place without being read.
func (r *renderer) isUntouched(n NodeKey) bool {
	if !r.inPlace() || r.waiting != nil || n.node.Width() == 0 || r.edited && r.readsNeighbours() {
		return false
	}
	for len(r.busy) > 0 && r.busy[0].End < int(n.offset) {
		r.busy = r.busy[1:]
	}
	return len(r.busy) == 0 || int(n.end()) < r.busy[0].Start
}

func (r *renderer) passOverSubtree(f *frame, n NodeKey) {
	r.applyEvents(f, nil)
	t := subtree{NodeKey{n.node, int32(r.passOver(n))}, r.walker.parent(), r.groups.Top().anyKinds}
	r.noteDiagnostics(n.offset, n.end(), t.offset)
	r.addWhole(&r.outline, t)
	r.noteWhole(n.node)
	r.passed, f.at = append(r.passed, t), n.end()
}

func (r *renderer) readTrailing(f *frame) {
	if t := f.token; t.node != nil {
		r.queued = r.appendTriviaIn(r.queued, t, spanOf(t.node, int(t.offset)).End, int(t.end()))
		f.token = NodeKey{}
	}
}

// readToken queues the text up to the end of a token's lexeme.
func (r *renderer) readToken(f *frame, n NodeKey) {
	r.readTrailing(f)
	lexeme := spanOf(n.node, int(n.offset))
	r.queued = r.appendTriviaIn(r.queued, n, int(n.offset), lexeme.Start)
	f.token = n
	if class := r.classOf(n.node, r.walker.parent()); class != Blank {
		p := oldPiece(class, n.node.Lexeme(), lexeme.Start)
		p.flags = flagsOf(r.desc.Info(n.node.Kind()).Role, r.Rules.IsText(r.walker.parent()))
		if r.inPlace() {
			p.node = n.node
		}
		r.queued, f.ready = append(r.queued, p), class == Token
	} else if lexeme.Len() > 0 {
		r.queued = appendSpace(r.queued, n.node.Lexeme(), lexeme.Start)
	} else {
		r.queued = append(r.queued, oldPiece(0, "", lexeme.Start)) // a diagnostic may stand at EOF
	}
}

// writeQueued writes the next old piece, or starts the splice that comes before it.
func (r *renderer) writeQueued(f *frame) {
	p := &r.queued[f.piece.next]
	if f.next != nil && f.next.start <= p.start {
		r.startSplice(f)
		return
	}
	f.piece.next++
	switch {
	case p.start < f.at || p.start >= f.old.end:
		if r.inPlace() && p.is(Comments) {
			r.replaced = append(r.replaced, *p)
		}
		return
	case p.Class == 0:
		r.noteDiagnostics(p.start, p.end+1, int32(r.offset()))
		return
	case p.is(Token):
		r.applyEvents(f, nil)
	}
	f.at = p.end
	if f.old.flags&detached != 0 {
		flags := p.flags
		*p = AsNew([]Piece{*p})[0]
		p.flags = flags
	}
	r.writePiece(f, p, shift{Shift: f.shift}, r.inPlace())
}

func (r *renderer) writePiece(f *frame, p *Piece, by shift, inPlace bool) {
	edit := f.edit
	if f.step > 0 {
		edit = f.next.edit
	}
	if p.is(Comments) {
		r.noteComment(p, edit, f.repeater)
	}
	isNeighbour := r.edited
	if p.is(Token) {
		p = r.fitQuotes(p, inPlace)
	}
	if p.is(Token) && !inPlace && r.Rules.Aligned != nil && (f.step == 0 || f.next.has(hasMargin)) {
		p = r.shiftToken(p, by.Shift)
	}
	at := r.write(p, by, inPlace)
	if p.is(Token) {
		r.noteString(p, at, isNeighbour)
	}
	if r.hasOrigins && p.is(Token) && !inPlace {
		r.tokens = stack.Append(r.tokens, writtenToken{int32(at), p.start, edit})
	}
	if p.start != isNew {
		r.noteDiagnostics(p.start, p.end, int32(at))
	}
}

// applyEvents opens and closes the nodes that the walk has entered and left, up to the
// one that is to hold the code of a splice. With no splice, it applies them all.
func (r *renderer) applyEvents(f *frame, s *splice) {
	for ; int(f.event.next) < len(r.events); f.event.next++ {
		n := r.events[f.event.next]
		switch {
		case s != nil && s.owner != nil && r.groups.Top().key == KeyOf(s.owner.node):
			return
		case n.node == nil:
			r.closed = r.close()
			if r.closed.flags&isList == 0 && (r.closed.parts > 0 || f.leavesOpen(r.closed.key)) {
				r.noteEnd(r.closed.key.node)
			}
		case s != nil && s.replaces(n):
			return
		default:
			r.openNode(r.Source, n)
		}
	}
	r.events, f.event.next = r.events[:f.event.first], f.event.first
}

func (r *renderer) startSplice(f *frame) {
	s := f.next
	s.flags |= written
	if s.owner != nil {
		s.owner.written = true
		r.noteListEdit(f, s)
	}
	if s.has(isCode) {
		r.applyEvents(f, s)
		if parent := r.groups.Top(); s.has(changesKind) {
			parent.kind, parent.anyKinds = syntax.None, true
		}
		r.open(group{flags: isList})
		if s.has(hasMargin) {
			f.base = f.shift.Apply(strings.Repeat(" ", int(s.margin)))
		} else if len(s.pieces) > 1 {
			f.base = r.lineIndent()
		}
	}
	f.step, f.started, r.seam, r.edited = 1, int32(r.offset()), true, true
	r.lastEdit = s.edit
}

// noteListEdit lets a node change its kind if a list in brackets after its operand is
// edited, since a language may have another kind for T[A] than for T[A, B]. Brackets
// that follow nothing do not count: (a, b) may be a tuple, and (a) is none.
func (r *renderer) noteListEdit(f *frame, s *splice) {
	const operand, opener, inside = 0, 1, 2
	parent := s.owner.node.Parent()
	if KeyOf(parent.Slot(inside)) != KeyOf(s.owner.node) || !parent.Slot(operand).Exists() ||
		!parent.Slot(opener).Info().Role.Has(syntax.Open) {
		return
	}
	r.applyEvents(f, s)
	if g := r.groups.At(max(r.groups.Len()-2, 0)); g.key == KeyOf(parent) {
		g.kind = syntax.None
	}
}

// writeSplice writes the next piece of a splice, or ends it.
func (r *renderer) writeSplice(f *frame) {
	s := f.next
	if int(f.step) > len(s.pieces) {
		r.endSplice(f)
		return
	}
	p, by := &s.pieces[f.step-1], shift{Shift: f.shift}
	f.step++
	if !s.has(isCode) {
		r.seam = true
	} else if p.flags&verbatim == 0 {
		by = shift{Shift{To: f.base}, true}
	}
	switch {
	case p.is(oldNodes):
		r.startOld(f, p)
	case p.is(openGroup):
		r.openOperand(s, p)
	case p.is(closeGroup):
		r.closeOperand()
	case p.is(BlockComment) && p.start == isNew && p.flags&verbatim == 0 && layout.IndexBreak(p.Text) >= 0:
		r.offered[p.Text]++
		fitted := *p
		fitted.Text = r.fitComment(p.Text, r.lineIndent())
		r.write(&fitted, by, false)
	default:
		r.writePiece(f, p, by, false)
	}
}

func (r *renderer) startOld(f *frame, old *Piece) {
	by, repeater := Shift{old.Text, r.lineIndent()}, f.repeater
	if f.next.has(hasMargin) {
		by = shiftOfAligned(old, f.base)
	} else if old.flags&detached == 0 {
		by.From = r.MarginOf(old.span())
	}
	if old.flags&repeated != 0 {
		repeater = f.next.edit
	}
	r.seam, r.edited = true, true
	r.push(old, by, f.next.edit, repeater)
}

func (r *renderer) endSplice(f *frame) {
	s := f.next
	where := feature{start: f.started, end: int32(r.offset())}
	if s.has(isCode) {
		code := r.close()
		f.replaced = s
		if !s.has(meantThere) {
			r.notePlace(s.span(), code, s.edit)
		}
	}
	if s.has(unparsed) {
		r.unparsed = append(r.unparsed, where.span())
	}
	r.edits.Push(placed[int32]{where, s.edit})
	f.step, f.at, r.seam, r.edited = 0, s.end, true, true
	f.index++
	r.seek(f, s.span())
}
