package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A term is a pattern.Term as a rewrite sees it. A node of one part is that part, so a
// call is the same with a statement around it. A flat list in brackets is a list of
// arguments, and its commas are no terms.
type term struct {
	*pattern.Term
	shape  shape
	parts  []*term // nil for an empty slot
	parent *term

	number      int    // among the terms of its side
	first, last int    // its leaves
	key         string // of a leaf: equal for two that are the same token or variable

	style     edit.ListStyle // of a list
	arguments bool           // the list is flat
	ends      bool           // it is all of a statement that has a place for a terminator

	// These are for a language with aligned lists.
	isAligned bool   // it is one, or an element of one
	margin    string // the indentation of the innermost around it
	columns   int    // the same, as its text has it
}

type shape uint8

const (
	token shape = iota
	variable
	node
	list
	sequence // tokens and blocks of a flat list, which may group in any way
)

func (t *term) isLeaf() bool { return t.shape == token || t.shape == variable }

// takesSeveral reports whether t stands for any number of nodes.
func (t *term) takesSeveral() bool { return t.shape == variable && (t.IsRun() || t.TakesSeveral()) }

func (t *term) holds(u *term) bool { return t.first <= u.first && u.last <= t.last }

// A side is a reading of a pattern or of a template.
type side struct {
	desc   *syntax.Description
	root   *term
	terms  []*term
	leaves []*term
	gaps   []gap  // before each leaf, and after the last
	breaks []bool // by the number of a term: one of its own gaps breaks the line

	// mayBeStatement says that the same text also reads as a statement, as an object does as a block.
	mayBeStatement bool

	list syntax.Kind // as pattern.Reading.List

	unit string // its own level of indentation, which is a tab in gaps
}

// A gap is what stands before a leaf.
type gap struct {
	pieces     []edit.Piece
	tail, rest []edit.Piece // the same without separators, by owner
	separators string
	indent     string // of the leaf's line

	// A statement or a tuple writes its own last separator. If one ends at the gap, that
	// separator is in ending and not among the pieces.
	afterEnd bool
	ending   string
}

func newSide(lang *parser.Language, r *pattern.Reading) *side {
	source := edit.NewSource(lang, r.Tree)
	s := &side{desc: lang.Description(), unit: source.Unit(), list: r.List}
	s.root = s.convert(source, r.Root)
	s.number(s.root)
	var (
		before    edit.Range
		anonymous string
	)
	for _, leaf := range s.leaves {
		switch {
		case leaf.shape == token:
			leaf.key = " " + leaf.Text
		case leaf.Hole.Name == "":
			anonymous += "$" // they correspond in order
			leaf.key = anonymous
		default:
			leaf.key = leaf.Hole.Name
		}
		s.addGap(source.GapAfter(before, leaf.Span.Start))
		before = edit.Range{Last: r.Tree.TokenAt(leaf.Span.End - 1), Span: leaf.Span}
	}
	s.addGap(source.GapAfter(before, len(r.Source)+1))
	s.takeEndings(source.Rules)
	if source.Rules.Aligned != nil {
		s.alignGaps(source, r.Tree)
	}
	breaks := func(g gap) bool { return edit.Has(g.pieces, edit.Break) }
	for _, t := range s.terms {
		s.breaks = append(s.breaks, slices.ContainsFunc(s.ownGaps(t), breaks))
	}
	return s
}

func (s *side) addGap(read *edit.Gap) {
	withTabs := func(pieces []edit.Piece) []edit.Piece {
		return edit.AsNew(edit.Reindent(pieces, s.withTabs))
	}
	g := gap{
		pieces: withTabs(read.Pieces()), separators: separatorsOf(read),
		tail: withTabs(edit.WithoutSeparators(read.Tail, false)),
		rest: withTabs(edit.WithoutSeparators(slices.Concat(read.Middle, read.Head), true)),
	}
	if len(s.gaps) == 0 || edit.Has(g.pieces, edit.Break) {
		g.indent = s.withTabs(edit.LastIndent(g.pieces))
	} else {
		g.indent = s.gaps[len(s.gaps)-1].indent
	}
	s.gaps = append(s.gaps, g)
}

// takeEndings takes the separators out of the gaps at which a statement or a tuple ends.
func (s *side) takeEndings(rules *pattern.Rules) {
	for _, t := range s.terms {
		if g := &s.gaps[t.last+1]; (t.ends || t.shape == list && rules.IsTuple(t.Kind)) && !g.afterEnd {
			g.afterEnd, g.ending, g.separators = true, g.separators, ""
			g.pieces = edit.WithoutSeparators(g.pieces, false)
		}
	}
}

func (s *side) withTabs(indent string) string {
	if s.unit == "" {
		return indent
	}
	return strings.ReplaceAll(indent, s.unit, "\t")
}

func separatorsOf(g *edit.Gap) (text string) {
	for _, p := range g.Pieces() {
		if p.Class == edit.Separator {
			text += p.Text
		}
	}
	return text
}

func (s *side) convert(source *edit.Source, from *pattern.Term) *term {
	if from == nil {
		return nil
	}
	t := &term{Term: from, shape: node, ends: from.Ends}
	switch {
	case from.Hole != nil:
		t.shape = variable
	case from.Parts == nil:
		t.shape = token
	case from.Flat:
		return s.convertFlat(source, from)
	case from.List:
		t.shape, t.style = list, source.StyleOf(from.Kind, from.Separator)
	}
	for _, part := range from.Parts {
		t.parts = append(t.parts, s.convert(source, part))
	}
	present := t.present()
	if t.shape != node || len(present) != 1 || t.ends && s.has(present[0], syntax.Keyword) {
		return t
	}
	if only := present[0]; only.shape != list || source.Rules.IsValue(only.Kind) {
		only.ends = only.ends || t.ends
		return only
	}
	return t
}

// convertFlat makes a list of arguments of a flat list in brackets. One with a comma too
// many, as in the tuple (a,), stays a sequence.
func (s *side) convertFlat(source *edit.Source, from *pattern.Term) *term {
	inSequence := func(parts []*pattern.Term) *term {
		t := &term{Term: from, shape: sequence}
		for _, part := range parts {
			t.parts = append(t.parts, s.convert(source, part))
		}
		if len(parts) == 1 {
			return t.parts[0]
		}
		return t
	}
	t := &term{Term: from, shape: list, style: edit.ListStyle{Separator: ","}, arguments: true}
	for rest := from.Parts; ; {
		end := slices.IndexFunc(rest, (*pattern.Term).IsComma)
		switch {
		case from.Parent == nil || end == 0 || end == len(rest)-1:
			return inSequence(from.Parts)
		case end < 0:
			t.parts = append(t.parts, inSequence(rest))
			return t
		}
		t.parts, rest = append(t.parts, inSequence(rest[:end])), rest[end+1:]
	}
}

// present returns the parts that are not empty slots.
func (t *term) present() []*term {
	return slices.DeleteFunc(slices.Clone(t.parts), func(part *term) bool { return part == nil })
}

func (s *side) number(t *term) {
	t.number, t.first = len(s.terms), len(s.leaves)
	s.terms = append(s.terms, t)
	if t.isLeaf() {
		s.leaves = append(s.leaves, t)
	}
	for _, part := range t.present() {
		part.parent = t
		s.number(part)
	}
	t.last = len(s.leaves) - 1
}

// elements returns what the side is a row of: its root, or the elements of that.
func (s *side) elements() []*term {
	if s.root.shape == list {
		return s.root.parts
	}
	return []*term{s.root}
}

// ownGaps returns the gaps between the parts of t, and those in its lists.
func (s *side) ownGaps(t *term) (gaps []gap) {
	for i, part := range t.present() {
		if i > 0 {
			gaps = append(gaps, s.gaps[part.first])
		}
		if part.shape == list {
			gaps = append(gaps, s.ownGaps(part)...)
		}
	}
	return gaps
}

// breaksBeside returns how many line breaks the side has between an element and the one
// that it is put after or before, of which two make a blank line.
func (s *side) breaksBeside(t *term, side edit.Side) int {
	switch {
	case t.parent == nil:
	case side == edit.After && t.first > t.parent.first:
		return min(edit.MostBreaks(s.gaps[t.first].pieces), 2)
	case side == edit.Before && t.last < t.parent.last:
		return min(edit.MostBreaks(s.gaps[t.last+1].pieces), 2)
	}
	return 0
}

// slotSeparators returns those of a node that part no list, as the semicolons of a loop.
func (s *side) slotSeparators(t *term) (text string) {
	parts := t.present()
	for i, part := range parts[1:] {
		if parts[i].shape != list {
			text += s.gaps[part.first].separators
		}
	}
	return text
}

func (s *side) has(t *term, role syntax.Role) bool {
	return t != nil && t.shape == token && s.desc.Info(t.Kind).Role.Has(role)
}

// isEnclosed reports whether t follows an opening bracket, or lies between two keywords
// as in "do $B end".
func (s *side) isEnclosed(t *term) bool {
	if t.parent.shape != node || t.first == t.parent.first {
		return false
	}
	if t.style.IsText {
		return len(t.parts) == 1
	}
	before := s.leaves[t.first-1]
	return s.has(before, syntax.Open) ||
		t.last+1 == t.parent.last && s.has(before, syntax.Keyword) && s.has(s.leaves[t.last+1], syntax.Keyword)
}

// outline returns a text that is equal for two readings if they group alike.
func (t *term) outline() (text string) {
	for _, part := range t.present() {
		text += part.outline()
	}
	switch {
	case t.takesSeveral() && t.parent != nil:
		return fmt.Sprintf("$%s.", t.parent.style.Separator)
	case t.isLeaf():
		return "."
	case t.shape == node:
		return "(" + text + ")"
	default:
		return text
	}
}
