package pattern

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// This file turns down readings that the parser allows and that nobody means.

// readRow adds the readings of the text as a fragment several times. Where statements have
// terminators, only the elements of a list without separators may have nothing between them.
func (r *reader) readRow(f parser.Fragment, most int) {
	if desc := r.lang.Description(); r.separator == syntax.None && r.lang.Config().Edits.Terminated != nil {
		list := slices.IndexFunc(desc.Kinds, func(info syntax.KindInfo) bool {
			isNamed := strings.EqualFold(info.Name, f.Name+"s") || strings.EqualFold(info.Name, f.Name+"List")
			return isNamed && info.Role.Has(syntax.List) && info.Separator == syntax.None
		})
		if list < 0 {
			return
		}
		if !desc.Kinds[list].Role.Has(syntax.Statement) {
			r.list = syntax.Kind(list)
		}
	}
	r.read(several(f, r.separator, most))
	r.list = syntax.None
}

// strayLeaf returns a leaf that only follows the one before it by accident, or nil.
func (r *reader) strayLeaf(reading *Reading) *Term {
	desc, root := r.lang.Description(), reading.Root
	isWord := func(t *Term) bool { return t.First == t.Last && !t.IsRun() }
	if r.list != syntax.None && root.List && len(reading.Leaves) > 1 &&
		!slices.ContainsFunc(root.Parts, func(t *Term) bool { return !isWord(t) }) {
		return reading.Leaves[1] // "$A as T" is not meant as three attributes
	}
	rules := RulesOf(r.lang)
	for i, t := range reading.Leaves[1:] {
		before := reading.Leaves[i]
		gap := reading.Source[before.Span.End:t.Span.Start]
		if rules.Aligned != nil && t.IsRun() && !t.Parent.List && strings.ContainsAny(gap, "\r\n") {
			return t // on a line of its own it is meant for elements, and not for any value
		}
		if strings.Trim(gap, " \t") != "" {
			continue
		}
		list := before.Parent
		isStatements := desc.Info(list.Kind).Role.Has(syntax.Statement) || list == root && r.list == syntax.None
		isLoneVariable := before.Hole != nil && !before.Hole.Run && list.List && list.Holds(t)
		needsSeparator := rules.Terminated != nil && t.Hole == nil || rules.Offside && !rules.IsValue(list.Kind)
		if needsSeparator && isStatements && isLoneVariable && gap != "" {
			return t // "$A b" is not meant as two statements
		}
		if gap != "" && t.Hole != nil && r.isSuffix(desc, reading, t) {
			return t // "print $A" is not meant as a call
		}
	}
	return nil
}

// isSuffix reports whether a hole is all of the brackets behind an operand.
func (r *reader) isSuffix(desc *syntax.Description, reading *Reading, t *Term) bool {
	opener := reading.Tree.TokenAt(t.Span.Start).Info()
	if opener.Postfix == 0 || opener.Pair == syntax.None || t.Parent.List {
		return false
	}
	parts := slices.DeleteFunc(slices.Clone(t.Parent.Parts), func(part *Term) bool { return part == nil })
	return len(parts) == 2 && (parts[0].Hole != nil || desc.Info(parts[0].Kind).Text == "")
}

// StrayOperator returns a variable that stands for an operator in a template, as $A does in "$A b",
// and for none in any reading of the pattern. It returns nil if there is no such variable.
func StrayOperator(readings []*Reading, template *Reading) *Hole {
	operators := func(r *Reading) (holes []*Hole) {
		for _, t := range r.Leaves {
			token := r.Tree.TokenAt(t.Span.Start)
			if t.Hole != nil && token.Span() == t.Span && token.Info().Infix > 0 && token.Info().Text != "" {
				holes = append(holes, t.Hole)
			}
		}
		return holes
	}
	isOwn := func(h *Hole) bool {
		return slices.ContainsFunc(readings, func(r *Reading) bool {
			return slices.ContainsFunc(operators(r), func(old *Hole) bool { return old.Name == h.Name })
		})
	}
	if stray := slices.DeleteFunc(operators(template), isOwn); len(stray) > 0 {
		return stray[0]
	}
	return nil
}

// checkDialects fails if the text would read in another way with a feature that the language
// lacks. So "f<T>(x)", which was written for types, is not taken for two comparisons.
func (r *reader) checkDialects() error {
	config := r.lang.Config()
	for _, name := range slices.Sorted(maps.Keys(config.Features)) {
		flag := config.Features[name]
		if config.Flags&flag == 0 {
			continue
		}
		wider := *r
		wider.lang, wider.readings = r.lang.Dialect(r.lang.Name(), config.Flags&^flag), nil
		wider.separator, wider.list = r.firstSeparator, r.readings[0].List
		wider.read(r.first)
		isSame := func(other *Reading) bool { return other.Root.equal(r.readings[0].Root) }
		if wider.readings != nil && !slices.ContainsFunc(wider.readings, isSame) {
			return fmt.Errorf("it reads in one way with %s, and in another without", name)
		}
	}
	return nil
}
