package scope

import (
	"cmp"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An effect is a node that may have one, and the function that it is run by.
type effect struct {
	node     red.Node
	function *scope
}

// Effect returns a node within span that does more than give a value, such as a call or
// an assignment, or else the zero Node. The body of a function within span does not count.
func (f *File) Effect(span syntax.Span) red.Node {
	for u := range f.unitsIn(span) {
		effects := f.effectsOf(u)
		after := func(offset, depth int) int { // of two that end together, the outer comes later
			return sort.Search(len(effects), func(i int) bool {
				end := effects[i].node.Span().End
				return end > offset || end == offset && effects[i].function.depth < depth
			})
		}
		for i := after(span.Start, 0); i < len(effects) && effects[i].node.Span().End <= span.End; {
			switch e := effects[i]; {
			case e.function.node.Parent().Exists() && span.Contains(e.function.node.Span()):
				i = after(e.function.node.Span().End, e.function.depth)
			case span.Contains(e.node.Span()):
				return e.node
			default:
				i++
			}
		}
	}
	return red.Node{}
}

// effectsOf returns the effects of a unit by their end, without the nodes that are pure.
func (f *File) effectsOf(u *unit) []effect {
	if u.effectsAreSorted {
		return u.effects
	}
	if isPure := f.Hooks.IsPure; isPure != nil {
		isBuiltin := func(name red.Node) bool { return f.Resolve(name).Meaning == Builtin }
		u.effects = slices.DeleteFunc(u.effects, func(e effect) bool { return isPure(e.node, isBuiltin) })
	}
	slices.SortFunc(u.effects, func(a, b effect) int {
		return cmp.Or(a.node.Span().End-b.node.Span().End, b.function.depth-a.function.depth)
	})
	u.effectsAreSorted = true
	return u.effects
}
