package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A rewriteRun is one run of "holly rewrite".
type rewriteRun struct {
	hunt
	write bool
	seen  sync.Map // the files with matches, by their real paths

	matches, rewritten, files int
}

func (a *app) rewriteCommand() *cobra.Command {
	w := &rewriteRun{hunt: hunt{app: a}}
	cmd := &cobra.Command{
		Use:   "rewrite [-w] [--import PATH]... PATTERN TEMPLATE PATH...",
		Short: "Rewrite code by its structure",
		Long: `Rewrite code by its structure, and print a diff that "git apply" takes.

` + patternHelp + `

The template is code with the pattern's variables; an empty one removes the
matches. Comments and layout stay, and parentheses and Go's imports are seen to.
A match that would lose a comment or parse differently than the template says is
skipped and reported, as is a file with syntax errors.`,
		Example: `  holly rewrite 'interface{}' 'any' .
  holly rewrite -w 'log.Print($X)' 'slog.Info($X)' .
  holly rewrite -w --import example.com/yaml 'json.Marshal($X)' 'yaml.Marshal($X)' .`,
		Args: withUsage(cobra.MinimumNArgs(3)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if w.text, w.template = args[0], &args[1]; w.write && slices.Contains(args[2:], stdinPath) {
				return usageError(cmd, errors.New("-w cannot write to standard input"))
			}
			err := w.run(args[2:], w.file)
			if err == nil {
				w.summarize()
			}
			return err
		},
	}
	w.addFlags(cmd)
	cmd.Flags().BoolVarP(&w.write, "write", "w", false, "write each file in place")
	return cmd
}

func (w *rewriteRun) file(in *input, r *report, rule *rule, root red.Node, matches []rewrite.Match) {
	if w.isRepeated(in) {
		return
	}
	found, rewritten, changed := len(matches), 0, 0
	r.then = func() { w.matches, w.rewritten, w.files = w.matches+found, w.rewritten+rewritten, w.files+changed }
	switch {
	case rule.templateErr != nil && found > 0:
		rule.matched.Store(true)
	case root.HasErrors():
		printDiagnostics(&r.stderr, w.stderr.colour, in.name(), root, root.Diagnostics()[:1])
		fmt.Fprintf(&r.stderr, "holly: %s: not rewritten, because it has syntax errors\n", in.name())
		r.status = findings
	case found > 0:
		path := in.path
		if path == stdinPath {
			path = ""
		}
		result, _ := rule.apply(path, root, matches) // the tree has no errors
		w.reportSkipped(in, r, result.Skipped)
		found = len(result.Rewritten) + len(result.Skipped)
		change := files.Change{Path: in.path, Old: in.text, New: result.Root.FullText()}
		if w.put(in, r, change) {
			if rewritten = len(result.Rewritten); change.New != change.Old {
				changed = 1
			}
		}
	}
}

// isRepeated reports whether an earlier path has led to the same file, which
// must not be rewritten twice.
func (w *rewriteRun) isRepeated(in *input) bool {
	path, _ := filepath.Abs(in.path) // a file that was read has one
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_, repeated := w.seen.LoadOrStore(path, true)
	return repeated
}

func (w *rewriteRun) reportSkipped(in *input, r *report, skipped []*rewrite.Error) {
	for _, skip := range skipped {
		fmt.Fprintf(&r.stderr, "%s:%v: skipped: %v: %s\n", in.name(), skip.Position, skip.Reason, printable(skip.Detail))
		r.status = findings
		r.spill()
	}
}

// put prints or writes a change, and reports whether it could.
func (w *rewriteRun) put(in *input, r *report, change files.Change) bool {
	if !w.write {
		r.stdout.WriteString(change.Diff())
		return true
	}
	err := files.Write(change)
	if err != nil {
		if r.fail(fileError(in.name(), err)); errors.Is(err, files.ErrChanged) {
			r.status = findings
		}
	}
	return err == nil
}

func (w *rewriteRun) summarize() {
	if w.matches == 0 {
		w.nothingFound()
		return
	}
	for _, rule := range w.rules {
		if rule.matched.Load() && rule.templateErr != nil {
			fmt.Fprintf(w.stderr, "holly: %v\n", rule.templateErr)
			w.worsen(findings)
		}
	}
	verb, fileVerb := "to rewrite", "to change"
	if w.write {
		verb, fileVerb = "rewritten", "changed"
	}
	fmt.Fprintf(w.stderr, "%s %s, %d skipped, %s %s\n",
		counted(w.rewritten, "match", "matches"), verb, w.matches-w.rewritten, counted(w.files, "file", "files"), fileVerb)
}
