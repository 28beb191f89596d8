package template

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// An element that is left out, as in [a, , b], is only a comma. The edits of a list take a comma
// for layout, so such a list is either left as it is or written anew.

// endsInElision reports whether a leaf of the pattern took one as its first or last element.
func (r *rewriter) endsInElision(old *term) bool {
	if !old.isLeaf() {
		return false
	}
	nodes := r.nodesOf(old)
	return len(nodes) > 0 && (pattern.IsElision(nodes[0]) || pattern.IsElision(nodes[len(nodes)-1]))
}

// disturbsElision reports whether steps add or change one, or change the length of a list with one.
func (r *rewriter) disturbsElision(steps []step) bool {
	found := false
	for _, s := range steps {
		if !slices.ContainsFunc(s.old, r.endsInElision) && (s.new == nil || !s.new.IsElision()) {
			continue
		}
		if len(s.old) != 1 || s.new == nil || s.new.key != s.old[0].key {
			return true
		}
		found = true
	}
	return found && slices.ContainsFunc(steps, r.changesList)
}

// losesElision reports whether the operations take one for layout.
func (r *rewriter) losesElision() bool {
	isCutShort := func(w written) bool { return w.shape == variable && r.endsInElision(r.origin[w.number]) }
	return slices.ContainsFunc(r.written, isCutShort) ||
		r.pattern.root.shape == list && r.disturbsElision(r.steps[pair{}])
}
