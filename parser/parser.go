package parser

import (
	"math"
	"slices"

	"github.com/holly-syntax/holly/internal/intern"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Parser is what rules are written against. It stands at one token, and holds
// the slots that are filled but not yet part of a node.
type Parser struct {
	progress

	// tokens[next] is the current token, the one before it is the last token
	// or node that was consumed, and any after it were read ahead. Between
	// two nodes that are reused, the current token is not yet read.
	tokens []*stored.Node
	stack  []*stored.Node

	lang        *grammar
	flags       uint16
	recoverySet recoverySet
	attempts    attempts
	brackets    brackets
	sums        map[summedNode]bracketSum // of old nodes, for Balance
	hasSummed   bool                      // this reparse has needed some

	// What the parse has depended on. A unit compares these at its end with
	// what they were at its start.
	depth, deepest int
	furthest       int // the position of the furthest token peeked at
	recoveries     int // readings of the recovery set

	peeked   peek
	measured measuredToken

	passState
	tokensRead int // in all passes so far

	path      []ancestor // a buffer for reparseLocally
	query     reuseQuery
	claimFunc func(reuse.Old) reuse.Claim // p.claim, which would otherwise be allocated at each use

	reader reader
	nodes  intern.Interner
}

// progress is where a parser stands, which is what a failed attempt restores.
type progress struct {
	kind      syntax.Kind // what rules see: the current token's kind, a terminator, or EOF if halted
	atImplied bool        // an implied terminator comes before the current token
	halted    bool        // rules see EOF and report nothing, so that they return
	quiet     uint8       // how long errors go unreported
	next      int
	dropped   int // how many tokens went before tokens[0]
	offset    int // of the current token's leading trivia

	// These are for a language that goes by lines.
	margin     indentation // of the block, or of the innermost element that starts a line
	marginCode uint8
	open       int32 // brackets, with Config.Offside
	lineOffset int   // of the last element that started a line
}

// run parses a whole text, which is src if there is no source.
func (p *Parser) run(l *Language, src string, source reuse.Source, kind syntax.Kind, rule func(*Parser)) *stored.Node {
	twoPasses := l.config.Statements != nil && kind != syntax.Fragment
	pass := func(how passState) *stored.Node {
		p.passState = how
		return p.pass(l, src, source, kind, rule)
	}
	first := pass(passState{maxNotes: math.MaxInt, mayYield: twoPasses})
	if !twoPasses || !first.HasErrors() || !p.mayDiffer {
		return first
	}
	isCut, count, limit := p.isCut, p.notes, maxByIndentation
	if !isCut {
		count = countDiagnostics(first)
		limit = min(count, limit)
	}
	p.recoverySet.byIndentation = true
	second := pass(passState{maxNotes: limit})
	secondCount := countDiagnostics(second)
	mayWin := !p.isCut && second.HasErrors() && secondCount <= limit
	if isCut && (!mayWin || secondCount > count) {
		first = pass(passState{maxNotes: math.MaxInt})
		count = countDiagnostics(first)
	}
	if mayWin && secondCount <= count {
		return second
	}
	return first
}

func (p *Parser) pass(l *Language, src string, source reuse.Source, kind syntax.Kind, rule func(*Parser)) *stored.Node {
	p.begin(l, src, source)
	p.refresh()

	m := p.Start()
	rule(p)
	if kind == syntax.Fragment {
		p.dropEnding()
	}
	if !p.isCut {
		p.skipRest()
	}
	eof := p.token()
	p.push(eof)
	p.offset += eof.Width() // Complete works out the root's width from the offset
	p.Complete(m, kind)
	p.tokensRead += p.index()
	return p.finish()
}

// begin puts the parser at the start of a text, with no token read.
func (p *Parser) begin(l *Language, src string, source reuse.Source) {
	p.lang, p.progress, p.flags = l.grammar, progress{next: 1}, l.flags
	p.depth, p.deepest, p.furthest, p.peeked = 0, 0, 0, peek{}
	p.tokens = append(p.tokens[:0], nil)
	p.reader.rereads, p.reader.unicodeLines = l.config.Rereads, l.config.UnicodeLines
	p.reader.init(l.lexer(), &p.nodes, src, source)
}

// finish returns the node that was parsed since begin, and lets go of all else.
func (p *Parser) finish() *stored.Node {
	root, fresh := p.stack[0], p.reader.source == nil
	p.reader.release()
	p.brackets, p.measured, p.attempts = brackets{}, measuredToken{}, attempts{}
	p.tokens, p.stack = p.release(everUsed(p.tokens), fresh), p.release(p.stack[:cap(p.stack)], fresh)
	p.recoverySet.reset()
	return root
}

// dropEnding passes over the tokens of no text with which a lexer ends a file,
// such as a last line break. A fragment need not use them.
func (p *Parser) dropEnding() {
	for !p.halted && !p.atImplied && p.kind != syntax.EOF && p.token().Width() == 0 && !p.token().HasErrors() {
		p.Bump()
		p.stack = p.stack[:len(p.stack)-1]
	}
}

// release empties a buffer so that it keeps no node alive, and drops one that
// has grown too large to clear after every edit, or every fresh parse.
func (p *Parser) release(nodes []*stored.Node, fresh bool) []*stored.Node {
	keep := 512
	if fresh {
		keep = 2 * batchSize
	}
	if cap(nodes) > keep {
		return nil
	}
	stored.Clear(&p.nodes.Arena, nodes)
	return nodes[:0]
}

// everUsed extends a buffer of tokens over those that it held when it was longest.
func everUsed(tokens []*stored.Node) []*stored.Node {
	rest := tokens[len(tokens):cap(tokens)]
	if i := slices.Index(rest, nil); i >= 0 {
		rest = rest[:i]
	}
	return tokens[:len(tokens)+len(rest)]
}

func (p *Parser) token() *stored.Node { return p.tokens[p.next] }

func (p *Parser) push(n *stored.Node) { p.stack = append(p.stack, n) }

// index returns the number of tokens consumed. A node that was reused
// counts as one.
func (p *Parser) index() int { return p.dropped + p.next }

// consumed returns a number that grows whenever anything is consumed.
func (p *Parser) consumed() int {
	if p.atImplied {
		return 2*p.index() - 1
	}
	return 2 * p.index()
}

// lexState returns the lexer's state before the current token.
func (p *Parser) lexState() syntax.LexState { return stateAfter(p.tokens[p.next-1]) }

// stateAfter returns the lexer's state after a node, which is nil at the start of the text.
func stateAfter(last *stored.Node) syntax.LexState {
	if last != nil {
		return last.State()
	}
	return syntax.LexState{}
}

// fill reads tokens when there is no current one.
func (p *Parser) fill() {
	if p.attempts.depth == 0 {
		p.tokens = append(p.tokens[:0], p.tokens[p.next-1])
		p.dropped, p.next = p.index()-1, 1
	}
	p.tokens = p.reader.read(p.tokens)
}

// refresh works out what rules see.
func (p *Parser) refresh() {
	if p.next == len(p.tokens) {
		p.fill()
	}
	switch {
	case p.halted:
		p.kind = syntax.EOF
	case p.atImplied:
		p.kind = p.lang.config.Terminator
	case p.lang.config.Offside && p.isOffside():
		p.kind = syntax.EOF
	default:
		p.kind = p.token().Kind()
	}
}

// Kind returns the kind of the current token.
func (p *Parser) Kind() syntax.Kind { return p.kind }

// At reports whether the current token has the given kind.
func (p *Parser) At(kind syntax.Kind) bool { return p.kind == kind }

// AtAny reports whether the kind of the current token is in the set.
func (p *Parser) AtAny(kinds *syntax.KindSet) bool { return kinds.Has(p.kind) }

// Bump puts the current token in the next slot and moves on. At the end of the
// text, and for an implied terminator, the slot stays empty.
func (p *Parser) Bump() {
	// The usual cases call nothing, and so have no registers to save.
	next, top := p.next+1, len(p.stack)
	if p.quiet != 0 || uint(p.next) >= uint(len(p.tokens)) || uint(next) >= uint(len(p.tokens)) || top >= cap(p.stack) {
		p.bump()
		return
	}
	token, following, place := p.tokens[p.next], p.tokens[next], &p.stack[:top+1][top]
	switch kind := following.Kind(); {
	case p.atImplied && !p.halted && !p.lang.config.Offside:
		p.atImplied, p.kind, token = false, token.Kind(), nil
	case p.atImplied || token.HasErrors() || p.kind == syntax.EOF:
		p.bump()
		return
	case p.lang.config.Terminator == syntax.None || !following.StartsLine() && kind != syntax.EOF ||
		p.open > 0 || !p.lang.config.TerminatorAfter.Has(p.kind):
		p.next, p.offset, p.kind = next, p.offset+token.Width(), kind
	case following.StartsWithLF():
		p.next, p.offset, p.kind, p.atImplied = next, p.offset+token.Width(), p.lang.config.Terminator, true
	default:
		p.bump()
		return
	}
	p.stack = p.stack[:top+1]
	p.nodes.Arena.Put(place, token)
}

func (p *Parser) bump() {
	if p.atImplied || p.kind == syntax.EOF {
		p.push(nil)
		p.passLineEnd()
		return
	}
	token, kind := p.token(), p.kind
	p.push(token)
	if p.quiet > 0 || token.HasErrors() {
		p.countQuietToken(token.HasErrors())
	}
	if token.HasErrors() && token.Kind() != syntax.Unknown && p.attempts.depth == 0 {
		p.notes++ // a run of unknown characters has only one diagnostic
	}
	p.offset += token.Width()
	p.next++
	if p.next == len(p.tokens) {
		p.fill()
	}
	token = p.token()
	p.kind = token.Kind()
	if c := &p.lang.config; p.open == 0 && c.implies(kind, token) {
		p.atImplied, p.kind = true, c.Terminator
	}
}

// BumpAs is Bump, but gives the token another kind in the tree. That is how a
// keyword serves as a name, or a name as a contextual keyword.
func (p *Parser) BumpAs(kind syntax.Kind) {
	if p.kind == kind {
		p.Bump()
		return
	}
	p.Bump()
	if top := &p.stack[len(p.stack)-1]; *top != nil && (*top).Kind() != kind {
		*top = p.reader.relabel(*top, kind)
	}
}

// BumpName is BumpAs for a contextual keyword that serves as a name. That is a mistake under a
// flag that Config.Reserved gives the keyword.
func (p *Parser) BumpName(kind syntax.Kind) {
	if p.kind == kind {
		p.Bump()
		return
	}
	if p.flags&p.lang.config.Reserved[p.kind] != 0 {
		p.Error(p.found() + " cannot be a name here")
	}
	p.BumpAs(kind)
}

// Absent leaves the next slot empty, for an optional part that is not there.
func (p *Parser) Absent() {
	if top := len(p.stack); top < cap(p.stack) {
		p.stack = p.stack[:top+1]
		p.nodes.Arena.Put(&p.stack[top], nil)
	} else {
		p.push(nil)
	}
}

// AbsentAt inserts empty slots at m, before what was parsed since. It is for optional
// parts that are known to be missing only later, such as the init statement of
// "if x {". It returns the marker that follows the new slots. No marker made after m
// can be used afterwards.
func (p *Parser) AbsentAt(m Marker, slots int) Marker {
	for range slots {
		p.push(nil)
	}
	arena, moved := &p.nodes.Arena, p.stack[m.slot:]
	for i := len(moved) - 1; i >= slots; i-- {
		n := moved[i-slots]
		arena.Put(&moved[i-slots], nil)
		arena.Put(&moved[i], n)
	}
	return Marker{m.slot + slots, m.offset}
}

// Eat fills the slot of an optional token, and reports whether it was there.
func (p *Parser) Eat(kind syntax.Kind) bool {
	if p.kind != kind {
		p.Absent()
		return false
	}
	p.Bump()
	return true
}

// Expect fills the slot of a required token, and reports whether it was there.
// If not, it reports an error, and leaves the slot empty or skips one stray
// token to fill it.
func (p *Parser) Expect(kind syntax.Kind) bool {
	if p.kind == kind {
		p.Bump()
		return true
	}
	p.Expected(p.lang.config.Description.Label(kind))
	p.skipStray(kind)
	return p.Eat(kind)
}

// Flags returns what SetFlags last set.
func (p *Parser) Flags() uint16 { return p.flags }

// Has reports whether the dialect has one of Config.Features.
func (p *Parser) Has(feature string) bool { return p.flags&p.lang.config.Features[feature] == 0 }

// SetFlags sets bits that tell rules about their surroundings, such as "in a
// loop", and returns the old ones to restore. A node is reused only under the
// flags it was parsed with. What an element of a list or a Rule sets ends with
// it.
func (p *Parser) SetFlags(flags uint16) (old uint16) {
	old, p.flags = p.flags, flags
	return old
}
