package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// A Reading says how to read a token where only the parser knows what it is: a regular
// expression and not a division, one ">" of ">>", or a "<" that starts a tag.
type Reading struct {
	Kind syntax.Kind

	// Instead holds the other kinds that the lexer may have taken it for. With no Mode,
	// a Kind that has a Text takes just so much of such a token, and leaves the rest.
	Instead syntax.KindSet

	// Mode, if set, is the lexer's mode for this one token. The trivia before it stays.
	Mode string

	// After the token the lexer's mode changes, as these fields of a lexer.Rule say.
	Pop          bool
	Switch, Push string

	// Number, if not 0, is what a matcher finds in the top frame of the lexer's stack: while it
	// reads this token in Mode, or else in the frame of Push.
	Number int
}

// Reread is Expect for a token that is read as r says. What lies after it is lexed anew, so
// a rule cannot look past the token beforehand. It panics unless Config.Rereads is set.
func (p *Parser) Reread(r *Reading) bool {
	if !p.lang.config.Rereads {
		panic("parser: a rule calls Reread, and the Config does not set Rereads")
	}
	if p.kind == r.Kind && r.Mode == "" && p.isRead(r) {
		p.Bump()
		return true
	}
	if p.kind != r.Kind && !r.Instead.Has(p.kind) || p.atImplied || !p.readAgain(r) {
		p.Missing(p.lang.config.Description.Label(r.Kind))
		return false
	}
	p.Bump()
	return true
}

// LeaveMode takes the lexer out of the mode that it last entered, before the current token. It is for
// where the token that would have done so is missing, after a mistake. It needs Config.Rereads.
func (p *Parser) LeaveMode() {
	if !p.halted {
		p.resetLexer(p.reader.changed(p.lexState(), &Reading{Pop: true}))
		p.refresh()
	}
}

// isRead reports whether r changes no mode, or the lexer has changed it so by itself.
func (p *Parser) isRead(r *Reading) bool {
	return !r.Pop && r.Switch == "" && r.Push == "" || p.token().State() == p.reader.changed(p.lexState(), r)
}

// readAgain replaces the current token, and reports false if it is not what r wants.
func (p *Parser) readAgain(r *Reading) bool {
	first := p.token()
	how := rereading{Reading: r, reach: p.offset + first.Width() + first.Lookahead()}
	if r.Mode == "" && p.kind != r.Kind {
		how.width = min(len(p.lang.config.Description.Info(r.Kind).Text), len(first.Lexeme()))
	}
	p.tokens = p.tokens[:p.next+1]
	p.attempts.drops++
	p.reader.seek(p.offset, p.lexState())
	p.reader.again = how
	token := p.reader.lexToken()
	if token.Kind() != r.Kind && (r.Mode != "" || how.width > 0) {
		p.furthest = max(p.furthest, p.offset+token.Width()+token.Lookahead())
		p.reader.seek(p.offset+first.Width(), first.State())
		return false
	}
	// Being relabelled, it is reused only within a node whose parse would ask the same.
	p.tokens[p.next], p.kind = p.reader.relabel(token, r.Kind), r.Kind
	return true
}

// A rereading is a Reading for the reader's next lexeme.
type rereading struct {
	*Reading
	width int // if not 0, the lexeme is cut to it
	reach int // of the first reading, by which the parser chose this one
}

// takeAgain adds the next lexeme to the token as r.again says, and returns its kind.
func (r *reader) takeAgain() syntax.Kind {
	how, before := r.again, r.state
	r.again, r.reach = rereading{}, max(r.reach, how.reach)
	var piece lexer.Piece
	switch {
	case how.Mode != "":
		piece = r.takeIn(r.modeNamed(how.Mode), how.Number)
	case how.width > 0:
		at := r.offset - r.base
		r.scanner.Init(r.lexer, r.window[:at+how.width], r.base == 0)
		r.scanner.Seek(at, before)
		r.next, r.size = 0, r.scanner.Scan(r.pieces[:1])
		piece = r.pieces[0]
		r.take(piece)
		r.scanner.Init(r.lexer, r.window, r.base == 0)
	default:
		piece = r.peek()
		r.take(piece)
	}
	r.seek(r.offset, r.changed(r.state, how.Reading))
	return piece.Kind()
}

// takeIn takes one lexeme in another mode, and goes back to the present one.
func (r *reader) takeIn(mode uint8, number int) lexer.Piece {
	before, in := r.state, r.state
	in.Mode = mode
	if number != 0 {
		in.Stack = in.Stack.Push(syntax.Frame{Mode: before.Mode, Number: number})
	}
	r.seek(r.offset, in)
	piece := r.peek()
	if piece.Flags()&lexer.Trivia != 0 { // then the first reading stands
		r.reach = max(r.reach, r.reachOf(piece))
		r.seek(r.offset, before)
		piece = r.peek()
	}
	r.take(piece)
	top, below, _ := r.state.Stack.Pop()
	switch {
	case number != 0:
		r.state.Mode, r.state.Stack = before.Mode, before.Stack
	case r.state.Stack.Len() > before.Stack.Len() && top.Mode == mode:
		top.Mode = before.Mode
		r.state.Stack = below.Push(top)
	case r.state.Stack == before.Stack && r.state.Mode == mode:
		r.state.Mode = before.Mode
	}
	return piece
}

// changed returns a state with the changes of mode that a Reading asks for.
func (r *reader) changed(s syntax.LexState, how *Reading) syntax.LexState {
	if top, below, ok := s.Stack.Pop(); how.Pop && ok && top.Number == 0 {
		s.Mode, s.Stack = top.Mode, below
	}
	if how.Switch != "" {
		s.Mode = r.modeNamed(how.Switch)
	}
	if how.Push != "" {
		s.Mode, s.Stack = r.modeNamed(how.Push), s.Stack.Push(syntax.Frame{Mode: s.Mode, Number: how.Number})
	}
	return s
}

func (r *reader) modeNamed(name string) uint8 {
	i := slices.IndexFunc(r.lexer.Spec().Modes, func(m lexer.Mode) bool { return m.Name == name })
	if i < 0 && name != lexer.Main {
		panic("parser: the lexer has no mode named " + name)
	}
	return uint8(i + 1)
}

// A peek is a token that was looked at, and where it starts.
type peek struct{ drops, index, offset int }

// reachOf returns how far the lexer looked for tokens[i]. A loop over the tokens ahead
// counts on from its last turn.
func (p *Parser) reachOf(i int) int {
	last := &p.peeked
	if last.drops != p.attempts.drops || last.index <= p.index() || last.index > p.dropped+i {
		*last = peek{p.attempts.drops, p.index(), p.offset}
	}
	for ; last.index < p.dropped+i; last.index++ {
		last.offset += p.tokens[last.index-p.dropped].Width()
	}
	return reachAt(last.offset, p.tokens[i])
}

func reachAt(offset int, n *stored.Node) int { return offset + n.Width() + n.Lookahead() }
