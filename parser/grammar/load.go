package grammar

import (
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// Funcs holds the Go functions that a grammar names, by name. The zero value serves
// a grammar that names none.
//
// A function may be left out if it does not decide whether a text is valid: a
// Value, and the Check of a form that is an @error anyway.
type Funcs struct {
	// Each of these is for the field of lexer.Rule that it is named after.
	Match map[string]func(*lexer.Cursor) bool
	Then  map[string]func(*lexer.Cursor)
	Check map[string]func(lexeme string) (syntax.Diagnostic, bool)
	Value map[string]func(lexeme string) (lexer.Value, error)

	// Parse is for @parse on a rule. It fills the rule's slots, and may have any rule that
	// the body names parsed into the next of them.
	Parse map[string]func(p *parser.Parser, parse func(rule string))

	// When is for @when. It reports whether the part is taken, and consumes nothing.
	When map[string]func(*parser.Parser) bool

	// CheckNode is for @check on a rule, and is given to Parser.Check.
	CheckNode map[string]func(*green.Node) string

	// Names is for @names on the language.
	Names map[string]*parser.NameHooks

	// Edits is for @edits on the language.
	Edits map[string]*parser.EditRules
}

// A Loaded is a language that Load built from a grammar.
type Loaded struct {
	*parser.Language

	// Files holds the patterns of @files, for path.Match.
	Files []string

	// Dialects holds those of @dialect, by their names in lower case.
	Dialects map[string]*parser.Language
}

// Load returns the language of a grammar. A mistake in it gives an *Error.
func Load(src string, funcs Funcs) (*Loaded, error) {
	c, err := compileText(src)
	if err != nil {
		return nil, err
	}
	mistakes := funcs.missing(c.Grammar)
	if c.Handwritten {
		mistakes = model.Mistakes{{Span: c.Span, Message: "the parser of " + c.Name + " is written by hand, so its grammar cannot be loaded"}}
	}
	if err := errorOf(c.root, mistakes); err != nil {
		return nil, err
	}
	lex, err := lexer.Compile(funcs.bind(c.Grammar))
	if err != nil {
		return nil, err
	}
	config := link(c.program, funcs, false)
	config.Terminator, config.TerminatorAfter = c.Terminator, c.TerminatorAfter
	config.Description, config.Root, config.Lexer = c.Description, c.Root().Kind, func() *lexer.Lexer { return lex }
	config.Offside, config.Continuation, config.UnicodeLines = c.Offside, c.Continuation, c.UnicodeLines
	config.Flags, config.Features, config.Reserved = c.Flags, c.Features, c.Reserved
	if c.EditRules != "" {
		config.Edits = *funcs.Edits[c.EditRules]
	}
	if c.NameHooks != "" {
		config.Names = *funcs.Names[c.NameHooks]
	}
	loaded := &Loaded{parser.New(config), c.Files, map[string]*parser.Language{}}
	for _, d := range c.Dialects {
		name := strings.ToLower(d.Name)
		loaded.Dialects[name] = loaded.Dialect(name, d.Flags)
	}
	return loaded, nil
}

// missing reports the functions that a grammar needs and f lacks.
func (f Funcs) missing(g *model.Grammar) (mistakes model.Mistakes) {
	for _, use := range g.GoFuncs() {
		isThere := [...]bool{
			model.MatchFunc:     f.Match[use.Name] != nil,
			model.ThenFunc:      f.Then[use.Name] != nil,
			model.CheckFunc:     f.Check[use.Name] != nil || use.Form != nil && use.Form.Error != "",
			model.ValueFunc:     true,
			model.ParseFunc:     f.Parse[use.Name] != nil,
			model.WhenFunc:      f.When[use.Name] != nil,
			model.CheckNodeFunc: f.CheckNode[use.Name] != nil,
			model.EditsFunc:     f.Edits[use.Name] != nil,
			model.NamesFunc:     f.Names[use.Name] != nil,
		}
		what := "rule"
		if use.Form != nil {
			what = "token"
		} else if use.Role == model.NamesFunc || use.Role == model.EditsFunc {
			what = "language"
		}
		if !isThere[use.Role] {
			mistakes.Addf(use.Span, "this %s needs the Go function %s, so the grammar works only in a program that has it",
				what, use.Name)
		}
	}
	return mistakes
}

// bind returns the grammar's spec with its functions.
func (f Funcs) bind(g *model.Grammar) lexer.Spec {
	spec, forms := g.Spec()
	for i, form := range forms {
		r, names := &spec.Rules[i], form.Funcs
		r.Match, r.Then = lookUp(names.Match, model.Matchers, f.Match), lookUp(names.Then, model.Thens, f.Then)
		r.Check, r.Value = f.Check[names.Check], lookUp(names.Value, model.Decoders, f.Value)
	}
	return spec
}

func lookUp[F any](name string, builtin, given map[string]F) F {
	if f, ok := builtin[name]; ok {
		return f
	}
	return given[name]
}
