package template

import (
	"sort"
	"strings"

	"github.com/holly-syntax/holly/internal/stack"
)

// A draft is the new text for the matches that are on, and what it is meant to
// parse as.
type draft struct {
	text    string
	marks   []mark
	sites   []placed[site]
	matches []placed[*match]
	depth   int // how deep brackets nest
}

// A placed is where a site or a match went. One in a capture that is copied goes
// to several places.
type placed[T any] struct {
	mark
	it T
}

// A renderer copies the old text and follows the plans on the way. Matches nest
// to any depth, so it keeps a stack of its own.
type renderer struct {
	*file
	w      writer
	frames stack.Stack[frame]
	opened stack.Stack[opened]
	sites  stack.Stack[placed[site]]
	done   stack.Stack[placed[*match]]
	number []int32 // by old piece: the number of the code that it last became
}

// A frame copies an extent of the old text, or follows the plan of a match.
type frame struct {
	extent
	indent string // of the line that it starts on, in the new text
	next   int32  // the piece or step

	match int32 // the index of the match whose plan it follows, or else of the next to consider
	group int32 // the next old group
	from  int32 // the number of its first piece of code
	taken int32 // a plan has written the comments ahead, up to this piece
	led   bool  // the comments above the match are left to its plan
	plan  bool
	seam  bool
}

type opened struct {
	site
	from int32
}

func (f *file) render() *draft {
	r := renderer{file: f, number: make([]int32, len(f.pieces))}
	size := len(f.pieces) // at a guess
	for i := range f.matches {
		if m := &f.matches[i]; m.on {
			size += len(m.steps) / 4
		}
	}
	r.w = writer{
		lexer: f.lang.Lexer(), newline: f.newline, indent: f.indentOf(0),
		out:   make([]byte, 0, len(f.text)*9/8),
		marks: make([]mark, 0, size+len(f.groups)), starts: make([]int32, 0, size),
	}
	r.w.space(f.spaceBefore(0))
	end := int32(len(f.pieces))
	for r.pushCopy(extent{0, end - 1}, 0); r.frames.Len() > 0; {
		if top := r.frames.Top(); top.plan {
			r.follow(top)
		} else {
			r.copy(top)
		}
	}
	r.w.space(f.spaceBefore(end))
	r.w.endLine()
	return &draft{string(r.w.out), r.w.marks, r.sites.Slice(), r.done.Slice(), r.w.deepest}
}

// pushCopy starts to copy an extent, with the matches from the given one on.
func (r *renderer) pushCopy(e extent, match int32) {
	f := frame{extent: e, indent: r.w.indent, next: e.first, match: match, taken: -1, seam: true}
	r.seek(&f, e.first, e.first)
	r.frames.Push(f)
}

// seek moves a frame to the first match that starts at or after one piece, and
// to the first group that ends at or after another.
func (r *renderer) seek(f *frame, start, end int32) {
	rest := r.matches[f.match:]
	f.match += int32(sort.Search(len(rest), func(i int) bool { return rest[i].first >= start }))
	f.group = int32(sort.Search(len(r.groups), func(i int) bool { return r.groups[i].last >= end }))
}

// copy goes on with the old text until a match starts.
func (r *renderer) copy(f *frame) {
	by := shift{r.indentOf(f.first), f.indent}
	for ; f.next <= f.last; f.next++ {
		i := f.next
		if i <= f.taken && r.pieces[i].class.isComment() {
			continue
		}
		if i > f.first {
			r.w.space(by.space(r.spaceBefore(i)))
		}
		if m := r.nextMatch(f); m != nil && (m.first == i || m.first-m.lead == i) {
			r.frames.Push(frame{extent: m.extent, indent: r.w.indent, match: f.match, from: r.w.count(), plan: true, led: i < m.first})
			return
		}
		r.number[i] = r.w.count()
		r.w.piece(r.textOf(i), r.pieces[i].class, f.seam)
		f.seam = false
		r.endGroups(f, extent{i, i})
	}
	r.frames.Pop()
}

// nextMatch moves a frame to the next match in it that is on, and returns that.
func (r *renderer) nextMatch(f *frame) *match {
	for ; int(f.match) < len(r.matches) && r.matches[f.match].first <= f.last; f.match++ {
		if m := &r.matches[f.match]; m.on && m.first >= f.next && m.last <= f.last {
			return m
		}
	}
	return nil
}

// endGroups notes the old groups that end with what was just written, and are
// more than that.
func (r *renderer) endGroups(f *frame, written extent) {
	for ; int(f.group) < len(r.groups) && r.groups[f.group].last == written.last; f.group++ {
		switch first := r.groups[f.group].first; {
		case first < f.first:
			return
		case first < written.first:
			r.w.group(r.number[first])
		}
	}
}

// follow goes on with a plan until a capture starts.
func (r *renderer) follow(f *frame) {
	m := &r.matches[f.match]
	by := shift{r.indentOf(m.first), f.indent}
	if f.led {
		by.from = r.indentOf(m.first - m.lead)
	}
	for int(f.next) < len(m.steps) {
		s := &m.steps[f.next]
		switch f.next++; s.action {
		case putSpace:
			r.w.space(by.space(s.text))
		case putPiece:
			r.w.piece(s.text, s.class, s.seam)
		case putSuffix:
			text := strings.TrimLeft(s.text, " \t\r\n")
			r.w.suffixes = append(r.w.suffixes, suffix{by.space(s.text[:len(s.text)-len(text)]), text, s.class})
		case putLeading:
			r.putLeading(f, m)
		case putTrailing:
			r.putTrailing(m)
		case putCapture:
			r.pushCopy(m.captures[s.capture], f.match+1)
			return
		case openGroup, openSite:
			at := site{f.match, f.next - 1}
			if r.parens[at] {
				r.w.piece("(", code, true)
			}
			r.opened.Push(opened{at, r.w.count()})
		case closeGroup:
			r.close(m)
		}
	}
	r.done.Push(placed[*match]{newMark(r.w.starts[f.from], r.w.end, false), m})
	r.number[m.first] = f.from
	r.frames.Pop()

	outer := r.frames.Top()
	outer.next, outer.seam = m.last+1, true
	r.seek(outer, m.last+1, m.last)
	rest := r.groups[outer.group:]
	outer.group += int32(sort.Search(len(rest), func(i int) bool { return !m.holds(rest[i]) }))
	r.endGroups(outer, m.extent)
}

func (r *renderer) close(m *match) {
	o := r.opened.Pop()
	if mark := r.w.group(o.from); m.steps[o.step].action == openSite {
		r.sites.Push(placed[site]{mark, o.site})
	}
	if r.parens[o.site] {
		r.w.piece(")", code, true)
		r.w.group(o.from - 1)
	}
}
