package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/testenv"
)

// Each of these reads a JSON file, whose name comes last.
var (
	readers = [][]string{{"check"}, {"search", "1"}, {"json", "get", "/a"}}
	writers = [][]string{{"fmt", "-w"}, {"rewrite", "-w", "1", "3"}, {"json", "set", "-w", "/c", "3"}, {"json", "remove", "-w", "/a"}}
)

func TestFilesAsPeopleSaveThemWorkLikeCleanOnes(t *testing.T) {
	const clean, name = "{\n\t\"a\":\t1,\n\t\"b\": [1,2]\n}", "é d/A b.JSON"
	save := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, args := range slices.Concat(readers, writers) {
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			inFolder(t, map[string]string{"a.json": clean, name: save(clean)})
			want, got := holly("", append(args, "a.json")...), holly("", append(args, name)...)
			assert.Zero(t, got.code, got.stderr)
			assert.Equal(t, want.stdout, strings.ReplaceAll(got.stdout, name, "a.json"))
			assert.Equal(t, save(testenv.Read(t, "a.json")), testenv.Read(t, name))
			assert.Equal(t, slices.Contains(args, "-w"), testenv.Read(t, "a.json") != clean)
		})
	}
}

func TestOtherEncodingsAreNamedAndLeftAlone(t *testing.T) {
	wide := strings.Join(strings.Split(`{"a":  1}`, ""), "\x00") + "\x00"
	for text, cause := range map[string]string{
		"{\"a\":  1, \"b\": \"caf\xe9\"}": "invalid UTF-8 (byte 0xE9)",
		"\xff\xfe" + wide:                 "the file is UTF-16",
		wide:                              "if the file is UTF-16",
	} {
		inFolder(t, map[string]string{"a.json": text})
		for _, args := range slices.Concat(readers, writers) {
			got := holly("", append(args, "a.json")...)
			found := args[0] == "search" && got.stdout != ""
			assert.Equal(t, map[bool]int{true: 0, false: 1}[found], got.code, args)
			assert.Contains(t, got.stdout+got.stderr, cause, args)
			assert.Equal(t, text, testenv.Read(t, "a.json"), args)
		}
	}
}
