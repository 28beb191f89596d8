package python

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Check returns the mistakes in a file: its syntax errors, and the few others that ast.parse finds.
// If the file is not UTF-8 and its coding line says so, that is the one mistake.
func Check(root red.Node) []syntax.Diagnostic {
	if !Language.Description().SameKinds(root.Description()) {
		return root.Diagnostics()
	}
	if mistake, found := checkEncoding(root); found {
		return []syntax.Diagnostic{mistake}
	}
	if root.HasErrors() {
		return root.Diagnostics()
	}
	return checkFutures(root)
}

// codingLine finds the name of an encoding in a comment on one of the first two lines.
var codingLine = regexp.MustCompile(
	`^\x{FEFF}?(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)`)

func checkEncoding(root red.Node) (mistake syntax.Diagnostic, found bool) {
	head := root.Slice(syntax.Span{End: root.FirstToken().Span().Start})
	at := codingLine.FindStringSubmatchIndex(head)
	if at == nil {
		return mistake, false
	}
	mistake.Span = syntax.Span{Start: at[2], End: at[3]}
	name := head[at[2]:at[3]]
	switch plain := strings.ReplaceAll(strings.ToLower(name), "_", "-"); {
	case plain == "utf-8" || strings.HasPrefix(plain, "utf-8-"):
	case strings.HasPrefix(head, syntax.ByteOrderMark):
		mistake.Message = `after a byte order mark, the encoding must be "utf-8"`
	case plain != "utf8" && root.HasErrors() && !utf8.ValidString(root.FullText()):
		mistake.Message = fmt.Sprintf("the file is in the encoding %s, and holly reads only UTF-8", name)
	}
	return mistake, mistake.Message != ""
}

var futureFeatures = []string{
	"nested_scopes", "generators", "division", "absolute_import", "with_statement", "print_function",
	"unicode_literals", "barry_as_FLUFL", "generator_stop", "annotations",
}

// checkFutures reads the imports from __future__ at the start of a file.
func checkFutures(root red.Node) (mistakes []syntax.Diagnostic) {
	for statement := range root.Field("body").Elements() {
		if isInDocstring(withoutParens(statement.FirstChild())) {
			continue
		}
		if statement.Kind() != KindImportFrom || statement.Field("module").Text() != "__future__" {
			break
		}
		for d := range dependencies(statement) {
			if !slices.Contains(futureFeatures, d.Name) {
				message := fmt.Sprintf("there is no future feature %q", d.Name)
				mistakes = append(mistakes, syntax.Diagnostic{Span: d.Node.Span(), Message: message})
			}
		}
	}
	return mistakes
}
