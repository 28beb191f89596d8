package edit

import (
	"bytes"
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// This file is for a language whose statements hold their own terminators, and may do
// without them. Such a terminator is a Separator, so the check does not ask whose it is.

// Statement returns the statement that is only n and a place for a terminator, or else n.
func (s *Source) Statement(n red.Node) red.Node {
	parent := n.Parent()
	if !slices.Contains(s.Rules.Terminated, parent.Kind()) || n.PrevSibling().Exists() {
		return n
	}
	if next := n.NextSibling(); next.Exists() && !s.Rules.Terminates(parent.Kind(), next.Kind()) {
		return n
	}
	return parent
}

// leadsLine reports whether a token is a terminator that stands at the start of the next
// statement's line, as in ";[a].forEach(f)". It goes with that statement.
func (s *Source) leadsLine(token red.Node) bool {
	return token.IsToken() && s.Rules.Terminates(token.Parent().Kind(), token.Kind()) && token.StartsLine() &&
		!token.NextToken().StartsLine()
}

// An ending is how a text ends its statements.
type ending struct {
	terminator string
	known      bool
}

// TerminatorFor returns the terminator for a statement in the place of old, or beside it. It
// reports false if neither that nor the rest of the text shows a habit.
func (s *Source) TerminatorFor(old red.Node) (string, bool) {
	if old.Exists() && s.Rules.TakesTerminator(old.Green()) {
		if last := old.LastChild(); s.Rules.Terminates(old.Kind(), last.Kind()) && !s.leadsLine(last) {
			return last.Text(), true
		} else if old.NextToken().StartsLine() {
			return "", true
		}
	}
	return s.ending().terminator, s.ending().known
}

// findEnding returns what most of the first statements that end a line do.
func (s *Source) findEnding() (e ending) {
	const enough = 15
	with, without := 0, 0
	for c := s.root.Cursor(); with+without < enough && c.Next(); {
		if !s.Rules.TakesTerminator(c.Green()) || !c.Green().HasTokens() {
			continue
		}
		last := c.Node().LastToken()
		isEnded := last.Text() == pattern.Semicolon
		if isEnded && !s.leadsLine(last) {
			with++
		} else if last.Text() != pattern.Comma && (isEnded || last.NextToken().StartsLine()) {
			without++
		}
	}
	if e.known = with+without > 0; with >= without {
		e.terminator = pattern.Semicolon
	}
	return e
}

// noteEnd notes that an old node has ended, which may be nil.
func (w *writer) noteEnd(n *stored.Node) {
	w.unended = w.unended || n != nil && w.Rules.TakesTerminator((*green.Node)(n))
}

// leavesOpen reports whether the code in the place of an old node may need a terminator. None
// does if the node was only removed, or if a template's statement took its terminator's place too.
func (f *frame) leavesOpen(n NodeKey) bool {
	s := f.replaced
	if !n.node.HasTokens() || s == nil || s.start == s.end {
		return false
	}
	span := spanOf(n.node, int(n.offset))
	hasOwnEnd := !s.has(unparsed) && int(s.end) >= span.End && pattern.IsTerminator(n.node.LastToken().Lexeme())
	return int(s.end) > span.Start && !hasOwnEnd
}

// noteWhole notes how a subtree ends that was not read.
func (w *writer) noteWhole(n *stored.Node) {
	if w.Rules.Terminated == nil || !n.HasTokens() {
		return
	}
	last := n.LastToken().Lexeme()
	w.unended, w.ended, w.sameLine = false, pattern.IsTerminator(last), true
	for !w.ended && !w.unended && !n.IsToken() {
		if !n.IsChunk() {
			w.noteEnd(n)
		}
		i := n.NumParts() - 1
		for !n.Part(i).HasTokens() {
			i--
		}
		n = n.Part(i)
	}
}

// terminate ends the last statement, if without that it would go on with the next token.
func (w *writer) terminate(next string) {
	switch _, closer := w.Rules.Braces(); {
	case next == closer || next == pattern.Semicolon:
	case w.sameLine:
		end := w.used + len(bytes.TrimRight(w.out[w.used:], " "))
		w.out, w.last = slices.Insert(w.out, end, []byte(pattern.Semicolon)...), ""
	case w.Rules.Joins(next):
		w.out, w.last = append(w.out, pattern.Semicolon...), ""
	}
}

// isEmptyStatement reports whether a feature is a terminator with no statement to end, as one
// that leads a line becomes when the statement above it goes.
func (s *Source) isEmptyStatement(f feature) bool {
	return s.Rules.Terminated != nil && f.kind != syntax.None && s.desc.Info(f.kind).Text == pattern.Semicolon
}
