package parser

import "github.com/holly-syntax/holly/syntax"

// skippers are the ways to pass over one token or more. They are Steps, so that
// a long run is reused like any list.
type skippers struct {
	toRecovery, toCloser, toEnd Steps
}

func (s *skippers) init() {
	skipper := func(skip func(*Parser), atEnd func(*Parser) bool) Steps {
		return Steps{Kind: syntax.Skipped, Step: func(p *Parser) bool {
			skip(p)
			return !atEnd(p)
		}}
	}
	s.toRecovery = skipper((*Parser).skipGroup, (*Parser).AtRecovery)
	s.toCloser = skipper((*Parser).skipGroup, (*Parser).endsGroup)
	s.toEnd = skipper((*Parser).Bump, func(p *Parser) bool { return p.kind == syntax.EOF })
}

// Skip passes over tokens until one is in until or in the recovery set. It
// passes a pair of brackets whole. The tokens go into a node of kind
// syntax.Skipped, which fills no slot. Skip reports nothing: call Expected
// first.
func (p *Parser) Skip(until *syntax.KindSet) {
	p.recoverySet.push(until)
	if !p.AtRecovery() {
		p.Steps(&p.lang.skip.toRecovery)
	}
	p.recoverySet.pop()
}

// SkipToPart recovers from stray tokens before an optional part, which starts with a
// token of first. If there is one within 32 tokens on the same line, with no bracket
// before it, SkipToPart calls Expected(what) and skips to it. Otherwise it does
// nothing.
func (p *Parser) SkipToPart(first *syntax.KindSet, what string) {
	const near = 32
	seen := 0
	for token := range p.Ahead() {
		if first.Has(token.Kind) {
			p.Expected(what)
			p.Skip(first)
			return
		}
		seen++
		if seen == near || token.StartsLine() || p.lang.openers.Has(token.Kind) || p.lang.closers.Has(token.Kind) {
			return
		}
	}
}

// SkipToken is Skip for exactly one token.
func (p *Parser) SkipToken() {
	m := p.Start()
	p.Bump()
	p.Complete(m, syntax.Skipped)
	p.dropIfEmpty()
}

// skipStray skips the current token if only that stands before the wanted one.
func (p *Parser) skipStray(wanted syntax.Kind) {
	brackets := p.lang.config.Description.Info(p.kind).Role.Has(syntax.Open | syntax.Close)
	if p.Peek(1) == wanted && !brackets && !p.AtRecovery() {
		p.SkipToken()
	}
}

// SkipRest is for the end of a root rule that may stop early, as at a stray "end". It reports what
// is left and skips it, but parses the elements of l that it finds there, so that an editor
// still has their structure.
func (p *Parser) SkipRest(l *List) {
	if p.kind != syntax.EOF && !p.atImplied {
		p.Expected(p.lang.config.Description.Label(syntax.EOF))
		p.Steps(p.lang.bind(&l.unit, l).rest)
	}
}

// restOf returns the steps of SkipRest.
func restOf(l *List) *Steps {
	return &Steps{Kind: syntax.Skipped, Step: func(p *Parser) bool {
		if !l.First.Has(p.kind) || !p.element(l) {
			p.Bump()
		}
		return p.kind != syntax.EOF
	}}
}

// skipRest skips what the root rule left, or what lies past the nesting limit.
func (p *Parser) skipRest() {
	if !p.halted && p.token().Kind() != syntax.EOF {
		p.Expected(p.lang.config.Description.Label(syntax.EOF))
	}
	p.halted, p.atImplied = false, false
	if p.lang.config.Offside {
		p.open = 1 // lines no longer count
	}
	p.refresh()
	if p.kind != syntax.EOF {
		p.Steps(&p.lang.skip.toEnd)
	}
}

// skipGroup skips one token. After an opening bracket it goes on to the next
// closing bracket of any kind, which it skips too if it is the right one.
func (p *Parser) skipGroup() {
	if !p.lang.openers.Has(p.kind) {
		p.Bump()
		return
	}
	m, closer := p.Start(), p.lang.config.Description.Info(p.kind).Pair
	p.Enter()
	p.Bump()
	if !p.endsGroup() {
		p.Steps(&p.lang.skip.toCloser)
	}
	if p.kind == closer {
		p.Bump()
	}
	p.Leave()
	p.Complete(m, syntax.Skipped)
}

func (p *Parser) endsGroup() bool {
	return p.kind == syntax.EOF || p.lang.closers.Has(p.kind) || p.atAnchor()
}

// dropIfEmpty removes a node of skipped tokens that were all implied.
func (p *Parser) dropIfEmpty() {
	if top := p.stack[len(p.stack)-1]; !top.HasTokens() && !top.HasErrors() {
		p.stack = p.stack[:len(p.stack)-1]
	}
}
