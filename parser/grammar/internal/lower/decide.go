package lower

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// lookahead is how many tokens a decision may read.
const lookahead = 4

// noArm is the arm for input that fits none.
const noArm = -1

// A question asks which of several ways the input takes.
type question struct {
	ways      []way
	otherwise int            // the answer at a token that starts none of them
	only      syntax.KindSet // if not empty, the tokens at which it is asked

	// Input may start like several ways and go on like none. By default the
	// answer is then the way that allows the most.
	mayFail bool // it is noArm, unless only two ways were left
	biased  bool // it is the first way, as it is wherever the input fits that
}

// A way is a possible answer.
type way struct {
	path   *path
	claims syntax.KindSet // the tokens at which it wins without a look further
}

func (l *lowerer) way(e *model.Expr, c context) way {
	w := way{path: l.then(e, c.after)}
	if e.Prefer && e.Op != model.Optional && e.Op != model.Repeat {
		w.claims = l.first(e)
	}
	return w
}

// A conflict is input that fits two ways for as far as a decision may read.
type conflict struct {
	a, b  int
	input []syntax.Kind
}

// A runner is a way that fits the input so far.
type runner struct {
	way   int
	paths []*path
	moves []move
}

// decide answers a question by running all ways side by side over every input,
// until one is left.
func (l *lowerer) decide(q question) (*Decision, *conflict) {
	runners := make([]runner, len(q.ways))
	for i, w := range q.ways {
		runners[i] = runner{way: i, paths: []*path{w.path}}
	}
	favourite := noArm
	if q.biased {
		favourite = 0
	}
	return l.explore(&q, runners, nil, favourite)
}

// explore returns the decision for what follows input. The favourite, if there
// is one, wins where nothing else decides.
func (l *lowerer) explore(q *question, runners []runner, input []syntax.Kind, favourite int) (*Decision, *conflict) {
	var (
		d                    = &Decision{Default: q.otherwise}
		all, shared, claimed syntax.KindSet
		sets                 = make([]syntax.KindSet, len(runners))
	)
	for i := range runners {
		sets[i] = l.follow(runners[i].paths...)
		all, shared = all.Union(sets[i]), shared.Union(common(all, sets[i]))
	}
	if len(input) > 0 {
		d.Default, d.expected = q.fallback(runners, sets, favourite), all
	} else {
		if !isEmpty(q.only) {
			claimed = model.Minus(all, q.only)
		}
		for i, w := range q.ways {
			d.add(Case{Kinds: model.Minus(w.claims, claimed), Arm: i})
			claimed = claimed.Union(w.claims)
		}
	}
	open := model.Minus(shared, claimed)
	for i, r := range runners {
		d.add(Case{Kinds: model.Minus(sets[i], shared.Union(claimed)), Arm: r.way})
		runners[i].moves = l.moves(r.paths, nil, open)
	}
	for _, kinds := range l.classes(runners, open) {
		if l.fuel <= 0 {
			break // the decision is of no use, and its caller will say so
		}
		c, clash := l.follows(q, runners, append(slices.Clip(input), lowest(kinds)), favourite)
		if clash != nil {
			return nil, clash
		}
		c.Kinds = kinds
		d.add(c)
	}
	return d, nil
}

// follows moves the runners over the last token of input, and returns the case
// for that token.
func (l *lowerer) follows(q *question, runners []runner, input []syntax.Kind, favourite int) (Case, *conflict) {
	kind := input[len(input)-1]
	var (
		left  []runner
		exact []int // the ways that take the token as itself, and not as a name
	)
	for _, r := range runners {
		next := runner{way: r.way}
		for _, m := range r.moves {
			if !m.accepts.Has(kind) {
				continue
			}
			if next.paths = append(next.paths, m.next...); m.as == kind && !slices.Contains(exact, r.way) {
				exact = append(exact, r.way)
			}
		}
		if next.paths != nil {
			left = append(left, next)
		}
	}
	if !slices.ContainsFunc(left, func(r runner) bool { return r.way == favourite }) {
		favourite = noArm
	}
	if favourite == noArm && len(exact) == 1 {
		favourite = exact[0]
	}
	if len(input) == lookahead || kind == syntax.EOF {
		if favourite == noArm {
			return Case{}, &conflict{left[0].way, left[1].way, input}
		}
		return Case{Arm: favourite}, nil
	}
	next, clash := l.explore(q, left, input, favourite)
	if clash == nil && len(next.Cases) == 0 && next.Default != noArm {
		return Case{Arm: next.Default}, nil
	}
	return Case{Next: next}, clash
}

// fallback returns the answer where no runner takes the next token.
func (q *question) fallback(runners []runner, sets []syntax.KindSet, favourite int) int {
	switch {
	case favourite != noArm:
		return favourite
	case q.mayFail && len(runners) > 2:
		return noArm
	}
	widest, most := 0, 0
	for i, set := range sets {
		size := 0
		for _, word := range set {
			size += bits.OnesCount64(word)
		}
		if size > most {
			widest, most = i, size
		}
	}
	return runners[widest].way
}

// classes splits tokens into the groups that make the same moves.
func (l *lowerer) classes(runners []runner, kinds syntax.KindSet) []syntax.KindSet {
	var classes []syntax.KindSet
	index := map[string]int{}
	for kind := range kinds.All() {
		var key []byte
		count := uint64(0)
		for _, r := range runners {
			l.fuel -= len(r.moves) / 8
			for i := range r.moves {
				if count++; r.moves[i].accepts.Has(kind) {
					key = binary.AppendUvarint(key, count)
				}
				if r.moves[i].as == kind {
					key = append(key, 0)
				}
			}
		}
		if _, ok := index[string(key)]; !ok {
			index[string(key)], classes = len(classes), append(classes, syntax.KindSet{})
		}
		i := index[string(key)]
		classes[i] = classes[i].With(kind)
	}
	return classes
}

// add adds a case, unless the default covers it, and merges it with a like one.
func (d *Decision) add(c Case) {
	if isEmpty(c.Kinds) || c.Next == nil && c.Arm == d.Default {
		return
	}
	for i, other := range d.Cases {
		if c.leadsLike(other) {
			d.Cases[i].Kinds = other.Kinds.Union(c.Kinds)
			return
		}
	}
	d.Cases = append(d.Cases, c)
}

func (c Case) leadsLike(other Case) bool {
	a, b := c.Next, other.Next
	if a == nil || b == nil {
		return a == b && c.Arm == other.Arm
	}
	return a.Default == b.Default && (a.Default != noArm || a.expected == b.expected) &&
		slices.EqualFunc(a.Cases, b.Cases, func(x, y Case) bool { return x.Kinds == y.Kinds && x.leadsLike(y) })
}

// Reaches reports whether any input leads to the arm.
func (d *Decision) Reaches(arm int) bool {
	return d.Default == arm || slices.ContainsFunc(d.Cases, func(c Case) bool { return c.reaches(arm) })
}

func (c Case) reaches(arm int) bool {
	return c.Next == nil && c.Arm == arm || c.Next != nil && c.Next.Reaches(arm)
}

// leadingTo returns the tokens at which d may pick the arm, or none if that may
// be any.
func (d *Decision) leadingTo(arm int) (kinds syntax.KindSet) {
	for _, c := range d.Cases {
		if d.Default != arm && c.reaches(arm) {
			kinds = kinds.Union(c.Kinds)
		}
	}
	return kinds
}

// visit calls f for d and each decision below it, with how far ahead it looks.
func (d *Decision) visit(ahead int, f func(*Decision, int)) {
	f(d, ahead)
	for _, c := range d.Cases {
		if c.Next != nil {
			c.Next.visit(ahead+1, f)
		}
	}
}
