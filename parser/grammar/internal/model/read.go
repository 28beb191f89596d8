package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser/grammar/internal/notation"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Mistakes collects diagnostics about a grammar.
type Mistakes []syntax.Diagnostic

// Addf adds a diagnostic, unless it is there already.
func (m *Mistakes) Addf(span syntax.Span, format string, args ...any) {
	const most = 1000
	if d := (syntax.Diagnostic{Span: span, Message: fmt.Sprintf(format, args...)}); len(*m) < most && !slices.Contains(*m, d) {
		*m = append(*m, d)
	}
}

// Sorted returns the diagnostics in source order.
func (m Mistakes) Sorted() []syntax.Diagnostic {
	slices.SortStableFunc(m, func(a, b syntax.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return m
}

// A reader builds a Grammar from a tree with no syntax error. It declares all
// names first, so that their order does not matter, and applies attributes
// last, when every kind and slot has its number.
type reader struct {
	*Grammar
	Mistakes

	tokens   map[string]*Token // by name
	literals map[string]*Token // by text
	rules    map[string]*Rule
	patterns map[string]syntax.Span
	pending  []attribute
	parts    int
	flags    int  // how many rules have one
	fold     bool // keywords match in any case

	statements []*Rule // those with @statement
	builtins   map[string][]string

	words map[uint16]uint16 // the flag that reserves the first word of a node, by the flag of that node
	own   Dialect           // the language itself

	undefined map[string]*Token   // by name
	lexer     func() *lexer.Lexer // a stand-in, or nil if the tokens have a mistake
	tooLarge  bool
}

// Read returns the grammar in a tree of package notation, and its mistakes. With any, the
// grammar serves only to find more, and is nil if it cannot.
func Read(root red.Node) (*Grammar, Mistakes) {
	r := reader{
		Grammar: &Grammar{
			Patterns: map[string]string{}, Reserved: map[syntax.Kind]uint16{}, Features: map[string]uint16{},
			modeSpans: map[string]syntax.Span{}, owners: map[uint16]string{},
		},
		tokens:   map[string]*Token{},
		literals: map[string]*Token{},
		rules:    map[string]*Rule{},
		patterns: map[string]syntax.Span{},

		words:     map[uint16]uint16{},
		undefined: map[string]*Token{},
	}
	r.lexer = sync.OnceValue(func() *lexer.Lexer {
		l, _ := lexer.Compile(r.StandIn()) // the caller lints it
		return l
	})
	r.admit(root)
	if len(r.Mistakes) > 0 {
		return nil, r.Mistakes
	}
	for _, pass := range []func(red.Node){r.declare, r.define, r.number, r.applyAttributes, r.describe} {
		pass(root)
		if r.tooLarge || len(r.Rules) == 0 {
			return nil, r.Mistakes
		}
	}
	if len(r.Mistakes) == 0 {
		r.findUnused()
	}
	return r.Grammar, r.Mistakes
}

// exceed reports that the grammar is past a limit, which ends its reading.
func (r *reader) exceed(span syntax.Span, format string, args ...any) {
	r.tooLarge = true
	r.Addf(span, format, args...)
}

// admit refuses a file of another version, too large, or with syntax errors.
func (r *reader) admit(root red.Node) {
	switch version := root.Field("version").Field("number"); {
	case version.Exists() && version.Text() != strconv.Itoa(formatVersion):
		r.Addf(version.Span(), "this holly reads version %d of the format, not version %s", formatVersion, version.Text())
	case root.FullSpan().Len() > maxSize:
		r.Addf(syntax.Span{}, "the grammar is larger than the limit of 1 MiB")
	default:
		r.Mistakes = root.Diagnostics()
	}
}

func (r *reader) declare(root red.Node) {
	for decl := range root.Field("declarations").Elements() {
		name := decl.Field("name")
		switch decl.Kind() {
		case notation.KindLanguageDecl:
			if r.Name != "" {
				r.Addf(name.Span(), "the language is already named %s", r.Name)
			}
			r.Name, r.Span = name.Text(), name.Span()
			r.postpone(decl, target{place: onLanguage})
		case notation.KindPatternDecl:
			r.declareIn(r.patterns, name)
			r.Patterns[name.Text()] = unwrap(decl.Field("pattern"))
		case notation.KindModeDecl:
			r.declareIn(r.modeSpans, name)
			r.postpone(decl, target{place: onMode, mode: len(r.Modes)})
			r.Modes = append(r.Modes, lexer.Mode{Name: name.Text()})
		case notation.KindTokenDecl:
			r.declareToken(decl)
		case notation.KindRuleDecl:
			rule := r.addRule(r.newSymbol(decl))
			r.postpone(decl, target{place: onRule, symbol: &rule.Symbol, rule: rule})
		}
	}
	version := root.Field("version").Span()
	if r.Name == "" {
		r.Addf(version, `the grammar needs a name, such as "language calc;"`)
	}
	if len(r.Rules) == 0 {
		r.Addf(version, `the grammar needs a rule for a whole file, such as "rule File = Item*;"`)
	}
}

func (r *reader) declareIn(declared map[string]syntax.Span, name red.Node) {
	if _, ok := declared[name.Text()]; ok {
		r.Addf(name.Span(), "%s is declared twice", name.Text())
	}
	declared[name.Text()] = name.Span()
}

// newSymbol returns the symbol that a token's or a rule's declaration starts.
func (r *reader) newSymbol(decl red.Node) Symbol {
	name := decl.Field("name")
	switch text := name.Text(); {
	case text[0] < 'A' || text[0] > 'Z':
		r.Addf(name.Span(), "the name of a token or a rule starts with a capital letter, and %s does not", text)
	case isBuiltin(text):
		r.Addf(name.Span(), "every language has a kind named %s: choose another name", text)
	case r.taken(text):
		r.Addf(name.Span(), "%s is declared twice", text)
	}
	return Symbol{KindInfo: syntax.KindInfo{Name: name.Text()}, Doc: docOf(decl), Span: name.Span()}
}

// isBuiltin reports whether the format reserves a name. The list must not grow
// with package syntax, or a grammar that loaded before would be refused.
func isBuiltin(name string) bool {
	return slices.Contains([]string{"None", "EOF", "Unknown", "BOM", "Skipped", "Fragment"}, name)
}

func (r *reader) taken(name string) bool {
	return r.tokens[name] != nil || r.rules[name] != nil || isBuiltin(name)
}

func (r *reader) addRule(s Symbol) *Rule {
	rule := &Rule{Symbol: s}
	r.Rules, r.rules[s.Name] = append(r.Rules, rule), cmp.Or(r.rules[s.Name], rule)
	if len(r.Rules) == maxRules+1 {
		r.exceed(s.Span, "the grammar has more than the limit of %d rules and lists", maxRules)
	}
	return rule
}

// docOf returns the comment lines right above a declaration.
func docOf(decl red.Node) string {
	var lines []string
	breaks := 0
	for piece := range decl.LeadingTrivia() {
		switch piece.Kind {
		case notation.KindComment:
			lines, breaks = append(lines, piece.Text), 0
		case notation.KindNewline:
			if breaks++; breaks > 1 {
				lines = nil
			}
		}
	}
	return strings.Join(lines, "\n")
}

// unwrap returns the text of a token between its first and last bytes.
func unwrap(token red.Node) string {
	text := token.Text()
	return text[1 : len(text)-1]
}

// text returns what a string or a contextual keyword stands for.
func (r *reader) text(token red.Node) string {
	if token.Kind() == notation.KindWord {
		return unwrap(token)
	}
	text, err := strconv.Unquote(token.Text())
	switch {
	case err != nil:
		r.Addf(token.Span(), "invalid escape in %s: strings are written as in Go", token.Text())
	case text == "":
		r.Addf(token.Span(), "the string is empty")
	}
	return text
}

func (r *reader) define(root red.Node) {
	declared := r.Rules
	for decl := range root.Field("declarations").Elements() {
		if decl.Kind() == notation.KindRuleDecl {
			body := r.choice(declared[0], decl.Field("alternatives"), 0)
			if hasAttribute(decl, "@alias") && body.Label == "" && (body.Op == Call || body.Op == Take) {
				body = &Expr{Op: OneOf, Span: body.Span, Items: []*Expr{body}}
			}
			r.defineRule(declared[0], body)
			declared = declared[1:]
		}
	}
	for decl := range root.Field("declarations").Elements() {
		if decl.Kind() == notation.KindOperatorsDecl && !r.tooLarge {
			r.defineOperators(decl)
		}
	}
}

// findUnused lists the declarations that the root does not lead to. A parser
// written by hand may have uses for any of them.
func (r *reader) findUnused() {
	if r.Handwritten {
		return
	}
	used := map[*Symbol]bool{&r.Root().Symbol: true}
	for queue := []*Rule{r.Root()}; len(queue) > 0; queue = queue[1:] {
		queue[0].Body.Walk(func(e *Expr) {
			if e.Op == Call && !used[e.Symbol()] {
				queue = append(queue, e.Rule)
			}
			used[e.Symbol()] = true
			if e.Separator != nil {
				for kind := range e.Separator.Accepts.All() {
					used[&r.Token(kind).Symbol] = true
				}
			}
		})
	}
	var unused Mistakes
	for _, rule := range r.Rules {
		if !used[&rule.Symbol] && !rule.Implicit {
			unused.Addf(rule.Span, "rule %s is not used", rule.Name)
		}
	}
	var patterns []string
	for _, token := range r.Tokens {
		isError := !slices.ContainsFunc(token.Forms, func(f *Form) bool { return f.Error == "" })
		if !used[&token.Symbol] && !token.Implicit && !token.Trivia && !isError && !r.isLineEnd(token) {
			unused.Addf(token.Span, "token %s is not used", token.Name)
		}
		for _, form := range token.Forms {
			patterns = append(patterns, form.Pattern, form.NotBefore)
		}
	}
	for ; len(patterns) > 0; patterns = patterns[1:] {
		for _, rest := range strings.Split(patterns[0], "{")[1:] {
			name, _, _ := strings.Cut(rest, "}")
			if _, ok := r.patterns[name]; ok {
				delete(r.patterns, name)
				patterns = append(patterns, r.Patterns[name])
			}
		}
	}
	for name, span := range r.patterns {
		unused.Addf(span, "pattern %s is not used", name)
	}
	r.Unused = unused.Sorted()
}
