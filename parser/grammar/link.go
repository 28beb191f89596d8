package grammar

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/lower"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A linker turns a program into closures, as package gen turns it into source.
// Functions, lists and tables lead to each other, so each has its place before
// any is filled.
type linker struct {
	bodies map[*lower.Func]*block
	lists  map[*lower.List]*parser.List
	tables map[*lower.Table]*parser.Operators
	rules  map[*lower.Func]*parser.Rule
	funcs  Funcs

	// onlyKinds is for a parser of tokens that have no text, in which nothing is a mistake
	// but their order.
	onlyKinds bool
}

// An action runs one step, in a function that started at the marker.
type action func(*parser.Parser, parser.Marker)

type block []action

func (b block) run(p *parser.Parser, m parser.Marker) {
	for _, act := range b {
		act(p, m)
	}
}

func (b *block) call(p *parser.Parser) { b.run(p, p.Start()) }

// link returns the part of a Config that a program is.
func link(program *lower.Program, funcs Funcs, onlyKinds bool) (config parser.Config) {
	l := linker{
		bodies: map[*lower.Func]*block{}, lists: map[*lower.List]*parser.List{},
		tables: map[*lower.Table]*parser.Operators{}, rules: map[*lower.Func]*parser.Rule{},
		funcs: funcs, onlyKinds: onlyKinds,
	}
	for _, f := range program.Funcs {
		l.bodies[f] = new(block)
		l.rules[f] = &parser.Rule{Parse: l.bodies[f].call}
	}
	for _, list := range program.Lists {
		l.lists[list] = l.list(list)
	}
	for _, table := range program.Tables {
		l.tables[table] = l.table(table)
	}
	for _, f := range program.Funcs {
		*l.bodies[f] = l.block(f.Body)
	}
	config.Parse, config.Rereads = l.bodies[program.Funcs[0]].call, program.Rereads
	config.Statements = l.lists[program.Statements]
	for _, f := range program.Fragments {
		config.Fragments = append(config.Fragments, parser.Fragment{Name: model.Uncapitalize(f.Rule.Name), Parse: l.bodies[f].call})
	}
	if anchors := program.Anchors; anchors != (syntax.KindSet{}) {
		config.Anchor = func(p *parser.Parser) bool { return p.AtAny(&anchors) && p.Token().Indent() == 0 }
	}
	return config
}

func (l linker) list(list *lower.List) *parser.List {
	linked := &parser.List{
		Kind: list.Kind, Element: l.bodies[list.Element].call, What: list.What,
		First: list.First, End: list.End, Required: list.Required, OtherSeparators: list.OtherSeparators,
		Indented: list.Indented, Sparse: list.Sparse,
	}
	if list.Last != nil {
		last := l.chooser(list.Last)
		linked.Last = func(p *parser.Parser) bool { return last.choose(p) == 1 }
	}
	if list.Stop != nil {
		stop, unindented := l.chooser(list.Stop), list.Unindented
		linked.Stop = func(p *parser.Parser) bool { return stop.choose(p) == 1 && (!unindented || p.Token().Indent() == 0) }
	}
	return linked
}

func (l linker) table(table *lower.Table) *parser.Operators {
	operators := make([]parser.Operator, len(table.Operators))
	for i, op := range table.Operators {
		operators[i] = op.Operator
		operators[i].Check = l.funcs.CheckNode[op.Check]
		if op.Func != nil {
			operators[i].Parse = l.bodies[op.Func].call
		}
		if op.When != nil {
			when := l.chooser(op.When)
			operators[i].When = func(p *parser.Parser) bool { return when.choose(p) == 0 }
		}
		if l.onlyKinds && op.Fixity == parser.NonAssociative {
			operators[i].Fixity = parser.Left
		}
		operators[i].Strict = op.Strict && !l.onlyKinds
	}
	return parser.NewOperators(l.bodies[table.Operand].call, operators...)
}

func (l linker) block(steps []lower.Step) (b block) {
	for i := range steps {
		switch s := &steps[i]; {
		case s.Op == lower.Commit:
		case l.onlyKinds && (s.Op == lower.Forbid || s.Op == lower.Require || s.Op == lower.Check):
		case s.IsInner:
			b = append(b, l.inner(*s))
		case l.onlyKinds && s.Op == lower.Reread:
			b = append(b, l.action(&lower.Step{Op: lower.ExpectAs, Kind: s.Kind, Kinds: s.Reading.Instead}))
		case s.Enter:
			b = append(b, enter, l.action(s), leave)
		default:
			b = append(b, l.action(s))
		}
	}
	return b
}

// inner returns the action of a step whose node starts some slots back.
func (l linker) inner(s lower.Step) action {
	s.IsInner = false
	b := l.block([]lower.Step{s})
	return func(p *parser.Parser, _ parser.Marker) { b.run(p, p.Back(s.Back)) }
}

func enter(p *parser.Parser, _ parser.Marker) { p.Enter() }
func leave(p *parser.Parser, _ parser.Marker) { p.Leave() }

func (l linker) action(s *lower.Step) action {
	kind, kinds, text, flags := s.Kind, new(s.Kinds), s.Text, s.Flags
	body, list, table := l.bodies[s.Func], l.lists[s.List], l.tables[s.Table]
	bumpAs := (*parser.Parser).BumpAs
	if s.IsName {
		bumpAs = (*parser.Parser).BumpName
	}
	var arms []block
	for _, arm := range s.Arms {
		arms = append(arms, l.block(arm))
	}
	switch s.Op {
	case lower.Bump:
		return func(p *parser.Parser, _ parser.Marker) { p.Bump() }
	case lower.BumpAs:
		return func(p *parser.Parser, _ parser.Marker) { bumpAs(p, kind) }
	case lower.Open:
		return func(p *parser.Parser, _ parser.Marker) { p.Open(kind) }
	case lower.Close:
		return func(p *parser.Parser, _ parser.Marker) { p.Close(kind) }
	case lower.ExpectSameLine:
		return func(p *parser.Parser, _ parser.Marker) { p.ExpectSameLine() }
	case lower.ExpectLineStart:
		return func(p *parser.Parser, _ parser.Marker) { p.ExpectLineStart() }
	case lower.TryStart:
		rule := l.rules[s.Func]
		return func(p *parser.Parser, m parser.Marker) {
			if p.TryStart(rule) {
				arms[0].run(p, m)
			} else {
				arms[1].run(p, m)
			}
		}
	case lower.IfFilled:
		back := s.Back
		return func(p *parser.Parser, _ parser.Marker) {
			if p.Since(p.Back(back)) != nil {
				p.SetFlags(p.Flags()&^flags.Clear | flags.Set)
			}
		}
	case lower.Eat:
		return func(p *parser.Parser, _ parser.Marker) { p.Eat(kind) }
	case lower.Expect:
		return func(p *parser.Parser, _ parser.Marker) { p.Expect(kind) }
	case lower.ExpectAs:
		return func(p *parser.Parser, _ parser.Marker) {
			if p.AtAny(kinds) {
				bumpAs(p, kind)
			} else {
				p.Expect(kind)
			}
		}
	case lower.ExpectOrLineEnd:
		return func(p *parser.Parser, _ parser.Marker) { p.ExpectOrLineEnd(kind) }
	case lower.Reread:
		reading := new(*s.Reading)
		return func(p *parser.Parser, _ parser.Marker) { p.Reread(reading) }
	case lower.Error:
		return func(p *parser.Parser, _ parser.Marker) { p.Error(text) }
	case lower.MoreList:
		return func(p *parser.Parser, m parser.Marker) { p.MoreList(m, list) }
	case lower.Require:
		nodes := s.Nodes
		return func(p *parser.Parser, _ parser.Marker) { p.Require(text, nodes...) }
	case lower.Check:
		check := l.funcs.CheckNode[text]
		return func(p *parser.Parser, _ parser.Marker) { p.Check(check) }
	case lower.ByHand:
		return l.byHand(s)
	case lower.Choose:
		rules := model.Map(s.Funcs, func(f *lower.Func) *parser.Rule { return l.rules[f] })
		if s.Kinds == (syntax.KindSet{}) {
			kinds = nil
		}
		return func(p *parser.Parser, m parser.Marker) { arms[p.Choose(kinds, rules...)].run(p, m) }
	case lower.Absent:
		return func(p *parser.Parser, _ parser.Marker) { p.Absent() }
	case lower.Expected:
		return func(p *parser.Parser, _ parser.Marker) { p.Expected(text) }
	case lower.SkipToken:
		return func(p *parser.Parser, _ parser.Marker) { p.SkipToken() }
	case lower.SkipRest:
		return func(p *parser.Parser, _ parser.Marker) { p.SkipRest(list) }
	case lower.SkipToPart:
		return func(p *parser.Parser, _ parser.Marker) { p.SkipToPart(kinds, text) }
	case lower.Complete:
		return func(p *parser.Parser, m parser.Marker) { p.Complete(m, kind) }
	case lower.Call:
		return func(p *parser.Parser, _ parser.Marker) { body.call(p) }
	case lower.Loop:
		return func(p *parser.Parser, _ parser.Marker) { p.List(list) }
	case lower.Expression:
		return func(p *parser.Parser, _ parser.Marker) { p.Expression(table) }
	case lower.Guarded:
		call := body.call
		return func(p *parser.Parser, _ parser.Marker) { p.Guarded(kinds, call) }
	case lower.Switch:
		c := l.chooser(s.Decision)
		return func(p *parser.Parser, m parser.Marker) { arms[c.choose(p)].run(p, m) }
	case lower.Flagged:
		return func(p *parser.Parser, m parser.Marker) {
			old := p.SetFlags(p.Flags()&^flags.Clear | flags.Set)
			arms[0].run(p, m)
			p.SetFlags(old)
		}
	case lower.Forbid:
		return func(p *parser.Parser, m parser.Marker) {
			if p.Flags()&flags.Set != 0 {
				p.ErrorSince(m, text)
			}
		}
	default:
		panic("grammar: unknown step")
	}
}

func (l linker) byHand(s *lower.Step) action {
	name, parse, parts := s.Text, l.funcs.Parse[s.Text], map[string]*block{}
	for _, f := range s.Funcs {
		parts[f.Rule.Name] = l.bodies[f]
	}
	return func(p *parser.Parser, _ parser.Marker) {
		parse(p, func(rule string) {
			if parts[rule] == nil {
				panic("grammar: the rule that " + name + " parses has no part " + rule)
			}
			parts[rule].call(p)
		})
	}
}
