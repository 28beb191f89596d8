package lang_test

import (
	"fmt"
	"log"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

func ExampleAll() {
	for _, name := range []string{"main.go", "package.json", ".vscode/settings.json"} {
		fmt.Println(lang.All().ForFile(name).Name())
	}
	// Output:
	// go
	// json
	// jsonc
}

func ExampleLoad() {
	toyc, err := lang.Load("../examples/toyc/toyc.holly")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(toyc.Name(), toyc.Files)
	// Output: toyc [*.tc]
}

func TestLanguageOfAFile(t *testing.T) {
	for _, c := range []struct{ chosen, path, editorID, want string }{
		{"", "a.json", "json", "json"},
		{"", "a.json", "jsonc", "jsonc"},
		{"", "a.json", "json5", "json5"},
		{"", "tsconfig.json", "json", "jsonc"},
		{"", "a.json", "go", "json"},
		{"", "Untitled-1", "go", "go"},
		{"", "Untitled-1", "python", "python"},
		{"", "Untitled-1", "javascript", "javascript"},
		{"", "Untitled-1", "javascriptreact", "javascript"},
		{"", "Untitled-1", "typescript", "typescript"},
		{"", "Untitled-1", "typescriptreact", "tsx"},
		{"", "a.d.ts", "", "typescript"},
		{"", "a.tsx", "typescript", "tsx"},
		{"tsx", "a.js", "", "tsx"},
		{"json5", "a.go", "go", "json5"},
		{"", "A.4dform", "", "json"},
		{"", "x/.watchmanconfig", "", "json"},
		{"", "terraform.tfstate.backup", "", "json"},
		{"", "Default (Linux).sublime-keymap", "", "jsonc"},
		{"", "p/.cursor/mcp.json", "", "jsonc"},
		{"", "p/.cursor/deep/mcp.json", "", "json"},
		{"", "/home/me/.config/Code/User/settings.json", "", "jsonc"},
		{"", "/user/settings.json", "", "json"},
		{"go", "a.jsonl", "", "go"},
	} {
		w := workspace.Workspace{Languages: lang.All(), Chosen: lang.All().Named(c.chosen)}
		l, err := w.LanguageOf(c.path, c.editorID)
		require.NoError(t, err, c)
		assert.Equal(t, c.want, l.Name(), c)
	}
	_, err := (&workspace.Workspace{Languages: lang.All()}).LanguageOf("notes.txt", "plaintext")
	assert.ErrorIs(t, err, workspace.ErrUnknownLanguage)
}

// No glob is malformed, or hidden by one that comes before it.
func TestEveryGlobLeadsToItsLanguage(t *testing.T) {
	for _, l := range lang.All() {
		for _, glob := range l.Files {
			name := path.Join("folder", strings.ReplaceAll(glob, "*", "x"))
			assert.Same(t, l, lang.All().ForFile(name), glob)
			assert.Same(t, l, lang.All().ForFile(strings.ToUpper(name)), glob)
		}
	}
}
