package jsonedit_test

import (
	stdjson "encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// removal stands in a table for the value of a Remove.
const removal = "remove"

func change(t *testing.T, lang *parser.Language, src, pointer, value string) (rewrite.Result, error) {
	root, err := lang.Parse(src)
	require.NoError(t, err)
	if value == removal {
		return jsonedit.Remove(lang, root, pointer)
	}
	return jsonedit.Set(lang, root, pointer, value)
}

func TestEdits(t *testing.T) {
	for _, c := range []struct{ name, src, pointer, value, want string }{
		{"E4", "{\n  \"legacy\": true,\n  // seconds, not ms\n  \"timeout\": 30\n}\n", "/legacy", removal, "{\n  // seconds, not ms\n  \"timeout\": 30\n}\n"},
		{"E8", `{"ports": [80, 443]}`, "/ports/1", removal, `{"ports": [80]}`},
		{"O6", "\ufeff{\"strict\": false}\n", "/strict", "true", "\ufeff{\"strict\": true}\n"},
		{"the document", "// a\n1 // b\n", "", "[2]", "// a\n[2] // b\n"},
		{"keys by value", `{"\u0061/~": 1}`, "/a~1~0", "2", `{"\u0061/~": 2}`},
		{"the escape ~01", `{}`, "/~01", "1", `{"~1": 1}`},
		{"the empty key", `{"": {"": 1}}`, "//", "2", `{"": {"": 2}}`},
		{"a key to escape", `{}`, "/<é\"\n", "1", `{"<é\"\n": 1}`},
		{"a dash as a key", `{"a": 1}`, "/-", "2", `{"a": 1, "-": 2}`},
		{"the last duplicate", `{"a": 1, "a": 2}`, "/a", "3", `{"a": 1, "a": 3}`},
		{"all duplicates go", `{"a": 1, "b": 2, "a": 3}`, "/a", removal, `{"b": 2}`},
		{"append", `[1]`, "/-", `"x"`, `[1, "x"]`},
		{"parents", `{"a": []}`, "/a/-/b/-/0", "1", `{"a": [{"b": [{"0": 1}]}]}`},
		{"minified", `{"a":1}`, "/b/c", "2", `{"a":1,"b":{"c":2}}`},
		{"a new file", "{}\n", "/a/b", "1", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
		{"an empty object", "{\r\n\t\"a\": {}\r\n}", "/a/b", "1", "{\r\n\t\"a\": {\r\n\t\t\"b\": 1\r\n\t}\r\n}"},
		{"an empty array", "{\n  \"a\": []\n}", "/a/-", "1", "{\n  \"a\": [1]\n}"},
		{"a value of several lines", "{\n\t\"a\": 1 // a\n}", "/a", " [\n  [\n    2\n  ]\n]\n", "{\n\t\"a\": [\n\t\t[\n\t\t\t2\n\t\t]\n\t] // a\n}"},
		{"comments in the old value", `[/*a*/ [/*b*/] /*c*/]`, "/0", "1", `[/*a*/ 1 /*c*/]`},
		{"the same value", "[\n  // one\n  1,\n]", "", "[1]", "[\n  // one\n  1,\n]"},
		{
			"elements keep their comments", "[\n  1, // a\n  2, // b\n  3 // c\n  // loose\n]", "", "[3, 0, 1, 4]",
			"[\n  3, // c\n  0, // b\n  1, // a\n  4\n  // loose\n]",
		},
		{
			"members keep their comments", "{\n  // a\n  \"a\": 1,\n  // b\n  \"b\": 2,\n  \"c\": [/* c */ 3]\n}", "", `{"z":0,"a":5,"c":[3,4]}`,
			"{\n  \"z\": 0,\n  // a\n  \"a\": 5,\n  \"c\": [/* c */ 3, 4]\n}",
		},
		{"loose comments stay", "{\n  // none yet\n}", "", `{"a": 1}`, "{\n  \"a\": 1\n  // none yet\n}"},
		{"an empty file", "", "/a", "1", "{\n  \"a\": 1\n}\n"},
		{"only a byte order mark", "\ufeff", "/-", "1", "\ufeff[1]\n"},
		{"only comments", "// a\r\n// b", "/a", "1", "// a\r\n// b\r\n{\r\n  \"a\": 1\r\n}\r\n"},
		{"the document of an empty file", "// a\n", "", "1", "// a\n1\n"},
		{"a neighbour's comment of two lines", "[\n  1, // a\n     // b\n  2\n]", "/1", removal, "[\n  1 // a\n     // b\n]"},
		{"an own comment of two lines", "[\n  1, // a\n     // b\n  // c\n  2\n]", "/0", removal, "[\n  // c\n  2\n]"},
		{"after a comment of two lines", "[\n  1 // a\n    // b\n]", "/-", "2", "[\n  1, // a\n    // b\n  2\n]"},
		{"a comment in the column of the next", "[\n1, // a\n   // b\n   2\n]", "/0", removal, "[\n   // b\n   2\n]"},
	} {
		result, err := change(t, json.JSONC, c.src, c.pointer, c.value)
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, result.Root.FullText(), c.name)
		edited, err := syntax.Apply(c.src, result.Edits...)
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, edited, c.name)
	}
}

func TestEditsOfJSON5(t *testing.T) {
	for _, c := range []struct{ src, pointer, value, want string }{
		{"{'a': 1, b: 2}", "/c/d e", "+.5", `{'a': 1, b: 2, c: {"d e": +.5}}`},
		{"{'a': 1}", "/b/it's", "2", `{'a': 1, 'b': {"it's": 2}}`},
		{"{\n  a: 1,\n  b: 2\n}", "/a", "3 // c", "{\n  a: 3, // c\n  b: 2\n}"},
		{"{a: [/* old */]}", "/a", "[/* new */]", "{a: [/* new */]}"},
	} {
		result, err := change(t, json.JSON5, c.src, c.pointer, c.value)
		require.NoError(t, err, c.src)
		assert.Equal(t, c.want, result.Root.FullText())
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		pointer, value string
		reason         error
		message        string
	}{
		{"/lib/5", removal, jsonedit.ErrOutOfRange, "index 5 is out of range: /lib has length 1"}, // case E7
		{"/lib/1", "1", jsonedit.ErrOutOfRange, "index 1"},
		{"/lib/99999999999999999999", "1", jsonedit.ErrOutOfRange, "index 9999"},
		{"/lib/-", removal, jsonedit.ErrOutOfRange, "after the last element of /lib"},
		{"/lib/00", removal, jsonedit.ErrNotFound, `"00" is not an index`},
		{"/lib/-1", "1", jsonedit.ErrNotFound, `"-1" is not an index`},
		{"/lib/0/x", "1", jsonedit.ErrNotFound, `/lib/0 is a string, not a map or a list`},
		{"/x/y", removal, jsonedit.ErrNotFound, `the document has no member "x"`},
		{"", removal, jsonedit.ErrPointer, "whole document"},
		{"lib", "1", jsonedit.ErrPointer, `start with "/"`},
		{"/a~", "1", jsonedit.ErrPointer, `"~0"`},
		{"/\xff", "1", jsonedit.ErrPointer, "not UTF-8"},
		{"/a", "dom", jsonedit.ErrValue, `a string needs its quotes, as in "dom"`},
		{"/a", `1, "b": 2`, jsonedit.ErrValue, "1:2: "},
		{"/a", "[1,]", jsonedit.ErrValue, "1:3: it must be strict JSON"},
		{"/a", "[1] // c", jsonedit.ErrValue, "1:5: "},
		{"/a", "", jsonedit.ErrValue, ""},
	} {
		_, err := change(t, json.JSONC, `{"lib": ["dom"]}`, c.pointer, c.value)
		assert.ErrorIs(t, err, c.reason, c.message)
		assert.ErrorContains(t, err, c.message)
	}
	for _, src := range []string{"[1, @, 3]", "/* open", "// \xff\n", "\xff\xfe"} {
		_, err := change(t, json.JSONC, src, "/1", "1")
		assert.ErrorIs(t, err, rewrite.ErrBroken, src)
	}
}

// decode returns the value of a tree, by encoding/json.
func decode(t *testing.T, root red.Node) (value any) {
	var text strings.Builder
	for token := range root.Tokens() {
		if token.Kind() != json.KindComma || token.NextSibling().Exists() {
			text.WriteString(token.Text())
		}
	}
	require.NoError(t, stdjson.Unmarshal([]byte(text.String()), &value))
	return value
}

// mutate makes a random change to a decoded value, and returns the result with
// the pointer and the value that make the same change.
func mutate(r *rand.Rand, old any) (changed any, pointer, value string) {
	descend := r.IntN(4) > 0
	switch v := old.(type) {
	case map[string]any:
		if len(v) == 0 || r.IntN(5) == 0 {
			key := fmt.Sprint("new", r.Int32())
			v[key] = map[string]any{"a/b": []any{nil}}
			return v, "/" + key + "/a~1b/-", "null"
		}
		key := slices.Sorted(maps.Keys(v))[r.IntN(len(v))]
		step := "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(key)
		if !descend {
			delete(v, key)
			return v, step, removal
		}
		v[key], pointer, value = mutate(r, v[key])
		return v, step + pointer, value
	case []any:
		if len(v) == 0 || r.IntN(5) == 0 {
			return append(v, "x"), "/-", `"x"`
		}
		i := r.IntN(len(v))
		if !descend {
			return slices.Delete(v, i, i+1), fmt.Sprint("/", i), removal
		}
		v[i], pointer, value = mutate(r, v[i])
		return v, fmt.Sprint("/", i, pointer), value
	default:
		return []any{1.5, map[string]any{}}, "", "[\n 1.5, {}\n]"
	}
}

func TestEditsAgreeWithTheDecodedValue(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for _, row := range testenv.Rows(t, "jsonc") {
		root, err := json.JSONC.Parse(testenv.Read(t, row.Path))
		require.NoError(t, err)
		if !row.Valid {
			continue
		}
		want := decode(t, root)
		for range testenv.Steps(t, 25) {
			var pointer, value string
			want, pointer, value = mutate(r, want)
			result, err := change(t, json.JSONC, root.FullText(), pointer, value)
			require.NoError(t, err, "%s: %s %s", row.Name, pointer, value)
			root = result.Root
			require.Equal(t, want, decode(t, root), "%s: %s %s", row.Name, pointer, value)
		}
	}
}

// randomValue returns a value of few keys and numbers, so that two have much in
// common, with what gap returns between its tokens.
func randomValue(r *rand.Rand, depth int, gap func() string, duplicates bool) string {
	if depth == 0 || r.IntN(5) == 0 {
		return fmt.Sprint(r.IntN(3))
	}
	brackets, entries := []string{"[]", "{}"}[depth%2], []string{}
	keys := r.Perm(4)
	for i := range r.IntN(5) {
		if duplicates {
			keys[i] = r.IntN(4)
		}
		key := ""
		if brackets == "{}" {
			key = fmt.Sprintf(`"%d":%s`, keys[i], gap())
		}
		entries = append(entries, gap()+key+randomValue(r, depth-1, gap, duplicates)+gap())
	}
	return brackets[:1] + strings.Join(entries, ",") + gap() + brackets[1:]
}

func TestSetOverComments(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	gap := func() string { return []string{"", "", " ", "\n  ", " /* c */ ", " // c\n", "\n// c\n\n"}[r.IntN(7)] }
	for range testenv.Steps(t, 1000) {
		src, value := randomValue(r, 3, gap, true), randomValue(r, 3, func() string { return "" }, false)
		result, err := change(t, json.JSONC, src, "", value)
		require.NoError(t, err, "%q %s", src, value)
		require.Equal(t, value, strings.NewReplacer(" ", "", "\n", "", "/* c */", "", "// c", "").Replace(result.Root.FullText()), "%q", src)

		again, err := jsonedit.Set(json.JSONC, result.Root, "", value)
		require.NoError(t, err)
		require.Empty(t, again.Edits, "%q %s", src, value)
	}
}
