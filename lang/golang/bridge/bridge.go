// Package bridge maps the nodes of go/ast to those of holly and back, so that a
// tool can decide with go/types and edit with holly.
//
// Both trees must be of the same text. Nodes are paired by byte offsets, so
// //line directives have no effect.
package bridge

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"reflect"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A File pairs the two trees of one file. It is safe for concurrent use.
type File struct {
	root    red.Node
	offsets *token.File

	// Two nodes belong together when they have the same key.
	holly map[key]red.Node
	ast   map[key]ast.Node
}

// New pairs file, which was parsed into fset, with root, which golang.Language
// parsed. It returns an error if their texts differ in length or in a name, as
// they do when the file changed between two readings.
func New(fset *token.FileSet, file *ast.File, root red.Node) (*File, error) {
	f := &File{root, fset.File(file.FileStart), map[key]red.Node{}, map[key]ast.Node{}}
	switch {
	case f.offsets == nil:
		return nil, errors.New("the go/ast file is not in the file set")
	case root.Description() != golang.Language.Description() || root.Kind() != golang.KindFile:
		return nil, fmt.Errorf("%s: the holly tree is not that of a Go file", f.offsets.Name())
	case f.offsets.Size() != root.FullSpan().Len():
		return nil, fmt.Errorf("%s: go/ast read %d bytes and holly %d", f.offsets.Name(), f.offsets.Size(), root.FullSpan().Len())
	}
	for n := range root.Descendants() {
		if k := hollyKey(n); k.kind != syntax.None {
			f.holly[k] = n
		}
	}
	for n := range ast.Preorder(file) {
		if k := f.astKey(n); k.kind != syntax.None {
			f.ast[k] = n
		}
		if name, ok := n.(*ast.Ident); ok && !root.HasErrors() && f.Node(n).Text() != name.Name {
			return nil, fmt.Errorf("%s: go/ast read %s, and holly other text", f.offsets.PositionFor(n.Pos(), false), name.Name)
		}
	}
	return f, nil
}

// Node returns the holly node for n, or the zero Node if there is none, as for a
// nil part, a comment or a node of another file.
//
// Where go/ast has a node and holly has none, the result is the closest match:
// the declaration for a DeclStmt, the type for an embedded element of an
// interface or a result without parentheses, and the FuncDecl for its FuncType.
func (f *File) Node(n ast.Node) red.Node {
	if n == nil || reflect.ValueOf(n).IsZero() || !f.holds(n.Pos()) {
		return red.Node{}
	}
	if node, ok := f.holly[f.astKey(n)]; ok {
		return node
	}
	switch n := n.(type) {
	case *ast.DeclStmt:
		return f.Node(n.Decl)
	case *ast.FuncType:
		return f.holly[key{kind: golang.KindFuncDecl, start: f.offsets.Offset(n.Pos())}]
	case *ast.Field:
		return f.Node(n.Type)
	case *ast.FieldList:
		if len(n.List) == 1 {
			return f.Node(n.List[0])
		}
	}
	return red.Node{}
}

// AST returns the go/ast node for n, or nil if there is none, as for a keyword,
// most lists, or a node of another tree.
func (f *File) AST(n red.Node) ast.Node {
	if k := hollyKey(n); n.Exists() && f.holly[k].Is(n) {
		return f.ast[k]
	}
	return nil
}

// Token returns the token that holds the byte at pos, in its text or its trivia.
// For the position of a types.Object, that is the name that declares it. It
// returns the zero Node for a position outside the file.
func (f *File) Token(pos token.Pos) red.Node {
	if !f.holds(pos) {
		return red.Node{}
	}
	return f.root.TokenAt(f.offsets.Offset(pos))
}

// Pos returns the position at which n starts, or token.NoPos if it is absent or
// of another tree.
func (f *File) Pos(n red.Node) token.Pos {
	if !n.Root().Is(f.root) {
		return token.NoPos
	}
	return f.offsets.Pos(n.Span().Start)
}

func (f *File) holds(pos token.Pos) bool {
	offset := int(pos) - f.offsets.Base()
	return 0 <= offset && offset <= f.offsets.Size()
}
