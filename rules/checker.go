package rules

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A Checker scans the versions of one document, and looks only where an edit can have changed the answer.
//
// It remembers the subtrees in which every rule failed on what the subtree itself holds. Versions share
// their green nodes, so those are passed over wherever they have moved. What is left is the new code, the
// findings, and the places where a rule went on to look at neighbours, names or imports.
type Checker struct {
	set     *Set
	settled map[place]bool
	limit   int // of settled, which keeps old versions alive

	// Entered is how many subtrees the last Scan looked into.
	Entered int
}

// A place is all that a pattern may read of a subtree.
type place struct {
	node   *green.Node
	parent syntax.Kind
}

// NewChecker returns a checker that has seen nothing. It serves one goroutine.
func (s *Set) NewChecker() *Checker { return &Checker{set: s} }

// Scan is [Set.ScanFor], whose test must be the same in each call.
func (c *Checker) Scan(f *workspace.File, takes func(*Rule) bool) ([]Finding, error) {
	isFresh := len(c.settled) >= c.limit
	if isFresh {
		c.settled = map[place]bool{}
	}
	type subtree struct {
		place
		span syntax.Span
	}
	var entered []subtree
	w := c.set.newWalk(f, takes)
	w.isRemembered = true
	w.run(func() bool {
		n := place{w.cursor.Green(), w.cursor.Node().Parent().Kind()}
		if !c.settled[n] {
			entered = append(entered, subtree{n, w.cursor.FullSpan()})
		}
		return !c.settled[n]
	})
	for _, each := range entered {
		i, _ := slices.BinarySearch(w.unsettled, each.span.Start)
		if w.err == nil && (i == len(w.unsettled) || w.unsettled[i] >= each.span.End) {
			c.settled[each.place] = true
		}
	}
	if c.Entered = len(entered); isFresh {
		c.limit = 2*len(c.settled) + 1024
	}
	return w.result()
}
