package lang

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/workspace"
)

// YAML is YAML 1.2.
var YAML = &workspace.Language{
	Parser:          yaml.Language,
	Files:           []string{"*.yaml", "*.yml", "*.cff", ".clang-format", ".clang-tidy", ".clangd", ".yamllint"},
	EditorIDs:       []string{"dockercompose", "github-actions-workflow", "yaml.docker-compose", "yaml.gitlab"},
	Generated:       []string{"pnpm-lock.yaml", "conda-lock.yml"},
	RejectFolder:    rejectHelmTemplates,
	TakesAnyPattern: true,
	Check:           yaml.Check,
	NoFormatter:     "YAML has prettier and yamlfmt",
}

// rejectHelmTemplates goes by the chart, since many templates also parse as YAML, and mean something else.
func rejectHelmTemplates(folder string) error {
	if filepath.Base(folder) != "templates" {
		return nil
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(folder), "Chart.yaml")); err == nil {
		return errors.New("what is in a chart's templates folder is a Helm template, not YAML")
	}
	return nil
}
