package parser_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

func TestAHoleIsAnElementOfAnyList(t *testing.T) {
	value := json.Language.Config().Fragments[0]
	root, err := private.Get(json.Language).ParseHoles(value, `{0, "a": [ 0 ]}`, []listhole.Token{{Offset: 1}, {Offset: 11}})
	require.NoError(t, err)
	assert.Empty(t, root.Diagnostics())
	var lists []syntax.Kind
	for n := range root.Tokens() {
		if n.Kind() == syntax.Hole {
			lists = append(lists, n.Parent().Kind())
		}
	}
	assert.Equal(t, []syntax.Kind{json.KindMemberList, json.KindElementList}, lists)

	root, _ = private.Get(json.Language).ParseHoles(value, `{"a": 0}`, []listhole.Token{{Offset: 6}})
	assert.True(t, root.HasErrors(), "outside a list")
}
