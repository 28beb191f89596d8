package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

const calls = `package p

func a() {
	f(1)
	for range x {
		f(two,
		)
	}
}

var _ = f(3)
`

func TestSearchPrints(t *testing.T) {
	inFolder(t, map[string]string{"a.go": calls, "b.json": `{"f": 1}`, "c.js": "f(4)", "d.go": "package p"})
	assert.Equal(t, outcome{0, "a.go:4:2: f(1)\na.go:6:3: f(two, …\na.go:11:9: f(3)\nc.js:1:1: f(4)\n", "4 matches in 2 files\n"},
		holly("", "search", "f($X)", "."))
	assert.Equal(t, outcome{0, `{"path":"b.json","line":1,"column":2,"start":1,"end":7,"text":"\"f\": 1","variables":{"K":"\"f\""}}` + "\n", "1 match in 1 file\n"},
		holly("", "search", "--json", "$K: $_", "b.json"))
	assert.Equal(t, outcome{1, "", "no match in 1 file\n"}, holly("[1]", "search", "--lang", "json", "2", "-"))
}

func TestSearchConstraints(t *testing.T) {
	inFolder(t, map[string]string{"a.go": calls})
	for want, flags := range map[string][]string{
		"6":    {"--inside", "for range $_ { $$$ }"},
		"4 6":  {"--inside", "FuncDecl"},
		"4":    {"--inside", "FuncDecl", "--not-inside", "RangeStmt"},
		"4 11": {"--where", `X=^\d$`},
		"":     {"--inside", "f($_)"},
	} {
		var lines []string
		for line := range strings.Lines(holly("", append([]string{"search", "f($X)", "a.go"}, flags...)...).stdout) {
			lines = append(lines, strings.Split(line, ":")[1])
		}
		assert.Equal(t, want, strings.Join(lines, " "), flags)
	}
}

func TestSearchAndRewriteWrongUsage(t *testing.T) {
	inFolder(t, map[string]string{"a.go": calls, "b.json": "1"})
	for want, args := range map[string][]string{
		"the pattern is not go: 1:5: expected": {"search", "f($X", "."},
		"has no variable $Y":                   {"search", "--where", "Y=a", "f($X)", "."},
		"missing closing )":                    {"search", "--where", "X=(", "f($X)", "."},
		"--inside: the pattern is not go":      {"search", "--inside", "for {", "f($X)", "."},
		"no kind of node called FuncDcl":       {"rewrite", "-w", "--not-inside", "FuncDcl", "f($X)", "g($X)", "."},
		"$Y is not in the pattern":             {"rewrite", "-w", "f($X)", "g($Y)", "."},
		"the template is not go":               {"rewrite", "nowhere()", "g(", "."},
		"cannot write to standard input":       {"rewrite", "-w", "a", "b", "-"},
	} {
		got := holly("", args...)
		assert.Equal(t, 2, got.code, want)
		assert.Empty(t, got.stdout, want)
		assert.Contains(t, got.stderr, want)
	}
}

func TestRewriteDiffIsWhatItWrites(t *testing.T) {
	git, tree := testenv.Program(t, "git"), map[string]string{"a.go": calls, "é b/c.go": "package p\r\n\r\nvar _ = f(1)"}
	inFolder(t, tree)
	got := holly("", "rewrite", "f($X)", "errors.New(f($X))", ".", "a.go")
	assert.Equal(t, "4 matches to rewrite, 0 skipped, 2 files to change\n", got.stderr)
	apply := exec.Command(git, "apply", "-")
	apply.Stdin = strings.NewReader(got.stdout)
	out, err := apply.CombinedOutput()
	require.NoError(t, err, "%s", out)
	patched := []string{testenv.Read(t, "a.go"), testenv.Read(t, "é b/c.go")}
	assert.Equal(t, "package p\r\n\r\nimport \"errors\"\r\n\r\nvar _ = errors.New(f(1))", patched[1])

	inFolder(t, tree)
	assert.Equal(t, outcome{0, "", "4 matches rewritten, 0 skipped, 2 files changed\n"}, holly("", "rewrite", "-w", "f($X)", "errors.New(f($X))", ".", "a.go"))
	assert.Equal(t, patched, []string{testenv.Read(t, "a.go"), testenv.Read(t, "é b/c.go")})
}

func TestRewriteReportsWhatItLeaves(t *testing.T) {
	tree := map[string]string{
		"broken.go": "package p\nvar _ = f(1)\nvar\n",
		"latin1.go": "package p\nvar _ = f(1) // \xe9\n",
		"utf16.go":  "\xff\xfef\x00(\x001\x00)\x00",
		"some.go":   "package p\nvar _, _ = f(1), f(2 /* c */ + 3)\n",
	}
	inFolder(t, tree)
	got := holly("", "rewrite", "-w", "f($_)", "g()", ".")
	assert.Equal(t, 1, got.code)
	for _, want := range []string{
		"broken.go: not rewritten, because it has syntax errors", "UTF-8", "UTF-16",
		`some.go:2:18: skipped: a comment would be lost: "/* c */"`, "1 match rewritten, 3 skipped, 1 file changed\n",
	} {
		assert.Contains(t, got.stderr, want)
	}
	tree["some.go"] = "package p\nvar _, _ = g(), f(2 /* c */ + 3)\n"
	for name, want := range tree {
		assert.Equal(t, want, testenv.Read(t, name))
	}
	got = holly("", "search", "f($_)", "broken.go")
	assert.Zero(t, got.code)
	assert.Equal(t, "broken.go:2:9: f(1)\n", got.stdout)
}

func TestRewriteWithAGrammar(t *testing.T) {
	got := holly("int f() { x = twice(a + 1); }\n", "rewrite", "--grammar", testenv.Root()+"/examples/toyc/toyc.holly", "twice($X)", "$X * 2", "-")
	assert.Contains(t, got.stdout, "+int f() { x = (a + 1) * 2; }\n", got.stderr)
}

func TestProgressShowsOnATerminalAndIsErased(t *testing.T) {
	var out strings.Builder
	a := app{stdout: newStream(io.Discard), stderr: newStream(&out)}
	a.stderr.terminal = true
	a.progress = progress{out: a.stderr}
	quiet, loud := new(report), new(report)
	loud.stdout.WriteString("match")
	a.progress.show(1)
	require.NoError(t, a.print(quiet))
	require.Equal(t, "\r1 file…", out.String())
	require.NoError(t, a.print(loud))
	assert.Equal(t, "\r1 file…\r"+strings.Repeat(" ", 20)+"\r", out.String())
}

func TestKilledRewriteLeavesWholeFiles(t *testing.T) {
	if os.Getenv("HOLLY_CHILD") != "" {
		holly("", "rewrite", "-w", "1", "22", ".")
		return
	}
	self, err := os.Executable()
	require.NoError(t, err)
	old, tree := "["+strings.Repeat(`"padding", `, 2000)+"1]", map[string]string{}
	for i := range 200 {
		tree[fmt.Sprintf("%03d.json", i)] = old
	}
	inFolder(t, tree)
	child := exec.Command(self, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "HOLLY_CHILD=1")
	require.NoError(t, child.Start())
	assert.Eventually(t, func() bool {
		info, err := os.Stat("005.json")
		return err == nil && info.Size() > int64(len(old))
	}, time.Minute, time.Millisecond)
	_ = child.Process.Kill() // it may have just ended
	_ = child.Wait()
	for name := range tree {
		text := testenv.Read(t, name)
		assert.True(t, text == old || text == strings.Replace(old, "1", "22", 1), name)
	}
}

func TestRewriteKeepsStrictJSONStrict(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "[1]", "b.json": "[1] // b", "tsconfig.json": "[1]"})
	for _, template := range []string{"2 /* c */", "[2,]"} {
		got := holly("", "rewrite", "1", template, ".")
		assert.Equal(t, 1, got.code)
		assert.Contains(t, got.stderr, "a.json: not rewritten, because it would no longer be strict JSON")
		assert.Contains(t, got.stderr, "2 matches to rewrite, 1 skipped, 2 files to change")
		assert.Zero(t, holly("", "rewrite", "--lang=jsonc", "1", template, ".").code)
	}
}
