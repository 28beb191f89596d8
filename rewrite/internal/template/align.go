package template

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// An alignment says which terms of a template are terms of the pattern that it keeps.
type alignment struct {
	pattern, template *side

	// origin holds, by the number of a term of the template, the pattern's term, and
	// heir is the inverse. Every variable has an origin, but only one is its heir.
	origin, heir []*term
	score        int

	uses  []int           // by the number of a variable of the pattern: how often it is written
	fits  []bool          // by the number of a term of the template: it can be made of its origin in place
	steps map[pair][]step // for two lists, of which one may be absent; the zero pair is for the roots
}

type pair struct{ old, new *term }

// What two terms share is weighed. Signs alone make no likeness.
const (
	signWeight     = 1
	wordWeight     = 4
	variableWeight = 12
)

type aligner struct {
	*alignment
	scores map[pair]int
	best   map[*term]int // the highest score that a term has with any other
}

// align pairs the nodes that share most first, wherever they stand, and then what is
// left by its place.
func align(old, template *side) *alignment {
	a := aligner{&alignment{pattern: old, template: template}, map[pair]int{}, map[*term]int{}}
	a.origin, a.heir = make([]*term, len(template.terms)), make([]*term, len(old.terms))
	var pairs []pair
	for _, t := range template.terms {
		for _, o := range old.terms {
			if p := (pair{o, t}); t.shape == node && a.shared(p) >= wordWeight {
				pairs = append(pairs, p)
				a.best[o], a.best[t] = max(a.best[o], a.shared(p)), max(a.best[t], a.shared(p))
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(a.shared(q), a.shared(p)) })
	for _, p := range pairs {
		a.join(p)
	}
	clear(a.best)
	a.join(pair{old.root, template.root})
	for _, p := range a.pairInOrder(old.elements(), template.elements()) {
		a.join(p)
	}
	for _, t := range template.terms {
		a.joinParts(pair{a.origin[t.number], t})
	}
	a.joinVariables()
	a.prepare()
	return a.alignment
}

func (a *alignment) weight(leaf *term) int {
	switch {
	case leaf.shape == variable:
		return variableWeight
	case a.template.has(leaf, syntax.Punctuation|syntax.Operator|syntax.Open|syntax.Close):
		return signWeight
	default:
		return wordWeight
	}
}

// alike reports whether one term can be the origin of the other.
func alike(p pair) bool {
	switch {
	case p.old == nil || p.new == nil || p.old.shape != p.new.shape:
		return false
	case p.old.shape == node:
		return p.old.Kind == p.new.Kind
	default:
		return p.old.key == p.new.key && p.old.style.Separator == p.new.style.Separator
	}
}

// shared returns how much two terms have in the same places. A variable is in its place
// also with new code around it, so that in f(int64($X)) the old call is f and not int64.
func (a *aligner) shared(p pair) int {
	switch {
	case p.old != nil && p.new != nil && p.old.shape == variable:
		wraps := func(leaf *term) bool { return leaf.key == p.old.key }
		if slices.ContainsFunc(a.template.leaves[p.new.first:p.new.last+1], wraps) {
			return variableWeight
		}
		return 0
	case !alike(p):
		return 0
	case p.old.shape == token:
		return a.weight(p.new)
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

// partsOf pairs the slots of two nodes, or the elements of two lists.
func (a *aligner) partsOf(p pair) (parts []pair) {
	if p.old.shape != node {
		return a.pairInOrder(p.old.parts, p.new.parts)
	}
	for i := range min(len(p.old.parts), len(p.new.parts)) {
		parts = append(parts, pair{p.old.parts[i], p.new.parts[i]})
	}
	return parts
}

// pairInOrder pairs elements so that they share most.
func (a *aligner) pairInOrder(olds, news []*term) []pair {
	return heaviestInOrder(olds, news, a.shared)
}

// heaviestInOrder returns the pairs with the most weight in all that keep the order of
// both rows. It leaves out those with none.
func heaviestInOrder(olds, news []*term, weight func(pair) int) (pairs []pair) {
	best := make([][]int, len(olds)+1) // for the elements from each pair of indices on
	for i := len(olds); i >= 0; i-- {
		best[i] = make([]int, len(news)+1)
		for j := len(news) - 1; j >= 0 && i < len(olds); j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+weight(pair{olds[i], news[j]}))
		}
	}
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		switch p := (pair{olds[i], news[j]}); {
		case weight(p) > 0 && best[i][j] == best[i+1][j+1]+weight(p):
			pairs, i, j = append(pairs, p), i+1, j+1
		case best[i][j] == best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return pairs
}

// join pairs two terms and their parts, unless one is taken or has a better partner.
func (a *aligner) join(p pair) {
	if !alike(p) || a.heir[p.old.number] != nil || a.origin[p.new.number] != nil {
		return
	}
	a.origin[p.new.number], a.heir[p.old.number] = p.old, p.new
	if p.old.isLeaf() {
		a.score += a.weight(p.new)
	}
	a.joinParts(p)
}

func (a *aligner) joinParts(p pair) {
	if p.old == nil {
		return
	}
	for _, part := range a.partsOf(p) {
		if a.shared(part) >= max(a.best[part.old], a.best[part.new]) {
			a.join(part)
		}
	}
}

// joinVariables gives an origin to each variable that has moved: by preference one that
// nothing else keeps.
func (a *aligner) joinVariables() {
	a.uses = make([]int, len(a.pattern.terms))
	for _, t := range a.template.leaves {
		if t.shape != variable {
			continue
		}
		for _, o := range a.pattern.leaves {
			if o.key == t.key && a.origin[t.number] == nil && a.heir[o.number] == nil {
				a.origin[t.number], a.heir[o.number] = o, t
			}
		}
		first := slices.IndexFunc(a.pattern.leaves, func(o *term) bool { return o.key == t.key })
		a.origin[t.number] = cmp.Or(a.origin[t.number], a.pattern.leaves[first])
		a.uses[a.origin[t.number].number]++
	}
}

// afresh returns the alignment that changes nothing in place, as a last resort. Only what it
// writes again can get parentheses, as the generator must when f($X) becomes f($X, 1).
func (a *alignment) afresh() *alignment {
	b := *a
	b.fits = make([]bool, len(a.fits))
	for _, leaf := range a.template.leaves {
		b.fits[leaf.number] = a.fits[leaf.number]
	}
	return &b
}
