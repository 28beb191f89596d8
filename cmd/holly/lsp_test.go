package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/internal/testenv"
)

func TestServerExitsWithOneWithoutShutdown(t *testing.T) {
	assert.Equal(t, outcome{1, "", "holly: the client left without a shutdown request\n"}, holly("", "lsp", "--stdio"))
}

// session returns the messages between an initialize and a shutdown, framed.
func session(messages ...string) (in string) {
	for _, message := range slices.Concat(
		[]string{`"id": 1, "method": "initialize", "params": {"capabilities": {}}`},
		messages,
		[]string{`"id": "last", "method": "shutdown"`},
	) {
		body := `{"jsonrpc": "2.0", ` + message + "}"
		in += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return in
}

func TestServerChecksAGrammarFileAsCheckDoes(t *testing.T) {
	const text = `holly 1; language x; rule File = Nope;`
	want, _, _ := strings.Cut(holly(text, "check", "--lang", "holly", "-").stdout, "\n")
	_, want, _ = strings.Cut(want, ": ")
	require.Contains(t, want, "Nope")
	got := holly(session(`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a.holly", "text": "`+text+`"}}`), "lsp")
	assert.Equal(t, 1, strings.Count(got.stdout, fmt.Sprintf(`"message":%q`, want)), got.stdout)
}

func TestServerTakesAGrammar(t *testing.T) {
	in := session(
		`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a", "text": "int main() { return 1 }"}}`,
		`"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": "file:///a"}}`,
	)
	got := holly(in, "lsp", "--grammar", filepath.Join("..", "..", "examples", "toyc", "toyc.holly"))
	assert.Zero(t, got.code)
	assert.Contains(t, got.stdout, `"message":"expected \";\"`)
	assert.Contains(t, got.stdout, `"name":"main","kind":12`)
}

func TestBuiltServer(t *testing.T) {
	program := filepath.Join(t.TempDir(), "holly.exe")
	out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	t.Run("a burst of changes applies in order", func(t *testing.T) { testBurst(t, program) })
	t.Run("Neovim sees a diagnostic come and go", func(t *testing.T) { testNeovim(t, program) })
	t.Run("Neovim goes to a definition and renames", func(t *testing.T) { testNeovimNames(t, program) })
	t.Run("Neovim formats a file with no last line break", func(t *testing.T) { testNeovimFormat(t, program) })
	t.Run("Neovim applies a rule's fix", func(t *testing.T) { testNeovimFix(t, program) })
}

// testBurst appends a member with each change, at a place that is right only if
// all changes before it were made, and reads the members back as symbols.
func testBurst(t *testing.T, program string) {
	const file = `"textDocument": {"uri": "file:///a.json", "version": %d, "text": "{\"0\":0}"}`
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "lsp")
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}))
	conn.Go(ctx, func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })
	params := func(format string, args ...any) jsonrpc2.RawMessage { return fmt.Appendf(nil, "{"+format+"}", args...) }
	call := func(method string, params jsonrpc2.RawMessage) (result jsonrpc2.RawMessage) {
		_, err := conn.Call(ctx, method, params, &result)
		require.NoError(t, err)
		return result
	}

	call("initialize", params(`"capabilities": {}`))
	require.NoError(t, conn.Notify(ctx, "textDocument/didOpen", params(file, 0)))
	want, end := []string{"0"}, len(`{"0":0`)
	for i := 1; i <= 1000; i++ {
		member, at := fmt.Sprintf(`,"%d":0`, i), fmt.Sprintf(`{"line": 0, "character": %d}`, end)
		require.NoError(t, conn.Notify(ctx, "textDocument/didChange",
			params(file+`, "contentChanges": [{"range": {"start": %s, "end": %s}, "text": %q}]`, i, at, at, member)))
		want, end = append(want, fmt.Sprint(i)), end+len(member)
	}
	var symbols []protocol.SymbolInformation
	require.NoError(t, protocol.Unmarshal(call("textDocument/documentSymbol", params(file, 0)), &symbols))
	var got []string
	for _, symbol := range symbols {
		got = append(got, symbol.Name)
	}
	assert.Equal(t, want, got)

	call("shutdown", nil)
	require.NoError(t, conn.Notify(ctx, "exit", nil))
	<-conn.Done()
	assert.NoError(t, cmd.Wait())
}

// neovim runs a script of testdata on one of some files, and returns the lines that it prints.
func neovim(t *testing.T, program, script, file string, files map[string]string) []string {
	script, err := filepath.Abs(filepath.Join("testdata", script))
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, testenv.Program(t, "nvim"), "--headless", "--clean", "-n", file, "-S", script)
	inFolder(t, files)
	home := t.TempDir()
	cmd.Env = append(os.Environ(), "HOLLY="+program, "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home)
	out, err := cmd.Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func testNeovim(t *testing.T, program string) {
	assert.Equal(t, []string{
		"opened: []",
		`broken: [0:10-11 expected "," or "]", found number 1]`,
		"mended: []",
	}, neovim(t, program, "neovim.lua", "é b.json", map[string]string{"é b.json": "[\"🌵é\", 1]\n"}))
}

func testNeovimFix(t *testing.T, program string) {
	assert.Equal(t, []string{"no-eval: b is run as code", "import ast", "", `a = "🌵", ast.literal_eval(b)`},
		neovim(t, program, "neovim_fix.lua", "a.py", map[string]string{
			".holly/rules/r.yml": noEval + "fix: ast.literal_eval($X)\n",
			"a.py":               "a = \"🌵\", eval(b)\n",
		}))
}

func testNeovimNames(t *testing.T, program string) {
	grammar, err := filepath.Abs("../../examples/lua/lua.holly")
	require.NoError(t, err)
	for file, c := range map[string]struct{ text, grammar, definition string }{
		"a.go":  {"package p\n\nfunc f(old int) any {\n\treturn g(\"🌵\", old)\n}", "", "3:7"},
		"a.py":  {"def f():\n    old = 1\n    return g(\"🌵\", old)", "", "2:4"},
		"a.lua": {"local old = 1\nreturn g(\"🌵\", old)", grammar, "1:6"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Setenv("HOLLY_GRAMMAR", c.grammar)
			got := neovim(t, program, "neovim_names.lua", file, map[string]string{file: c.text + "\n"})
			assert.Equal(t, c.definition+"\n"+strings.ReplaceAll(c.text, "old", "fresh"), strings.Join(got, "\n"))
		})
	}
}

func testNeovimFormat(t *testing.T, program string) {
	assert.Equal(t, []string{"1 lines: [1, 2]"}, neovim(t, program, "neovim_format.lua", "a.json", map[string]string{"a.json": "[1,2]"}))
}
