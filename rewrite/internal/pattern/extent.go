package pattern

import (
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An extent is how much of a list a variable such as $X takes. It follows from
// where the variable stands in the pattern.
type extent uint8

const (
	oneElement    extent = iota
	wholeList            // as in "use $P;", where a path is a list of names
	wholeNode            // as in "do $B end", where a block is a list and an optional last part
	wholeArgument        // as in "f($A, 1)" in a flat list: all up to the next separator
	leftOperand          // as in "$S.size()" in a flat list: all that the operator takes
	rightOperand         // as in "!$X"
	innerOperand         // as in "return $X;" and "f($A == 1)"
)

func (e extent) isRule() bool { return e == wholeList || e == wholeNode }

// TakesSeveral reports whether t is a variable such as $X whose code may be any
// number of elements, which need not parse as one node.
func (t *Term) TakesSeveral() bool {
	return t.Hole != nil && !t.Hole.Run && (t.extent != oneElement || t.Parent != nil && t.Parent.Flat)
}

// isAllList reports whether all the text of n is in a list.
func isAllList(n red.Node) bool {
	for inner := n.Covering(n.Span()); inner.Exists() && !inner.Is(n); inner = inner.Parent() {
		if inner.IsList() {
			return true
		}
	}
	return false
}

// setExtents gives each variable in a list its extent.
func (b *builder) setExtents() {
	for _, t := range b.reading.Leaves {
		switch {
		case t.Hole == nil || t.Hole.Run || t.Parent == nil || !t.Parent.List:
		case t.Parent.Flat:
			t.extent = b.flatExtent(t)
		case len(t.Parent.Parts) == 1 && b.isRule(t.Parent):
			t.extent = wholeList
		}
	}
}

func (b *builder) flatExtent(t *Term) extent {
	leaves := b.reading.Leaves
	switch {
	case b.separatesAt(t.Parent, t.First-1) && b.separatesAt(t.Parent, t.Last+1):
		return wholeArgument
	case t.First == 0 && leaves[1].Hole == nil:
		return leftOperand
	case t.First == len(leaves)-1 && leaves[t.First-1].Hole == nil:
		return rightOperand
	case t.First > 0 && t.First < len(leaves)-1 && leaves[t.First-1].Hole == nil && leaves[t.First+1].Hole == nil:
		return innerOperand
	default:
		return oneElement
	}
}

// separatesAt reports whether a leaf is a separator in a flat list, or one of the
// brackets around it.
func (b *builder) separatesAt(list *Term, leaf int) bool {
	if leaf < list.First || leaf > list.Last {
		return list.Parent != nil
	}
	return isSeparator(b.reading.Leaves[leaf].Text)
}

func isSeparator(text string) bool { return text == "," || text == ";" }

// hasOwnName reports whether a kind of list is named for what it is, as a Path
// is, and not for its elements, as an ExprList is.
func (r *Rules) hasOwnName(list syntax.Kind) bool {
	return list != syntax.Skipped && !strings.HasSuffix(r.desc.KindName(list), "List")
}

// isRule reports whether a list is a construct of its own, such as a path or a
// block. One that fills a pair of brackets as arguments or statements do is not, nor
// are the parameters in "lambda a, b: c".
func (b *builder) isRule(list *Term) bool {
	if !b.hasOwnName(list.Kind) || b.IsValue(list.Kind) || b.Offside && b.desc.Info(list.Separator).Text == "," {
		return false
	}
	has := func(leaf int, role syntax.Role) bool {
		leaves := b.reading.Leaves
		return leaf >= 0 && leaf < len(leaves) && b.desc.Info(leaves[leaf].Kind).Role.Has(role)
	}
	if !has(list.First-1, syntax.Open) || !has(list.Last+1, syntax.Close) {
		return true
	}
	separator := b.desc.Info(list.Separator).Text
	return separator != "" && !isSeparator(separator)
}
