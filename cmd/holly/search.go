package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A searchRun is one run of "holly search".
type searchRun struct {
	hunt
	json           bool
	matches, files int
}

func (a *app) searchCommand() *cobra.Command {
	s := &searchRun{hunt: hunt{app: a}}
	cmd := &cobra.Command{
		Use:   "search [--json] PATTERN PATH...",
		Short: "Find code by its structure",
		Long: `Find code by its structure, and print the first line of each match.

` + patternHelp + ` A file with syntax errors is searched, and reported.`,
		Example: `  holly search 'errors.New($X)' .
  holly search --inside 'for $$$ := range $_ { $$$ }' 'defer $CALL' .
  holly search --where 'KEY=(?i)password' '$KEY: $VALUE' config/`,
		Args: withUsage(cobra.MinimumNArgs(2)),
		RunE: func(_ *cobra.Command, args []string) error {
			s.text = args[0]
			if err := s.run(args[1:], s.file); err != nil {
				return err
			}
			if s.matches == 0 {
				s.nothingFound()
			} else {
				fmt.Fprintf(s.stderr, "%s in %s\n", counted(s.matches, "match", "matches"), counted(s.files, "file", "files"))
			}
			return nil
		},
	}
	s.addFlags(cmd)
	cmd.Flags().BoolVar(&s.json, "json", false, "print a line of JSON for each match, with its whole text and its variables")
	return cmd
}

func (s *searchRun) file(in *input, r *report, rule *rule, root red.Node, matches []rewrite.Match) {
	if root.HasErrors() {
		printDiagnostics(&r.stderr, s.stderr.colour, in.name(), root, root.Diagnostics()[:1])
		r.refuse(in, errors.New("matches may be missed, because it has syntax errors"))
	}
	for _, m := range matches {
		if !r.spill() {
			return
		}
		if s.json {
			writeMatchJSON(&r.stdout, in, rule.variables, m)
		} else {
			writeMatch(&r.stdout, in, m)
		}
	}
	count := len(matches)
	r.then = func() { s.matches, s.files = s.matches+count, s.files+min(count, 1) }
}

// writeMatch writes where a match is and how it starts, with an ellipsis if there
// is more.
func writeMatch(w *bytes.Buffer, in *input, m rewrite.Match) {
	const most = 200 // characters
	text := textOf(in.text, m.Capture)
	line := text[:min(len(text), most)]
	if !isPlain(line) {
		line = text[:syntax.UTF32.Prefix(text, most)]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
	}
	fmt.Fprintf(w, "%s:%v: %s", in.name(), m.Position, printable(line))
	if len(line) < len(text) {
		w.WriteString(" …")
	}
	w.WriteByte('\n')
}

// A matchJSON is a match as --json prints it. Lines and columns count from one,
// and start and end are byte offsets.
type matchJSON struct {
	Path      string            `json:"path"`
	Line      int               `json:"line"`
	Column    int               `json:"column"`
	Start     int               `json:"start"`
	End       int               `json:"end"`
	Text      string            `json:"text"`
	Variables map[string]string `json:"variables"`
}

func writeMatchJSON(w io.Writer, in *input, variables []string, m rewrite.Match) {
	out := matchJSON{
		in.name(), m.Position.Line + 1, m.Position.Column + 1, m.Span().Start, m.Span().End,
		textOf(in.text, m.Capture), map[string]string{},
	}
	for _, name := range variables {
		out.Variables[name] = textOf(in.text, m.Get(name))
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(out) // strings and numbers, into a buffer
}
