package parser

import (
	"slices"
	"unsafe"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// attempts is the state of backtracking.
//
// What is taken back is parsed again, and so are the attempts within it, which would be
// exponential in their nesting. So each list, expression, nested rule and attempt is remembered,
// whether it succeeded or failed, if it is long or something was taken back within it.
type attempts struct {
	depth     int // how many are under way; while any is, read tokens are kept
	drops     int // how often the read tokens were dropped all the same
	rollbacks int

	// Outcomes go into recent, and only when something is taken back into known.
	recent []remembered
	open   []openCall
	known  map[call]outcome
	until  int // no offset past this one is known

	fault fault // what ended the last attempt that failed

	// passed is the furthest fault of the attempts that a choice passed over, or nil. It replaces
	// a mistake before it. Steps are reused singly, so it does not pass into a step, and out of
	// none but the last of a list, which is then not reused.
	passed *fault
}

// A call is all that the outcome of one of those depends on.
type call struct {
	id       unsafe.Pointer // the List, Operators, Rule or function
	offset   int
	lexState syntax.LexState
	flags    uint16
	state    uint8
	layout   uint8
}

type remembered struct {
	call
	outcome
}

// An outcome is what a call did.
type outcome struct {
	parts  []*stored.Node
	failed bool
	fault  *fault // its own if it failed, and otherwise the one that it passed over
	flags  uint16
	state  uint8

	readRecovery bool

	ahead, depth int // how far it looked past its end, or its start if it failed; how much deeper it went
}

// Try runs r and reports whether it met no mistake. If it met one, the parser
// is back where it was, with nothing filled and nothing reported. An attempt
// ends at its first mistake. Nested attempts take linear time, unless the way from
// one to the next passes through none of List, Expression and Nested.
func (p *Parser) Try(r *Rule) bool { return p.attempt(r, true, nil) }

// Fits reports whether r would meet no mistake, and leaves the parser where it is.
func (p *Parser) Fits(r *Rule) bool { return p.tryFirst(r, false) }

// TryStart is Try for the start of one of several alternatives. If that meets a mistake, and the
// alternative that is then taken meets an earlier one, it is the later that is reported.
func (p *Parser) TryStart(r *Rule) bool { return p.tryFirst(r, true) }

func (p *Parser) tryFirst(r *Rule, keep bool) bool {
	fits := p.attempt(r, keep, nil)
	if !fits {
		p.passOver(p.attempts.fault)
	}
	return fits
}

// Choose runs the first of the rules that meets no mistake, and returns its index. If all
// meet one, it runs the rule that got furthest, which then reports it and recovers.
//
// If follow is not nil, it is a mistake too that a rule ends before a token on the same line
// which is not in that set. So `(a) => )` is a broken arrow function, though `(a)` is whole.
func (p *Parser) Choose(follow *syntax.KindSet, rules ...*Rule) int {
	chosen, furthest := 0, fault{}
	for i, r := range rules {
		if p.attempt(r, true, follow) {
			p.passOver(furthest)
			return i
		}
		if f := p.attempts.fault; i == 0 || f.offset > furthest.offset || f.offset == furthest.offset && f.isAfterEnd {
			chosen, furthest = i, f
		}
	}
	furthest.isAfterEnd = false
	p.failAttempt(furthest)
	rules[chosen].Parse(p)
	return chosen
}

func (p *Parser) passOver(f fault) {
	if f.text != "" {
		p.passOverAny(&f)
	}
}

// passOverAny is passOver for a fault that may be nil.
func (p *Parser) passOverAny(f *fault) {
	if f != nil && !p.attempts.hasPassed(f.offset-1) {
		p.attempts.passed = f
	}
}

// later returns the fault that was passed over if that lies after f, and otherwise f.
func (a *attempts) later(f fault) fault {
	if a.hasPassed(f.offset) {
		return *a.passed
	}
	return f
}

// hasPassed reports whether a fault after an offset was passed over.
func (a *attempts) hasPassed(offset int) bool { return a.passed != nil && a.passed.offset > offset }

// failAttempt ends the attempt that is under way, if there is one.
func (p *Parser) failAttempt(f fault) {
	if p.attempts.depth > 0 && !p.halted {
		p.attempts.fault = f
		p.halt()
	}
}

// attempt reports whether r meets no mistake. It goes back unless that is so and keep is set.
func (p *Parser) attempt(r *Rule, keep bool, follow *syntax.KindSet) bool {
	if p.halted {
		p.attempts.fault = fault{}
		return false
	}
	var (
		a             = &p.attempts
		before, m     = p.progress, p.Start()
		last, flags   = p.tokens[p.next-1], p.flags
		drops, passed = a.drops, a.passed
	)
	p.quiet, a.passed = 0, nil
	a.depth++
	if isOpen, isDone := p.beginCall(unsafe.Pointer(r)); !isDone {
		r.Parse(p)
		p.endCall(isOpen)
	}
	if follow != nil && !follow.Has(p.kind) && p.kind != syntax.Hole && p.kind != syntax.EOF && p.SharesLine(0) {
		p.failAttempt(fault{offset: p.offset, isAfterEnd: true})
	}
	a.depth--
	p.flags = flags
	ok := !p.halted
	if ok && keep {
		p.passOverAny(passed)
		if p.offset == before.offset {
			p.quiet = before.quiet
		}
		if a.depth == 0 {
			a.forget()
		}
		return true
	}

	p.furthest, a.until = p.lookedAt(m, drops), max(a.until, p.offset)
	p.progress, p.stack, a.passed = before, p.stack[:m.slot], passed
	a.rollbacks++
	a.learn()
	if a.drops != drops {
		p.standAfter(last)
		p.refresh()
	}
	if p.deepest >= pastLimit { // no other way is tried, or each level would try them all
		p.overflow()
	}
	return ok
}

// learn makes the recent outcomes known, since their text may now be parsed again.
func (a *attempts) learn() {
	if a.known == nil && len(a.recent) > 0 {
		a.known = map[call]outcome{}
	}
	for _, r := range a.recent {
		a.known[r.call] = r.outcome
	}
	a.forget()
}

func (a *attempts) forget() {
	clear(a.recent)
	a.recent = a.recent[:0]
}

// lookedAt returns the position up to which all that was parsed since m depends on the text.
func (p *Parser) lookedAt(m Marker, drops int) int {
	switch {
	case p.lang.config.Rereads:
		reach, offset := max(p.furthest, reachAt(p.offset, p.token())), m.offset
		for _, n := range p.stack[m.slot:] {
			if n.HasTokens() {
				reach, offset = max(reach, reachAt(offset, n)), offset+n.Width()
			}
		}
		return reach
	case p.attempts.drops != drops:
		return stored.Unbounded // nothing counted the tokens in the nodes that were passed whole
	default:
		return max(p.furthest, p.index())
	}
}

// long is the number of bytes past which a call is worth remembering in any case.
const long = 64

// An openCall is one under way that may be worth remembering. It is begun and ended, and wraps
// no function, since in WebAssembly the stack has little room for more calls at each level.
type openCall struct {
	key    call
	m      Marker
	saved  outer
	passed *fault // before it; what is remembered does not depend on that

	start, drops, rollbacks, recoveries int
}

// mayRepeat reports whether a call may be made twice. If not, there is no need for beginCall.
func (p *Parser) mayRepeat() bool { return p.attempts.depth > 0 || p.attempts.known != nil }

// beginCall does again what a call did here before, and reports whether it could. If not, the
// caller parses, and then gives isOpen to endCall.
func (p *Parser) beginCall(id unsafe.Pointer) (isOpen, isDone bool) {
	a := &p.attempts
	if a.known != nil && p.offset > a.until && a.depth == 0 {
		a.known = nil
	}
	key := call{id, p.offset, p.lexState(), p.flags, p.state(), p.layout()}
	if p.offset <= a.until && p.redo(key) {
		return false, true
	}
	if a.depth == 0 || p.halted {
		return false, false
	}
	a.open = append(a.open, openCall{
		key, p.Start(), outer{p.deepest, p.furthest}, a.passed, p.position(), a.drops, a.rollbacks, p.recoveries,
	})
	p.deepest, p.furthest, a.passed = p.depth, 0, nil
	return true, false
}

// redo replays a call that is known to succeed, and reports true. One that is known to fail ends the attempt.
func (p *Parser) redo(key call) bool {
	o, isKnown := p.attempts.known[key]
	switch {
	case !isKnown || p.halted || p.depth+o.depth > syntax.MaxDepth:
	case !o.failed:
		p.replay(&o)
		return true
	case p.attempts.depth > 0:
		p.recall(&o)
		p.failAttempt(p.attempts.later(*o.fault))
	}
	return false
}

func (p *Parser) endCall(isOpen bool) {
	if isOpen {
		p.remember()
	}
}

func (p *Parser) remember() {
	a := &p.attempts
	c := &a.open[len(a.open)-1]
	a.open = a.open[:len(a.open)-1]
	if (a.rollbacks != c.rollbacks || p.offset-c.m.offset > long) && len(p.stack) >= c.m.slot {
		o := outcome{failed: p.halted, flags: p.flags, state: p.state(), depth: p.deepest - p.depth}
		o.readRecovery = p.recoveries != c.recoveries
		if o.failed {
			o.fault, o.ahead = new(a.fault), p.lookedAt(c.m, c.drops)-c.start
		} else {
			o.fault, o.ahead, o.parts = a.passed, p.ahead(), slices.Clone(p.stack[c.m.slot:])
		}
		a.recent = append(a.recent, remembered{c.key, o})
	}
	p.deepest, p.furthest = max(p.deepest, c.saved.deepest), max(p.furthest, c.saved.furthest)
	own := a.passed
	a.passed = c.passed
	if p.halted {
		a.fault = a.later(a.fault)
	}
	p.passOverAny(own)
}

// recall makes the parse depend on all that a call did.
func (p *Parser) recall(o *outcome) {
	p.attempts.rollbacks++
	p.deepest = max(p.deepest, p.depth+o.depth)
	p.lookedAhead(o.ahead)
	if o.readRecovery {
		p.recoveries++
	}
}

func (p *Parser) replay(o *outcome) {
	for _, n := range o.parts {
		p.consume(n)
	}
	p.setState(o.state)
	p.flags = o.flags
	p.passOverAny(o.fault)
	p.recall(o)
	p.refresh()
}
