package parser

import "github.com/holly-syntax/holly/syntax"

// In a language with Config.Offside, the lexer knows nothing of indentation. Outside brackets a
// line break implies the terminator. Once that is consumed, rules see the next line only if it
// starts at the margin, and otherwise they see EOF. An indented list moves the margin.

// Open is Expect for an opening bracket. In a language with Config.Offside, line breaks mean
// nothing from here up to the Close that must follow.
func (p *Parser) Open(kind syntax.Kind) {
	if p.lang.config.Offside {
		p.open++
	}
	p.Expect(kind)
}

// Close is Expect for a closing bracket. Where recovery goes by the indentation, it leaves
// one that stands further out than the margin to an enclosing rule.
func (p *Parser) Close(kind syntax.Kind) {
	p.open = max(p.open-1, 0)
	switch {
	case p.kind == kind && (!p.token().StartsLine() || !p.closesOuter()):
		p.Bump()
	case p.kind == kind || p.startsLine():
		p.Missing(p.lang.config.Description.Label(kind))
		p.implyLineEnd()
	case !p.Expect(kind):
		p.implyLineEnd()
	}
}

// implyLineEnd makes a line break count which was passed within brackets that are now given up.
func (p *Parser) implyLineEnd() {
	if c := &p.lang.config; c.Offside && p.open == 0 && !p.halted && c.implies(syntax.Hole, p.token()) {
		p.atImplied, p.kind = true, c.Terminator
	}
}

// isOffside reports whether the current token starts a line of another block.
func (p *Parser) isOffside() bool {
	if p.open != 0 || p.offset == 0 {
		return false
	}
	if in, ok := plainIndentation(p.token()); ok {
		return in != p.margin
	}
	return p.startsLine() && p.indentation() != p.margin
}

// passLineEnd consumes the implied terminator, if the parser is at one, into no slot.
func (p *Parser) passLineEnd() {
	if p.atImplied && !p.halted {
		p.atImplied = false
		p.refresh()
	}
}

// ExpectLineStart reports a mistake unless the current token starts a line. It fills no slot.
func (p *Parser) ExpectLineStart() {
	if !p.startsLine() {
		p.Error(p.found() + " must start a line here")
	}
}

// indentedList parses the lines that are indented under this one, or else the rest of this line.
// At the start of the text it parses the lines that are not indented.
func (p *Parser) indentedList(l *List, b *binding) {
	outer, isFile := p.margin, p.offset == 0
	isBlock := isFile || p.atImplied
	p.passLineEnd()
	hasTokens := !p.halted && p.token().Kind() != syntax.EOF
	if isBlock && !isFile && hasTokens {
		in := p.indentation()
		hasTokens = in.columns > outer.columns
		if hasTokens {
			p.setMargin(in)
			p.refresh()
		}
		if hasTokens && in.blanks <= outer.blanks {
			p.Error(mixedBlanks)
		}
	}
	switch {
	case hasTokens && isBlock:
		p.listSteps(l, b, l.Kind)
	case hasTokens:
		p.listSteps(l, b.oneLine, l.Kind)
	case l.Required && !isFile:
		p.Expected("an indented block")
		p.Complete(p.Start(), l.Kind)
	default:
		p.Complete(p.Start(), l.Kind)
	}
	p.setMargin(outer)
	p.refresh()
}

const mixedBlanks = "the indentation mixes tabs and spaces, so that its depth depends on the width of a tab"

// indentedStep parses an element of an indented list with what ends it, and reports whether the list ends.
func (p *Parser) indentedStep(l *List, b *binding) (done bool) {
	before := p.beginLine(l, b)
	if p.offset == 0 && p.indentation() != p.margin {
		p.misindented()
	} else {
		if !p.elementOrHole(l) {
			p.Missing(l.What)
		}
		p.endElement(b)
	}
	if !p.isBroken() {
		p.passLineEnd()
		if b.oneLine != nil && p.kind == syntax.EOF && !p.halted && p.token().Kind() != syntax.EOF {
			p.misindented()
		}
	}
	if b.oneLine == nil && p.isBroken() {
		return true // the statement that has this list skips the rest of the line
	}
	p.endLine(l, before)
	return p.kind == syntax.EOF || b.oneLine == nil && p.startsLine()
}

// endElement takes the separator, if there is one, and otherwise wants the line to end.
func (p *Parser) endElement(b *binding) {
	if b.separator != syntax.None && p.Eat(b.separator) {
		return
	}
	if !p.atImplied && p.kind != syntax.EOF && !p.startsLine() {
		p.Expected(b.wanted)
	}
}

// misindented reports a line that does not start at the margin, unless it just ends the block.
func (p *Parser) misindented() {
	in, message := p.indentation(), "unexpected indentation: this line lines up with no block"
	if in.columns < p.margin.columns {
		return
	}
	if in.columns == p.margin.columns {
		message = mixedBlanks
	}
	p.kind = p.token().Kind()
	p.Error(message)
	p.skipFirst()
}
