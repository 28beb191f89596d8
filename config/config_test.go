package config_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	hollyjson "github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
	"github.com/holly-syntax/holly/syntax"
)

var (
	jsonc = jsonedit.Format(hollyjson.JSONC)
	yaml  = yamledit.Format
	toml  = tomledit.Format
)

type changes = []config.Change

func open(t *testing.T, format *config.Format, src string) *config.Document {
	t.Helper()
	root, err := format.Language.Parse(src)
	require.NoError(t, err)
	doc, err := config.Open(format, root)
	require.NoError(t, err)
	return doc
}

func edited(t *testing.T, format *config.Format, src string, all ...config.Change) string {
	t.Helper()
	result, err := open(t, format, src).Edit(all...)
	require.NoError(t, err, "%.200s", src)
	text, err := syntax.Apply(src, result.Edits...)
	require.NoError(t, err)
	require.Equal(t, result.Root.FullText(), text)
	return text
}

func typed(t *testing.T, text string) *data.Value {
	t.Helper()
	v, err := jsonedit.ParseValue(hollyjson.Language, text)
	require.NoError(t, err)
	return v
}

func TestEachChangeSeesTheLast(t *testing.T) {
	set, remove := config.Set, config.Remove
	for name, c := range map[string]struct {
		changes changes
		want    string
	}{
		"none":              {nil, `{"a":1,"l":[1,2,3]}`},
		"twice":             {changes{set("/a", 2), set("/a", 3)}, `{"a":3,"l":[1,2,3]}`},
		"indexes shift":     {changes{remove("/l/0"), remove("/l/0"), set("/l/0", 9)}, `{"a":1,"l":[9]}`},
		"into a new value":  {changes{set("/m/x", 1), set("/m/y/-", 2), remove("/m/x")}, `{"a":1,"l":[1,2,3],"m":{"y":[2]}}`},
		"into a replaced":   {changes{set("/a", []int{1}), set("/a/-", 2)}, `{"a":[1,2],"l":[1,2,3]}`},
		"added and removed": {changes{set("/b", 1), remove("/b")}, `{"a":1,"l":[1,2,3]}`},
		"removed and added": {changes{remove("/a"), set("/a", "x")}, `{"a":"x","l":[1,2,3]}`},
		"then as a whole":   {changes{set("/l/-", 4), set("/l", []int{4, 2})}, `{"a":1,"l":[4,2]}`},
		"then its parent":   {changes{set("/l/0", 0), remove("/l")}, `{"a":1}`},
	} {
		for format, src := range map[*config.Format]string{
			jsonc: `{"a": 1, "l": [1, 2, 3]}`, yaml: "a: 1\nl:\n- 1\n- 2\n- 3\n", toml: "a = 1\nl = [1, 2, 3]\n",
		} {
			v, err := open(t, format, edited(t, format, src, c.changes...)).Get("")
			require.NoError(t, err)
			got, err := v.MarshalJSON()
			require.NoError(t, err)
			assert.JSONEq(t, c.want, string(got), "%s in %s", name, format.Language.Name())
		}
	}
}

func TestElementsKeepTheirComments(t *testing.T) {
	const src = "[\n  1, // a\n  2, // b\n  3 // c\n]"
	for want, value := range map[string][]int{
		"[\n  3, // a\n  2, // b\n  3 // c\n]":       {3, 2, 3},
		"[\n  2, // b\n  3 // c\n]":                  {2, 3},
		"[\n  0,\n  1, // a\n  2, // b\n  3 // c\n]": {0, 1, 2, 3},
		"[\n  2, // b\n  1, // a\n  3 // c\n]":       {2, 1, 3},
	} {
		assert.Equal(t, want, edited(t, jsonc, src, config.Set("", value)))
	}
}

func TestRefusals(t *testing.T) {
	const anchors = "base: &b {x: 1}\nsame: *b\nmore: {<<: *b}\n"
	cycle := map[string]any{}
	cycle["a"], cycle["b"] = cycle, cycle
	for _, c := range []struct {
		format  *config.Format
		src     string
		change  config.Change
		reason  error
		message string
	}{
		{yaml, anchors, config.Set("/same/x", 2), config.ErrAlias, "the alias *b"},
		{yaml, anchors, config.Remove("/more/x"), config.ErrAlias, `the merge "<<"`},
		{yaml, anchors, config.Remove("/base"), config.ErrAlias, "/same uses the anchor &b"},
		{yaml, anchors, config.Set("/base", 1), config.ErrAlias, "no map"},
		{yaml, anchors, config.Set("/more/<<", 1), config.ErrAlias, "/more/<< merges a value that would be no map"},
		{yaml, anchors, config.Set("/more/<<", []int{1}), config.ErrAlias, "no map"},
		{yaml, "1: a\n'1': b", config.Remove("/1"), config.ErrPointer, "/1 names two keys"},
		{yaml, "!!int 1: a\n'1': b", config.Remove("/1"), config.ErrPointer, "/1 names two keys"},
		{yaml, "1: a\n'1': b", config.Set("", typed(t, `{"1": 2}`)), config.ErrPointer, `"1" names two keys`},
		{yaml, "l: &l [{a: 1}]\nm: {<<: *l}", config.Set("/l/-", 1), config.ErrAlias, "no map"},
		{yaml, "<<: [{a: 1}]", config.Set("/<</0", 1), config.ErrAlias, "no map"},
		{yaml, "<<: [{a: 1}]", config.Set("/<</-", 1), config.ErrAlias, "no map"},
		{yaml, "", config.Set("/a", typed(t, `["\udc00"]`)), config.ErrValue, `"\udc00" has half of a surrogate pair`},
		{toml, "", config.Set("/a", typed(t, `{"\ud800": 1}`)), config.ErrValue, "half of a surrogate pair"},
		{toml, "", config.Set("/a", nil), config.ErrNoForm, ""},
		{jsonc, "{}", config.Set("/a", math.Inf(1)), config.ErrNoForm, "JSON has no inf"},
		{jsonc, "{}", config.Set("/a", []string{"\xff"}), config.ErrValue, "not UTF-8"},
		{jsonc, "{}", config.Set("/a", map[string]int{"\xff": 1}), config.ErrValue, "not UTF-8"},
		{jsonc, "{}", config.Set("/a", json.RawMessage(`"\\\ud800"`)), config.ErrValue, `\ud800 is half`},
		{jsonc, "{}", config.Set("/a", cycle), config.ErrValue, "holds itself"},
		{jsonc, "{}", config.Set("/a", func() {}), config.ErrValue, "unsupported type"},
		{jsonc, "{}", config.Set("/a", &data.Value{}), config.ErrValue, "it is nothing"},
		{jsonc, "{}", config.Set(strings.Repeat("/a", 10_001), 1), config.ErrPointer, "steps"},
	} {
		_, err := open(t, c.format, c.src).Edit(c.change)
		assert.ErrorIs(t, err, c.reason, c.message)
		assert.ErrorContains(t, err, c.message)
	}
}

func TestExpansionHasALimit(t *testing.T) {
	laughs := "a0: &a0 [lol]\n"
	for i := range 60 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for src, message := range map[string]string{laughs: "more than 16 MiB", "a: &a [*a]\n": "&a holds itself"} {
		doc := open(t, yaml, src)
		v, err := doc.Get("")
		require.NoError(t, err)
		allocations := testing.AllocsPerRun(1, func() { _, err = v.MarshalJSON() })
		assert.ErrorIs(t, err, data.ErrExpansion)
		assert.ErrorContains(t, err, message)
		assert.Less(t, allocations, 100.0, "it is refused before anything is copied")
		assert.ErrorIs(t, v.Decode(new(any)), data.ErrExpansion)
		assert.Equal(t, src+"b: 1\n", edited(t, yaml, src, config.Set("/b", 1)), "an edit expands nothing")
	}
}

func TestWorkIsLinear(t *testing.T) {
	each := func(n int, form string) (text string) {
		var all strings.Builder
		for i := range n {
			fmt.Fprintf(&all, form, i)
		}
		return all.String()
	}
	many := func(n int) (all changes) {
		for i := 0; i < n; i += 2 {
			all = append(all, config.Set(fmt.Sprint("/k", i), 2), config.Remove(fmt.Sprint("/k", i+1)),
				config.Set(fmt.Sprint("/new", i), []int{i}))
		}
		return all
	}
	for name, shape := range map[string]func(n int){
		"wide JSON": func(n int) { edited(t, jsonc, "{\n"+each(n, "  \"k%d\": 1,\n")+"}", many(n)...) },
		"wide YAML": func(n int) { edited(t, yaml, each(n, "k%d: 1\n"), many(n)...) },
		"wide TOML": func(n int) { edited(t, toml, each(n, "k%d = 1\n"), many(n)...) },
		"deep": func(n int) {
			nest := func(core string) string { return strings.Repeat("[0, ", n) + core + strings.Repeat("]", n) }
			edited(t, jsonc, nest("1 /* c */"), config.Set("", typed(t, nest("2"))))
			edited(t, jsonc, "{}\n", config.Set("/a", typed(t, nest("2"))))
		},
	} {
		small, large := testing.AllocsPerRun(1, func() { shape(500) }), testing.AllocsPerRun(1, func() { shape(2000) })
		assert.Less(t, large/small, 6.0, name)
	}
}

func TestDroppedComments(t *testing.T) {
	doc := open(t, jsonc, "[\n  1, // same\n  2, // same\n  3, // moves\n  [/* x1 */ 4] /* x2 */\n] // last")
	result, err := doc.Edit(config.Set("", []int{3, 1, 0, 5}))
	require.NoError(t, err)
	var texts []string
	for _, c := range doc.DroppedComments(result) {
		texts = append(texts, c.Text)
	}
	assert.Equal(t, []string{"// same", "/* x1 */"}, texts)
}

func TestEachLineKeepsTheBlanksThatEndIt(t *testing.T) {
	set, remove := config.Set, config.Remove
	for _, c := range []struct {
		format    *config.Format
		change    config.Change
		src, want string
	}{
		{yaml, set("/b", 1), "a: 1  \n", "a: 1  \nb: 1\n"},
		{yaml, set("/b", 1), "a: 1  ", "a: 1  \nb: 1"},
		{yaml, set("/a/-", 2), "a:  \r\n- 1 \r\nb: 2\r\n", "a:  \r\n- 1 \r\n- 2\r\nb: 2\r\n"},
		{yaml, remove("/b"), "a: 1  \nb: 2 \n", "a: 1  \n"},
		{yaml, remove("/b"), "a: 1\nb: 2  \n", "a: 1\n"},
		{yaml, remove("/b"), "a: 1  \nb: 2 ", "a: 1  "},
		{yaml, remove("/b"), "a: 1  \nb: 2 \n\nc: 3\n", "a: 1  \n\nc: 3\n"},
		{jsonc, set("/b", 1), "{ \n  \"a\": 1  \n}", "{ \n  \"a\": 1,  \n  \"b\": 1\n}"},
		{jsonc, remove("/1"), "[ \n  1,  \n  2\t\n]", "[ \n  1  \n]"},
		{toml, set("/t/a", 1), "[t] \n", "[t] \na = 1\n"},
		{toml, set("/b", 1), "a = 1  \n[t]\n", "a = 1  \nb = 1\n[t]\n"},
		{toml, remove("/t"), "a = 1  \n[t] \nb = 1\t\n", "a = 1  \n"},
	} {
		assert.Equal(t, c.want, edited(t, c.format, c.src, c.change))
	}
}
