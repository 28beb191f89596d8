package parser

import "github.com/holly-syntax/holly/syntax"

// Blocks is a rule for text with no grammar but its brackets:
//
//	List  = { token | Block } .
//	Block = open List close .
//
// The pairs come from the description. A bracket too many, too few or of the
// wrong kind gets one diagnostic, and the blocks around it stay whole. Make each
// Blocks once.
type Blocks struct {
	List  syntax.Kind
	Nodes map[syntax.Kind]syntax.Kind // the kind of a block, by its opening bracket

	unit, strays unit
}

// Blocks parses tokens and blocks into one slot, up to the end of the text.
func (p *Parser) Blocks(b *Blocks) { p.blockItems(b, syntax.EOF) }

// blockItems parses a list, and says what the token that ended it is.
//
// No step decides that the list ends, and only a stray bracket reads which
// blocks are open. So when an edit opens or closes a block, the steps after it
// are reused in whichever list they now belong to.
func (p *Parser) blockItems(b *Blocks, closer syntax.Kind) closerRole {
	var l loop
	l.begin(p, p.lang.bind(&b.unit, nil).number, 1)
	end := matching
	for p.kind != closer {
		if p.kind == syntax.EOF {
			end = ofOuterBlock
			break
		}
		if l.reuse(p) {
			continue
		}
		step := p.Start()
		if info := p.lang.config.Description.Info(p.kind); info.Role.Has(syntax.Open) {
			p.block(b, info.Pair)
		} else if !info.Role.Has(syntax.Close) {
			p.Bump()
		} else if v := p.classifyCloser(); v == stray {
			p.skipStrays(b)
		} else {
			end = v
			break
		}
		p.quiet = 0 // every bracket at fault is reported, and this keeps all steps alike
		l.endStep(p, step, false)
	}
	l.end(p, b.List)
	return end
}

func (p *Parser) block(b *Blocks, closer syntax.Kind) {
	desc, m, open := p.lang.config.Description, p.Start(), p.kind
	p.Enter()
	p.Bump()
	p.recoverySet.closers = append(p.recoverySet.closers, closer)
	end := p.blockItems(b, closer)
	p.recoverySet.closers = p.recoverySet.closers[:len(p.recoverySet.closers)-1]
	p.Leave()

	switch end {
	case matching:
		p.Bump()
	case mistyped:
		p.skipBracket("expected " + desc.Label(closer) + ", found " + p.found())
		p.Absent()
	default:
		p.mistake()
		if !p.halted {
			span := unclosedOpener(p.stack[m.slot], p.stack[m.slot+1], b.Nodes[open]).Shift(m.offset - p.offset)
			p.note(span, "unclosed "+desc.Label(open)+": expected "+desc.Label(closer)+", found "+p.found())
		}
		p.Absent()
	}
	p.Complete(m, b.Nodes[open])
}

// skipStrays reports a stray bracket and skips it. Outside any block, a long run
// of them is one mistake, and is skipped whole.
func (p *Parser) skipStrays(b *Blocks) {
	const longRun = 8
	desc := p.lang.config.Description
	message, run := "unexpected "+p.found()+": it closes no "+desc.Label(desc.Info(p.kind).Pair), 1
	for len(p.recoverySet.closers) == 0 && run < longRun && p.lang.closers.Has(p.Peek(run)) {
		run++
	}
	if run < longRun {
		p.skipBracket(message)
		return
	}
	m := p.Start()
	p.skipBracket(message + ", and more stray brackets follow")
	p.quiet = 0
	var l loop
	l.begin(p, p.lang.bind(&b.strays, nil).number, 1)
	for p.lang.closers.Has(p.kind) {
		step := p.Start()
		if !l.reuse(p) {
			p.Bump()
			p.quiet = 0
			l.endStep(p, step, false)
		}
	}
	l.end(p, syntax.Skipped)
	p.Complete(m, syntax.Skipped)
}

// skipBracket reports the current token and skips it.
func (p *Parser) skipBracket(message string) {
	p.mistake()
	if !p.halted {
		m := p.Start()
		p.note(p.here(), message)
		p.Bump()
		p.Complete(m, syntax.Skipped)
	}
}
