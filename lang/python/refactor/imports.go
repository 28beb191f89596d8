package refactor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// checkNew returns an error if the file at path cannot take a new import.
func (f *file) checkNew(i imported, path string) error {
	if isModuleItself(path, i.loads) {
		return fmt.Errorf("%s would import itself", i.loads)
	}
	for name := range f.scopes.Spelled(f.root, string(i.local)) {
		if name.Namespace == "" || name.Declaration != nil {
			continue
		}
		// The name may be a builtin or come from "import *". Before a name of the module, it lacks just this import.
		selected := i.target + "." + dotted(name.Token.Parent().LastToken().Text())
		isForeign := len(f.stars) > 0 && (!isSelected(name.Token) || stdModuleOf(selected) != "" && !isInStd(selected))
		if name.Binds || name.Meaning == scope.Builtin || isForeign {
			return fmt.Errorf("%s at %v means something else", i.local, f.root.Location(name.Token.Span().Start))
		}
	}
	return nil
}

// isModuleItself reports whether the file at path is the one that an import of a module would find.
func isModuleItself(path string, module dotted) bool {
	path, err := filepath.Abs(path)
	stem := strings.TrimSuffix(strings.TrimSuffix(filepath.ToSlash(path), filepath.Ext(path)), "/__init__")
	folder, ok := strings.CutSuffix(stem, "/"+strings.ReplaceAll(string(module), ".", "/"))
	if err != nil || !ok {
		return false
	}
	_, err = os.Stat(filepath.Join(filepath.FromSlash(folder), "__init__.py"))
	return err != nil
}

// addImports gives the rewritten file the imports that it has come to need.
func (r *rewriting) addImports(root red.Node, rewritten []rewrite.Match) (_ red.Node, err error) {
	for _, q := range r.qualifiers {
		isNeeded := func(m rewrite.Match) bool { return r.needAt(q, m).isNew }
		if !r.needs[q].isNew || r.added[r.needs[q].imported] || r.pattern.named(q.written) != nil ||
			!slices.ContainsFunc(rewritten, isNeeded) {
			continue
		}
		f, n := newFile(root, scope.New(python.Language, root)), r.needs[q]
		use := f.firstUnservedUse(q, n)
		switch d := f.lookUp(n.local); {
		case !use.Exists():
			continue
		case d != nil && f.targetOf(d) != n.target:
			return root, fmt.Errorf("this file has another %s", n.local)
		case n.err != nil:
			return root, n.err
		}
		if root, err = f.add(n.imported, q, use); err != nil {
			return root, err
		}
		r.added[n.imported] = true
	}
	return root, nil
}

// firstUnservedUse returns the first token that needs a new import, or the zero Node.
func (f *file) firstUnservedUse(q *qualifier, n need) red.Node {
	serves := func(i imported) bool { return i.local == n.local && i.serves(q) }
	if slices.ContainsFunc(f.certain, serves) {
		return red.Node{}
	}
	for name := range f.scopes.Spelled(f.root, string(n.local)) {
		switch d := name.Declaration; {
		case name.Namespace == "" || name.Binds:
		case d == nil:
			return name.Token
		case n.isOptional:
		case d.IsTopLevel() || f.targetOf(d) == n.target && !slices.ContainsFunc(f.importsOf(d), serves):
			return name.Token
		}
	}
	return red.Node{}
}

// statementFor returns the text of an import. "import a.b as c" works only for a module.
func statementFor(i imported, q *qualifier) string {
	isMember := i.target == q.full && q.isCalled || i.target.isClass() && stdModuleOf(i.target) != i.target
	switch from := i.target.parent(); {
	case i.local == i.target:
		return fmt.Sprintf("import %s", i.loads)
	case from != "" && i.local == i.target.last():
		return fmt.Sprintf("from %s import %s", from, i.local)
	case from != "" && isMember:
		return fmt.Sprintf("from %s import %s as %s", from, i.target.last(), i.local)
	default:
		return fmt.Sprintf("import %s as %s", i.target, i.local)
	}
}

// add returns the file with one more import, which stands before a use and after each "import *".
func (f *file) add(i imported, q *qualifier, use red.Node) (red.Node, error) {
	text := statementFor(i, q)
	own, _ := python.Language.Parse(text) // it is short
	edit := f.placeFor(own.Field("body").FirstChild(), use)
	switch {
	case edit.Span.Start > use.Span().Start:
		return f.root, fmt.Errorf("no line before the first use of %s can take its import", i.local)
	case len(f.stars) > 0 && edit.Span.Start < f.stars[len(f.stars)-1].Span().End:
		return f.root, fmt.Errorf(`an "import *" further down may replace %s`, i.local)
	}
	src, err := syntax.Apply(f.root.FullText(), edit)
	if err != nil {
		return f.root, err
	}
	root, err := python.Language.Parse(src)
	if err == nil && root.HasErrors() {
		err = rewrite.ErrSyntax
	}
	return root, err
}

// placeFor returns the edit that puts an import among the first run of others, where isort would have it.
func (f *file) placeFor(added, use red.Node) syntax.Edit {
	prologue, run := f.header(use)
	var before, after red.Node // its neighbours
	for _, other := range run {
		if compareImports(other, added) <= 0 || other.Field("names").Kind() == python.KindStar {
			before, after = other, red.Node{}
		} else if !after.Exists() {
			after = other
		}
	}
	text, lineEnd := added.Text(), rewrite.LineEnd(f.root)
	isAlike := func(other red.Node) bool { return other.Exists() && sectionOf(other) == sectionOf(added) }
	switch {
	case isAlike(before):
		return insertAt(endOfLine(before), lineEnd+text)
	case isAlike(after):
		return insertAt(startOfOwnComments(after), text+lineEnd)
	case before.Exists():
		return insertAt(endOfLine(before), lineEnd+lineEnd+text)
	case after.Exists():
		return insertAt(startOfOwnComments(after), text+lineEnd+lineEnd)
	case prologue.Exists():
		end := endOfLine(prologue)
		next := f.root.TokenAt(end)
		if f.root.Location(rewrite.StartOfComments(next)).Line <= f.root.Location(end).Line+1 {
			text += lineEnd
		}
		return insertAt(end, lineEnd+lineEnd+text)
	}
	first := f.root.Field("body").FirstChild()
	switch first.Kind() {
	case python.KindFunctionDef, python.KindClassDef, python.KindDecorated:
		text += lineEnd
	}
	return insertAt(startOfOwnComments(first), text+lineEnd+lineEnd)
}

func insertAt(offset int, text string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{Start: offset, End: offset}, Text: text}
}

// header returns the last statement that nothing may precede, which is the doc string or an import
// from __future__, and the first run of other imports that start their lines and end before a use.
func (f *file) header(use red.Node) (prologue red.Node, run []red.Node) {
	doc := python.DocOf(f.root)
	for statement := range f.root.Field("body").Elements() {
		switch {
		case doc.Exists() && statement.Span().Contains(doc.Span()), moduleOf(statement) == "__future__":
			prologue = statement
		case statement.Span().End > use.Span().Start:
			return prologue, run
		case !isImport(statement) && run != nil:
			return prologue, run
		case isImport(statement) && statement.StartsLine() && endOfLine(statement) <= use.Span().Start:
			run = append(run, statement)
		}
	}
	return prologue, run
}

// endOfLine returns the offset of the line break that ends a simple statement and those beside it.
func endOfLine(statement red.Node) int {
	last := statement
	for next := last.NextSibling(); next.Exists() && !next.StartsLine(); next = next.NextSibling() {
		last = next
	}
	return last.FullSpan().End
}

// aboutFile finds the comments that are about a whole file.
var aboutFile = regexp.MustCompile(
	`(?i)^#!|coding[:=]|copyright|licen[cs]e|spdx|# ///|noqa|(type|mypy|pylint|pyright|ruff):`)

// startOfOwnComments returns where a statement starts, with the comments above it that are not the file's.
func startOfOwnComments(statement red.Node) int {
	above := syntax.Span{Start: rewrite.StartOfComments(statement), End: statement.Span().Start}
	if !statement.PrevSibling().Exists() && aboutFile.MatchString(statement.Root().Slice(above)) {
		return above.End
	}
	return above.Start
}

// moduleOf returns the first module that an import statement names, or "" for any other statement.
func moduleOf(statement red.Node) dotted {
	if statement.Kind() == python.KindImport {
		statement = statement.Field("modules").FirstChild()
	}
	return dotted(statement.Field("module").Text())
}

// sectionOf numbers the sorts of import in their usual order: standard, others and relative.
func sectionOf(statement red.Node) int {
	switch module := moduleOf(statement); {
	case strings.HasPrefix(string(module), "."):
		return 2
	case stdModuleOf(module) == "":
		return 1
	default:
		return 0
	}
}

func compareImports(a, b red.Node) int {
	isFrom := func(n red.Node) int { return strings.Count(n.FirstToken().Text(), "from") }
	lower := func(n red.Node) string { return strings.ToLower(string(moduleOf(n))) }
	return cmp.Or(sectionOf(a)-sectionOf(b), isFrom(a)-isFrom(b), cmp.Compare(lower(a), lower(b)))
}
