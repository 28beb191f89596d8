package template

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

type term = pattern.Term

// An alignment says which terms of a template are terms of the pattern that it
// leaves as they were.
type alignment struct {
	pattern, template *side

	// origin holds the pattern's term for a term of the template. Every hole has
	// one, and no other term of the pattern is the origin of two.
	origin map[*term]*term
	score  int
}

// A side is a reading with its outline.
type side struct {
	*pattern.Reading
	*outline
	leaves []extent
	keys   []string  // by leaf: equal for two tokens or holes that are the same
	paths  [][]*term // by leaf: it and its ancestors
	unit   string
}

func newSide(rules pattern.Rules, r *pattern.Reading) *side {
	s := &side{Reading: r, outline: newOutline(&flattener{rules: rules}, r.Tree, r.Source)}
	s.unit = s.outline.unit()
	anonymous := ""
	for _, t := range r.Leaves {
		e, _ := s.extentOf(t.Span)
		key := " " + t.Text
		if t.Hole != nil {
			if key = t.Hole.Name; key == "" {
				anonymous += "$" // they correspond in order
				key = anonymous
			}
		}
		var path []*term
		for ; t != nil; t = t.Parent {
			path = append(path, t)
		}
		s.leaves, s.keys, s.paths = append(s.leaves, e), append(s.keys, key), append(s.paths, path)
	}
	return s
}

// shape returns a text that is equal for two readings if a match would come out
// of both the same.
func (s *side) shape() string {
	var write func(t *term) string
	write = func(t *term) (text string) {
		for _, part := range t.Parts {
			if part != nil {
				text += write(part)
			}
		}
		switch {
		case t.IsRun():
			return fmt.Sprintf("$%d.", separatorIn(t.Parent))
		case t.Parts == nil:
			return "."
		case isGroup(t):
			return "(" + text + ")"
		}
		return text
	}
	return write(s.Root)
}

type pair struct{ old, new *term }

type aligner struct {
	alignment
	scores map[pair]int
	used   map[*term]bool
}

// align pairs the subtrees that share most first, wherever they stand.
func align(old, template *side) *alignment {
	a := aligner{alignment{pattern: old, template: template, origin: map[*term]*term{}}, map[pair]int{}, map[*term]bool{}}
	var pairs []pair
	olds := branches(old.Root, nil)
	for _, t := range branches(template.Root, nil) {
		for _, o := range olds {
			if a.shared(pair{o, t}) > 0 {
				pairs = append(pairs, pair{o, t})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(a.shared(q), a.shared(p)) })
	for _, p := range pairs {
		a.join(p)
	}
	if old.Root.Parts == nil && template.Root.List { // a lone token is no branch
		for _, element := range template.Root.Parts {
			a.join(pair{old.Root, element})
		}
	}
	for i, t := range template.Leaves {
		if t.Hole != nil && a.origin[t] == nil {
			a.origin[t] = old.Leaves[slices.Index(old.keys, template.keys[i])]
		}
	}
	return &a.alignment
}

func branches(t *term, all []*term) []*term {
	if t != nil && t.Parts != nil {
		all = append(all, t)
		for _, part := range t.Parts {
			all = branches(part, all)
		}
	}
	return all
}

// shared returns how much two terms have in the same places. A variable weighs
// more than a pair of brackets.
func (a *aligner) shared(p pair) int {
	const token, hole = 1, 3
	switch {
	case p.old == nil || p.new == nil || (p.old.Parts == nil) != (p.new.Parts == nil) || p.old.List != p.new.List:
		return 0
	case p.old.Parts == nil && a.pattern.keys[p.old.First] != a.template.keys[p.new.First]:
		return 0
	case p.old.Hole != nil:
		return hole
	case p.old.Parts == nil:
		return token
	case p.old.Kind != p.new.Kind && (!p.old.List || p.old.Separator != p.new.Separator):
		return 0
	}
	score, known := a.scores[p]
	if !known {
		for _, part := range a.partsOf(p) {
			score += a.shared(part)
		}
		a.scores[p] = score
	}
	return score
}

// partsOf pairs the slots of two nodes, or the elements of two lists so that
// they share most.
func (a *aligner) partsOf(p pair) (parts []pair) {
	olds, news := p.old.Parts, p.new.Parts
	if !p.old.List {
		for i := range min(len(olds), len(news)) {
			parts = append(parts, pair{olds[i], news[i]})
		}
		return parts
	}
	best := make([][]int, len(olds)+1) // for the elements from each pair of indices on
	for i := len(olds); i >= 0; i-- {
		best[i] = make([]int, len(news)+1)
		for j := len(news) - 1; j >= 0 && i < len(olds); j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+a.shared(pair{olds[i], news[j]}))
		}
	}
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		switch part := (pair{olds[i], news[j]}); best[i][j] {
		case best[i+1][j+1] + a.shared(part):
			parts, i, j = append(parts, part), i+1, j+1
		case best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return parts
}

// join pairs two terms and their parts, unless one is taken. Lists in paired
// slots correspond even if they share nothing.
func (a *aligner) join(p pair) {
	if p.old == nil || p.new == nil || a.used[p.old] || a.origin[p.new] != nil || a.shared(p) == 0 && (!p.old.List || !p.new.List) {
		return
	}
	a.origin[p.new], a.used[p.old] = p.old, true
	if p.old.Parts == nil {
		a.score += a.shared(p)
	}
	for _, part := range a.partsOf(p) {
		a.join(part)
	}
}
