package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

func TestATransformCarriesAnEffectInBlocks(t *testing.T) {
	const rule = "rule: {pattern: 'f($A)'}\ntransform: {B: 'replace($A, replace=old, by=fresh)'}\nfix: "
	c := &workspace.Language{Parser: blocks.C}
	for fix, want := range map[string]string{
		"g($B)":     "int a = g(fresh()), b = g(fresh + 1);\n",
		"g($A, $B)": "int a = f(old()), b = g(old + 1, fresh + 1);\n",
	} {
		set, f, found := scan(t, c, rule+fix, "int a = f(old()), b = f(old + 1);\n")
		result := set.Fix(f, found, rules.FixOptions{})
		require.NoError(t, result.Err)
		assert.Equal(t, want, result.Change.New)
	}
}
