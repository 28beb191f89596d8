package refactor

import (
	"cmp"
	"errors"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// mendImports gives the rewritten file the imports that it has come to use, and
// takes out those that it has ceased to.
func (f *file) mendImports(o rewrite.Outcome, needs []need) (root red.Node, err error) {
	root = o.Root
	now, preambles := f.scopesOf(root), preamblesOf(root)
	unused := slices.DeleteFunc(f.importsIn(o.Rewritten), func(i imported) bool {
		return i.path == "C" || qualifies(now, root, f.nameFor(i))
	})
	for _, i := range f.imports {
		if i.alias == "." && f.usesDotImport(f.scopes, f.root, i) && !f.usesDotImport(now, root, i) {
			unused = append(unused, i)
		}
	}
	var added []imported
	for _, n := range needs {
		if !n.add || !qualifies(now, root, n.name) {
			continue
		}
		added = append(added, n.imported)
		if n.displaces.path != "" {
			unused = append(unused, n.displaces)
		}
	}
	unused = slices.DeleteFunc(unused, func(i imported) bool {
		if err != nil || !isNeededByDirective(root, i) {
			return false
		}
		root, err = blankImport(root, i)
		return true
	})
	if err != nil {
		return root, err
	}
	slices.SortFunc(added, func(a, b imported) int { return cmp.Compare(a.path+" "+a.alias, b.path+" "+b.alias) })
	for _, i := range added {
		if root, err = addImport(root, i, unused); err != nil {
			return root, err
		}
	}
	for _, i := range unused {
		if root, err = removeImport(root, i); err != nil {
			return root, err
		}
	}
	if !slices.Equal(preambles, preamblesOf(root)) {
		return root, errors.New(`the comment that import "C" compiles would change`)
	}
	return root, nil
}

// importsIn returns the imports that some matches use, which are in source order.
func (f *file) importsIn(matches []rewrite.Match) (used []imported) {
	done, seen := 0, map[*scope.Declaration]bool{}
	for _, m := range matches {
		if m.Span().End <= done {
			continue
		}
		for name := range f.scopes.In(m.Span()) {
			if d := name.Declaration; isImport(d) && !name.Declares && !seen[d] {
				used, seen[d] = append(used, importOf(d.Token.Parent())), true
			}
		}
		done = m.Span().End
	}
	return used
}

// usesDotImport reports whether a version of the file has a name that an import declares.
// It is false if the source of that is not at hand.
func (f *file) usesDotImport(scopes *scope.File, root red.Node, i imported) bool {
	folder := f.folderOf(f.module, i.path)
	for name := range scopes.In(root.Span()) {
		isFree := name.Namespace != "" && name.Declaration == nil && token.IsExported(name.Text)
		if isFree && folder != "" && f.declarers(nameIn{folder, f.nameOf(folder), name.Text}) != nil {
			return true
		}
	}
	return false
}

// qualifies reports whether a name stands anywhere for a package, imported or not yet.
func qualifies(scopes *scope.File, root red.Node, text string) bool {
	for name := range scopes.Spelled(root, text) {
		isQualifier := name.Token.Parent().Kind() == golang.KindSelectorExpr && name.Namespace != ""
		if isQualifier && (name.Declaration == nil || isImport(name.Declaration)) {
			return true
		}
	}
	return false
}

var directives = map[string]string{"embed": "//go:embed", "unsafe": "//go:linkname"}

// isNeededByDirective reports whether the file must go on importing a package that it does not use.
func isNeededByDirective(root red.Node, i imported) bool {
	isBlank := func(spec red.Node) bool { return importOf(spec) == imported{"_", i.path} }
	if directives[i.path] == "" || slices.ContainsFunc(specsOf(root), isBlank) {
		return false
	}
	for comment := range root.Comments() {
		if strings.HasPrefix(comment.Text, directives[i.path]) {
			return true
		}
	}
	return false
}

func blankImport(root red.Node, i imported) (red.Node, error) {
	b := rewrite.NewBatch(golang.Language, root)
	for _, spec := range specsOf(root) {
		switch {
		case importOf(spec) != i:
		case i.alias == "":
			b.Insert(rewrite.Slot(spec, "name"), rewrite.Text("_ "))
		default:
			b.Replace(spec.Field("name"), rewrite.Text("_"))
		}
	}
	return commit(b)
}

// preamblesOf returns the comments that cgo reads as C.
func preamblesOf(root red.Node) (preambles []string) {
	above := func(n red.Node) string {
		return strings.TrimSpace(root.Slice(syntax.Span{Start: rewrite.StartOfComments(n), End: n.Span().Start}))
	}
	for _, spec := range specsOf(root) {
		if importOf(spec).path != "C" {
			continue
		}
		text := above(spec)
		if text == "" && len(slices.Collect(spec.Parent().Elements())) == 1 {
			text = above(declarationOf(spec))
		}
		preambles = append(preambles, text)
	}
	return preambles
}

// addImport puts an import where gofmt and goimports would leave it, or in the
// place of an unused one that is a declaration of its own.
func addImport(root red.Node, i imported, unused []imported) (red.Node, error) {
	specs, path, quoted := specsOf(root), i.path, strings.TrimSpace(i.alias+" "+strconv.Quote(i.path))
	b := rewrite.NewBatch(golang.Language, root)
	isFree := func(s red.Node) bool { return !isGrouped(s) && slices.Contains(unused, importOf(s)) }
	if at := slices.IndexFunc(specs, isFree); at >= 0 {
		b.Replace(specs[at], rewrite.Text(quoted))
		return commit(b)
	}
	specs = slices.DeleteFunc(specs, func(s red.Node) bool { return importOf(s).path == "C" })
	if slices.ContainsFunc(specs, isGrouped) {
		specs = slices.DeleteFunc(specs, func(s red.Node) bool { return !isGrouped(s) })
	}
	if len(specs) == 0 {
		return addFirstImport(root, quoted)
	}

	// The neighbour is the last of the same sort that sorts before it, or else
	// the first of that sort.
	isAlike := func(s red.Node) bool { return looksStandard(importOf(s).path) == looksStandard(path) }
	neighbour, after := red.Node{}, false
	for _, s := range specs {
		if before := importOf(s).path < path; isAlike(s) && (before || !neighbour.Exists()) {
			neighbour, after = s, before
		}
	}
	apart := !neighbour.Exists()
	after = after || apart && !looksStandard(path)
	if apart && after {
		neighbour = specs[len(specs)-1]
	} else if apart {
		neighbour = specs[0]
	}
	if !isGrouped(neighbour) {
		neighbour, quoted = declarationOf(neighbour), "import "+quoted
	}
	if neighbour.StartsLine() {
		return insertLine(root, neighbour, quoted, after, apart)
	}
	if after {
		b.Insert(rewrite.After(neighbour), rewrite.Text(quoted))
	} else {
		b.Insert(rewrite.Before(neighbour), rewrite.Text(quoted))
	}
	return commit(b)
}

// insertLine puts a line right above or below a neighbour that starts its own,
// or with a blank line between. Which block of lines an import is in matters to
// gofmt, so this does not leave the spacing to a batch.
func insertLine(root, neighbour red.Node, text string, after, apart bool) (red.Node, error) {
	lineBreak := rewrite.LineEnd(neighbour)
	gap := lineBreak + rewrite.Indentation(neighbour)
	if apart {
		gap = lineBreak + gap
	}
	if after {
		return edit(root, syntax.Span{Start: neighbour.FullSpan().End, End: neighbour.FullSpan().End}, gap+text)
	}
	start := rewrite.StartOfComments(neighbour)
	return edit(root, syntax.Span{Start: start, End: start}, text+gap)
}

func addFirstImport(root red.Node, quoted string) (red.Node, error) {
	last := root.Field("package")
	if semicolon := root.Field("semicolon"); semicolon.Exists() {
		last = semicolon
	}
	end, lineBreak := last.FullSpan().End, rewrite.LineEnd(root)
	text := lineBreak + lineBreak + "import " + quoted
	if next := last.NextToken(); !next.StartsLine() {
		text += lineBreak + lineBreak
	}
	return edit(root, syntax.Span{Start: end, End: end}, text)
}

// removeImport takes out an import, and its declaration if that is then empty.
func removeImport(root red.Node, i imported) (red.Node, error) {
	specs := specsOf(root)
	at := slices.IndexFunc(specs, func(s red.Node) bool { return importOf(s) == i })
	if at < 0 {
		return root, nil // a new import has its place
	}
	n := specs[at]
	isAlone := len(slices.Collect(n.Parent().Elements())) == 1
	if decl := declarationOf(n); !isGrouped(n) || isAlone && countComments(decl) == 0 {
		n = decl
	}
	b := rewrite.NewBatch(golang.Language, root)
	b.Remove(n)
	if result, err := commit(b); err == nil && countComments(result) == countComments(root) {
		return result, nil
	}

	// A batch would take the comments along, so only the code goes.
	root, n, err := setApart(root, n, at)
	if err != nil {
		return root, err
	}
	var kept []string
	for c := range n.CommentsIn(n.Span()) {
		kept = append(kept, c.Text+rewrite.LineEnd(root))
	}
	span := syntax.Span{Start: n.Span().Start, End: n.FullSpan().End}
	for piece := range n.TrailingTrivia() {
		if strings.TrimSpace(piece.Text) != "" {
			span.End = min(span.End, piece.Span.Start)
		}
	}
	line := root.Position(span.Start, syntax.UTF8).Line
	before := root.Slice(syntax.Span{Start: root.Line(line).Start, End: span.Start})
	if kept == nil && n.StartsLine() && span.End == root.Line(line).End && strings.TrimSpace(before) == "" {
		span.Start = root.Line(line - 1).End
	}
	return edit(root, span, strings.Join(kept, ""))
}

// setApart puts a blank line below n, which is the import spec of that index or its
// declaration, where its comments would else become the documentation of the next
// declaration or the preamble of import "C". It returns n in the new tree.
func setApart(root, n red.Node, index int) (_, _ red.Node, err error) {
	next, isSpec := n.NextToken(), n.Kind() == golang.KindImportSpec
	for next.Kind() == golang.KindSemicolon {
		next = next.NextToken()
	}
	end := n.FullSpan().End
	between := root.Slice(syntax.Span{Start: end, End: max(end, rewrite.StartOfComments(next))})
	isRightBelow := strings.Count(between, "\n") == 1 && strings.TrimSpace(between) == ""
	if next.Text() == "" || isSpec && next.Text() != `"C"` || !isRightBelow {
		return root, n, nil
	}
	if root, err = edit(root, syntax.Span{Start: end, End: end}, rewrite.LineEnd(root)); err != nil {
		return root, n, err
	}
	if n = specsOf(root)[index]; !isSpec {
		n = declarationOf(n)
	}
	return root, n, nil
}

func isGrouped(spec red.Node) bool { return declarationOf(spec).Field("open").Exists() }

func declarationOf(spec red.Node) red.Node { return spec.Parent().Parent() }

func countComments(n red.Node) (count int) {
	for range n.Comments() {
		count++
	}
	return count
}

func commit(b *rewrite.Batch) (red.Node, error) {
	result, err := b.Commit()
	return result.Root, err
}

// edit replaces a span of the text, and refuses to break the file or to change
// the number of its comments.
func edit(root red.Node, span syntax.Span, text string) (red.Node, error) {
	src, err := syntax.Apply(root.FullText(), syntax.Edit{Span: span, Text: text})
	if err != nil {
		return root, err
	}
	result, err := golang.Language.Parse(src)
	switch {
	case err != nil:
		return root, err
	case result.HasErrors():
		return root, rewrite.ErrSyntax
	case countComments(result) != countComments(root):
		return root, rewrite.ErrComment
	}
	return result, nil
}
