package template

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// This file writes what statements need beyond their own tokens: a terminator, braces, or lines.

// isStatements reports whether a term of the template can only be one or more statements.
func (r *rewriter) isStatements(t *term) bool {
	switch t.shape {
	case variable:
		return slices.ContainsFunc(r.nodesOf(r.origin[t.number]), isStatement)
	case list:
		return slices.ContainsFunc(t.parts, func(part *term) bool { return part.ends || r.isStatements(part) })
	default:
		return t.parent == nil && r.template.mayBeStatement && isStatement(r.Statement(r.Nodes[0])) ||
			r.template.desc.Info(t.Kind).Role.Has(syntax.Statement)
	}
}

// isStatementPlace reports whether any statement may stand where n does, which is not so for
// the block of a function.
func (r *rewriter) isStatementPlace(n red.Node) bool {
	return isStatement(n) &&
		(n.IsList() || n.Parent().IsList() || r.IsBody(n) || !n.FirstChild().Info().Role.Has(syntax.Open))
}

// isStatement reports whether t is written where a statement with a terminator may stand.
func (c *coder) isStatement(t *term) bool {
	if t != c.top || c.Rules.Terminated == nil {
		return t.ends
	}
	return t.shape != list && c.isStatementPlace(c.beside) && (t.ends || !c.isStatements(t) || t.shape == variable)
}

// terminatorOf returns the terminator that must be written after t, which may be empty. It
// reports false if t takes none, or is old and brings its own.
func (c *coder) terminatorOf(t *term, isOld bool) (string, bool) {
	if c.runsIntoClause(t) {
		return pattern.Semicolon, true
	}
	if !c.isStatement(t) || isOld && c.isStatements(t) {
		return "", false
	}
	var neighbour red.Node
	if t == c.top || t.parent == c.top && c.top.shape == list {
		neighbour = c.beside
	}
	if terminator, isKnown := c.TerminatorFor(neighbour); isKnown {
		return terminator, true
	}
	return c.template.gaps[t.last+1].ending, true
}

// withEnding returns the old code of t with its terminator if it stays a statement, and
// otherwise only the expression that the statement is.
func (c *coder) withEnding(t *term, old edit.Range) edit.Range {
	if c.Rules.Terminated == nil || !isStatement(old.Last) {
		return old
	}
	inner := old.First.FirstChild()
	if t.shape == variable && !c.isStatement(t) && old.First.Is(old.Last) && c.Statement(inner).Is(old.First) {
		return c.CodeRange(inner, inner)
	}
	return c.Range(old.First, old.Last)
}

// needsBraces reports whether the code is several statements, in the place of a body that is one,
// or would take an "else" that follows.
func (c *coder) needsBraces() bool {
	isSeveral := c.top.shape == list || c.top.shape == variable && len(c.nodesOf(c.origin[c.top.number])) > 1
	open, _ := c.Rules.Braces()
	return c.IsBody(c.beside) && open != "" && c.isStatements(c.top) &&
		(isSeveral || c.takesClause(c.beside.NextToken()))
}

// takesClause reports whether the code ends in a statement whose last clause could start with
// the keyword, and which has no such clause.
func (c *coder) takesClause(keyword red.Node) bool {
	kind, slot := keyword.Parent().Kind(), keyword.SlotIndex()
	if slot <= 0 || !slices.Contains(c.Rules.Controls, kind) {
		return false
	}
	t := c.top
	for ; t.shape == node; t = t.present()[len(t.present())-1] {
		if t.Kind == kind && t.parts[slot] == nil {
			return true
		}
	}
	if t.shape != variable {
		return false
	}
	_, n := c.ends(c.origin[t.number])
	for ; slices.Contains(c.Rules.Controls, n.Kind()); n = n.LastChild() {
		if n.Kind() == kind && !n.Slot(slot).Exists() {
			return true
		}
	}
	return false
}

// runsIntoClause reports whether t is an old statement with no terminator, and now a body that
// a keyword follows on its line.
func (c *coder) runsIntoClause(t *term) bool {
	if t != c.top || t.shape != variable || !c.IsBody(c.beside) {
		return false
	}
	_, last := c.ends(c.origin[t.number])
	next := c.beside.NextToken()
	isOpen := last.Exists() && c.Rules.TakesTerminator(last.Green()) && !pattern.IsTerminator(last.LastToken().Text())
	return isOpen && next.Info().Role.Has(syntax.Keyword) && !next.StartsLine()
}

// writeInBraces writes t on lines of its own, between the two halves of the filler.
func (c *coder) writeInBraces(t *term, margin string) {
	c.startsLine = func() bool { return true }
	open, closer := c.Rules.Braces()
	c.Open(false)
	c.AddText(edit.Token, open)
	c.NewLine("\t")
	c.write(t, edit.Shift{From: margin, To: "\t"})
	c.NewLine("")
	c.AddText(edit.Token, closer)
	c.Close()
}

// opensUp reports whether a block that the template has on the line of its colon needs lines
// of its own, for statements that had theirs.
func (c *coder) opensUp(block *term) bool {
	hadLine := func(part *term) bool {
		if part.shape != variable {
			return false
		}
		nodes := c.nodesOf(c.origin[part.number])
		return len(nodes) > 0 && isStatement(nodes[0]) && nodes[0].StartsLine()
	}
	return !edit.Has(c.template.gaps[block.first].pieces, edit.Break) && slices.ContainsFunc(block.parts, hadLine)
}
