package template

import (
	"fmt"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/syntax"
)

// A settler decides which matches are rewritten, and where parentheses go. Its
// best trial is always clean, and is that of the matches and parentheses that
// are on between two calls of its methods.
//
// One fault can make its neighbours look wrong. So what is in doubt is tried
// again in turns, a bounded number, with neighbours in different turns.
type settler struct {
	*file
	best   *trial
	mended []site // those that were given parentheses
	turns  int
	spend  int // how many more trials a match in doubt may be given
}

func newSettler(f *file) *settler {
	const work = 1 << 20 // the pieces that one trial in each turn may parse, within the bounds below
	turns := min(max(work/(len(f.pieces)+1), 4), 32)
	return &settler{file: f, best: &trial{draft: new(draft), root: f.root}, turns: turns, spend: 5 * turns}
}

func (s *settler) try() *trial {
	s.spend--
	return s.file.try()
}

// settle turns on as many of the matches as it can.
func (s *settler) settle(matches []*match) {
	refused := s.admit(matches)
	for pass, doubt := 0, len(matches) > 1; pass < 3 && doubt; pass++ {
		var still []*match
		for _, turn := range inTurns(refused, s.turns) {
			if s.spend > 0 || len(refused) <= s.turns {
				turn = s.admit(turn)
			}
			still = append(still, turn...)
		}
		slices.SortFunc(still, func(a, b *match) int { return int(a.index - b.index) })
		doubt, refused = len(still) < len(refused) && len(refused) > s.turns, still
	}
}

// spareParens takes off the parentheses that were added for a neighbour's fault.
func (s *settler) spareParens() {
	if len(s.mended) > 1 {
		for _, turn := range inTurns(s.mended, s.turns) {
			s.spare(turn)
		}
	}
}

// inTurns deals things out to at most so many turns.
func inTurns[T any](all []T, most int) [][]T {
	turns := make([][]T, min(len(all), most))
	for i, each := range all {
		turns[i%most] = append(turns[i%most], each)
	}
	return turns
}

// admit turns matches on, and returns those that it had to turn off again.
func (s *settler) admit(matches []*match) (refused []*match) {
	for _, m := range matches {
		m.on, m.pending, m.refusal = true, true, nil
	}
	for round, pending := 0, len(matches); pending > 0; round++ {
		bare := s.try()
		mended := s.mend(bare)
		if mended.isClean() {
			s.best = mended
			break
		}
		blamed := mended.blame(round >= 2)
		if round == 4 || len(blamed) == 0 || bare.isTooDeep() {
			blamed = matches
		}
		causes := bare.causes()
		for _, m := range blamed {
			if m.pending {
				m.on, m.pending, m.refusal = false, false, causes(m)
				pending--
			}
		}
	}
	for _, m := range matches {
		if m.pending = false; !m.on {
			refused = append(refused, m)
		}
	}
	return refused
}

// mend puts broken sites in parentheses, the innermost first, and returns the
// last trial. Unless that is clean, it takes them off again.
func (s *settler) mend(t *trial) *trial {
	before := len(s.mended)
	for round := 0; !t.isClean() && round < 4 && s.hasParens() && !t.isTooDeep(); round++ {
		broken := slices.DeleteFunc(t.brokenSites(), func(p placed[site]) bool { return s.parens[p.it] })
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
	return slices.ContainsFunc(s.lang.Description().Kinds, func(k syntax.KindInfo) bool { return k.Text == "(" })
}

func (s *settler) setParens(sites []site, on bool) {
	for _, site := range sites {
		s.parens[site] = on
	}
}

// spare takes the parentheses off those of the sites that do without them.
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

// blame returns the pending matches at the faults, or else nearest to them.
// Unless deep is set, a match is spared for one within it.
func (t *trial) blame(deep bool) (blamed []*match) {
	suspects := slices.DeleteFunc(slices.Clone(t.matches), func(p placed[*match]) bool { return !p.it.pending })
	guilty := slices.DeleteFunc(slices.Clone(suspects), func(p placed[*match]) bool { return !t.faults.touch(p.span()) })
	for _, p := range innermost(guilty, deep) {
		blamed = append(blamed, p.it)
	}
	if blamed == nil && len(suspects) > 0 {
		for _, fault := range t.faults {
			next := sort.Search(len(suspects), func(i int) bool { return suspects[i].span().End > fault.Start })
			blamed = append(blamed, suspects[max(next-1, 0)].it)
		}
	}
	return blamed
}

// causes returns a function that says why a match is refused: for a diagnostic
// between its start and the end of its line, if there is one.
func (t *trial) causes() func(*match) *Outcome {
	places := map[*match]syntax.Span{}
	for _, p := range t.matches {
		places[p.it] = p.span()
	}
	return func(m *match) *Outcome {
		if t.isTooDeep() {
			return &Outcome{Syntax, fmt.Sprintf("it would nest deeper than the limit of %d levels", syntax.MaxDepth)}
		}
		const near = 200
		span := places[m]
		i := sort.Search(len(t.diagnostics), func(i int) bool { return t.diagnostics[i].Span.Start >= span.Start })
		if i < len(t.diagnostics) {
			start := min(t.diagnostics[i].Span.Start, len(t.text))
			if start <= span.End || start < span.End+near && lastBreak(t.text[span.End:start]) < 0 {
				return &Outcome{Syntax, t.diagnostics[i].Message}
			}
		}
		return &Outcome{Shape, "the new code would not stay whole, or would take in its neighbours"}
	}
}
