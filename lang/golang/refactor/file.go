package refactor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// An imported is an import under a name that can qualify.
type imported struct {
	name, path string
}

// specsOf returns the import specs of a file.
func specsOf(root red.Node) (specs []red.Node) {
	for decl := range root.Field("imports").Elements() {
		specs = slices.AppendSeq(specs, decl.Field("specs").Elements())
	}
	return specs
}

func importOf(spec red.Node) imported {
	path, _ := strconv.Unquote(spec.Field("path").Text()) // in broken code, it is empty
	return imported{cmp.Or(spec.Field("name").Text(), packageName(path)), path}
}

func importsOf(root red.Node) (imports []imported) {
	for _, spec := range specsOf(root) {
		if i := importOf(spec); i.name != "_" && i.name != "." {
			imports = append(imports, i)
		}
	}
	return imports
}

// A file is one that a template is applied to, as it was before.
type file struct {
	path, packageName string
	imports           []imported
	names             []string // those of its imports and of the template's qualifiers
	*scopes
}

func newFile(path string, root red.Node, qualifiers []*qualifier) *file {
	f := &file{path: path, packageName: packageOf(root), imports: importsOf(root)}
	for _, i := range f.imports {
		f.names = append(f.names, i.name)
	}
	for _, q := range qualifiers {
		f.names = append(f.names, q.name)
	}
	f.scopes = findScopes(root, f.names)
	return f
}

func packageOf(root red.Node) string { return root.Field("package").Field("name").Text() }

// importFor returns the import that serves a qualifier of the template, which is
// one of the paths if there are any. It prefers what the pattern's own means,
// and then one of the same name.
func (f *file) importFor(q *qualifier, paths []string, own *qualifier) (best imported, ok bool) {
	bestRank := 0
	for _, i := range f.imports {
		rank := 1
		switch matched := own != nil && own.means(i); {
		case matched && q.given == nil && (own.std == nil || q.std == nil || slices.Contains(paths, i.path)):
			rank = 3
		case !slices.Contains(paths, i.path) && (paths != nil || !q.means(i)):
			continue
		case i.name == q.name:
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best, bestRank > 0
}

// hidden says why a match must be skipped if a needed package is hidden there.
func (f *file) hidden(m rewrite.Match, needs map[string]need) *rewrite.Error {
	for _, name := range f.names {
		if !f.hides(name, m.Span()) {
			continue
		}
		for _, n := range needs {
			if n.name == name && !n.kept {
				return m.Refusal(ErrPackage, "a local name hides "+name)
			}
		}
	}
	return nil
}

// neighbours knows which packages declare a name, by folder.
type neighbours struct {
	known sync.Map // from a question to its func() []string
}

type question struct{ folder, name string }

// declare reports whether any file beside f declares the name in f's package.
func (n *neighbours) declare(f *file, name string) bool {
	if f.path == "" {
		return false
	}
	q := question{filepath.Dir(f.path), name}
	answer, _ := n.known.LoadOrStore(q, sync.OnceValue(q.packages))
	return slices.Contains(answer.(func() []string)(), f.packageName)
}

// packages returns those that declare the name. What cannot be read declares
// nothing.
func (q question) packages() (packages []string) {
	entries, _ := os.ReadDir(q.folder)
	for _, entry := range entries {
		path := filepath.Join(q.folder, entry.Name())
		if filepath.Ext(path) != ".go" {
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > syntax.MaxSize {
			continue
		}
		text, _ := os.ReadFile(path)
		if src := string(text); q.mayDeclare(src) {
			if root, _ := golang.Language.Parse(src); findScopes(root, []string{q.name}).topLevel[q.name] {
				packages = append(packages, packageOf(root))
			}
		}
	}
	return packages
}

// mayDeclare reports whether src has the name other than as a qualifier or at
// the end of an import path.
func (q question) mayDeclare(src string) bool {
	return strings.Count(src, q.name) > strings.Count(src, q.name+".")+strings.Count(src, q.name+`"`)
}
