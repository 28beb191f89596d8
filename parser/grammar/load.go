package grammar

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// Funcs holds the Go functions that a grammar names, by name. Each map is for the
// field of lexer.Rule that it is named after. The zero value serves a grammar
// that names none.
//
// A function may be left out if it does not decide whether a text is valid: a
// Value, and the Check of a form that is an @error anyway.
type Funcs struct {
	Match map[string]func(*lexer.Cursor) bool
	Then  map[string]func(*lexer.Cursor)
	Check map[string]func(lexeme string) (syntax.Diagnostic, bool)
	Value map[string]func(lexeme string) (lexer.Value, error)
}

// A Loaded is a language that Load built from a grammar.
type Loaded struct {
	*parser.Language

	// Files holds the patterns of @files, for path.Match.
	Files []string
}

// Load returns the language of a grammar. A mistake in it gives an *Error.
func Load(src string, funcs Funcs) (*Loaded, error) {
	c, err := compileText(src)
	if err != nil {
		return nil, err
	}
	spec, mistakes := funcs.bind(c.Grammar)
	if c.Handwritten {
		mistakes = model.Mistakes{{Span: c.Span, Message: "the parser of " + c.Name + " is written by hand, so its grammar cannot be loaded"}}
	}
	if err := errorOf(c.root, mistakes); err != nil {
		return nil, err
	}
	lex, err := lexer.Compile(spec)
	if err != nil {
		return nil, err
	}
	config := link(c.program)
	config.Description, config.Root, config.Lexer = c.Description, c.Root().Kind, func() *lexer.Lexer { return lex }
	return &Loaded{parser.New(config), c.Files}, nil
}

// bind returns the grammar's spec with its functions.
func (f Funcs) bind(g *model.Grammar) (spec lexer.Spec, mistakes model.Mistakes) {
	spec, forms := g.Spec()
	for i, form := range forms {
		r, names := &spec.Rules[i], form.Funcs
		need := func(name string, found bool) {
			if name != "" && !found {
				mistakes.Addf(form.Span, "this token needs the Go function %s, so the grammar works only in a program that has it", name)
			}
		}
		r.Match, r.Then, r.Check = f.Match[names.Match], f.Then[names.Then], f.Check[names.Check]
		if r.Value = model.Decoders[names.Value]; r.Value == nil {
			r.Value = f.Value[names.Value]
		}
		need(names.Match, r.Match != nil)
		need(names.Then, r.Then != nil)
		need(names.Check, r.Check != nil || r.Error != "")
	}
	return spec, mistakes
}
