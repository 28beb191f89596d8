package lsp_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/workspace"
)

func serverFor(l *workspace.Language) *lsp.Server {
	return lsp.NewServer(func(_, _ string) *parser.Language { return l.Parser })
}

// askAt makes a request at the "‸" of an ASCII text.
func askAt(t *testing.T, l *workspace.Language, text, method, params string) reply {
	t.Helper()
	before, after, _ := strings.Cut(text, "‸")
	position := fmt.Sprintf(`, "position": {"line": %d, "character": %d}`,
		strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1)
	replies, _ := serve(t, serverFor(l), initialize(""), didOpen(before+after), call("textDocument/"+method, document+position+params))
	return replies[len(replies)-1]
}

func TestDefinitionsReferencesAndHighlights(t *testing.T) {
	const text = "def f(a):\n  a = a‸ + b\n  return lambda a: a.a + b"
	places := func(text, method, params string) (all []string) {
		for _, h := range decode[[]protocol.DocumentHighlight](t, string(askAt(t, lang.Python, text, method, params).Result)) {
			all = append(all, fmt.Sprintf("%d:%d%s", h.Range.Start.Line, h.Range.Start.Character, []string{"", "", "r", "w"}[h.Kind]))
		}
		return all
	}
	assert.Equal(t, []string{"0:6"}, places(text, "definition", ""))
	assert.Equal(t, []string{"1:2", "1:6"}, places(text, "references", `, "context": {"includeDeclaration": false}`))
	assert.Equal(t, []string{"0:6w", "1:2w", "1:6r"}, places(text, "documentHighlight", ""))
	assert.Equal(t, []string{"0:0r", "0:9r"}, places("‸b + c.b, b", "documentHighlight", ""))
	assert.Empty(t, places("a = 1  # ‸a", "definition", ""))
}

func TestRename(t *testing.T) {
	for _, c := range []struct {
		language   *workspace.Language
		text, want string
	}{
		{lang.JavaScript, "function f(‸a) { return {a} }", "b|a: b"},
		{lang.JavaScript, "const ‸a = 1; export {a}", "b|b as a"},
		{lang.Python, "def f(‸a, /): return a", "b|b"},
		{lang.GraphQL, "query Q($‸a: Int) { ...F }", "other files may use a, and a rename sees only this one"},
		{lang.Python, "def f(‸a): return a", "other files may use a, and a rename sees only this one"},
		{lang.TypeScript, "const ‸a = 1; export type a = typeof a", "other files may use a, and a rename sees only this one"},
		{lang.TypeScript, "export {}; declare const ‸a: 1", "other files may use a, and a rename sees only this one"},
		{lang.TypeScript, "export const c: 1; interface ‸a {}", "other files may use a, and a rename sees only this one"},
		{lang.JavaScript, "/** @jsx a */ import {‸a} from 'm'", "syntax cannot tell what a name means: a @jsx comment may name a"},
		{lang.Go, "package p; import ‸a \"os\"", "other files may use a, and a rename sees only this one"},
		{lang.JavaScript, "function f(‸a) { return (b) => a }", "a name would change its meaning: a at 1:31 would refer to something else"},
		{lang.JavaScript, "export const ‸a = 1", "other files may use a, and a rename sees only this one"},
		{lang.TypeScript, "import 'm'\n@d export class ‸a {}", "other files may use a, and a rename sees only this one"},
		{lang.JavaScript, "var ‸a = 1", "other files may use a, and a rename sees only this one"},
		{lang.Go, "package p; func ‸a() {}", "other files may use a, and a rename sees only this one"},
		{lang.Go, "package p; var _ = ‸a", "a is not declared in this file"},
		{lang.Go, "package p; var _ = x.‸a", "only types can tell what a means here"},
		{lang.Go, "package p; func f(‸a int) { g(a }", "the file has syntax errors, which may hide a use"},
		{lang.JSON, `{"‸a": 1}`, "there is no name here"},
	} {
		answer := askAt(t, c.language, c.text, "rename", `, "newName": "b"`)
		got := []string{answer.Error.Message}
		if answer.Error.Code == 0 {
			got = nil
			for _, e := range decode[protocol.WorkspaceEdit](t, string(answer.Result)).Changes["file:///a.jsonc"] {
				got = append(got, e.NewText)
			}
		}
		assert.Equal(t, c.want, strings.Join(got, "|"), c.text)

		if strings.HasPrefix(c.want, "a name would change") { // only this new name is refused
			answer.Error.Message = ""
		}
		assert.Equal(t, answer.Error.Message, askAt(t, c.language, c.text, "prepareRename", "").Error.Message, c.text)
	}
	assert.JSONEq(t, span(0, 7, 0, 9), string(askAt(t, lang.Python, "lambda a‸b: 1", "prepareRename", "").Result))
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct {
		language         *workspace.Language
		text, has, lacks string
	}{
		{lang.Go, "package p\nfunc f(a int) {\n\tb := 1\n\t‸\n\tc := 2\n}", "b a f len if return var", "c else import package"},
		{lang.Go, "package p\nfunc f(a int) {\n\tif a > 0 {\n\t} el‸\n}", "else", "if for el a f"},
		{lang.Go, "package p\nfunc f(a int) { g(a, ‸) }", "a func map", "if return"},
		{lang.Go, "package p\n\n‸", "func type import", "if return len"},
		{lang.Go, "package p\nfunc f(a T) { a.‸ }", "", "a f if len"},
		{lang.Go, "package p\nvar a = 1 // ‸", "", "a var"},
		{lang.Python, "def f(a):\n    x = 'b‸'", "", "a if"},
		{lang.Python, "def f(a):\n    ‸\n", "a f print if return lambda", "in as"},
		{lang.Python, "def f(ab):\n    return a‸\n", "ab await", "a assert as"},
		{lang.Python, "a = 1\nfor x ‸", "in", "def while a print"},
		{lang.Python, "a = 1\nb = a ‸", "if and", "a print"},
		{lang.Go, "package p\nfunc f(a int) {\n\tswitch a {\n\t‸\n\t}\n}", "case default", "a f"},
		{lang.TypeScript, "let a; class B ‸ {}", "extends", "a"},
		{lang.TSX, "let a, B; a = <‸", "B", "a"},
		{lang.TSX, "let a, Bc; a = <B‸ />", "Bc", "a"},
		{lang.TSX, "let a, Bc; a = <p><B‸</p>", "Bc", "a"},
		{lang.TSX, "let a, B; a = <p ‸/>", "", "a B"},
		{lang.Go, "package p\nfunc f(a int) {\n\tg(" + strings.Repeat("1, ", 21) + "‸" + strings.Repeat(", 2", 20) + ")\n}",
			"a func", "if"},
		{lang.Python, "def f(a):\n" + strings.Repeat("  b = 1\n", 20) + "  if a: pass\n  ‸\n" + strings.Repeat("c = 1\n", 20),
			"a b else return", "in"},
		{lang.TypeScript, "type T = 1\nconst v = 1\nlet x: ‸", "T typeof", "v while"},
		{lang.JavaScript, "function f() {\n  ‸\n}", "let async const", "else"},
		{lang.TypeScript, "‸", "import export type interface", "else"},
		{lang.TypeScript, "class A {\n  ‸\n}", "static private", "while"},
		{lang.Python, "‸", "async match", "else"},
		{lang.Python, "a = 1‸", "", "a if"},
		{lang.JSON, "[‸]", "true null", ""},
	} {
		var labels []string
		for _, item := range decode[[]protocol.CompletionItem](t, string(askAt(t, c.language, c.text, "completion", "").Result)) {
			labels = append(labels, item.Label)
		}
		assert.Subset(t, labels, strings.Fields(c.has), c.text)
		assert.Empty(t, slices.DeleteFunc(strings.Fields(c.lacks), func(word string) bool { return !slices.Contains(labels, word) }), c.text)
	}
}

func TestKeywordsCostNothingMoreInALongFunction(t *testing.T) {
	lines := strings.Repeat("let a = 1\n", 5000)
	allocations := func(word string) float64 {
		text := "function f() {\n" + lines + word + "‸\n" + lines + "}"
		return testing.AllocsPerRun(1, func() { askAt(t, lang.TypeScript, text, "completion", "") })
	}
	assert.Less(t, allocations(""), 2*allocations("q"), "no keyword starts with q")
}

func TestTheLastNameOfAFunctionsPathHasItsColour(t *testing.T) {
	lua, err := lang.Load("../examples/lua/lua.holly")
	require.NoError(t, err)
	for _, text := range []string{"function a.b.c() end", "function a.b:c() end"} {
		tokens := spell(t, string(askAt(t, lua, text, "semanticTokens/full", "").Result))
		assert.Equal(t, []string{"0:12+1 operator 0", "0:13+1 function 1"}, tokens[2:4], text)
	}
}

func TestAUseHasTheColourOfItsDeclaration(t *testing.T) {
	answer := askAt(t, lang.Python, "def f(a): f(a, b)", "semanticTokens/full", "")
	assert.Equal(t, []string{"0:0+3 keyword 0", "0:4+1 function 1", "0:6+1 variable 1", "0:10+1 function 0", "0:12+1 variable 0"},
		spell(t, string(answer.Result)))
}

func TestTokenDeltas(t *testing.T) {
	delta := func(id string) string {
		return call("textDocument/semanticTokens/full/delta", document+`, "previousResultId": "`+id+`"`)
	}
	replies, _ := serve(t, newServer(), initialize(""), didOpen("[1,\n2,\n3]"), call("textDocument/semanticTokens/full", document),
		didChange(change(span(1, 0, 1, 1), "true")), delta("1"), delta("2"), delta("1"))
	assert.JSONEq(t, `{"resultId": "2", "edits": [{"start": 5, "deleteCount": 5, "data": [1, 0, 4, 1, 0]}]}`, string(replies[4].Result))
	assert.JSONEq(t, `{"resultId": "3", "edits": []}`, string(replies[5].Result))
	assert.Len(t, spell(t, string(replies[6].Result)), 3, "the client's is not the last")
}

func TestARangeCutsNoToken(t *testing.T) {
	assert.Equal(t, []string{"0:1+4 keyword 0", "0:7+7 comment 0"},
		spell(t, ask(t, "[true, /* a */ 1]", "textDocument/semanticTokens/range", `, "range": `+span(0, 3, 0, 9))))
}

func TestARunningRequestCanBeCancelled(t *testing.T) {
	s := newServer()
	lsp.Handle(s, "wait", func(ctx context.Context, _ *struct{}) (bool, error) {
		<-ctx.Done()
		return false, ctx.Err()
	})
	replies, _ := serve(t, s, initialize(""), frame(`{"jsonrpc": "2.0", "id": "w", "method": "wait"}`),
		notify("$/cancelRequest", `"id": "w"`), call("shutdown", ""))
	require.Len(t, replies, 3)
	assert.EqualValues(t, protocol.LSPErrorCodesRequestCancelled, replies[1].Error.Code)
	assert.Zero(t, replies[2].Error)
}

func TestAnOutlineLosesItsDeepestLevelsFirst(t *testing.T) {
	text := "{" + strings.Repeat(`"a": {"b": 1, "c": 2},`, 4000) + "}"
	assert.Len(t, decode[[]protocol.SymbolInformation](t, ask(t, text, "textDocument/documentSymbol", "")), 4000)
	text = "{" + strings.Repeat(`"a": 1,`, 10_001) + "}"
	assert.Len(t, decode[[]protocol.SymbolInformation](t, ask(t, text, "textDocument/documentSymbol", "")), 10_000)
}

func TestSymbolKindsAreThoseOfTheClient(t *testing.T) {
	for valueSet, want := range map[string]protocol.SymbolKind{"": protocol.SymbolKindConstant, "14, 22": protocol.SymbolKindEnumMember} {
		capabilities := `"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [` + valueSet + `]}}}`
		replies, _ := serve(t, serverFor(lang.TypeScript), initialize(capabilities), didOpen("enum E { A }"),
			call("textDocument/documentSymbol", document))
		symbols := decode[[]protocol.SymbolInformation](t, string(replies[2].Result))
		assert.Equal(t, want, symbols[len(symbols)-1].Kind)
	}
}

func TestFormattingIsOfferedOnlyForLanguagesThatHaveIt(t *testing.T) {
	open := func(file, id string) string {
		return notify("textDocument/didOpen", fmt.Sprintf(`"textDocument": {"uri": "file:///%s", "languageId": %q, "text": ""}`, file, id))
	}
	s := lsp.NewWorkspaceServer(&workspace.Workspace{Languages: lang.All()})
	replies, _ := serve(t, s, initialize(`"textDocument": {"rangeFormatting": {"dynamicRegistration": true}}`),
		open("a.go", "go"), open("a.json", "json"), open("b.json", "json"))
	assert.NotContains(t, string(replies[0].Result), "documentRangeFormattingProvider")
	replies = slices.DeleteFunc(replies, func(r reply) bool { return r.Method != "client/registerCapability" })
	require.Len(t, replies, 1)
	assert.JSONEq(t, `{"registrations": [{"id": "textDocument/rangeFormatting json", "method": "textDocument/rangeFormatting",
		"registerOptions": {"documentSelector": [{"language": "json"}]}}]}`, string(replies[0].Params))
}

func TestARenameAddsNoMistakeThatACheckKnows(t *testing.T) {
	s := lsp.NewWorkspaceServer(&workspace.Workspace{Languages: lang.All()})
	const item = `"textDocument": {"uri": "file:///a.mjs"`
	replies, _ := serve(t, s, initialize(""), notify("textDocument/didOpen", item+`, "text": "let a; export {}"}`),
		call("textDocument/rename", item+`}, "position": {"line": 0, "character": 4}, "newName": "static"`))
	assert.Contains(t, replies[len(replies)-1].Error.Message, "the result would have a mistake")
}
