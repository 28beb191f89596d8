package refactor

import (
	"errors"
	"slices"
	"sync"

	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
)

// ErrModule is Python's own reason for skipping a match.
var ErrModule = errors.New("the template cannot name its module")

// A Template is a [rewrite.Template] of Python that sees to the imports. It is safe for
// concurrent use.
type Template struct {
	qualified
	pattern  *Pattern
	isUnsafe bool

	spellings *sync.Map // from a text, with the qualifiers as some match needs them, to its *rewrite.Template
}

// Template is [rewrite.Pattern.Template].
func (p *Pattern) Template(text string) (*Template, error) {
	if _, err := p.written.Template(text); err != nil {
		return nil, err
	}
	return &Template{qualified: findQualifiers(text, p.given), pattern: p, spellings: new(sync.Map)}, nil
}

// Unsafe is [rewrite.Template.Unsafe]. A match whose import cannot be written is still skipped.
func (t *Template) Unsafe() *Template {
	unsafe := *t
	unsafe.isUnsafe = true
	return &unsafe
}

// A need is how a file can name a qualifier of the template.
type need struct {
	imported
	isNew      bool
	isOptional bool  // the name means whatever is in sight, and the module only if nothing is
	err        error // why it cannot
}

// A rewriting is that of one file.
type rewriting struct {
	*Template
	file  *file
	needs map[*qualifier]need

	targets map[dotted][]dotted // by the first name of a qualifier as it is spelled: what that may import
	newFile *file               // the result that was last checked
}

// Apply is [rewrite.Template.Apply] for the file at path, which may be "". That serves only
// to keep a module from importing itself.
func (t *Template) Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	if root.HasErrors() || len(matches) == 0 || !python.Language.Description().SameKinds(root.Description()) {
		return rewrite.NewBatch(python.Language, root).Apply()
	}
	r := &rewriting{Template: t, needs: map[*qualifier]need{}, targets: map[dotted][]dotted{}}
	if t.qualifiers != nil {
		r.file = newFile(root, scope.New(python.Language, root))
	}
	for _, q := range t.qualifiers {
		r.needs[q] = r.file.need(q, path)
	}
	o, err := r.rewrite(root, matches)
	if err != nil {
		return o, err
	}
	if o.Root, err = r.addImports(o); err != nil {
		return rewrite.SkipAll(root, matches, ErrModule, err.Error()), nil
	}
	return o, nil
}

func (f *file) need(q *qualifier, path string) need {
	if i, ok := f.importFor(q); ok {
		return need{imported: i, isOptional: q.isLoose && i.local == q.written.first()}
	}
	n := need{imported: newImport(q), isNew: true, isOptional: q.isLoose}
	n.err = f.checkNew(n.imported, path)
	return n
}

// rewrite makes each match with the template as that must spell it.
func (r *rewriting) rewrite(root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	var texts []string
	byText := map[string][]rewrite.Match{}
	for _, m := range matches {
		text := r.spelled(func(q *qualifier) string { return r.spell(q, m) })
		if byText[text] == nil {
			texts = append(texts, text)
		}
		byText[text] = append(byText[text], m)
	}
	b := rewrite.NewBatch(python.Language, root)
	b.Names.Check = r.check
	for _, text := range texts {
		template, err := r.parse(text)
		if err != nil {
			return rewrite.SkipAll(root, matches, ErrModule, err.Error()), nil
		}
		b.Rewrite(template, byText[text]...)
	}
	o, err := b.Apply()
	slices.SortStableFunc(o.Rewritten, func(a, b rewrite.Match) int { return a.Span().Start - b.Span().Start })
	return o, err
}

func (t *Template) parse(text string) (*rewrite.Template, error) {
	known, ok := t.spellings.Load(text)
	if !ok {
		parsed, err := t.pattern.general.Template(text)
		if err != nil {
			return nil, err
		}
		known, _ = t.spellings.LoadOrStore(text, parsed)
	}
	template, _ := known.(*rewrite.Template)
	if t.isUnsafe {
		return template.Unsafe(), nil
	}
	return template, nil
}

// spell returns how a qualifier of the template is written at a match.
func (r *rewriting) spell(q *qualifier, m rewrite.Match) string {
	if own := r.pattern.named(q.written); own != nil {
		return "$" + r.pattern.variable(own)
	}
	n := r.needAt(q, m)
	if !n.isOptional && !slices.Contains(r.targets[n.local], n.target) {
		r.targets[n.local] = append(r.targets[n.local], n.target)
	}
	return string(n.spell(q.full))
}

// needAt prefers the import that a match itself uses, which may be a function's own.
func (r *rewriting) needAt(q *qualifier, m rewrite.Match) need {
	for _, own := range r.pattern.qualifiers {
		first := m.Get(r.pattern.variable(own)).Node().FirstToken()
		imports := r.file.importsOf(r.file.scopes.Resolve(first).Declaration)
		if at := slices.IndexFunc(imports, func(i imported) bool { return i.serves(q) }); at >= 0 {
			return need{imported: imports[at]}
		}
		if own.isLoose && q.isLoose && dotted(first.Text()) == q.written.first() {
			return need{imported: newImport(q), isOptional: true}
		}
	}
	return r.needs[q]
}

// check returns the reason to skip a match if a name of its template is not the module that it stands for.
func (r *rewriting) check(scopes *scope.File, name scope.Name, isTemplates bool) *rewrite.Error {
	targets := r.targets[dotted(name.Text)]
	if !isTemplates || targets == nil || name.Namespace == "" || name.Binds {
		return nil
	}
	if r.newFile == nil || r.newFile.scopes != scopes {
		r.newFile = newFile(name.Token.Root(), scopes)
	}
	d := name.Declaration
	if d != nil && !slices.Contains(targets, r.newFile.targetOf(d)) {
		return &rewrite.Error{Reason: ErrModule, Detail: name.Text + " means something else here"}
	}
	return nil
}
