package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/internal/testenv"
)

func TestFmtPrintsChecksAndWrites(t *testing.T) {
	const ugly, neat, broken = "[1,2,] // c", "[1, 2] // c\n", "[1,,  2]"
	inFolder(t, map[string]string{"a.json": ugly, "dir/b é.JSON": neat, "notes.txt": "x  y"})
	assert.Equal(t, outcome{0, neat, ""}, holly("", "fmt", "a.json"))
	assert.Equal(t, outcome{1, "a.json\n", ""}, holly("", "fmt", "--check", "."))
	assert.Equal(t, ugly, testenv.Read(t, "a.json"))

	require.NoError(t, os.WriteFile("0.json", []byte(broken), 0o644))
	got := holly("", "fmt", "-w", ".")
	assert.Equal(t, 1, got.code)
	assert.Empty(t, got.stdout)
	assert.Contains(t, got.stderr, "0.json:1:4: ")
	assert.Equal(t, broken, testenv.Read(t, "0.json"))
	assert.Equal(t, neat, testenv.Read(t, "a.json"))
	assert.Equal(t, outcome{}, holly("", "fmt", "--check", "a.json", "dir"))
}

func TestFmtStyle(t *testing.T) {
	const src = `{"a":[10,20]}`
	inFolder(t, map[string]string{
		".editorconfig": "\ufeffroot = true\r\n[*]\r\nmax_line_length = 16\r\nindent_size = 4\r\n" +
			"[*.json]\r\nend_of_line = CRLF\r\n[tabs/**]\r\nindent_style = tab\r\n",
		"free/.editorconfig": "[*]\nmax_line_length = off\nend_of_line = unset\nindent_size = many\n",
		"a.json":             src, "tabs/a.json": src, "free/a.json": src,
	})
	for args, want := range map[string]string{
		"a.json":                                      "{\r\n    \"a\": [\r\n        10, 20\r\n    ]\r\n}\r\n",
		"tabs/a.json":                                 "{\r\n\t\"a\": [\r\n\t\t10, 20\r\n\t]\r\n}\r\n",
		"free/a.json":                                 "{ \"a\": [10, 20] }\n",
		"--indent 1 --line-end lf tabs/a.json":        "{\n \"a\": [10, 20]\n}\n",
		"--width 80 a.json":                           "{ \"a\": [10, 20] }\r\n",
		"--indent tab --width 15 free/a.json":         "{\n\t\"a\": [10, 20]\n}\n",
		"--lang json --width 80 -":                    "{ \"a\": [10, 20] }\r\n",
		"--stdin-name free/new/missing.json -":        "{ \"a\": [10, 20] }\n",
		"--stdin-name free/package.json --indent 1 -": "{\n \"a\": [\n  10,\n  20\n ]\n}\n",
	} {
		assert.Equal(t, outcome{0, want, ""}, holly(src, append([]string{"fmt"}, strings.Fields(args)...)...), args)
	}
}

func TestFmtReadsEditorConfigInOrder(t *testing.T) {
	for config, indent := range map[string]string{
		"[*]\nindent_size = 4\n[*.json]\nindent_size = 3\n[*]\nindent_size = 5": "     ",
		"[*]\nindent_size = 4\n[*.json]\nindent_size = 3\n[*]\ncharset = utf-8": "   ",
		"[*]\nfolder = c:\\\nINDENT_STYLE = Tab":                                "\t",
		"ROOT = True":                                                           "  ",
		"":                                                                      " ",
	} {
		inFolder(t, map[string]string{".editorconfig": "[*]\nindent_size = 1", "a/.editorconfig": config, "a/a.json": "{\n\"a\":1}"})
		assert.Equal(t, outcome{0, "{\n" + indent + "\"a\": 1\n}\n", ""}, holly("", "fmt", "a/a.json"), config)
	}
}

func TestAnOddValueInAnEditorConfigStopsNothing(t *testing.T) {
	for _, odd := range []string{
		"file_header_template = `abc", `header = """abc`, "header = `a\nb c\nd`", "`quoted = 1", "= 1", "folder = c:\\",
		"header = caf\xe9", "max_line_length = `80", "header = " + strings.Repeat("x", 100_000),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			config := "root=true\n[*.cs]\n" + odd + "\n[*]\n" + odd + "\nindent_size = \"3\" ; why\nfooter = `"
			inFolder(t, map[string]string{".editorconfig": strings.ReplaceAll(config, "\n", end), "a.json": "{\n\"a\":1}"})
			assert.Equal(t, outcome{0, "{\n   \"a\": 1\n}\n", ""}, holly("", "fmt", "a.json"), "%.40q", odd)
		}
	}
}

func TestFmtNamesABadEditorConfig(t *testing.T) {
	for config, want := range map[string]string{
		"[a[]":         "the section [a[] is not a valid pattern",
		"[{a[}]":       "the section [{a[}] is not a valid pattern",
		"[[a]":         "the section [[a] is not a valid pattern",
		"[*]\nstray\n": "key-value delimiter not found: stray",
		"[*.json":      "the section [*.json lacks its closing bracket",

		"[*]\ncharset = utf-8\nindent_size 4\n": "key-value delimiter not found: indent_size 4",
	} {
		inFolder(t, map[string]string{".editorconfig": config, "a.json": "1"})
		path, err := filepath.Abs(".editorconfig")
		require.NoError(t, err)
		assert.Equal(t, outcome{2, "", "holly: a.json: " + path + ": " + want + "\n"}, holly("", "fmt", "a.json"))
	}
}

func TestAFileThatIsNamedTwiceIsWrittenOnce(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "[ 1 ]"})
	assert.Equal(t, outcome{}, holly("", "fmt", "-w", "a.json", "./a.json", "."))
	assert.Zero(t, holly("", "rewrite", "-w", "1", "[1]", "a.json", "./a.json", ".").code)
	assert.Equal(t, "[[1]]\n", testenv.Read(t, "a.json"))
}

func TestAFileThatChangedSinceItWasReadIsRefused(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "[2]"})
	var r report
	assert.False(t, r.write(files.Change{Path: "a.json", Old: "[1]", New: "[3]"}))
	assert.Equal(t, findings, r.status)
	assert.Equal(t, "holly: a.json: the file changed since it was read\n", r.stderr.String())
}

func TestFmtKeepsEncodings(t *testing.T) {
	const latin1, utf16 = "[\"caf\xe9\",1]", "\xff\xfe[\x001\x00]\x00"
	inFolder(t, map[string]string{"bom.json": "\ufeff{\r\n\t\"a\":1}", "latin1.json": latin1, "utf16.json": utf16})
	got := holly("", "fmt", "-w", ".")
	assert.Equal(t, 1, got.code)
	assert.Regexp(t, `latin1.json:1:6: .*UTF-8`, got.stderr)
	assert.Regexp(t, `utf16.json:1:1: .*UTF-16`, got.stderr)
	assert.Equal(t, "\ufeff{\r\n  \"a\": 1\r\n}\r\n", testenv.Read(t, "bom.json"))
	assert.Equal(t, latin1, testenv.Read(t, "latin1.json"))
	assert.Equal(t, utf16, testenv.Read(t, "utf16.json"))
}

func TestFmtWrongUsage(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "1", "bad/a.json": "1", "bad/.editorconfig": "[*"})
	for args, want := range map[string]string{
		"-w --check a.json":          "exclude each other",
		"-w --lang json -":           "cannot write to standard input",
		"-":                          "give --lang",
		"--stdin-name a.txt -":       "a.txt: cannot tell",
		"--stdin-name b.json a.json": "the only path",
		"--width 0 a.json":           "from 1 up",
		"--indent x a.json":          "from 1 to 256",
		"--line-end x a.json":        "lf, crlf or cr",
		"gone.json":                  "gone.json: ",
		"bad/a.json":                 ".editorconfig",
	} {
		got := holly("1", append([]string{"fmt"}, strings.Fields(args)...)...)
		assert.Equal(t, 2, got.code, args)
		assert.Empty(t, got.stdout, args)
		assert.Contains(t, got.stderr, want)
	}
}

func TestFmtInTheLanguageServer(t *testing.T) {
	inFolder(t, map[string]string{".editorconfig": "[*.json]\nindent_size = 3\n"})
	path, err := filepath.Abs("unsaved.json")
	require.NoError(t, err)
	var in strings.Builder
	for _, body := range []string{
		`"id": 1, "method": "initialize", "params": {"capabilities": {}}`,
		`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "URI", "languageId": "json", "version": 1, "text": "[\n// c\n]\n"}}`,
		`"id": 2, "method": "textDocument/formatting", "params": {"textDocument": {"uri": "URI"}, "options": {"tabSize": 8, "insertSpaces": true}}`,
	} {
		body = `{"jsonrpc": "2.0", ` + strings.ReplaceAll(body, "URI", string(uri.File(path))) + "}"
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	assert.Contains(t, holly(in.String(), "lsp").stdout, `"newText":"   "`)
}

func TestFmtLeavesOtherLanguagesAlone(t *testing.T) {
	inFolder(t, map[string]string{"a.go": "package  a", "a.py": "x  =  1", "a.c": "int  (x"})
	assert.Equal(t, outcome{}, holly("", "fmt", "--check", "."))
	assert.Equal(t, outcome{1, "", "holly: a.go: not formatted: Go has gofmt\n"}, holly("", "fmt", "-w", "a.go"))
	assert.Equal(t, outcome{1, "", "holly: a.py: not formatted: Python has black and ruff\n"}, holly("", "fmt", "-w", "a.py"))
	assert.Contains(t, holly("", "fmt", "-w", "a.c").stderr, "holly: a.c: not formatted: there is no formatter for c\n")
}

func TestFmtChangesLineEndsThatAreTokens(t *testing.T) {
	const rules = `holly 1; language conf; trivia Space @whitespace = / +/; trivia Comment @lineComment = /#[^\r\n]*/;
		token End = /\r?\n/; token Name = /[a-z]+/; rule File = Line*; rule Line = Pair? End; rule Pair = key:Name "=" value:Name;`
	inFolder(t, map[string]string{"conf.holly": rules, "a.conf": "a=b # c\r\n\n# d\r\ne=f\n"})
	assert.Equal(t, outcome{0, "a = b # c\r\n\r\n# d\r\ne = f\r\n", ""}, holly("", "fmt", "--grammar", "conf.holly", "a.conf"))
	assert.Equal(t, outcome{0, "a = b # c\n\n# d\ne = f\n", ""}, holly("", "fmt", "--grammar", "conf.holly", "--line-end", "lf", "a.conf"))
}

func TestFmtOtherLanguages(t *testing.T) {
	const rules = `holly 1;language sum;trivia Space@whitespace=/\s+/;token N=/\d+/;rule File=N* %"+"@fill;`
	inFolder(t, map[string]string{"a.gql": "{a}", "sum.holly": rules, "a.sum": "1+2"})
	assert.Equal(t, outcome{0, "{\n  a\n}\n", ""}, holly("", "fmt", "a.gql"))
	assert.Equal(t, outcome{0, "1+ 2\n", ""}, holly("", "fmt", "--grammar", "sum.holly", "."))
	assert.Contains(t, holly("", "fmt", "sum.holly").stdout, "\nrule File = N* % \"+\" @fill;\n")
}

func TestOurGrammarsAreFormatted(t *testing.T) {
	assert.Equal(t, outcome{}, holly("", "fmt", "--check", "--all", "--lang", "holly", testenv.Root()))
}

func TestFmtNamesTheEncodingOfAnEditorConfig(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "1", ".editorconfig": "\xff\xfe[\x00*\x00]\x00\n\x00"})
	assert.Contains(t, holly("", "fmt", "a.json").stderr, ".editorconfig: the file is not UTF-8")
}
