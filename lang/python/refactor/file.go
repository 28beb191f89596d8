package refactor

import (
	"slices"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
)

// An imported is what one import makes of a name. "import os.path" has the local name and the
// target "os", and loads "os.path".
type imported struct{ local, target, loads dotted }

func importOf(d python.Dependency) imported {
	path := dotted(d.Module)
	switch {
	case d.Name != "" && path.last() == "": // from . import a
		path += dotted(d.Name)
	case d.Name != "":
		path += "." + dotted(d.Name)
	case !d.Node.Field("alias").Exists():
		return imported{dotted(d.Local), dotted(d.Local), path}
	}
	return imported{dotted(d.Local), path, path}
}

// spell returns a dotted name that starts with the target as the import lets one write it.
func (i imported) spell(full dotted) dotted { return i.local + full[len(i.target):] }

// serves reports whether a template can name a qualifier through the import. What "from sys import
// stdout" gives is a copy, so that serves only for what is called, a class or a constant.
func (i imported) serves(q *qualifier) bool {
	isCopy := i.target == q.full && i.target != q.module && !q.isCalled && !q.full.isClass()
	return q.full.startsWith(i.target) && i.loads.startsWith(q.module) && !isCopy
}

// A file is one version of one that is searched or rewritten.
type file struct {
	root    red.Node
	scopes  *scope.File
	imports map[int]imported // by the offset of the ImportedModule or ImportedName
	certain []imported       // those that are statements of the file itself, in order
	stars   []red.Node

	byDeclaration map[*scope.Declaration][]imported
}

func newFile(root red.Node, scopes *scope.File) *file {
	f := &file{root: root, scopes: scopes, imports: map[int]imported{}}
	f.byDeclaration = map[*scope.Declaration][]imported{}
	for d := range ast.Cast[python.File](root).Dependencies() {
		if d.Local == "" {
			f.stars = append(f.stars, d.Node)
			continue
		}
		f.imports[d.Node.Span().Start] = importOf(d)
		if statementOf(d.Node).Parent().Parent().Is(root) {
			f.certain = append(f.certain, importOf(d))
		}
	}
	return f
}

// statementOf returns the import statement that has n.
func statementOf(n red.Node) red.Node {
	for n.Exists() && !isImport(n) {
		n = n.Parent()
	}
	return n
}

func isImport(n red.Node) bool {
	return n.Kind() == python.KindImport || n.Kind() == python.KindImportFrom
}

// importsOf returns the imports that make a declaration. It returns none unless all have one target,
// and nothing else gives the name a value but None, as code does where an import has failed.
func (f *file) importsOf(d *scope.Declaration) []imported {
	all, isKnown := f.byDeclaration[d]
	if isKnown || d == nil {
		return all
	}
	for name := range f.scopes.Spelled(d.Scope, d.Name) {
		if name.Declaration != d || !name.Binds || !name.Assigns && name.Token.Parent().Kind() != python.KindAugAssign {
			continue
		}
		spec := name.Token.Parent()
		if spec.Kind() == python.KindAssign && spec.Field("value").Kind() == python.KindNoneKeyword {
			continue
		}
		i, ok := f.imports[spec.Span().Start]
		if !ok || len(all) > 0 && i.target != all[0].target {
			all = nil
			break
		}
		all = append(all, i)
	}
	f.byDeclaration[d] = all
	return all
}

// targetOf returns what a declaration imports, or "".
func (f *file) targetOf(d *scope.Declaration) dotted {
	if all := f.importsOf(d); all != nil {
		return all[0].target
	}
	return ""
}

// lookUp returns the top-level declaration of a name, or nil.
func (f *file) lookUp(name dotted) *scope.Declaration { return f.scopes.Lookup("value", string(name)) }

// test returns the test of whether a node is what a qualifier of the pattern means.
func (f *file) test(q *qualifier) func(red.Node) bool {
	spellings := map[dotted]bool{q.written: true}
	for _, i := range f.imports {
		if q.full.startsWith(i.target) {
			spellings[i.spell(q.full)] = true
		}
	}
	return func(n red.Node) bool {
		text, first := dottedOf(n)
		if !spellings[text] {
			return false
		}
		switch name := f.scopes.Resolve(first); {
		case name.Namespace == "" || name.Binds:
			return false
		case text == q.written && (q.isLoose || name.Declaration == nil && name.Meaning != scope.Builtin):
			return true
		default:
			target := f.targetOf(name.Declaration)
			return target != "" && target+text[len(text.first()):] == q.full
		}
	}
}

// importFor returns the import at the top level that serves a qualifier of the template. It prefers
// the name that the template has.
func (f *file) importFor(q *qualifier) (_ imported, ok bool) {
	serving := slices.DeleteFunc(slices.Clone(f.certain), func(i imported) bool {
		return !i.serves(q) || f.targetOf(f.lookUp(i.local)) != i.target
	})
	if len(serving) == 0 {
		return imported{}, false
	}
	same := slices.IndexFunc(serving, func(i imported) bool { return i.local == q.written.first() })
	return serving[max(same, 0)], true
}

// newImport returns the import that a file needs for a qualifier, if it has none.
func newImport(q *qualifier) imported {
	if q.alias == "" {
		return imported{q.module.first(), q.module.first(), q.module}
	}
	return imported{q.alias, q.module, q.module}
}
