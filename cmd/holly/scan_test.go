package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xeipuuv/gojsonschema"

	"github.com/holly-syntax/holly/internal/testenv"
)

const noEval = `id: no-eval
language: python
severity: error
message: $X is run as code
note: Parse it.
rule:
  pattern: eval($X)
`

func TestScanUsesTheRulesOfTheProject(t *testing.T) {
	inFolder(t, map[string]string{
		".holly/rules/a.yml": noEval + "ignores: [src/old/**]\n",
		"src/a.py":           "é = eval(b)\n",
		"src/old/b.py":       "eval(b)\n",
		"src/broken.json":    "{",
	})
	t.Chdir("src")
	assert.Equal(t, outcome{1, `a.py:1:5: error[no-eval]: b is run as code
  1 | é = eval(b)
    |     ^^^^^^^
    = Parse it.
`, "1 finding in 2 files\n"}, holly("", "scan"))
}

func TestAGateCannotPassByAccident(t *testing.T) {
	inFolder(t, map[string]string{"r.yml": noEval, "empty.yml": "# none\n", "broken/a.py": "def f(:\n", "clean/a.py": "f()\n"})
	assert.Zero(t, holly("", "scan", "--rules", "r.yml", "clean").code)
	for want, args := range map[string][]string{
		"because it has syntax errors": {"--rules", "r.yml", "broken"},
		"there is no rule":             {"--rules", "empty.yml", "clean"},
		"gone.yml":                     {"--rules", "gone.yml", "clean"},
		"gone: ":                       {"--rules", "r.yml", "gone"},
		"there is no .holly/rules":     {"clean"},
		"need --fix":                   {"--rules", "r.yml", "-w", "clean"},
	} {
		got := holly("", append([]string{"scan"}, args...)...)
		assert.Equal(t, 2, got.code, want)
		assert.Contains(t, got.stderr, want)
	}
}

func TestEachFormatKeepsUsersTextAsText(t *testing.T) {
	const code = "\"\"\"[a](b) 1%\n::error::\x1b[2J\"\"\""
	inFolder(t, map[string]string{"r.yml": noEval, "a b,#.py": "eval(" + code + ")\n"})
	scan := func(format string) string { return holly("", "scan", "--rules", "r.yml", "--format", format).stdout }

	assert.NotContains(t, scan("text"), "\x1b")
	assert.Equal(t, "::error file=a b%2C#.py,line=1,endLine=2,title=no-eval::\"\"\"[a](b) 1%25%0A::error::\ufffd[2J\"\"\" is run as code\n",
		scan("github"))

	var finding findingJSON
	require.NoError(t, json.Unmarshal([]byte(scan("json")), &finding))
	assert.Equal(t, map[string]string{"X": code}, finding.Variables)

	verdict, err := gojsonschema.Validate(sarifSchema(t), gojsonschema.NewStringLoader(scan("sarif")))
	require.NoError(t, err)
	assert.Empty(t, verdict.Errors())
	report, err := sarif.FromString(scan("sarif"))
	require.NoError(t, err)
	result := report.Runs[0].Results[0]
	assert.Equal(t, "a%20b,%23.py", *result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	assert.True(t, strings.HasPrefix(*result.Message.Text, `"""\[a\](b) 1%`))
}

// sarifSchema returns the one that package sarif embeds. That validates only what it has written itself.
func sarifSchema(t *testing.T) gojsonschema.JSONLoader {
	list := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath())
	list.Dir = testenv.Root()
	folder, err := list.Output()
	require.NoError(t, err)
	source := testenv.Read(t, filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	return gojsonschema.NewStringLoader(source[strings.Index(source, "{") : strings.LastIndex(source, "}")+1])
}

func TestAFixReportsWhatIsLeft(t *testing.T) {
	inFolder(t, map[string]string{
		"r.yml": noEval + "---\n{id: join, language: python, rule: {pattern: 'join($A, $B)'}, fix: 'os.path.join($A, $B)'}\n",
		"a.py":  "join(a, b)\neval(c)\n",
	})
	got := holly("", "scan", "--rules", "r.yml", "--fix")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, "+os.path.join(a, b)\n")
	assert.Contains(t, got.stderr, "a.py:2:1: error[no-eval]")

	got = holly("", "scan", "--rules", "r.yml", "--fix", "-w")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, "a.py:4:1: error[no-eval]")
	assert.Equal(t, "import os\n\nos.path.join(a, b)\neval(c)\n", testenv.Read(t, "a.py"))
}

func TestTypecheckWithdrawsAFix(t *testing.T) {
	const start = "package p\n\nfunc f(a int, b string) {\n"
	inFolder(t, map[string]string{
		"go.mod": "module m\n\ngo 1.26\n",
		"r.yml":  "{id: negate, language: go, rule: {pattern: print($A)}, fix: println(-$A)}",
		"a.go":   start + "\tprint(a)\n\tprint(b)\n}\n",
	})
	got := holly("", "scan", "--rules", "r.yml", "--fix", "-w", "--typecheck")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "a.go:5:2: skipped: the result would have a type error")
	assert.Equal(t, start+"\tprintln(-a)\n\tprint(b)\n}\n", testenv.Read(t, "a.go"))
}

func TestRulesForAGrammar(t *testing.T) {
	grammar, err := os.ReadFile(filepath.Join(testenv.Root(), "examples", "lua", "lua.holly"))
	require.NoError(t, err)
	inFolder(t, map[string]string{
		"rules/lua.holly": string(grammar),
		"rules/r.yml":     "{id: length, language: lua.holly, rule: {pattern: table.getn($T)}, fix: '#$T'}",
		"a.lua":           "print(table.getn(t))\n",
	})
	got := holly("", "scan", "--rules", "rules", "--fix", "-w")
	assert.Zero(t, got.code, got.stderr)
	assert.Equal(t, "print(#t)\n", testenv.Read(t, "a.lua"))
}

func TestTheExamplesOfRulesAreRun(t *testing.T) {
	got := holly("", "test", filepath.Join(testenv.Root(), "examples", "rules"))
	assert.Zero(t, got.code, got.stdout)
	assert.Contains(t, got.stderr, " 0 rules without any")

	inFolder(t, map[string]string{"none.yml": noEval, "r.yml": noEval + `fix: parse($X)
tests:
  valid: [eval(1), f(]
  invalid:
    - f(1)
    - {code: eval(1), fixed: load(1)}
`})
	assert.Equal(t, 1, holly("", "test", "none.yml").code)
	got = holly("", "test", "r.yml")
	assert.Equal(t, 1, got.code)
	for _, want := range []string{
		"r.yml:10:11: no-eval: valid code has a finding", "no whole file of python", "invalid code has no finding",
		"the fix gives\nparse(1)\nand not\nload(1)",
	} {
		assert.Contains(t, got.stdout, want)
	}
}
