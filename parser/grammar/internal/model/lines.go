package model

import (
	"slices"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/lexer/match"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the tokens that depend on lines: a last line break, indentation and here-documents.

// Matchers and Thens hold the functions of package match, as generated code names them.
var (
	Matchers = map[string]func(*lexer.Cursor) bool{"match.Heredoc": match.Heredoc}
	Thens    = map[string]func(*lexer.Cursor){"match.StartHeredoc": match.StartHeredoc}
)

// unfinished is the lexer's flag that says that the last token is no terminator.
const unfinished uint8 = 1 << 5

// isEnd reports whether f is the form "end".
func (f *Form) isEnd() bool { return f.AtEnd && f.Funcs.Match == "" }

// terminates reports whether f supplies its token, a line break say, where a file ends
// without it. That is so for an "end" that changes no mode.
func (f *Form) terminates() bool {
	return f.isEnd() && f.Funcs.Then == "" && !f.Pop && f.Push == "" && f.Switch == ""
}

// IsTerminator reports whether the end of a file supplies the token.
func (t *Token) IsTerminator() bool { return slices.ContainsFunc(t.Forms, (*Form).terminates) }

func (f *Form) sharesMode(other *Form) bool {
	modesOf := func(f *Form) []string {
		if f.Modes == nil {
			return []string{lexer.Main}
		}
		return f.Modes
	}
	return slices.ContainsFunc(modesOf(f), func(mode string) bool { return slices.Contains(modesOf(other), mode) })
}

// flagTerminators lets a form that terminates match only after another token. What closes
// a block comes after it, and does not call for one more.
func (r *reader) flagTerminators() {
	_, all := r.Spec()
	terminators := slices.DeleteFunc(all, func(f *Form) bool { return !f.terminates() })
	if len(terminators) == 0 {
		return
	}
	r.Transient = unfinished
	for _, token := range r.Tokens {
		for _, form := range token.Forms {
			switch {
			case form.terminates():
				form.If = unfinished
			case form.isEnd() && form.Pop && slices.ContainsFunc(terminators, form.sharesMode):
				form.Unless = unfinished
			case !token.Trivia && !token.IsTerminator():
				form.Set = unfinished
			}
		}
	}
}

// giveForm makes a token that has no form one of package match.
func (a attribute) giveForm(arg int, matcher string, rule lexer.Rule) *Token {
	token := a.knownToken(a.args[arg])
	switch {
	case token.Forms == nil:
		token.Forms = []*Form{{Rule: rule, Span: token.Span, Funcs: Funcs{Match: matcher}}}
	case token.Forms[0].Funcs.Match != matcher:
		a.Addf(a.args[arg].Span(), `@%s says what this token matches, so declare it as "token %s;"`, a.name, token.Name)
	}
	return token
}

func indentation(a attribute) {
	token := a.knownToken(a.args[0])
	if token.Forms != nil {
		a.Addf(a.args[0].Span(), `a line break implies this token, so declare it as "token %s;"`, token.Name)
	}
	a.Offside, a.ByLines, a.Terminator = true, true, token.Kind
	a.TerminatorAfter = syntax.SetOf(syntax.Hole, syntax.Unknown)
	for _, t := range a.Tokens[:min(len(a.Tokens), maxTokens)] {
		a.TerminatorAfter = a.TerminatorAfter.With(t.Kind)
	}
}

// isLineEnd reports whether a token is that of @indentation.
func (g *Grammar) isLineEnd(t *Token) bool { return g.Offside && t.Kind == g.Terminator }

func indented(a attribute, e *Expr) {
	if !a.Offside {
		a.Addf(a.span, "@indented needs @indentation on the language")
	}
	e.Indented = true
}

func continues(a attribute) {
	a.within(func(e *Expr) bool { return e.Op == Take }, "a token", func(e *Expr) { e.Continues = true })
}

func heredoc(a attribute) {
	a.giveForm(0, "match.Heredoc", lexer.Rule{Starts: " \t\r\n", AtEnd: true, If: match.HeredocDue})
	for _, f := range a.forms {
		f.Funcs.Then = "match.StartHeredoc"
	}
}

// impliedAfter returns the tokens after which a line break is a terminator, with the
// contextual keywords if a name is among them.
func (r *reader) impliedAfter(contextual syntax.KindSet) syntax.KindSet {
	if name := r.Identifier(); name != nil && r.TerminatorAfter.Has(name.Kind) {
		return r.TerminatorAfter.Union(contextual)
	}
	return r.TerminatorAfter
}
