package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A searchRun is one run of "holly search".
type searchRun struct {
	*app
	search workspace.Search
	json   bool
}

func (a *app) searchCommand() *cobra.Command {
	s := &searchRun{app: a}
	cmd := &cobra.Command{
		Use:   "search [--json] PATTERN PATH...",
		Short: "Find code by its structure",
		Long: `Find code by its structure, and print the first line of each match.

` + patternHelp + ` A file with syntax errors is searched, and reported.
The exit code is 0 if there is a match.`,
		Example: `  holly search 'errors.New($X)' .
  holly search --inside 'for $$$ := range $_ { $$$ }' 'defer $CALL' .
  holly search --where 'KEY=(?i)password' '$KEY: $VALUE' config/`,
		Args: withUsage(cobra.MinimumNArgs(2)),
		RunE: func(_ *cobra.Command, args []string) error {
			s.search.Pattern = args[0]
			return s.run(a.workspace.Walk(args[1:]...).ForPatterns())
		},
	}
	a.addSearchFlags(cmd, &s.search)
	cmd.Flags().BoolVar(&s.json, "json", false,
		"print a line of JSON for each match, with its whole text and its variables")
	return cmd
}

func (s *searchRun) run(walk *workspace.Walk) error {
	if err := cmp.Or(s.eachFile(walk, s.file), s.search.Err()); err != nil {
		return err
	}
	s.printPassedOver(&s.search)
	if s.total.matches == 0 {
		s.printNoMatch(&s.search, walk)
	} else {
		fmt.Fprintf(s.stderr, "%s in %s\n", counted(s.total.matches, "match", "matches"),
			counted(s.total.files, "file", "files"))
	}
	return nil
}

// file leaves the exit code alone, which says only whether there is a match.
func (s *searchRun) file(f *workspace.File, r *report) {
	found, err := s.search.Find(f)
	if found.SyntaxErrors.Len() > 0 {
		r.stderr.WriteString(found.SyntaxErrors.First().Show(s.stderr.colour))
		err = errors.New("matches may be missed, because it has syntax errors")
	}
	if err != nil && !errors.Is(err, workspace.ErrPattern) {
		r.warn(f, err)
	}
	r.counts = counts{matches: len(found.Matches), files: min(len(found.Matches), 1)}
	for _, m := range found.Matches {
		if !r.spill() {
			return
		}
		if s.json {
			writeMatchJSON(&r.stdout, f, found.Variables, m)
		} else {
			writeMatch(&r.stdout, f, m)
		}
	}
}

// writeMatch writes where a match is and how it starts, with an ellipsis if there
// is more.
func writeMatch(w *bytes.Buffer, f *workspace.File, m rewrite.Match) {
	const most = 200 // characters
	text := f.TextOf(m.Span())
	line := text
	if len(line) > most {
		line = text[:syntax.UTF32.Prefix(text, most)]
	}
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	fmt.Fprintf(w, "%s:%v: %s", f.Name(), m.Position, workspace.Printable(line))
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

func writeMatchJSON(w io.Writer, f *workspace.File, variables []string, m rewrite.Match) {
	out := matchJSON{
		f.Name(), m.Position.Line + 1, m.Position.Column + 1, m.Span().Start, m.Span().End,
		f.TextOf(m.Span()), map[string]string{},
	}
	for _, name := range variables {
		out.Variables[name] = f.TextOf(m.Get(name).Span())
	}
	writeJSONLine(w, out)
}

func writeJSONLine[T matchJSON | findingJSON](w io.Writer, value T) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and numbers, into a buffer
}
