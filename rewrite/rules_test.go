package rewrite_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

// A realRule is a rewrite of the kind that linters and codemods have. It need not be good advice.
type realRule struct{ Name, Pattern, Template string }

type refQuestion struct{ Path, Text string }

type realFile struct {
	path, text string
	lang       *parser.Language
	root       red.Node
}

func TestRulesAgreeWithCPython(t *testing.T) {
	dir, err := exec.Command(testenv.Python(t), "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))").Output()
	require.NoError(t, err)
	paths := testenv.Sources(t, strings.TrimSpace(string(dir)), 25, ".py")
	checkRules(t, "python", "rule.py", paths, exec.Command(testenv.Python(t), "testdata/tree.py"))
}

func TestRulesAgreeWithTypeScript(t *testing.T) {
	paths := testenv.Sources(t, testenv.Packages(t, "@tanstack"), 100, ".js", ".ts", ".tsx")
	checkRules(t, "javascript", "rule.tsx", paths, testenv.Node(t, "testdata/tree.cjs"))
}

// checkRules runs each rule of a language over the files, and writes its diffs and skips as an artifact.
func checkRules(t *testing.T, language, rulePath string, paths []string, reference *exec.Cmd) {
	var rules []realRule
	require.NoError(t, json.Unmarshal([]byte(testenv.Read(t, "testdata/"+language+"_rules.json")), &rules))
	var all []realFile
	for _, path := range paths {
		l := workspace.Languages{lang.Python, lang.JavaScript, lang.TypeScript, lang.TSX}.ForFile(path).Parser
		text := testenv.Read(t, path)
		root, err := l.Parse(text)
		require.NoError(t, err)
		if !root.HasErrors() {
			all = append(all, realFile{path, text, l, root})
		}
	}
	ask, total := testenv.Ask[refQuestion, *refTree](t, reference), 0
	for _, rule := range rules {
		t.Run(rule.Name, func(t *testing.T) {
			pattern, template := ask(refQuestion{rulePath, withNames(rule.Pattern)}), ask(refQuestion{rulePath, withNames(rule.Template)})
			total += checkRule(t, rule, newRefRule(pattern, template, strings.HasSuffix(rule.Pattern, ";")), all, ask)
		})
	}
	assert.Positive(t, total)
}

// A parsedRule is a rule in one dialect. It is zero if that cannot read the pattern.
type parsedRule struct {
	pattern          *rewrite.Pattern
	template, itself *rewrite.Template
}

func parseRule(t *testing.T, l *parser.Language, rule realRule) parsedRule {
	p, err := rewrite.NewPattern(l, rule.Pattern)
	if err != nil && l == lang.TypeScript.Parser && strings.HasPrefix(rule.Pattern, "<") {
		return parsedRule{}
	}
	require.NoError(t, err)
	template, err := p.Template(rule.Template)
	require.NoError(t, err)
	itself, err := p.Template(rule.Pattern)
	require.NoError(t, err)
	return parsedRule{p, template.Unsafe(), itself}
}

func checkRule(t *testing.T, rule realRule, meant refRule, all []realFile, ask func(refQuestion) *refTree) (rewritten int) {
	var log strings.Builder
	parsed, skipped := map[*parser.Language]parsedRule{}, 0
	for _, f := range all {
		r, ok := parsed[f.lang]
		if !ok {
			r = parseRule(t, f.lang, rule)
			parsed[f.lang] = r
		}
		if r.pattern == nil || !r.pattern.MayMatch(f.text) {
			continue
		}
		matches, err := r.pattern.Find(f.root)
		require.NoError(t, err)
		same, err := r.itself.Apply(f.root, matches)
		require.NoError(t, err)
		assert.Empty(t, same.Edits(), "%s, rewritten to itself", f.path)

		if rule.Template == "" {
			r.template, _ = r.pattern.Template("") // an unsafe one would remove operands too
		}
		got, err := r.template.Apply(f.root, matches)
		require.NoError(t, err)
		for _, skip := range got.Skipped {
			fmt.Fprintf(&log, "%s:%v\n", f.path, skip)
		}
		rewritten, skipped = rewritten+len(got.Rewritten), skipped+len(got.Skipped)
		if len(got.Rewritten) == 0 {
			continue
		}
		change := files.Change{Path: f.path, Old: f.text, New: got.Root.FullText()}
		log.WriteString(change.Diff())
		if old := ask(refQuestion{f.path, change.Old}); old != nil {
			now := ask(refQuestion{f.path, change.New})
			require.NotNil(t, now, "the reference rejects %s:\n%s", f.path, change.Diff())
			count, ok := meant.leadsTo(old.Parts, now.Parts)
			assert.True(t, ok, "%s has another tree than was meant", f.path)
			assert.True(t, !ok || count == len(got.Rewritten), "%s has %d changes, for %d matches", f.path, count, len(got.Rewritten))
		}
	}
	t.Logf("%d rewritten, %d skipped", rewritten, skipped)
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), rule.Name+".log"), []byte(log.String()), 0o600))
	return rewritten
}
