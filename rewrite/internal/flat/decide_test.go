package flat_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite/internal/flat"
)

// Each file in testdata holds the cases of one language. A rule is a line of the
// form "rule PATTERN ⇒ TEMPLATE". Each line after it is "SOURCE ⇒ RESULT", and
// then "‖ WORDS" if a match is skipped for a reason with those words. A result
// that is left out is the source. "↵" is a line break.
func TestCases(t *testing.T) {
	plain, err := blocks.New("plain", blocks.Config{Operators: []string{"==", "->", ":="}})
	require.NoError(t, err)
	for _, lang := range []*parser.Language{
		blocks.C, blocks.Java, blocks.CSharp, blocks.Rust, blocks.SQL, plain,
	} {
		data, err := os.ReadFile(filepath.Join("testdata", lang.Name()+".txt"))
		require.NoError(t, err)
		var from, to string
		for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") {
			code, reason := cut(strings.ReplaceAll(line, "↵", "\n"), "‖")
			src, want := cut(code, "⇒")
			if rule, ok := strings.CutPrefix(src, "rule "); ok {
				from, to = rule, want
			} else if src != "" {
				if !strings.Contains(code, "⇒") {
					want = src
				}
				t.Run(fmt.Sprintf("%s.txt:%d", lang.Name(), i+1), func(t *testing.T) {
					checkCase(t, decide(t, lang, from, to, src), want, reason)
				})
			}
		}
	}
}

func cut(text, mark string) (before, after string) {
	before, after, _ = strings.Cut(text, mark)
	return strings.Trim(before, " "), strings.Trim(after, " ")
}

func checkCase(t *testing.T, r *rendering, want, reason string) {
	t.Helper()
	require.NotEmpty(t, r.found, r.src)
	assert.Equal(t, want, strings.Trim(r.String(), " "), r.skips())
	if reason == "" {
		assert.Empty(t, r.skips(), r.src)
	} else {
		assert.Contains(t, strings.Join(r.skips(), "\n"), reason, r.src)
	}
}

func TestAGrammarNeedsNoDecisions(t *testing.T) {
	r := decide(t, golang.Language, "twice($X)", "$X * 2", "package p; var _ = 1 / twice(a + b)")
	assert.Equal(t, []flat.Decision{{}}, r.decisions)
}
