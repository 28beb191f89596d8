package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

// record is too long for one line of formatted JSON.
var record = `{"id":1,"text":"` + strings.Repeat("a", 80) + `"}` + "\n"

// formattedByServer returns what an editor holds after it has asked the server to
// format a file, and after it has asked for the first line alone.
func formattedByServer(t *testing.T, name, id, text string, flags ...string) (whole, part string) {
	t.Helper()
	file := fmt.Sprintf(`"textDocument": {"uri": "untitled:/%s", "languageId": %q, "text": %s}`, name, id, appendMember(nil, "", text))
	const options = `"options": {"tabSize": 2, "insertSpaces": true}`
	const firstLine = `"range": {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}`
	got := holly(session(
		`"method": "textDocument/didOpen", "params": {`+file+`}`,
		`"id": 2, "method": "textDocument/formatting", "params": {`+file+`, `+options+`}`,
		`"id": 3, "method": "textDocument/rangeFormatting", "params": {`+file+`, `+options+`, `+firstLine+`}`,
	), append([]string{"lsp"}, flags...)...)
	require.Zero(t, got.code, got.stderr)

	root, err := json.Language.Parse(text)
	require.NoError(t, err)
	offset := func(p protocol.Position) int {
		return root.Offset(syntax.Position{Line: int(p.Line), Column: int(p.Character)}, syntax.UTF16)
	}
	var texts []string
	for _, answer := range regexp.MustCompile(`(\{"jsonrpc":"2.0","id":[23],.*)Content-Length`).FindAllStringSubmatch(got.stdout, -1) {
		var reply struct {
			Result []protocol.TextEdit `json:"result"`
		}
		require.NoError(t, protocol.Unmarshal([]byte(answer[1]), &reply))
		var edits []syntax.Edit
		for _, e := range reply.Result {
			edits = append(edits, syntax.Edit{Span: syntax.Span{Start: offset(e.Range.Start), End: offset(e.Range.End)}, Text: e.NewText})
		}
		edited, err := syntax.Apply(text, edits...)
		require.NoError(t, err)
		texts = append(texts, edited)
	}
	require.Len(t, texts, 2)
	return texts[0], texts[1]
}

func TestServerLeavesJSONLinesAlone(t *testing.T) {
	whole, part := formattedByServer(t, "a.json", "json", record)
	require.Equal(t, 4, strings.Count(whole, "\n"), "one record in a JSON file is formatted")
	require.Equal(t, whole, part)

	for _, c := range []struct{ name, id, text string }{
		{"a.jsonl", "json", record},
		{"a.jsonl", "json", record + record},
		{"A.NDJSON", "jsonc", record},
		{"a.json", "jsonl", record},
		{"Untitled-1", "jsonlines", record},
		{"a.json", "json", record + record},
		{"a.log", "json", record + "1\n"},
		{"a.json", "json", strings.ReplaceAll(record+record, "\n", ",\r\n")},
		{"a.json", "json", strings.Replace(record+record, "}", "", 1)},
		{"a.json", "json", strings.Replace(record+record, `"}`, "", 1)},
		{"a.json", "json", record + record[:30]},
	} {
		for _, flags := range [][]string{nil, {"--lang", "json"}, {"--lang", "json5"}} {
			whole, part := formattedByServer(t, c.name, c.id, c.text, flags...)
			assert.Equal(t, c.text, whole, "%s as %s %v", c.name, c.id, flags)
			assert.Equal(t, c.text, part, "%s as %s %v", c.name, c.id, flags)
		}
	}
}

func TestCommandsLeaveJSONLinesAlone(t *testing.T) {
	tree := map[string]string{"a.jsonl": record, "b.NDJSON": record, "two.json": record + record}
	inFolder(t, tree)
	for _, args := range []string{
		"fmt -w a.jsonl", "fmt -w --lang json b.NDJSON", "fmt --stdin-name a.jsonl -", "fmt --lang jsonc --stdin-name a.jsonl -",
		"json set -w /id 2 a.jsonl", "rewrite -w --lang json 1 2 a.jsonl",
	} {
		got := holly(record, strings.Fields(args)...)
		assert.Equal(t, 2, got.code, args)
		assert.Empty(t, got.stdout, args)
		assert.Contains(t, got.stderr, "the file is JSON Lines", args)
	}
	assert.Equal(t, 1, holly("", "fmt", "-w", "--lang", "json", ".").code)
	for name, text := range tree {
		assert.Equal(t, text, testenv.Read(t, name))
	}
}
