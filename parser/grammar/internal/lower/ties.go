package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A tie is input on which one way was put before another that fits too.
type tie struct {
	winner, loser int
	input         []syntax.Kind
}

// settle returns the outcome for ways that lookahead has not told apart. Those with a test
// are asked first, then those with @try are tried, and at most one of the others is left:
// the preferred one, or all in turn if they differ in what they take for a keyword.
func (q *question) settle(s survivors, input []syntax.Kind, favourite int, isLast bool) (Outcome, *conflict) {
	if q.biased && favourite == 0 {
		return Outcome{Arm: 0}, nil
	}
	var asked, tried, others []int
	for _, r := range s.runners {
		switch w := q.ways[r.way]; {
		case w.When != "" || w.flag != 0 && !w.Try && (q.byFlags || w.claims.Has(input[0])):
			asked = append(asked, r.way)
		case w.Try:
			tried = append(tried, r.way)
		default:
			others = append(others, r.way)
		}
	}
	preferred := slices.IndexFunc(q.ways, func(w way) bool { return w.claims.Has(input[0]) })
	switch isLeft := slices.Contains(others, favourite); {
	case len(others) <= 1:
	case isLeft && q.ways[favourite].claims.Has(input[0]):
		others = []int{favourite}
	case isLeft && isLast:
		others = slices.Insert(slices.DeleteFunc(others, func(w int) bool { return w == favourite }), 0, favourite)
	case preferred >= 0 && isLast: // no grammar is refused for a conflict behind a @prefer
		return Outcome{Arm: preferred}, nil
	default:
		return Outcome{}, &conflict{others[0], others[1], input}
	}
	tried = append(tried, others...)
	if q.isOption && slices.Index(tried, 1) == 0 {
		tried = tried[:1]
	}
	if asked == nil && s.isAll && !q.ways[tried[0]].Greedy {
		q.noteTies(s, tried[0], input)
	}
	return q.inTurn(asked, tried), nil
}

func (q *question) noteTies(s survivors, winner int, input []syntax.Kind) {
	const most = 24
	for _, r := range s.runners {
		if r.way != winner && len(q.ties) < most {
			q.ties = append(q.ties, tie{winner, r.way, input})
		}
	}
}

// inTurn returns the outcome that asks some ways, and then tries the others.
func (q *question) inTurn(asked, tried []int) Outcome {
	switch {
	case len(asked)+len(tried) == 1:
		return Outcome{Arm: slices.Concat(asked, tried)[0]}
	case len(asked) == 0:
		return Outcome{tried: tried}
	}
	test := Test{When: q.ways[asked[0]].When}
	if test.When == "" {
		test.Allowed = q.ways[asked[0]].flag
	}
	return tested(test, Outcome{Arm: asked[0]}, q.inTurn(asked[1:], tried))
}

// withAttempts adds an arm for each sequence of ways that d tries, and returns all arms.
func (l *lowerer) withAttempts(d *Decision, arms [][]Step, c context, atStart bool) [][]Step {
	var orders [][]int
	funcs, first := map[int]*Func{}, len(arms)
	d.visit(0, func(o *Outcome, _ int) {
		if o.tried == nil {
			return
		}
		if !slices.ContainsFunc(orders, func(order []int) bool { return slices.Equal(order, o.tried) }) {
			choose := Step{Op: Choose}
			for _, way := range o.tried {
				if funcs[way] == nil {
					funcs[way], arms[way] = l.attemptOf(arms[way], c, atStart)
				}
				choose.Funcs, choose.Arms = append(choose.Funcs, funcs[way]), append(choose.Arms, slices.Clone(arms[way][1:]))
			}
			orders, arms = append(orders, o.tried), append(arms, []Step{choose})
		}
		*o = Outcome{Arm: first + slices.IndexFunc(orders, func(order []int) bool { return slices.Equal(order, o.tried) })}
	})
	return arms
}

// attemptOf returns a function for as much of an arm as can be taken back, and the arm as a
// call of that and the rest. A node that began before the attempt is completed after it.
func (l *lowerer) attemptOf(arm []Step, c context, atStart bool) (*Func, []Step) {
	end := slices.IndexFunc(arm, func(s Step) bool { return !atStart && usesMarker([]Step{s}) })
	if end < 0 {
		end = len(arm)
	}
	f := l.tried(l.funcFor(c.rule, "Attempt", arm[:end:end]))
	return f, append([]Step{{Op: Call, Func: f}}, arm[end:]...)
}

func (l *lowerer) tried(f *Func) *Func {
	f.IsTried, l.program.Rereads = true, true
	return f
}

// probe makes a decision of two ways go by whether the first would meet a mistake.
func (l *lowerer) probe(d *Decision, part *model.Expr, c context) {
	var f *Func
	d.visit(0, func(o *Outcome, _ int) {
		if o.tried == nil {
			return
		}
		if f == nil {
			c.known = syntax.KindSet{}
			f = l.tried(l.funcFor(c.rule, "Attempt", l.expr(part, c)))
		}
		*o = tested(Test{Fits: f}, Outcome{Arm: 0}, Outcome{Arm: 1})
	})
}
