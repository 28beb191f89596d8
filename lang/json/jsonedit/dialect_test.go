package jsonedit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

func TestTheWrongTreeIsAnError(t *testing.T) {
	parse := func(lang *parser.Language, src string) red.Node {
		root, err := lang.Parse(src)
		require.NoError(t, err)
		return root
	}
	jsonc, goTree := parse(json.JSONC, `{"a": 1}`), parse(golang.Language, "package p")
	for _, c := range []struct {
		lang     *parser.Language
		root     red.Node
		want     string
		readable bool
	}{
		{json.Language, jsonc, "the tree was parsed as jsonc, and cannot be edited as json", true},
		{golang.Language, jsonc, "the tree was parsed as jsonc, and cannot be edited as go", true},
		{json.JSON5, parse(json.JSONC, ""), "the tree was parsed as jsonc, and cannot be edited as json5", true},
		{json.JSONC, goTree, "the tree is go, not JSON", false},
		{golang.Language, goTree, "the tree is go, not JSON", false},
		{json.JSONC, red.Node{}, "there is no tree", false},
		{json.JSONC, jsonc.Field("value"), "a pointer starts at the root, not at Object", false},
	} {
		_, setErr := jsonedit.Set(c.lang, c.root, "/a", "2")
		_, removeErr := jsonedit.Remove(c.lang, c.root, "/a")
		errs := []error{setErr, removeErr}
		if !c.readable {
			_, getErr := jsonedit.Get(c.root, "")
			errs = append(errs, getErr)
		}
		for _, err := range errs {
			assert.ErrorIs(t, err, rewrite.ErrInvalid)
			assert.ErrorContains(t, err, c.want)
		}
	}
}
