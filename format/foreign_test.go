package format_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
)

func TestATreeOfAnotherLanguageIsRefused(t *testing.T) {
	f := jsonfmt.New(json.JSONC)
	root, err := golang.Language.Parse("package p\n\nfunc f() { defer g() }\n")
	require.NoError(t, err)
	_, err = f.Text(root, format.Options{})
	assert.EqualError(t, err, "refusing to format: the tree is not in jsonc, the formatter's language")
	_, err = f.Edits(root, format.Options{})
	assert.ErrorIs(t, err, format.ErrRefused)
	_, err = f.RangeEdits(root, root.Span(), format.Options{})
	assert.ErrorIs(t, err, format.ErrRefused)

	root, err = json.Language.Parse("[1,2]")
	require.NoError(t, err)
	text, err := f.Text(root, format.Options{})
	require.NoError(t, err)
	assert.Equal(t, "[1, 2]\n", text)
}
