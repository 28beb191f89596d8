package format

import (
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A weaver flattens the documents of a tree into ops. It calls Layout for a
// node only on reaching it, and keeps its own stack, so a formatter has no
// recursion however deep the tree is.
type weaver struct {
	Builder
	formatter *Formatter
	desc      *syntax.Description

	// cautious leaves every node with an error below it as it is, and not just
	// the nodes that have one of their own.
	cautious bool
	broken   bool // the tree has errors
	offside  bool // as in parser.Config
	endsLine bool // the text may end with a line break

	printer *printer
	ops     []op // not yet printed
	due     int  // how many of them call for a flush
	when    condition
	frames  stack.Stack[frame]
	scopes  stack.Stack[scope]

	gap      gap
	open     int               // how many brackets are
	blanks   map[blankKey]bool // see mayAdd
	comments []comment         // not yet woven
	ignores  []int             // the offsets of the ignore comments among them
}

// A frame is a document that is partly woven: parts[next:end] are still to come.
type frame struct {
	kind      cellKind
	next, end int32
	when      condition // to go back to
}

// A scope is a node that is partly woven, and the size of the builder before it.
type scope struct {
	node red.Node
	size
	hangs   bool // a comment made the node a continuation line
	busy    bool // its document has a long list, which cannot be made again midway
	dropped bool // its document must be made again
}

// deep is the level from which the document of a node is dropped while the child
// that has most of its text is woven. So a chain keeps none for its links.
const deep = 256

// batch is how many ops are woven before the printer gets some. It keeps them
// in the processor's cache, and memory from growing with the file.
const batch = 1024

func (w *weaver) weave(root red.Node, p *printer) {
	w.printer, w.due, w.offside = p, batch, w.formatter.Language.Config().Offside
	w.comments, w.blanks, w.hints = w.source.comments, map[blankKey]bool{}, layout.AllHints(w.desc)
	for _, c := range w.comments {
		if w.source.isIgnore(c) {
			w.ignores = append(w.ignores, c.Start)
		}
	}
	w.startGap(syntax.Span{End: w.source.start}, syntax.None, false)
	w.line(hardOp, 0)
	if w.broken = root.HasErrors(); w.broken && w.hasOwnError(root.Green()) {
		w.doc(w.Join(root, Space))
	} else {
		w.enter(root)
	}
	w.finish(0)
	w.endsLine = w.mayEndWithBreak(root.LastToken().PrevToken())
	// A token that lacks its end would swallow a line break.
	if end := len(w.source.text); !w.gap.afterError || w.gap.from < end {
		w.line(hardOp, 0)
		w.bridge(syntax.Span{Start: end, End: end}, syntax.EOF, false)
	}
	measure(w.ops, p.Width)
	p.print(w.ops, w.texts)
}

// finish weaves the rest of all frames but the given number.
func (w *weaver) finish(frames int) {
	for w.frames.Len() > frames {
		if top := w.frames.Top(); top.next < top.end {
			top.next++
			w.doc(w.parts[top.next-1])
		} else {
			w.leave()
		}
	}
}

// flush prints the ops that nothing to come can change. No gap may be open.
func (w *weaver) flush() {
	settled := measure(w.ops, w.printer.Width)
	w.printer.print(w.ops[:settled], w.texts)
	w.ops = append(w.ops[:0], w.ops[settled:]...)
	w.due = max(batch, 2*len(w.ops))
}

// emit adds an op, and returns it for any more fields. To fill it in place is far faster than to copy one.
func (w *weaver) emit(kind opKind, width int32) *op {
	w.ops = append(w.ops, op{})
	o := &w.ops[len(w.ops)-1]
	o.kind, o.when, o.width = kind, w.when, width
	return o
}

// emitSource adds an op that prints a span of the source.
func (w *weaver) emitSource(kind opKind, from, to int, width int32) {
	o := w.emit(kind, width)
	o.from, o.to = int32(from), int32(to)
}

func (w *weaver) doc(d Doc) {
	switch d {
	case Nothing:
	case Space:
		w.emit(spaceOp, 1)
		w.gap.spaced = w.gap.spaced || w.when == always
	case Tie:
		w.line(spaceOp, 1)
	case Line:
		w.line(lineOp, 1)
	case SoftLine:
		w.line(lineOp, 0)
	case HardLine, BlankLine:
		w.line(hardOp, 0).blank = d == BlankLine
	case KeepBlank, KeepBlankIfBroken:
		w.gap.keep = d
	case closeBlock:
		w.gap.closes = true
	case Break:
		w.emit(breakOp, 0)
	default:
		w.cell(w.cells[d-firstCell])
	}
}

func (w *weaver) cell(c cell) {
	when := w.when
	switch c.kind {
	case nodeCell:
		w.node(w.nodes[c.from])
		return
	case textCell:
		w.text(c.from)
		return
	case listCell:
		w.list(w.lists[c.from])
		return
	case respellCell:
		w.respell(w.parts[c.from:c.to])
		return
	case groupCell:
		w.structure(openGroup)
	case unbrokenCell:
		w.structure(openGroup)
		w.ops[len(w.ops)-1].rigid = true
	case indentCell:
		w.structure(indentOp)
	case brokenCell:
		w.when = ifBroken
	case flatCell:
		w.when = ifFlat
	case suffixCell:
		w.when = atLineEnd
	}
	w.frames.Push(frame{c.kind, c.from, c.to, when})
}

func (w *weaver) structure(kind opKind) {
	if w.when != always {
		panic("format: IfBroken or LineSuffix holds a group or an indent")
	}
	w.emit(kind, 0)
}

func (w *weaver) text(index int32) {
	w.emit(textOp, displayWidth(w.texts[index])).from = index
}

func (w *weaver) enter(n red.Node) {
	if w.scopes.Len() >= deep {
		if s := w.scopes.Top(); !s.busy && n.Green().Width() > s.node.Green().Width()/2 {
			w.truncate(s.size)
			s.dropped = true
		}
	}
	w.scopes.Push(scope{node: n, size: w.size()})
	end := w.layOut(n)
	w.frames.Push(frame{nodeCell, end - 1, end, w.when})
}

// layOut makes the document of a node as the last part, and returns their number.
func (w *weaver) layOut(n red.Node) int32 {
	doc := w.formatter.Layout(&w.Builder, n)
	w.parts = append(w.parts, doc)
	return int32(len(w.parts))
}

func (w *weaver) leave() {
	f := w.frames.Pop()
	w.when = f.when
	switch f.kind {
	case groupCell, unbrokenCell:
		w.emit(closeGroup, 0)
	case indentCell:
		w.emit(dedentOp, 0)
	case nodeCell:
		s := w.scopes.Pop()
		w.truncate(s.size)
		w.gap.depth = min(w.gap.depth, w.scopes.Len())
		if s.hangs {
			w.emit(dedentOp, 0)
		}
		if w.scopes.Len() >= deep && w.scopes.Top().dropped {
			w.scopes.Top().dropped = false
			w.layOut(w.scopes.Top().node)
		}
	}
}

func (w *weaver) node(n red.Node) {
	switch {
	case n.IsToken():
		w.token(n)
	case w.keepsAsIs(n):
		w.verbatim(n, n.Span(), n.FirstToken().Kind(), n.LastToken().Kind(), w.broken)
	default:
		w.enter(n)
	}
}

func (w *weaver) token(n red.Node) {
	span := n.Span()
	switch {
	case span.Len() == 0:
	case w.hops(n, span):
		w.copy(strayOp, span)
		w.gap.restart(len(w.ops))
		w.gap.afterText = n.Text()
	default:
		w.verbatim(n, span, n.Kind(), n.Kind(), n.HasErrors())
	}
	if w.offside {
		w.countBracket(n)
	}
}

func (w *weaver) respell(parts []Doc) {
	if parts[0] == Nothing {
		return
	}
	token := w.nodes[w.cells[parts[0]-firstCell].from]
	w.bridge(token.Span(), token.Kind(), false)
	for i, line := range parts[1:] {
		if i > 0 {
			w.emit(hardOp, 0)
		}
		w.text(w.cells[line-firstCell].from)
	}
	w.startGap(token.Span(), token.Kind(), false)
}
