package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

const settings = "{\r\n\t\"a\": [1,], // a\r\n\t\"b\": \"x\"\r\n}"

func TestJSONPrints(t *testing.T) {
	inFolder(t, map[string]string{"s.json": settings, ".apprc": "{} // c", "five.json5": "{a: 1}"})
	for args, want := range map[string]string{
		"get /b s.json":             "\"x\"\n",
		"get /0 -":                  "true\n",
		"set /b -1 s.json":          strings.Replace(settings, `"x"`, "-1", 1),
		"set -- /b -1 s.json":       strings.Replace(settings, `"x"`, "-1", 1),
		"remove /a s.json":          "{\r\n\t\"b\": \"x\"\r\n}",
		"set /a null .apprc":        `{"a": null} // c`,
		"set /b 'x' five.json5":     "{a: 1, b: 'x'}",
		"set /- NaN - --lang json5": "[true, NaN]",
	} {
		assert.Equal(t, outcome{0, want, ""}, holly("[true]", strings.Fields("json "+args)...), args)
	}
	assert.Equal(t, settings, testenv.Read(t, "s.json"))
}

func TestJSONWrites(t *testing.T) {
	inFolder(t, map[string]string{"s.json": settings})
	assert.Equal(t, outcome{}, holly("", "json", "set", "-w", "/a/-", "-2", "s.json"))
	assert.Equal(t, outcome{}, holly("", "json", "remove", "/b", "s.json", "-w"))
	assert.Equal(t, "{\r\n\t\"a\": [1, -2,] // a\r\n}", testenv.Read(t, "s.json"))
}

func TestJSONSetNamesTheCommentsThatGo(t *testing.T) {
	want := outcome{0, "[\n  1 // one\n]", "holly: <stdin>: removed with the old value: // two\n"}
	assert.Equal(t, want, holly("[\n  1, // one\n  2 // two\n]", "json", "set", "", "[1]", "-"))
}

func TestJSONMistakesChangeNothing(t *testing.T) {
	texts := map[string]string{"s.json": settings, "locked.json": "[]", "broken.json": "[1 2]", "latin1.json": "[\"\xe9\"]", "p.go": "package p"}
	inFolder(t, texts)
	require.NoError(t, os.Chmod("locked.json", 0o444))
	for args, want := range map[string]outcome{
		"remove -w /a/5 s.json":    {code: 1, stderr: "holly: s.json: index 5 is out of range: /a has length 1\n"},
		"get /c s.json":            {code: 1, stderr: `has no member "c"`},
		"remove -w /0 broken.json": {code: 1, stderr: "broken.json:1:4: expected"},
		"set -w /- 1 latin1.json":  {code: 1, stderr: "UTF-8"},
		"set -w /- 1 locked.json":  {code: 2, stderr: "holly: locked.json: the file is read-only\n"},
		"set -w /b dom s.json":     {code: 2, stderr: "a string needs its quotes"},
		"set -w b 1 s.json":        {code: 2, stderr: "malformed pointer"},
		"set -w /b 1 -":            {code: 2, stderr: "cannot write to standard input"},
		"set /b s.json":            {code: 2, stderr: "usage: holly json set"},
		"get /b s.json s.json":     {code: 2, stderr: "wrong number of arguments"},
		"get /b p.go":              {code: 2, stderr: "not JSON"},
		"put":                      {code: 2, stderr: `unknown command "put"`},
		"":                         {code: 2, stderr: "usage: holly json"},
	} {
		got := holly("", strings.Fields("json "+args)...)
		assert.Equal(t, want.code, got.code, args)
		assert.Contains(t, got.stderr, want.stderr, args)
		assert.Empty(t, got.stdout, args)
	}
	for name, text := range texts {
		assert.Equal(t, text, testenv.Read(t, name))
	}
}

func TestTheFlagsOfEachFormat(t *testing.T) {
	inFolder(t, map[string]string{
		"a.yaml": "n: 0x10 # c\ns: 'it''s'\nl: [a]\n", "two.yaml": "a: 1\n---\na: 2\n", ".apprc": "a = 1\n",
		"a.toml": "d = 2024-01-15\n", "twice.toml": "a = 1\na = 2\n", "half.json": `"\udc00"`,
	})
	for args, want := range map[string]outcome{
		"yaml get /n a.yaml":               {0, "0x10\n", ""},
		"yaml get --json /n a.yaml":        {0, "16\n", ""},
		"yaml get /s a.yaml --json":        {0, "\"it's\"\n", ""},
		"yaml get --raw /s a.yaml":         {0, "it's\n", ""},
		"yaml get --raw /l a.yaml":         {0, "[\"a\"]\n", ""},
		"yaml set --doc 1 /a -1 two.yaml":  {0, "a: 1\n---\na: -1\n", ""},
		"yaml remove /0 -":                 {0, "[2]", ""},
		"toml set --string /a -x .apprc":   {0, "a = \"-x\"\n", ""},
		"toml get --raw /d a.toml":         {0, "2024-01-15\n", ""},
		"json set /0 1 - --string":         {0, `["1", 2]`, ""},
		"json get --json /1 --doc 0 -":     {0, "2\n", ""},
		"yaml get /a two.yaml":             {2, "", "choose one of the 2 with --doc, from 0 to 1"},
		"yaml get --doc 2 /a two.yaml":     {1, "", "--doc 2 is out of range: the file has 2"},
		"yaml get --doc -1 /a two.yaml":    {2, "", "counting from 0"},
		"yaml get --raw --json /n a.yaml":  {2, "", "none of the others"},
		"yaml get /d a.toml":               {2, "", "its language is toml, not YAML"},
		`yaml set /n "\ud800" a.yaml`:      {2, "", "half of a surrogate pair"},
		"yaml set /n \"\xff\" a.yaml":      {2, "", "UTF-8"},
		"toml set --string /d \xff a.toml": {2, "", "not UTF-8"},
		"toml set /d null a.toml":          {1, "", "null"},
		"toml get /a twice.toml":           {1, "", "twice.toml:2:1: "},
		"json get --json EMPTY half.json":  {0, `"\udc00"` + "\n", ""},
		"json get --raw EMPTY half.json":   {1, "", "half of a surrogate pair"},
	} {
		got := holly("[1, 2]", strings.Split(strings.Replace(args, "EMPTY", "", 1), " ")...)
		assert.Equal(t, want.code, got.code, args)
		assert.Equal(t, want.stdout, got.stdout, args)
		assert.Contains(t, got.stderr, want.stderr, args)
	}
}
