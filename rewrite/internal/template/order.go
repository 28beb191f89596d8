package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// A swap is two variables whose code the template runs in the other order than the pattern.
type swap struct{ first, second int } // leaves of the pattern's reading

// swapsOf compares the variables that both readings have equally often, use by use.
func swapsOf(lang *parser.Language, old, template *pattern.Reading) (swaps []swap) {
	before, after := usesOf(old), usesOf(template)
	type use struct{ was, is *pattern.Term }
	var uses []use
	for _, leaf := range old.Leaves {
		if leaf.Hole != nil && len(before[leaf.Hole.Name]) == len(after[leaf.Hole.Name]) {
			uses = append(uses, use{leaf, after[leaf.Hole.Name][slices.Index(before[leaf.Hole.Name], leaf)]})
		}
	}
	for i, a := range uses {
		for _, b := range uses[i+1:] {
			was, is := runOrder(lang, a.was, b.was), runOrder(lang, a.is, b.is)
			switch {
			case was*is >= 0 || a.was.Hole.Name == b.was.Hole.Name:
			case areAlternatives(old, a.was, b.was) && areAlternatives(template, a.is, b.is):
			case runsApart(lang, a.was, b.was) && runsApart(lang, a.is, b.is):
			case was < 0:
				swaps = append(swaps, swap{a.was.First, b.was.First})
			default:
				swaps = append(swaps, swap{b.was.First, a.was.First})
			}
		}
	}
	return swaps
}

func usesOf(r *pattern.Reading) map[string][]*pattern.Term {
	uses := map[string][]*pattern.Term{}
	for _, leaf := range r.Leaves {
		if leaf.Hole != nil {
			uses[leaf.Hole.Name] = append(uses[leaf.Hole.Name], leaf)
		}
	}
	return uses
}

// runOrder is negative if the leaf a runs before b, positive if it runs after, and zero if only one of them runs.
func runOrder(lang *parser.Language, a, b *pattern.Term) int {
	both := pattern.Common(a, b)
	stepOf := func(leaf *pattern.Term) int {
		return slices.IndexFunc(strings.Fields(lang.Config().Names.Order[both.Kind]), func(step string) bool {
			return slices.ContainsFunc(strings.Split(step, "|"), func(name string) bool {
				slot := lang.Description().SlotIndex(both.Kind, name)
				return slot >= 0 && slot < len(both.Parts) && both.Parts[slot] != nil && both.Parts[slot].Holds(leaf)
			})
		})
	}
	if i, j := stepOf(a), stepOf(b); i >= 0 && j >= 0 {
		return i - j
	}
	return a.First - b.First
}

// areAlternatives reports whether only one of two leaves runs, in a language that has only brackets.
func areAlternatives(r *pattern.Reading, a, b *pattern.Term) bool {
	first, second := r.Tree.TokenAt(min(a.Span.Start, b.Span.Start)), r.Tree.TokenAt(max(a.Span.Start, b.Span.Start))
	return r.Grouping != nil && r.Grouping.NewReader().AreAlternatives(first, second)
}

// runsApart reports whether one of two leaves is in a function without the other, and so waits for a call.
func runsApart(lang *parser.Language, a, b *pattern.Term) bool {
	both := pattern.Common(a, b)
	for _, t := range []*pattern.Term{a, b} {
		for t = t.Parent; t != both; t = t.Parent {
			naming := lang.Description().Info(t.Kind).Naming
			if naming != nil && naming.Scope != nil && naming.Scope.Function && !naming.Effect {
				return true
			}
		}
	}
	return false
}

// orderChanged says which effect the match would swap with another, or with a name that it changes, or returns "".
func (m Match) orderChanged(taken [][]red.Node, index *NameIndex, describe func([]red.Node) string) string {
	for _, s := range m.with.swaps[m.Reading] {
		if first, second, matters := index.OrderMatters(taken[s.first], taken[s.second], describe); matters {
			return fmt.Sprintf("%v holds %s and %v holds %s, and the template changes their order",
				m.Reading.Leaves[s.first].Hole, first, m.Reading.Leaves[s.second].Hole, second)
		}
	}
	return ""
}

// OrderMatters reports whether a and b both have effects, or one changes a name that the other reads. It returns
// for each that name, or its effect in the words of describe, which gives "" for code that has none.
func (x *NameIndex) OrderMatters(a, b []red.Node, describe func([]red.Node) string) (inA, inB string, matters bool) {
	if len(a) == 0 || len(b) == 0 {
		return "", "", false
	}
	inA, inB = describe(a), describe(b)
	switch {
	case inA != "" && inB == "":
		inB = x.changedName(a, b)
	case inA == "" && inB != "":
		inA = x.changedName(b, a)
	}
	return inA, inB, inA != "" && inB != ""
}
