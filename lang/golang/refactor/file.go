package refactor

import (
	"cmp"
	"go/build/constraint"
	"go/version"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
)

// An imported is one import of a file.
type imported struct {
	alias string // as it is written, if it is
	path  string
}

// specsOf returns the import specs of a file.
func specsOf(root red.Node) (specs []red.Node) {
	for decl := range root.Field("imports").Elements() {
		specs = slices.AppendSeq(specs, decl.Field("specs").Elements())
	}
	return specs
}

func importOf(spec red.Node) imported {
	return imported{spec.Field("name").Text(), ast.Cast[golang.ImportSpec](spec).PathValue()}
}

func isImport(d *scope.Declaration) bool {
	return d != nil && d.Token.Parent().Kind() == golang.KindImportSpec
}

func packageOf(root red.Node) string { return root.Field("package").Field("name").Text() }

// A file is one that is searched or rewritten, as it was before.
type file struct {
	*sources
	path   string // absolute, or "" if it has none, and then no other file is read for it
	module *module

	root    red.Node
	scopes  *scope.File
	imports []imported
}

func newFile(s *sources, path string, root red.Node) *file {
	f := &file{sources: s, root: root}
	if abs, err := filepath.Abs(path); path != "" && err == nil {
		f.path, f.module = abs, s.moduleOf(filepath.Dir(abs))
	}
	f.scopes = f.scopesOf(root)
	for _, spec := range specsOf(root) {
		f.imports = append(f.imports, importOf(spec))
	}
	return f
}

// scopesOf returns the scopes of any version of the file.
func (f *file) scopesOf(root red.Node) *scope.File {
	scopes := scope.New(golang.Language, root)
	scopes.Hooks = parser.NameHooks{Bind: f.bind, IsPure: f.isPure}
	return scopes
}

// isPure is the language's hook, but knows that another file may hide a builtin.
func (f *file) isPure(n red.Node, isBuiltin func(red.Node) bool) bool {
	return hooks.IsPure(n, func(name red.Node) bool { return isBuiltin(name) && !f.neighbourDeclares(name.Text()) })
}

// bind is the language's hook, with the real names of the packages.
func (f *file) bind(token red.Node, b *parser.Binding) {
	hooks.Bind(token, b)
	if spec := token.Parent(); spec.Kind() == golang.KindImportSpec && token.Kind() != golang.KindIdent {
		b.Name = f.nameFor(importOf(spec))
	}
}

var hooks = golang.Language.Config().Names

// nameFor returns the name by which the file knows an import, which may be "_" or ".".
func (f *file) nameFor(i imported) string {
	if i.alias != "" {
		return i.alias
	}
	return f.packageName(f.module, i.path)
}

func (i imported) isNamed() bool { return i.alias != "_" && i.alias != "." }

// neighbourDeclares reports whether another file of the package declares a name.
func (f *file) neighbourDeclares(name string) bool {
	isOther := func(path string) bool { return path != f.path }
	return f.path != "" && slices.ContainsFunc(f.declarers(nameIn{filepath.Dir(f.path), packageOf(f.root), name}), isOther)
}

// neighboursWith yields the other files of the package in which a text occurs.
func (f *file) neighboursWith(text string) iter.Seq[*file] {
	return func(yield func(*file) bool) {
		if f.path == "" {
			return
		}
		for path, src := range goFiles(filepath.Dir(f.path)) {
			if path == f.path || !strings.Contains(src, text) {
				continue
			}
			root, _ := golang.Language.Parse(src) // it is not too large
			if packageOf(root) == packageOf(f.root) && !yield(newFile(f.sources, path, root)) {
				return
			}
		}
	}
}

// isPackage reports whether the file is a part of the package with an import path.
func (f *file) isPackage(path string) bool {
	folder := filepath.Dir(f.path)
	return f.path != "" && f.module.pathOf(folder) == path && f.nameOf(folder) == packageOf(f.root)
}

// goVersion returns the oldest Go that the file is meant for, or "" if nothing says so.
// A //go:build line overrides go.mod, though it goes no lower than 1.21, which brought that rule.
func (f *file) goVersion() string {
	ofModule := f.module.goVersion()
	for comment := range f.root.FirstToken().LeadingTrivia() {
		expr, err := constraint.Parse(comment.Text)
		if err != nil || !constraint.IsGoBuild(comment.Text) || constraint.GoVersion(expr) == "" {
			continue
		}
		floor := slices.MinFunc([]string{cmp.Or(ofModule, "go1"), "go1.21"}, version.Compare)
		return slices.MaxFunc([]string{constraint.GoVersion(expr), floor}, version.Compare)
	}
	return ofModule
}
