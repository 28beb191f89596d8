package yaml

import (
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// Annotated = ( Anchor [ Tag ] | Tag [ Anchor ] ) Value .
//
// A second property that starts a key on a line of its own belongs to that key.
func (g *grammar) annotated(p *parser.Parser, isAgain bool, value func()) {
	if isAgain {
		p.Error("a value can have only one anchor and one tag")
	}
	m, first := p.Start(), p.Kind()
	property(p)
	if t := p.Token(); properties.Has(t.Kind) && t.Kind != first && isInside(p, t) && (!t.StartsLine() || !atKey(p)) {
		property(p)
	} else {
		p.Absent()
	}
	p.Enter()
	value()
	p.Leave()
	p.Complete(m, KindAnnotated)
}

func property(p *parser.Parser) {
	t := p.Token()
	if handle, _ := splitTag(t.Text()); t.Kind == KindTag && isNamed(handle) && p.Flags()&hasHandles == 0 {
		p.Error(undefinedHandle(handle))
	}
	p.Bump()
	if t.Trailing() == "" && p.AtAny(&flowStarts) && !p.Token().StartsLine() {
		p.Expected("a space")
	}
}

// Flow = Scalar | Alias | FlowSequence | FlowMapping | .
//
// mode is the lexer's, for a scalar of several lines.
func (g *grammar) content(p *parser.Parser, annotated bool, mode string) {
	switch p.Kind() {
	case KindPlain:
		if next := p.PeekToken(1); next.StartsLine() && isInside(p, next) {
			readAgain(p, KindPlain, mode)
		} else {
			p.Bump()
		}
	case KindPlainAndColon, KindDocumentStart, KindDocumentEnd:
		readAgain(p, KindPlain, mode)
	case KindSingleQuoted, KindDoubleQuoted:
		checkCommentAfter(p)
		p.Bump()
	case KindOpenQuote:
		longString(p, mode)
	case KindAlias:
		if annotated {
			p.Error("an alias can have no anchor or tag")
		}
		p.Bump()
	case KindLBracket:
		g.flowCollection(p, KindFlowSequence, &g.flowItems, KindRBracket)
	case KindLBrace:
		g.flowCollection(p, KindFlowMapping, &g.flowPairs, KindRBrace)
	default:
		p.Absent()
	}
}

// readAgain takes a scalar with all of its lines.
func readAgain(p *parser.Parser, kind syntax.Kind, mode string) {
	p.Reread(&parser.Reading{Kind: kind, Instead: firstReadings, Mode: mode, Number: numberOf(margin(p) + 1)})
}

func longString(p *parser.Parser, mode string) {
	if strings.HasPrefix(p.Token().Text(), "'") {
		readAgain(p, KindSingleQuoted, mode)
	} else {
		readAgain(p, KindDoubleQuoted, mode)
	}
	p.Check(checkSpaceBeforeComment)
}

// FlowSequence = "[" [ FlowItem { "," FlowItem } [ "," ] ] "]" .
// FlowMapping = "{" [ FlowPair { "," FlowPair } [ "," ] ] "}" .
//
// The closing bracket may stand at the margin. YAML wants it further in, but no common reader does.
func (g *grammar) flowCollection(p *parser.Parser, kind syntax.Kind, entries *parser.Steps, closer syntax.Kind) {
	m := p.Start()
	p.Enter()
	checkCommentAfter(p)
	p.Bump()
	if atFlowEntry(p) {
		p.Steps(entries)
	} else {
		p.Complete(p.Start(), entries.Kind)
	}
	p.Leave()
	if p.At(closer) {
		checkCommentAfter(p)
		p.Bump()
	} else {
		missingCloser(p, m, closer)
	}
	p.Complete(m, kind)
}

// atFlowEntry reports whether a flow collection goes on.
func atFlowEntry(p *parser.Parser) bool { return !p.AtAny(&closers) && isInside(p, p.Token()) }

// atInFlow is At for a token that a flow collection may take.
func atInFlow(p *parser.Parser, kind syntax.Kind) bool { return p.At(kind) && isInside(p, p.Token()) }

func (g *grammar) flowSteps(list, closer syntax.Kind, entry func(*parser.Parser)) parser.Steps {
	wanted := `"," or "` + closerText(closer) + `"`
	return parser.Steps{Kind: list, Step: func(p *parser.Parser) bool {
		switch {
		case p.Hole():
		case p.AtAny(&pairStarts):
			entry(p)
		case p.At(KindComma):
			p.Missing("a value")
		default:
			p.Missing("a value")
			p.SkipToken()
		}
		if atInFlow(p, KindComma) {
			checkCommentAfter(p)
			p.Bump()
		} else if atFlowEntry(p) {
			p.Missing(wanted)
		}
		return atFlowEntry(p)
	}}
}

// FlowPair = [ "?" ] FlowValue [ ":" FlowValue ] .
func (g *grammar) flowPair(p *parser.Parser) {
	m := p.Start()
	p.Eat(KindQuestion)
	g.flowValue(p, false)
	g.endFlowPair(p, m)
}

func (g *grammar) endFlowPair(p *parser.Parser, m parser.Marker) {
	if atInFlow(p, KindColon) {
		p.Bump()
		g.flowValue(p, false)
	} else {
		p.Absent()
		p.Absent()
	}
	p.Complete(m, KindPair)
}

// FlowItem = FlowValue | FlowPair .
//
// The key of such a pair needs its colon, on the same line, or else a "?".
func (g *grammar) flowItem(p *parser.Parser) {
	if p.At(KindQuestion) || p.At(KindColon) && !atColonWord(p) {
		g.flowPair(p)
		return
	}
	m := p.Start()
	g.flowValue(p, false)
	if p.At(KindColon) && !p.Token().StartsLine() {
		p.Check(checkKey)
		p.AbsentAt(m, 1)
		g.endFlowPair(p, m)
	}
}

// FlowValue = Annotated | Flow .
func (g *grammar) flowValue(p *parser.Parser, annotated bool) {
	switch {
	case !isInside(p, p.Token()):
		p.Absent()
	case p.AtAny(&properties):
		g.annotated(p, annotated, func() { g.flowValue(p, true) })
	case atColonWord(p):
		readAgain(p, KindPlain, scalarInFlow)
	default:
		g.content(p, annotated, scalarInFlow)
	}
}

// atColonWord reports whether a plain scalar such as ::1 starts here, if a value does. After a
// string or a collection, its first colon would be that of a pair.
func atColonWord(p *parser.Parser) bool {
	if !p.At(KindColon) || p.Token().Trailing() != "" {
		return false
	}
	next := p.PeekToken(1)
	return next.Kind != syntax.EOF && !next.StartsLine() && !strings.ContainsAny(next.Text()[:1], flowIndicators)
}
