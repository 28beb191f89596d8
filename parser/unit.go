package parser

import (
	"fmt"
	"sync/atomic"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A unit is the identity of a List, Steps, Blocks or Rule. A language numbers its units as
// it meets them, and nodes carry the number.
type unit struct {
	last atomic.Pointer[binding]
}

// A binding is what one language has worked out about a unit.
type binding struct {
	grammar *grammar
	number  int

	// For a List or Steps.
	separator syntax.Kind
	loop      func(*Parser, syntax.Kind) // parses its steps into a node of some kind
	balanced  bool                       // as in Steps

	// For a List.
	trailing bool
	plain    bool           // the next token alone says whether it goes on
	others   bool           // it has OtherSeparators
	open     bool           // no token ends it
	resume   syntax.KindSet // where it goes on after skipping
	rest     *Steps         // for SkipRest
	wanted   string         // what may follow an element, in words

	// For a List that recovers by lines.
	byLines      bool
	isRoot       bool     // the end of the text ends it
	ofStatements bool     // its elements line up, and its closing bracket has a line of its own
	broken       *Steps   // for endLine
	oneLine      *binding // of an indented list that is the rest of a line; nil in that one
}

// bind returns the binding of u, which d, if not nil, completes once.
func (g *grammar) bind(u *unit, d describer) *binding {
	if b := u.last.Load(); b != nil && b.grammar == g {
		return b
	}
	return g.newBinding(u, d)
}

// numbered returns the binding with a number, or nil.
func (g *grammar) numbered(number int) *binding {
	if all := *g.bindings.Load(); number < len(all) {
		return all[number]
	}
	return nil
}

// A describer is a List or Steps.
type describer interface{ describe(*binding) }

func (g *grammar) newBinding(u *unit, d describer) *binding {
	g.mu.Lock()
	defer g.mu.Unlock()
	b := g.units[u]
	if b == nil {
		b = &binding{grammar: g, number: 1 + len(g.units)}
		if b.number > stored.MaxUnit {
			panic(fmt.Sprintf("parser: more than %d lists and rules; make each once, not at each use", stored.MaxUnit))
		}
		g.units[u] = b
		if d != nil {
			d.describe(b)
		}
		known := *g.bindings.Load()
		g.bindings.Store(new(append(append(known, make([]*binding, b.number-len(known))...), b)))
	}
	u.last.Store(b)
	return b
}
