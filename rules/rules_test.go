package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

func parse(text string) (*rules.Set, error) {
	return (&rules.Loader{Languages: lang.All()}).Parse("r.yml", text)
}

// scan runs rules that have neither an id nor a language, and are set apart by "---".
func scan(t *testing.T, l *workspace.Language, text, src string) (*rules.Set, *workspace.File, []rules.Finding) {
	t.Helper()
	documents := strings.Split(text, "\n---\n")
	for i := range documents {
		documents[i] = "id: " + string(rune('a'+i)) + "\nlanguage: " + l.Name() + "\n" + documents[i]
	}
	set, err := parse(strings.Join(documents, "\n---\n"))
	require.NoError(t, err)
	f := &workspace.File{Language: l, Text: src}
	require.Zero(t, f.SyntaxErrors().Len(), src)
	found, err := set.Scan(f)
	require.NoError(t, err)
	return set, f, found
}

func textsOf(f *workspace.File, found []rules.Finding) string {
	var texts []string
	for _, each := range found {
		texts = append(texts, f.TextOf(each.Span))
	}
	return strings.Join(texts, " | ")
}

func TestWhatARuleFinds(t *testing.T) {
	const src = "f(1)\ng(2, x)\ndef h(x):\n    f(x)\n    g(f(3), y)\n    f(y)\n"
	for rule, want := range map[string]string{
		`{pattern: f($A)}`:                                                       "f(1) | f(x) | f(3) | f(y)",
		`{kind: Number, regex: '[23]'}`:                                          "2 | 3",
		`{any: [{pattern: f(1)}, {pattern: 'g(2, $_)'}]}`:                        "f(1) | g(2, x)",
		`{pattern: f($A), not: {has: {kind: Number, stopBy: end}}}`:              "f(x) | f(y)",
		`{pattern: f($A), inside: {kind: FunctionDef}}`:                          "",
		`{pattern: f($A), inside: {kind: FunctionDef, stopBy: end}}`:             "f(x) | f(3) | f(y)",
		`{pattern: f($A), inside: {kind: Arguments}}`:                            "f(3)",
		`{pattern: f($A), inside: {pattern: 'def $_($A): $$$', stopBy: end}}`:    "f(x)",
		`{pattern: f($A), follows: {pattern: g($$$)}}`:                           "f(y)",
		`{pattern: f($A), follows: {pattern: 'g($_, $A)'}}`:                      "f(y)",
		`{pattern: f($A), precedes: {pattern: f($_), stopBy: end}}`:              "f(x)",
		`{kind: Name, nthChild: 2, inside: {kind: Arguments}}`:                   "x | y",
		`{kind: Number, nthChild: {position: 2n, reverse: true}}`:                "2",
		`{kind: Name, inside: {kind: FunctionDef, field: name}}`:                 "h",
		`{pattern: {context: 'f(a=$V)', selector: Keyword}}`:                     "",
		`{pattern: f($A), uses: x}`:                                              "f(x)",
		"{pattern: f($A)}\nconstraints: {A: {kind: Name, not: {regex: x}}}":      "f(y)",
		"{pattern: g($$$A)}\nconstraints: {A: {not: {uses: y}}}":                 "g(2, x)",
		"{matches: u}\nutils: {u: {kind: Call, has: {kind: Call, stopBy: end}}}": "g(f(3), y)",
	} {
		_, f, found := scan(t, lang.Python, "rule: "+rule, src)
		assert.Equal(t, want, textsOf(f, found), rule)
	}
}

func TestASelectorTakesAPartOfThePattern(t *testing.T) {
	_, f, found := scan(t, lang.Python, `rule: {pattern: {context: 'f(a=$V)', selector: Keyword}}`, "a = 1\ng(b=2, a=3)\n")
	assert.Equal(t, "a=3", textsOf(f, found))
}

func TestWhatAstGrepWritesOtherwise(t *testing.T) {
	for _, c := range []struct {
		language        *workspace.Language
		rule, src, want string
	}{
		{lang.JavaScript, `rule: {pattern: "$_F($_F)"}`, "f(a)", "f(a)"},
		{lang.JavaScript, `rule: {pattern: "$A $$OP 1"}`, "a + 1", "a + 1"},
		{lang.JavaScript, "rule: {pattern: 'f(`$A`)'}\nconstraints: {A: {regex: ^x}}", "f(`x`); f(`y`); f(`x${1}`); f(x)", "f(`x`)"},
		{lang.Go, `rule: {pattern: 'import "$P"'}` + "\nconstraints: {P: {regex: ^x$}}", "package p\nimport \"x\"\nimport \"y\"", `import "x"`},
		{lang.Python, "rule: {pattern: f($A)}\nnote:\nfix:\nutils:", "f(1)  # ast-grep-ignore\nf(2)  # ast-grep-ignore: b", "f(2)"},
	} {
		_, f, found := scan(t, c.language, c.rule, c.src)
		assert.Equal(t, c.want, textsOf(f, found), c.rule)
	}
}

func TestGlobs(t *testing.T) {
	for files, want := range map[string]string{
		`["src/*.py"]`: "src/a.py src/x/a.py", `["**/a.py"]`: "a.py src/a.py src/x/a.py", `[a.py]`: "a.py",
		`["src/**/x/*"]`: "src/x/a.py", `[]`: "",
	} {
		set, f, _ := scan(t, lang.Python, "rule: {pattern: f()}\nfiles: "+files, "f()")
		var taken []string
		for _, f.Path = range []string{"a.py", "src/a.py", "src/x/a.py"} {
			if found, _ := set.Scan(f); found != nil {
				taken = append(taken, f.Path)
			}
		}
		assert.Equal(t, want, strings.Join(taken, " "), files)
	}
}

func TestUtilitiesThatDoubleAreRefused(t *testing.T) {
	text := "id: a\nlanguage: go\nrule: {matches: u40}\nutils:\n  u0: {kind: Ident}\n"
	for i := range 40 {
		text += fmt.Sprintf("  u%d: {any: [{matches: u%d}, {matches: u%[2]d}]}\n", i+1, i)
	}
	_, err := parse(text)
	assert.ErrorContains(t, err, "has over 10000 tests")
}

func TestAnAssignmentIsNoKeywordArgument(t *testing.T) {
	for pattern, want := range map[string]string{"$X = $X + 1": "n = n + 1", "$X=$X + 1": "n = n + 1 | k=k + 1"} {
		_, f, found := scan(t, lang.Python, "rule: {pattern: "+pattern+"}", "n = n + 1\nf(k=k + 1)\n")
		assert.Equal(t, want, textsOf(f, found), pattern)
	}
}

func TestTheRuleInTheManualPassesItsTests(t *testing.T) {
	_, text, _ := strings.Cut(testenv.Read(t, "../docs/rules.md"), "```yaml\n")
	text, _, _ = strings.Cut(text, "```")
	set, err := parse(text)
	require.NoError(t, err)
	require.NotEmpty(t, set.Rules[0].Examples)
	for _, e := range set.Rules[0].Examples {
		assert.NoError(t, set.Test(set.Rules[0], e))
	}
}

func TestACommentSilencesOneLineOfOneRule(t *testing.T) {
	const src = "f(1)  # holly-ignore: a\nf(2)\n# holly-ignore: b, a\nf(3)\nf(4)  # holly-ignore: ab\nf('holly-ignore: a')\n"
	for _, text := range []string{src, syntax.ByteOrderMark + strings.ReplaceAll(src, "\n", "\r\n")} {
		_, f, found := scan(t, lang.Python, "rule: {pattern: f($A)}", text)
		assert.Equal(t, "f(2) | f(4) | f('holly-ignore: a')", textsOf(f, found))
	}
}

func TestTransformsFillAMessage(t *testing.T) {
	for transform, want := range map[string]string{
		`substring($A, startChar=1, endChar=-1)`:          "etHTTPNam",
		`replace($A, replace='[a-z]+', by='-')`:           "-HTTPN-",
		`convert($A, toCase=snakeCase)`:                   "get_http_name",
		`{convert: {source: $A, toCase: pascalCase}}`:     "GetHTTPName",
		`{quote: {source: $A, prefix: '"', suffix: '%'}}`: `"\"getHTTPName%"`,
	} {
		_, _, found := scan(t, lang.Python, "message: $T\nrule: {pattern: f($A)}\ntransform:\n  T: "+transform, "f(getHTTPName)")
		require.Len(t, found, 1)
		assert.Equal(t, want, found[0].Message, transform)
	}
}

func TestTypes(t *testing.T) {
	const src = `package p

import ("bytes"; "os")

type alias = []byte

func f(file *os.File, b *bytes.Buffer, raw alias, err error) { _, _, _, _, _ = g(file), g(b), g(raw), g(err), g(1) }
func g(any) int { return 0 }
`
	for constraint, want := range map[string]string{
		`{type: "*os.File"}`:       "g(file)",
		`{type: "[]uint8"}`:        "g(raw)",
		`{type: int}`:              "g(1)",
		`{implements: io.Writer}`:  "g(file) | g(b)",
		`{implements: io/fs.File}`: "g(file)",
		`{implements: error}`:      "g(err)",
	} {
		_, f, found := scan(t, lang.Go, "rule: {pattern: g($A)}\nconstraints: {A: "+constraint+"}", src)
		assert.Equal(t, want, textsOf(f, found), constraint)
	}
}

func TestTypesInFilesThatTheGoCommandLeavesOut(t *testing.T) {
	const body = "\nfunc _(n size, s string) { print(n); print(s) }\n"
	files := map[string]string{
		"go.mod":     "module p\n\ngo 1.22\n",
		"p.go":       "package p\n\ntype size = int\n",
		"p_plan9.go": "package p\n" + body,
		"tagged.go":  "//go:build special && !purego\n\npackage p\n" + body,
		"c.go":       "package p\n\nimport \"C\"\n" + body,
		"gen.go":     "//go:build ignore\n\npackage main\n\ntype size = int\n" + body,
	}
	testenv.InFolder(t, files)
	set, err := parse("{id: a, language: go, rule: {pattern: print($A)}, constraints: {A: {type: int}}}")
	require.NoError(t, err)
	for _, path := range []string{"p_plan9.go", "tagged.go", "c.go", "gen.go"} {
		f := &workspace.File{Path: path, Language: lang.Go, Text: files[path]}
		found, err := set.Scan(f)
		require.NoError(t, err, path)
		assert.Equal(t, "print(n)", textsOf(f, found), path)
	}
}

func TestWhatTypesCannotDecideIsAnError(t *testing.T) {
	for typ, want := range map[string]string{
		"os.Fil":      "package os has no type Fil",
		"http.Client": `no package with the import path "http"`,
		"int":         "undefined: missing",
	} {
		set, err := parse("{id: a, language: go, rule: {pattern: print($A)}, constraints: {A: {type: " + typ + "}}}")
		require.NoError(t, err)
		_, err = set.Scan(&workspace.File{Language: lang.Go, Text: "package p\n\nfunc f() { print(missing) }\n"})
		assert.ErrorContains(t, err, want)
	}
}

func TestAnOlderFileGetsNoFinding(t *testing.T) {
	for version, want := range map[string]int{"1.21": 0, "1.22": 1, "1.24": 1} {
		_, _, found := scan(t, lang.Go, "minVersion: '1.22'\nrule: {kind: IntLit}", "//go:build go"+version+"\n\npackage p\n\nvar a = 1\n")
		assert.Len(t, found, want, version)
	}
}

func TestAMistakeInARuleNamesItsPlace(t *testing.T) {
	for rest, want := range map[string]string{
		"rule:\n  pattern: f()\n  insde: {kind: File}": `r.yml:5:3: unknown key "insde"; did you mean "inside"?`,
		"rule: {kind: call_expression}":                `r.yml:3:14: go has no kind "call_expression"; did you mean "CallExpr"?`,
		"rule: {pattern: 'f('}":                        "r.yml:3:20: the pattern is not go",
		"rule: {regex: a}":                             "r.yml:3:7: a rule must say which nodes",
		"rule: {kind: Ident, regex: '('}":              "r.yml:3:28: error parsing regexp",
		"rule: {kind: Ident, kind: File}":              `r.yml:3:21: the key "kind" is given twice`,
		"rule: {kind: Ident, range: {}}":               "r.yml:3:21: range is not supported",
		"rule: {matches: u}\nutils: {u: {matches: u}}": "r.yml:4:9: the utility u may need itself",
		"rule: {matches: a}\nutils: {a: {inside: {matches: b}}, b: {has: {matches: a}}}": "the utility a may need itself",
		"rule:\n  pattern: |\n    if a {\n      f(]\n    }":                              "r.yml:6:9: the pattern is not go",
		"rule: {pattern: // TODO}":                                                       "only a comment is not supported",
		"rule: {kind: Ident, inside: {kind: CallExpr, field: body}}":                     `CallExpr has no field "body"`,
		"rule: {pattern: f($A)}\nfix: g($B)":                                             `r.yml:4:6: the rule has no variable $B; did you mean "A"?`,
		"rule: {pattern: f($A)}\nfix: g($A":                                              "r.yml:4:10: the template",
		"rule: {pattern: f($A)}\nconstraints: {B: {regex: b}}":                           "r.yml:4:15: the rule has no variable $B",
		"rule: {pattern: f()}\nseverity: eror":                                           `r.yml:4:11: unknown severity "eror"; did you mean "error"?`,
		"rule: {pattern: f()}\nminVersion: new":                                          `r.yml:4:13: "new" is no version of Go`,
		"rule: {pattern: f()}\nrewriters: []":                                            "r.yml:4:1: rewriters is not supported",
		"rule: {kind: Ident, has: {kind: Ident, field: nme}}":                            `r.yml:3:47: unknown field "nme"; did you mean "name"?`,
	} {
		_, err := parse("id: a\nlanguage: go\n" + rest)
		assert.ErrorContains(t, err, want)
	}
}
