package assist_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

func TestToggleComments(t *testing.T) {
	for _, c := range []struct {
		language   *workspace.Language
		text, want string
	}{
		{lang.Go, "«\tif a {\r\n\r\n\t\tb()\r\n»}", "\t// if a {\r\n\r\n\t// \tb()\r\n}"},
		{lang.Go, "«\t// a\n\t\t//b»", "\ta\n\t\tb"},
		{lang.Python, "\ufeff# «a\nb»", "\ufeff# # a\n# b"},
		{lang.YAML, "a:\n  b«»: 1", "a:\n  # b: 1"},
		{lang.JSONC, "«»1", "// 1"},
		{lang.JSON, "«»1", "1"},
		{lang.Go, "a\n«»\nb", "a\n\nb"},
	} {
		before, rest, _ := strings.Cut(c.text, "«")
		within, after, _ := strings.Cut(rest, "»")
		root, err := c.language.Parser.Parse(before + within + after)
		require.NoError(t, err)
		edits := assist.ToggleComments(c.language.Parser, root, syntax.Span{End: len(within)}.Shift(len(before)))
		got, err := syntax.Apply(root.FullText(), edits...)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
}
