package javascript_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/reference"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/parser"
)

var (
	ofJavaScript = []string{".js", ".jsx", ".mjs", ".cjs"}
	ofTypeScript = []string{".ts", ".tsx", ".mts", ".cts"}
)

func languageOf(path string) *parser.Language {
	switch filepath.Ext(path) {
	case ".ts", ".mts", ".cts":
		return javascript.TypeScript
	case ".tsx":
		return javascript.TSX
	default:
		return javascript.Language
	}
}

// referenceParser starts TypeScript's parser, or with the argument "espree" that one.
func referenceParser(t *testing.T, args ...string) reference.Parser {
	t.Helper()
	cmd := testenv.Node(t, "testdata/reference.cjs")
	cmd.Args = append(cmd.Args, args...)
	return reference.Start(t, cmd)
}

// realFiles returns a share of the sources of some pinned packages.
func realFiles(t *testing.T, most int, extensions []string) (paths []string) {
	t.Helper()
	return testenv.Sources(t, testenv.Packages(t, "@tanstack"), most, extensions...)
}

func TestRealFilesAgreeWithTypeScript(t *testing.T) {
	referenceParser(t).Compare(t, realFiles(t, 400, append(ofTypeScript, ofJavaScript...)), languageOf)
}

func TestMutationsOfJavaScript(t *testing.T) {
	score := mutate(t, ofJavaScript, mutation.Study{Reference: referenceParser(t, "espree").Complaint, Check: javascript.Check})
	assert.GreaterOrEqual(t, score.Same, 99.0)
}

// TypeScript's parser leaves some mistakes to its checker.
func TestMutationsOfTypeScript(t *testing.T) {
	score := mutate(t, ofTypeScript, mutation.Study{Reference: referenceParser(t).Complaint})
	assert.GreaterOrEqual(t, score.Same+score.Stricter, 99.0)
	assert.LessOrEqual(t, score.Stricter, 3.0)
}

func mutate(t *testing.T, extensions []string, study mutation.Study) mutation.Score {
	t.Helper()
	study.Paths, study.Language = realFiles(t, 1000, extensions), languageOf
	score := study.Run(t, testenv.Steps(t, 3000))
	assert.GreaterOrEqual(t, score.Single, 90.0)
	assert.GreaterOrEqual(t, score.Near, 90.0)
	assert.GreaterOrEqual(t, score.Whole, 95.0)
	return score
}
