package template

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/edit"
)

// writeValue writes a list that is one value, with the comma that it needs or had at its end.
func (c *coder) writeValue(t *term, by edit.Shift) {
	count := 0
	for _, part := range t.parts {
		if part.IsRun() {
			count += len(c.nodesOf(c.origin[part.number]))
		} else {
			count++
		}
	}
	isTuple := c.Rules.IsTuple(t.Kind)
	c.OpenValue(isTuple)
	c.writeParts(t, by)
	isAsked := c.template.gaps[t.last+1].ending == "," && len(t.parts) > 1
	if isTuple && (count == 1 || isAsked || c.hadTrailing(t)) {
		c.AddText(edit.Separator, ",")
	}
	c.Close()
}

// becomesTuple reports whether t is a run of elements in a place for one value, as in "return $$$A".
// A single one does if it was a tuple, or has parentheses around it.
func (c *coder) becomesTuple(t *term) bool {
	if !t.IsRun() || t.parent == nil || t.parent.shape != node || !slices.ContainsFunc(c.Rules.Values, c.Rules.IsTuple) {
		return false
	}
	nodes := c.nodesOf(c.origin[t.number])
	if len(nodes) == 0 || c.styleOfList(nodes[0].Parent()).Separator != "," {
		return false
	}
	return len(nodes) > 1 || c.Rules.IsTuple(nodes[0].Parent().Kind()) ||
		t.first > 0 && c.template.leaves[t.first-1].Text == "("
}

// mayTrail reports whether t is a list that leaves it to its parent to write a last separator.
func (c *coder) mayTrail(t *term) bool {
	return t.shape == list && !t.style.Implied && !c.isValue(t) && c.template.desc.Info(t.Kind).Trailing
}

// hadTrailing reports whether t ends with old code that had a comma after it, at the end of
// its list and of its line.
func (c *coder) hadTrailing(t *term) bool {
	_, last := c.ends(c.oldEdge(t, true))
	comma := c.Element(last).NextSibling()
	return edit.IsSeparator(comma) && comma.Text() == "," && !comma.NextSibling().Exists() &&
		comma.NextToken().StartsLine()
}

// spelling returns a token of the template. A string takes the quotes that the match has where
// the pattern has the same as the template.
func (c *coder) spelling(t *term) string {
	_, quote, _ := c.Rules.Unquote(t.Text)
	if quote == "" || t.parent != nil && t.parent.style.IsText {
		return t.Text
	}
	for _, leaf := range c.pattern.leaves {
		if _, asked, _ := c.Rules.Unquote(leaf.Text); asked == quote {
			_, found, _ := c.Rules.Unquote(c.nodesOf(leaf)[0].Text())
			return c.Rules.Requote(t.Text, found)
		}
	}
	return t.Text
}
