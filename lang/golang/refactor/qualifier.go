package refactor

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A qualifier is a name that stands before a dot in a pattern or a template, and
// so may be a package.
type qualifier struct {
	name     string
	selected []string // the names after its dots

	given []string // the paths that the user gave for the name
	std   []string // the standard packages of the name that export all it selects
}

// A qualified is a pattern or a template, with its qualifiers and locals.
type qualified struct {
	text       string
	qualifiers []*qualifier
	uses       []lexer.Token
	locals     []local
}

func findQualifiers(text string, imports []string) qualified {
	var (
		q     = qualified{text: text}
		plain = strings.ReplaceAll(text, "$", "_") // with names for variables, in the same places
		// Two empty tokens stand past the end.
		tokens = append(slices.Collect(golang.Language.Tokenizer(plain).SkipTrivia().All()), lexer.Token{}, lexer.Token{})
		tree   = parsePart(plain)
	)
	q.locals = findLocals(text, tree)
	for i, t := range tokens[:len(tokens)-2] {
		next := tokens[i+2]
		if t.Kind != golang.KindIdent || text[t.Offset] == '$' || tokens[i+1].Kind != golang.KindDot || next.Kind != golang.KindIdent ||
			i > 0 && tokens[i-1].Kind == golang.KindDot || findScopes(tree, []string{t.Text}).hides(t.Text, t.Span()) {
			continue
		}
		if q.uses = append(q.uses, t); q.named(t.Text) == nil {
			q.qualifiers = append(q.qualifiers, &qualifier{name: t.Text})
		}
		if each := q.named(t.Text); text[next.Offset] != '$' {
			each.selected = append(each.selected, next.Text)
		}
	}
	for _, each := range q.qualifiers {
		each.std = stdPaths(each.name, each.selected)
		for _, path := range imports {
			if packageName(path) == each.name && !slices.Contains(each.given, path) {
				each.given = append(each.given, path)
			}
		}
	}
	return q
}

// parsePart returns the tree of a part of a file that has the fewest errors.
func parsePart(text string) (best red.Node) {
	for _, f := range golang.Language.Config().Fragments {
		tree, _ := golang.Language.ParseFragment(f, text) // it has passed as a pattern, so it is not too large
		if !best.Exists() || len(tree.Diagnostics()) < len(best.Diagnostics()) {
			best = tree
		}
	}
	return best
}

func (q *qualified) named(name string) *qualifier {
	if i := slices.IndexFunc(q.qualifiers, func(each *qualifier) bool { return each.name == name }); i >= 0 {
		return q.qualifiers[i]
	}
	return nil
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

// means reports whether the qualifier, in a pattern, can mean an import.
func (q *qualifier) means(i imported) bool {
	if q.given != nil || q.std != nil {
		return slices.Contains(q.given, i.path) || slices.Contains(q.std, i.path)
	}
	return packageName(i.path) == q.name || i.name == q.name
}

// namesIn returns the names by which a file knows what the qualifier means, and
// reports whether that is a package.
func (q *qualifier) namesIn(imports []imported) (names []string, isPackage bool) {
	for _, i := range imports {
		if q.means(i) {
			names = append(names, i.name)
		}
	}
	if names == nil && q.given == nil && q.std == nil {
		return []string{q.name}, false
	}
	return names, true
}
