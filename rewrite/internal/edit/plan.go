package edit

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Plan turns edits into splices of the old text. Its methods act for the current
// edit, and the edits come in order: each before those within it.
type Plan struct {
	*Source
	commit *commit
	edit   int32 // the current one, as its index in that order

	splices  stack.Stack[splice]
	entries  map[entryKey]*entry
	inOrder  []*entry
	dropped  []syntax.Span   // where comments may go
	stranded map[int32]int32 // by offset: the edit that removes the owner of a comment, and not the comment
	faults   []fault

	operators int // how many operators are replaced
}

// A splice replaces a span of the old text with pieces.
type splice struct {
	pieces     []Piece
	owner      *owner // nil unless it changes a list or a slot
	start, end int32
	edit       int32
	flags      spliceFlags
	margin     uint16 // as in Code
}

type spliceFlags uint8

const (
	isCode      spliceFlags = 1 << iota // its pieces are a Code, and not a part of a gap
	unparsed                            // as Code.Unparsed
	extendsLeft                         // it inserts behind code, and not in front of it
	changesKind                         // it replaces a keyword or a sign, so the kinds around it may follow
	optional                            // it only offers a place for parentheses
	meantThere                          // as Code.MeantThere
	hasMargin                           // as in Code
	written
)

func (s *splice) has(f spliceFlags) bool { return s.flags&f != 0 }

func (s *splice) span() syntax.Span { return syntax.Span{Start: int(s.start), End: int(s.end)} }

func codeSplice(span syntax.Span, c Code, edit int32) splice {
	s := splice{pieces: c.pieces, start: int32(span.Start), end: int32(span.End), edit: edit, flags: isCode}
	if c.Unparsed {
		s.flags |= unparsed
	}
	if c.hasMargin {
		s.flags, s.margin = s.flags|hasMargin, c.margin
	}
	if c.MeantThere {
		s.flags |= meantThere
	}
	return s
}

// Refuse gives up the current edit, which must have changed nothing yet.
func (p *Plan) Refuse(reason error, format string, args ...any) {
	p.commit.refuse(p.edit, newRefusal(reason, format, args...))
}

// Cover notes that the current edit is not made, because one around it leaves nothing
// for it to do.
func (p *Plan) Cover() { p.commit.states[p.edit].covered = true }

// Replace puts code in the place of r. The comments around r stay.
func (p *Plan) Replace(r Range, c Code) {
	if !c.pieces[0].is(allCode) || !c.pieces[len(c.pieces)-1].is(allCode) {
		head, body, tail := c.cut()
		c.pieces = slices.Concat(skip(head, Spaces), body.pieces)
		c.CommentsAfter(tail, "")
	}
	if Has(c.pieces, LineComment) && !p.endsInAlignedList(r) {
		tail := p.tailOf(r)
		c.settleLineComments(Has(tail, LineComment), !Has(tail, Separator), r.First.StartsLine)
	}
	s := codeSplice(r.Span, c, p.edit)
	p.keepCommentOnFirstLine(r, &s)
	if c.expands {
		s.flags |= changesKind
	}
	if info := r.First.Info(); info.Text != "" && r.First.Span() == r.Span && !r.First.Parent().IsList() {
		s.flags |= changesKind
		if info.Infix+info.Prefix+info.Postfix > 0 {
			p.offerParentheses(r.First.Parent())
		}
	}
	p.splices.Push(s)
}

// keepCommentOnFirstLine moves the comment after r to the first line of the code that replaces it, in a
// language with aligned lists. There the last line is an element's, or text that would take the comment in.
func (p *Plan) keepCommentOnFirstLine(r Range, s *splice) {
	lineEnd := slices.IndexFunc(s.pieces, func(each Piece) bool { return each.is(Break) || each.startsWithBreak() })
	if p.Rules.Aligned == nil || lineEnd < 0 || Has(s.pieces[:lineEnd], LineComment) || p.endsInAlignedList(r) {
		return
	}
	if last := r.lastToken(); last.Span().End == last.FullSpan().End {
		return // nothing follows it on its line, as is usual
	}
	tail := p.tailOf(r)
	if end := firstOf(tail, LineComment) + 1; end > 0 && !Has(tail[:end], Separator|Break) && tail[0].start >= s.end {
		s.pieces = slices.Concat(s.pieces[:lineEnd], Reindent(tail[:end], nil), s.pieces[lineEnd:])
		s.end = tail[end-1].end
	}
}

// endsInAlignedList reports whether the comment after r is that of an element within it.
func (p *Plan) endsInAlignedList(r Range) bool {
	if p.Rules.Aligned == nil {
		return false
	}
	for n := r.Last; n.Exists(); n = n.LastChild() {
		if p.Rules.IsAligned(n.Kind()) {
			return true
		}
	}
	return false
}

// tailOf returns what follows r on its line and belongs to it.
func (p *Plan) tailOf(r Range) []Piece {
	isCode := func(t red.Node) bool { return p.classOf(nodeOf(t), t.Parent().Kind()) == Token }
	g, pieces := p.readGap(r.lastToken(), isCode)
	p.divide(g, pieces)
	return g.Tail
}

// offerParentheses makes operands of a node whose operator is replaced, and of its
// children. They are seldom needed, so they are only planned after a fault.
func (p *Plan) offerParentheses(n red.Node) {
	p.operators++
	if !p.commit.operandsOffered {
		return
	}
	for _, n := range append(slices.Collect(n.Children()), n) {
		r := p.Range(n, n)
		if n.IsToken() || n.IsList() || r.Span.Len() == 0 {
			continue
		}
		var c Code
		c.OpenOperand(-1-(r.Span.Start+r.Span.End), false) // no two of one edit have the same
		c.AddOld(r, Options{})
		c.Close()
		s := codeSplice(r.Span, c, p.edit)
		s.flags |= optional
		p.splices.Push(s)
	}
}

// DropComments lets the comments within span go, if an edit leaves them out.
func (p *Plan) DropComments(span syntax.Span) { p.dropped = append(p.dropped, span) }

// An entry is a Range of a list or a slot, with the changes to the gaps around it.
// An entry for an empty list or for empty slots has only inside.
type entry struct {
	Range
	edit int32 // the one that removes it, or else the first

	removed, moved    bool
	ownLine           bool // it must start a line
	single            bool // it is all that is left of a tuple
	endsList          bool // its aligned list gives way to what EditRules.Empty has for it
	dropsComments     bool
	leading, trailing *[]Piece // its new comments
	before, after     []*insertion
	inside            []*insertion

	head, tail []Piece // its own comments, if it is moved
	space      spacing // above it, if it is a section that is moved
}

type entryKey struct {
	first  NodeKey
	end    int
	inside bool
}

func (e *entry) gone() bool { return e.removed || e.moved }

// An insertion is code on its way to a place.
type insertion struct {
	Code
	edit   int32
	rank   int    // orders those at one place
	from   *entry // the elements that it moves, if any
	slot   int
	breaks int  // as Place.Breaks
	split  bool // it has a line break
}

func (p *Plan) entry(r Range, inside bool) *entry {
	key := entryKey{KeyOf(r.First), r.Span.End, inside}
	if p.entries[key] == nil {
		p.entries[key] = &entry{Range: r, edit: p.edit}
		p.inOrder = append(p.inOrder, p.entries[key])
	}
	return p.entries[key]
}

// conflict notes that the current edit cannot be made together with an earlier one.
func (p *Plan) conflict(n red.Node, format string) {
	p.faults = append(p.faults, fault{p.edit, newRefusal(ErrConflict, format, n.KindName())})
}

// LostElision is the detail of a refusal for the sake of an element that is left out.
const LostElision = "the list has an empty element here, as [a, , b] has"

// guardElisions refuses to change the gaps around r if an element is left out in one.
func (p *Plan) guardElisions(r Range) {
	if pattern.IsElision(r.First) || pattern.IsElision(r.Last) ||
		pattern.IsElision(r.First.PrevSibling()) || pattern.IsElision(r.Last.NextSibling().NextSibling()) {
		p.faults = append(p.faults, fault{p.edit, newRefusal(ErrLoss, LostElision)})
	}
}

// Remove takes r out of its list or slot. Unless its comments may go too, other code
// must have them.
func (p *Plan) Remove(r Range, withComments bool) {
	p.guardElisions(r)
	e := p.entry(r, false)
	if e.moved {
		p.conflict(r.First, "%s is both moved and removed")
	}
	e.removed, e.dropsComments, e.edit = true, e.dropsComments || withComments, p.edit
}

// SetComments replaces the own comments of r on one side.
func (p *Plan) SetComments(r Range, trailing bool, comments []Piece) {
	e := p.entry(r, false)
	side := &e.leading
	if trailing {
		side = &e.trailing
	}
	if *side != nil {
		p.conflict(r.First, "the comments of %s are set twice")
	}
	comments = skip(comments, Spaces)
	*side = new(comments[:pastLast(comments, ^Spaces)])
}

// A Place is where code can be inserted.
type Place struct {
	Range      // an element, an empty list, or the parent of a slot
	Side  Side // of the range
	Slot  int

	// Breaks is how many line breaks part the new element from its neighbour, in a list
	// that has a line for each. With zero, it is spaced as the others are.
	Breaks int
}

// OnOwnLine reports whether an element that is inserted here is likely to start a line.
func (at Place) OnOwnLine() bool {
	return at.Side == Inside || at.First.StartsLine() && !sharesStart(at.First)
}

// A Side says where a Place is.
type Side uint8

// The sides.
const (
	Before Side = iota
	After
	Inside
)

// Insert puts code at a place.
func (p *Plan) Insert(at Place, c Code) { p.insert(at, &insertion{Code: c}) }

// Move takes r out with its own comments, and gives those to code at another place.
func (p *Plan) Move(r Range, to Place, c Code) {
	p.guardElisions(r)
	e := p.entry(r, false)
	if e.gone() {
		p.conflict(r.First, "%s is moved, and also removed or moved again")
	}
	e.moved, e.edit = true, p.edit
	p.insert(to, &insertion{Code: c, from: e})
}

func (p *Plan) insert(at Place, in *insertion) {
	if at.Side != Inside {
		p.openLine(at.Range)
		p.guardElisions(at.Range)
	} else if at.First.IsList() {
		p.guardElisions(Range{First: at.First.FirstChild()})
	}
	e := p.entry(at.Range, at.Side == Inside)
	in.edit, in.slot, in.breaks, in.rank = p.edit, at.Slot, at.Breaks, p.commit.order[p.edit]
	if at.Side == After && p.commit.edits[in.rank].IsMatch {
		in.rank = -int(p.edit) // what a match adds stays nearer than what one around it adds
	}
	in.split = slices.ContainsFunc(in.pieces, func(each Piece) bool {
		return each.is(Break) || each.is(oldNodes) && p.spansLines(each)
	})
	side := [...]*[]*insertion{Before: &e.before, After: &e.after, Inside: &e.inside}[at.Side]
	*side = append(*side, in)
}

func (p *Plan) spansLines(old Piece) bool {
	if old.flags&detached != 0 {
		return layout.IndexBreak(old.node.Slice(old.span().Shift(-int(old.offset)))) >= 0
	}
	return p.SpansLines(old.span())
}

// finish lays out the lists and slots that were changed.
func (p *Plan) finish() {
	p.keepWhole()
	var beside []*entry
	for _, e := range p.inOrder {
		for _, side := range [][]*insertion{e.before, e.after, e.inside} {
			slices.SortStableFunc(side, func(a, b *insertion) int { return cmp.Or(a.slot-b.slot, a.rank-b.rank) })
		}
		if e.inside == nil {
			beside = append(beside, e)
		}
	}
	// Every run is read before any is laid out, since a moved element takes its
	// comments from one to another.
	for _, r := range p.readRuns(beside) {
		r.layOut()
	}
	for _, e := range p.inOrder {
		if e.inside != nil && e.First.IsList() {
			p.fillList(e)
		} else if e.inside != nil {
			p.fillSlots(e)
		}
	}
}

// fillSlots puts code behind the slots before its own or, if they are all empty, in
// front of the rest.
func (p *Plan) fillSlots(e *entry) {
	for i, in := range e.inside {
		if i > 0 && e.inside[i-1].slot == in.slot {
			p.faults = append(p.faults, fault{in.edit, newRefusal(ErrConflict, "a slot is filled twice")})
		}
		c := in.Code
		if from := in.from; from != nil {
			toMargin := Shift{From: p.IndentAt(from.Span.Start)}.Apply
			c.pieces = slices.Concat(Reindent(from.head, toMargin), c.pieces, Reindent(from.tail, toMargin))
		}
		s := codeSplice(syntax.Span{Start: e.Span.Start, End: e.Span.Start}, c, in.edit)
		s.owner = &owner{node: e.First, scope: e.Span}
		for slot := range in.slot {
			if n := e.First.Slot(slot); n.Green().HasTokens() {
				s.start = int32(p.Range(n, n).Span.End)
				s.end, s.flags = s.start, s.flags|extendsLeft
			}
		}
		s.owner.reach = syntax.Span{Start: int(s.start), End: int(s.end)}
		p.splices.Push(s)
	}
}
