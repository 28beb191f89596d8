package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/ascii"
	"github.com/holly-syntax/holly/internal/intern"
	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

const (
	// The most trivia that a token holds in one piece of text, on each side.
	// More goes into segments, which an edit reuses one by one.
	segmentPieces = 64
	segmentBytes  = 2048

	minWindow = 32
	growth    = 8    // of the window, within a long token
	longToken = 1024 // from here on, it pays to ask the old tree how long a token may be
)

// A reader turns the lexer's pieces into green tokens, each with its trivia.
// In a reparse it reuses old tokens, and lexes the rest from a window of
// the text that it widens whenever the lexer looks past its end.
type reader struct {
	lexer        *lexer.Lexer
	mayTrail     [256]bool // the bytes that trailing trivia can start with
	columns      bool      // its matchers look back to the start of the line
	rereads      bool      // as in Config
	unicodeLines bool      // as in Config
	nodes        *intern.Interner
	source       reuse.Source // nil in a fresh parse
	work         Work
	budget       budget
	memo         memo
	stacks       map[syntax.Stack]uint64 // their numbers in the keys of the memo
	holes        []listhole.Token        // of a pattern
	again        rereading               // for the next lexeme, if the parser has asked for one

	window string
	base   int  // the offset of the window
	whole  bool // the window reaches the end of the text
	valid  bool // the window is all valid UTF-8

	// pieces[next:size] are scanned but not yet taken. The first of them, or
	// the next one to scan, starts at offset, in state.
	scanner    lexer.Scanner
	pieces     [batchSize]lexer.Piece
	next, size int
	room       int // for the next batch
	sought     int // the offset of the last seek
	offset     int
	state      syntax.LexState

	// The token being gathered runs from start to offset, and the lexer looked
	// as far as reach for it.
	token             stored.Token
	start, reach      int
	leading, trailing []*stored.Node // its segments
}

func (r *reader) init(lx *lexer.Lexer, nodes *intern.Interner, src string, source reuse.Source) {
	if lx != r.lexer {
		for b := range r.mayTrail {
			r.mayTrail[b] = lx.MayStartTrivia(byte(b)) && b != '\n' && b != '\r'
		}
		r.columns = lx.Spec().Columns
	}
	r.lexer, r.nodes, r.source = lx, nodes, source
	r.offset, r.state = 0, syntax.LexState{}
	r.setWindow(src, 0, source == nil)
	if source == nil {
		r.memo.resize(len(src), nodes.OnlyRegions)
	}
}

// release lets go of the text.
func (r *reader) release() {
	if r.source == nil {
		r.memo.empty(&r.nodes.Arena)
	} else {
		r.nodes.Arena.Spare = ""
	}
	r.nodes, r.source, r.holes, r.stacks, r.token.Text = nil, nil, nil, nil, ""
	r.setWindow("", 0, true)
}

func (r *reader) setWindow(text string, base int, whole bool) {
	r.window, r.base, r.whole, r.valid = text, base, whole, utf8.ValidString(ascii.Skip(text))
	r.scanner.Init(r.lexer, text, base == 0)
	r.next, r.size = 0, 0
}

// seek makes the next piece start at offset.
func (r *reader) seek(offset int, state syntax.LexState) {
	r.offset, r.state, r.next, r.size = offset, state, 0, 0
}

// pass moves over an old node.
func (r *reader) pass(n *stored.Node) {
	r.seek(r.offset+n.Width(), n.State())
	r.work.Reused++
}

// read appends one or more tokens to out.
func (r *reader) read(out []*stored.Node) []*stored.Node {
	if r.source != nil {
		more, width := r.source.Tokens(out, r.offset, r.state)
		r.spend(max(len(more)-len(out), lexingCost))
		if width == 0 {
			return append(out, r.lexToken())
		}
		r.seek(r.offset+width, more[len(more)-1].State())
		r.work.Reused += len(more) - len(out)
		return more
	}
	from, offset := len(out), r.offset
	out = r.readBatch(out)
	if r.holes != nil {
		r.markHoles(out[from:], offset)
	}
	return out
}

// peek returns the next piece.
func (r *reader) peek() lexer.Piece {
	if r.next == r.size {
		r.scan()
	}
	return r.pieces[r.next]
}

func (r *reader) scan() {
	if r.source == nil {
		if r.size == 0 {
			r.scanner.Seek(r.offset, r.state)
			r.room, r.sought = batchAfterSeek, r.offset
			if r.offset == 0 {
				r.room, r.sought = firstBatch, -batchSize
			}
		}
		limit := len(r.window)
		if r.rereads { // what is read ahead may be wasted, so it is in proportion to what was not
			limit = r.offset + min(minWindow+r.offset-r.sought, limit-r.offset)
		}
		r.next, r.size = 0, r.scanner.ScanUpTo(r.pieces[:r.room-1], limit)
		r.pieces[r.size], r.room = endOfBatch, min(4*r.room, batchSize)
		return
	}
	if r.start < r.base || r.offset >= r.base+len(r.window) && !r.whole {
		r.widen(r.offset)
	}
	for {
		r.scanner.Seek(r.offset-r.base, r.state)
		r.next, r.size = 0, r.scanner.Scan(r.pieces[:1])
		r.work.Relexed += len(r.textOf(r.pieces[0]))
		reach := r.reachOf(r.pieces[0])
		if r.whole || reach <= r.base+len(r.window) {
			return
		}
		r.widen(reach)
	}
}

// widen moves the window to the token being gathered, with room well past end.
func (r *reader) widen(end int) {
	start, size := r.start, r.source.Len()
	if r.columns {
		start = r.lineStart(start)
	}
	room := max(end-start, minWindow)
	if room > longToken {
		// Each wider window is lexed from its start, so few steps are cheaper than small ones.
		room = max(min(room, size/growth)*(growth-1), r.endOfEditedToken(end)+minWindow-end)
	}
	end += min(room, size-end)
	known := "" // what the window has of it, where that is much
	if at := start - r.base; at >= 0 && len(r.window)-at > max(longToken, (end-start)/4) {
		known = r.window[at:min(end-r.base, len(r.window))]
	}
	r.setWindow(known+r.source.Text(syntax.Span{Start: start + len(known), End: end}), start, end == size)
	if len(r.window) > longToken {
		r.nodes.Arena.Spare = r.window
	}
}

// endOfEditedToken returns where the old token around all edits ends in the new text, or 0 if there is
// none that starts before an offset. A long token is then lexed once, and not in ever wider windows.
func (r *reader) endOfEditedToken(before int) int {
	old, edited := r.source.Changed()
	if old.Width() == 0 || r.start > edited.Start {
		return 0
	}
	n, start, at := old, 0, min(edited.Start, old.Width()-1)
	for !n.IsToken() {
		child := n.ChildAt(at - start)
		n, start = child.Node, start+child.Offset
	}
	if start >= before || start+n.Width() < edited.End {
		return 0
	}
	return start + n.Width() + r.source.Len() - old.Width()
}

func (r *reader) lineStart(offset int) int {
	for size := minWindow; ; size *= 2 {
		from := max(offset-size, 0)
		i := strings.LastIndexAny(r.source.Text(syntax.Span{Start: from, End: offset}), "\r\n")
		if i >= 0 || from == 0 {
			return from + i + 1
		}
	}
}

// reachOf returns how far the lexer looked for the next piece.
func (r *reader) reachOf(piece lexer.Piece) int {
	reach := piece.End() + lexer.Near
	if piece.Flags()&lexer.Notable != 0 {
		reach = max(reach, r.scanner.Reach())
	}
	return r.base + reach
}

func (r *reader) textOf(piece lexer.Piece) string { return r.window[r.offset-r.base : piece.End()] }

// take adds the next piece to the token.
func (r *reader) take(piece lexer.Piece) {
	text := r.textOf(piece)
	var (
		problem syntax.Diagnostic
		found   bool
	)
	if piece.Flags()&lexer.Notable != 0 {
		r.state, r.reach = r.scanner.State(), max(r.reach, r.reachOf(piece))
		problem, found = r.scanner.Diagnostic()
		problem.Span = problem.Span.Shift(r.base - r.start)
	}
	if !found && !r.valid {
		problem, found = lexer.InvalidUTF8(text)
		problem.Span = problem.Span.Shift(r.offset - r.start)
	}
	if found {
		r.token.Diagnostics = append(r.token.Diagnostics, problem)
	}
	if piece.Flags()&lexer.Trivia != 0 {
		r.token.Trivia.Add(piece.Kind(), len(text))
	}
	r.next++
	r.offset += len(text)
}

// begin starts a token or segment at the current offset.
func (r *reader) begin() {
	r.start, r.reach = r.offset, 0
	r.token.Trivia.Reset()
	r.token.Diagnostics = r.token.Diagnostics[:0]
}

// end builds what was gathered since begin, and begins again.
func (r *reader) end(kind syntax.Kind, leading, trailing int) *stored.Node {
	t := &r.token
	t.Kind, t.Relabelled, t.Text = kind, false, r.window[r.start-r.base:r.offset-r.base]
	t.Leading, t.Trailing, t.Lookahead, t.State = leading, trailing, r.reach-r.offset, r.state
	n := r.nodes.Token(t)
	r.begin()
	return n
}

// lexToken lexes one token with its trivia.
func (r *reader) lexToken() *stored.Node {
	r.begin()
	for pieces := 0; ; {
		old := r.oldTrivia(false)
		if old == nil {
			piece := r.peek()
			if piece.Flags()&lexer.Trivia == 0 {
				return r.lexFromLexeme(piece)
			}
			r.take(piece)
			pieces++
			if !r.isFull(pieces, r.start) {
				continue
			}
		}
		r.leading, pieces = r.addSegment(r.leading, old), 0
	}
}

// lexFromLexeme takes a token's lexeme and its trailing trivia.
func (r *reader) lexFromLexeme(lexeme lexer.Piece) *stored.Node {
	leading, kind := r.offset-r.start, lexeme.Kind()
	if r.again.Reading == nil {
		r.take(lexeme)
	} else {
		kind = r.takeAgain()
	}
	var core *stored.Node
	for pieces, from := 0, r.offset; ; {
		old := r.oldTrivia(true)
		more := old != nil
		if !more && kind != syntax.EOF {
			var piece lexer.Piece
			piece, more = r.peekTrailing()
			if more {
				r.take(piece)
				pieces++
				if !r.isFull(pieces, from) {
					continue
				}
			}
		}
		if core == nil {
			core = r.end(kind, leading, r.offset-from)
		}
		if !more {
			return r.finish(core)
		}
		r.trailing = r.addSegment(r.trailing, old)
		pieces, from = 0, r.offset
	}
}

func (r *reader) isFull(pieces, from int) bool {
	return pieces >= segmentPieces || r.offset-from >= segmentBytes
}

// peekTrailing returns the next piece if it is trivia on the same line. Where
// its first byte does not settle that, the token depends on all of the piece.
func (r *reader) peekTrailing() (piece lexer.Piece, ok bool) {
	at := r.offset - r.base
	if at >= 0 && at < len(r.window) && !r.mayTrail[r.window[at]] {
		return piece, false
	}
	piece = r.peek()
	at = r.offset - r.base
	if at == len(r.window) || !r.mayTrail[r.window[at]] {
		return piece, false
	}
	if piece.Flags()&lexer.Trivia != 0 && !r.hasLineBreak(r.textOf(piece)) {
		return piece, true
	}
	r.reach = max(r.reach, r.reachOf(piece))
	return piece, false
}

func (r *reader) hasLineBreak(text string) bool {
	return strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 ||
		r.unicodeLines && strings.IndexByte(text, unicodeBreaks[0]) >= 0 && strings.ContainsAny(text, unicodeBreaks)
}

// oldTrivia returns the segments of an old token that start here, if any do.
func (r *reader) oldTrivia(trailing bool) *stored.Node {
	if r.source == nil {
		return nil
	}
	return r.findOldTrivia(trailing)
}

func (r *reader) findOldTrivia(trailing bool) *stored.Node {
	if !r.source.HasLongToken() {
		return nil
	}
	old, _ := r.source.Reuse(r.offset, r.state, func(old reuse.Old) reuse.Claim {
		if old.Node.IsTrivia() && (!trailing || old.Node.LineBreaks() == 0) {
			return reuse.Claim{Parts: 1}
		}
		return reuse.Claim{}
	})
	return old.Node
}

// addSegment appends the trivia gathered so far, if any, and then old, if any.
func (r *reader) addSegment(segments []*stored.Node, old *stored.Node) []*stored.Node {
	if r.offset > r.start || r.reach > 0 {
		segments = append(segments, r.end(syntax.None, r.offset-r.start, 0))
	}
	if old != nil {
		r.pass(old)
		r.begin()
		segments = append(segments, old)
	}
	return segments
}

// finish joins a token with its segments.
func (r *reader) finish(core *stored.Node) *stored.Node {
	r.trailing = r.addSegment(r.trailing, nil)
	if len(r.leading)+len(r.trailing) == 0 {
		return core
	}
	n := r.nodes.Arena.LongToken(r.leading, core, r.trailing)
	r.leading, r.trailing = nil, nil
	return n
}

// relabel returns a token with another kind.
func (r *reader) relabel(token *stored.Node, kind syntax.Kind) *stored.Node {
	return r.nodes.Arena.Relabel(token, kind, &r.token, r.nodes.Token)
}
