package rules_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

func everyRule(*rules.Rule) bool { return true }

func placesOf(found []rules.Finding) (places []string) {
	for _, f := range found {
		places = append(places, fmt.Sprint(f.Rule.ID, f.Span))
	}
	return places
}

func TestACheckerAgreesWithAScanAfterRandomEdits(t *testing.T) {
	const text = `rule: {pattern: f(1)}
---
rule: {pattern: g($A), inside: {pattern: 'def h(): $$$', stopBy: end}}
---
rule: {pattern: "f($A)\ng($A)"}
---
rule: {pattern: os.getcwd()}
---
rule: {kind: If, has: {pattern: f($A), stopBy: end, follows: {pattern: g($_)}}}
---
rule: {kind: Number, nthChild: 2}
---
rule: {pattern: k($A), uses: x}`
	lines := []string{
		"f(1)\n", "f(2)\n", "g(2)\n", "k(x)\n", "k(2, 3)\n", "os.getcwd()\n", "o.getcwd()\n", "import os\n", "import os as o\n",
		"def h():\n", "def j(os):\n", "if x:\n", "    f(2)\n", "    g(2)\n", "    os.getcwd()\n", "    if x:\n        g(1)\n",
		"# holly-ignore: a\n",
	}
	set, f, _ := scan(t, lang.Python, text, "")
	doc, err := incremental.Open(lang.Python.Parser, "")
	require.NoError(t, err)
	random, checker, total := rand.New(rand.NewPCG(1, 2)), set.NewChecker(), 0
	for range 1500 {
		old := strings.SplitAfter(doc.Root().FullText(), "\n")
		at := random.IntN(len(old))
		start := len(strings.Join(old[:at], ""))
		edit := syntax.Edit{Span: syntax.Span{Start: start, End: start}, Text: lines[random.IntN(len(lines))]}
		if random.IntN(40) < len(old) {
			edit.Span.End += len(old[at])
		}
		_, err := doc.Edit(edit)
		require.NoError(t, err)
		f = f.WithRoot(doc.Root())
		want, _ := set.Scan(f)
		got, err := checker.Scan(f, everyRule)
		require.NoError(t, err)
		require.Equal(t, placesOf(want), placesOf(got), f.Text)
		total += len(got)
	}
	assert.Greater(t, total, 3000)
}

func TestACheckerLooksOnlyAtWhatChanged(t *testing.T) {
	var src strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&src, "def f%d(a):\n    return g(a, %d) == a\n", i, i)
	}
	set, _, _ := scan(t, lang.Python, "rule: {pattern: $A == $B, has: {regex: '7777', stopBy: end}}", "")
	doc, err := incremental.Open(lang.Python.Parser, src.String())
	require.NoError(t, err)
	f, checker := &workspace.File{Language: lang.Python}, set.NewChecker()
	_, err = checker.Scan(f.WithRoot(doc.Root()), everyRule)
	require.NoError(t, err)
	assert.Greater(t, checker.Entered, 2000)

	at := strings.Index(src.String(), " 777)") + 1
	_, err = doc.Edit(syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: "7"})
	require.NoError(t, err)
	found, err := checker.Scan(f.WithRoot(doc.Root()), everyRule)
	require.NoError(t, err)
	assert.Len(t, found, 1)
	assert.Less(t, checker.Entered, 20)
}
