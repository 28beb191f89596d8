package golang

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A list is what both sorts of list in brackets are made of.
type list struct {
	parser.Steps

	what    string // an element, in diagnostics
	first   syntax.KindSet
	element func(*parser.Parser)
	closer  syntax.Kind
}

// ends reports whether the list ends where an element could start.
func (l *list) ends(p *parser.Parser) bool {
	switch kind := p.Kind(); {
	case kind == KindRBrace:
		return !isStray(p)
	case kind == l.closer:
		return true
	case l.first.Has(kind) && !p.Token().StartsLine():
		return false
	case kind == KindDots:
		return false
	case (kind == KindCase || kind == KindDefault) && layoutOf(p)&inSwitch != 0:
		return !l.first.Has(kind) && (l.Kind == KindStmtList || isOutdented(p, p.Token()))
	case l == &statements && layoutOf(p)&(multiline|inSwitch) == 0 && p.Token().StartsLine():
		return unclosedBraces(p) > 0 || isOutside(p, l.closer, false) // a short block goes on to a second line
	default:
		return isOutside(p, l.closer, l.first.Has(kind))
	}
}

// parse fills one slot with the list.
func (l *list) parse(p *parser.Parser) {
	stepsIf(p, !l.ends(p), &l.Steps)
}

// bracketed fills three slots: the bracket that the parser is at, the list and
// the closing bracket.
func (l *list) bracketed(p *parser.Parser) {
	open := p.Kind()
	p.Bump()
	outer := enter(p, open)
	l.parse(p)
	leave(p, l.closer, outer)
}

// lines makes l a list whose elements end in semicolons, and so mostly in line
// breaks.
func (l *list) lines(kind syntax.Kind, what string, first syntax.KindSet, element func(*parser.Parser), closer syntax.Kind) {
	*l = list{parser.Steps{Kind: kind, Step: l.line, Balanced: true}, what, first, element, closer}
}

func (l *list) line(p *parser.Parser) (more bool) {
	outer := beginLine(p)
	if l.first.Has(p.Kind()) {
		l.element(p)
	} else if !p.Hole() {
		l.stray(p)
	}
	return l.endLine(p, outer)
}

// stray passes a token that starts no element, and what goes with it.
func (l *list) stray(p *parser.Parser) {
	p.Missing(l.what)
	if !p.At(KindSemicolon) {
		skip(p, &restOfLine)
	}
}

// endLine takes the semicolon after an element, or else skips to where the next
// one starts.
func (l *list) endLine(p *parser.Parser, outer layout) (more bool) {
	if p.At(KindSemicolon) && !p.Quiet() {
		p.Bump()
		setLayout(p, outer)
		return !l.ends(p)
	}
	own := setLayout(p, outer)
	if !p.Quiet() {
		if p.At(l.closer) && l.ends(p) {
			return false
		}
		p.Expected("end of line")
	}
	if p.At(l.closer) && l.closer == KindRParen && outer&multiline == 0 {
		return false
	}
	setLayout(p, own)
	cutShort := atEndOfLine(p)
	if !cutShort {
		skip(p, &restOfLine)
	}
	ended := p.Eat(KindSemicolon) || (cutShort || p.Token().StartsLine()) && p.AtAny(&l.first)
	setLayout(p, outer)
	if l.ends(p) {
		// What is outside may be the cause of the mistake.
		if ended && p.At(l.closer) && !closesOuter(p) || p.At(KindCase) || p.At(KindDefault) {
			p.Resume()
		}
		return false
	}
	if ended && (p.Token().StartsLine() || unclosedBraces(p) == 0) {
		p.Resume()
	}
	return true
}

// commas makes l a list whose elements are separated by commas.
func (l *list) commas(kind syntax.Kind, what string, first syntax.KindSet, element func(*parser.Parser), closer syntax.Kind) {
	*l = list{parser.Steps{Kind: kind, Step: l.item, Balanced: true}, what, first, element, closer}
}

func (l *list) item(p *parser.Parser) (more bool) {
	outer, found := beginLine(p), l.first.Has(p.Kind())
	if found {
		l.element(p)
	} else if !p.Hole() {
		p.Missing(l.what)
	}
	setLayout(p, outer)
	switch {
	case p.At(KindComma):
		p.Bump()
		if l.ends(p) {
			return false
		}
		if p.Quiet() && p.Token().StartsLine() && outer&multiline != 0 {
			p.Resume()
		}
		return true
	case p.At(l.closer) && l.ends(p), found && p.At(KindDots) && l == &arguments:
		return false
	default:
		return l.missComma(p)
	}
}

// missComma goes on after an element that neither a comma nor the end follows.
func (l *list) missComma(p *parser.Parser) (more bool) {
	p.Expected(`"," or ` + description.Label(l.closer))
	switch t := p.Token(); {
	case t.IsImplied():
		if next := ahead(p, 1); isOutdented(p, next) && !l.goesOnAt(p, next) {
			return false
		}
		p.Bump()
		return !l.ends(p)
	case l.ends(p):
		return false
	case l.first.Has(t.Kind):
		p.Absent()
		return true
	case t.Kind == KindLBrace && ahead(p, 1).StartsLine():
		return false // the body of a statement or a function
	case layoutOf(p)&multiline == 0 && l.closer != KindRBrace && !atStrayToken(p):
		return false
	}
	p.SkipToken()
	p.Eat(KindComma)
	return !l.ends(p) && (l.closer == KindRBrace || !p.Token().IsImplied())
}

// goesOnAt reports whether an outdented line still belongs to the list, though
// the line before lacks its comma.
func (l *list) goesOnAt(p *parser.Parser, next parser.Token) bool {
	if l.closer == KindRBrace {
		return unclosedBraces(p) <= 0
	}
	return next.Kind == l.closer
}

// atStrayToken reports whether no rule outside of a short list waits for the
// current token.
func atStrayToken(p *parser.Parser) bool {
	switch p.Kind() {
	case KindRParen, KindRBracket, KindSemicolon:
		return false
	case KindLBrace:
		return unclosedBraces(p) > 0
	default:
		return true
	}
}

// series makes s a list of one element or more, in no brackets.
func series(s *parser.Steps, kind syntax.Kind, element func(*parser.Parser)) {
	s.Kind, s.Step = kind, func(p *parser.Parser) bool {
		if element(p); !p.At(KindComma) {
			return false
		}
		p.Bump()
		return true
	}
}

// endSeries makes a series of the element that was parsed since m, and of any
// that follow it. A short one never enters the parser's loop, and so carries no
// context: equal ones share a node wherever they stand.
func endSeries(p *parser.Parser, m parser.Marker, s *parser.Steps) {
	const short = 4
	more := p.At(KindComma)
	if more {
		p.Bump()
	}
	for i := 0; more && i < short; i++ {
		more = s.Step(p)
	}
	if more {
		p.MoreSteps(m, s)
	} else {
		p.Complete(m, s.Kind)
	}
}

// stepsIf fills one slot with a list, which is empty unless present is set.
func stepsIf(p *parser.Parser, present bool, s *parser.Steps) {
	if present {
		p.Steps(s)
	} else {
		p.Complete(p.Start(), s.Kind)
	}
}
