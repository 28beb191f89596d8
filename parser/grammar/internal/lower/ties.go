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
	case len(others) <= 1, s.differInReading():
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

func (l *lowerer) tried(f *Func) *Func {
	f.IsTried, l.program.Rereads = true, true
	return f
}

// probe makes a decision of two ways go by whether one would meet a mistake, wherever that one is
// tried first. The part is what the way starts with, and with none the way is just taken.
func (l *lowerer) probe(d *Decision, way int, part *model.Expr, c context) {
	var f *Func
	c.known, c.rest = syntax.KindSet{}, nil
	d.visit(0, func(o *Outcome, _ int) {
		switch {
		case o.tried == nil || o.tried[0] != way:
		case part == nil:
			*o = Outcome{Arm: way}
		default:
			if f == nil {
				f = l.tried(l.funcFor(c.rule, "Attempt", l.expr(part, c)))
			}
			*o = tested(Test{Fits: f}, Outcome{Arm: way}, Outcome{Arm: 1 - way})
		}
	})
}

// probeRest is for a contextual keyword after an option or a list, which that could take as a
// name. It is the keyword if the rest of the rule then fits.
func (l *lowerer) probeRest(d *Decision, c context) {
	rest := c.rest
	builds := func(e *model.Expr) bool { return e.Op >= model.Finish }
	if end := slices.IndexFunc(rest, builds); end >= 0 {
		rest = rest[:end]
	}
	if len(rest) == 0 {
		l.probe(d, 1, nil, c)
		return
	}
	for range rest {
		c.after = c.after.next
	}
	l.probe(d, 1, sequenceOf(rest[0].Span, rest), c)
}
