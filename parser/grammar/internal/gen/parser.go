package gen

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/lower"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A printer writes a program. What a function needs beside itself, such as a set
// of tokens, is named on first use and declared at the end of the file.
type printer struct {
	*generator

	funcs   map[*lower.Func]string
	rules   map[*lower.Func]string // of those that are tried
	lists   map[*lower.List]string
	tables  map[*lower.Table]string
	helpers map[string]string // names, by their declarations less the name
	tail    strings.Builder

	rule  *model.Rule // of the function being written
	saved int         // how many times it has saved the flags
}

func (w *generator) parser(program *lower.Program) {
	p := &printer{
		generator: w, funcs: map[*lower.Func]string{}, lists: map[*lower.List]string{},
		tables: map[*lower.Table]string{}, rules: map[*lower.Func]string{}, helpers: map[string]string{},
	}
	for _, f := range program.Funcs {
		p.funcs[f] = w.fresh("parse" + f.Rule.Name + f.Part)
	}
	var vars []string
	for _, list := range program.Lists {
		p.lists[list] = w.fresh("listIn" + list.Owner.Name)
		vars = append(vars, p.lists[list]+" parser.List")
	}
	for _, f := range program.Funcs {
		if f.IsTried {
			p.rules[f] = w.fresh("try" + f.Rule.Name)
			vars = append(vars, p.rules[f]+" parser.Rule")
		}
	}
	for _, table := range program.Tables {
		p.tables[table] = w.fresh("operatorsOf" + table.Rule.Name)
		vars = append(vars, p.tables[table]+" *parser.Operators")
	}
	w.printf("\n// Language parses %s. It is safe for concurrent use.\nvar Language = newLanguage()", w.Name)
	for _, d := range w.Dialects {
		w.printf("\n// %s is a dialect of Language, with the same kinds.", d.Name)
		w.printf("var %s = Language.Dialect(%q, %#b)", d.Name, strings.ToLower(d.Name), d.Flags)
	}
	for _, f := range program.Funcs {
		p.function(f)
	}
	if len(vars) > 0 {
		w.printf("\n// These lead back to the rules that use them, so newLanguage fills them in.\nvar (\n%s\n)", strings.Join(vars, "\n"))
	}
	p.newLanguage(program)
	w.out.WriteString(p.tail.String())
}

// helper returns the name of a declaration, whose text has %s for the name.
func (p *printer) helper(name, declaration string) string {
	if p.helpers[declaration] == "" {
		p.helpers[declaration] = p.fresh(name)
		p.tail.WriteString("\n" + strings.Replace(declaration, "%s", p.helpers[declaration], 1) + "\n")
	}
	return p.helpers[declaration]
}

func (p *printer) set(kinds syntax.KindSet) string { return "syntax.SetOf(" + p.kindList(kinds) + ")" }

func (p *printer) setVar(kinds syntax.KindSet) string {
	return "&" + p.helper("tokensIn"+p.rule.Name, "var %s = "+p.set(kinds))
}

// at returns the condition that the current token is in the set.
func (p *printer) at(kinds syntax.KindSet) string {
	if all := slices.Collect(kinds.All()); len(all) <= 2 {
		return strings.Join(model.Map(all, func(k syntax.Kind) string { return "p.At(" + p.kind(k) + ")" }), " || ")
	}
	return "p.AtAny(" + p.setVar(kinds) + ")"
}

func (p *printer) newLanguage(program *lower.Program) {
	p.printf("\nfunc newLanguage() *parser.Language {")
	for _, list := range program.Lists {
		p.list(list)
	}
	for _, f := range program.Funcs {
		if f.IsTried {
			p.printf("%s.Parse = %s", p.rules[f], p.funcs[f])
		}
	}
	for _, table := range program.Tables {
		p.table(table)
	}
	p.printf("return parser.New(parser.Config{\nDescription: describe(),\nLexer: newLexer,")
	p.printf("Root: %s,\nParse: %s,\nFragments: []parser.Fragment{", p.kind(p.Root().Kind), p.funcs[program.Funcs[0]])
	for _, f := range program.Fragments {
		p.printf("{Name: %q, Parse: %s},", model.Uncapitalize(f.Rule.Name), p.funcs[f])
	}
	p.printf("},")
	if p.rule = p.Root(); program.Anchors != (syntax.KindSet{}) {
		p.printf("Anchor: func(p *parser.Parser) bool { return p.AtAny(%s) && p.Token().Indent() == 0 },", p.setVar(program.Anchors))
	}
	if p.Terminator != syntax.None {
		p.printf("Terminator: %s,\nTerminatorAfter: %s,", p.kind(p.Terminator), p.set(p.TerminatorAfter))
	}
	if p.Offside {
		p.printf("Offside: true,\nContinuation: %s,", p.kind(p.Continuation))
	}
	if program.Statements != nil {
		p.printf("Statements: &%s,", p.lists[program.Statements])
	}
	if p.EditRules != "" {
		p.printf("Edits: %s,", p.EditRules)
	}
	if p.NameHooks != "" {
		p.printf("Names: %s,", p.NameHooks)
	}
	if p.UnicodeLines {
		p.printf("UnicodeLines: true,")
	}
	if p.Flags != 0 {
		p.printf("Flags: %#b,", p.Flags)
	}
	if len(p.Features) > 0 {
		p.printf("Features: %#v,", p.Features)
	}
	if len(p.Reserved) > 0 {
		p.printf("Reserved: map[syntax.Kind]uint16{")
		for _, kind := range slices.Sorted(maps.Keys(p.Reserved)) {
			p.printf("%s: %#b,", p.kind(kind), p.Reserved[kind])
		}
		p.printf("},")
	}
	p.printf("%s})\n}", when(program.Rereads, "Rereads: true,\n"))
}

var fixities = map[parser.Fixity]string{
	parser.Left: "Left", parser.Right: "Right", parser.NonAssociative: "NonAssociative",
	parser.Prefix: "Prefix", parser.Postfix: "Postfix",
}

func (p *printer) table(table *lower.Table) {
	p.rule = table.Rule
	p.printf("%s = parser.NewOperators(%s,", p.tables[table], p.funcs[table.Operand])
	for _, op := range table.Operators {
		more := when(op.Func != nil, ", Parse: "+p.funcs[op.Func]) + when(op.Check != "", ", Check: "+op.Check)
		more += when(op.AtMost != 0, fmt.Sprintf(", AtMost: %d", op.AtMost)) + when(op.Strict, ", Strict: true")
		if op.When != nil {
			more += ",\nWhen: func(p *parser.Parser) bool { return " + p.choose(op.When) + " == 0 }"
		}
		p.printf("parser.Operator{Token: %s, Fixity: parser.%s, Level: %d, Node: %s%s},",
			p.kind(op.Token), fixities[op.Fixity], op.Level, p.kind(op.Node), more)
	}
	p.printf(")")
}

func (p *printer) list(list *lower.List) {
	p.rule = list.Owner
	p.printf("%s = parser.List{", p.lists[list])
	p.printf("Kind: %s, Element: %s, What: %s,%s", p.kind(list.Kind), p.funcs[list.Element], quote(list.What),
		when(list.Required, " Required: true,")+when(list.Indented, " Indented: true,")+
			when(list.Sparse, " Sparse: true,"))
	p.printf("First: %s,", p.set(list.First))
	if list.End != (syntax.KindSet{}) {
		p.printf("End: %s,", p.set(list.End))
	}
	if list.OtherSeparators != (syntax.KindSet{}) {
		p.printf("OtherSeparators: %s,", p.set(list.OtherSeparators))
	}
	if list.Last != nil {
		p.printf("Last: func(p *parser.Parser) bool { return %s == 1 },", p.choose(list.Last))
	}
	if list.Stop != nil {
		p.printf("Stop: func(p *parser.Parser) bool { return %s == 1%s },", p.choose(list.Stop),
			when(list.Unindented, " && p.Token().Indent() == 0"))
	}
	p.printf("}")
}

func (p *printer) function(f *lower.Func) {
	if p.rule, p.saved = f.Rule, 0; f.Part == "" {
		p.printf("\n// %s", f.Rule)
	} else {
		p.printf("\n// %s parses a part of %s.", p.funcs[f], f.Rule.Name)
	}
	p.printf("func %s(p *parser.Parser) {", p.funcs[f])
	if f.HasMarker() {
		p.printf("m := p.Start()")
	}
	p.steps(f.Body)
	p.printf("}")
}

func (p *printer) steps(steps []lower.Step) {
	for i := 0; i < len(steps); i++ {
		switch s := &steps[i]; {
		case s.Op == lower.Expected && i+1 < len(steps) && steps[i+1].Op == lower.Absent:
			p.printf("p.Missing(%s)", quote(s.Text))
			i++
		case s.Enter:
			p.printf("p.Enter()")
			p.step(s)
			p.printf("p.Leave()")
		default:
			p.step(s)
		}
	}
}

func (p *printer) step(s *lower.Step) {
	m, bumpAs := "m", "BumpAs"
	if s.IsInner {
		m = fmt.Sprintf("p.Back(%d)", s.Back)
	}
	if s.IsName {
		bumpAs = "BumpName"
	}
	switch s.Op {
	case lower.Bump:
		p.printf("p.Bump()")
	case lower.BumpAs:
		p.printf("p.%s(%s)", bumpAs, p.kind(s.Kind))
	case lower.Open:
		p.printf("p.Open(%s)", p.kind(s.Kind))
	case lower.Close:
		p.printf("p.Close(%s)", p.kind(s.Kind))
	case lower.ExpectSameLine:
		p.printf("p.ExpectSameLine()")
	case lower.ExpectLineStart:
		p.printf("p.ExpectLineStart()")
	case lower.Commit:
	case lower.TryStart:
		p.printf("if p.TryStart(&%s) {", p.rules[s.Func])
		p.steps(s.Arms[0])
		p.printf("} else {")
		p.steps(s.Arms[1])
		p.printf("}")
	case lower.IfFilled:
		p.printf("if p.Since(p.Back(%d)) != nil {\np.SetFlags(%s)\n}", s.Back, changed(s.Flags))
	case lower.Eat:
		p.printf("p.Eat(%s)", p.kind(s.Kind))
	case lower.Expect:
		p.printf("p.Expect(%s)", p.kind(s.Kind))
	case lower.ExpectAs:
		p.printf("%s(p)", p.helper("expect"+p.Description.KindName(s.Kind), fmt.Sprintf(
			"func %%s(p *parser.Parser) {\nswitch p.Kind() {\ncase %s:\np.%s(%s)\ndefault:\np.Expect(%[3]s)\n}\n}",
			p.kindList(model.Minus(s.Kinds, syntax.SetOf(s.Kind))), bumpAs, p.kind(s.Kind))))
	case lower.ExpectOrLineEnd:
		p.printf("p.ExpectOrLineEnd(%s)", p.kind(s.Kind))
	case lower.Reread:
		declaration := "var %s = " + p.literal(reflect.ValueOf(*s.Reading))
		p.printf("p.Reread(&%s)", p.helper("reading"+p.Description.KindName(s.Kind), declaration))
	case lower.Absent:
		p.printf("p.Absent()")
	case lower.Error:
		p.printf("p.Error(%s)", quote(s.Text))
	case lower.MoreList:
		p.printf("p.MoreList(%s, &%s)", m, p.lists[s.List])
	case lower.Require:
		p.printf("p.Require(%s, %s)", quote(s.Text), wrap(model.Map(s.Nodes, p.kind)))
	case lower.Check:
		p.printf("p.Check(%s)", s.Text)
	case lower.ByHand:
		p.byHand(s)
	case lower.Choose:
		p.attempts(s)
	case lower.Expected:
		p.printf("p.Expected(%s)", quote(s.Text))
	case lower.SkipToken:
		p.printf("p.SkipToken()")
	case lower.SkipRest:
		p.printf("p.SkipRest(&%s)", p.lists[s.List])
	case lower.SkipToPart:
		p.printf("p.SkipToPart(%s, %s)", p.setVar(s.Kinds), quote(s.Text))
	case lower.Complete:
		p.printf("p.Complete(%s, %s)", m, p.kind(s.Kind))
	case lower.Call:
		p.printf("%s(p)", p.funcs[s.Func])
	case lower.Loop:
		p.printf("p.List(&%s)", p.lists[s.List])
	case lower.Expression:
		p.printf("p.Expression(%s)", p.tables[s.Table])
	case lower.Guarded:
		p.printf("p.Guarded(%s, %s)", p.setVar(s.Kinds), p.funcs[s.Func])
	case lower.Switch:
		p.branch(s.Decision, s.Arms)
	case lower.Flagged:
		name := "flags"
		if p.saved++; p.saved > 1 {
			name += fmt.Sprint(p.saved)
		}
		p.printf("%s := p.SetFlags(%s)", name, changed(s.Flags))
		p.steps(s.Arms[0])
		p.printf("p.SetFlags(%s)", name)
	case lower.Forbid:
		p.printf("if p.Flags()&%#b != 0 {\np.ErrorSince(%s, %s)\n}", s.Flags.Set, m, quote(s.Text))
	}
}

// changed returns the parser's flags after a change.
func changed(c model.FlagChange) string {
	return "p.Flags()" + when(c.Clear != 0, fmt.Sprintf(" &^ %#b", c.Clear)) +
		when(c.Set != 0, fmt.Sprintf(" | %#b", c.Set))
}

func (p *printer) byHand(s *lower.Step) {
	p.printf("%s(p, func(rule string) {\nswitch rule {", s.Text)
	for _, f := range s.Funcs {
		p.printf("case %q:\n%s(p)", f.Rule.Name, p.funcs[f])
	}
	p.printf("default:\npanic(%q + rule)\n}\n})", p.rule.Name+" has no part ")
}

func (p *printer) attempts(s *lower.Step) {
	follow, rules := "nil", model.Map(s.Funcs, func(f *lower.Func) string { return "&" + p.rules[f] })
	if s.Kinds != (syntax.KindSet{}) {
		follow = p.setVar(s.Kinds)
	}
	call := "p.Choose(" + follow + ", " + strings.Join(rules, ", ") + ")"
	if !slices.ContainsFunc(s.Arms, func(arm []lower.Step) bool { return len(arm) > 0 }) {
		p.printf("%s", call)
		return
	}
	p.printf("switch %s {", call)
	for i, arm := range s.Arms {
		p.printf("case %d:", i)
		p.steps(arm)
	}
	p.printf("}")
}
