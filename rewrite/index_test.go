package rewrite_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// patternsOf returns the text of a node, and the same with a variable for each child in turn.
func patternsOf(n red.Node) []string {
	patterns := []string{n.Text()}
	for child := range n.Children() {
		if at := child.Span().Shift(-n.Span().Start); !child.IsToken() && at.Len() > 0 {
			patterns = append(patterns, n.Text()[:at.Start]+"$X"+n.Text()[at.End:])
		}
	}
	return patterns
}

func TestAnIndexHidesNoMatchInRealFiles(t *testing.T) {
	for l, path := range map[*workspace.Language]string{
		lang.Go:         "pattern.go",
		lang.YAML:       filepath.Join("..", "examples", "rules", "go-pkg-errors.yml"),
		lang.Python:     filepath.Join("testdata", "index.py"),
		lang.TypeScript: filepath.Join("testdata", "index.ts"),
	} {
		root, err := l.Editing().Parse(testenv.Read(t, path))
		require.NoError(t, err)
		var patterns []*rewrite.Pattern
		index := rewrite.NewIndex(l.Editing())
		for c := root.Cursor(); c.Next() && len(patterns) < 400; {
			if c.Span().Len() > 80 || c.Span().Len() == 0 || strings.Contains(c.Node().Text(), "$") {
				continue
			}
			for _, text := range patternsOf(c.Node()) {
				if p, err := rewrite.NewPattern(l.Editing(), text); err == nil {
					index.Add(len(patterns), p)
					patterns = append(patterns, p)
				}
			}
		}
		got, c := make([][]syntax.Span, len(patterns)), root.Cursor()
		for numbers := range index.Candidates(c, nil) {
			for _, i := range numbers {
				if m, _ := patterns[i].Matcher()(c.Node()); m.Capture != nil {
					got[i] = append(got[i], m.Span())
				}
			}
		}
		total := 0
		for i, p := range patterns {
			matches, err := p.Find(root)
			require.NoError(t, err)
			for _, m := range matches {
				assert.True(t, slices.Contains(got[i], m.Span()), "%s: pattern %d at %q", path, i, m.Text())
			}
			total += len(matches)
		}
		assert.Greater(t, total, 100, path)
	}
}

func TestAnIndexRulesOutPatternsByTheirWords(t *testing.T) {
	index := rewrite.NewIndex(lang.Python.Parser)
	for i, text := range []string{"$A.get($K)", "$A.pop($K)", "$A.get($K, None)", "$X = $X + 1", "f($$$)"} {
		p, err := rewrite.NewPattern(lang.Python.Parser, text)
		require.NoError(t, err)
		index.Add(i, p)
	}
	root, err := lang.Python.Parser.Parse("a = b + 1\nd.get(k, 0)\ng(d.get(k))\nn = n + 1\n")
	require.NoError(t, err)
	got, c := map[string][]int{}, root.Cursor()
	for numbers := range index.Candidates(c, nil) {
		got[c.Node().Text()] = slices.Clone(numbers)
	}
	assert.Equal(t, map[string][]int{"d.get(k)": {0}, "n = n + 1": {3}}, got)
}
