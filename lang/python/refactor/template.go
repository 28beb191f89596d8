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

// A Job is some matches and the template for them.
type Job = rewrite.Job[*Template]

// A commit is the rewriting of one file.
type commit struct {
	file    *file
	targets map[dotted][]dotted // by the first name of a qualifier as it is spelled: what that may import
	newFile *file               // the result that was last checked
	added   map[imported]bool
}

// A rewriting is one template's part in a commit.
type rewriting struct {
	*Template
	*commit
	needs map[*qualifier]need
}

// Apply is [rewrite.Template.Apply] for the file at path, which may be "". That serves only
// to keep a module from importing itself.
func (t *Template) Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	return ApplyAll(path, root, []Job{{Template: t, Matches: matches}})
}

// ApplyAll is [Template.Apply] for several templates at once.
func ApplyAll(path string, root red.Node, jobs []Job) (rewrite.Outcome, error) {
	matches, b := rewrite.MatchesOf(jobs), rewrite.NewBatch(python.Language, root)
	if root.HasErrors() || len(matches) == 0 || !python.Language.Description().SameKinds(root.Description()) {
		return b.Apply()
	}
	c, parts := &commit{targets: map[dotted][]dotted{}, added: map[imported]bool{}}, make([]*rewriting, len(jobs))
	b.Names.Check = c.check
	for i, job := range jobs {
		parts[i] = c.begin(job.Template, path, root)
		if err := parts[i].add(b, job.Matches); err != nil {
			return rewrite.SkipAll(root, matches, ErrModule, err.Error()), nil
		}
	}
	o, err := b.Apply()
	if err != nil {
		return o, err
	}
	slices.SortStableFunc(o.Rewritten, rewrite.InSourceOrder)
	for i, done := range rewrite.RewrittenIn(o, jobs) {
		if o.Root, err = parts[i].addImports(o.Root, done.Matches); err != nil {
			return rewrite.SkipAll(root, matches, ErrModule, err.Error()), nil
		}
	}
	return o, nil
}

func (c *commit) begin(t *Template, path string, root red.Node) *rewriting {
	r := &rewriting{Template: t, commit: c, needs: map[*qualifier]need{}}
	if t.qualifiers != nil && c.file == nil {
		c.file = newFile(root, scope.New(python.Language, root))
	}
	for _, q := range t.qualifiers {
		r.needs[q] = c.file.need(q, path)
	}
	return r
}

func (f *file) need(q *qualifier, path string) need {
	if i, ok := f.importFor(q); ok {
		return need{imported: i, isOptional: q.isLoose && i.local == q.written.first()}
	}
	n := need{imported: newImport(q), isNew: true, isOptional: q.isLoose}
	n.err = f.checkNew(n.imported, path)
	return n
}

// add gives a batch each match, with the template as that must spell it.
func (r *rewriting) add(b *rewrite.Batch, matches []rewrite.Match) error {
	var texts []string
	byText := map[string][]rewrite.Match{}
	for _, m := range matches {
		text := r.spelled(func(q *qualifier) string { return r.spell(q, m) })
		if byText[text] == nil {
			texts = append(texts, text)
		}
		byText[text] = append(byText[text], m)
	}
	for _, text := range texts {
		template, err := r.parse(text)
		if err != nil {
			return err
		}
		b.Rewrite(template, byText[text]...)
	}
	return nil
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
func (c *commit) check(scopes *scope.File, name scope.Name, isTemplates bool) *rewrite.Error {
	targets := c.targets[dotted(name.Text)]
	if !isTemplates || targets == nil || name.Namespace == "" || name.Binds {
		return nil
	}
	if c.newFile == nil || c.newFile.scopes != scopes {
		c.newFile = newFile(name.Token.Root(), scopes)
	}
	d := name.Declaration
	if d != nil && !slices.Contains(targets, c.newFile.targetOf(d)) {
		return &rewrite.Error{Reason: ErrModule, Detail: name.Text + " means something else here"}
	}
	return nil
}
