package edit

import (
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file moves code in a language with aligned lists. There the lines of code do not go by the
// indentation of its first line, but by a margin: the column of the innermost such list. The
// lines within tokens go by it too.

// Column returns that of the start of a node.
func (s *Source) Column(n red.Node) int { return s.column(n.Span().Start) }

// MarginAround returns the margin for what is no aligned list, in the place of n. Within
// brackets, it is the indentation of the line.
func (s *Source) MarginAround(n red.Node) int {
	if s.Rules.IsAligned(n.Parent().Kind()) {
		n = n.Parent()
	}
	switch list := listAround(n); {
	case s.Rules.IsAligned(list.Kind()):
		return s.Column(list)
	case s.InBrackets(n):
		return len(s.IndentAt(n.Span().Start))
	default:
		return 0
	}
}

// InBrackets reports whether the innermost list around n follows a bracket.
func (s *Source) InBrackets(n red.Node) bool {
	list := listAround(n)
	return !s.Rules.IsAligned(list.Kind()) && list.PrevSibling().Info().Role.Has(syntax.Open)
}

func listAround(n red.Node) red.Node {
	for outer := range n.Ancestors() {
		if outer.IsList() {
			return outer
		}
	}
	return red.Node{}
}

// Margin returns the one that the lines of n go by.
func (s *Source) Margin(n red.Node) int {
	if s.Rules.IsAlignedPart(n) {
		return s.Column(n)
	}
	return s.MarginAround(n)
}

// findAlignedUnit returns how far the first list that starts a line stands in from the one around it.
func (s *Source) findAlignedUnit() string {
	for c := s.root.Cursor(); c.Next(); {
		if c.Green().LineBreaks() == 0 {
			c.SkipChildren()
		} else if n := c.Node(); s.Rules.IsAligned(c.Kind()) && s.IsNested(n) && n.StartsLine() {
			if more := s.Column(n) - s.MarginAround(n); more > 0 {
				return strings.Repeat(" ", more)
			}
		}
	}
	return ""
}

// IsNested reports whether an aligned list lies in another.
func (s *Source) IsNested(list red.Node) bool {
	for outer := range list.Ancestors() {
		if s.Rules.IsAligned(outer.Kind()) {
			return true
		}
	}
	return false
}

// IsAtMargin reports whether an aligned list stands in the column of the one around it.
func (s *Source) IsAtMargin(list red.Node) bool {
	return s.IsNested(list) && s.Column(list) == s.MarginAround(list)
}

// InSpaces returns an indentation of code with the file's level for each tab.
func (s *Source) InSpaces(indent string) string { return strings.ReplaceAll(indent, "\t", s.level()) }

// SetMargin makes the lines of the code go by a column of the old text. Its old nodes must
// be added with AddAligned.
func (c *Code) SetMargin(column int) { c.hasMargin, c.margin = true, uint16(column) }

// AddAligned is AddOld for nodes whose margin is to be at an indentation of the code.
func (c *Code) AddAligned(s *Source, r Range, indent string, o Options) {
	c.AddOld(r, o)
	c.pieces[len(c.pieces)-1].Text = strings.Repeat(" ", s.Margin(r.First)) + "\n" + s.InSpaces(indent)
}

// shiftOfAligned returns the shift for a piece of AddAligned, whose text has a line for each margin.
func shiftOfAligned(old *Piece, base string) Shift {
	from, to, _ := strings.Cut(old.Text, "\n")
	return Shift{from, base + to}
}

// ShiftLines returns a token with each line but the first indented anew. Only spaces indent.
func ShiftLines(token string, by Shift, lineEnd func(old string) string) string {
	var out strings.Builder
	for line := range layout.Lines(token) {
		if line.Offset > 0 && line.Text != "" {
			rest := strings.TrimLeft(line.Text, " ")
			line.Text = by.Apply(line.Text[:len(line.Text)-len(rest)]) + rest
		}
		out.WriteString(line.Text)
		if line.End != "" {
			out.WriteString(lineEnd(line.End))
		}
	}
	return out.String()
}

// shiftToken returns a token as it is written in a new place. A new one gets the file's line ends.
func (r *renderer) shiftToken(p *Piece, by Shift) *Piece {
	if layout.IndexBreak(p.Text) < 0 {
		return p
	}
	shifted := *p
	shifted.Text = ShiftLines(p.Text, by, func(old string) string {
		if p.start == isNew {
			return r.LineEndAt(r.settled)
		}
		return old
	})
	return &shifted
}

// closeLine puts what is left of an aligned list on the line of the code before it. Behind a
// comment it keeps its own line, which must then be indented.
func (r *run) closeLine() {
	switch g := r.done[0].gap; {
	case g.atStart || !g.broken() || !r.IsNested(r.node):
	case !g.Has(Comments):
		g.Middle, g.Head = blanks(" "), nil
	case r.IsAtMargin(r.node):
		g.Head = append(g.Head, blanks(r.level())...)
	}
}
