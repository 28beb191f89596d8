package lower

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A Doubt is a whole file that the grammar allows, and in which a tie goes the wrong way.
// Only running the parser shows whether it is lost, since another tree may have it too.
type Doubt struct {
	Span   syntax.Span // of the part that wins the tie
	Tokens []syntax.Kind
	Text   string
}

// A site is a place where a rule is used.
type site struct {
	before []*model.Expr
	after  *path
}

// doubts yields some for each tie-break, in the surroundings that are nearest to its rule.
func (l *lowerer) doubts(yield func(Doubt) bool) {
	const perQuestion, allowance = 60, 300_000
	for _, q := range l.tied {
		var found []Doubt
		l.affords(allowance, func() {
			for sites := range l.surroundings(endOf(q.ways[0].path)) {
				for _, t := range q.ties {
					tokens := l.lostIn(&q, t, sites)
					if tokens != nil && !slices.ContainsFunc(tokens, l.splittable.Has) {
						span := q.ways[t.winner].span
						if span.Len() == 0 {
							span = q.ways[t.loser].span
						}
						found = append(found, Doubt{span, tokens, l.spell(tokens)})
					}
				}
				if l.fuel <= 0 || len(found) >= perQuestion {
					break
				}
			}
		})
		slices.SortStableFunc(found, func(a, b Doubt) int { return len(a.Tokens) - len(b.Tokens) })
		for _, d := range found {
			if !yield(d) {
				return
			}
		}
		if l.spare < -budget {
			return
		}
	}
}

// endOf returns the rule whose end a path leads to, or nil if it leads to that of the file.
func endOf(p *path) *model.Rule {
	for p != nil && p.end == nil {
		p = p.next
	}
	if p == nil {
		return nil
	}
	return p.end
}

// surroundings yields chains of uses from a rule out to the root. They differ in their
// first few, and go on by the shortest way.
func (l *lowerer) surroundings(rule *model.Rule) iter.Seq[[]site] {
	const varied = 4
	return func(yield func([]site) bool) {
		for queue := [][]site{nil}; len(queue) > 0; queue = queue[1:] {
			chain, outer := queue[0], rule
			if chain != nil {
				outer = endOf(chain[len(chain)-1].after)
			}
			if outer != nil && len(chain) < varied {
				for _, s := range l.facts[outer].sites {
					queue = append(queue, append(slices.Clip(chain), s))
				}
			}
			for left := len(l.Rules); outer != nil && l.facts[outer].sites != nil && left > 0; left-- {
				chain = append(slices.Clip(chain), l.facts[outer].sites[0])
				outer = endOf(chain[len(chain)-1].after)
			}
			if outer == nil && !yield(chain) {
				return
			}
		}
	}
}

// inSites returns a path that goes on through the given uses, and through no others.
func (l *lowerer) inSites(p *path, sites []site) *path {
	l.fuel--
	switch {
	case p == nil:
		return nil
	case p.end != nil:
		return l.inSites(sites[0].after, sites[1:])
	default:
		return l.intern(path{expr: p.expr, again: p.again, next: l.inSites(p.next, sites)})
	}
}

func isReread(m move) bool { return m.take.Reading.Mode != "" }

// lostIn returns a file in which the loser of a tie is right, if there is one in these
// surroundings. It looks a few tokens on for one that the winner cannot take.
func (l *lowerer) lostIn(q *question, t tie, sites []site) (tokens []syntax.Kind) {
	const further, width = 3, 50
	type race struct {
		input   []syntax.Kind
		runners []runner // the loser, and the winner unless it is out
	}
	step := func(r race, kind syntax.Kind) (next race, isAlive bool) {
		for i := range r.runners {
			r.runners[i].moves = l.moves(r.runners[i].paths, nil, syntax.SetOf(kind))
		}
		if i := slices.IndexFunc(r.runners[0].moves, isReread); i >= 0 && kind == syntax.Unknown {
			kind = r.runners[0].moves[i].take.Token.Kind
		}
		next = race{append(slices.Clip(r.input), kind), advance(r.runners, kind, model.Touching).runners}
		return next, next.runners != nil && next.runners[0].way == t.loser
	}
	var best race
	for _, way := range []int{t.loser, t.winner} {
		best.runners = append(best.runners, runner{way: way, paths: []*path{l.inSites(q.ways[way].path, sites)}})
	}
	for _, kind := range t.input {
		next, isAlive := step(best, kind)
		if !isAlive {
			return nil
		}
		best = next
	}
	queue := []race{best}
	for i := 0; i < min(len(queue), width) && len(best.runners) > 1 && len(queue[i].input) < len(t.input)+further; i++ {
		r := queue[i]
		kinds := l.follow(r.runners[0].paths...)
		if own := model.Minus(kinds, l.follow(r.runners[1].paths...)); !isEmpty(own) {
			kinds = syntax.SetOf(lowest(own))
		}
		for kind := range kinds.All() {
			if next, isAlive := step(r, kind); isAlive && len(next.runners) == 1 {
				best = next
			} else if isAlive && len(queue) < width {
				queue = append(queue, next)
			}
		}
	}
	for _, s := range slices.Backward(sites) {
		tokens = l.shortest(sequenceOf(syntax.Span{}, s.before), tokens)
	}
	tokens = append(l.shortest(sequenceOf(syntax.Span{}, q.before), tokens), best.input...)
	for p := best.runners[0].paths[0]; p != nil; p = p.next {
		if !p.again {
			tokens = l.shortest(p.expr, tokens)
		}
	}
	return slices.DeleteFunc(tokens, func(kind syntax.Kind) bool { return kind < syntax.FirstKind })
}
