package template

import (
	"fmt"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A hiding is a name that a template declares in sight of a variable's code. It is for the
// languages that have only brackets, in which no name is resolved.
type hiding struct {
	name string
	leaf int // of the pattern's reading
}

// hidingsOf returns those by the names that the pattern does not have too.
func hidingsOf(old, template *pattern.Reading) (hidings []hiding) {
	reader, uses := template.Grouping.NewReader(), usesOf(old)
	for i, leaf := range template.Leaves {
		token := template.Tree.TokenAt(leaf.Span.Start)
		if leaf.Hole != nil || !token.Info().Role.Has(syntax.Identifier) || hasName(old, leaf.Text) {
			continue
		}
		list, at := reader.Locate(token)
		if !list.DeclaresVariable(at) {
			continue
		}
		for list.Owner != nil && !list.Owner.Is("{") { // a name in a header or a pattern is in sight after it
			list, _ = reader.Locate(list.Owner.Node)
		}
		for _, later := range template.Leaves[i+1:] {
			if later.Hole != nil && (list.Owner == nil || list.Owner.Node.Span().Contains(later.Span)) {
				for _, use := range uses[later.Hole.Name] {
					hidings = append(hidings, hiding{leaf.Text, use.First})
				}
			}
		}
	}
	return hidings
}

// hasName reports whether a reading spells a name, other than as a member.
func hasName(r *pattern.Reading, name string) bool {
	for i, leaf := range r.Leaves {
		if leaf.Hole == nil && leaf.Text == name && (i == 0 || !isSelector(r.Leaves[i-1].Text)) {
			return true
		}
	}
	return false
}

// hiddenName says which name of a capture the template would declare anew, or returns "".
func (m Match) hiddenName(taken [][]red.Node, index *NameIndex) string {
	if m.with.Unsafe {
		return ""
	}
	for _, h := range m.with.hidings[m.Reading] {
		if index.spells(taken[h.leaf], h.name) {
			return fmt.Sprintf("%s in %v would refer to the template's %[1]s", h.name, m.Reading.Leaves[h.leaf].Hole)
		}
	}
	return ""
}
