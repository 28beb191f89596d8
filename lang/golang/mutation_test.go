package golang_test

import (
	"errors"
	goast "go/ast"
	"go/scanner"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/internal/goroot"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A decl is a top-level declaration, as far as both parsers can tell one.
type decl struct {
	span syntax.Span
	form string
}

func hollyDecls(root red.Node) (decls []decl) {
	for _, list := range []string{"imports", "decls"} {
		for d := range root.Field(list).Elements() {
			if !d.HasErrors() {
				decls = append(decls, decl{d.Span(), d.FirstToken().Text()})
			}
		}
	}
	return decls
}

func astDecls(file *goast.File) (decls []decl) {
	for _, d := range file.Decls {
		span := syntax.Span{Start: int(d.Pos() - file.FileStart), End: int(d.End() - file.FileStart)}
		switch d := d.(type) {
		case *goast.GenDecl:
			decls = append(decls, decl{span, d.Tok.String()})
		case *goast.FuncDecl:
			decls = append(decls, decl{span, "func"})
		}
	}
	return decls
}

// keepsOthers reports whether all declarations that e is not in are still there.
func keepsOthers(before, after []decl, e syntax.Edit) bool {
	for _, d := range before {
		if d.span.Start > e.Span.Start {
			d.span = d.span.Shift(len(e.Text) - e.Span.Len())
		} else if d.span.End > e.Span.Start {
			continue
		}
		if !slices.Contains(after, d) {
			return false
		}
	}
	return true
}

// A score counts the invalid texts on which a parser did well.
type score struct{ single, whole int }

func (s *score) add(diagnostics int, whole bool) {
	if diagnostics == 1 {
		s.single++
	}
	if whole {
		s.whole++
	}
}

func standardLibrary(t *testing.T) []string {
	src := goroot.Path(t, "src")
	return slices.DeleteFunc(goroot.Files(t, "src"), func(path string) bool {
		path = filepath.ToSlash(strings.TrimPrefix(path, src))
		return strings.HasPrefix(path, "/cmd/") || strings.Contains(path, "/testdata/")
	})
}

func TestMutations(t *testing.T) {
	var (
		paths, r      = standardLibrary(t), rand.New(rand.NewPCG(*mutation.Seed, 0))
		total         = testenv.Steps(t, 400)
		same, invalid int
		near, stable  int
		holly, theirs score
	)
	for range total {
		path := paths[r.IntN(len(paths))]
		src := testenv.Read(t, path)
		before := parse(t, src)
		e := mutation.Draw(r, before)
		src = mutation.Apply(src, e)
		after, decls := parse(t, src), hollyDecls(before)
		file, err := oracle(src)
		miss := func(goal string) {
			if *mutation.LogMisses {
				t.Logf("%s: %s (%v)\n%s", goal, path, err, mutation.Show(before, after, e))
			}
		}
		if after.HasErrors() == (err != nil) {
			same++
		} else {
			miss("verdict")
		}
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			invalid++
			theirs.add(len(list), keepsOthers(decls, astDecls(file), e))
			count, whole := len(after.Diagnostics()), keepsOthers(decls, hollyDecls(after), e)
			if holly.add(count, whole); !whole {
				miss("whole")
			} else if count > 1 {
				miss("single")
			}
			if mutation.IsNear(after, e) {
				near++
			} else {
				miss("near")
			}
			if mutation.KeepsStatements(before, after, e) {
				stable++
			} else {
				miss("stable")
			}
		}
	}
	t.Logf("%d mutations, %d invalid; go/parser's verdict: %.2f%%", total, invalid, mutation.Percent(same, total))
	t.Logf("one diagnostic: %.1f%% (go/parser %.1f%%)", mutation.Percent(holly.single, invalid), mutation.Percent(theirs.single, invalid))
	t.Logf("other declarations whole: %.2f%% (go/parser %.1f%%)", mutation.Percent(holly.whole, invalid), mutation.Percent(theirs.whole, invalid))
	t.Logf("diagnostic within a line: %.1f%%; other statements whole: %.1f%%", mutation.Percent(near, invalid), mutation.Percent(stable, invalid))
	assert.GreaterOrEqual(t, mutation.Percent(same, total), 99.5)
	assert.GreaterOrEqual(t, mutation.Percent(holly.single, invalid), 85.0)
	assert.GreaterOrEqual(t, mutation.Percent(holly.whole, invalid), 95.0)
	assert.GreaterOrEqual(t, mutation.Percent(near, invalid), 95.0)
	assert.GreaterOrEqual(t, mutation.Percent(stable, invalid), 95.0)
}

// One diagnostic for one mistake is easy for a parser that then says nothing
// more. So this makes a second mistake a few lines on, in another statement.
func TestTwoMutations(t *testing.T) {
	paths, r := standardLibrary(t), rand.New(rand.NewPCG(*mutation.Seed, 4))
	total, both := testenv.Steps(t, 200), 0
	for pairs := 0; pairs < total; {
		src := testenv.Read(t, paths[r.IntN(len(paths))])
		if len(src) > 20_000 {
			continue
		}
		before := parse(t, src)
		first := mutation.Draw(r, before)
		second, found := mutationAfter(r, before, first)
		if !found || !isInvalid(mutation.Apply(src, first)) || !isInvalid(mutation.Apply(src, second)) || !isInvalid(mutation.Apply(mutation.Apply(src, second), first)) {
			continue
		}
		pairs++
		if after := parse(t, mutation.Apply(mutation.Apply(src, second), first)); len(after.Diagnostics()) > 1 {
			both++
		} else if *mutation.LogMisses {
			t.Log(mutation.Show(before, after, first) + "\n" + mutation.Show(before, parse(t, mutation.Apply(src, second)), second))
		}
	}
	t.Logf("%d pairs; more than one diagnostic: %.1f%%", total, mutation.Percent(both, total))
	assert.GreaterOrEqual(t, mutation.Percent(both, total), 90.0)
}

// mutationAfter draws one within ten lines of the end of first's statement or
// declaration.
func mutationAfter(r *rand.Rand, root red.Node, first syntax.Edit) (second syntax.Edit, found bool) {
	n := root.TokenAt(first.Span.Start)
	for parent := n.Parent(); parent.Exists() && parent.Kind() != golang.KindStmtList && parent.Kind() != golang.KindDeclList; {
		n, parent = parent, parent.Parent()
	}
	end := root.Position(n.Span().End, syntax.UTF8).Line
	for range 20 {
		second = mutation.Draw(r, root)
		if line := root.Position(second.Span.Start, syntax.UTF8).Line; end < line && line <= end+10 {
			return second, true
		}
	}
	return second, false
}

func isInvalid(src string) bool {
	_, err := oracle(src)
	return err != nil
}
