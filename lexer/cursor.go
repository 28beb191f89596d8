package lexer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer/internal/byteset"
	"github.com/holly-syntax/holly/syntax"
)

// A Cursor is all that a hand-written matcher sees: the text from the start of
// the token on, and the lexer's state. It records how far the matcher looks,
// which is what makes a matcher incremental. What a matcher does to it is
// dropped if the matcher passes. It is valid only during the call.
type Cursor struct {
	lexer      *Lexer
	text       string
	start, end int // of the lexeme so far
	reach      int
	kind       syntax.Kind
	state      syntax.LexState
	touched    uint8 // the flags that the matcher set
	problem    problem

	// These last from one match to the next.
	atStart bool // the text starts where the file does
	column  column
}

// End is what a Cursor reads at the end of the text.
const End = -1

func (c *Cursor) look(reach int) { c.reach = max(c.reach, min(reach, len(c.text)+1)) }

// Peek returns the byte that lies the given distance ahead, or End.
func (c *Cursor) Peek(ahead int) int {
	if rest := c.text[c.end:]; ahead < len(rest) {
		c.reach = max(c.reach, c.end+ahead+1)
		return int(rest[ahead])
	}
	c.reach = len(c.text) + 1
	return End
}

// Rune returns the next character and its size in bytes, or End and zero. An
// invalid byte is U+FFFD, of size one.
func (c *Cursor) Rune() (r rune, size int) {
	if c.Peek(0) == End {
		return End, 0
	}
	r, size, reach := decodeRune(c.text, c.end)
	c.look(reach)
	return r, size
}

// At reports whether s comes next.
func (c *Cursor) At(s string) bool {
	for i := range len(s) {
		if c.Peek(i) != int(s[i]) {
			return false
		}
	}
	return true
}

// Eat advances over s if it comes next, and reports whether it did.
func (c *Cursor) Eat(s string) bool {
	ok := c.At(s)
	if ok {
		c.end += len(s)
	}
	return ok
}

// Advance moves over n bytes, or to the end of the text. A negative n gives
// bytes back, up to the whole lexeme.
func (c *Cursor) Advance(n int) {
	n = min(n, len(c.text)-c.end+1)
	c.look(c.end + n)
	c.end = max(c.start, min(c.end+n, len(c.text)))
}

// EatWhile advances over the bytes that are in set, and returns how many.
func (c *Cursor) EatWhile(set string) int { return c.eatRun(set, true) }

// EatUntil advances to the next byte that is in set, or to the end of the
// text, and returns how far.
func (c *Cursor) EatUntil(set string) int { return c.eatRun(set, false) }

func (c *Cursor) eatRun(set string, in bool) int {
	n := byteset.SpanOf(c.text[c.end:], set, in)
	c.end += n
	c.look(c.end + 1)
	return n
}

// EatThrough advances past the next s. If there is none, it advances to the
// end of the text and reports false.
func (c *Cursor) EatThrough(s string) bool {
	i := strings.Index(c.text[c.end:], s)
	if i < 0 {
		c.Advance(len(c.text) + 1)
		return false
	}
	c.Advance(i + len(s))
	return true
}

// Lexeme returns the text that the cursor has advanced over.
func (c *Cursor) Lexeme() string { return c.text[c.start:c.end] }

// SetKind gives the token another kind than its rule's. It panics on a kind
// that is not a language's token.
func (c *Cursor) SetKind(kind syntax.Kind) {
	if kind < syntax.FirstKind || kind > syntax.MaxTokenKind {
		panic(fmt.Sprintf("lexer: %d is not the kind of a token", kind))
	}
	c.kind = kind
}

// Fail makes the token an error token. The span is relative to the lexeme, and
// is cut to fit it. The first failure is the one that counts.
func (c *Cursor) Fail(span syntax.Span, message string) {
	if c.problem.fault == none {
		c.problem = problem{stated, span, message}
	}
}

// Flags returns the flags of the state.
func (c *Cursor) Flags() uint8 { return c.state.Flags }

// Set sets the given flags of the state.
func (c *Cursor) Set(flags uint8) {
	c.state.Flags |= flags & AllFlags
	c.touched |= flags & AllFlags
}

// Clear clears the given flags of the state.
func (c *Cursor) Clear(flags uint8) { c.state.Flags &^= flags }

// Mode returns the name of the current mode.
func (c *Cursor) Mode() string { return c.lexer.modes[c.state.Mode].name }

// Switch replaces the current mode. It panics if the spec has no such mode.
func (c *Cursor) Switch(name string) {
	i := slices.IndexFunc(c.lexer.modes, func(m mode) bool { return m.name == name })
	if i < 0 {
		panic(fmt.Sprintf("lexer: no mode is named %q", name))
	}
	c.state.Mode = uint8(i)
}

// Push puts a frame on the stack, with the current mode and two values of the
// matcher's own. To enter another mode, Switch afterwards.
func (c *Cursor) Push(number int, text string) {
	c.state.Stack = c.state.Stack.Push(syntax.Frame{Mode: c.state.Mode, Number: number, Text: text})
}

// Pop takes the top frame off the stack and returns to its mode. It reports
// false if the stack is empty.
func (c *Cursor) Pop() bool {
	top, below, ok := c.state.Stack.Pop()
	if ok {
		c.state.Mode, c.state.Stack = top.Mode, below
	}
	return ok
}

// Top returns the top frame of the stack, or a zero frame if it is empty.
func (c *Cursor) Top() syntax.Frame {
	top, _, _ := c.state.Stack.Pop()
	return top
}

// Stack returns the whole stack.
func (c *Cursor) Stack() syntax.Stack { return c.state.Stack }

// apply does what r says to do after a match, and settles the problem.
func (c *Cursor) apply(r *rule) {
	if r.Check != nil {
		if d, found := r.Check(c.Lexeme()); found {
			c.Fail(d.Span, d.Message)
		}
	}
	whole := syntax.Span{End: c.end - c.start}
	if r.Error != "" {
		c.Fail(whole, r.Error)
	}
	c.state.Flags = c.state.Flags&(r.keep|c.touched&^r.Clear) | r.Set
	if r.Pop && !c.Pop() && c.problem.fault == none {
		c.problem = problem{fault: unopened, span: whole}
	}
	if r.change >= 0 {
		c.state.Mode = uint8(r.change)
	}
	if r.push >= 0 {
		c.Push(0, "")
		c.state.Mode = uint8(r.push)
	}
	if r.Then != nil {
		end := c.end
		r.Then(c)
		c.end = end
	}
	if span := &c.problem.span; c.problem.fault != none {
		span.Start = min(max(span.Start, 0), whole.End)
		span.End = min(max(span.End, span.Start), whole.End)
		*span = span.Shift(c.start)
	}
}
