package rules

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

// A Set is rules that run together. It is safe for concurrent use.
type Set struct {
	// Rules are in the order of their files, and must not be changed.
	Rules []*Rule

	root    string // absolute
	indices map[*parser.Language]*index
	types   *sync.Map // from a language to its workspace.Types
}

func newSet(all []*Rule, root string) (*Set, error) {
	root, err := filepath.Abs(root)
	s, errs := &Set{Rules: all, root: root, types: new(sync.Map), indices: map[*parser.Language]*index{}}, []error{err}
	type identity struct {
		id       string
		language *parser.Language
	}
	seen := map[identity]*Rule{}
	for _, r := range all {
		language := r.Language.Editing()
		if first := seen[identity{r.ID, language}]; first != nil {
			errs = append(errs, &Mistake{r.Where, fmt.Sprintf("the rule at %v has the id %q too", first.Where, r.ID)})
		}
		seen[identity{r.ID, language}] = r
		if r.Severity == Off {
			continue
		}
		if s.indices[language] == nil {
			s.indices[language] = &index{Index: rewrite.NewIndex(language)}
		}
		s.indices[language].add(r)
	}
	return s, errors.Join(errs...)
}

// Only returns the set of one of s's rules, even one that is off, and for a file of any path.
func (s *Set) Only(r *Rule) *Set {
	alone := *r
	alone.files, alone.ignores = nil, nil
	if alone.Severity == Off {
		alone.Severity = Hint
	}
	only, _ := newSet([]*Rule{&alone}, s.root) // its root is absolute, and its id the only one
	only.types = s.types
	return only
}

// WithLanguages returns known, preceded by each language that a rule uses and known lacks.
func (s *Set) WithLanguages(known workspace.Languages) workspace.Languages {
	for _, r := range s.Rules {
		if !slices.Contains(known, r.Language) {
			known = append(workspace.Languages{r.Language}, known...)
		}
	}
	return known
}

// Takes reports whether some rule is for a language.
func (s *Set) Takes(l *workspace.Language) bool { return s.indices[l.Editing()] != nil }

func (s *Set) typesOf(l *workspace.Language) workspace.Types {
	known, ok := s.types.Load(l)
	if !ok {
		known, _ = s.types.LoadOrStore(l, sync.OnceValue(l.NewTypes))
	}
	get, _ := known.(func() workspace.Types)
	return get()
}

// An index holds the rules of one language by the kinds and the words that they need.
type index struct {
	rewrite.Index
	rules []*Rule // by their numbers there
}

func (x *index) add(r *Rule) {
	number := len(x.rules)
	x.rules = append(x.rules, r)
	for _, start := range r.condition.starts() {
		if start.operator == opKind {
			x.AddKind(number, start.kind)
			continue
		}
		general, _ := start.pattern.General()
		for _, p := range general {
			x.Add(number, p)
		}
	}
}

// A glob is one of a rule's "files" or "ignores".
type glob struct {
	pattern   string
	isAnyCase bool
}

// flatten writes a glob for a matcher whose "*" stops at a slash. That of ast-grep does not.
var flatten = strings.NewReplacer("**/", "{,*\x01}", "**", "*", "/", "\x01")

// globs returns nil only if the key is absent.
func globs(f field) (all []glob) {
	if f.exists() {
		all = []glob{}
	}
	for _, each := range f.list() {
		var g glob
		if each.Kind == data.Map {
			o := each.object("glob", "caseInsensitive")
			g.isAnyCase, each = o.get("caseInsensitive").flag(), o.need("glob")
		}
		g.pattern = flatten.Replace(strings.TrimPrefix(each.text(), "./"))
		if !doublestar.ValidatePattern(g.pattern) {
			each.fail("malformed glob")
		}
		all = append(all, g)
	}
	return all
}

func (g glob) matches(path string) bool {
	path = strings.ReplaceAll(path, "/", "\x01")
	if g.isAnyCase {
		return doublestar.MatchUnvalidated(strings.ToLower(g.pattern), strings.ToLower(path))
	}
	return doublestar.MatchUnvalidated(g.pattern, path)
}

// isFor reports whether a rule's globs and version take a file.
func (s *Set) isFor(r *Rule, f *workspace.File) (bool, error) {
	if r.files != nil || r.ignores != nil {
		path, _ := filepath.Abs(f.Path) // newSet has had the working folder
		if relative, err := filepath.Rel(s.root, path); err == nil {
			path = relative
		}
		matches := func(g glob) bool { return g.matches(filepath.ToSlash(path)) }
		if slices.ContainsFunc(r.ignores, matches) || r.files != nil && !slices.ContainsFunc(r.files, matches) {
			return false, nil
		}
	}
	if r.minVersion == "" {
		return true, nil
	}
	return r.Language.IsAtLeast(f, r.minVersion)
}
