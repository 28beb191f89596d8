package ast

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// NewToken returns a token that belongs to no file. If text is not one token of
// the kind, the result has a diagnostic that says so, as has every node that is
// made of it. A keyword is accepted as a name and a name as a keyword, since only
// the parser can tell which is meant.
func NewToken(lang *parser.Language, kind syntax.Kind, text string) red.Node {
	token := stored.Token{Kind: kind, Text: text}
	if !spells(lang, kind, text) {
		token.Diagnostics = []syntax.Diagnostic{{
			Span:    syntax.Span{End: len(text)},
			Message: fmt.Sprintf("expected %s, found %q", lang.Description().Label(kind), text),
		}}
	}
	return rootOf(new(stored.Arena).Token(&token), lang.Description())
}

// spells reports whether text is one token of the kind. A token of a lexer
// mode means nothing on its own, and passes.
func spells(lang *parser.Language, kind syntax.Kind, text string) bool {
	info := lang.Description().Info(kind)
	if info.Text != "" && info.Text == text {
		return true
	}
	tokens, err := lang.Lexer().Lex(text)
	if err == nil && len(tokens) > 0 && tokens[0].Text == text {
		lexed := lang.Description().Info(tokens[0].Kind)
		if lexed == info || (lexed.Role|info.Role)&(syntax.Keyword|syntax.Identifier) == syntax.Keyword|syntax.Identifier {
			return info.Text == ""
		}
	}
	return slices.ContainsFunc(lang.Lexer().Spec().Rules, func(r lexer.Rule) bool {
		return r.Kind == kind && (r.If != 0 || len(r.Modes) > 0 && !slices.Contains(r.Modes, lexer.Main))
	})
}

// New returns a node that belongs to no file, with a part in each slot. The
// zero red.Node leaves a slot empty.
//
// Parts may come from any tree of the language, and bring their comments but not
// the space around them. New puts a space after a comma, a colon or a semicolon,
// around an infix operator, and wherever two tokens would be read as one, as "-"
// and "-b" would. An operand that needs parentheses and lacks them gives the node
// a diagnostic, as does a part of another language.
//
// New panics if the kind is not a T, or has another number of slots.
func New[T View](lang *parser.Language, kind syntax.Kind, parts ...red.Node) T {
	var view T
	desc := lang.Description()
	if slots := desc.Info(kind).Slots; !view.Accepts(kind) || slots != nil && len(slots) != len(parts) {
		panic(fmt.Sprintf("ast: a %T cannot be a %s of %d parts", view, desc.KindName(kind), len(parts)))
	}
	j := joiner{lang: lang}
	op := operationOf(parts)
	for _, part := range parts {
		j.addInLines(part, op.isInfix(), false)
	}
	if op.regroups() {
		j.parts = append(j.parts, j.arena.Note(stored.Note{
			Message: fmt.Sprintf("an operand of %q needs parentheses", op.operator.Text()),
		}))
	}
	return T(bare{j.node(kind)})
}

// NewList returns a list that belongs to no file. It puts the kind's separator,
// if there is one, and a space between the elements, and leaves out those that
// are absent. Where indentation matters, statements get a line each, and New indents them.
func NewList[T View](lang *parser.Language, kind syntax.Kind, elements ...T) List[T] {
	j := joiner{lang: lang}
	separator := lang.Description().Info(kind).Separator
	rules, isBlock := lang.Config().Edits, j.isBlock(kind)
	for _, element := range elements {
		n := bare(element).Node
		if !n.Exists() {
			continue
		}
		if len(j.parts) > 0 && separator != syntax.None && !isBlock {
			j.add(NewToken(lang, separator, lang.Description().Info(separator).Text), false)
		}
		j.addInLines(n, !slices.Contains(rules.Texts, kind), isBlock)
	}
	if len(j.parts) == 1 && separator != syntax.None && slices.Contains(rules.Values, kind) {
		j.add(NewToken(lang, separator, lang.Description().Info(separator).Text), false)
	}
	return List[T]{j.node(kind)}
}
