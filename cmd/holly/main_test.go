package main

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/syntax"
)

// An outcome is what a run of the command did.
type outcome struct {
	code           int
	stdout, stderr string
}

// holly runs the command in this process.
func holly(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

var inFolder = testenv.InFolder

func TestWrongUsage(t *testing.T) {
	inFolder(t, map[string]string{"a.json": "1", "notes.txt": "x", "dir/b.json": "1"})
	for want, args := range map[string][]string{
		`unknown command "nope"`:     {"nope"},
		"usage: holly parse FILE":    {"parse"},
		"unknown flag: --nope":       {"check", "--nope", "a.json"},
		`unknown language "cobol"`:   {"check", "--lang", "cobol", "a.json"},
		`unknown format "xml"`:       {"parse", "--format", "xml", "a.json"},
		"notes.txt: cannot tell the": {"check", "notes.txt"},
		"standard input has no name": {"tokens", "-"},
		"gone.json: ":                {"parse", "gone.json"},
		"dir: is a folder":           {"parse", "dir"},
	} {
		got := holly("", args...)
		assert.Equal(t, 2, got.code, want)
		assert.Empty(t, got.stdout, want)
		assert.Contains(t, got.stderr, want)
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for want, args := range map[string][]string{
		"Available Commands": {"--help"},
		"holly version":      {"--version"},
		"__start_holly":      {"completion", "bash"},
		"jsonc":              {"__complete", "check", "--lang", ""},
	} {
		got := holly("", args...)
		assert.Zero(t, got.code, want)
		assert.Contains(t, got.stdout, want)
	}
}

func TestFileOverTheLimitIsRefusedUnread(t *testing.T) {
	inFolder(t, map[string]string{"big.json": "", "ok.json": "["})
	require.NoError(t, os.Truncate("big.json", syntax.MaxSize+1))
	got := holly("", "check", ".")
	assert.Equal(t, 2, got.code)
	assert.Equal(t, "holly: big.json: source is larger than the limit of 1 GiB\n", got.stderr)
	assert.Contains(t, got.stdout, "ok.json:1:2:")
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestClosedPipeEndsQuietly(t *testing.T) {
	var stderr strings.Builder
	assert.Zero(t, run([]string{"parse", "--lang", "json", "-"}, strings.NewReader("[1]"), closedPipe{}, &stderr))
	assert.Empty(t, stderr.String())
}
