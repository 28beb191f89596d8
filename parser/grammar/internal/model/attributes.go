package model

import (
	"cmp"
	"path"
	"slices"

	"github.com/holly-syntax/holly/parser"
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
	"alias":       {onRule, "", alias},
	"statement":   {onRule, "", statement},

	// Names.
	"builtin":       {onLanguage, "name string...", builtin},
	"names":         {onLanguage, "name", func(a attribute) { a.NameHooks = a.args[0].Text() }},
	"scope":         ofScope("name*", func(a attribute, s *syntax.Scope) { s.Only = append(s.Only, a.names()...) }),
	"function":      ofScope("", func(_ attribute, s *syntax.Scope) { s.Function = true }),
	"target":        ofScope("string...", func(a attribute, s *syntax.Scope) { s.Targets = Map(a.args, a.text) }),
	"dynamic":       ofScope("name...", func(a attribute, s *syntax.Scope) { s.Dynamic = a.names() }),
	"implicit":      ofScope("name string...", implicit),
	"shallow":       ofScope("", func(_ attribute, s *syntax.Scope) { s.Shallow = true }),
	"refers":        binding(syntax.Refers, "name"),
	"declares":      binding(syntax.Declares, "name"),
	"declaresAfter": binding(syntax.DeclaresAfter, "name"),
	"hoists":        binding(syntax.Hoists, "name"),
	"member":        binding(syntax.Member, ""),
	"outside":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Outside = true }),
	"between":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Between = true }),
	"pattern":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Pattern = true }),
	"sameScope":     ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.SameScope = true }),
	"repeats":       ofSlots("", func(_ attribute, s *syntax.SlotNaming) { s.Repeats = true }),
	"effect":        {onRule, "", func(a attribute) { a.naming().Effect = true }},

	// The lexer.
	"value":  form("name", func(a attribute, f *Form) { f.Funcs.Value = a.args[0].Text() }),
	"check":  {onTokens | onRule, "name", check},
	"then":   form("name", func(a attribute, f *Form) { f.Funcs.Then = a.args[0].Text() }),
	"error":  form("string", func(a attribute, f *Form) { f.Error = a.text(a.args[0]) }),
	"starts": form("string", func(a attribute, f *Form) { f.Starts = a.text(a.args[0]) }),
	"atEnd":  form("", func(_ attribute, f *Form) { f.AtEnd = true }),
	"yields": form("name...", func(a attribute, f *Form) { f.YieldsTo = a.names() }),
	"fold":   {onLanguage | onTokens, "", fold},
	"column": form("", func(a attribute, _ *Form) { a.Columns = true }),

	// Tokens that no pattern can say.
	"notBefore": form("pattern", notBefore),
	"until":     form("string", until),
	"nested":    form("", func(_ attribute, f *Form) { f.Nested = true }),
	"heredoc":   {onTokens, "token", heredoc},

	// Lines.
	"indentation":  {onLanguage, "token", indentation},
	"indented":     ofLists(indented),
	"continuation": {onToken, "", func(a attribute) { a.Continuation = a.token.Kind }},
	"startsLine":   {onPart, "", func(a attribute) { a.part.inner().StartsLine = true }},
	"unicodeLines": {onLanguage, "", func(a attribute) { a.UnicodeLines = true }},
	"continues":    {onPart, "", continues},
	"edits":        {onLanguage, "name", func(a attribute) { a.EditRules = a.args[0].Text() }},
	"byLines":      {onLanguage, "", func(a attribute) { a.ByLines = true }},

	// Dialects.
	"features": {onLanguage, "name...", features},
	"dialect":  {onLanguage, "name...", dialect},
	"feature":  {onRule | onPart, "name", feature},

	// Modes.
	"include": {onMode, "name...", func(a attribute) { a.Modes[a.mode].Include = a.names() }},
	"byHand":  {onMode, "", func(a attribute) { a.Modes[a.mode].ByHand = true }},
	"in":      ofModes("name...", func(a attribute, f *Form) { f.Modes = a.names() }, readIn),
	"push": ofModes("name", func(a attribute, f *Form) { f.Push = a.args[0].Text() },
		func(a attribute, r *parser.Reading) { r.Push = a.args[0].Text() }),
	"switch": ofModes("name", func(a attribute, f *Form) { f.Switch = a.args[0].Text() },
		func(a attribute, r *parser.Reading) { r.Switch = a.args[0].Text() }),
	"pop": ofModes("", func(_ attribute, f *Form) { f.Pop = true },
		func(_ attribute, r *parser.Reading) { r.Pop = true }),

	// The parser.
	"prefer":   tieBreak("", func(a attribute) { a.part.Prefer = true }),
	"greedy":   tieBreak("", func(a attribute) { a.part.Greedy = true }),
	"try":      tieBreak("", func(a attribute) { a.part.Try = true }),
	"when":     tieBreak("name", func(a attribute) { a.part.When = a.args[0].Text() }),
	"commit":   {onPart, "", func(a attribute) { a.part.Commits = true }},
	"sparse":   ofLists(func(_ attribute, e *Expr) { e.Sparse = true }),
	"several":  ofLists(func(_ attribute, e *Expr) { e.Several = true }),
	"anyWord":  {onPart, "", anyWord},
	"atMost":   {onRule, "token", func(a attribute) { a.rule.AtMost = a.knownToken(a.args[0]) }},
	"strict":   {onRule, "", func(a attribute) { a.rule.Strict = true }},
	"allowIf":  {onPart, "name rule", allowIf},
	"sameLine": placed(SameLine),
	"touches":  placed(Touching),
	"implied":  {onToken | onPart, "token*", implied},
	"split":    {onPart, "", split},
	"from":     {onPart, "token", from},
	"parse":    {onRule, "name", parseBy},
	"required": {onPart, "", required},
	"except":   {onPart, "token...", except},
	"recover":  {onPart, "token...", recoverAt},
	"without":  flagging(func(c *FlagChange) *uint16 { return &c.Set }),
	"allow":    flagging(func(c *FlagChange) *uint16 { return &c.Clear }),

	// The layout.
	"noSpaceBefore": hint(onToken|onRule|onPart, syntax.NoSpaceBefore),
	"noSpaceAfter":  hint(onToken|onRule|onPart, syntax.NoSpaceAfter),
	"spaceBefore":   hint(onToken|onRule|onPart, syntax.SpaceBefore),
	"tight":         hint(onRule|onPart, syntax.Tight),
	"lines":         hint(onRule|onPart, syntax.Lines),
	"fill":          hint(onRule|onPart, syntax.Fill),
	"leading":       hint(onRule|onPart, syntax.Leading),
	"block":         hint(onRule|onPart, syntax.Block),
	"noBreak":       hint(onRule|onPart, syntax.NoBreak),
	"hug":           hint(onRule|onPart, syntax.Hug),
	"aligned":       hint(onRule, syntax.Aligned),
	"keepOpen":      hint(onRule|onPart, syntax.KeepOpen),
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

func alias(a attribute) {
	if a.rule.Shape != Union {
		a.Addf(a.span, "@alias belongs to a rule that is one other rule or token, with no label")
	}
}

func symbol(a attribute) {
	sort, slot := a.args[0], a.args[1]
	if a.symbol.Symbol = syntax.LookupSymbol(sort.Text()); a.symbol.Symbol == syntax.NoSymbol {
		var sorts []string
		for s := syntax.NoSymbol + 1; s <= syntax.ClassSymbol; s++ {
			sorts = append(sorts, s.String())
		}
		a.Addf(sort.Span(), "%s is not a sort of symbol: write %s", sort.Text(), Listed(sorts, "or"))
	}
	if a.symbol.NameSlot = slot.Text(); !slices.Contains(a.symbol.Slots, slot.Text()) {
		a.Addf(slot.Span(), "%s has no slot named %s: it has %s",
			a.symbol.Name, slot.Text(), cmp.Or(Listed(a.symbol.Slots, "and"), "none"))
	}
}

func fold(a attribute) {
	a.fold = a.fold || a.place == onLanguage
	for _, f := range a.forms {
		f.Fold = true
	}
}

func notBefore(a attribute, f *Form) {
	f.NotBefore = unwrap(a.args[0])
	if f.Funcs.Match != "" || f.AtEnd || f.Until != "" {
		a.Addf(a.span, "@notBefore belongs to a string or a pattern that has no @until")
	}
}

func until(a attribute, f *Form) {
	f.Until = a.text(a.args[0])
	if f.Funcs.Match != "" || f.AtEnd || f.NotBefore != "" {
		a.Addf(a.span, "@until belongs to a string or a pattern that has no @notBefore")
	}
}
