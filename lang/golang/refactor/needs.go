package refactor

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/scope"
)

// A need is a package that the template names, as one file can have it.
type need struct {
	imported
	name      string
	add       bool
	displaces imported // the import that has the name now, if the rewrite frees it
	kept      bool     // the pattern has the same qualifier

	// optional is for a name such as the url of url.Hostname(). The standard package lacks
	// what is selected, so it is meant only where nothing else has the name.
	optional bool
}

// needs returns, by qualifier, the packages that the template names.
func (t *Template) needs(f *file) (map[string]need, error) {
	needs := map[string]need{}
	for _, q := range t.qualifiers {
		own := t.pattern.named(q.name)
		if i, ok := f.importFor(q, own); ok {
			needs[q.name] = need{imported: i, name: f.nameFor(i), kept: own != nil && f.means(own, i)}
			continue
		}
		if q.paths() != nil {
			n, err := f.newImport(q.name, q.paths())
			if err != nil {
				return nil, err
			}
			needs[q.name] = n
		} else if paths := stdPaths(q.name, nil); paths != nil && own == nil {
			if n, err := f.newImport(q.name, paths); err == nil && n.displaces.path == "" {
				n.optional = true
				needs[q.name] = n
			}
		}
	}
	return needs, nil
}

// importFor returns the import that serves a qualifier of the template. It prefers what
// the pattern's own means, and then one of the same name.
func (f *file) importFor(q, own *qualifier) (best imported, ok bool) {
	bestRank := 0
	for _, i := range f.imports {
		rank := 1
		switch {
		case !i.isNamed():
			continue
		case own != nil && f.means(own, i) && !q.isLaterVersionOf(i.path):
			rank = 3
		case !f.means(q, i):
			continue
		case f.nameFor(i) == q.name:
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best, bestRank > 0
}

func (f *file) newImport(name string, paths []string) (need, error) {
	n := need{imported: imported{path: paths[0]}, name: name, add: true}
	if name != f.nameFor(n.imported) || name != golang.AssumedName(n.path) {
		n.alias = name
	}
	declares := func(d *scope.Declaration) bool { return d.Name == name && !isImport(d) }
	switch {
	case len(paths) > 1:
		return n, fmt.Errorf("%s may be %s; name the one to import", name, strings.Join(paths, " or "))
	case f.checkImport(n.path) != nil:
		return n, f.checkImport(n.path)
	case slices.ContainsFunc(f.scopes.TopLevel(), declares) || f.neighbourDeclares(name):
		return n, fmt.Errorf("this package declares %s", name)
	}
	if at := slices.IndexFunc(f.imports, func(i imported) bool { return f.nameFor(i) == name }); at >= 0 {
		n.displaces = f.imports[at]
	}
	return n, nil
}

// checkImport returns an error if the go command would not let the file import a package.
func (f *file) checkImport(path string) error {
	own := f.module.pathOf(filepath.Dir(f.path))
	last := strings.LastIndex("/"+path+"/", "/internal/")
	switch {
	case f.isPackage(path):
		return fmt.Errorf("%q would import itself", path)
	case own == "":
		return nil
	case last > 0 && !strings.HasPrefix(own+"/", path[:last]):
		return fmt.Errorf("%q is internal to %q", path, path[:last-1])
	case f.isPackage(own) && f.dependencies(importIn{f.module, path})[own]:
		return fmt.Errorf("%q imports this package", path)
	}
	return nil
}

// checkFreed returns an error if an import whose name a new one takes is still in use after some jobs.
func (c *rewriting) checkFreed(jobs []Job) error {
	for _, n := range c.all {
		if n.displaces.path == "" {
			continue
		}
		left := 0
		for name := range c.scopes.Spelled(c.root, n.name) {
			if isImport(name.Declaration) && !name.Declares && name.Meaning == scope.Declared {
				left++
			}
		}
		for _, job := range jobs {
			for _, own := range job.Template.pattern.qualifiers {
				if c.means(own, n.displaces) {
					left -= len(job.Matches) * job.Template.pattern.usesOf(own.name)
				}
			}
		}
		if left > 0 || slices.ContainsFunc(c.all, func(other need) bool { return other.imported == n.displaces }) {
			return fmt.Errorf("%s is the name of the import %q", n.name, n.displaces.path)
		}
	}
	return nil
}
