package format

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A formatter that is made from hints does not know where its language has trivia. In CSV a
// space is part of a field, and in Python a line break ends a statement. So it asks the lexer.

// mayAdd reports whether a blank would be trivia in the gap, before the given text.
//
// It asks once for each kind of token before the gap, first byte after it and mode. If other
// text would have had another answer, the check of the result finds that.
func (w *weaver) mayAdd(blank, next string) bool {
	l, g := w.formatter.Language.Lexer(), &w.gap
	key := blankKey{g.after, g.state.Mode, g.state.Flags, blank[0], next[0]}
	ok, known := w.blanks[key]
	if !known || g.state.Stack != (syntax.Stack{}) {
		const enough = 64
		piece := firstPiece(l, g.state, blank+next[:min(len(next), enough)])
		ok = piece.Flags()&lexer.Trivia != 0 && piece.End() == len(blank) && !l.Fuses(g.stateBefore, g.afterText, blank)
	}
	if !known && g.state.Stack == (syntax.Stack{}) {
		w.blanks[key] = ok
	}
	return ok
}

type blankKey struct {
	after                    syntax.Kind
	mode, flags, blank, next byte
}

func firstPiece(l *lexer.Lexer, state syntax.LexState, text string) lexer.Piece {
	var (
		s      lexer.Scanner
		pieces [1]lexer.Piece
	)
	s.Init(l, text, false)
	s.Seek(0, state)
	s.Scan(pieces[:])
	return pieces[0]
}

// guard takes the spaces and line breaks out of a gap that would not be trivia there. It
// reports whether that has finished the gap, as it does where only comments can stand in it.
func (w *weaver) guard(between string, next syntax.Span) (done bool) {
	g, text := &w.gap, w.source.slice(next)
	if n := w.commentsBefore(next.Start); n > 0 {
		if firstPiece(w.formatter.Language.Lexer(), g.state, " ").Flags()&lexer.Trivia != 0 {
			return false
		}
		for i := g.start; i < len(w.ops); i++ {
			if w.ops[i].isBlank() {
				w.ops[i] = op{kind: spaceOp}
			}
		}
		w.comments = w.comments[n:]
		w.copyLines(copyOp, syntax.Span{Start: g.from, End: next.Start}, false)
		return true
	}
	if g.after == syntax.None || text == "" {
		return false
	}
	if !slices.ContainsFunc(w.ops[g.start:], op.isBlank) {
		return false
	}
	wrapped := hasBreak(g.afterText[max(len(g.afterText)-1, 0):])
	noSpace := !strings.HasPrefix(between, " ") && !w.mayAdd(" ", text)
	noBreak := !hasBreak(between) && !wrapped && !hasBreak(text[:1]) && !w.mayAdd("\n", text)
	for i := g.start; i < len(w.ops); i++ {
		o := &w.ops[i]
		switch {
		case noBreak && o.kind == hardOp:
			*o = op{kind: spaceOp, width: 1}
		case noBreak && o.kind == lineOp:
			o.kind = spaceOp
		case noSpace && wrapped && (o.kind == hardOp || o.kind == lineOp):
			o.kind = marginOp
		}
		if noSpace && (o.kind == spaceOp || o.kind == lineOp) {
			o.width, g.spaced = 0, false
		}
	}
	if noSpace && hasBreak(between) && !wrapped {
		w.needLine(true)
		w.ops[g.last].kind = hardOp
	}
	return false
}

// mayEndWithBreak reports whether a line break after the last token would be trivia, or else
// the token with no text that stands for it.
func (w *weaver) mayEndWithBreak(last red.Node) bool {
	l := w.formatter.Language.Lexer()
	if !w.formatter.guardsGaps {
		return l.MayStartTrivia('\n')
	}
	piece := firstPiece(l, w.gap.state, "\n")
	standsIn := last.Text() == "" && (piece.Kind() == last.Kind() || piece.End() == 0)
	return (piece.Flags()&lexer.Trivia != 0 || standsIn) &&
		(hasBreak(w.source.text[w.gap.from:]) || !l.Fuses(w.gap.stateBefore, w.gap.afterText, "\n"))
}

func (w *weaver) countBracket(token red.Node) {
	switch role := token.Info().Role; {
	case role.Has(syntax.Open):
		w.open++
	case role.Has(syntax.Close):
		w.open = max(w.open-1, 0)
	}
}

// keepLogicalLine is for a gap outside brackets, where a line break ends a statement. It keeps
// the one that the source has, and lets none be made only to fit the width.
func (w *weaver) keepLogicalLine(between string) {
	g := &w.gap
	if hasBreak(between) && (w.commentsBefore(g.from+len(between)) > 0 || !strings.Contains(between, `\`)) {
		w.needLine(true)
		w.ops[g.last].kind = hardOp
		return
	}
	for i := g.start; i < len(w.ops); i++ {
		if w.ops[i].kind == lineOp {
			w.ops[i].kind = spaceOp
		}
	}
}
