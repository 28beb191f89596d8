package gen

import (
	"go/doc"
	"go/token"
	"path"
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

// Clashes returns the names in a grammar that generated code cannot have.
func Clashes(g *model.Grammar) (mistakes model.Mistakes) {
	taken := map[string]bool{"Language": true, "TokenValue": true}
	for _, info := range g.Description.Kinds {
		taken["Kind"+info.Name] = info.Name != ""
	}
	for _, rule := range g.Rules {
		if rule.Shape != model.Union && !rule.Implicit {
			taken["New"+rule.Name] = true
		}
	}
	for _, rule := range g.Rules {
		if taken[rule.Name] && !rule.Implicit {
			mistakes.Addf(rule.Span, "generated code has another use for the name %s: rename the rule", rule.Name)
		}
		for _, part := range rule.Parts {
			if slices.Contains([]string{"node", "accepts", "acceptsLanguage"}, part.Name) {
				mistakes.Addf(part.Expr.Span, "typed nodes have another use for the name %s: give the part another label", model.Capitalize(part.Name))
			}
		}
	}
	for _, rule := range g.Rules {
		taken[rule.Name] = taken[rule.Name] || !rule.Implicit
	}
	for _, p := range slices.Concat(imports...) {
		taken[path.Base(p)] = true
	}
	_, forms := g.Spec()
	taken["match"] = slices.ContainsFunc(forms, func(f *model.Form) bool { return model.Matchers[f.Funcs.Match] != nil })
	for _, f := range g.GoFuncs() {
		switch name := f.Name; {
		case token.IsKeyword(name) || doc.IsPredeclared(name) || name == "init" || name == "_":
			mistakes.Addf(f.Span, "%s cannot be the name of a Go function", name)
		case taken[name] || slices.Contains(unexported, name),
			f.Form == nil && (name == "p" || name == "m" || name == "flags"):
			mistakes.Addf(f.Span, "generated code has another use for the name %s: rename the function", name)
		}
	}
	return mistakes
}

// unexported holds the fixed names that generated code keeps to its package.
var unexported = []string{"describe", "optional", "newLanguage", "newLexer", "lexerSpec", "lexerTables", "lexerCertificate"}
