package edit

import (
	"slices"
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// A settler decides which edits are made, and where parentheses go. Its best trial is
// always clean.
//
// One fault can make its neighbours look wrong. So what is in doubt is tried again in
// turns, a bounded number, with neighbours in different turns.
type settler struct {
	*commit
	best   *trial
	mended []site // those that were given parentheses
	turns  int
	budget int // how many more trials the edits in doubt may be given
}

// settle returns a clean trial with as many of the edits as it can.
func (c *commit) settle() *trial {
	const work = 4 << 20 // the bytes that one trial in each turn may read, within the bounds below
	turns := min(max(work/(c.root.FullSpan().End+1), 4), 32)
	unchanged := &trial{root: c.root, made: make([]bool, len(c.states))}
	s := &settler{commit: c, best: unchanged, turns: turns, budget: 5 * turns}
	edits := make([]int32, len(c.states))
	for i := range edits {
		edits[i] = int32(i)
	}
	for len(edits) > 0 {
		refused := s.admitAll(edits)
		edits = nil
		for _, i := range refused {
			if state := &c.states[i]; state.alternative < c.edit(i).Alternatives {
				state.alternative++
				edits = append(edits, i)
			}
		}
	}
	if len(s.mended) > 1 {
		for _, turn := range inTurns(s.mended, turns) {
			s.spare(turn)
		}
	}
	return s.best
}

func (s *settler) try() *trial {
	s.budget--
	return s.commit.try()
}

// admitAll turns on as many of the edits as it can, and returns those that do not parse
// as they are meant to.
func (s *settler) admitAll(edits []int32) []int32 {
	refused := s.admit(edits)
	doubt := len(edits) > 1
	for pass := 0; pass < 3 && doubt; pass++ {
		var still []int32
		for _, turn := range inTurns(refused, s.turns) {
			if s.budget > 0 || len(refused) <= s.turns {
				turn = s.admit(turn)
			}
			still = append(still, turn...)
		}
		slices.Sort(still)
		doubt, refused = len(still) < len(refused) && len(refused) > s.turns, still
	}
	return refused
}

// inTurns deals things out to at most so many turns.
func inTurns[T any](all []T, most int) [][]T {
	turns := make([][]T, min(len(all), most))
	for i, each := range all {
		turns[i%most] = append(turns[i%most], each)
	}
	return turns
}

// admit turns edits on, and returns those that it turned off again for a fault near them.
func (s *settler) admit(edits []int32) []int32 {
	for _, i := range edits {
		state := &s.states[i]
		state.on, state.pending, state.doubtful = true, true, false
		if state.alternative == 0 {
			state.refusal = nil
		}
	}
	isPending := func(i int32) bool { return s.states[i].pending }
	for round := 0; slices.ContainsFunc(edits, isPending); round++ {
		bare := s.try()
		mended := s.mend(bare)
		if mended.isClean() {
			s.best = mended
			break
		}
		blamed := mended.blame(isPending, round >= 2)
		if round == 4 || len(blamed) == 0 || bare.tooDeep {
			blamed = edits
		}
		causes := bare.causes(mended)
		for _, i := range blamed {
			if isPending(i) {
				s.refuse(i, causes(i))
				s.states[i].doubtful = true
			}
		}
	}
	for _, i := range edits {
		s.states[i].pending = false
	}
	return slices.DeleteFunc(slices.Clone(edits), func(i int32) bool { return !s.states[i].doubtful })
}

// mend puts broken sites in parentheses, the innermost first, and returns the last
// trial. Unless that is clean, it takes them off again.
func (s *settler) mend(t *trial) *trial {
	before := len(s.mended)
	for round := 0; !t.isClean() && round < 4 && s.hasParens() && !t.tooDeep; round++ {
		broken := slices.DeleteFunc(t.brokenSites(), func(p placed[site]) bool {
			return s.parens[p.it] || !s.edit(p.it.edit).Parentheses
		})
		if len(broken) == 0 {
			break
		}
		for _, p := range innermost(broken, round >= 2) {
			if !s.parens[p.it] {
				s.parens[p.it], s.mended = true, append(s.mended, p.it)
			}
		}
		t = s.try()
	}
	if !t.isClean() {
		s.setParens(s.mended[before:], false)
		s.mended = s.mended[:before]
	}
	return t
}

func (s *settler) hasParens() bool {
	return slices.ContainsFunc(s.desc.Kinds, func(k syntax.KindInfo) bool { return k.Text == "(" })
}

func (s *settler) setParens(sites []site, on bool) {
	for _, site := range sites {
		s.parens[site] = on
	}
}

// spare takes the parentheses off those of the sites that do without them, since they
// may have been added for a neighbour's fault.
func (s *settler) spare(sites []site) {
	s.setParens(sites, false)
	t := s.try()
	if !t.isClean() && len(sites) > 1 {
		needed := map[site]bool{}
		for _, site := range t.brokenSites() {
			needed[site.it] = true
		}
		for _, site := range sites {
			s.parens[site] = needed[site]
		}
		if slices.ContainsFunc(sites, func(each site) bool { return !needed[each] }) {
			t = s.try()
		}
	}
	if t.isClean() {
		s.best = t
	} else {
		s.setParens(sites, true)
	}
}

// innermost returns those of all, which is in postorder, that hold no other, or if deep
// is set all of them. Of two in one place it keeps the outer.
func innermost[T any](all []placed[T], deep bool) (kept []placed[T]) {
	for _, p := range all {
		switch last := len(kept) - 1; {
		case last >= 0 && kept[last].span() == p.span():
			kept[last] = p
		case last < 0 || deep || !p.span().Contains(kept[last].span()):
			kept = append(kept, p)
		}
	}
	return kept
}

// blame returns the suspects at the faults, or else nearest to them. Unless deep is set,
// an edit is spared for one within it.
func (t *trial) blame(isSuspect func(int32) bool, deep bool) (blamed []int32) {
	suspects := slices.DeleteFunc(slices.Clone(t.edits), func(p placed[int32]) bool { return !isSuspect(p.it) })
	guilty := slices.DeleteFunc(slices.Clone(suspects), func(p placed[int32]) bool { return !t.faults.touch(p.span()) })
	for _, p := range innermost(guilty, deep) {
		blamed = append(blamed, p.it)
	}
	for _, d := range t.displaced {
		blamed = append(blamed, d.edit)
	}
	if !slices.ContainsFunc(blamed, isSuspect) && len(suspects) > 0 {
		for _, fault := range t.faults {
			next := sort.Search(len(suspects), func(i int) bool { return int(suspects[i].end) > fault.Start })
			blamed = append(blamed, suspects[max(next-1, 0)].it)
		}
	}
	return blamed
}

// causes returns a function that says why an edit is refused: for a diagnostic in it or
// soon after it, if there is one.
func (t *trial) causes(mended *trial) func(int32) *Refusal {
	places := map[int32]syntax.Span{}
	for _, p := range t.edits {
		span, ok := places[p.it]
		if !ok {
			span = p.span()
		}
		places[p.it] = syntax.Span{Start: min(span.Start, int(p.start)), End: int(p.end)}
	}
	displaced := map[int32]string{}
	for _, d := range slices.Concat(mended.displaced, t.displaced) {
		displaced[d.edit] = d.how
	}
	return func(edit int32) *Refusal {
		const near = 40 // bytes
		span := places[edit]
		i := sort.Search(len(t.diagnostics), func(i int) bool { return t.diagnostics[i].Span.End >= span.Start })
		switch {
		case t.tooDeep:
			return newRefusal(ErrSyntax, "it would nest deeper than the limit of %d levels", syntax.MaxDepth)
		case displaced[edit] != "":
			return newRefusal(ErrShape, "%s", displaced[edit])
		case len(places) == 1 && len(t.diagnostics) > 0:
			return newRefusal(ErrSyntax, "%s", t.diagnostics[0].Message)
		case i < len(t.diagnostics) && t.diagnostics[i].Span.Start < span.End+near:
			return newRefusal(ErrSyntax, "%s", t.diagnostics[i].Message)
		default:
			return newRefusal(ErrShape, "the new code would not stay whole, or would take in its neighbours")
		}
	}
}
