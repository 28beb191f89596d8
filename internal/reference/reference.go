// Package reference compares one of holly's languages with a program that is known to parse it
// rightly. It is for their tests.
package reference

import (
	"os/exec"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Question is a text for the program to parse. The path tells only its dialect.
type Question struct {
	Path  string `json:"path"`
	Text  string `json:"text"`
	Nodes bool   `json:"nodes"` // are wanted too
}

// An Answer is the program's first complaint, or else the statements and expressions that it found.
type Answer struct {
	Error string
	Nodes []Node
}

// A Node has offsets in bytes.
type Node struct {
	Kind       string
	Start, End int
}

// A Parser is a running program.
type Parser func(Question) Answer

// Start runs a program that answers each Question, as a line of JSON, with an Answer.
func Start(t *testing.T, cmd *exec.Cmd) Parser {
	t.Helper()
	return testenv.Ask[Question, Answer](t, cmd)
}

// Complaint returns the first thing that the program finds wrong with a text, or "".
func (ask Parser) Complaint(path, text string) string {
	return ask(Question{Path: path, Text: text}).Error
}

// Compare checks that each file prints back and gets the program's verdict, and that each of the
// program's nodes has one of the same span. It leaves out files that are not UTF-8.
func (ask Parser) Compare(t *testing.T, paths []string, language func(path string) *parser.Language) {
	t.Helper()
	var files, invalid, nodes int
	for _, path := range paths {
		src := testenv.Read(t, path)
		root, err := language(path).Parse(src)
		require.NoError(t, err)
		require.Equal(t, src, root.FullText(), path)
		if !utf8.ValidString(src) {
			t.Logf("%s is not UTF-8", path)
			continue
		}
		answer := ask(Question{path, src, true})
		files, nodes = files+1, nodes+len(answer.Nodes)
		switch {
		case answer.Error != "" && !root.HasErrors():
			t.Errorf("%s: accepted, but: %s", path, answer.Error)
		case answer.Error != "":
			invalid++
		case root.HasErrors():
			d := root.Diagnostics()[0]
			line := root.Slice(root.Line(root.Position(d.Span.Start, syntax.UTF8).Line))
			t.Errorf("%s:%v: %s: %.100s", path, root.Location(d.Span.Start), d.Message, line)
		default:
			compareSpans(t, path, root, answer.Nodes)
		}
	}
	assert.Positive(t, nodes)
	t.Logf("%d files, %d of them invalid; %d nodes", files, invalid, nodes)
}

func compareSpans(t *testing.T, path string, root red.Node, nodes []Node) {
	t.Helper()
	spans := map[syntax.Span]bool{}
	for c := root.Cursor(); c.Next(); {
		spans[c.Span()] = true
	}
	for _, n := range nodes {
		if span := (syntax.Span{Start: n.Start, End: n.End}); !spans[span] {
			t.Errorf("%s:%v: no node for the %s %.100q", path, root.Location(n.Start), n.Kind, root.Slice(span))
			return
		}
	}
}
