package parser

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// pastLimit is the depth recorded for a parse that hit the limit. It fits under
// no limit, so what holds it is never reused.
const pastLimit = 1 << 20

var tooDeep = fmt.Sprintf("nesting is deeper than the limit of %d levels", syntax.MaxDepth)

// Enter goes one level deeper, and Leave must follow. A rule that can reach
// itself does so between the two. Past syntax.MaxDepth the parser reports the
// limit and shows rules only EOF, so that they all return; the rest of the text
// then goes into one node of skipped tokens.
func (p *Parser) Enter() {
	p.depth++
	p.deepest = max(p.deepest, p.depth)
	if p.depth > syntax.MaxDepth {
		p.overflow()
	}
	if runtime.GOARCH == "wasm" && p.depth%wasmLevels == 0 {
		runtime.Gosched()
	}
}

// wasmLevels is how many levels may be on the stack of a WebAssembly engine. That stack holds Go's
// calls too, cannot grow, and has no room for syntax.MaxDepth. A switch of goroutines empties it.
const wasmLevels = 64

// Leave ends the level that Enter began.
func (p *Parser) Leave() { p.depth-- }

func (p *Parser) overflow() {
	if !p.halted {
		p.note(p.here(), tooDeep)
		p.deepest = pastLimit
		p.halt()
	}
}

// Nested runs rule one level deeper.
func (p *Parser) Nested(rule func(*Parser)) {
	p.Enter()
	address := *(*unsafe.Pointer)(unsafe.Pointer(&rule)) // functions themselves cannot be compared
	if !p.mayRepeat() {
		rule(p)
	} else if isOpen, isDone := p.beginCall(address); !isDone {
		rule(p)
		p.endCall(isOpen)
	}
	p.Leave()
}

// Delimited fills three slots: an opening bracket, the list l, and the bracket
// that the description pairs with the first. It is one level of nesting.
func (p *Parser) Delimited(open syntax.Kind, l *List) {
	p.Enter()
	p.Expect(open)
	p.List(l)
	p.Expect(p.lang.config.Description.Info(open).Pair)
	p.Leave()
}
