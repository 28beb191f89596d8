package parser

import (
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// Expected reports a mistake at the current token, as in: expected value, found "}".
// It fills no slot.
func (p *Parser) Expected(what string) {
	if p.mistake() {
		p.note(p.here(), "expected "+what+", found "+p.found())
	}
}

// Missing is Expected, and leaves the next slot empty.
func (p *Parser) Missing(what string) {
	p.Expected(what)
	p.Absent()
}

// Error reports a mistake at the current token. The message must hold no
// position.
func (p *Parser) Error(message string) {
	if p.mistake() {
		p.note(p.here(), message)
	}
}

// ErrorSince reports a mistake in what was parsed since m.
func (p *Parser) ErrorSince(m Marker, message string) {
	if p.mistake() {
		leading, trailing := stored.Edges(p.stack[m.slot:])
		p.note(syntax.Span{Start: m.offset + leading, End: p.offset - trailing}.Shift(-p.offset), message)
	}
}

// mistake records that a rule failed, and reports whether to add a diagnostic. There is
// none while the parser is quiet, nor at a token that has its own diagnostic.
func (p *Parser) mistake() bool {
	if p.attempts.depth > 0 {
		p.halt()
	}
	report := !p.halted && p.quiet == 0 && (p.atImplied || !p.token().HasErrors())
	if !report && !p.halted {
		p.recoveries++ // with no diagnostic, only this shows that the unit is not clean
	}
	p.Hush()
	return report
}

func (p *Parser) halt() { p.halted, p.kind = true, syntax.EOF }

// note adds a diagnostic whose span counts from the parser's offset.
func (p *Parser) note(span syntax.Span, message string) {
	p.push(p.nodes.Note(stored.Note{Span: span, Message: message}))
}

// here returns the span of the current token, counted from the parser's offset.
// What has no text is placed at the end of the line that the last token is on.
func (p *Parser) here() syntax.Span {
	if p.atImplied || p.kind == syntax.EOF {
		return syntax.Span{}
	}
	leading, trailing := p.token().Edges()
	return syntax.Span{Start: leading, End: p.token().Width() - trailing}
}

// found returns the current token in words.
func (p *Parser) found() string {
	desc := p.lang.config.Description
	switch {
	case p.token().Kind() == syntax.EOF:
		return desc.Label(syntax.EOF)
	case p.atImplied:
		return "end of line"
	}
	info, text := desc.Info(p.kind), p.token().Lexeme()
	if info.Text != "" || strings.Trim(text, "\r\n") == "" {
		return desc.Label(p.kind)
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
	if strings.EqualFold(desc.Label(p.kind), short) { // a keyword that may be in any case
		return short
	}
	return desc.Label(p.kind) + " " + short
}
