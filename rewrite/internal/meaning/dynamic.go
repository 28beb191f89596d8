package meaning

import (
	"slices"

	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// checkDynamic is for the names that mean what their user declares, as the variables of a
// GraphQL fragment do. A match must not drop a declaration that one of them may mean, unless
// it leaves no name of that scope.
func (c *checker) checkDynamic() {
	var namespaces []string
	for _, kind := range c.Description.Kinds {
		if kind.Naming != nil && kind.Naming.Scope != nil {
			namespaces = append(namespaces, kind.Naming.Scope.Dynamic...)
		}
	}
	if namespaces == nil || c.inOrder == nil {
		return
	}
	type name struct {
		match           *Match
		namespace, text string
	}
	var dropped []scope.Name
	for old := range c.Old.Around(c.spans()...) {
		if old.Declares && slices.Contains(namespaces, old.Namespace) && !c.redeclared[offsetOf(old)] {
			dropped = append(dropped, old)
		}
	}
	if dropped == nil {
		return
	}
	free, declared, leavesNames := map[name]bool{}, map[name]bool{}, map[*Match]bool{}
	for now := range c.New.Around(syntax.Span{End: syntax.MaxSize}) {
		m := c.matchOf(offsetOf(now))
		leavesNames[m] = true
		if now.Declares {
			declared[name{m, now.Namespace, now.Text}] = true
		} else if now.Meaning == scope.Unknown {
			free[name{nil, now.Namespace, now.Text}] = true
		}
	}
	for _, old := range dropped {
		m := c.at(offsetOf(old))
		if m != nil && free[name{nil, old.Namespace, old.Text}] && !declared[name{m, old.Namespace, old.Text}] &&
			(leavesNames[m] || !m.Span.Contains(old.Declaration.Scope.Span())) {
			c.blame(refusal("%s may be in use elsewhere, and would refer to nothing", old.Text), m)
		}
	}
}
