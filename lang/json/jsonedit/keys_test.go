package jsonedit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
)

func TestALoneSurrogateIsAKeyOfItsOwn(t *testing.T) {
	const both = `{"\ufffd": 1, "\udc00": 2}`
	for _, c := range []struct{ name, src, pointer, value, want string }{
		{"remove", both, "/\ufffd", removal, `{"\udc00": 2}`},
		{"set", both, "/\ufffd", "3", `{"\ufffd": 3, "\udc00": 2}`},
		{"add", `{"\udc00": 2}`, "/\ufffd", "3", "{\"\\udc00\": 2, \"\ufffd\": 3}"},
		{"a pair is its character", `{"\ud83c\udf35": 1, "\udf35\ud83c": 2}`, "/🌵", removal, `{"\udf35\ud83c": 2}`},
		{
			"members pair by the exact key", "{\n  \"\\ufffd\": 1, // a\n  \"\\ud800\": 2, // b\n  \"\\udc00\": 3 // c\n}",
			"", `{"\uDC00": 4}`, "{\n  \"\\udc00\": 4 // c\n}",
		},
	} {
		result, err := change(t, json.JSONC, c.src, c.pointer, c.value)
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, result.Root.FullText(), c.name)
	}

	root, err := json.Language.Parse(both)
	require.NoError(t, err)
	value, err := jsonedit.Get(root, "/\ufffd")
	require.NoError(t, err)
	assert.Equal(t, "1", value.Text())
}
