package model

import (
	"path"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// attributes says what each attribute means. This table is the only place that
// gives one a meaning, and docs/grammar.md lists them all. What an attribute
// puts in a.symbol.KindInfo reaches the description of loaded and generated
// languages alike.
var attributes = map[string]meaning{
	// The language.
	"files":       {onLanguage, "string...", files},
	"handwritten": {onLanguage, "", func(a attribute) { a.Handwritten = true }},
	"fragments":   {onLanguage, "rule...", func(a attribute) { a.Fragments = Map(a.args, a.ruleNamed) }},

	// The description.
	"label":       {onTokens | onRule, "string", func(a attribute) { a.symbol.Label = a.text(a.args[0]) }},
	"whitespace":  role(syntax.Whitespace),
	"comment":     role(syntax.Comment),
	"lineComment": role(syntax.Comment | syntax.LineComment),
	"identifier":  role(syntax.Identifier),
	"string":      role(syntax.String),
	"number":      role(syntax.Number),
	"constant":    role(syntax.Constant),
	"operator":    role(syntax.Operator),
	"pair":        {onTokens, "token", func(a attribute) { pair(a.token, a.knownToken(a.args[0])) }},
	"symbol":      {onRule, "name name", symbol},
	"statement":   {onRule, "", statement},

	// Names.
	"builtin":       {onLanguage, "name string...", builtin},
	"scope":         ofScope("name*", func(a attribute, s *syntax.Scope) { s.Only = append(s.Only, a.names()...) }),
	"function":      ofScope("", func(_ attribute, s *syntax.Scope) { s.Function = true }),
	"target":        ofScope("string...", func(a attribute, s *syntax.Scope) { s.Targets = Map(a.args, a.text) }),
	"dynamic":       ofScope("name...", func(a attribute, s *syntax.Scope) { s.Dynamic = a.names() }),
	"refers":        binding(syntax.Refers, "name"),
	"declares":      binding(syntax.Declares, "name"),
	"declaresAfter": binding(syntax.DeclaresAfter, "name"),
	"hoists":        binding(syntax.Hoists, "name"),
	"member":        binding(syntax.Member, ""),
	"outside":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Outside = true }),
	"sameScope":     ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.SameScope = true }),
	"repeats":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Repeats = true }),
	"effect":        {onRule, "", func(a attribute) { a.naming().Effect = true }},

	// The lexer.
	"value":   form("name", func(a attribute, f *Form) { f.Funcs.Value = a.args[0].Text() }),
	"check":   form("name", func(a attribute, f *Form) { f.Funcs.Check = a.args[0].Text() }),
	"then":    form("name", func(a attribute, f *Form) { f.Funcs.Then = a.args[0].Text() }),
	"error":   form("string", func(a attribute, f *Form) { f.Error = a.text(a.args[0]) }),
	"starts":  form("string", func(a attribute, f *Form) { f.Starts = a.text(a.args[0]) }),
	"atEnd":   form("", func(_ attribute, f *Form) { f.AtEnd = true }),
	"yields":  form("name...", func(a attribute, f *Form) { f.YieldsTo = a.names() }),
	"in":      form("name...", func(a attribute, f *Form) { f.Modes = a.names() }),
	"push":    form("name", func(a attribute, f *Form) { f.Push = a.args[0].Text() }),
	"switch":  form("name", func(a attribute, f *Form) { f.Switch = a.args[0].Text() }),
	"pop":     form("", func(_ attribute, f *Form) { f.Pop = true }),
	"fold":    {onLanguage | onTokens, "", fold},
	"include": {onMode, "name...", func(a attribute) { a.Modes[a.mode].Include = a.names() }},

	// The parser.
	"prefer":   {onPart, "", prefer},
	"required": {onPart, "", required},
	"except":   {onPart, "token...", except},
	"recover":  {onPart, "token...", recoverAt},
	"without":  {onPart | onRule, "rule...", without},

	// The layout.
	"noSpaceBefore": hint(onToken|onRule|onPart, syntax.NoSpaceBefore),
	"noSpaceAfter":  hint(onToken|onRule|onPart, syntax.NoSpaceAfter),
	"spaceBefore":   hint(onToken|onRule|onPart, syntax.SpaceBefore),
	"tight":         hint(onRule|onPart, syntax.Tight),
	"lines":         hint(onRule|onPart, syntax.Lines),
	"fill":          hint(onRule|onPart, syntax.Fill),
	"leading":       hint(onRule|onPart, syntax.Leading),
}

func role(role syntax.Role) meaning {
	return meaning{onTokens, "", func(a attribute) { a.symbol.Role |= role }}
}

// form returns the meaning of an attribute of a lexer rule. After a token's
// name, it applies to each of its forms.
func form(params string, apply func(attribute, *Form)) meaning {
	return meaning{onTokens, params, func(a attribute) {
		for _, f := range a.forms {
			apply(a, f)
		}
	}}
}

func files(a attribute) {
	for _, arg := range a.args {
		pattern := a.text(arg)
		if _, err := path.Match(pattern, ""); err != nil {
			a.Addf(arg.Span(), "%s is not a pattern for names of files", arg.Text())
		}
		a.Files = append(a.Files, pattern)
	}
}

func symbol(a attribute) {
	sort, slot := a.args[0], a.args[1]
	if a.symbol.Symbol = syntax.LookupSymbol(sort.Text()); a.symbol.Symbol == syntax.NoSymbol {
		a.Addf(sort.Span(), "%s is not a sort of symbol, such as function, struct or field", sort.Text())
	}
	if a.symbol.NameSlot = slot.Text(); !slices.Contains(a.symbol.Slots, slot.Text()) {
		a.Addf(slot.Span(), "%s has no slot named %s", a.symbol.Name, slot.Text())
	}
}

func fold(a attribute) {
	a.fold = a.fold || a.place == onLanguage
	for _, f := range a.forms {
		f.Fold = true
	}
}

func prefer(a attribute) {
	decides := a.part.Op == Optional || a.part.Op == Repeat
	a.rule.Body.Walk(func(e *Expr) {
		decides = decides || (e.Op == OneOf || e.Op == Choice) && slices.Contains(e.Items, a.part)
	})
	if a.part.Prefer = true; !decides {
		a.Addf(a.span,
			"@prefer belongs to an alternative, an option or a list: put parentheses around an alternative of several parts")
	}
}

func required(a attribute) {
	if a.part.Op != Sequence {
		a.Addf(a.span, "@required belongs to a group of optional parts")
	}
	a.part.Required = true
}

func except(a attribute) {
	for _, arg := range a.args {
		if !a.knownToken(arg).Contextual {
			a.Addf(arg.Span(), "%s is not a contextual keyword, so it is no name anyway", arg.Text())
		}
	}
	isName := func(e *Expr) bool { return e.Op == Take && e.Token == a.identifier() }
	a.within(isName, "a name", func(e *Expr) { e.except = a.kinds() })
}

func recoverAt(a attribute) {
	a.within(func(e *Expr) bool { return e.Op == Repeat }, "a list", func(e *Expr) { e.Recover = new(a.kinds()) })
}

func without(a attribute) {
	const bits = 16
	flags := &a.rule.Without
	if a.place == onPart {
		flags = &a.part.Without
	}
	for _, arg := range a.args {
		switch rule := a.ruleNamed(arg); {
		case rule.Shape != Node:
			a.Addf(arg.Span(), "@without takes nodes, and %s is a union or a list", rule.Name)
		case rule.Flag == 0 && a.flags == bits:
			a.Addf(arg.Span(), "@without can name at most %d rules in a grammar", bits)
		case rule.Flag == 0:
			rule.Flag = 1 << a.flags
			a.flags++
			fallthrough
		default:
			*flags |= rule.Flag
		}
	}
}
