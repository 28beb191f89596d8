package lsp_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/graphql/graphqlfmt"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/parser"
)

func TestFormatting(t *testing.T) {
	const spaces, tabs = `, "options": {"tabSize": 4, "insertSpaces": true}`, `, "options": {"tabSize": 4, "insertSpaces": false}`
	edit := func(span, text string) string { return `{"range": ` + span + `, "newText": ` + quote(text) + `}` }
	for name, c := range map[string]struct{ text, lineEnd, method, params, want string }{
		"the client's spaces": {"{\n\"🌵\":1\n}\n", "", "formatting", spaces, edit(span(1, 0, 1, 0), "    ") + "," + edit(span(1, 5, 1, 5), " ")},
		"the client's tabs":   {"{\n\"a\": 1\n}\n", "", "formatting", tabs, edit(span(1, 0, 1, 0), "\t")},
		"nothing to do":       {"[1]\n", "", "formatting", spaces, ""},
		"a broken part":       {"[{\"a\"  1},2]\n", "", "formatting", spaces, fmt.Sprint(edit(span(0, 2, 0, 2), " "), ",", edit(span(0, 8, 0, 8), " "), ",", edit(span(0, 10, 0, 10), " "))},
		"a range":             {"[1,2,3,4]\n", "", "rangeFormatting", spaces + `, "range": ` + span(0, 4, 0, 6), edit(span(0, 5, 0, 5), " ")},
		"O5: CRLF is not split": {"{\n    \"a\": 1\n}\n", "\r\n", "formatting", spaces,
			edit(span(0, 1, 1, 0), "\r\n") + "," + edit(span(1, 10, 2, 0), "\r\n") + "," + edit(span(2, 1, 3, 0), "\r\n")},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer()
			s.AddFormatting(func(_ *lsp.File, o *format.Options) (*format.Formatter, error) {
				o.LineEnd = c.lineEnd
				return jsonfmt.New(json.JSONC), nil
			})
			replies, _ := serve(t, s, initialize(""), didOpen(c.text), call("textDocument/"+c.method, document+c.params))
			assert.Contains(t, string(replies[0].Result), `"documentRangeFormattingProvider":true`)
			answer := replies[len(replies)-1]
			require.Zero(t, answer.Error)
			assert.JSONEq(t, "["+c.want+"]", string(answer.Result))
		})
	}
}

func TestFormattingRefusesABrokenTopLevel(t *testing.T) {
	for _, c := range []struct {
		formatter  *format.Formatter
		text, want string
	}{
		{jsonfmt.New(json.JSONC), "{\"a\":1}\n{\"a\":2}\n", "jsonc, from 2:1 on"},
		{graphqlfmt.New(), "{a}\n= 1\n{b}\n", "graphql, from 2:1 on"},
	} {
		s := lsp.NewServer(func(_, _ string) *parser.Language { return c.formatter.Language })
		s.AddFormatting(func(*lsp.File, *format.Options) (*format.Formatter, error) { return c.formatter, nil })
		replies, _ := serve(t, s, initialize(""), didOpen(c.text), call("textDocument/formatting", document))
		assert.Equal(t, "refusing to format: the file's top level does not parse as "+c.want, replies[len(replies)-1].Error.Message)
	}
}
