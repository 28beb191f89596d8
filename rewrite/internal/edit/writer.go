package edit

import (
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/syntax"
)

// A writer puts pieces together so that each stays whole, indents the lines, and
// notes where everything went. It holds only the new bytes: old text that stays in
// its place is passed over, and what lies between makes the changes.
type writer struct {
	*Source
	outline

	out     []byte
	changes stack.Stack[change]
	settled int // how much of the old text is kept or changed
	kept    int // how much is kept
	used    int // how much of out the changes hold

	indent      string // of the current line, unless stale
	stale       bool   // old lines were passed over, so the indentation must be looked up
	atLineStart bool
	lineShift   shift  // for the line that is starting
	held        string // blanks that are not written until something follows them

	last      string  // the token or comment that the text ends in
	seam      bool    // the next piece did not follow last before, and may fuse with it
	inComment bool    // a line comment was written on this line
	waiting   []Piece // for the end of the line

	edited   bool // an edit has started or ended since the last token
	unended  bool // that token ends a statement that has no terminator
	ended    bool // a terminator follows it
	sameLine bool // no line has ended since
	inText   bool // it is text, which no space may follow

	depth, deepest int // of brackets
}

// A change replaces the old bytes from start to end by those of out up to outEnd.
type change struct{ start, end, outEnd int32 }

// A shift indents lines anew. In code, a tab is a level.
type shift struct {
	Shift
	code bool
}

func (w *writer) offset() int { return w.kept + len(w.out) }

// keep leaves a span of the old text in its place.
func (w *writer) keep(span syntax.Span) {
	if span.Start > w.settled || len(w.out) > w.used {
		w.changes.Push(change{int32(w.settled), int32(span.Start), int32(len(w.out))})
	}
	w.settled, w.kept, w.used = span.End, w.kept+span.Len(), len(w.out)
}

// passOver keeps a subtree without reading it, and returns its new offset.
func (w *writer) passOver(n NodeKey) int {
	w.release()
	offset := w.offset()
	w.keep(syntax.Span{Start: int(n.offset), End: int(n.end())})
	w.last, w.inComment, w.stale = "", false, w.stale || n.node.LineBreaks() > 0
	return offset
}

func (w *writer) put(p *Piece, inPlace bool) {
	if inPlace {
		w.keep(p.span())
	} else {
		w.out = append(w.out, p.Text...)
	}
}

// write adds a piece, and returns its offset. If it is a line break, by says how to
// indent what follows.
func (w *writer) write(p *Piece, by shift, inPlace bool) int {
	switch {
	case p.flags&atLineEnd != 0:
		w.waiting = append(w.waiting, *p)
	case p.is(Break):
		w.endLine()
		w.out = append(w.out, w.held...)
		if p.Text == "" {
			w.out = append(w.out, w.LineEndAt(w.settled)...)
		}
		w.put(p, inPlace)
		w.indent, w.stale, w.atLineStart, w.lineShift, w.held = "", false, true, by, ""
		w.last, w.inComment, w.sameLine = "", false, false
	case p.flags&endsStatement != 0 && p.Text == "":
		w.unended, w.edited = true, true
	case p.is(Blank) && p.Text[0] == '\\' && !inPlace && !w.inComment:
		w.writeContinuation(p.Text, by)
	case p.is(Blank) && (w.waiting != nil || w.inComment || w.isShifting()):
		w.held += p.Text
	case p.is(Blank):
		w.put(p, inPlace)
		w.last = ""
		if w.atLineStart {
			w.indent += p.Text
		}
	default:
		w.writeText(p, inPlace)
	}
	return w.offset() - len(p.Text)
}

func (w *writer) writeText(p *Piece, inPlace bool) {
	if p.startsWithBreak() {
		w.endLine()
		w.last = ""
	} else if w.inComment {
		w.newLine()
	}
	w.release()
	if p.is(Token) && w.unended && w.edited && !w.ended {
		w.terminate(p.Text)
	}
	if w.seam && w.last != "" && !w.inText && p.flags&inText == 0 && w.fuses(p.Text) {
		w.out = append(w.out, ' ')
	}
	if p.is(Token) {
		w.edited, w.unended, w.ended, w.sameLine = false, false, false, true
	}
	w.ended, w.inText = w.ended || p.is(Separator), p.flags&inText != 0
	w.add(p.Class, p.node.Kind(), w.offset(), p.Text)
	w.put(p, inPlace)
	w.last, w.seam, w.inComment = p.Text, false, p.is(LineComment)
	switch p.Text {
	case "(", "[", "{":
		w.depth++
		w.deepest = max(w.deepest, w.depth)
	case ")", "]", "}":
		w.depth--
	}
}

// writeContinuation writes a backslash that joins two lines, and indents the second anew.
func (w *writer) writeContinuation(text string, by shift) {
	w.release()
	indent := text[len(strings.TrimRight(text, " \t")):]
	w.out, w.last = append(w.out, `\`+w.LineEndAt(w.settled)+by.Apply(indent)...), ""
}

// fuses reports whether text would join the last token. One that is no token by itself,
// as the quote that ends an interpolated string, is left to the check. So is one that
// would join it only outside brackets, as a comma does in YAML.
func (w *writer) fuses(text string) bool {
	if lexer := w.lang.Lexer(); !lexer.Fuses(syntax.LexState{}, w.last, text) || !lexer.Fuses(w.inBrackets(), w.last, text) {
		return false
	}
	_, broken := w.lang.Tokenizer(w.last).Diagnostic()
	return !broken
}

// newLine breaks the line, and keeps its indentation.
func (w *writer) newLine() {
	w.held = ""
	w.write(new(newPiece(Break, "")), shift{Shift: Shift{To: w.lineIndent()}}, false)
}

// endLine writes the comments that wait for it, in the place of any blanks at its end.
func (w *writer) endLine() {
	if w.waiting == nil {
		return
	}
	waiting, by := w.waiting, shift{Shift: Shift{To: w.lineIndent()}, code: true}
	w.waiting, w.held = nil, ""
	for _, p := range waiting {
		p.flags &^= atLineEnd
		if p.is(Blank) && w.inComment {
			continue
		}
		if p.is(Comments) && w.last != "" && !w.inComment {
			w.held = " "
		}
		w.write(&p, by, false)
	}
}

// isShifting reports whether a line is starting whose indentation changes.
func (w *writer) isShifting() bool {
	return w.atLineStart && (w.lineShift.code || w.lineShift.From != w.lineShift.To)
}

// release writes the blanks that were held back.
func (w *writer) release() {
	if by := w.lineShift; w.isShifting() {
		if rest := strings.TrimLeft(w.held, "\t"); by.code && rest != w.held {
			w.held = strings.Repeat(w.level(), len(w.held)-len(rest)) + rest
		}
		if by.code && (w.Rules.Offside || w.Rules.Aligned != nil) {
			w.held = strings.ReplaceAll(w.held, "\t", w.level()) // behind old indentation too
		}
		w.held = by.Apply(w.held)
	}
	if w.atLineStart {
		w.indent += w.held
	}
	if w.held != "" {
		w.out, w.last = append(w.out, w.held...), ""
	}
	w.held, w.atLineStart = "", false
}

// lineIndent returns the indentation of the current line.
func (w *writer) lineIndent() string {
	if w.atLineStart {
		w.release()
	}
	if w.stale {
		w.indent, w.stale = w.IndentAt(w.settled), false
	}
	return w.indent
}

// fitComment gives a new comment of several lines the line ends of the file, and more
// indentation.
func (w *writer) fitComment(comment, indent string) string {
	var out strings.Builder
	for line := range layout.Lines(comment) {
		if line.Offset > 0 && line.Text != "" {
			out.WriteString(indent)
		}
		out.WriteString(line.Text)
		if line.End != "" {
			out.WriteString(w.LineEndAt(w.settled))
		}
	}
	return out.String()
}
