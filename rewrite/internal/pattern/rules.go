package pattern

import (
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// Rules knows which tokens of a language are only layout.
type Rules struct {
	desc *syntax.Description

	// enders holds the terminator, and the separators that may trail. They are
	// layout outside of lists too, as is the comma of "f(xs...,)".
	enders *syntax.KindSet

	flat bool
}

// RulesOf returns the rules of a language.
func RulesOf(lang *parser.Language) Rules {
	desc, enders := lang.Description(), syntax.SetOf(lang.Config().Terminator)
	flat := false
	for _, info := range desc.Kinds {
		flat = flat || info.Role.Has(syntax.Flat)
		if info.Trailing && desc.Info(info.Separator).Infix == 0 {
			enders = enders.With(info.Separator)
		}
	}
	return Rules{desc, &enders, flat}
}

// IsFlat reports whether the language has only brackets.
func (r Rules) IsFlat() bool { return r.flat }

// Separates reports whether a token of the kind only separates or ends the
// children of a node of the kind parent.
func (r Rules) Separates(parent, kind syntax.Kind) bool {
	return r.enders.Has(kind) || kind == r.desc.Info(parent).Separator
}

// IsBlank reports whether a token, such as EOF or a line break, is only space.
func (r Rules) IsBlank(token *green.Node) bool {
	text := token.Lexeme()
	if text == "" {
		return true
	}
	return text[0] <= ' ' && strings.TrimSpace(text) == "" && !r.desc.Info(token.Kind()).Role.Has(syntax.String)
}

// isCode reports whether child, which may be nil, is more than layout.
func (r Rules) isCode(parent syntax.Kind, child *green.Node) bool {
	return child.HasTokens() && (!child.IsToken() || !r.Separates(parent, child.Kind()) && !r.IsBlank(child))
}

func (r Rules) isList(n *green.Node) bool { return r.desc.Info(n.Kind()).Role.Has(syntax.List) }
