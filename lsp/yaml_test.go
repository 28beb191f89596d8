package lsp_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/workspace"
)

// lastAbout opens a file in the server of the built-in languages, and returns its last message.
func lastAbout(t *testing.T, uri, text string, more ...string) reply {
	t.Helper()
	open := notify("textDocument/didOpen",
		fmt.Sprintf(`"textDocument": {"uri": %q, "languageId": "yaml", "version": 1, "text": %s}`, uri, quote(text)))
	server := lsp.NewWorkspaceServer(&workspace.Workspace{Languages: lang.All()})
	replies, _ := serve(t, server, append([]string{initialize(""), open}, more...)...)
	return replies[len(replies)-1]
}

func TestMistakesInYAMLAndTOML(t *testing.T) {
	assert.Contains(t, string(lastAbout(t, "file:///a.yaml", "a: *b").Params), "no anchor")
	assert.Contains(t, string(lastAbout(t, "file:///a.toml", "a = 1\na = 2").Params), "defined")

	testenv.InFolder(t, map[string]string{"Chart.yaml": "", "templates/a.yaml": ""})
	path, err := filepath.Abs("templates/a.yaml")
	require.NoError(t, err)
	assert.Equal(t, "window/logMessage", lastAbout(t, "file://"+filepath.ToSlash(path), "{{- if .A }}\na: 1").Method)
}

func TestNewLineInYAMLIsIndented(t *testing.T) {
	typed := call("textDocument/onTypeFormatting", `"textDocument": {"uri": "file:///a.yaml"}, "ch": "\n",
		"position": {"line": 1, "character": 0}, "options": {"tabSize": 2, "insertSpaces": true}`)
	for text, want := range map[string]string{
		"- a:\n":          "[" + `{"range": ` + span(1, 0, 1, 0) + `, "newText": "    "}]`,
		"- a: 1\r\n \r\n": "[" + `{"range": ` + span(1, 0, 1, 1) + `, "newText": "  "}]`,
		"a: 1\n":          "[]",
		"a: |\n \n   b":   "[]",
	} {
		assert.JSONEq(t, want, string(lastAbout(t, "file:///a.yaml", text, typed).Result), "%q", text)
	}
}
