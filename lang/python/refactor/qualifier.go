package refactor

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A dotted is names with dots between them, such as "os.path.join".
type dotted string

func (d dotted) first() dotted {
	first, _, _ := strings.Cut(string(d), ".")
	return dotted(first)
}

func (d dotted) last() dotted   { return d[strings.LastIndex(string(d), ".")+1:] }
func (d dotted) parent() dotted { return d[:max(strings.LastIndex(string(d), "."), 0)] }

func (d dotted) startsWith(start dotted) bool {
	return strings.HasPrefix(string(d)+".", string(start)+".")
}

// isClass reports whether the last name is spelled as that of a class or a constant is.
func (d dotted) isClass() bool { return strings.IndexFunc(string(d.last()), unicode.IsUpper) == 0 }

// dottedOf returns the text and the first token of a node that is only names and dots, or else "".
func dottedOf(n red.Node) (text dotted, first red.Node) {
	const longest = 16 // so a long chain of attributes is not read again at each
	for range longest {
		switch n.Kind() {
		case python.KindName:
			return dotted(n.Text()) + text, n
		case python.KindAttribute, python.KindQualified:
			text, n = "."+dotted(n.LastToken().Text())+text, n.FirstChild()
		}
	}
	return "", red.Node{}
}

// A given is an import that the user has named, as "[NAME=]PATH".
type given struct {
	text       string
	name, path dotted // the name is "" unless the text has one
}

func parseGiven(text string) (given, error) {
	name, path, isNamed := strings.Cut(text, "=")
	if !isNamed {
		name, path = "", text
	}
	switch {
	case !isDotted(path):
		return given{}, fmt.Errorf("%q is not the name of a module", path)
	case isNamed && (!isDotted(name) || strings.Contains(name, ".")):
		return given{}, fmt.Errorf("%q is not a name for the module %s", name, path)
	}
	return given{text, dotted(name), dotted(path)}, nil
}

func isDotted(text string) bool {
	root, err := python.Language.Parse("import " + text)
	return err == nil && !root.HasErrors() && !strings.ContainsAny(text, " \t\f\r\n,;#\\")
}

// A qualifier is a dotted name in a pattern or a template that starts with a module.
type qualifier struct {
	written dotted
	full    dotted // with the module's own name, as "numpy.array" is for "np.array"
	module  dotted // the start of that which must be imported
	alias   dotted // the name for a new import of it, unless that is its own

	isGiven  bool
	isLoose  bool // the standard module lacks what is selected, so it also means what is written
	isCalled bool // wherever it stands

	spans []syntax.Span
}

// A qualified is a pattern or a template, with its qualifiers.
type qualified struct {
	text       string
	qualifiers []*qualifier
	imports    []string // those of the given that it names, as the user wrote them
}

func findQualifiers(text string, all []given) qualified {
	found := qualified{text: text}
	for name := range rewrite.ScopesOfPattern(python.Language, text).In(syntax.Span{End: len(text)}) {
		isVariable := func(token red.Node) bool { return text[token.Span().Start] == '$' }
		if name.Token.Kind() != python.KindName || name.Namespace == "" || name.Declaration != nil ||
			isVariable(name.Token) {
			continue
		}
		n := name.Token
		for isSelected(n) && !isVariable(n.Parent().LastToken()) {
			n = n.Parent()
		}
		written, _ := dottedOf(n)
		q := found.named(written)
		if q == nil {
			q = found.newQualifier(written, all, isSelected(name.Token))
		}
		if q != nil {
			q.spans = append(q.spans, n.Span())
			q.isCalled = q.isCalled && n.FieldName() == "function"
		}
	}
	return found
}

// isSelected reports whether n stands before a dot.
func isSelected(n red.Node) bool {
	kind := n.Parent().Kind()
	return (kind == python.KindAttribute || kind == python.KindQualified) && n.SlotIndex() == 0
}

// newQualifier adds one for a dotted name, or returns nil if that starts with no module.
func (t *qualified) newQualifier(written dotted, all []given, hasDot bool) *qualifier {
	q := &qualifier{written: written, full: written, isCalled: true}
	for _, g := range all {
		switch first := written.first(); {
		case g.name == "" && written.startsWith(g.path):
			if len(g.path) > len(q.module) {
				q.full, q.module, q.alias = written, g.path, ""
			}
		case g.name == first || g.name == "" && g.path.last() == first:
			q.full, q.module, q.alias = g.path+written[len(first):], g.path, first
		default:
			continue
		}
		q.isGiven = true
		if !slices.Contains(t.imports, g.text) {
			t.imports = append(t.imports, g.text)
		}
	}
	if std := stdModuleOf(q.full); q.alias == "" && len(std) > len(q.module) && (hasDot || q.isGiven) {
		q.module, q.isLoose = std, !q.isGiven && !isInStd(written)
	}
	if q.module == "" {
		return nil
	}
	t.qualifiers = append(t.qualifiers, q)
	return q
}

// Imports returns those of the imports given to [NewPattern] that the text names.
func (t *qualified) Imports() []string { return slices.Clone(t.imports) }

func (t *qualified) named(written dotted) *qualifier {
	if i := slices.IndexFunc(t.qualifiers, func(q *qualifier) bool { return q.written == written }); i >= 0 {
		return t.qualifiers[i]
	}
	return nil
}

// spelled returns the text with each qualifier as spell has it.
func (t *qualified) spelled(spell func(*qualifier) string) string {
	var edits []syntax.Edit
	for _, q := range t.qualifiers {
		text := spell(q)
		for _, span := range q.spans {
			edits = append(edits, syntax.Edit{Span: span, Text: text})
		}
	}
	slices.SortFunc(edits, func(a, b syntax.Edit) int { return a.Span.Start - b.Span.Start })
	text, _ := syntax.Apply(t.text, edits...) // the names do not overlap
	return text
}
