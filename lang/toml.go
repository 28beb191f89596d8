package lang

import (
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/workspace"
)

// TOML is TOML 1.1.
var TOML = &workspace.Language{
	Parser:          toml.Language,
	Files:           append([]string{"*.toml", "Cargo.toml.orig", "Pipfile", ".cargo/config"}, tomlLocks...),
	Generated:       tomlLocks,
	TakesAnyPattern: true,
	Check:           toml.Check,
	NoFormatter:     "TOML has taplo and tombi",
}

var tomlLocks = []string{"Cargo.lock", "Gopkg.lock", "pdm.lock", "poetry.lock", "uv.lock"}
