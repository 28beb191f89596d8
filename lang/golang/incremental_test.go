package golang_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/internal/goroot"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func open(t *testing.T, src string) *incremental.Document {
	t.Helper()
	doc, err := incremental.Open(golang.Language, src)
	require.NoError(t, err)
	return doc
}

// replace makes one edit, of so many bytes at an offset.
func replace(t *testing.T, doc *incremental.Document, at, length int, text string) incremental.Change {
	t.Helper()
	change, err := doc.Edit(syntax.Edit{Span: syntax.Span{Start: at, End: at + length}, Text: text})
	require.NoError(t, err)
	return change
}

func requireFresh(t *testing.T, doc *incremental.Document) {
	t.Helper()
	require.True(t, doc.Root().Equal(parse(t, doc.Root().FullText())), "differs from a fresh parse:\n%.3000s", doc.Root().FullText())
}

// rebuilt returns how many elements of the list after are not those of before.
func rebuilt(before, after red.Node) (n int) {
	old := map[*green.Node]bool{}
	for element := range before.Elements() {
		old[element.Green()] = true
	}
	for element := range after.Elements() {
		if !old[element.Green()] {
			n++
		}
	}
	return n
}

func TestPromisesOnRealFiles(t *testing.T) {
	for i, path := range []string{"src/container/ring/ring.go", "src/go/build/constraint/vers_test.go"} {
		src := testenv.Read(t, goroot.Path(t, path))
		hollytest.Check(t, golang.Language, src)
		hollytest.RandomEdits(t, golang.Language, src, testenv.Steps(t, 100), uint64(i))
	}
}

// Mistakes that pile up make recovery count braces far ahead, over old nodes.
func TestMutationsPileUp(t *testing.T) {
	paths, r := standardLibrary(t), rand.New(rand.NewPCG(*mutation.Seed, 1))
	for range testenv.Steps(t, 25) {
		doc := open(t, testenv.Read(t, paths[r.IntN(len(paths))]))
		for range 12 {
			e := mutation.Draw(r, doc.Root())
			if r.IntN(2) == 0 {
				e.Text = []string{"{", "}", "(", ")", "\n", `"`}[r.IntN(6)]
			}
			replace(t, doc, e.Span.Start, e.Span.Len(), e.Text)
			if requireFresh(t, doc); doc.Root().FirstToken().Kind() == syntax.EOF || r.IntN(3) == 0 {
				doc.Undo()
			}
		}
	}
}

func TestTreeForgetsItsHistory(t *testing.T) {
	const src = "package p\n\nfunc a() {}\n\n// about b\nfunc b() {} /* end */\n"
	doc, at := open(t, src), strings.Index(src, "func b")
	for _, step := range []func(){
		func() { replace(t, doc, at, 0, "/") }, func() { replace(t, doc, at+1, 0, "*") },
		func() { replace(t, doc, at+1, 1, "") }, func() { replace(t, doc, at, 1, "") },
	} {
		step()
		requireFresh(t, doc)
	}
	for _, move := range []func() (incremental.Change, bool){doc.Undo, doc.Redo} {
		for range 4 {
			_, moved := move()
			require.True(t, moved)
			requireFresh(t, doc)
		}
		assert.Equal(t, src, doc.Root().FullText())
	}
}

func TestEditCostsTheSameAnywhere(t *testing.T) {
	var src strings.Builder
	src.WriteString("package p\n")
	for n := range 20_000 {
		fmt.Fprintf(&src, "func f%d() int { return %d }\n", n, n)
	}
	doc := open(t, src.String())
	for _, n := range []int{0, 10_000, 19_999} {
		at := strings.Index(src.String(), fmt.Sprintf("return %d }", n)) + len("return ")
		for length, text := range []string{"7", ""} {
			before := doc.Root()
			change := replace(t, doc, at, length, text)
			requireFresh(t, doc)
			assert.LessOrEqual(t, rebuilt(before.Field("decls"), doc.Root().Field("decls")), 1)
			assert.Less(t, change.Built, 30)
			assert.Less(t, change.Relexed, 100)
			assert.Less(t, change.Visited, 600)
		}
	}
}

func TestTypingInAHugeFile(t *testing.T) {
	src := testenv.Read(t, goroot.Path(t, "src/cmd/compile/internal/ssa/rewriteAMD64.go"))
	doc := open(t, src)
	before := doc.Root().Field("decls")
	for _, text := range []string{"{", "(", `"`} {
		for at := len(src) / 2; at < len(src)/2+200; at++ {
			change := replace(t, doc, at, 0, text)
			require.LessOrEqual(t, rebuilt(before, doc.Root().Field("decls")), 1, "%s at %d", text, at)
			require.Less(t, change.Built, 150, "%s at %d", text, at)
			if at == len(src)/2 {
				requireFresh(t, doc)
			}
			doc.Undo()
		}
	}
}

func TestTypingInAHugeFunction(t *testing.T) {
	const middle = "\tif v := f(a, 1); v > 0 {\n\t\tx.y = T{v}\n\t}\n\n\tg(v) // note\n"
	var half strings.Builder
	for n := range 3000 {
		fmt.Fprintf(&half, "\tif x > %d {\n\t\tx = f(x, %d)\n\t}\n", n, n)
	}
	head := "package p\n\nfunc f() {\n" + half.String()
	doc := open(t, head+middle+half.String()+"}\n\nvar keep int\n")
	before := ast.First[golang.BlockStmt](doc.Root()).Stmts()
	for _, text := range []string{"{", "(", `"`, "x"} {
		for i := range len(middle) {
			where := middle[:i] + text + "‸" + middle[i:]
			change := replace(t, doc, len(head)+i, 0, text)
			after := ast.First[golang.BlockStmt](doc.Root()).Stmts()
			assert.LessOrEqual(t, rebuilt(before.Node, after.Node), 3, where)
			assert.InDelta(t, before.Len(), after.Len(), 3, where)
			assert.Less(t, change.Built, 100, where)
			assert.Less(t, change.Visited, 3000, where)
			assert.LessOrEqual(t, len(doc.Root().Diagnostics()), 1+strings.Count(text, `"`), where) // an open string has its own
			doc.Undo()
		}
	}
}

// An argument that starts a line at the margin makes the parser count brackets to the
// end of the function, so each link depends on all the text after it.
func TestTypingInAChainThatSpansLinesIsLinear(t *testing.T) {
	const link = ".\n\tF(1,\n\"a\")"
	chain := func(n int) string { return "x" + strings.Repeat(link, n) }
	for name, body := range map[string]func(n int) string{
		"at the end":    func(n int) string { return chain(n) + ".F(1‸)" },
		"in the middle": func(n int) string { return chain(n/2) + ".F(1‸)" + strings.Repeat(link, n/2) },
		"after it":      func(n int) string { return chain(n) + strings.Repeat("\n\tg()", n) + "\n\tg(1‸)" },
		"nested calls": func(n int) string {
			return strings.Repeat("f(x"+link+", ", n) + "1‸" + strings.Repeat(")", n)
		},
	} {
		visited := func(n int) int {
			before, after, _ := strings.Cut("package p\n\nfunc f() {\n\t"+body(n)+"\n}\n", "‸")
			doc := open(t, before+after)
			require.False(t, doc.Root().HasErrors(), name)
			change := replace(t, doc, len(before), 0, "2")
			requireFresh(t, doc)
			return change.Visited
		}
		few, many := visited(200), visited(2000)
		t.Logf("%s: %d nodes visited with 200 links, %d with 2,000", name, few, many)
		assert.Less(t, many, 12*few, name)
	}
}

func TestDeepAndLong(t *testing.T) {
	nest := func(open, closer string, n int) string {
		return strings.Repeat(open, n) + "0" + strings.Repeat(closer, n)
	}
	for name, c := range map[string]struct {
		text    string
		tooDeep bool
	}{
		"calls":       {nest("g(", ")", 5000), false},
		"parentheses": {nest("(", ")", 1_000_000), true},
		"terms":       {nest("1+", "", 50_000), false},
		"selectors":   {nest("", " .a", 50_000), false},
		"else if":     {"func() { " + strings.Repeat("if a {} else ", 50_000) + "{ 0 } }", false},
	} {
		t.Run(name, func(t *testing.T) {
			src := "package p; var _ = " + c.text
			doc := open(t, src)
			first := doc.Root()
			assert.True(t, first.FullText() == src)
			assert.Equal(t, 1, count(first, golang.KindVarDecl))
			if c.tooDeep {
				assert.Equal(t, []string{"1: nesting is deeper than the limit of 10000 levels"}, report(first))
			} else {
				assert.Empty(t, report(first))
			}
			replace(t, doc, strings.Index(src, "0"), 1, "2")
			requireFresh(t, doc)
			assert.False(t, doc.Root().Equal(first))
		})
	}
}
