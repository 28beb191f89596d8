package lang

import (
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
	"github.com/holly-syntax/holly/lang/golang/typecheck"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// Go has the patterns of package refactor: a qualifier means a package, and a
// rewrite sees to the imports.
var Go = &workspace.Language{
	Parser:      golang.Language,
	Files:       []string{"*.go"},
	NoFormatter: "Go has gofmt",
	NewPattern: func(path, text string, imports []string) (workspace.Pattern, error) {
		p, err := refactor.NewPatternIn(path, text, imports...)
		return goPattern{p}, err
	},
	ApplyAll: func(path string, root red.Node, jobs []workspace.Job) (rewrite.Outcome, error) {
		return refactor.ApplyAll(path, root, workspace.JobsOf[*refactor.Template](jobs))
	},
	NewTypechecker: typecheck.New,
	NewTypes:       typecheck.NewTypes,
	IsAtLeast: func(f *workspace.File, version string) (bool, error) {
		return refactor.IsAtLeast(f.PathOnDisk(), f.Root(), version)
	},
}

type goPattern struct{ *refactor.Pattern }

func (p goPattern) Where(name string, test func(rewrite.Capture) bool) workspace.Pattern {
	return goPattern{p.Pattern.Where(name, test)}
}

func (p goPattern) Select(kind syntax.Kind) (workspace.Pattern, error) {
	part, err := p.Pattern.Select(kind)
	return goPattern{part}, err
}

func (p goPattern) Template(text string, unsafe bool) (workspace.Template, error) {
	t, err := p.Pattern.Template(text)
	if err == nil && unsafe {
		t = t.Unsafe()
	}
	return t, err
}
