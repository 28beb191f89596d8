package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A fault is a mistake whose message is not yet put together.
type fault struct {
	offset  int
	token   *stored.Node
	kind    syntax.Kind // what rules saw
	implied bool

	text     string // the message, or what was expected, or "" if that is not known
	expected bool

	isAfterEnd bool // a rule was whole, and the token cannot follow it
}

func (p *Parser) faultHere(text string, expected bool) fault {
	return fault{offset: p.offset, token: p.token(), kind: p.kind, implied: p.atImplied, text: text, expected: expected}
}

// report adds the diagnostic of a fault, or of a later one that a choice has passed over.
func (p *Parser) report(f fault) {
	f = p.attempts.later(f)
	p.failAttempt(f)
	if !p.mistake() {
		return
	}
	p.attempts.passed = nil
	if f.expected {
		f.text = "expected " + f.text + ", found " + f.found(p.lang.config.Description)
	}
	p.note(f.span().Shift(f.offset-p.offset), f.text)
}

// Expected reports a mistake at the current token, as in: expected value, found "}".
// It fills no slot.
func (p *Parser) Expected(what string) { p.report(p.faultHere(what, true)) }

// Missing is Expected, and leaves the next slot empty.
func (p *Parser) Missing(what string) {
	p.Expected(what)
	p.Absent()
}

// Error reports a mistake at the current token. The message must hold no
// position.
func (p *Parser) Error(message string) { p.report(p.faultHere(message, false)) }

// ErrorSince reports a mistake in what was parsed since m.
func (p *Parser) ErrorSince(m Marker, message string) {
	if p.mistake() {
		leading, trailing := stored.Edges(p.stack[m.slot:])
		p.note(syntax.Span{Start: m.offset + leading, End: p.offset - trailing}.Shift(-p.offset), message)
	}
}

// Check calls check with what is in the last slot, unless that is empty or has a mistake. A
// message that it returns is reported for that node. It must decide by the node alone. Deep in
// the node, a slot may be empty through a mistake that the parser was quiet about.
func (p *Parser) Check(check func(*green.Node) (message string)) {
	if n := p.toCheck(); n != nil {
		if !p.lang.observers[n.Kind()].Load().startsWith(check) {
			p.lang.observe(n, check)
		}
		if message := check(n); message != "" {
			p.ErrorSince(p.Back(1), message)
		}
	}
}

// toCheck returns what is in the last slot, or nil if there is no point in checking that.
func (p *Parser) toCheck() *green.Node {
	if len(p.stack) == 0 || p.halted || p.quiet != 0 {
		return nil
	}
	n := (*green.Node)(p.stack[len(p.stack)-1])
	if p.stack[len(p.stack)-1].IsFiller() {
		n = p.firstSince(p.Back(1))
	}
	if n == nil || n.HasErrors() || n.Kind() == syntax.Hole {
		return nil
	}
	return n
}

// Require reports a mistake unless what is in the last slot has one of the given kinds.
func (p *Parser) Require(what string, kinds ...syntax.Kind) {
	if n := p.toCheck(); n != nil && !slices.Contains(kinds, n.Kind()) {
		p.ErrorSince(p.Back(1), "expected "+what+", found "+p.lang.config.Description.Label(n.Kind()))
	}
}

// mistake records that a rule failed, and reports whether to add a diagnostic. There is
// none while the parser is quiet, nor at a token that has its own diagnostic.
func (p *Parser) mistake() bool {
	if p.attempts.depth > 0 {
		p.failAttempt(p.faultHere("", false))
	}
	report := !p.halted && p.quiet == 0 && (p.atImplied || !p.token().HasErrors())
	if !report && !p.halted {
		p.recoveries++ // with no diagnostic, only this shows that the unit is not clean
	}
	isTold := !report && (p.quiet == 0 || p.quiet == atErrorToken) && p.lang.config.Statements != nil
	p.Hush()
	if isTold {
		p.quiet = atErrorToken
	}
	return report
}

func (p *Parser) halt() { p.halted, p.kind = true, syntax.EOF }

// note adds a diagnostic whose span counts from the parser's offset.
func (p *Parser) note(span syntax.Span, message string) {
	p.push(p.nodes.Note(stored.Note{Span: span, Message: message}))
	p.countNote()
}

// here returns the span of the current token, counted from the parser's offset.
func (p *Parser) here() syntax.Span { return p.faultHere("", false).span() }

// found returns the current token in words.
func (p *Parser) found() string { return p.faultHere("", false).found(p.lang.config.Description) }

// span returns that of the token, counted from the fault's offset. What has no text is placed
// at the end of the line that the last token is on.
func (f fault) span() syntax.Span {
	if f.implied || f.kind == syntax.EOF {
		return syntax.Span{}
	}
	leading, trailing := f.token.Edges()
	return syntax.Span{Start: leading, End: f.token.Width() - trailing}
}

func (f fault) found(desc *syntax.Description) string {
	switch {
	case f.token.Kind() == syntax.EOF:
		return desc.Label(syntax.EOF)
	case f.implied:
		return "end of line"
	case f.kind == syntax.EOF:
		return "end of block"
	}
	info, text := desc.Info(f.kind), f.token.Lexeme()
	if info.Text != "" || strings.Trim(text, "\r\n") == "" {
		return desc.Label(f.kind)
	}
	const most = 24
	short := text[:syntax.UTF32.Prefix(text, most)]
	if short != text {
		short += "…"
	}
	unprintable := func(r rune) bool { return !strconv.IsPrint(r) }
	if !info.Role.Has(syntax.String|syntax.Number) || strings.ContainsFunc(short, unprintable) {
		short = strconv.Quote(short)
	}
	if strings.EqualFold(desc.Label(f.kind), short) { // a keyword that may be in any case
		return short
	}
	return desc.Label(f.kind) + " " + short
}
