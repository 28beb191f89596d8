// Package suite reads the TOML of the corpus, for the tests of toml and tomledit.
package suite

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

// A Case is a text and its verdict.
type Case struct {
	Name  string
	Valid bool
	Input string
	JSON  string // the values, for a valid case of toml-test
}

// Cases returns those of toml-test.
func Cases(t testing.TB) (cases []Case) {
	for line := range strings.Lines(testenv.Read(t, testenv.Corpus(t, "toml-test", "cases.jsonl"))) {
		var c struct {
			Case
			InputBase64 []byte
		}
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		c.Input += string(c.InputBase64)
		cases = append(cases, c.Case)
	}
	return cases
}

// Real returns the files of real projects.
func Real(t testing.TB) (cases []Case) {
	for _, path := range testenv.Sources(t, testenv.Corpus(t, "toml-real"), 100, ".toml") {
		cases = append(cases, Case{Name: path, Valid: true, Input: testenv.Read(t, path)})
	}
	return cases
}
