package parser

import (
	"slices"
	"unsafe"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
)

// A check returns what is wrong with a node, or "".
type check = func(*green.Node) string

// observers are what has looked into finished nodes of one kind, in any parse of the language.
// They never change; a language replaces them as it learns of more.
type observers struct {
	first  unsafe.Pointer // the address of checks[0], which spares most calls of Check a search
	checks []check

	// unknown is set if a rule has seen such a node, or more than maxChecks checks have, as
	// when one is a closure that is made at each use. There is then no telling what was read.
	unknown bool
}

const maxChecks = 8

// observe records that a check looks into n or, if that is nil, that a rule does.
func (g *grammar) observe(n *green.Node, c check) {
	slot := &g.observers[n.Kind()]
	for {
		old := slot.Load()
		if old != nil && (old.unknown || old.has(c)) {
			return
		}
		var checks []check
		if old != nil {
			checks = slices.Clip(old.checks)
		}
		checks = append(checks, c)
		if slot.CompareAndSwap(old, &observers{addressOf(checks[0]), checks, c == nil || len(checks) > maxChecks}) {
			return
		}
	}
}

// addressOf returns that of a function's closure, by which functions can be compared.
func addressOf(c check) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&c)) }

func (o *observers) startsWith(c check) bool { return o != nil && o.first == addressOf(c) }

func (o *observers) has(c check) bool {
	return slices.ContainsFunc(o.checks, func(known check) bool { return addressOf(known) == addressOf(c) })
}

// isSeenByRules reports whether a parse may depend on what n holds in a way that cannot be tested.
func (g *grammar) isSeenByRules(n *stored.Node) bool {
	o := g.observers[n.Kind()].Load()
	return o != nil && o.unknown
}

// mayReplace reports whether a parse would go on after n as it did after old, which has the same kind.
func (g *grammar) mayReplace(old, n *stored.Node) bool {
	o := g.observers[n.Kind()].Load()
	return o == nil || !o.unknown && o.agree((*green.Node)(old), (*green.Node)(n))
}

// agree reports whether each check passes both nodes or neither. A check may be meant for other
// places than theirs, so its panic only means no. If it is meant for them, the reparse meets that again.
func (o *observers) agree(a, b *green.Node) (ok bool) {
	defer func() { _ = recover() }()
	return !slices.ContainsFunc(o.checks, func(c check) bool { return (c(a) == "") != (c(b) == "") })
}
