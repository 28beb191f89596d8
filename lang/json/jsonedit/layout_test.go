package jsonedit_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/json"
)

func TestANewValueLooksAsItsNeighboursDo(t *testing.T) {
	// A "|" is a line break, and a ">" a level of indentation.
	for _, c := range []struct{ name, src, pointer, value, want string }{
		{"spread", `{|>"a": 1|}`, "/b", `{"c":true,"d":{"e":"f"}}`, `{|>"a": 1,|>"b": {|>>"c": true,|>>"d": {|>>>"e": "f"|>>}|>}|}`},
		{"in place of a scalar", `{|>"a": 1|}`, "/a", `{"c":{}}`, `{|>"a": {|>>"c": {}|>}|}`},
		{"colons", `{|>"a" : 1|}`, "/b", `{"c":2}`, `{|>"a" : 1,|>"b" : {|>>"c" : 2|>}|}`},
		{"a file on one line", `{"a": 1}`, "/b", `{"c":[1,2]}`, `{"a": 1, "b": {"c": [1, 2]}}`},
		{"minified", `{"a":1}`, "/b", `{ "c": [1, 2] }`, `{"a":1,"b":{"c":[1,2]}}`},
		{"a short list", `{|>"a": 1|}`, "/b", `[1,2]`, `{|>"a": 1,|>"b": [1, 2]|}`},
		{"lists that are spread", `{|>"a": [|>>1|>]|}`, "/b/c", `[2]`, `{|>"a": [|>>1|>],|>"b": {|>>"c": [|>>>2|>>]|>}|}`},
		{"a list of maps", `{|>"a": [1]|}`, "/b", `[{"c":1}]`, `{|>"a": [1],|>"b": [|>>{|>>>"c": 1|>>}|>]|}`},
		{"rows", `[|>{ "a": [1] }|]`, "/-", `{"a":[2,3]}`, `[|>{ "a": [1] },|>{ "a": [2, 3] }|]`},
		{"records", `[|>{|>>"a": {"x": 1}|>}|]`, "/-", `{"a":{"x":2}}`, `[|>{|>>"a": {"x": 1}|>},|>{|>>"a": {"x": 2}|>}|]`},
		{"the old value's layout", `{|>"a": {"x": 1}|}`, "/a", `{"y":2}`, `{|>"a": {"y": 2}|}`},
		{"lines of its own", `{|>"a": 1|}`, "/b", "{\n\"c\": {\"d\":1}\n}", `{|>"a": 1,|>"b": {|>>"c": {"d":1}|>}|}`},
		{"lines and duplicates", `{|>"a": 1|}`, "/a", "{\n\"c\": 1, \"c\": 2\n}", `{|>"a": {|>>"c": 2|>}|}`},
		{"scalars as typed", `[16, "é"]`, "", `[1.60e1,"\u00e9","\udc00"]`, `[1.60e1, "\u00e9", "\udc00"]`},
	} {
		for _, layout := range []*strings.Replacer{
			strings.NewReplacer("|", "\n", ">", "    "), strings.NewReplacer("|", "\r\n", ">", "\t"),
		} {
			result, err := change(t, json.JSONC, layout.Replace(c.src), c.pointer, c.value)
			require.NoError(t, err, c.name)
			assert.Equal(t, layout.Replace(c.want), result.Root.FullText(), c.name)
		}
	}
}
