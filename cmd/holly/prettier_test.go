package main

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/testenv"
)

// The sample is 23 columns wide on one line, once it is indented.
const (
	unformatted = "{\n\"a\":[\"bbbbbbb\",true]}"
	byDefault   = "{\n  \"a\": [\"bbbbbbb\", true]\n}\n"
	byFour      = "{\n    \"a\": [\"bbbbbbb\", true]\n}\n"
	byTab       = "{\n\t\"a\": [\"bbbbbbb\", true]\n}\n"
	narrow      = "{\n  \"a\": [\n    \"bbbbbbb\",\n    true\n  ]\n}\n"
)

type folder = map[string]string

func inProject(t *testing.T, settings folder) {
	t.Helper()
	all := folder{"src/a.json": unformatted}
	maps.Copy(all, settings)
	inFolder(t, all)
}

func override(globs string) folder {
	return folder{".prettierrc": `{"overrides": [{` + globs + `, "options": {"tabWidth": 4}}]}`}
}

// prettier 3.10 gives the same for each.
var prettierProjects = []struct {
	settings folder
	want     string
}{
	{folder{".prettierrc": "{\n\t\"tabWidth\": 4, \"semi\": false\n}"}, byFour},
	{folder{".prettierrc": "\uFEFF# why\r\nuseTabs: true\r\n"}, byTab},
	{folder{".prettierrc": "# nothing\n"}, byDefault},
	{folder{".prettierrc.json": `{"printWidth": 20}`}, narrow},
	{folder{".prettierrc.json5": "{printWidth: 20, /* why */}"}, narrow},
	{folder{".prettierrc.yml": "endOfLine: crlf"}, strings.ReplaceAll(byDefault, "\n", "\r\n")},
	{folder{".prettierrc.yaml": "printWidth: .inf", ".editorconfig": "[*]\nmax_line_length = 20"}, byDefault},
	{folder{".prettierrc": `{"tabWidth": 4.0}`}, byFour},
	{folder{".prettierrc.toml": "tabWidth = 4"}, byFour},
	{folder{"package.json": `{"prettier": {"tabWidth": 4}}`, ".prettierrc": "useTabs: true"}, byFour},
	{folder{"package.json": `{"devDependencies": {"prettier": "3"}}`, ".prettierrc": "useTabs: true"}, byTab},
	{folder{"package.json": `{"prettier": "./c/p.json"}`, "c/p.json": `{"tabWidth": 4}`}, byFour},
	{folder{"package.yaml": "prettier:\n  tabWidth: 4"}, byFour},
	{folder{".prettierrc": "tabWidth: 4", "prettier.config.js": "module.exports = {}"}, byFour},
	{folder{".prettierrc": "useTabs: true", "src/.prettierrc": "printWidth: 20"}, narrow},
	{folder{".prettierrc": "tabWidth: 4", "src/package.json": "{}"}, byFour},
	{folder{".prettierrc": "semi: true", ".editorconfig": "[*]\nindent_size = 4"}, byFour},
	{folder{".prettierrc": "useTabs: false", ".editorconfig": "[*]\nindent_style = tab\ntab_width = 4"}, byFour},
	{folder{".prettierrc": "tabWidth: 8\noverrides:\n- {files: '*', options: {tabWidth: 3}}\n" +
		"- {files: a.json, options: {tabWidth: 4}}\n- {files: '+(x)', options: {semi: true}}"}, byFour},
	{override(`"files": "*.json"`), byFour},
	{override(`"files": ["*.yml", "*.{json,json5}"]`), byFour},
	{override(`"files": "*.@(js|json)"`), byFour},
	{override(`"files": "./src/*.json"`), byFour},
	{override(`"files": "**/*.json"`), byFour},
	{override(`"files": "!*.yml"`), byFour},
	{override(`"files": "lib/*.json"`), byDefault},
	{override(`"files": "*.json", "excludeFiles": "a.*"`), byDefault},
	{override(`"files": "src/**", "excludeFiles": ["src/a.json"]`), byDefault},
	{override(`"files": "src/**", "excludeFiles": "a.json"`), byFour},
	{override(`"files": "*.json", "excludeFiles": "src/*.json"`), byFour},
}

func TestFmtFollowsPrettiersSettings(t *testing.T) {
	for _, c := range prettierProjects {
		inProject(t, c.settings)
		assert.Equal(t, outcome{0, c.want, ""}, holly("", "fmt", "src/a.json"), c.settings)
		assert.Equal(t, outcome{0, c.want, ""}, holly(unformatted, "fmt", "--stdin-name", "src/a.json", "-"), c.settings)
	}
	inProject(t, folder{".prettierrc": "useTabs: true", "a.graphql": "{a}", "a.holly": "holly 1;\nlanguage a;\n"})
	assert.Equal(t, byFour, holly("", "fmt", "--indent", "4", "src/a.json").stdout)
	assert.Equal(t, "{\n\ta\n}\n", holly("", "fmt", "a.graphql").stdout)
}

func TestFmtGuessesNoSettings(t *testing.T) {
	for _, c := range []struct {
		settings  folder
		want      string
		byTheFlag bool
	}{
		{folder{"prettier.config.mjs": ""}, "prettier.config.mjs, a script that holly does not run; pass --width", true},
		{folder{"package.json": `{"prettier": "@acme/style"}`}, `package.json takes them from "@acme/style"`, true},
		{folder{".prettierrc": `"./a.cjs"`}, "a.cjs, a script", true},
		{override(`"files": "+(a|b).json"`), `does not know the glob "+(a|b).json"`, true},
		{folder{".prettierrc": "{\"tabWidth\": 4"}, ".prettierrc:1:", false},
		{folder{"package.json": `{"prettier": {}`}, "package.json:1:", false},
		{folder{".prettierrc": "tabWidth: four"}, "tabWidth", false},
		{folder{".prettierrc": "tabWidth: 0"}, "tabWidth is 0", false},
		{folder{".prettierrc": "tabWidth: 2.5"}, "a whole number", false},
		{folder{".prettierrc": "printWidth: wide"}, `"printWidth" is a string, and not a number`, false},
		{folder{".prettierrc": "[1]"}, "the options are a list, and not a map", false},
		{folder{".prettierrc": "printWidth: -1"}, "printWidth is -1", false},
		{folder{".prettierrc": "endOfLine: LF"}, `endOfLine is "LF"`, false},
		{folder{".prettierrc": "overrides: {}"}, `"overrides" is a map, and not a list`, false},
	} {
		inProject(t, c.settings)
		got := holly("", "fmt", "-w", "src")
		assert.Equal(t, 2, got.code, c.settings)
		assert.Contains(t, got.stderr, c.want)
		assert.Equal(t, unformatted, testenv.Read(t, "src/a.json"))
		assert.Equal(t, c.byTheFlag, holly("", "fmt", "--width", "80", "--indent", "4", "src").stdout == byFour, c.settings)
	}
}

func TestFmtLeavesWhatPrettierIgnores(t *testing.T) {
	inProject(t, folder{
		".prettierignore": "\uFEFFdist\r\n/src/*.json\r\n!/src/b.json\r\n*.holly\r\n", "src/b.json": unformatted,
		"a/dist/b/broken.json": "{", "a/dist/prettier.config.js": "", "lib/.prettierignore": "*", "lib/a.json": unformatted,
		"a.holly": "holly 1;language a;",
	})
	assert.Equal(t, outcome{1, "a.holly\nsrc/b.json\n", ""}, holly("", "fmt", "--check", "."))
	for _, got := range []outcome{holly("", "fmt", "src/a.json"), holly(unformatted, "fmt", "--stdin-name", "dist/a.json", "-")} {
		assert.Equal(t, outcome{0, unformatted, got.stderr}, got)
		assert.Regexp(t, `not formatted: ignored by .*\.prettierignore\n$`, got.stderr)
	}
	t.Chdir("src")
	assert.Zero(t, holly("", "fmt", "-w", "a.json", ".").code)
	assert.Equal(t, []string{unformatted, byDefault}, []string{testenv.Read(t, "a.json"), testenv.Read(t, "b.json")})
}
