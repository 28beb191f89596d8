package format

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A gap is what lies between the last token woven and the next. In the source
// that is trivia and the tokens that the formatter leaves out. In the output it
// is the ops from start on, which stay open to change until the next token
// shows which comments belong among them.
type gap struct {
	from       int // in the source
	after      syntax.Kind
	afterText  string
	afterError bool

	stateBefore, state syntax.LexState // the lexer's around that token, if gaps are guarded

	start       int
	first, last int  // the ops at which a line can break, or -1
	spaced      bool // some op always parts the two tokens
	keep        Doc  // KeepBlank, KeepBlankIfBroken or Nothing
	depth       int  // the scopes beyond this many were entered in the gap
	hangs       bool // the next token alone is a continuation line
	closes      bool // the next token ends a block
}

func (g *gap) restart(start int) {
	g.start, g.first, g.last, g.spaced = start, -1, -1, false
}

func (w *weaver) startGap(span syntax.Span, after syntax.Kind, afterError bool) {
	if w.gap.hangs {
		w.ops = append(w.ops, op{kind: dedentOp})
	}
	if len(w.ops) >= w.due {
		w.flush()
	}
	g := &w.gap
	*g = gap{}
	g.from, g.depth = span.End, w.scopes.Len()
	g.after, g.afterText, g.afterError = after, w.source.slice(span), afterError
	g.restart(len(w.ops))
}

// line weaves an op at which a comment may break the line.
func (w *weaver) line(kind opKind, width int32) *op {
	if g := &w.gap; w.when == always {
		if g.first < 0 {
			g.first = len(w.ops)
		}
		g.last = len(w.ops)
		g.spaced = g.spaced || width > 0 || kind == hardOp
	}
	return w.emit(kind, width)
}

// hops reports whether a token is a separator that the source has on a later
// line than its element, and the formatter wants on the same. It then goes up
// past the comments between, which join the gap after it. One that a comment
// trails stays, or that comment would leave its line.
func (w *weaver) hops(token red.Node, span syntax.Span) bool {
	g, text := &w.gap, w.source.text
	if span.Start <= g.from || g.last >= 0 || token.Kind() != token.Parent().Info().Separator || !hasBreak(text[g.from:span.Start]) {
		return false
	}
	if element := token.PrevSibling(); !element.Exists() || element.Kind() == token.Kind() || element.HasErrors() || token.HasErrors() {
		return false
	}
	first := w.commentsBefore(span.Start)
	if first == len(w.comments) {
		return true
	}
	end := token.NextToken().Span().Start
	after := w.comments[first:w.commentsBefore(end)]
	return len(after) == 0 || hasBreak(text[span.End:after[0].Start]) || !w.rows(after, end)[0].endsLine
}

func (w *weaver) commentsBefore(offset int) int {
	n := 0
	for n < len(w.comments) && w.comments[n].Start < offset {
		n++
	}
	return n
}

// bridge finishes the gap, given the token that ends it.
func (w *weaver) bridge(next syntax.Span, kind syntax.Kind, broken bool) {
	g := &w.gap
	between := w.source.text[g.from:max(next.Start, g.from)]
	if w.offside && w.open == 0 {
		w.keepLogicalLine(between)
	}
	if w.formatter.guardsGaps && w.guard(between, next) {
		return
	}
	if between == "" && !broken && !g.afterError {
		return
	}
	closes := g.closes || kind == syntax.EOF || w.desc.Info(kind).Role.Has(syntax.Close)

	// What a parser makes of broken code can depend on its lines.
	if (broken || g.afterError) && hasBreak(between) {
		w.needLine(closes)
		w.ops[g.last].kind = hardOp
	}
	if n := w.commentsBefore(next.Start); n > 0 {
		comments := w.comments[:n]
		w.comments = w.comments[n:]
		w.place(comments, next.Start, kind, closes)
		return
	}
	w.keepBlank(between)
	if !g.spaced && between != "" && (broken || g.afterError || w.fuses(next, kind)) {
		w.ops = append(w.ops, op{kind: spaceOp, width: 1})
	}
}

// fuses reports whether the next token would run into the one before it.
func (w *weaver) fuses(next syntax.Span, kind syntax.Kind) bool {
	const brackets = syntax.Open | syntax.Close
	g := &w.gap
	if (w.desc.Info(g.after).Role | w.desc.Info(kind).Role).Has(brackets) && !w.formatter.guardsGaps {
		return false
	}
	return w.formatter.Language.Lexer().Fuses(g.stateBefore, g.afterText, w.source.slice(next))
}

// keepBlank carries an empty line of between over to the gap's last line, if
// the formatter asked for that.
func (w *weaver) keepBlank(between string) {
	g := &w.gap
	if g.keep == Nothing || g.last < 0 || !hasBlankLine(between) {
		return
	}
	w.ops[g.last].blank = true
	if g.keep == KeepBlank {
		w.ops[g.last].kind = hardOp
	}
}

// seam returns the place in the gap that is after all that belongs to the token
// before it, and outside the groups that start with the next.
func (w *weaver) seam() int {
	at := len(w.ops)
	for at > w.gap.start && (w.ops[at-1].kind == openGroup || w.ops[at-1].kind == indentOp) {
		at--
	}
	return at
}

// needLine gives the gap a line break if the formatter gave it no place for
// one. Unless a closing bracket follows, the largest node that starts after the
// break is indented.
func (w *weaver) needLine(closes bool) {
	g := &w.gap
	if g.last >= 0 {
		return
	}
	at := w.seam()
	if !closes {
		w.ops = slices.Insert(w.ops, at, op{kind: indentOp})
		at++
		if g.depth < w.scopes.Len() {
			w.scopes.At(g.depth).hangs = true
		} else {
			g.hangs = true
		}
	}
	w.ops = slices.Insert(w.ops, at, op{kind: hardOp})
	g.first, g.last, g.spaced = at, at, true
}

// insert puts the ops that weave makes at the given index.
func (w *weaver) insert(at int, weave func()) {
	rest, when := slices.Clone(w.ops[at:]), w.when
	w.ops, w.when = w.ops[:at], always
	weave()
	w.ops, w.when = append(w.ops, rest...), when
}
