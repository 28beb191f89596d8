package lang

import (
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/lang/python/refactor"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// Python is Python 3.14, with the patterns of package refactor: a qualifier means a module,
// and a rewrite adds the imports that it needs.
var Python = &workspace.Language{
	Parser:      python.Language,
	Files:       []string{"*.py", "*.pyi", "*.pyw"},
	Check:       python.Check,
	NoFormatter: "Python has black and ruff",
	NewPattern: func(_, text string, imports []string) (workspace.Pattern, error) {
		p, err := refactor.NewPattern(text, imports...)
		return pythonPattern{p}, err
	},
	ApplyAll: func(path string, root red.Node, jobs []workspace.Job) (rewrite.Outcome, error) {
		return refactor.ApplyAll(path, root, workspace.JobsOf[*refactor.Template](jobs))
	},
}

type pythonPattern struct{ *refactor.Pattern }

func (p pythonPattern) Where(name string, test func(rewrite.Capture) bool) workspace.Pattern {
	return pythonPattern{p.Pattern.Where(name, test)}
}

func (p pythonPattern) Select(kind syntax.Kind) (workspace.Pattern, error) {
	part, err := p.Pattern.Select(kind)
	return pythonPattern{part}, err
}

func (p pythonPattern) Template(text string, unsafe bool) (workspace.Template, error) {
	t, err := p.Pattern.Template(text)
	if err == nil && unsafe {
		t = t.Unsafe()
	}
	return t, err
}
