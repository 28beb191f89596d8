package lang

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/workspace"
)

// The dialects of JSON. A file of JSON is checked strictly, and edited as JSONC.
var (
	JSON  = jsonDialect(json.Language, json.JSONC, jsonFiles)
	JSONC = jsonDialect(json.JSONC, nil, jsoncFiles)
	JSON5 = jsonDialect(json.JSON5, nil, []string{"*.json5"})
)

// These are the names that prettier 3.10 and Biome 2 know. A name is JSONC if either
// says that the file's own tool takes comments.
var (
	jsonFiles = []string{
		"*.json", "*.4DForm", "*.4DProject", "*.avsc", "*.geojson", "*.gltf", "*.har", "*.ice", "*.importmap",
		"*.JSON-tmLanguage", "*.json.example", "*.jsonld", "*.mcmeta", "*.sarif", "*.slnlaunch", "*.tact",
		"*.tfstate", "*.tfstate.backup", "*.topojson", "*.webapp", "*.webmanifest", "*.yy", "*.yyp",

		".all-contributorsrc", ".arcconfig", ".auto-changelog", ".bowerrc", ".c8rc", ".htmlhintrc",
		".imgbotconfig", ".jslintrc", ".nycrc", ".releaserc", ".secrets.baseline", ".tern-config",
		".tern-project", ".vuerc", ".watchmanconfig", "mcmod.info",
	}
	jsoncFiles = []string{
		"*.jsonc", "*.code-snippets", "*.code-workspace", "*.hujson", "*.sublime-build", "*.sublime-color-scheme",
		"*.sublime-commands", "*.sublime-completions", "*.sublime-keymap", "*.sublime-macro", "*.sublime-menu",
		"*.sublime-mousemap", "*.sublime-project", "*.sublime-settings", "*.sublime-theme", "*.sublime-workspace",
		"*.sublime_metrics", "*.sublime_session",

		".babelrc", ".babelrc.json", ".devcontainer.json", ".ember-cli", ".eslintrc.json", ".hintrc",
		".hintrc.json", ".jscsrc", ".jshintrc", ".oxlintrc.json", ".swcrc", "api-documenter.json",
		"api-extractor.json", "babel.config.json", "deno.json", "devcontainer.json", "dprint.json",
		"jest.config.json", "jsconfig.json", "jsr.json", "language-configuration.json", "nx.json", "project.json",
		"tsconfig*.json", "tslint.json", "turbo.json", "typedoc.json", "typescript.json",

		// Editors' settings, for a project and for the user.
		".cursor/*.json", ".vscode/*.json", ".zed/*.json",
		"Code/User/*.json", "Cursor/User/*.json", ".config/zed/*.json", "Roaming/Zed/*.json",
	}
)

func jsonDialect(dialect, lenient *parser.Language, files []string) *workspace.Language {
	l := &workspace.Language{Parser: dialect, Files: files, Family: "json", Lenient: lenient, Reject: rejectJSONLines}
	l.Formatter = func(path string) *format.Formatter { return jsonfmt.ForFile(l.Editing(), path) }
	l.NewConventions = followPrettier
	return l
}

// jsonLinesNames are the extensions of JSON Lines, and editors' names for it.
var jsonLinesNames = []string{"jsonl", "jsonlines", "ndjson", "ldjson"}

// rejectJSONLines goes by name, since a file of one record is also JSON, and
// formatting it would spread the record over lines.
func rejectJSONLines(path, editorID string) error {
	for _, name := range []string{strings.TrimPrefix(filepath.Ext(path), "."), editorID} {
		if slices.Contains(jsonLinesNames, strings.ToLower(name)) {
			return errors.New("the file is JSON Lines, which holly does not read")
		}
	}
	return nil
}
