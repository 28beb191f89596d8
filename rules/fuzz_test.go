package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

// A rule file is refused with its name, or else it scans and fixes without adding a syntax error.
func FuzzLoad(f *testing.F) {
	for _, path := range testenv.Sources(f, filepath.Join(testenv.Root(), "examples", "rules"), 100, ".yml", ".yaml") {
		for rule := range strings.SplitSeq(testenv.Read(f, path), "\n---\n") {
			f.Add(rule)
		}
	}
	f.Add("id: a\nlanguage: python\nrule: {pattern: f($A), inside: {kind: Block, stopBy: end}}\nfix: g($A)\n")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "holly") {
			return // It may name a grammar on disk.
		}
		set, err := parse(text)
		if err != nil {
			require.Contains(t, err.Error(), "r.yml")
			return
		}
		file := &workspace.File{Language: lang.Python, Text: "def h(x):\n    f(x)\n    self.assertEqual(f(3), y)\n"}
		found, err := set.Scan(file)
		if err == nil {
			fixed := workspace.File{Language: lang.Python, Text: set.Fix(file, found, rules.FixOptions{}).Change.New}
			require.False(t, fixed.Root().HasErrors(), fixed.Text)
		}
	})
}
