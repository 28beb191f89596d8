package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/testenv"
)

const pairs = `holly 1; language pairs; trivia Space @whitespace = /\s+/; rule File = Pair*; rule Pair = "(" ")";`

func TestTokensOfAGrammar(t *testing.T) {
	want := "1:1\tWhileKeyword\t\"while\"\n1:6\tLParen\t\"(\"\n1:8\tName\t\"x\"\n1:10\tLess\t\"<\"\n1:12\tInteger\t\"11\"\t11\n1:15\tRParen\t\")\"\n"
	assert.Equal(t, outcome{0, want, ""},
		holly("while( x < 11 )", "tokens", "--grammar", filepath.Join(testenv.Root(), "examples", "toyc", "toyc.holly"), "-"))
}

func TestAGrammarChoosesItsFiles(t *testing.T) {
	inFolder(t, map[string]string{
		"a.holly": pairs, "b.holly": strings.Replace(pairs, "pairs", `pairs @files("*.P")`, 1),
		"x.pairs": "(", "y.p": "(", "z.json": "(",
	})
	assert.Equal(t, []string{"x.pairs"}, reported(holly("", "check", "--grammar", "a.holly", ".")))
	assert.Equal(t, []string{"y.p"}, reported(holly("", "check", "--grammar", "b.holly", ".")))
	assert.Equal(t, 2, holly("", "check", "--grammar", "a.holly", "--lang", "json", ".").code)
	assert.Contains(t, holly("", "check", "--grammar", "gone.holly", ".").stderr, "gone.holly: ")
}

func TestMistakesInAGrammar(t *testing.T) {
	inFolder(t, map[string]string{"a.holly": "holly 1; language a;\nrule File = Item;\n"})
	const want = "a.holly:2:13: Item is not defined\n  2 | rule File = Item;\n    |             ^^^^\n"
	assert.Equal(t, outcome{1, want, ""}, holly("", "check", "."))
	assert.Equal(t, outcome{1, "", want}, holly("", "gen", "a.holly"))
	assert.Equal(t, outcome{2, "", "holly: cannot load the grammar\n" + want}, holly("", "parse", "--grammar", "a.holly", "-"))
}

func TestGenNamesThePackage(t *testing.T) {
	inFolder(t, map[string]string{"a/g.holly": pairs, "b/g.holly": pairs, "b/doc.go": "package mine", "b/a.go": "//go:build ignore\npackage main"})
	for want, args := range map[string][]string{"pairs": {"a/g.holly"}, "mine": {"b/g.holly"}, "other": {"a/g.holly", "--package", "other"}} {
		assert.Equal(t, outcome{}, holly("", append([]string{"gen"}, args...)...))
		assert.Contains(t, testenv.Read(t, filepath.Join(filepath.Dir(args[0]), "parser_gen.go")), "\npackage "+want+"\n")
	}
}

func TestGenReplacesOnlyItsOwnFiles(t *testing.T) {
	inFolder(t, map[string]string{"g.holly": pairs, "nodes_gen.go": "package pairs"})
	assert.Equal(t, outcome{2, "", "holly: nodes_gen.go: holly gen did not write this file, and will not replace it\n"}, holly("", "gen", "g.holly"))
	assert.Equal(t, "package pairs", testenv.Read(t, "nodes_gen.go"))
	assert.NoFileExists(t, "kinds_gen.go")
}

func TestPatternsInAGrammar(t *testing.T) {
	dialect := func(name string) string {
		return "--grammar=" + filepath.Join(testenv.Root(), "parser", "grammar", "testdata", "dialects", name+".holly")
	}
	inFolder(t, map[string]string{"a.settings": "x = 1 + 2 # c\r\ny = x + 3", "a.sql": "select a Limit 3; select A limit 4"})
	assert.Equal(t, "a.sql:1:1: select a Limit 3\n", holly("", "search", dialect("sql"), "SELECT a LIMIT $N", ".").stdout)
	assert.Zero(t, holly("", "rewrite", "-w", dialect("settings"), "$A + $B", "$B + $A", ".").code)
	assert.Zero(t, holly("", "rewrite", "-w", dialect("settings"), "$K = $A + $B", "$K = $A", ".").code)
	assert.Equal(t, "x = 2 # c\r\ny = 3", testenv.Read(t, "a.settings"))
}

func TestGenKeepsTheCodeOfAnotherGrammar(t *testing.T) {
	inFolder(t, map[string]string{"a.holly": pairs, "b.holly": strings.Replace(pairs, "pairs", "twins", 1)})
	assert.Equal(t, outcome{}, holly("", "gen", "a.holly"))
	assert.Equal(t, outcome{2, "", "holly: b.holly: its folder holds the code of a.holly, and a package holds one grammar\n"}, holly("", "gen", "b.holly"))
	assert.Contains(t, testenv.Read(t, "kinds_gen.go"), `"pairs"`)

	assert.NoError(t, os.Rename("b.holly", "a.holly"))
	assert.Equal(t, outcome{}, holly("", "gen", "a.holly"), "the language was renamed")
}

func TestNamedFileIsReportedThoughNothingCanMatch(t *testing.T) {
	inFolder(t, map[string]string{"a.go": "package p\nfunc g() { _ = f(1) }\n", "b.go": "package p\nfunc {\n"})
	got := holly("", "search", "_ = f($X)", "a.go", "b.go")
	assert.Zero(t, got.code)
	assert.Contains(t, got.stdout, "a.go:2:12:")
	assert.Contains(t, got.stderr, "b.go:2:")
}
