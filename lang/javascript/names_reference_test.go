package javascript_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/scope"
)

func referenceResolver(t *testing.T) *reference.Resolver {
	t.Helper()
	isFree := func(name scope.Name) bool { return name.Declaration == nil }
	r := &reference.Resolver{Language: languageOf, IsFree: isFree}
	r.Exception = func(name scope.Name, use reference.Use) string {
		switch isOnlyOurs := use.Variable == ""; {
		case isOnlyOurs && name.Token.Kind() == javascript.KindPrivateName:
			return "a private name"
		case isOnlyOurs && name.Namespace == "type" && name.Declaration == nil:
			return "a type that is a keyword to TypeScript"
		case isOnlyOurs && isInClosingTag(name):
			return "a closing tag"
		case isOnlyOurs && (name.Text == "this" || name.Text == "super" || name.Text == "arguments"):
			return "this, super or arguments"
		case name.Declares && name.Declaration.Duplicate:
			return "declared twice"
		case name.Meaning == scope.Undeclared && strings.Contains(name.Token.Root().FullText(), "declare global"):
			return "declare global"
		case name.Binds && !name.Declares && name.Declaration.Token.Parent().Kind() == javascript.KindImportSpecifier:
			return "a value with the name of an imported type"
		case strings.Contains(use.Variable, "-"):
			return "a tag with a hyphen"
		}
		return ""
	}
	r.Start(t, testenv.Node(t, "testdata/names.cjs"))
	return r
}

func isInClosingTag(name scope.Name) bool {
	return name.Token.PrevToken().Kind() == javascript.KindLessSlash
}

func TestNamesMeanWhatESLintScopeSays(t *testing.T) {
	counts := referenceResolver(t).Compare(t, realFiles(t, 200, ofJavaScript))
	assert.Greater(t, counts[""], 5_000)
}

func TestNamesMeanWhatTypeScriptSays(t *testing.T) {
	counts := referenceResolver(t).Compare(t, realFiles(t, 100, ofTypeScript))
	assert.Greater(t, counts[""], 5_000)
}

func TestRandomRenamesKeepWhatTheReferencesSay(t *testing.T) {
	paths := realFiles(t, 60, append(ofTypeScript, ofJavaScript...))
	counts := referenceResolver(t).Rename(t, paths, *mutation.Seed, testenv.Steps(t, 10))
	assert.Greater(t, counts[nil], 30)
	assert.Positive(t, counts[scope.ErrCapture])
}
