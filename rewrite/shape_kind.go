package rewrite

import (
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// An edited node must come back as the kind that it was, but in the two cases of
// this file. Its tokens and their grouping are checked all the same.

// changesMark reports whether a keyword or a mark of an old node is replaced, as
// when "go" becomes "defer" or *p becomes -p. The kinds in it may then follow.
func (c *shapeCheck) changesMark(meant entry) bool {
	if c.view(meant).IsList() {
		return false
	}
	for child := range meant.node.Children {
		s := c.sites[nodeKey{child.Node, meant.offset + child.Offset}]
		if s != nil && s.becomes != nil && s.node.Info().Text != "" {
			return true
		}
	}
	return false
}

// keepsOneArgument reports whether a list in brackets after an operand may have
// become a single node in them, as T[A, B] becomes T[A]. A language may have
// another kind for that. Brackets that follow nothing do not count: (a, b) may be
// a tuple, and (a) is none.
func (c *shapeCheck) keepsOneArgument(meant, got entry) bool {
	const operand, opener, inside = 0, 1, 2
	old, now := c.view(meant), c.view(got)
	return !old.IsList() && !now.IsList() && c.isTouched(meant) &&
		old.Slot(operand).Exists() && old.Slot(opener).Info().Role.Has(syntax.Open) &&
		old.Slot(inside).IsList() && now.Slot(inside).Exists() && !now.Slot(inside).IsList()
}

// openOneArgument opens two such nodes, as if the elements of the list were
// slots. Separators and empty slots are left out.
func (c *shapeCheck) openOneArgument() {
	list := c.view(c.meant[len(c.meant)-1]).Slot(2)
	meantEnd, gotEnd := len(c.meant), len(c.got)
	c.meant, c.got = c.open(c.meant, true), c.open(c.got, false)
	if at := len(c.meant) - 3; at >= meantEnd && c.meant[at].node == list.Green() {
		before := slices.Clone(c.meant[at+1:])
		c.meant = append(slices.Delete(c.open(c.meant[:at+1], true), at, at+1), before...) // but for the list's end
	}
	isSpare := func(e entry) bool {
		return e.landing == nil && (e.node == nil || e.node.Kind() == list.Info().Separator)
	}
	c.meant = c.meant[:meantEnd+len(slices.DeleteFunc(c.meant[meantEnd:], isSpare))]
	c.got = c.got[:gotEnd+len(slices.DeleteFunc(c.got[gotEnd:], isSpare))]
}
