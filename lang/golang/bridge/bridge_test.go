package bridge_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/bridge"
	"github.com/holly-syntax/holly/lang/golang/internal/goroot"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func Example() {
	const src = "package p\n\nvar n = 1\n\nfunc f(n int) int { return n }\n\nvar m = n\n"
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "p.go", src, parser.SkipObjectResolution)
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	pkg, _ := new(types.Config).Check("p", fset, []*ast.File{file}, info)

	root, _ := golang.Language.Parse(src)
	both, _ := bridge.New(fset, file, root)
	global := pkg.Scope().Lookup("n")
	fmt.Println("declared by", both.Token(global.Pos()))
	for name, object := range info.Uses {
		if object == global {
			fmt.Println("used in", both.Node(name).Parent().Parent().Text())
		}
	}
	// Output:
	// declared by Ident 15..16
	// used in m = n
}

// A pair is both trees of a text.
type pair struct {
	*bridge.File
	fset *token.FileSet
	file *ast.File
	root red.Node

	renumbered bool // go/parser groups comments by the lines that //line gives
}

// parse reports false for a text that go/parser rejects.
func parse(t *testing.T, name, src string) (p pair, valid bool) {
	t.Helper()
	p.renumbered = strings.Contains(src, "//line ") || strings.Contains(src, "/*line ")
	p.fset = token.NewFileSet()
	p.fset.AddFile("other.go", -1, 100)
	var err error
	if p.file, err = parser.ParseFile(p.fset, name, src, parser.SkipObjectResolution|parser.ParseComments); err != nil {
		return p, false
	}
	p.root, err = golang.Language.Parse(src)
	require.NoError(t, err)
	p.File, err = bridge.New(p.fset, p.file, p.root)
	require.NoError(t, err)
	return p, true
}

// kindName returns what holly calls n.
func kindName(n ast.Node) string {
	switch n := n.(type) {
	case *ast.DeclStmt:
		return kindName(n.Decl)
	case *ast.GenDecl:
		return strings.ToUpper(n.Tok.String()[:1]) + n.Tok.String()[1:] + "Decl"
	case *ast.BasicLit:
		if n.Value[0] == '`' {
			return "RawStringLit"
		}
		return map[token.Token]string{token.INT: "Int", token.FLOAT: "Float", token.IMAG: "Imaginary", token.CHAR: "Rune", token.STRING: "String"}[n.Kind] + "Lit"
	case *ast.Ident:
		if n.Name == "." {
			return "Dot"
		}
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", n), "*ast.")
}

// endsInNothing reports whether n is or ends in an implicit empty statement.
func endsInNothing(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.EmptyStmt:
		return n.Implicit
	case *ast.LabeledStmt:
		return endsInNothing(n.Stmt)
	case *ast.CaseClause:
		return len(n.Body) > 0 && endsInNothing(n.Body[len(n.Body)-1])
	case *ast.CommClause:
		return len(n.Body) > 0 && endsInNothing(n.Body[len(n.Body)-1])
	}
	return false
}

// docOf returns the doc comment of n, and reports whether it can have one.
func docOf(n ast.Node, stack []ast.Node) (*ast.CommentGroup, bool) {
	field := reflect.ValueOf(n).Elem().FieldByName("Doc")
	switch n.(type) {
	case *ast.File, ast.Decl:
	case ast.Spec:
		if decl := stack[len(stack)-1].(*ast.GenDecl); !decl.Lparen.IsValid() {
			return decl.Doc, true
		}
	case *ast.Field:
		if _, ok := stack[len(stack)-2].(*ast.StructType); !ok {
			return nil, false
		}
	default:
		return nil, false
	}
	return field.Interface().(*ast.CommentGroup), true
}

// agree checks that each declaration, statement and expression of go/ast has a
// node of the same kind and span, and that every node crosses the bridge.
func (p pair) agree(t *testing.T) (nodes int) {
	t.Helper()
	offsets := p.fset.File(p.file.FileStart)
	ast.PreorderStack(p.file, nil, func(n ast.Node, stack []ast.Node) bool {
		got := p.Node(n)
		fail := func(format string, args ...any) {
			t.Errorf("%s: %T is %v: %s", offsets.PositionFor(n.Pos(), false), n, got, fmt.Sprintf(format, args...))
		}
		_, empty := n.(*ast.EmptyStmt)
		switch n.(type) {
		case *ast.CommentGroup:
			return false
		case ast.Decl, ast.Stmt, ast.Expr:
			if decl, ok := stack[len(stack)-1].(*ast.FuncDecl); ok && n == decl.Type || endsInNothing(n) {
				break
			}
			nodes++
			span := syntax.Span{Start: offsets.Offset(n.Pos()), End: offsets.Offset(n.End())}
			if got.KindName() != kindName(n) || got.Span() != span {
				fail("want %s %v", kindName(n), span)
			}
			if _, wraps := n.(*ast.DeclStmt); !wraps && p.AST(got) != n {
				fail("comes back as %T", p.AST(got))
			}
		}
		if doc, ok := docOf(n, stack); ok && !p.renumbered && golang.DocOf(got).Text() != doc.Text() {
			fail("want the doc comment %q, got %q", doc.Text(), golang.DocOf(got).Text())
		}
		if !got.Exists() && !empty {
			fail("want a node")
		}
		return true
	})
	return nodes
}

func TestAgreesWithGoAST(t *testing.T) {
	files, nodes := 0, 0
	for _, path := range goroot.Share(t) {
		if p, valid := parse(t, path, testenv.Read(t, path)); valid {
			files, nodes = files+1, nodes+p.agree(t)
		}
	}
	t.Logf("%d nodes in %d valid files", nodes, files)
	assert.Greater(t, files, 100)
}

func TestAgreesOnRareForms(t *testing.T) {
	for _, src := range []string{
		"\uFEFFpackage p\r\n\r\nvar s = `x\r\ny` + f(`\r\n`)\r\n",
		"//line gen.y:500\npackage p\nimport . \"a\"\nfunc f() { L: ; M: }",
		"package p; func f() { switch { case a: b; case c: ; default: d; }; select { case <-c: e; } }",
		"package p; var _, _, _ = (<-chan <-chan int)(nil), <-chan int(c), a[i,]",
		"package p; type (A [P *C]int; B[P *C,] int; C[P *[]int] int; D[P (E)]int; F[P *C | ~int] int)",
		"package p; var a = b \r+ c",
	} {
		p, valid := parse(t, src, src)
		require.True(t, valid, src)
		assert.Positive(t, p.agree(t))
	}
}

func TestPositions(t *testing.T) {
	p, _ := parse(t, "p.go", "//line gen.y:500\npackage p\n\nfunc Old() {}\n")
	name := p.file.Decls[0].(*ast.FuncDecl).Name
	assert.Equal(t, "Old", p.Token(name.Pos()+1).Text())
	assert.Equal(t, name.Pos(), p.Pos(p.Node(name)))
	assert.Same(t, p.file, p.AST(p.root))
}

func TestWhatIsElsewhere(t *testing.T) {
	p, _ := parse(t, "p.go", "package p")
	other, _ := parse(t, "q.go", "package q")
	assert.False(t, p.Token(1).Exists())
	assert.False(t, p.Token(token.NoPos).Exists())
	assert.False(t, p.Node(ast.NewIdent("p")).Exists())
	assert.Nil(t, p.AST(other.root))
	assert.Nil(t, p.AST(red.Node{}))
	assert.Equal(t, token.NoPos, p.Pos(red.Node{}))

	_, err := bridge.New(p.fset, p.file, other.root)
	assert.EqualError(t, err, "p.go:1:9: go/ast read p, and holly other text")
	longer, _ := parse(t, "r.go", "package p\n")
	_, err = bridge.New(p.fset, p.file, longer.root)
	assert.EqualError(t, err, "p.go: go/ast read 9 bytes and holly 10")
}

func TestAbsentPartsAndOtherTreesLeadNowhere(t *testing.T) {
	p, _ := parse(t, "p.go", "package p\nfunc f()\n")
	function := p.file.Decls[0].(*ast.FuncDecl)
	for _, part := range []ast.Node{function.Recv, function.Body, function.Doc, function.Type.Results} {
		assert.False(t, p.Node(part).Exists(), "%T", part)
	}
	other, _ := parse(t, "q.go", "package q\nvar v int\n")
	assert.Equal(t, token.NoPos, p.Pos(other.root.TokenAt(10)))
	assert.Equal(t, function.Pos(), p.Pos(p.root.TokenAt(10)))
}
