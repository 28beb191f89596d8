package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A rewriteRun is one run of "holly rewrite".
type rewriteRun struct {
	hunt
	write bool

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
				return usageError(cmd, errWriteStdin)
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
	found, rewritten, changed := len(matches), 0, 0
	r.then = func() { w.matches, w.rewritten, w.files = w.matches+found, w.rewritten+rewritten, w.files+changed }
	switch {
	case rule.templateErr != nil && found > 0:
		rule.matched.Store(true)
	case root.HasErrors():
		printDiagnostics(&r.stderr, w.stderr.colour, in.name(), root, root.Diagnostics()[:1])
		r.refuse(in, errors.New("not rewritten, because it has syntax errors"))
	case found > 0:
		path := in.path
		if path == stdinPath {
			path = ""
		}
		result, _ := rule.apply(path, root, matches) // the tree has no errors
		w.reportSkipped(in, r, result.Skipped)
		found = len(result.Rewritten) + len(result.Skipped)
		if text := result.Root.FullText(); w.put(in, r, text) {
			if rewritten = len(result.Rewritten); text != in.text {
				changed = 1
			}
		}
	}
}

func (w *rewriteRun) reportSkipped(in *input, r *report, skipped []*rewrite.Error) {
	for _, skip := range skipped {
		fmt.Fprintf(&r.stderr, "%s:%v: skipped: %v: %s\n", in.name(), skip.Position, skip.Reason, printable(skip.Detail))
		r.status = findings
		r.spill()
	}
}

// put prints or writes the new text, and reports whether it could.
func (w *rewriteRun) put(in *input, r *report, text string) bool {
	switch lang := cmp.Or(w.selector.chosen, languageOf(in.path)); {
	case lang.Language == json.Language && !isStrictJSON(text) && isStrictJSON(in.text):
		r.refuse(in, errors.New("not rewritten, because it would no longer be strict JSON; --lang jsonc allows that"))
		return false
	case w.write:
		return r.write(in, text)
	default:
		r.stdout.WriteString(files.Change{Path: in.path, Old: in.text, New: text}.Diff())
		return true
	}
}

func isStrictJSON(text string) bool {
	root, err := json.Language.Parse(text)
	return err == nil && !root.HasErrors()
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
