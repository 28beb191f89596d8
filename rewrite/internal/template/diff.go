package template

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/edit"
)

// A step is one change to a list. With no old elements it inserts, with no new one it
// removes, and with both it makes the one of the others, in their place unless it moves.
type step struct {
	old   []*term
	new   *term
	moves bool
}

// prepare works out what does not depend on a match: which terms can be made in place,
// and the steps for their lists.
func (a *alignment) prepare() {
	a.fits = make([]bool, len(a.template.terms))
	a.steps = map[pair][]step{{}: a.diff(a.pattern.elements(), a.template.elements(), true)}
	for _, t := range a.template.terms {
		old := a.origin[t.number]
		a.fits[t.number] = old != nil && (t.isLeaf() || t.shape != list && a.fitsInPlace(old, t))
	}
}

// fitsInPlace reports whether a node or a sequence differs from its origin only in what
// its parts are.
func (a *alignment) fitsInPlace(old, t *term) bool {
	hasComment := func(g gap) bool { return edit.Has(g.pieces, edit.Comments) }
	if len(old.parts) != len(t.parts) || a.pattern.slotSeparators(old) != a.template.slotSeparators(t) ||
		slices.ContainsFunc(a.template.ownGaps(t), hasComment) {
		return false
	}
	for i, part := range t.parts {
		if !a.partFits(pair{old.parts[i], part}) {
			return false
		}
	}
	// Where nothing says how tokens group, only the template knows which need space.
	return t.shape == node || slices.EqualFunc(a.pattern.ownGaps(old), a.template.ownGaps(t), func(g, h gap) bool {
		return (len(g.pieces) == 0) == (len(h.pieces) == 0)
	})
}

func (a *alignment) partFits(p pair) bool {
	isList := func(t *term) bool { return t != nil && t.shape == list }
	switch {
	case p.old == nil && p.new == nil:
		return true
	case (isList(p.old) || p.old == nil) && (isList(p.new) || p.new == nil):
		return a.listFits(p)
	case p.old == nil || p.new == nil || isList(p.old) || isList(p.new):
		return false
	default:
		return p.old.key == p.new.key || !p.old.IsRun() && !p.new.IsRun()
	}
}

// listFits notes the steps for a list. It reports false if all that was in the list goes
// into other brackets, which then get its lines.
func (a *alignment) listFits(p pair) bool {
	var olds, news []*term
	if p.old != nil {
		olds = p.old.parts
	}
	if p.new != nil {
		news = p.new.parts
	}
	a.steps[p] = a.diff(olds, news, false)
	stays := slices.ContainsFunc(a.steps[p], func(s step) bool { return s.old != nil && s.new != nil })
	return stays || !slices.ContainsFunc(olds, func(o *term) bool { return o.IsRun() && a.heir[o.number] != nil })
}

// partners returns, by new element, the one old element that it is made of. A new
// element that joins several has none.
func (a *alignment) partners(olds, news []*term) map[*term]*term {
	sources := map[*term][]*term{}
	for _, old := range olds {
		var heir *term
		most := 0
		for _, t := range news {
			if share := a.share(old, t); share > most {
				heir, most = t, share
			}
		}
		sources[heir] = append(sources[heir], old)
	}
	partners := map[*term]*term{}
	for _, t := range news {
		if all := sources[t]; len(all) == 1 && (!all[0].IsRun() || t.isLeaf()) {
			partners[t] = all[0]
		}
	}
	return partners
}

// share returns how much of an old element a new one has.
func (a *alignment) share(old, t *term) (share int) {
	if a.heir[old.number] == t {
		share = signWeight
	}
	for _, leaf := range a.pattern.leaves[old.first : old.last+1] {
		if heir := a.heir[leaf.number]; heir != nil && t.holds(heir) && a.weight(heir) > signWeight {
			share += a.weight(heir)
		}
	}
	return share
}

// diff returns the steps from one row of elements to another, in the order of the new.
// As few as can be move. The others replace each other in order, and at the root, where
// elements are often statements, one new element may replace several. Elsewhere those
// that it joins are removed, so that each takes its comments along.
func (a *alignment) diff(olds, news []*term, atRoot bool) (steps []step) {
	partners := a.partners(olds, news)
	staying := heaviestInOrder(olds, news, func(p pair) int {
		switch {
		case partners[p.new] != p.old:
			return 0
		case p.old.IsRun():
			return 3
		default:
			return 2
		}
	})
	hasPartner := map[*term]bool{}
	for _, old := range partners {
		hasPartner[old] = true
	}
	for _, p := range append(staying, pair{}) {
		var gone, added []*term
		gone, olds = cutAt(olds, p.old)
		added, news = cutAt(news, p.new)
		gone = slices.DeleteFunc(gone, func(old *term) bool { return hasPartner[old] })
		for _, t := range added {
			s := step{new: t}
			if old := partners[t]; old != nil {
				s.old, s.moves = []*term{old}, true
			} else if len(gone) > 0 && (atRoot || !gone[0].IsRun() && a.share(gone[0], t) < variableWeight) {
				s.old, gone = gone[:1:1], gone[1:]
			}
			steps = append(steps, s)
		}
		for _, old := range gone {
			if last := len(steps) - 1; atRoot && len(added) > 0 && steps[last].replacesUpTo(old) {
				steps[last].old = append(steps[last].old, old)
			} else {
				steps = append(steps, step{old: []*term{old}})
			}
		}
		if p.old != nil {
			steps = append(steps, step{old: []*term{p.old}, new: p.new})
		}
	}
	return steps
}

// cutAt returns the terms before and after t, or with no t all of them.
func cutAt(terms []*term, t *term) (before, after []*term) {
	if i := slices.Index(terms, t); i >= 0 {
		return slices.Clone(terms[:i]), terms[i+1:]
	}
	return slices.Clone(terms), nil
}

// replacesUpTo reports whether the step replaces the elements right before old.
func (s step) replacesUpTo(old *term) bool {
	return s.new != nil && s.old != nil && !s.moves && s.old[len(s.old)-1].last < old.first &&
		old.parent.parts[slices.Index(old.parent.parts, old)-1] == s.old[len(s.old)-1]
}
