package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/internal/ordered"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

// A rewriteRun is one run of "holly rewrite".
type rewriteRun struct {
	*app
	rewrite workspace.Rewrite
	write   bool
}

func (a *app) rewriteCommand() *cobra.Command {
	w := &rewriteRun{app: a}
	cmd := &cobra.Command{
		Use:   "rewrite [-w] [--unsafe] [--typecheck] [--import [NAME=]PATH]... PATTERN TEMPLATE PATH...",
		Short: "Rewrite code by its structure",
		Long: `Rewrite code by its structure, and print a diff that "git apply" takes.

` + patternHelp + `

The template is code with the pattern's variables; an empty one removes the
matches. Comments and layout stay, and parentheses, Go's imports and gofmt are seen
to. A match is skipped and reported if it would lose a comment, parse differently
than the template says, or change what a name means or how often a call is made.
So is a file with syntax errors. If the pattern matches in two languages of a
folder, nothing is changed: choose one with --lang.`,
		Example: `  holly rewrite 'ioutil.ReadAll($R)' 'io.ReadAll($R)' ./...
  holly rewrite -w --lang go 'strings.Replace($S, $A, $B, -1)' 'strings.ReplaceAll($S, $A, $B)' .
  holly rewrite -w --import golang.org/x/sys/unix 'unix.Getpid()' 'os.Getpid()' .
  holly rewrite -w --import old=math/rand --import math/rand/v2 'old.Intn($N)' 'rand.IntN($N)' .`,
		Args: withUsage(cobra.MinimumNArgs(3)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if w.write && slices.Contains(args[2:], workspace.StdinPath) {
				return usageError(cmd, errWriteStdin)
			}
			w.rewrite.Pattern, w.rewrite.Template = args[0], args[1]
			return w.run(a.workspace.Walk(args[2:]...))
		},
	}
	a.addSearchFlags(cmd, &w.rewrite.Search)
	cmd.Flags().BoolVarP(&w.write, "write", "w", false, "write each file in place")
	cmd.Flags().BoolVar(&w.rewrite.Unsafe, "unsafe", false,
		"also make the matches that change a name's meaning or an effect, or remove less than a statement")
	cmd.Flags().BoolVar(&w.rewrite.Typecheck, "typecheck", false, "in Go, withdraw the matches that add a type error")
	return cmd
}

func (w *rewriteRun) run(walk *workspace.Walk) error {
	plan, err := w.rewrite.Plan(walk)
	w.progress.clear()
	for _, unread := range plan.Unread {
		fmt.Fprintf(w.stderr, "holly: %v\n", withAdvice(unread))
		w.worsen(failure)
	}
	if err != nil {
		return err
	}
	if err := w.printPlan(plan, walk, func(result workspace.Result, r *report) { w.file(result, r) }); err != nil {
		return err
	}
	w.printPassedOver(&w.rewrite.Search)
	if w.total.matches == 0 {
		w.printNoMatch(&w.rewrite.Search, walk)
	} else {
		w.summarize()
	}
	return nil
}

// printPlan runs work on the results of a plan, and prints their reports in order.
func (a *app) printPlan(plan workspace.Plan, walk *workspace.Walk, work func(workspace.Result, *report)) error {
	reports := ordered.Run(slices.Values(plan.Results), func(result workspace.Result, emit func(*report) bool) {
		reporting(emit, func(r *report) { work(result, r) })
	})
	for r := range reports {
		if err := a.print(r); err != nil {
			return err
		}
	}
	a.printLeftOut(walk.LeftOut)
	for _, path := range plan.Unchecked {
		fmt.Fprintf(a.stderr, "%s: types not checked, since the file is not part of this build\n", path)
	}
	return nil
}

// file prints or writes a result, and reports whether it could.
func (w *rewriteRun) file(result workspace.Result, r *report) bool {
	for _, skip := range result.Skipped {
		fmt.Fprintf(&r.stderr, "%s:%v: skipped: %v: %s\n", result.File.Name(), skip.Position, skip.Reason,
			workspace.Printable(skip.Detail))
		r.status = findings
		r.spill()
	}
	r.matches = result.Matches
	if result.Err != nil {
		r.stderr.WriteString(result.SyntaxErrors.First().Show(w.stderr.colour))
		r.refuse(result.File, whyNotRewritten(result))
		return false
	}
	put := r.diff
	if w.write {
		put = r.write
	}
	if !put(result.Change) {
		return false
	}
	r.rewritten = result.Rewritten
	if result.Change.New != result.Change.Old {
		r.files = 1
	}
	return true
}

func whyNotRewritten(result workspace.Result) error {
	switch l := result.File.Language; {
	case errors.Is(result.Err, rewrite.ErrBroken):
		return errors.New("not rewritten, because it has syntax errors")
	case errors.Is(result.Err, workspace.ErrNotStrict):
		return fmt.Errorf("not rewritten, because it would no longer be strict %s; --lang %s allows that",
			strings.ToUpper(l.Name()), l.Lenient.Name())
	default:
		return fmt.Errorf("not rewritten: %w", result.Err)
	}
}

func (w *rewriteRun) summarize() {
	verb, fileVerb := "to rewrite", "to change"
	if w.write {
		verb, fileVerb = "rewritten", "changed"
	}
	t := w.total
	fmt.Fprintf(w.stderr, "%s %s, %d skipped, %s %s\n",
		counted(t.rewritten, "match", "matches"), verb, t.matches-t.rewritten, counted(t.files, "file", "files"), fileVerb)
}
