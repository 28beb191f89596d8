package lexer

import (
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// Stream yields what [Lexer.Elements] would for all that r holds, wherever its
// reads break. It keeps only the current token and what that looks ahead at. An
// error from r is yielded last, after the tokens that were certain by then.
func (l *Lexer) Stream(r io.Reader) iter.Seq2[Element, error] {
	return func(yield func(Element, error) bool) {
		w := window{reader: r}
		w.Init(l, "", true)
		var at lineCounter
		for {
			start, state := w.offset, w.state
			p := w.next()
			if w.reach > len(w.text) && !errors.Is(w.err, io.EOF) {
				if w.err != nil {
					yield(Element{}, w.err)
					return
				}
				w.widen(start, state)
				continue
			}
			if p.Kind() == syntax.EOF {
				return
			}
			token := Token{p.Kind(), p.Flags()&Trivia != 0, start, w.text[start:p.End()]}
			d, bad := w.diagnose(token, true)
			token.Offset, d.Span = token.Offset+w.base, d.Span.Shift(w.base)
			if !yield(at.element(l, token, d, bad), nil) {
				return
			}
		}
	}
}

// A window is a scanner over the part of a stream that starts at offset base.
type window struct {
	Scanner
	base   int
	reader io.Reader
	err    error // of the last read
	buf    []byte
}

const (
	readSize = 16 << 10

	// An unfinished token up to this long is lexed again after every read. A
	// longer one waits for the window to double, which keeps the work linear.
	eagerSize = 1 << 10
)

// widen drops the text before start, or before its line, reads more, and goes back to start.
func (w *window) widen(start int, state syntax.LexState) {
	keep := start
	if w.lexer.spec.Columns {
		keep = lineStart(w.text, start)
	}
	w.base += keep
	w.buf = append(w.buf[:0], w.text[keep:]...)
	want := len(w.buf) + 1
	if len(w.buf) > eagerSize {
		want = min(2*(len(w.buf)-1), syntax.MaxSize) + 1
	}
	for len(w.buf) < want && w.err == nil {
		w.buf = slices.Grow(w.buf, readSize)
		var n int
		n, w.err = w.reader.Read(w.buf[len(w.buf):][:readSize])
		w.buf = w.buf[:len(w.buf)+n]
	}
	if len(w.buf) > syntax.MaxSize {
		w.buf, w.err = w.buf[:syntax.MaxSize], syntax.ErrTooLarge
	}
	w.Init(w.lexer, string(w.buf), w.base == 0)
	w.Seek(start-keep, state)
}
