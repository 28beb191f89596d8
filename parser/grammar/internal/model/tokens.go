package model

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/lexer/decode"
	"github.com/holly-syntax/holly/parser/grammar/internal/notation"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func (r *reader) declareToken(decl red.Node) {
	token := r.addToken(r.newSymbol(decl))
	token.Trivia = decl.Field("keyword").Text() == "trivia"
	for n := range decl.Field("forms").Elements() {
		value := n.Field("value")
		form := &Form{Span: value.Span()}
		switch value.Kind() {
		case notation.KindPattern:
			form.Pattern = unwrap(value)
		case notation.KindName:
			if form.AtEnd = value.Text() == "end"; !form.AtEnd {
				form.Funcs.Match = value.Text()
			}
		default:
			r.spell(token, form, value)
		}
		token.Forms = append(token.Forms, form)
		r.postpone(n, target{place: onForm, symbol: &token.Symbol, token: token, forms: []*Form{form}})
	}
	token.Text = token.Spelling()
	r.postpone(decl, target{place: onToken, symbol: &token.Symbol, token: token, forms: token.Forms})
}

func (r *reader) addToken(s Symbol) *Token {
	token := &Token{Symbol: s}
	token.Kind = syntax.FirstKind + syntax.Kind(len(r.Tokens))
	if r.Tokens, r.tokens[s.Name] = append(r.Tokens, token), token; len(r.Tokens) == maxTokens+1 {
		r.exceed(s.Span, "the grammar has more than the limit of %d tokens", maxTokens)
	}
	return token
}

// spell gives a form of the token an exact text, by which rules may name it.
func (r *reader) spell(token *Token, form *Form, literal red.Node) {
	text := r.text(literal)
	if isWord(text) {
		form.Keyword = text
	} else {
		form.Literal = text
	}
	token.Contextual = token.Contextual || literal.Kind() == notation.KindWord
	if r.literals[text] == nil && !token.Trivia {
		r.literals[text] = token
	}
}

// tokenOf returns the token that a name or a string stands for in a rule. The
// first use of a string that no declaration has makes a token of it.
func (r *reader) tokenOf(term red.Node) *Token {
	if term.Kind() == notation.KindName || r.literals[r.text(term)] != nil {
		token := r.knownToken(term)
		if token == nil {
			return r.undefinedToken(term)
		}
		if term.Kind() != notation.KindName && token.Contextual != (term.Kind() == notation.KindWord) {
			r.Addf(term.Span(), `%s is written both as a reserved keyword, in double quotes, and as a contextual one, in single quotes`, r.text(term))
		}
		return token
	}
	text := r.text(term)
	if text == "" {
		return r.undefinedToken(term)
	}
	name := nameOf(text)
	if r.taken(name) {
		name += "Token"
	}
	if r.taken(name) {
		r.Addf(term.Span(), `the name %s is taken, so this token needs one: declare it, as in "token SomeName = %s;"`, name, term.Text())
	}
	token := r.addToken(Symbol{KindInfo: syntax.KindInfo{Name: name, Text: text}, Span: term.Span(), Implicit: true})
	token.Forms = []*Form{{Span: term.Span()}}
	r.spell(token, token.Forms[0], term)
	return token
}

// undefinedToken returns a token in the place of a name that is a mistake, so that the rest
// of the grammar can be checked.
func (r *reader) undefinedToken(term red.Node) *Token {
	name := term.Text()
	if r.undefined[name] == nil {
		r.undefined[name] = r.addToken(Symbol{KindInfo: syntax.KindInfo{Name: "undefined " + name}, Implicit: true})
		r.undefined[name].Name, r.undefined[name].undefined = name, true
	}
	return r.undefined[name]
}

// tokensIn returns the sequences of tokens that a term or a group stands for: at least one,
// and none empty.
func (r *reader) tokensIn(atom red.Node) (sequences [][]*Token) {
	if atom.Kind() != notation.KindGroup {
		return [][]*Token{{r.tokenOf(atom)}}
	}
	for alternative := range atom.Field("alternatives").Elements() {
		var tokens []*Token
		for part := range alternative.Field("parts").Elements() {
			if term := part.Field("atom"); term.Kind() == notation.KindGroup || term.Span() != part.Span() {
				r.Addf(part.Span(), "only a token can stand here")
				tokens = append(tokens, r.undefinedToken(part.FirstToken()))
			} else {
				tokens = append(tokens, r.tokenOf(term))
			}
		}
		sequences = append(sequences, tokens)
	}
	return sequences
}

// knownToken is tokenOf for a place that cannot introduce one.
func (r *reader) knownToken(term red.Node) *Token {
	token := r.tokens[term.Text()]
	if term.Kind() == notation.KindLiteral || term.Kind() == notation.KindWord {
		token = r.literals[r.text(term)]
	}
	switch {
	case token == nil && r.rules[term.Text()] != nil:
		r.Addf(term.Span(), "%s is a rule, and only a token can stand here", term.Text())
	case token == nil && (term.Text() == "EOF" || term.Text() == "end"):
		r.Addf(term.Span(), `the first rule ends the file, so no rule names its end; to let it pass for a line break, add "| end" to that token`)
	case token == nil || token.Implicit && term.Kind() == notation.KindName:
		r.Addf(term.Span(), "%s is not defined", term.Text())
		return nil
	case token.Trivia:
		r.Addf(term.Span(), "%s is trivia, which rules never see", term.Text())
	}
	return token
}

// Spec returns the spec of the lexer, with no functions in it, and the form that
// each of its rules comes from.
func (g *Grammar) Spec() (lexer.Spec, []*Form) {
	spec := lexer.Spec{Patterns: g.Patterns, Modes: g.Modes, Transient: g.Transient, Columns: g.Columns}
	var forms []*Form
	for _, token := range g.Tokens {
		for _, form := range token.Forms {
			spec.Rules, forms = append(spec.Rules, form.Rule), append(forms, form)
		}
	}
	return spec, forms
}

// StandIn returns Spec with functions that do nothing in place of those that
// decide which rules are matchers and which modes are entered. Its tables are
// those of the real spec.
func (g *Grammar) StandIn() lexer.Spec {
	spec, forms := g.Spec()
	for i, form := range forms {
		if form.Funcs.Match != "" {
			spec.Rules[i].Match = func(*lexer.Cursor) bool { return false }
		}
		if form.Funcs.Then != "" {
			spec.Rules[i].Then = func(*lexer.Cursor) {}
		}
	}
	return spec
}

// Locate returns a mistake in the lexer's spec at its place in the file.
func (g *Grammar) Locate(err *lexer.SpecError) syntax.Diagnostic {
	span, ok := g.modeSpans[err.Mode]
	if _, forms := g.Spec(); err.Rule >= 0 {
		span = forms[err.Rule].Span
	} else if !ok {
		span = g.Span
	}
	message := regexp.MustCompile(`\brule ([A-Z])`).ReplaceAllString(err.Message, "token $1")
	return syntax.Diagnostic{Span: span, Message: formatWords.Replace(message)}
}

// formatWords says in the format's words what package lexer says in Go's.
var formatWords = strings.NewReplacer(
	"if a Match or a Then enters it, mark it ByHand", "if a Go function enters it, mark it @byHand",
	"escape it, or use a flag or a matcher", "escape it, or use @notBefore",
	"has Starts but no Match", "has @starts, which belongs to a Go function",
	"has YieldsTo but no Literal or Keyword", "has @yields, which belongs to a string",
	"the name of a rule with a Pattern", "the name of a token with a pattern",
	"needs exactly one of Literal, Keyword, Pattern, and Match or AtEnd", "has @atEnd, which belongs to a Go function",
	"may have only one of Match, AtEnd, YieldsTo, Until and NotBefore",
	"may have only one of @yields, @until and @notBefore",
	"is Nested but has no Until", "is @nested but has no @until",
	`as in "[^"]*"`, `as in "[^"]*", or use @until`,
)

// Identifier returns the token that contextual keywords pass for, or nil.
func (g *Grammar) Identifier() *Token {
	for _, token := range g.Tokens {
		if token.Role.Has(syntax.Identifier) {
			return token
		}
	}
	return nil
}

// finishToken fills in what follows from a token's forms and attributes.
func (r *reader) finishToken(token *Token) {
	name := r.Identifier()
	switch {
	case token.Trivia && !token.Role.Has(syntax.Whitespace|syntax.Comment):
		r.Addf(token.Span, "trivia %s must say what it is: @whitespace, @comment or @lineComment", token.Name)
	case !token.Trivia && token.Role.Has(syntax.Whitespace|syntax.Comment):
		r.Addf(token.Span, `%s is white space or a comment: declare it with "trivia"`, token.Name)
	case len(token.Forms) == 0 && !r.Handwritten && !token.undefined && !r.isLineEnd(token):
		r.Addf(token.Span, "%s needs a string or a pattern, unless the language is @handwritten", token.Name)
	case token.Contextual && name == nil:
		r.Addf(token.Span, "a contextual keyword passes for a name, but no token is marked @identifier")
	}
	const classified = syntax.Identifier | syntax.String | syntax.Number | syntax.Constant | syntax.Operator
	switch {
	case token.Trivia || token.Role.Has(classified) && !token.Contextual:
	case token.isWord():
		token.Role |= syntax.Keyword
	case token.Text != "":
		token.Role |= syntax.Punctuation
	}
	for _, form := range token.Forms {
		form.Kind, form.Name, form.Trivia = token.Kind, token.Name, token.Trivia
		if _, isPattern := r.Patterns[form.Funcs.Match]; isPattern {
			r.Addf(form.Span, "%s is a pattern: write /{%[1]s}/", form.Funcs.Match)
		} else if r.taken(form.Funcs.Match) {
			r.Addf(form.Span, "a token cannot be made of %s: use a rule, or share a pattern", form.Funcs.Match)
		}
		form.Fold = form.Fold || r.fold && form.Keyword != ""
		if form.Funcs.Match != "" && form.Starts == "" && !form.AtEnd {
			form.Starts = lexer.AnyByte
		}
		if name != nil && len(name.Forms) > 0 {
			form.takeAfter(name.Forms[0], token)
		}
		if form.Fold && token.Text != "" { // it has more than one spelling
			if token.Label == "" {
				token.Label = strconv.Quote(token.Text)
			}
			token.Text = ""
		}
	}
}

// isWord reports whether each form of the token is a keyword.
func (t *Token) isWord() bool {
	return len(t.Forms) > 0 && !slices.ContainsFunc(t.Forms, func(f *Form) bool { return f.Keyword == "" })
}

// takeAfter gives a form what it shares with names. Contextual keywords and
// undeclared strings stand among names, so they belong to the same modes.
func (f *Form) takeAfter(name *Form, token *Token) {
	if token.Contextual && f.Funcs.Value == "" {
		f.Funcs.Value = name.Funcs.Value
	}
	if (token.Implicit || token.Contextual) && f.Modes == nil {
		f.Modes = name.Modes
	}
}

// Decoders holds the functions that @value can name in any grammar.
var Decoders = map[string]func(string) (lexer.Value, error){
	"text": decode.Text, "int": decode.Int, "float": decode.Float, "quoted": decode.Quoted, "doubled": decode.Doubled,
}
