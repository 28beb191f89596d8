package scope_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// In any text, each reference of a declaration resolves to it, and a rename adds no syntax error.
func FuzzNames(f *testing.F) {
	langs := []*parser.Language{golang.Language, python.Language, javascript.Language, javascript.TSX}
	f.Add(uint8(0), "package p\nfunc f[T any](a T) (b int) {\nL:\n\tfor b, c := range a { a := c; break L }\n\treturn\n}\n")
	f.Add(uint8(1), "import a\nclass B:\n  c = 1\n  def d(e, *f):\n    global c\n    return [c for c in e if (g := a)]\n")
	f.Add(uint8(2), "import {a} from 'a'\nfunction f({b, c = b}) { var d; { let b = () => this + d } return <F e={{c}} /> }\n")
	f.Add(uint8(3), "type A<T> = T[]\nnamespace N { export enum E { a, b = a } }\nclass C<T> { #p: A<T> = this.#p }\n")
	f.Fuzz(func(t *testing.T, which uint8, src string) {
		lang := langs[int(which)%len(langs)]
		root, err := lang.Parse(src)
		require.NoError(t, err)
		const most = 40
		file, names := scope.New(lang, root), slices.Collect(root.Tokens())
		for _, token := range names[:min(len(names), most)] {
			file.InSight(token.Span().Start)
			d := file.Resolve(token).Declaration
			if d == nil {
				continue
			}
			for reference := range file.References(d) {
				require.Same(t, d, file.Resolve(reference).Declaration, "%v", reference)
			}
			if edits, err := file.Rename(d, "renamed"); err == nil && !root.HasErrors() {
				text, err := syntax.Apply(src, edits...)
				require.NoError(t, err)
				after, err := lang.Parse(text)
				require.NoError(t, err)
				require.Empty(t, after.Diagnostics(), text)
			}
		}
	})
}
