package refactor

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A given is a package that the user has named, as "[NAME=]PATH".
type given struct{ text, name, path string }

func parseGiven(text string, nameOf func(path string) string) (given, error) {
	name, path, isNamed := strings.Cut(text, "=")
	if !isNamed {
		name, path = nameOf(text), text
	}
	switch {
	case path == "" || strings.ContainsAny(path, "\"`\\= \t\r\n") || !isNamed && name == "":
		return given{}, fmt.Errorf("%q is not an import path", path)
	case !token.IsIdentifier(name) || name == "_":
		return given{}, fmt.Errorf("%q is not a name for the package %q", name, path)
	}
	return given{text, name, path}, nil
}

// A qualifier is a name that stands before a dot in a pattern or a template, and
// so may be a package.
type qualifier struct {
	name     string
	selected []string // the names after its dots

	given []string // the paths that the user gave for the name
	std   []string // with none, the standard packages of the name that export all it selects
}

// paths returns the packages that the qualifier means wherever it stands, if it means any.
func (q *qualifier) paths() []string { return slices.Concat(q.given, q.std) }

// isLaterVersionOf reports whether the qualifier can only be a standard package that succeeds
// another, as that of rand.IntN succeeds "math/rand".
func (q *qualifier) isLaterVersionOf(path string) bool {
	return len(q.std) == 1 && strings.HasPrefix(q.std[0], path+"/v")
}

// A qualified is a pattern or a template, with its qualifiers.
type qualified struct {
	text       string
	tokens     []lexer.Token
	qualifiers []*qualifier
	uses       []lexer.Token
	imports    []string // those of the given that it names, as the user wrote them
}

func findQualifiers(text string, all []given) qualified {
	plain := strings.ReplaceAll(text, "$", "_") // with names for variables, in the same places
	q := qualified{text: text, tokens: slices.Collect(golang.Language.Tokenizer(plain).SkipTrivia().All())}
	own := rewrite.ScopesOfPattern(golang.Language, text)
	for i := 0; i+2 < len(q.tokens); i++ {
		t, dot, next := q.tokens[i], q.tokens[i+1], q.tokens[i+2]
		if t.Kind != golang.KindIdent || text[t.Offset] == '$' || dot.Kind != golang.KindDot ||
			next.Kind != golang.KindIdent || i > 0 && q.tokens[i-1].Kind == golang.KindDot ||
			own.At(t.Offset).Meaning == scope.Declared {
			continue
		}
		q.uses = append(q.uses, t)
		if q.named(t.Text) == nil {
			q.qualifiers = append(q.qualifiers, &qualifier{name: t.Text})
		}
		if each := q.named(t.Text); text[next.Offset] != '$' {
			each.selected = append(each.selected, next.Text)
		}
	}
	for _, g := range all {
		if each := q.named(g.name); each != nil {
			q.imports = append(q.imports, g.text)
			each.given = append(slices.DeleteFunc(each.given, func(path string) bool { return path == g.path }), g.path)
		}
	}
	for _, each := range q.qualifiers {
		if each.given == nil {
			each.std = stdPaths(each.name, each.selected)
		}
	}
	return q
}

// Imports returns those of the imports given to [NewPattern] that the text names.
func (q *qualified) Imports() []string { return slices.Clone(q.imports) }

func (q *qualified) named(name string) *qualifier {
	if i := slices.IndexFunc(q.qualifiers, func(each *qualifier) bool { return each.name == name }); i >= 0 {
		return q.qualifiers[i]
	}
	return nil
}

func (q *qualified) usesOf(name string) (count int) {
	for _, use := range q.uses {
		if use.Text == name {
			count++
		}
	}
	return count
}

// spelled returns the text with each qualifier as spell has it.
func (q *qualified) spelled(spell func(name string) string) string {
	var edits []syntax.Edit
	for _, use := range q.uses {
		edits = append(edits, syntax.Edit{Span: use.Span(), Text: spell(use.Text)})
	}
	text, _ := syntax.Apply(q.text, edits...) // tokens do not overlap
	return text
}

// means reports whether a qualifier can mean one of the file's imports.
func (f *file) means(q *qualifier, i imported) bool {
	if paths := q.paths(); paths != nil {
		return slices.Contains(paths, i.path)
	}
	return i.alias == q.name || f.packageName(f.module, i.path) == q.name
}
