package pattern

import (
	"math"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Found is a place where a reading fits. A text can have one at every other
// byte, so it holds only what is needed to fit the reading again.
type Found struct {
	Nodes []red.Node // siblings, at least one
	*Split
}

// A Split is a reading, and how it divides the lists of a match among its leaves.
// Consecutive matches share one if they can.
type Split struct {
	Reading *Reading
	rules   *Rules
	lengths []int // by leaf: how many elements it took, where that can vary
}

// Leaves returns what each leaf of the reading took, which is siblings in a row.
// A variable for one node takes several where it stands for an argument or an
// operand in a flat list, and any number where it stands for a whole rule. A
// comma of a flat list may take none, and a trailing one may be in no leaf.
func (f Found) Leaves() [][]red.Node {
	steps, root := int64(math.MaxInt64), f.Reading.Root
	m := matcher{Rules: f.rules, reading: f.Reading, steps: &steps, lengths: f.lengths}
	m.leaves = make([][]red.Node, len(f.Reading.Leaves))
	if m.isRow() {
		m.fitList(root.Parts, &elements{nodes: f.Nodes, open: true}, 0, func(int) bool { return true })
	} else {
		m.fit(root, f.Nodes[0], func() bool { return true })
	}
	return m.leaves
}

// Span returns the bytes of siblings, or the zero Span if there are none.
func Span(nodes []red.Node) syntax.Span {
	if len(nodes) == 0 {
		return syntax.Span{}
	}
	span := nodes[0].Span()
	if len(nodes) > 1 {
		span.End = nodes[len(nodes)-1].Span().End
	}
	return span
}
