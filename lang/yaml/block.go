package yaml

import (
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var (
	noKinds    syntax.KindSet
	dashes     = syntax.SetOf(KindDash, syntax.Hole)
	properties = syntax.SetOf(KindAnchor, KindTag)
	openers    = syntax.SetOf(KindLBracket, KindLBrace)
	closers    = syntax.SetOf(KindRBracket, KindRBrace)

	// plainKinds holds what the lexer may take a plain scalar for.
	plainKinds = syntax.SetOf(KindPlain, KindPlainAndColon, KindDocumentStart, KindDocumentEnd)
	scalars    = plainKinds.With(KindSingleQuoted, KindDoubleQuoted, KindOpenQuote, KindAlias)

	firstReadings = scalars.With(KindColon)
	flowStarts    = scalars.Union(properties).Union(openers)
	pairStarts    = flowStarts.With(KindQuestion, KindColon, syntax.Hole)
)

const tabIndents = "a tab cannot indent in YAML: use spaces"

// A place says what a value may be, by what comes before it.
type place struct {
	column    int  // where a mapping or a sequence would start on this line, or noColumn
	inPair    bool // dashes may stand at the margin
	annotated bool // properties come before it
}

const noColumn = -1

// Value = Mapping | Sequence | BlockScalar | Annotated | Flow | .
func (g *grammar) value(p *parser.Parser, at place) {
	spaces, hasTab := indentation(p.Token())
	if spaces <= margin(p) && (spaces < margin(p) || !at.inPair || !atItem(p, spaces)) {
		p.Absent()
		return
	}
	if spaces != sameLine {
		at.column = spaces
	}
	switch {
	case at.column != noColumn && atCollection(p):
		if hasTab {
			p.Error(tabIndents)
		}
		g.collection(p, at.column)
	case p.AtAny(&properties):
		g.annotated(p, at.annotated, func() { g.value(p, place{noColumn, at.inPair, true}) })
	case p.At(KindBlockHeader):
		blockScalar(p)
	default:
		g.content(p, at.annotated, scalarMode)
	}
}

// atCollection reports whether a mapping or a sequence starts here.
func atCollection(p *parser.Parser) bool {
	return p.At(KindDash) || p.At(KindQuestion) || p.At(KindColon) || p.At(syntax.Hole) || atKey(p)
}

// atItem reports whether a dash is next, but for any holes of a pattern that line up with it.
func atItem(p *parser.Parser, column int) bool {
	if !p.At(syntax.Hole) {
		return p.At(KindDash)
	}
	for next := range p.Ahead() {
		if spaces, _ := indentation(next); spaces != column || next.Kind != syntax.Hole {
			return spaces == column && next.Kind == KindDash
		}
	}
	return false
}

// maxKey is the most characters in a key that has no "?".
const maxKey = 1024

// atKey reports whether a key and its colon come next on this line.
func atKey(p *parser.Parser) bool {
	last := p.Kind()
	if scalars.Has(last) {
		next := p.PeekToken(1)
		return last == KindPlainAndColon || next.Kind == KindColon && !next.StartsLine()
	}
	depth, count := 0, 0
	for next := range p.Ahead() {
		switch {
		case openers.Has(last):
			depth++
		case closers.Has(last) && depth > 0:
			depth--
		case depth == 0 && !flowStarts.Has(last):
			return false
		}
		count++
		switch {
		case next.StartsLine() || count > maxKey:
			return false
		case depth == 0 && (next.Kind == KindColon || next.Kind == KindPlainAndColon):
			return true
		case depth == 0 && !properties.Has(last):
			return false
		}
		last = next.Kind
	}
	return false
}

// Mapping = Pair { Pair } .
// Sequence = Item { Item } .
func (g *grammar) collection(p *parser.Parser, column int) {
	p.Enter()
	if column > maxMargin {
		p.Error(fmt.Sprintf("the indentation is deeper than the limit of %d columns", maxMargin))
	}
	old := setMargin(p, min(column, maxMargin))
	if atItem(p, column) {
		p.Steps(&g.sequence)
	} else {
		p.Steps(&g.mapping)
	}
	p.SetFlags(old)
	p.Leave()
}

// Item = "-" Value .
func (g *grammar) itemStep(p *parser.Parser) (more bool) {
	if m := p.Start(); !p.Hole() {
		g.indicatorAndValue(p, false)
		p.Complete(m, KindItem)
	}
	return g.endEntry(p, &dashes)
}

// indicatorAndValue parses a "-", "?" or ":" at the margin, after which a collection may start on the same line.
func (g *grammar) indicatorAndValue(p *parser.Parser, inPair bool) {
	gap, at := p.Token().Trailing(), place{column: noColumn, inPair: inPair}
	if !strings.Contains(gap, "\t") {
		at.column = margin(p) + len("-") + len(gap)
	}
	p.Bump()
	g.value(p, at)
}

// Pair = "?" Value [ ":" Value ] | [ Key ] ":" Value .
func (g *grammar) pairStep(p *parser.Parser) (more bool) {
	m := p.Start()
	switch {
	case p.Hole():
		return g.endEntry(p, &pairStarts)
	case p.At(KindQuestion):
		g.explicitPair(p)
	default:
		g.implicitPair(p)
	}
	p.Complete(m, KindPair)
	return g.endEntry(p, &pairStarts)
}

func (g *grammar) explicitPair(p *parser.Parser) {
	g.indicatorAndValue(p, true)
	if spaces, hasTab := indentation(p.Token()); p.At(KindColon) && spaces == margin(p) && !hasTab {
		g.indicatorAndValue(p, true)
	} else {
		p.Absent()
		p.Absent()
	}
}

func (g *grammar) implicitPair(p *parser.Parser) {
	p.Absent()
	if p.At(KindPlain) && len(p.Token().Text()) <= maxKey { // as nearly always
		p.Bump()
	} else {
		g.key(p, false)
		p.Check(checkKey)
	}
	if p.At(KindColon) && (!p.Token().StartsLine() || p.Since(p.Back(1)) == nil) {
		p.Bump()
	} else {
		p.ErrorSince(p.Back(1), `expected ":" and a space after this key`)
		p.Absent()
	}
	g.value(p, place{column: noColumn, inPair: true})
}

// Key = Annotated | Flow .
func (g *grammar) key(p *parser.Parser, annotated bool) {
	switch {
	case annotated && p.Token().StartsLine():
		p.Absent()
	case p.AtAny(&properties):
		g.annotated(p, annotated, func() { g.key(p, true) })
	case p.At(KindPlain) || p.At(KindDocumentStart) || p.At(KindDocumentEnd):
		p.BumpAs(KindPlain)
	default:
		g.content(p, annotated, scalarMode)
	}
}

// BlockScalar = BlockHeader BlockText .
func blockScalar(p *parser.Parser) {
	m, least := p.Start(), margin(p)+1
	if digit := indentOfHeader(p.Token().Text()); digit > 0 {
		least = max(margin(p), 0) + digit
	}
	checkCommentAfter(p)
	p.Reread(&parser.Reading{Kind: KindBlockHeader, Push: afterHeader, Number: numberOf(least)})
	if p.At(KindPlain) { // it has its own diagnostic
		p.SkipToken()
	}
	p.Expect(KindBlockText)
	p.Complete(m, KindBlockScalar)
}
