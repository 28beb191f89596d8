package javascript_test

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var conformance = flag.String("conformance", "testdata", "the folder tests/cases/conformance of a clone of TypeScript")

var fileHeader = regexp.MustCompile(`(?im)^//\s*@filename:\s*(\S+)`)

// filesOf returns the files within one of TypeScript's tests.
func filesOf(path, text string) (files []reference.Question) {
	for _, header := range slices.Backward(fileHeader.FindAllStringSubmatchIndex(text, -1)) {
		files = append(files, reference.Question{Path: text[header[2]:header[3]], Text: text[header[0]:]})
		text = text[:header[0]]
	}
	return append(files, reference.Question{Path: path, Text: text})
}

// TypeScript's parser leaves many mistakes of syntax to its checker. So where holly rejects what
// that parser takes, the checker must complain too, within the same lines.
func TestConformance(t *testing.T) {
	cmd := testenv.Node(t, "testdata/reference.cjs")
	cmd.Args = append(cmd.Args, "checker")
	checker, parser := testenv.Ask[reference.Question, struct{ Lines []int }](t, cmd), referenceParser(t)
	var parsed, rejected int
	for _, path := range testenv.Sources(t, *conformance, 1<<20, ".ts", ".tsx") {
		for _, file := range filesOf(path, testenv.Read(t, path)) {
			isCode := slices.ContainsFunc(slices.Concat(ofJavaScript, ofTypeScript), func(extension string) bool {
				return strings.HasSuffix(file.Path, extension)
			})
			if !isCode || !utf8.ValidString(file.Text) || parser(file).Error != "" {
				continue
			}
			root, err := languageOf(file.Path).Parse(file.Text)
			require.NoError(t, err)
			if !root.HasErrors() {
				parsed++
				continue
			}
			rejected++
			if d := root.Diagnostics()[0]; !isKnown(path) && !slices.ContainsFunc(checker(file).Lines, isNear(root, d.Span)) {
				t.Errorf("%s:%v: %s: %.80s", path, root.Location(d.Span.Start), d.Message, root.Slice(root.Line(lineOf(root, d.Span.Start))))
			}
		}
	}
	t.Logf("TypeScript's parser takes %d files; holly rejects %d of them", parsed+rejected, rejected)
}

// isKnown reports whether a test has a mistake that this compiler finds elsewhere, or only with other options.
func isKnown(path string) bool {
	return slices.ContainsFunc([]string{
		"labeledStatementWithLabel",          // label: function* f() {}
		"parserErrorRecovery_ParameterList6", // x: break
		"jsDeclarationsTypeReferences4",      // a namespace in a .js file
		"parserGreaterThanTokenAmbiguity15",  // 1 >>= 2 on three lines, of which holly blames the last
		"parserGreaterThanTokenAmbiguity20",  // the same with >>>=
	}, func(name string) bool { return strings.Contains(path, name) })
}

func lineOf(root red.Node, offset int) int { return root.Position(offset, syntax.UTF8).Line }

// isNear returns whether a line is one of a span's, or next to them.
func isNear(root red.Node, span syntax.Span) func(line int) bool {
	return func(line int) bool { return lineOf(root, span.Start)-1 <= line && line <= lineOf(root, span.End)+1 }
}
