package syntax

import (
	"math/bits"
	"unique"
)

// A LexState is all that a lexer remembers between two tokens. The same state
// and the same text ahead always give the same tokens, which is what lets an
// edit re-lex from the middle of a file. It is immutable and compares with ==
// in constant time. The zero value is the state at the start of a text.
type LexState struct {
	Mode  uint8 // the lexer's current mode
	Flags uint8 // a few bits for hand-written matchers, cheap to change at every token
	Stack Stack // the modes to return to, and whatever matchers pushed
}

// A Frame is one entry of a Stack.
type Frame struct {
	Mode   uint8  // the mode to return to
	Number int    // a matcher's own, such as an indentation
	Text   string // a matcher's own, such as a here-document's delimiter
}

// A Stack is an immutable stack of frames. Equal stacks share one
// representation, so == takes constant time at any depth. The zero value is
// empty.
type Stack struct {
	top unique.Handle[link]

	// modes holds up to seven frames that lie on top and have only a mode: a
	// byte each, below a set bit. That spares most pushes the cost of a link.
	modes uint64
}

// A link is one frame on a stack. With noFrame it only points at a stack whose modes
// were full, and then there are always modes above it.
type link struct {
	frame   Frame
	noFrame bool
	below   Stack
	size    int
}

// Len returns the number of frames.
func (s Stack) Len() int {
	size := bits.Len64(s.modes) / 8
	if s.top != (unique.Handle[link]{}) {
		size += s.top.Value().size
	}
	return size
}

// Push returns the stack with f on top.
func (s Stack) Push(f Frame) Stack {
	if f != (Frame{Mode: f.Mode}) {
		return Stack{top: unique.Make(link{frame: f, below: s, size: s.Len() + 1})}
	}
	if s.modes>>56 != 0 {
		s = Stack{top: unique.Make(link{noFrame: true, below: s, size: s.Len()})}
	}
	return Stack{s.top, max(s.modes, 1)<<8 | uint64(f.Mode)}
}

// Pop returns the top frame and the stack below it. It reports false if the
// stack is empty.
func (s Stack) Pop() (top Frame, below Stack, ok bool) {
	switch {
	case s == Stack{}:
		return Frame{}, s, false
	case s.modes == 0:
		l := s.top.Value()
		return l.frame, l.below, true
	case s.modes>>8 > 1:
		below = Stack{s.top, s.modes >> 8}
	case s.Len() > 1 && s.top.Value().noFrame:
		below = s.top.Value().below
	default:
		below = Stack{top: s.top}
	}
	return Frame{Mode: uint8(s.modes)}, below, true
}
