package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// ErrPackage is the reason for skipping a match whose template needs a package
// that cannot be named there.
var ErrPackage = errors.New("the template cannot name its package")

// A Template is a [rewrite.Template] of Go that sees to the imports. It is safe
// for concurrent use.
type Template struct {
	qualified
	pattern    *Pattern
	neighbours neighbours

	mu        sync.Mutex
	spellings map[string]*rewrite.Template // by text, with the qualifiers as some file needs them
}

// Template is [rewrite.Pattern.Template].
func (p *Pattern) Template(text string) (*Template, error) {
	if _, err := p.written.Template(text); err != nil {
		return nil, err
	}
	return &Template{qualified: findQualifiers(text, p.imports), pattern: p, spellings: map[string]*rewrite.Template{}}, nil
}

// A need is a package that the template names, as one file can have it.
type need struct {
	imported
	add       bool
	displaces imported // the import that has the name now, if the rewrite frees it
	kept      bool     // the pattern has the same qualifier
}

// Apply is [rewrite.Template.Apply] for the file at path. A new import must not
// have the name of anything that the package declares, so the Template reads the
// other files of the folder, once, when it adds one. With no path it reads none.
//
// A match is also skipped where a local name hides a package that the template
// needs, or where a name that the template declares would hide one that is in
// use. An import that is removed leaves its comments behind.
func (t *Template) Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	if root.HasErrors() {
		return rewrite.Outcome{Old: root, Root: root}, rewrite.ErrBroken
	}
	f := newFile(path, root, t.qualifiers)
	needs, err := t.needs(f, matches)
	if err != nil {
		return skipAll(root, matches, ErrPackage, err), nil
	}
	template, err := t.spelledFor(needs)
	if err != nil {
		return skipAll(root, matches, ErrPackage, err), nil
	}
	var skipped []*rewrite.Error
	captures := t.captures(root)
	sound := slices.DeleteFunc(slices.Clone(matches), func(m rewrite.Match) bool {
		skip := cmp.Or(f.hidden(m, needs), captures(m))
		if skip != nil {
			skipped = append(skipped, skip)
		}
		return skip != nil
	})
	r, err := template.Apply(root, sound)
	r.Skipped = append(r.Skipped, skipped...)
	slices.SortStableFunc(r.Skipped, func(a, b *rewrite.Error) int { return a.Span.Start - b.Span.Start })
	if err != nil || len(r.Rewritten) == 0 {
		return r, err
	}
	for _, n := range needs {
		if n.displaces.path != "" && len(r.Rewritten) < len(matches) {
			return skipAll(root, matches, ErrPackage, errTaken(n.displaces)), nil
		}
	}
	if r.Root, err = f.mendImports(r.Root, needs); err != nil {
		return skipAll(root, matches, ErrPackage, fmt.Errorf("the imports cannot be changed: %w", err)), nil
	}
	return r, nil
}

func skipAll(root red.Node, matches []rewrite.Match, reason, cause error) rewrite.Outcome {
	r := rewrite.Outcome{Old: root, Root: root}
	for _, m := range matches {
		r.Skipped = append(r.Skipped, m.Refusal(reason, cause.Error()))
	}
	return r
}

func errTaken(by imported) error {
	return fmt.Errorf("%s is the name of the import %q", by.name, by.path)
}

// needs returns, by qualifier, the packages that the template names.
func (t *Template) needs(f *file, matches []rewrite.Match) (map[string]need, error) {
	needs := map[string]need{}
	for _, q := range t.qualifiers {
		paths, own := q.given, t.pattern.named(q.name)
		if paths == nil {
			paths = q.std
		}
		if i, ok := f.importFor(q, paths, own); ok {
			needs[q.name] = need{imported: i, kept: own != nil && own.means(i)}
			continue
		}
		if paths == nil && own == nil && f.declared[q.name] == nil {
			// It may select a name that only some systems have, or a new one.
			if paths = stdPaths(q.name, nil); paths != nil && t.neighbours.declare(f, q.name) {
				paths = nil
			}
		}
		if paths == nil {
			continue
		}
		n, err := t.newImport(f, q.name, paths, matches)
		if err != nil {
			return nil, err
		}
		needs[q.name] = n
	}
	return needs, nil
}

func (t *Template) newImport(f *file, name string, paths []string, matches []rewrite.Match) (need, error) {
	n := need{imported: imported{name: name, path: paths[0]}, add: true}
	if len(paths) > 1 {
		return n, fmt.Errorf("%s may be %s; name the one to import", name, strings.Join(paths, " or "))
	}
	if f.topLevel[name] || t.neighbours.declare(f, name) {
		return n, fmt.Errorf("this package declares %s", name)
	}
	if at := slices.IndexFunc(f.imports, func(i imported) bool { return i.name == name }); at >= 0 {
		n.displaces = f.imports[at]
		if own := t.pattern.named(name); own == nil || !own.means(n.displaces) || t.pattern.usesOf(name)*len(matches) != len(f.qualifiers[name]) {
			return n, errTaken(n.displaces)
		}
	}
	return n, nil
}

func (q *qualified) usesOf(name string) (count int) {
	for _, use := range q.uses {
		if use.Text == name {
			count++
		}
	}
	return count
}

// spelledFor returns the template that names each package as the file does.
func (t *Template) spelledFor(needs map[string]need) (_ *rewrite.Template, err error) {
	text := t.spelled(func(name string) string {
		switch n, isPackage := needs[name]; {
		case n.kept || !isPackage && t.pattern.named(name) != nil:
			return "$" + t.pattern.variable(name)
		case isPackage:
			return n.name
		default:
			return name
		}
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.spellings[text] == nil {
		t.spellings[text], err = t.pattern.general.Template(text)
	}
	return t.spellings[text], err
}
