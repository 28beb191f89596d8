package parser

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// This file is the recovery of a language with Config.Statements.
//
// An element that starts a line sets the margin to its indentation. It owns the lines that
// stand further in, so after a mistake in it those are skipped, and nothing in it goes on to a line
// that does not. The parser is quiet until it has parsed a line with no mistake.
//
// Before any mistake, indentation may disagree with the brackets in valid code. So the parser goes by
// the brackets. Only if the text then has a mistake is it parsed again, by the indentation, and
// the tree with fewer diagnostics is kept. Which pass it is counts as a part of the recovery set, so
// the two passes share all nodes in which the indentation is as expected.

// How quiet the parser is, short of quietTokens.
const (
	afterBrokenLine = 1 // an earlier line had a mistake, and this one has none so far
	atErrorToken    = 2 // the mistake in this line is told only by the current token
)

// isBroken reports whether the current line has a mistake.
func (p *Parser) isBroken() bool { return p.quiet > afterBrokenLine }

// maxByIndentation is the most diagnostics with which the second pass may win. The passes share no node
// that has a mistake, so in text that is full of them each key would otherwise parse all of it.
const maxByIndentation = 8

// countDiagnostics counts to one more than maxByIndentation.
func countDiagnostics(n *stored.Node) (found int) {
	for range n.DiagnosticsIn(syntax.Span{End: n.Width()}) {
		found++
		if found > maxByIndentation {
			break
		}
	}
	return found
}

// passState is what one pass over a text knows about the other.
type passState struct {
	notes, maxNotes int  // at least so many diagnostics so far; past the most, the pass has lost
	mayDiffer       bool // a second pass may give another tree

	// mayYield lets a first pass stop once a second is sure to follow. That one usually
	// has no more diagnostics than the first has so far, and wins whatever the rest holds.
	mayYield bool
	isCut    bool // the pass stopped before the end of the text
}

func (p *Parser) cutPass() {
	p.isCut = true
	p.halt()
}

// countNote ends a pass once it has lost.
func (p *Parser) countNote() {
	p.notes++
	if p.notes > p.maxNotes {
		p.cutPass()
	}
}

// believesIndentation is asked where the indentation disagrees with the brackets.
func (p *Parser) believesIndentation() bool {
	if p.halted {
		return true
	}
	p.recoveries++
	if p.isBroken() || p.recoverySet.byIndentation {
		return true
	}
	p.mayDiffer = true
	if p.mayYield && p.notes > 0 && p.attempts.depth == 0 {
		p.cutPass()
	}
	return p.halted
}

// closesOuter reports whether the bracket that starts this line belongs to an element further out.
func (p *Parser) closesOuter() bool {
	return p.lang.config.Statements != nil && p.indentation().columns < p.margin.columns && p.believesIndentation()
}

// leavesElement reports whether an element that needs more would have to take it from a line that it does not own.
func (p *Parser) leavesElement() bool {
	return p.offset != p.lineOffset && p.kind != syntax.EOF && !p.atImplied && p.isOutdented() && p.believesIndentation()
}

// endsOpenList reports whether a list with no closing bracket has come to a line that a broken element
// does not own. In an indented block, such a line may be a clause of that element.
func (p *Parser) endsOpenList() bool {
	c := &p.lang.config
	return c.Statements != nil && !c.Offside && p.isOutdented()
}

// lineStep parses an element that starts a line, with its separator, and reports whether the list ends.
func (p *Parser) lineStep(l *List, b *binding) (done bool) {
	own := p.indentation()
	if own.columns <= p.margin.columns && !b.isRoot && p.believesIndentation() {
		return true
	}
	outer, outerCode := p.margin, p.marginCode
	p.margin, p.marginCode = own.rounded()
	before := p.beginLine(l, b)
	if !p.elementOrHole(l) {
		p.Expected(l.What)
		p.skipFirst()
	} else if !p.isBroken() {
		p.endLineElement(l, b, own.columns > outer.columns)
	} else if p.atSeparator(l, b) {
		p.BumpAs(b.separator)
	}
	p.endLine(l, before)
	p.margin, p.marginCode = outer, outerCode
	return p.endsList(l, b)
}

// endLineElement takes the separator after an element with no mistake, and checks what comes next.
func (p *Parser) endLineElement(l *List, b *binding, isIndented bool) {
	switch {
	case b.separator == syntax.None:
	case p.atSeparator(l, b):
		m := p.Start()
		p.BumpAs(b.separator)
		if !b.trailing && l.End.Has(p.kind) {
			p.trailingSeparator(m, l, b)
		}
	case !l.End.Has(p.kind):
		p.Expected(b.wanted)
	}
	in, startsLine := plainIndentation(p.token())
	if !startsLine && p.startsLine() {
		in, startsLine = p.indentation(), true
	}
	var further int32
	if startsLine {
		further = in.columns - p.margin.columns
	}
	isCloser := p.lang.closers.Has(p.kind)
	switch {
	case p.isBroken() || p.kind == syntax.EOF || p.marginCode == tabsCode-1:
	case isCloser && isIndented && further >= 0 && (startsLine || b.ofStatements) && p.believesIndentation():
		p.Error("unexpected " + p.found() + ": by the indentation, it closes nothing here")
		p.skipFirst()
	case !isCloser && further > 0 && b.ofStatements && p.believesIndentation():
		p.Error("unexpected indentation: is an opening bracket missing?")
	}
}

// beginLine returns the node before the line, for endLine. A statement that starts with a keyword is
// surely one, so a mistake in it is its own.
func (p *Parser) beginLine(l *List, b *binding) (before *stored.Node) {
	p.lineOffset = p.offset
	if p.quiet > 0 {
		p.quiet = afterBrokenLine
		if b.ofStatements && l.First.Has(p.kind) && p.lang.config.Description.Info(p.kind).Role.Has(syntax.Keyword) {
			p.Resume()
		}
	}
	return p.tokens[p.next-1]
}

// skipFirst skips the current token, before endLine skips the rest.
func (p *Parser) skipFirst() {
	p.SkipToken()
	p.Hush()
}

// endLine skips the rest of an element that had a mistake. It is given the node before that element.
func (p *Parser) endLine(l *List, before *stored.Node) {
	if p.isBroken() && !p.halted {
		p.skipBroken(l, stateAfter(before))
	} else {
		p.quiet = 0
	}
}

func (p *Parser) skipBroken(l *List, start syntax.LexState) {
	open := p.open
	p.atImplied = false
	if p.lang.config.Offside {
		p.open = 1
	}
	p.refresh()
	if !p.endsBroken(l) {
		p.Steps(p.lang.bind(&l.unit, l).broken)
	}
	p.resetLexer(start)
	p.open, p.quiet = open, afterBrokenLine
	p.refresh()
}

// endsBroken reports whether the current token is past a broken element of l. A line at the margin
// that starts no element is a part of it, as "}" and "else" are.
func (p *Parser) endsBroken(l *List) bool {
	if p.kind == syntax.EOF || !p.startsLine() {
		return p.kind == syntax.EOF
	}
	further := p.indentation().columns - p.margin.columns
	startsItem := p.margin.columns == 0 && p.lang.config.Statements.First.Has(p.kind) // as "export" does, in no block
	return further < 0 ||
		further == 0 && (l.First.Has(p.kind) || startsItem || l.End.Has(p.kind) && !p.lang.closers.Has(p.kind))
}

// brokenOf returns the steps that skip the rest of a broken element. The statements on
// the lines under it keep their trees.
func brokenOf(l *List) *Steps {
	return &Steps{Kind: syntax.Skipped, Step: func(p *Parser) bool {
		if !p.startsLine() || !p.lang.config.Statements.First.Has(p.kind) || !p.Try(&p.lang.orphan) {
			p.Bump()
		}
		return !p.endsBroken(l)
	}}
}

// orphan parses a statement that fills its lines.
func (p *Parser) orphan() {
	in := p.indentation()
	if !p.lang.config.Offside {
		in, _ = in.rounded()
	}
	outer, open := p.setMargin(in), p.open
	p.open, p.lineOffset = 0, p.offset
	p.element(p.lang.config.Statements)
	if !p.startsLine() && p.kind != syntax.EOF {
		p.mistake()
	}
	p.setMargin(outer)
	p.open, p.atImplied = open, false
	p.refresh()
}

// resetLexer lets the lexer go on in a state that a broken line has left, as by an unclosed tag.
// A token with no text carries that state, so the parser resumes in it after a node that is reused.
func (p *Parser) resetLexer(state syntax.LexState) {
	if p.lexState().Stack == state.Stack && p.lexState().Mode == state.Mode || p.token().Kind() == syntax.EOF {
		return
	}
	p.furthest = max(p.furthest, reachAt(p.offset, p.token()))
	if p.quiet == atErrorToken {
		p.note(syntax.Span{}, "something on this line is not closed")
	}
	m := p.Start()
	p.consume(p.nodes.Token(&stored.Token{Kind: syntax.Unknown, Relabelled: true, State: state}))
	p.Complete(m, syntax.Skipped)
}
