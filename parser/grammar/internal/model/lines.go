package model

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/lexer/match"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the tokens that depend on lines: a last line break, indentation and here-documents.

// Matchers and Thens hold the functions of package match, as generated code names them.
var (
	Matchers = map[string]func(*lexer.Cursor) bool{
		"match.Newline": match.Newline, "match.Indent": match.Indent, "match.Dedent": match.Dedent,
		"match.FirstIndent": match.FirstIndent, "match.Heredoc": match.Heredoc,
	}
	Thens = map[string]func(*lexer.Cursor){
		"match.OpenBracket": match.OpenBracket, "match.CloseBracket": match.CloseBracket,
		"match.StartHeredoc": match.StartHeredoc,
	}
)

// The lexer's flags, besides match.HeredocDue.
const (
	unfinished uint8 = 1 << 5 // the last token is no terminator
	started    uint8 = 1 << 3 // there was a token
)

// isEnd reports whether f is the form "end".
func (f *Form) isEnd() bool { return f.AtEnd && f.Funcs.Match == "" }

// terminates reports whether f supplies its token, a line break say, where a file ends
// without it. That is so for an "end" that changes no mode.
func (f *Form) terminates() bool {
	return f.isEnd() && f.Funcs.Then == "" && !f.Pop && f.Push == "" && f.Switch == "" || f.Funcs.Match == "match.Newline"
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
			case !token.Trivia && !token.IsTerminator() && !slices.Contains(r.indentation, token):
				form.Set = unfinished
				if r.indentation != nil {
					form.Set |= started
				}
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
	const lineEnd = "\r\n"
	a.indentation = []*Token{
		a.giveForm(0, "match.Newline", lexer.Rule{Starts: lineEnd, AtEnd: true}),
		a.giveForm(1, "match.Indent", lexer.Rule{Starts: lineEnd}),
		a.giveForm(2, "match.Dedent", lexer.Rule{Starts: lineEnd, AtEnd: true}),
	}
	indent := a.indentation[1]
	first := lexer.Rule{Starts: " \t" + lineEnd, Unless: started, Set: started}
	indent.Forms = append(indent.Forms, &Form{Rule: first, Span: indent.Span, Funcs: Funcs{Match: "match.FirstIndent"}})
	pair(indent, a.indentation[2])
}

// suspendIndentation lets lines mean nothing within brackets.
func (r *reader) suspendIndentation() {
	_, forms := r.Spec()
	for _, f := range forms {
		switch {
		case r.indentation == nil || f.Funcs.Then != "" || f.Trivia || len(f.Literal) != 1:
		case strings.Contains("([{", f.Literal) && f.Push == "":
			f.Funcs.Then = "match.OpenBracket"
		case strings.Contains(")]}", f.Literal):
			f.Funcs.Then, f.Pop = "match.CloseBracket", false
		}
	}
}

// checkIndentation reports trivia that would hide the end of a line from the matchers.
func (r *reader) checkIndentation() {
	if r.indentation == nil || r.lexer() == nil {
		return
	}
	if t := r.lexer().Tokenizer(" \n"); t.Get().Text != " " || !t.Get().Trivia {
		r.Addf(r.indentation[0].Span, `with @indentation, a line break must start trivia of its own, `+
			`as in "trivia Space @whitespace = /[ \t]+/ | /(\r\n?|\n)[ \t]*/;"`)
	}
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
	if name := r.identifier(); name != nil && r.TerminatorAfter.Has(name.Kind) {
		return r.TerminatorAfter.Union(contextual)
	}
	return r.TerminatorAfter
}
