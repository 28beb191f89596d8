package config_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
)

// An edit is refused, or else a fresh reading of its text has the new value.
func FuzzEdit(f *testing.F) {
	formats := []*config.Format{jsonc, yaml, toml}
	f.Add(uint8(0), "{\n  // a\n  \"a\": [1, {\"b\": 2}],\n}\n", "/a/1/c", `{"d": ["e"]}`)
	f.Add(uint8(1), "# a\na: &x\n  - 1\n  - b: |\n      c\nd: *x\ne: {<<: {f: 1}}\n", "/e/f", `"no"`)
	f.Add(uint8(1), "a:\n- b: 1 # c\n  d: [2]\n", "/a/0/b", ``)
	f.Add(uint8(2), "a.b = 1 # c\n\n[[d]]\ne = {f = 'g'}\n[d.h]\n", "/d/0/e/i", `[1, {"j": true}]`)
	f.Fuzz(func(t *testing.T, which uint8, src, pointer, value string) {
		format := formats[int(which)%len(formats)]
		root, err := format.Language.Parse(src)
		require.NoError(t, err)
		doc, err := config.Open(format, root)
		if err != nil {
			return
		}
		var want any
		change, isSet := config.Remove(pointer), json.Unmarshal([]byte(value), &want) == nil
		if isSet {
			change = config.Set(pointer, want)
		}
		result, err := doc.Edit(change)
		if err != nil {
			return
		}
		doc = open(t, format, result.Root.FullText())
		if !isSet || strings.Contains(pointer, "/-") || strings.Contains(value, "null") { // TOML leaves out what is nil
			return
		}
		written, err := doc.Get(pointer)
		require.NoError(t, err)
		var got any
		require.NoError(t, written.Decode(&got))
		require.Equal(t, want, got)
	})
}
