package lang

import (
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/workspace"
)

// YAML is YAML 1.2.
var YAML = &workspace.Language{
	Parser:      yaml.Language,
	Files:       []string{"*.yaml", "*.yml", "*.cff", ".clang-format", ".clang-tidy", ".clangd", ".yamllint"},
	EditorIDs:   []string{"dockercompose", "github-actions-workflow", "yaml.docker-compose", "yaml.gitlab"},
	Check:       yaml.Check,
	NoFormatter: "YAML has prettier and yamlfmt",
}
