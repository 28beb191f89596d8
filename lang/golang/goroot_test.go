package golang_test

import (
	goast "go/ast"
	goparser "go/parser"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/internal/goroot"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func parse(t testing.TB, src string) red.Node {
	t.Helper()
	root, err := golang.Language.Parse(src)
	require.NoError(t, err)
	return root
}

// oracle is go/parser's view of src.
func oracle(src string) (*goast.File, error) {
	return goparser.ParseFile(token.NewFileSet(), "", src, goparser.SkipObjectResolution)
}

func TestGOROOT(t *testing.T) {
	for _, path := range goroot.Share(t) {
		src := testenv.Read(t, path)
		root := parse(t, src)
		assert.True(t, root.FullText() == src, "%s does not print back", path)
		_, err := oracle(src)
		if root.HasErrors() != (err != nil) {
			t.Errorf("%s: go/parser says %v, and holly %v", path, err, root.Diagnostics())
		}
	}
}

// Short texts with a few tokens changed reach corners that real files do not.
func TestVerdictInCorners(t *testing.T) {
	var texts []string
	for _, line := range strings.Split(testenv.Read(t, "testdata/corners.list"), "\n") {
		if line != "" {
			texts = append(texts, "package p\n"+line)
		}
	}
	r := rand.New(rand.NewPCG(*mutation.Seed, 2))
	for range testenv.Steps(t, 10_000) {
		src := texts[r.IntN(len(texts))]
		for range r.IntN(3) {
			e := mutation.Draw(r, parse(t, src))
			if r.IntN(12) == 0 {
				e.Text = "\n"
			}
			src = mutation.Apply(src, e)
		}
		checkVerdict(t, src)
	}
}

// Indentation guides recovery, and must do nothing else.
func TestIndentationChangesNoValidTree(t *testing.T) {
	r := rand.New(rand.NewPCG(*mutation.Seed, 3))
	for _, path := range goroot.Share(t) {
		root := parse(t, testenv.Read(t, path))
		if root.HasErrors() {
			continue
		}
		var text strings.Builder
		last, deepest := 0, 1+r.IntN(4)
		for c := root.Cursor(); c.Next(); {
			if n := c.Green(); n.IsToken() {
				line := root.Slice(syntax.Span{Start: last, End: c.Span().Start})
				if strings.Contains(line, "\n") {
					text.WriteString("\n" + strings.Repeat("\t", r.IntN(deepest)))
				} else {
					text.WriteString(" ")
				}
				text.WriteString(n.Lexeme())
				last = c.Span().End
			}
		}
		assert.True(t, slices.Equal(shape(root), shape(parse(t, text.String()))), path)
	}
}

// shape returns the kind and depth of every node, and whether it is broken.
func shape(root red.Node) (nodes []int) {
	for c := root.Cursor(); c.Next(); {
		if nodes = append(nodes, int(c.Kind()), c.Depth()); c.Green().HasErrors() {
			nodes = append(nodes, -1)
		}
	}
	return nodes
}
