package engine

import (
	"strings"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

// A Query is a rule file if that is given, and else a pattern. With no template it changes nothing.
type Query struct{ Pattern, Template, Rule string }

// An Answer lists the first few matches and skips.
type Answer struct {
	Count   int    `json:"count"`
	Matches []Mark `json:"matches,omitempty"`
	Skipped []Mark `json:"skipped,omitempty"`
	Diff    string `json:"diff"`
	Problem string `json:"problem"` // why nothing is rewritten
}

const (
	maxMatches = 200
	maxDiff    = 50_000
)

func (e *Engine) query(q Query) (Answer, error) {
	a, result, err := e.run(q)
	for _, skip := range result.Skipped[:min(len(result.Skipped), maxMatches)] {
		a.Skipped = append(a.Skipped, Mark{rangeIn(e.doc.Root(), skip.Span), skip.Reason.Error() + ": " + skip.Detail})
	}
	if result.Err != nil {
		a.Problem = result.Err.Error()
	}
	if _, hunks, ok := strings.Cut(result.Change.Diff(), "\n@@"); ok {
		a.Diff = "@@" + hunks
	}
	if len(a.Diff) > maxDiff {
		a.Diff = a.Diff[:maxDiff] + "…"
	}
	return a, err
}

// run returns the matches, and what the query makes of the text.
func (e *Engine) run(q Query) (a Answer, result workspace.Result, _ error) {
	f := (&workspace.File{Language: e.language, Named: true}).WithRoot(e.doc.Root())
	result.Change.Old, result.Change.New = f.Text, f.Text
	if strings.TrimSpace(q.Rule) != "" {
		return e.runRules(f, q.Rule)
	}
	if strings.TrimSpace(q.Pattern) == "" {
		return a, result, nil
	}
	found, err := (&workspace.Search{Pattern: q.Pattern}).Find(f)
	a.Count = len(found.Matches)
	for _, m := range found.Matches[:min(a.Count, maxMatches)] {
		a.Matches = append(a.Matches, Mark{rangeIn(f.Root(), m.Span()), ""})
	}
	if err == nil && q.Template != "" {
		result, err = (&workspace.Rewrite{Search: workspace.Search{Pattern: q.Pattern}, Template: q.Template}).Apply(f)
	}
	return a, result, err
}

func (e *Engine) runRules(f *workspace.File, text string) (a Answer, result workspace.Result, _ error) {
	loader := rules.Loader{Languages: append(workspace.Languages{e.language}, lang.All()...), Root: "/"}
	set, err := loader.Parse("rule", text)
	if err != nil {
		return a, result, err
	}
	found, err := set.Scan(f)
	a.Count = len(found)
	for _, each := range found[:min(a.Count, maxMatches)] {
		a.Matches = append(a.Matches, Mark{rangeIn(f.Root(), each.Span), each.Message})
	}
	if !set.Takes(e.language) {
		a.Problem = "no rule is for " + e.language.Name()
	}
	return a, set.Fix(f, found, rules.FixOptions{}), err
}
