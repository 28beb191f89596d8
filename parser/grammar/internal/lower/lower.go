package lower

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// budget bounds the work of lowering one grammar, in steps of simulation.
const budget = 10_000_000

// A lowerer holds what is known of a grammar while its Program is built.
type lowerer struct {
	*model.Grammar
	model.Mistakes

	program   Program
	funcs     map[*model.Rule]*Func
	tables    map[*model.Rule]*Table
	limits    map[limit]*Table
	facts     map[*model.Rule]*facts
	firsts    map[*model.Expr]syntax.KindSet
	paths     map[path]*path
	reachable []*model.Rule
	origins   map[*model.Expr]*model.Expr // the alternative that factor made each of
	samples   map[syntax.Kind]string
	anywhere  map[*model.Expr]*model.Expr // see unplaced
	continued []*path                     // what follows the tokens that have Continues
	lineEnds  map[*model.Expr]*path       // see endOfLine
	tied      []question                  // those that a tie-break has settled

	positioned, implied syntax.KindSet // the tokens of parts with a Position, and of those that are Implied

	closers    syntax.KindSet // the closing brackets, and the end of the file
	splittable syntax.KindSet // the tokens that some part takes only the start of

	fuel, spare int // what is left of the budget for work that is needed, and for other work
}

// Lower returns the parser of a grammar, or else the mistakes that stand in its
// way. Examples in those are spelled with the given samples of tokens.
func Lower(g *model.Grammar, samples map[syntax.Kind]string) (*Program, model.Mistakes) {
	l := &lowerer{
		Grammar: g, samples: samples, fuel: budget, spare: budget,
		lineEnds: map[*model.Expr]*path{},
		anywhere: map[*model.Expr]*model.Expr{},
		funcs:    map[*model.Rule]*Func{},
		tables:   map[*model.Rule]*Table{},
		limits:   map[limit]*Table{},
		facts:    map[*model.Rule]*facts{},
		firsts:   map[*model.Expr]syntax.KindSet{},
		origins:  map[*model.Expr]*model.Expr{},
		paths:    map[path]*path{},
	}
	// Each stage rests on those before it.
	for _, stage := range [][]func(){
		{l.findBodies, l.measure, l.findLeftRecursion, l.checkSizes},
		{l.findPositions, l.findUses, l.findFollows, l.lowerRules},
	} {
		for _, pass := range stage {
			pass()
		}
		if len(l.Mistakes) > 0 {
			return nil, l.Mistakes
		}
	}
	l.program.Rereads, l.program.Doubts = l.program.Rereads || g.Rereads, l.doubts
	l.fillLimits()
	l.program.boundRecursion(g.Description)
	return &l.program, nil
}

func (l *lowerer) lowerRules() {
	if list := l.rootList(); list == nil && l.ByLines {
		l.Addf(l.Root().Span, "in a language that goes by lines, the first rule must end in a list")
	} else if list != nil && !l.ByLines {
		l.program.Anchors = l.first(list.Items[0])
	}
	l.funcOf(l.Root())
	for _, rule := range l.fragments() {
		l.program.Fragments = append(l.program.Fragments, l.funcOf(rule))
	}
	for i := 0; i < len(l.program.Funcs) && l.fuel > 0; i++ {
		if f := l.program.Funcs[i]; f.Part == "" {
			f.Body = l.rule(f.Rule)
			if l.fuel <= 0 {
				l.Addf(f.Rule.Span, "the grammar takes too long to analyze, at rule %s: let fewer alternatives start alike", f.Rule.Name)
			}
		}
	}
	root := l.funcOf(l.Root())
	root.Body = append(root.Body, l.skipRest()...)
	if l.fuel <= 0 && len(l.Mistakes) == 0 {
		l.Addf(l.Span, "the grammar takes too long to analyze")
	}
	const most = 4000 // a language can number a few more
	if len(l.program.Lists) > most {
		l.Addf(l.Span, "the grammar has more than the limit of %d lists", most)
	}
	slices.SortStableFunc(l.program.Funcs, func(a, b *Func) int { return cmp.Compare(a.Rule.Span.Start, b.Rule.Span.Start) })
}

// funcOf returns the function of a rule, which lowerRules fills in its turn.
func (l *lowerer) funcOf(rule *model.Rule) *Func {
	if l.funcs[rule] == nil {
		l.funcs[rule] = &Func{Rule: rule}
		l.program.Funcs = append(l.program.Funcs, l.funcs[rule])
	}
	return l.funcs[rule]
}

// funcFor returns a function that runs the steps, for a part of a rule.
func (l *lowerer) funcFor(rule *model.Rule, part string, steps []Step) *Func {
	if len(steps) == 1 && steps[0].Op == Call {
		return steps[0].Func
	}
	f := &Func{Rule: rule, Part: part, Body: steps}
	l.program.Funcs = append(l.program.Funcs, f)
	return f
}

// A context is where an expression stands.
type context struct {
	rule   *model.Rule
	before []*model.Expr  // what the rule has parsed by then
	after  *path          // what may follow
	rest   []*model.Expr  // the parts of the rule that after starts with
	known  syntax.KindSet // the current token is one of these; empty if it may be any
}

// sureOf reports whether the current token is known to be in the set.
func (c context) sureOf(kinds syntax.KindSet) bool {
	return !isEmpty(c.known) && within(c.known, kinds)
}

func (l *lowerer) rule(rule *model.Rule) []Step {
	c := context{rule: rule, after: l.end(rule)}
	var steps []Step
	switch f := l.facts[rule]; {
	case f.narrows != nil:
		return l.expr(f.body, c)
	case rule.Operators != nil:
		steps = []Step{{Op: Expression, Table: l.table(rule)}}
	case rule.Shape == model.Union && rule.Parse == "":
		steps = flagged(rule.Body.Flags, l.union(rule.Body.Items, c))
	default:
		steps = l.body(rule, rule.Body, c)
	}
	steps = flagged(rule.Flags, steps)
	if rule.Shape == model.Node && rule != l.Root() {
		return append(steps, l.finish(rule, false)...)
	}
	return append(steps, checked(rule)...)
}

// body returns the steps for the parts of a rule, which may be a call of its Go function.
func (l *lowerer) body(rule *model.Rule, parts *model.Expr, c context) []Step {
	if rule.Parse == "" {
		return l.expr(parts, c)
	}
	step := Step{Op: ByHand, Text: rule.Parse}
	parts.Walk(func(e *model.Expr) {
		if e.Op == model.Call && !slices.Contains(step.Funcs, l.funcOf(e.Rule)) {
			step.Funcs = append(step.Funcs, l.funcOf(e.Rule))
		}
	})
	return []Step{step}
}

func flagged(change model.FlagChange, steps []Step) []Step {
	if change == (model.FlagChange{}) {
		return steps
	}
	for _, c := range change.Unless {
		if c.Back > 0 {
			flags := model.FlagChange{Set: c.Set, Clear: c.Clear}
			steps = slices.Insert(steps, 0, Step{Op: IfFilled, Back: c.Back, Flags: flags})
		}
	}
	return []Step{{Op: Flagged, Flags: change, Arms: [][]Step{steps}}}
}

func (l *lowerer) finish(rule *model.Rule, isInner bool) (steps []Step) {
	complete := Step{Op: Complete, Kind: rule.Kind, IsInner: isInner, Back: len(rule.Parts)}
	if rule.Flag != 0 {
		forbid := complete
		forbid.Op, forbid.Flags.Set, forbid.Text = Forbid, rule.Flag, l.Forbidden(rule.Label, rule.Flag)
		steps = []Step{forbid}
	}
	return append(append(steps, complete), checked(rule)...)
}

func checked(rule *model.Rule) []Step {
	if rule.Check == "" {
		return nil
	}
	return []Step{{Op: Check, Text: rule.Check}}
}

// expr returns steps that fill the slots of e, whatever the input.
func (l *lowerer) expr(e *model.Expr, c context) (steps []Step) {
	if l.fuel--; l.fuel <= 0 {
		return nil
	}
	switch e.Op {
	case model.Take:
		steps = append(l.skipToTerminator(e, c), l.take(e, c))
	case model.Call:
		steps = l.call(e, c)
	case model.Sequence:
		steps = l.sequence(e, c)
	case model.OneOf, model.Choice:
		steps = l.choice(e, c)
	case model.Optional:
		steps = l.optional(e, c)
	case model.Repeat:
		steps = []Step{{Op: Loop, List: l.list(e, c)}}
	case model.More:
		steps = []Step{{Op: MoreList, List: l.list(e.Items[0], c), IsInner: e.IsInner, Back: 1}}
	case model.Finish:
		steps = l.finish(e.Rule, e.IsInner)
	case model.Fork:
		steps = l.fork(e, c)
	case model.Checked:
		steps = checked(e.Rule)
	case model.Narrow:
		steps = []Step{{Op: Require, Text: e.Rule.Label, Nodes: kindsOf(e.Rule)}}
	}
	steps = slices.Concat(l.checkFeature(e), l.checkPosition(e), flagged(e.Flags, steps))
	if e.Continues {
		steps = append(steps, Step{Op: ExpectSameLine})
	}
	if e.Commits {
		steps = append(steps, Step{Op: Commit})
	}
	return steps
}

// kindsOf returns the kinds that a rule may leave in the tree.
func kindsOf(rule *model.Rule) []syntax.Kind {
	if rule.Shape != model.Union {
		return []syntax.Kind{rule.Kind}
	}
	return model.Map(rule.Members(), func(s *model.Symbol) syntax.Kind { return s.Kind })
}

// skipToTerminator returns steps that skip the rest of a line which should end
// at e. Otherwise that rest would be read as lines of its own.
func (l *lowerer) skipToTerminator(e *model.Expr, c context) []Step {
	if !e.Token.IsTerminator() || c.sureOf(e.Accepts) {
		return nil
	}
	return either(e.Accepts, nil, []Step{{Op: SkipToPart, Kinds: e.Accepts, Text: l.what(e)}})
}

func (l *lowerer) take(e *model.Expr, c context) Step {
	kind, isName := e.Token.Kind, len(l.Reserved) > 0 && !e.AnyWord
	switch {
	case e.Reading.Kind != syntax.None:
		return Step{Op: Reread, Kind: kind, Reading: &e.Reading}
	case e.Implied && !c.sureOf(e.Accepts):
		return Step{Op: ExpectOrLineEnd, Kind: kind}
	case l.Offside && e.Token.Role.Has(syntax.Open):
		return Step{Op: Open, Kind: kind}
	case l.ByLines && e.Token.Role.Has(syntax.Close):
		return Step{Op: Close, Kind: kind}
	case c.sureOf(syntax.SetOf(kind)):
		return Step{Op: Bump, Kind: kind}
	case c.sureOf(e.Accepts):
		return Step{Op: BumpAs, Kind: kind, IsName: isName}
	case e.Accepts == syntax.SetOf(kind):
		return Step{Op: Expect, Kind: kind}
	default:
		return Step{Op: ExpectAs, Kind: kind, Kinds: e.Accepts, IsName: isName}
	}
}

// call leaves a node's slot empty unless the node can start, so that no node is
// made of nothing. One that starts with a bracket is parsed even without it,
// since all the rest of it is likely there.
func (l *lowerer) call(e *model.Expr, c context) []Step {
	if e.From != 0 {
		return l.expression(limit{e.Rule, e.From, true})
	}
	steps := []Step{{Op: Call, Func: l.funcOf(e.Rule)}}
	head := e.Rule.Body.Parts()[0]
	if e.Rule.Shape != model.Node || l.nullable(e) || c.sureOf(l.first(e)) ||
		head.Op == model.Take && (head.Token.Role.Has(syntax.Open) || head.Implied) {
		return steps
	}
	return either(l.first(e), steps, missing(e.Rule.Label, 1))
}

// either returns steps that run then at one of the tokens, and else otherwise.
func either(kinds syntax.KindSet, then, otherwise []Step) []Step {
	return []Step{{Op: Switch, Decision: &Decision{Cases: []Case{{Kinds: kinds}}, Default: 1}, Arms: [][]Step{then, otherwise}}}
}

func missing(what string, slots int) []Step {
	return append([]Step{{Op: Expected, Text: what}}, absent(slots)...)
}

func absent(slots int) []Step { return slices.Repeat([]Step{{Op: Absent}}, slots) }

func (l *lowerer) sequence(e *model.Expr, c context) (steps []Step) {
	if e.Required {
		steps = l.require(e, c)
	}
	afters := l.afters(e.Items, c.after)
	c.before = slices.Clone(c.before)
	outerRest := c.rest
	tail := len(e.Items) // from here on, all is optional
	for tail > 1 && l.nullable(e.Items[tail-1]) {
		tail--
	}
	for i, item := range e.Items {
		if i == tail && slices.ContainsFunc(e.Items[i:], l.isBracketed) || i > tail && l.isBracketed(item) {
			steps = append(steps, l.skipStray(sequenceOf(e.Span, e.Items[i:]), afters[i-1])...)
		}
		c.after, c.rest = afters[i], append(slices.Clip(e.Items[i+1:]), outerRest...)
		var part []Step
		if i+1 < len(e.Items) {
			part = l.limited(item, e.Items[i+1])
		}
		if part == nil {
			part = l.expr(item, c)
		}
		steps = append(steps, part...)
		c.before, c.known = append(c.before, item), syntax.KindSet{}
	}
	return steps
}

// require returns steps that report a sequence of optional parts if none of them
// is going to be there.
func (l *lowerer) require(e *model.Expr, c context) []Step {
	some := way{path: l.then(e, c.after)}
	for _, item := range l.leading(e) {
		if item.Greedy {
			some.Greedy, some.claims = true, some.claims.Union(l.first(item))
		}
	}
	d, _ := l.decide(question{ways: []way{some, {path: c.after}}, otherwise: 1, biased: true})
	return []Step{{Op: Switch, Decision: d, Arms: [][]Step{nil, missing(l.what(e), 0)}}}
}

// isBracketed reports whether e starts with an opening bracket, if with anything.
func (l *lowerer) isBracketed(e *model.Expr) bool {
	return !isEmpty(l.first(e)) && within(l.first(e), l.withRole(syntax.Open))
}

func (l *lowerer) withRole(role syntax.Role) (kinds syntax.KindSet) {
	for _, token := range l.Tokens {
		if token.Role.Has(role) {
			kinds = kinds.With(token.Kind)
		}
	}
	return kinds
}

// skipStray returns steps that skip from a token which nothing can use to the
// optional rest of a node, if that is near. Otherwise the node would end there, and
// lose a body of any size.
func (l *lowerer) skipStray(rest *model.Expr, ahead *path) []Step {
	if l.mayEndLine(runner{paths: []*path{ahead}}) || !isEmpty(l.placed([]*path{l.then(rest, nil)})) {
		return nil // any token may follow, on the next line
	}
	stray := syntax.SetOf(syntax.Unknown)
	for _, token := range l.Tokens {
		if !token.Trivia && !token.Role.Has(syntax.Open|syntax.Close) {
			stray = stray.With(token.Kind)
		}
	}
	return either(model.Minus(stray, l.follow(ahead)), []Step{{Op: SkipToPart, Kinds: l.first(rest), Text: l.what(rest)}}, nil)
}

func (l *lowerer) optional(e *model.Expr, c context) []Step {
	item := e.Items[0]
	if l.nullable(item) {
		l.Addf(e.Span, `%s may be empty already, so it needs no "?"`, item)
		return nil
	}
	d, clash := l.decideOption(l.wayOf(item, e, c.after), syntax.KindSet{}, 1, c)
	if clash != nil {
		l.Addf(e.Span, "cannot decide whether %s is there on input %s: %s", item, l.example(c, clash), advice)
		return nil
	}
	c.known = d.leadingTo(0)
	steps := l.expr(item, c)
	if len(steps) == 1 && steps[0].Op == Bump && steps[0].Kind != syntax.None && d.IsSimple() {
		return []Step{{Op: Eat, Kind: steps[0].Kind}}
	}
	return []Step{{Op: Switch, Decision: d, Arms: l.withAttempts(d, [][]Step{steps, absent(e.Width)}, c, true)}}
}

const advice = "mark it @try to take it where it parses, or @prefer to take it anyway"

// decideOption returns the decision between a way, which is arm 0, and what follows it.
func (l *lowerer) decideOption(w way, only syntax.KindSet, otherwise int, c context) (*Decision, *conflict) {
	q := question{context: c, ways: []way{w, {path: c.after}}, only: only, otherwise: otherwise, isOption: true}
	d, clash := l.decide(q)
	if clash != nil && w.flag != 0 {
		q.byFlags = true
		d, clash = l.decide(q)
	}
	l.probeRest(d, c)
	return d, clash
}

// fragments returns the rules that a pattern may be. By default those are the
// elements of lists and the unions that are in no other, shortest first, and of
// equally short ones the furthest from the root.
func (l *lowerer) fragments() []*model.Rule {
	if l.Fragments != nil {
		return l.Fragments
	}
	element, member := map[*model.Rule]bool{}, map[*model.Rule]bool{}
	for _, rule := range l.reachable {
		rule.Body.Walk(func(e *model.Expr) {
			if e.Op == model.Repeat {
				element[e.Items[0].Rule] = true
			}
			member[e.Rule] = member[e.Rule] || rule.Shape == model.Union
		})
	}
	var rules []*model.Rule
	length := map[*model.Rule]int{}
	for _, rule := range slices.Backward(l.reachable) {
		if l.facts[rule].narrows == nil && (element[rule] || rule.Shape == model.Union && !member[rule]) {
			rules, length[rule] = append(rules, rule), len(l.shortest(l.facts[rule].body, nil))
		}
	}
	slices.SortStableFunc(rules, func(a, b *model.Rule) int { return cmp.Compare(length[a], length[b]) })
	return rules
}
