package lower

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// lookahead is how many tokens a decision may read.
const lookahead = 4

// noArm is the arm for input that fits none.
const noArm = -1

// A question asks which of several ways the input takes.
type question struct {
	context
	ways      []way
	otherwise int            // the answer at a token that starts none of them
	only      syntax.KindSet // if not empty, the tokens at which it is asked

	// Input may start like several ways and go on like none. By default the
	// answer is then the way that allows the most.
	mayFail bool // it is noArm, unless only two ways were left
	biased  bool // it is the first way, as it is wherever the input fits that

	isOption bool // the second way is what follows the first
	isHasty  bool // a preferred way wins with no look further
	byFlags  bool // a way that @without may forbid wins a tie where it is allowed

	ties  []tie
	known map[string]Outcome // by the key of the survivors
}

// A way is a possible answer.
type way struct {
	path *path
	span syntax.Span
	model.TieBreak
	claims syntax.KindSet // the first tokens at which it is preferred
	flag   uint16         // that of the node which it makes
}

// wayOf returns the way through e, with the tie-break of the part that decides on it.
func (l *lowerer) wayOf(e, decider *model.Expr, after *path) way {
	w := way{path: l.then(e, after), span: e.Span, flag: flagOf(e)}
	if decider != e || e.Op != model.Optional && e.Op != model.Repeat {
		w.TieBreak = decider.TieBreak
	}
	if w.Prefer || w.Greedy {
		w.claims = l.first(e)
	}
	return w
}

// flagOf returns the flag that forbids a node which an alternative makes, or 0.
func flagOf(e *model.Expr) (flag uint16) {
	flag = e.Feature
	for _, part := range e.Parts() {
		if part == head(e) {
			flag |= part.Feature
		}
		if part.Op == model.Finish || part.Op == model.Call && part == head(e) {
			flag |= part.Rule.Flag
		}
	}
	return flag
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
//
// Where an attribute would settle a tie anyway, looking further is paid for from a budget
// of its own, and is cut short where it costs too much.
func (l *lowerer) decide(q question) (d *Decision, clash *conflict) {
	if slices.ContainsFunc(q.ways, func(w way) bool { return w.Prefer }) {
		if l.spare > 0 && l.affords(allowances[0], func() { d, clash = l.answer(q) }) {
			return d, clash
		}
		q.isHasty = true
	}
	return l.answer(q)
}

func (l *lowerer) answer(q question) (*Decision, *conflict) {
	q.known = map[string]Outcome{}
	runners := make([]runner, len(q.ways))
	for i, w := range q.ways {
		runners[i] = runner{way: i, paths: []*path{w.path}}
	}
	favourite := noArm
	if q.biased {
		favourite = 0
	}
	d, clash := l.explore(&q, runners, nil, favourite)
	if clash == nil && l.fuel > 0 && q.ties != nil {
		l.tied = append(l.tied, q)
	}
	return d, clash
}

// allowances holds what it may cost to look past a tie that can be settled, by its length.
var allowances = [lookahead]int{400_000, 400_000, 40_000, 10_000}

// affords runs work that is not needed, and reports whether it ended within an allowance.
func (l *lowerer) affords(allowance int, work func()) bool {
	saved := l.fuel
	l.fuel = allowance
	work()
	ended := l.fuel > 0
	l.fuel, l.spare = saved, l.spare-(allowance-l.fuel)
	return ended
}

// explore returns the decision for what follows input. The favourite, if there
// is one, wins where nothing else decides.
func (l *lowerer) explore(q *question, runners []runner, input []syntax.Kind, favourite int) (*Decision, *conflict) {
	var (
		d           = &Decision{Default: q.otherwise}
		all, shared syntax.KindSet
		sets        = make([]syntax.KindSet, len(runners))
	)
	for i, r := range runners {
		sets[i] = l.next(r.paths...)
		all, shared = all.Union(sets[i]), shared.Union(common(all, sets[i])).Union(l.placed(r.paths))
	}
	if len(input) > 0 {
		d.Default, d.expected = q.fallback(runners, sets, favourite), all
	}
	if len(input) > 0 || d.Default == len(q.ways) {
		for _, r := range slices.Backward(runners) { // any token may start the next line
			if l.mayEndLine(r) {
				d.Default = r.way
				if r.way == favourite {
					break
				}
			}
		}
	}
	if len(input) == 0 && !isEmpty(q.only) {
		all = common(all, q.only)
	}
	if len(input) == 0 {
		all = l.claim(q, d, all)
	}
	open := common(shared, all)
	for i, r := range runners {
		d.add(Case{common(model.Minus(sets[i], shared), all), Outcome{Arm: r.way}})
		runners[i].moves = l.moves(r.paths, nil, open)
	}
	for _, kinds := range l.classes(runners, open) {
		if l.fuel <= 0 {
			break // the decision is of no use, and its caller will say so
		}
		o, clash := l.byPosition(q, runners, append(slices.Clip(input), lowest(kinds)), favourite, d.Default)
		if clash != nil {
			return nil, clash
		}
		d.add(Case{kinds, o})
	}
	return d, nil
}

// claim adds the cases for the ways that win with no look further, and returns the tokens that are left.
func (l *lowerer) claim(q *question, d *Decision, kinds syntax.KindSet) syntax.KindSet {
	if slices.ContainsFunc(q.ways, func(w way) bool { return w.Try || w.When != "" }) {
		return kinds
	}
	open := model.Minus(kinds, l.positioned)
	for i, w := range q.ways {
		if claimed := common(w.claims, open); w.flag == 0 && (w.Greedy || q.isHasty) {
			d.add(Case{claimed, Outcome{Arm: i}})
			kinds = model.Minus(kinds, claimed)
		}
		open = model.Minus(open, w.claims)
	}
	return kinds
}

// byPosition returns the outcome for the last token of input, wherever on its line it stands.
func (l *lowerer) byPosition(
	q *question, runners []runner, input []syntax.Kind, favourite, otherwise int,
) (Outcome, *conflict) {
	var (
		outcome Outcome
		isSet   bool
	)
	for position := model.Anywhere; position <= model.Touching; position++ {
		s := advance(runners, input[len(input)-1], position)
		if s.runners == nil && q.isOption && len(input) == 1 {
			otherwise = 1
		}
		if s.runners == nil && otherwise != noArm && otherwise < len(q.ways) {
			outcome, isSet = Outcome{Arm: otherwise}, true
		}
		if !s.isNew {
			continue
		}
		o, clash := l.follows(q, s, input, favourite)
		switch {
		case clash != nil:
			return o, clash
		case isSet && !o.equals(outcome):
			outcome = tested(Test{Position: position}, o, outcome)
		default: // a part that stands in the wrong place says so itself
			outcome, isSet = o, true
		}
	}
	return outcome, nil
}

// survivors are the runners that can take a token.
type survivors struct {
	runners []runner
	exact   []int         // the ways that take it as itself, and not as a name or in part
	isBlind bool          // some way has it read again, so the tokens after it are not known
	isNew   bool          // some way takes it only in this position or a closer one
	rereads []syntax.Kind // for each runner, the one token that it has read in another mode, or None
	isAll   bool          // no way would take it in a closer position
}

func advance(runners []runner, kind syntax.Kind, position model.Position) survivors {
	s := survivors{isAll: true}
	for _, r := range runners {
		next, reread := runner{way: r.way}, syntax.None
		for i := range r.moves {
			m := &r.moves[i]
			if !m.accepts.Has(kind) {
				continue
			}
			if m.position > position {
				s.isAll = false
				continue
			}
			if m.take.Reading.Mode != "" && (next.paths == nil || reread == m.take.Token.Kind) {
				reread = m.take.Token.Kind
			} else {
				reread = syntax.None
			}
			next.paths = append(next.paths, m.next...)
			s.isNew, s.isBlind = s.isNew || m.position == position, s.isBlind || m.take.HidesWhatFollows(kind)
			if m.take.Token.Kind == kind && !slices.Contains(s.exact, r.way) {
				s.exact = append(s.exact, r.way)
			}
		}
		if next.paths != nil {
			s.runners, s.rereads = append(s.runners, next), append(s.rereads, reread)
		}
	}
	return s
}

// allReach reports whether an outcome leaves each way its chance.
func (s survivors) allReach(o Outcome) bool {
	return !slices.ContainsFunc(s.runners, func(r runner) bool { return !o.reaches(r.way) })
}

// differInReading reports whether reading the token again tells the runners apart.
func (s survivors) differInReading() bool {
	kinds := slices.Compact(slices.Sorted(slices.Values(s.rereads)))
	return len(kinds) == len(s.runners) && kinds[0] != syntax.None
}

// follows returns the outcome for the ways that have taken all of input.
func (l *lowerer) follows(q *question, s survivors, input []syntax.Kind, favourite int) (Outcome, *conflict) {
	if len(s.runners) == 1 {
		return Outcome{Arm: s.runners[0].way}, nil
	}
	favourite = q.favouriteAmong(s, input[0], favourite)
	key := q.keyOf(s, input, favourite)
	if o, ok := q.known[key]; ok {
		return o, nil
	}
	o, clash := l.untie(q, s, input, favourite)
	if clash == nil && l.fuel > 0 {
		q.known[key] = o
	}
	return o, clash
}

// keyOf returns all that the outcome for several ways depends on. Many inputs have the same, as
// each contextual keyword that passes for a name does.
func (q *question) keyOf(s survivors, input []syntax.Kind, favourite int) string {
	key := fmt.Append(nil, len(input), input[len(input)-1] == syntax.EOF, favourite, s.isBlind, s.isAll, s.rereads)
	for _, w := range q.ways {
		key = strconv.AppendBool(key, w.claims.Has(input[0]))
	}
	for _, r := range s.runners {
		key = binary.AppendUvarint(append(key, 0), uint64(r.way)+1)
		for _, p := range r.paths {
			key = binary.AppendUvarint(key, p.number()+1)
		}
	}
	return string(key)
}

// untie settles a tie, or looks at the next token.
func (l *lowerer) untie(q *question, s survivors, input []syntax.Kind, favourite int) (Outcome, *conflict) {
	isPreferred := favourite != noArm && q.ways[favourite].claims.Has(input[0])
	isLast := len(input) == lookahead || input[len(input)-1] == syntax.EOF || s.isBlind ||
		isPreferred && q.ways[favourite].Greedy
	ties := q.ties
	settled, clash := q.settle(s, input, favourite, isLast)
	if isLast || clash == nil && isPreferred && covers(s.runners, favourite) ||
		clash == nil && s.allReach(settled) && l.isWide(s, input) {
		return settled, clash
	}
	var next *Decision
	explore, ifSettled := func() { next, clash = l.explore(q, s.runners, input, favourite) }, q.ties
	q.ties = slices.Clip(ties)
	if clash != nil || q.biased {
		explore()
	} else if l.spare <= 0 || !l.affords(allowances[len(input)], explore) {
		q.ties = ifSettled
		return settled, nil
	}
	if clash == nil && len(next.Cases) == 0 && next.Default != noArm {
		return Outcome{Arm: next.Default}, nil
	}
	return Outcome{Next: next}, clash
}

// isWide reports whether so many tokens may continue a tie that more lookahead would make much
// code, and spare few attempts.
func (l *lowerer) isWide(s survivors, input []syntax.Kind) bool {
	const many = 24
	var all, shared syntax.KindSet
	for _, r := range s.runners {
		next := l.follow(r.paths...)
		all, shared = all.Union(next), shared.Union(common(all, next))
	}
	return len(input) > 1 && len(slices.Collect(shared.All())) > many
}

// favouriteAmong returns the first way that is preferred or, with none, the one that was
// first to take a token as a keyword which the others took as a name.
func (q *question) favouriteAmong(s survivors, first syntax.Kind, favourite int) int {
	if slices.ContainsFunc(s.runners, func(r runner) bool { return r.way == favourite }) {
		return favourite
	}
	for _, r := range s.runners {
		if q.ways[r.way].claims.Has(first) {
			return r.way
		}
	}
	if len(s.exact) == 1 {
		return s.exact[0]
	}
	return noArm
}

// covers reports whether a way can go wherever the others can.
func covers(runners []runner, way int) bool {
	own := runners[slices.IndexFunc(runners, func(r runner) bool { return r.way == way })].paths
	return !slices.ContainsFunc(runners, func(r runner) bool {
		return slices.ContainsFunc(r.paths, func(p *path) bool { return !slices.Contains(own, p) })
	})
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
				count++
				if r.moves[i].accepts.Has(kind) {
					key = binary.AppendUvarint(key, count)
				}
				if r.moves[i].take.Token.Kind == kind {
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
