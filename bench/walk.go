package main

import (
	goast "go/ast"
	goparser "go/parser"
	"go/token"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
)

func init() { suites["go-walk"] = goWalks }

// sink keeps the compiler from dropping work whose result is not needed.
var sink int //nolint:unused // it is only written

// goWalks reads trees that are parsed beforehand.
func goWalks() {
	var (
		texts, _ = goSources()
		fset     = token.NewFileSet()
		roots    []red.Node
		files    []*goast.File
	)
	for _, src := range texts {
		roots = append(roots, must(golang.Language.Parse(src)))
	}
	walk := func() {
		for _, root := range roots {
			for n := range root.Descendants() {
				sink += int(n.Kind())
			}
		}
	}
	inspect := func() {
		for _, file := range files {
			goast.Inspect(file, func(n goast.Node) bool {
				if n != nil {
					sink++
				}
				return true
			})
		}
	}
	queries(roots, walk)

	// Each collection that holly's walk causes would have to trace go/ast's trees, so it is first timed without them.
	const walks = 30
	alone := mean(timeEach(walks, walk))
	for _, src := range texts {
		files = append(files, must(goparser.ParseFile(fset, "", src, withComments)))
	}
	row{"walk " + goTrees + " with `Descendants`", "`ast.Inspect`", 1}.times(alone, mean(timeEach(walks, inspect)))
	row{"the same, with go/ast's trees in the heap too", "`ast.Inspect`", 0}.faster(walk, inspect)
	locations(roots, files, fset)
	listElements()
}

func queries(roots []red.Node, walk func()) {
	call, statement := ast.Kind(golang.KindCallExpr), ast.Kind(golang.KindAssignStmt)
	for _, q := range []struct {
		name string
		ast.Query
	}{
		{"`Has` and `Inside`", ast.And(call, ast.Has(ast.Text("err")), ast.Inside(ast.Kind(golang.KindIfStmt)))},
		{"`Seq` and `Repeat`", ast.Seq(statement, ast.Repeat(ast.Query{}), ast.Kind(golang.KindReturnStmt))},
	} {
		row{"a query with " + q.name, "one walk", 4}.slower(func() {
			for _, root := range roots {
				for range q.All(root) {
					sink++
				}
			}
		}, walk)
	}
}

// locations gives each side the same offsets. holly starts each time from a root that knows nothing of its lines.
func locations(roots []red.Node, files []*goast.File, fset *token.FileSet) {
	locate := func(root red.Node, offsets []int) {
		root = red.NewRoot(root.Green(), root.Description())
		for _, offset := range offsets {
			sink += root.Location(offset).Column
		}
	}
	starts := make([][]int, len(roots))
	for i, root := range roots {
		for t := range root.Tokens() {
			starts[i] = append(starts[i], t.Span().Start)
		}
	}
	row{"the `Location` of each token there", "`FileSet.Position`", 0.33}.faster(func() {
		for i, root := range roots {
			locate(root, starts[i])
		}
	}, func() {
		for i, file := range files {
			for _, offset := range starts[i] {
				sink += fset.Position(file.FileStart + token.Pos(offset)).Column
			}
		}
	})

	inChain := func(links int) func() {
		root := must(golang.Language.Parse("package p\nvar _ = a" + strings.Repeat(".b()", links)))
		return func() {
			for t := range red.NewRoot(root.Green(), root.Description()).Tokens() {
				sink += t.Location(t.Span().Start).Column
			}
		}
	}
	row{"the same in a chain of 100,000 calls", "one of 10,000", 20}.slower(inChain(100_000), inChain(10_000))
}

func listElements() {
	eachAt := func(length int) func() {
		root := must(golang.Language.Parse("package p\n" + strings.Repeat("var a, b = 1, 2\n", length)))
		return func() {
			list := ast.List[ast.Any]{Node: red.NewRoot(root.Green(), root.Description()).Field("decls")}
			for i := range list.Len() {
				sink += int(list.At(i).Kind())
			}
		}
	}
	row{"`List.At` over a list of 100,000", "one of 10,000", 20}.slower(eachAt(100_000), eachAt(10_000))
}
