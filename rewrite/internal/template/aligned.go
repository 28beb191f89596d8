package template

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// This file is for a language with aligned lists, such as YAML. What a variable took may need a line
// of its own there, and lines go by the column of a list, which may start behind a dash.

// alignGaps gives each gap the indentation of its leaf by structure: a tab for each list that starts a
// line further in, and spaces for one that starts behind a sign.
func (s *side) alignGaps(source *edit.Source, tree red.Node) {
	type level struct {
		column int
		indent string
	}
	levels := []level{{column: source.Column(tree.TokenAt(s.leaves[0].Span.Start))}}
	for i, leaf := range s.leaves {
		g, column := &s.gaps[i], source.Column(tree.TokenAt(leaf.Span.Start))
		startsLine := edit.Has(g.pieces, edit.Break)
		for startsLine && len(levels) > 1 && levels[len(levels)-1].column > column {
			levels = levels[:len(levels)-1]
		}
		switch top := levels[len(levels)-1]; {
		case column <= top.column:
		case startsLine:
			levels = append(levels, level{column, top.indent + "\t"})
		case s.startsElement(source, leaf):
			levels = append(levels, level{column, top.indent + strings.Repeat(" ", column-top.column)})
		}
		g.indent = levels[len(levels)-1].indent
		same := func(string) string { return g.indent }
		g.pieces, g.rest = edit.Reindent(g.pieces, same), edit.Reindent(g.rest, same)
	}
	for _, t := range s.terms {
		t.isAligned = !t.isLeaf() && source.Rules.IsAlignedPart(tree.Covering(t.Span))
		t.isAligned = t.isAligned || t.parent != nil && source.Rules.IsAligned(t.parent.Kind)
		t.isAligned = t.isAligned || t.shape == list && source.Rules.IsAligned(t.Kind)
		switch {
		case t.parent == nil:
		case t.parent.isAligned:
			t.margin, t.columns = s.gaps[t.parent.first].indent, source.Column(tree.TokenAt(t.parent.Span.Start))
		default:
			t.margin, t.columns = t.parent.margin, t.parent.columns
		}
	}
}

// startsElement reports whether a leaf is the first of an aligned list, or a variable that may be one.
func (s *side) startsElement(source *edit.Source, leaf *term) bool {
	for t := leaf; t != nil && t.first == leaf.first; t = t.parent {
		if t.shape == list && source.Rules.IsAligned(t.Kind) {
			return true
		}
	}
	return leaf.shape == variable && s.followsSign(leaf)
}

// followsSign reports whether only a sign stands before t in its node, so that a list may start on that line.
func (s *side) followsSign(t *term) bool {
	parent := t.parent
	return parent != nil && parent.shape == node && t.first == parent.first+1 &&
		s.leaves[parent.first].shape == token && s.desc.Info(s.leaves[parent.first].Kind).Text != "" && !s.isEnclosed(t)
}

// isCollection reports whether t is written as an aligned list, or as elements of one.
func (r *rewriter) isCollection(t *term) bool {
	if t.shape != variable || t.isAligned {
		return t.isAligned && !r.isFiller(r.template.leaves[t.first])
	}
	nodes := r.nodesOf(r.origin[t.number])
	return len(nodes) > 0 && r.Rules.IsAlignedPart(nodes[0])
}

// putsListInBrackets reports whether the match lies in brackets, and the template has an aligned list within it.
func (r *rewriter) putsListInBrackets() bool {
	isList := func(t *term) bool { return t.isAligned && t.shape == list && t.parent != nil && !r.isEmpty(t) }
	return r.Rules.Aligned != nil && slices.ContainsFunc(r.template.terms, isList) && r.InBrackets(r.Nodes[0])
}

// emptyOf returns what stands for a list of the template with nothing in it, if its variables come
// from a list that had elements.
func (r *rewriter) emptyOf(t *term) string {
	for _, part := range t.parts {
		if part.shape != variable || r.origin[part.number].parent == nil {
			continue
		}
		if old := r.origin[part.number].parent; old.shape == list {
			if first, _ := r.ends(old); first.Exists() {
				return r.Rules.Empty[r.Element(first).Parent().Kind()]
			}
		}
	}
	return ""
}

// changesLine reports whether what t puts into a slot, in the place of old, cannot start where that does.
func (r *rewriter) changesLine(old, t *term) bool {
	if r.Rules.Aligned == nil || old == nil || t == nil || t.isLeaf() && t.key == old.key || r.template.followsSign(t) {
		return false
	}
	first, _ := r.ends(old)
	return first.Exists() && t.first > t.parent.first && r.isCollection(t) != first.StartsLine() &&
		(r.isCollection(t) || r.Rules.IsAlignedPart(first) || old.isAligned)
}

// setMargin says which column the code goes by, and returns the template's indentation for that.
func (c *coder) setMargin() string {
	if c.isCollection(c.top) && !c.InBrackets(c.beside) {
		c.SetMargin(c.Column(c.beside))
	} else {
		c.SetMargin(c.MarginAround(c.beside))
	}
	return c.marginOf(c.top, edit.Shift{})
}

// marginOf returns the indentation that the lines of t go by.
func (c *coder) marginOf(t *term, by edit.Shift) string {
	if c.isCollection(t) {
		return by.Apply(c.template.gaps[t.first].indent)
	}
	return by.Apply(t.margin)
}

func (c *coder) oldMargin(old edit.Range) string {
	if c.Rules.Aligned == nil {
		return c.MarginOf(old.Span)
	}
	return strings.Repeat(" ", c.Margin(old.First))
}

// shiftFor returns the shift for a part whose gap was just written. A list goes by where it starts.
func (c *coder) shiftFor(part *term, by edit.Shift) edit.Shift {
	if indent, ok := c.FreshLine(); ok && c.isCollection(part) {
		return edit.Shift{From: c.template.gaps[part.first].indent, To: indent}
	}
	return by
}

// addOld adds the old code of t, or a part of that.
func (c *coder) addOld(t *term, old edit.Range, by edit.Shift, o edit.Options) {
	if c.Rules.Aligned == nil {
		c.AddOld(old, o)
	} else {
		c.AddAligned(c.Source, old, c.marginOf(t, by), o)
	}
}

// shifted returns the text of a token of the template, with its lines where the code has them.
func (c *coder) shifted(t *term, text string, by edit.Shift) string {
	if c.Rules.Aligned == nil || !strings.ContainsAny(text, "\r\n") {
		return text
	}
	lines := edit.Shift{From: strings.Repeat(" ", t.columns), To: c.InSpaces(c.marginOf(t, by))}
	return edit.ShiftLines(text, lines, func(old string) string { return old })
}

// writeAlignedGap writes the gap before a value where that is not the template's: a line break for a
// list that a variable took, and a space for a list that is left empty. A list that stood at the
// margin of its owner does so again.
func (c *coder) writeAlignedGap(before, t *term, margin string) bool {
	g := c.template.gaps[t.first]
	switch {
	case t.parent.shape != node || c.template.followsSign(t) || c.template.isEnclosed(t),
		edit.Has(g.pieces, edit.Comments):
		return false
	case t.shape == list && c.isFiller(t.parts[0]):
		c.AddText(edit.Blank, " ")
	case t.shape != variable || !c.isCollection(t) || edit.Has(g.pieces, edit.Break):
		return false
	case c.IsAtMargin(c.nodesOf(c.origin[t.number])[0].Parent()) && c.template.desc.Info(before.Kind).Text != "":
		c.NewLine(margin)
	default:
		c.NewLine(margin + "\t")
	}
	return true
}

var nameInText = regexp.MustCompile(`\$[A-Z_][A-Z0-9_]*\b`)

// checkTexts fails for a new word that has a variable of the pattern in it, as "$IMAGE:2" has. It would
// be written as it stands, which is hardly what was meant.
func checkTexts(old, template *side) error {
	has := func(key string) bool {
		return slices.ContainsFunc(old.leaves, func(t *term) bool { return t.key == key })
	}
	for _, t := range template.leaves {
		if !template.has(t, syntax.Identifier) || has(t.key) {
			continue
		}
		for _, name := range nameInText.FindAllString(t.Text, -1) {
			if name != t.Text && has(name[1:]) {
				return fmt.Errorf("%s cannot be a part of %q; if that is meant as text, put it in quotes", name, t.Text)
			}
		}
	}
	return nil
}
