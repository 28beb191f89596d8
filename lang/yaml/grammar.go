package yaml

import (
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A grammar holds the loops of the rules.
type grammar struct {
	documents, directives parser.Steps
	mapping, sequence     parser.Steps
	flowPairs, flowItems  parser.Steps
	strays                parser.Steps
}

func newGrammar() *grammar {
	g := new(grammar)
	g.documents = parser.Steps{Kind: KindDocumentList, Step: func(p *parser.Parser) bool {
		g.document(p)
		return !p.At(syntax.EOF)
	}}
	g.directives = parser.Steps{Kind: KindDirectiveList, Step: func(p *parser.Parser) bool {
		p.Bump()
		return atDirective(p)
	}}
	g.mapping = parser.Steps{Kind: KindMapping, Step: g.pairStep}
	g.sequence = parser.Steps{Kind: KindSequence, Step: g.itemStep}
	g.flowPairs = g.flowSteps(KindFlowPairs, KindRBrace, g.flowPair)
	g.flowItems = g.flowSteps(KindFlowItems, KindRBracket, g.flowItem)
	g.strays = parser.Steps{Kind: syntax.Skipped, Step: g.strayStep}
	return g
}

// The parser's flags hold the margin, plus one, and above that whether the document has a %TAG.
// The margin is the column of the innermost mapping or sequence, or -1 at the top of a document.
const (
	hasHandles = 1 << 15
	maxMargin  = hasHandles - 2
)

func margin(p *parser.Parser) int { return int(p.Flags()&^hasHandles) - 1 }

// setMargin returns the old flags.
func setMargin(p *parser.Parser, column int) uint16 {
	return p.SetFlags(p.Flags()&hasHandles | uint16(column+1))
}

// sameLine is the indentation of a token that does not start a line, and ended that of
// one that ends the document. They compare with a margin as one would expect.
const sameLine, ended = 1 << 30, -2

// indentation returns how many spaces start the line of a token, and whether a tab follows them.
func indentation(t parser.Token) (spaces int, hasTab bool) {
	switch {
	case t.Kind == syntax.EOF:
		return ended, false
	case !t.StartsLine():
		return sameLine, false
	}
	spaces, hasTab = t.Margin()
	if spaces == 0 && !hasTab && markerIn(t.Text()) != syntax.None {
		return ended, false
	}
	return spaces, hasTab
}

// isInside reports whether a token can be part of the value that is under way.
func isInside(p *parser.Parser, t parser.Token) bool {
	spaces, _ := indentation(t)
	return spaces > margin(p)
}

// markerIn returns the kind of the marker that a lexeme starts with, if any. The lexer
// takes "--- text" for a plain scalar, as it is anywhere but at the start of a line.
func markerIn(text string) syntax.Kind {
	switch {
	case len(text) < 3 || len(text) > 3 && !isSpace(int(text[3])):
		return syntax.None
	case text[:3] == "---":
		return KindDocumentStart
	case text[:3] == "...":
		return KindDocumentEnd
	default:
		return syntax.None
	}
}

// eatMarker is Eat for "---" and "...".
func eatMarker(p *parser.Parser, kind syntax.Kind) bool {
	if spaces, _ := indentation(p.Token()); spaces != ended || markerIn(p.Token().Text()) != kind {
		p.Absent()
		return false
	}
	return p.Reread(&parser.Reading{Kind: kind, Instead: plainKinds})
}

func atDirective(p *parser.Parser) bool {
	spaces, hasTab := indentation(p.Token())
	return p.At(KindDirective) && spaces == 0 && !hasTab
}

// Stream = { Document } .
func (g *grammar) stream(p *parser.Parser) {
	if p.At(syntax.EOF) {
		p.Complete(p.Start(), KindDocumentList)
	} else {
		p.Steps(&g.documents)
	}
}

// Document = { Directive } [ "---" ] [ Value ] [ "..." ] .
func (g *grammar) document(p *parser.Parser) {
	p.Resume()
	m, hasDirectives := p.Start(), atDirective(p)
	if hasDirectives {
		if definesHandles(p) {
			p.SetFlags(hasHandles)
		}
		p.Steps(&g.directives)
		p.Check(checkDirectives)
	} else {
		p.Complete(m, KindDirectiveList)
	}
	if !eatMarker(p, KindDocumentStart) && hasDirectives {
		p.Expected(`"---" after the directives`)
	}
	g.value(p, place{column: noColumn})
	g.endEntry(p, &noKinds)
	if eatMarker(p, KindDocumentEnd) && !p.Token().StartsLine() && !p.At(syntax.EOF) {
		p.Expected(`the end of the line after "..."`)
		p.Steps(&g.strays)
	}
	p.Complete(m, KindDocument)
	if p.Flags()&hasHandles != 0 {
		p.Check(checkHandles)
	}
}

// definesHandles reports whether there is a %TAG among the directives that start here.
func definesHandles(p *parser.Parser) bool {
	last := p.Token()
	for next := range p.Ahead() {
		if next.Kind != KindDirective || strings.HasPrefix(last.Text(), "%TAG") {
			break
		}
		last = next
	}
	return strings.HasPrefix(last.Text(), "%TAG")
}

func (g *grammar) fragment(p *parser.Parser) { g.value(p, place{column: noColumn}) }
