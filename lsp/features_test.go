package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/workspace"
)

const sample = "{\r\n  /* a\r\n\r\n  🌵 */ \"k\": {\r\n    \"n\": [1, true, \"s\"]\r\n  }\r\n}"

// spell decodes semantic tokens by the legend that the server announces.
func spell(t *testing.T, result string) (tokens []string) {
	capabilities := decode[protocol.InitializeResult](t, string(last(t, initialize("")).Result)).Capabilities
	legend := capabilities.SemanticTokensProvider.(*protocol.SemanticTokensOptions).Legend
	var line, column uint32
	for token := range slices.Chunk(decode[protocol.SemanticTokens](t, result).Data, 5) {
		if line += token[0]; token[0] > 0 {
			column = 0
		}
		column += token[1]
		tokens = append(tokens, fmt.Sprintf("%d:%d+%d %s %d", line, column, token[2], legend.TokenTypes[token[3]], token[4]))
	}
	return tokens
}

func TestSemanticTokens(t *testing.T) {
	all := []string{
		"1:2+4 comment 0", "3:0+7 comment 0", "3:8+3 property 1",
		"4:4+3 property 1", "4:10+1 number 0", "4:13+4 keyword 0", "4:19+3 string 0",
	}
	assert.Equal(t, all, spell(t, ask(t, sample, "textDocument/semanticTokens/full", "")))
	assert.Equal(t, all[1:5], spell(t, ask(t, sample, "textDocument/semanticTokens/range", `, "range": `+span(3, 0, 4, 12))))
	assert.JSONEq(t, `{"resultId": "1", "data": []}`, ask(t, "", "textDocument/semanticTokens/full", ""))
}

const hierarchical = `"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}`

func TestDocumentSymbols(t *testing.T) {
	nested := last(t, initialize(hierarchical), didOpen(sample), call("textDocument/documentSymbol", document))
	assert.JSONEq(t, `[{"name": "k", "kind": 7, "range": `+span(3, 8, 5, 3)+`, "selectionRange": `+span(3, 8, 3, 11)+`, "children":
		[{"name": "n", "kind": 7, "range": `+span(4, 4, 4, 23)+`, "selectionRange": `+span(4, 4, 4, 7)+`}]}]`, string(nested.Result))
	assert.JSONEq(t, `[{"name": "k", "kind": 7, "location": {"uri": "file:///a.jsonc", "range": `+span(3, 8, 5, 3)+`}},
		{"name": "n", "kind": 7, "containerName": "k", "location": {"uri": "file:///a.jsonc", "range": `+span(4, 4, 4, 23)+`}}]`,
		ask(t, sample, "textDocument/documentSymbol", ""))
	assert.Equal(t, "[]", ask(t, "1", "textDocument/documentSymbol", ""))
}

func TestFoldingRanges(t *testing.T) {
	assert.JSONEq(t, `[{"startLine": 0, "endLine": 5}, {"startLine": 1, "endLine": 3, "kind": "comment"}, {"startLine": 3, "endLine": 4}]`,
		ask(t, sample, "textDocument/foldingRange", ""))
	limited := last(t, initialize(`"textDocument": {"foldingRange": {"rangeLimit": 1}}`), didOpen(sample), call("textDocument/foldingRange", document))
	assert.JSONEq(t, `[{"startLine": 0, "endLine": 5}]`, string(limited.Result))
}

func TestSelectionRanges(t *testing.T) {
	const start = `, "positions": [{"line": 0, "character": 2}]`
	assert.JSONEq(t, `[{"range": `+span(0, 1, 0, 3)+`, "parent": {"range": `+span(0, 1, 0, 6)+`, "parent": {"range": `+span(0, 0, 0, 7)+`}}}]`,
		ask(t, "[12, 3]", "textDocument/selectionRange", start))
	assert.JSONEq(t, `[{"range": `+span(0, 0, 0, 0)+`}]`, ask(t, "", "textDocument/selectionRange", start))
}

func TestDeepNestingGivesAnswersThatClientsCanDecode(t *testing.T) {
	replies, _ := serve(t, newServer(), initialize(hierarchical), didOpen(strings.Repeat("{\"a\":\n", 12_000)),
		call("textDocument/documentSymbol", document),
		call("textDocument/selectionRange", document+`, "positions": [{"line": 9000, "character": 2}]`),
		call("textDocument/foldingRange", document), call("textDocument/semanticTokens/full", document))
	require.Len(t, replies, 6)
	for _, r := range replies {
		assert.Zero(t, r.Error)
	}
	assert.Equal(t, 50, strings.Count(string(replies[2].Result), "children"))
	assert.Equal(t, 50, strings.Count(string(replies[3].Result), "parent"))
}

func TestPythonAndJavaScript(t *testing.T) {
	request := func(id, text, method string) []reply {
		const uri = `"uri": "untitled:1"`
		open := notify("textDocument/didOpen",
			fmt.Sprintf(`"textDocument": {%s, "languageId": %q, "version": 1, "text": %s}`, uri, id, quote(text)))
		server := lsp.NewWorkspaceServer(&workspace.Workspace{Languages: lang.All()})
		replies, _ := serve(t, server, initialize(""), open, call(method, `"textDocument": {`+uri+`}`))
		require.Len(t, replies, 3)
		return replies
	}
	tokens := request("python", "class A: pass", "textDocument/semanticTokens/full")[2]
	assert.Equal(t, []string{"0:0+5 keyword 0", "0:6+1 class 1", "0:9+4 keyword 0"}, spell(t, string(tokens.Result)))

	replies := request("typescriptreact", "import 'a'\nimport 'b';\n<c>\n  d\n</c>\nbreak", "textDocument/foldingRange")
	assert.Contains(t, string(replies[1].Params), "is outside a loop")
	assert.JSONEq(t, `[{"startLine": 0, "endLine": 1, "kind": "imports"}, {"startLine": 2, "endLine": 3}]`, string(replies[2].Result))
}
