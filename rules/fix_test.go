package rules_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

func TestFixes(t *testing.T) {
	rule := func(pattern, fix string) string { return "rule: {pattern: '" + pattern + "'}\nfix: '" + fix + "'" }
	const (
		renamed = "\ntransform: {B: 'replace($A, replace=old, by=new)'}"
		comma   = "\ntransform: {C: {replace: {source: $$$A, replace: '^.+', by: ', '}}}"
		swap    = `rule: {pattern: "if not $C:\n  $$$A\nelse:\n  $$$B"}` + "\n" + `fix: "if $C:\n  $$$B\nelse:\n  $$$A"`
		body    = `rule: {pattern: "with a: $$$A"}` + "\n" + `fix: "with b:\n  $B"`
	)
	swapping := []string{rule("f($A, $X)", "g($X, $B)") + renamed}
	for name, c := range map[string]struct {
		rules     []string
		src, want string
		skipped   int
	}{
		"nested":                 {[]string{rule("f($A)", "F($A)"), rule("g($A)", "G($A)")}, "f(g(f(1)))  # c\n", "F(G(F(1)))  # c\n", 0},
		"one after another":      {[]string{rule("g($A)", "h($A)"), rule("f($A)", "g($A)")}, "f(1)\n", "h(1)\n", 0},
		"its own result":         {[]string{rule("f($A)", "f($A + 1)")}, "f(1)\nf(2)\n", "f(1 + 1)\nf(2 + 1)\n", 0},
		"its own result, within": {[]string{rule("[$A]", "[[$A]]")}, "x = [1]\n", "x = [[1]]\n", 0},
		"moved by another": {
			[]string{rule("w($A)", "w($A * 9)"), swap},
			"if not c:\n  x()\n  w(1)\nelse:\n  a()\n  b()\n  w(2)\n", "if c:\n  a()\n  b()\n  w(2 * 9)\nelse:\n  x()\n  w(1 * 9)\n", 0,
		},
		"no cycle":                  {[]string{rule("o($A)", "w(o($A))"), rule("p($A)", "q($A)")}, "p(o(1))\np(2)\n", "q(w(o(1)))\nq(2)\n", 0},
		"a transform's parentheses": {[]string{rule("f($A)", "$B * 2") + renamed}, "f(old + 1)\nf(old)\n", "(new + 1) * 2\nnew * 2\n", 0},
		"a transform's effect":      {[]string{rule("f($A)", "g($B)") + renamed}, "f(old())\n", "g(new())\n", 0},
		"that effect twice":         {[]string{rule("f($A)", "g($A, $B)") + renamed}, "f(old())\n", "f(old())\n", 1},
		"two effects swapped":       {swapping, "f(old(), x())\n", "f(old(), x())\n", 1},
		"one effect swapped":        {swapping, "f(old(), x)\n", "g(x, new())\n", 0},
		"swapped with its reader":   {swapping, "f(s.old(), t[0])\nf(s.old(), s[0])\n", "g(t[0], s.new())\nf(s.old(), s[0])\n", 1},
		"another effect dropped":    {[]string{rule("f($A, $X)", "g($B)") + renamed}, "f(old(), x())\n", "f(old(), x())\n", 1},
		"a transform's comment":     {[]string{rule("f($A)", "g($B)") + renamed}, "f([old,  # c\n 1])\n", "g([new,  # c\n 1])\n", 0},
		"a comma if need be": {
			[]string{rule("f($$$A)", "g(z$C$$$A)") + comma}, "f()\nf(a, b)\nf(a(), b)\n", "g(z)\ng(z, a, b)\ng(z, a(), b)\n", 0,
		},
		"a transform's lines": {
			[]string{body + renamed}, "def f():\n  with a:\n    old\n    x = \"\"\"\n    \"\"\"\n",
			"def f():\n  with b:\n    new\n    x = \"\"\"\n    \"\"\"\n", 0,
		},
		"a string's content": {[]string{rule(`f("$A")`, `g("$A.py")`)}, "f('a')\nf(a)\nf('\"')\n", "g(\"a.py\")\nf(a)\nf('\"')\n", 1},
		"parentheses":        {[]string{rule("half($A)", "$A / 2")}, "half(a + b)\n", "(a + b) / 2\n", 0},
		"an effect":          {[]string{rule("sq($A)", "$A * $A")}, "sq(f())\nsq(a)\n", "sq(f())\na * a\n", 1},
		"silenced":           {[]string{rule("f($A)", "g($A)")}, "f(1)  # holly-ignore: a\nf(2)\n", "f(1)  # holly-ignore: a\ng(2)\n", 0},
		"by kind":            {[]string{"rule: {kind: Number}\nfix: '0'"}, "f(1, a)\n", "f(0, a)\n", 0},
		"into a string":      {[]string{rule("f($A)", `g("$A")`)}, "f(a)\nf(b[\"c\"])\n", "g(\"a\")\nf(b[\"c\"])\n", 1},
	} {
		set, f, found := scan(t, lang.Python, strings.Join(c.rules, "\n---\n"), c.src)
		result := set.Fix(f, found, rules.FixOptions{})
		require.NoError(t, result.Err, name)
		assert.Equal(t, c.want, result.Change.New, name)
		assert.Len(t, result.Skipped, c.skipped, name)
	}
}

func TestFixesWithDifferentTextsShareACommit(t *testing.T) {
	const rule = "imports: [os]\nrule: {pattern: f($A)}\ntransform: {B: 'convert($A, toCase=upperCase)'}\nfix: os.g($B)"
	commits, counting := 0, *lang.Python
	counting.ApplyAll = func(path string, root red.Node, jobs []workspace.Job) (rewrite.Outcome, error) {
		commits++
		return lang.Python.ApplyAll(path, root, jobs)
	}
	set, f, found := scan(t, &counting, rule, "f('a')\nf('b')\nf('c')\n")
	assert.Equal(t, "import os\nos.g('A')\nos.g('B')\nos.g('C')\n",
		strings.ReplaceAll(set.Fix(f, found, rules.FixOptions{}).Change.New, "\n\n", "\n"))
	assert.Equal(t, 1, commits)
}

func TestALastSemicolonIsNoSignOfMinifiedCode(t *testing.T) {
	set, f, found := scan(t, lang.JavaScript, "rule: {pattern: f($A)}\nfix: g($A, 1)", "f(a);\n")
	assert.Equal(t, "g(a, 1);\n", set.Fix(f, found, rules.FixOptions{}).Change.New)
}

func TestRulesThatUndoEachOtherChangeNothing(t *testing.T) {
	set, f, found := scan(t, lang.Python, "rule: {pattern: f($A)}\nfix: g($A)\n---\nrule: {pattern: g($A)}\nfix: f($A)", "f(1)\n")
	result := set.Fix(f, found, rules.FixOptions{})
	require.ErrorIs(t, result.Err, rules.ErrCycle)
	assert.Equal(t, f.Text, result.Change.New)
}

func TestRulesThatNeverEndChangeNothing(t *testing.T) {
	for _, back := range []string{"f([$A])", "f(($A, $A))"} {
		set, f, found := scan(t, lang.Python, "rule: {pattern: f($A)}\nfix: g($A)\n---\nrule: {pattern: g($A)}\nfix: "+back, "f(1)\n")
		result := set.Fix(f, found, rules.FixOptions{})
		require.ErrorIs(t, result.Err, rules.ErrCycle)
		assert.Equal(t, f.Text, result.Change.New)
	}
}

func TestOnlyTheFindingsThatAreGivenAreFixed(t *testing.T) {
	set, f, found := scan(t, lang.Python, "rule: {pattern: f($A)}\nfix: g($A)", "f(1)\nf(1)\nf(1)\n")
	assert.Equal(t, "f(1)\ng(1)\nf(1)\n", set.Fix(f, found[1:2], rules.FixOptions{}).Change.New)
}
