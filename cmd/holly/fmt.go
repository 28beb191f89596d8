package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

// A fmtRun is one run of "holly fmt".
type fmtRun struct {
	*app
	style        workspace.Style
	write, check bool
}

func (a *app) fmtCommand() *cobra.Command {
	f := &fmtRun{app: a}
	cmd := &cobra.Command{
		Use:   "fmt [-w | --check] PATH...",
		Short: "Format files and folders",
		Long: `Format files and folders, and print the new text.

Indentation, width and line ends come from the flags, then from prettier's
settings, then from .editorconfig. What .prettierignore names is left alone.
The defaults are 2 spaces, 80 columns and the line ends that the file has.
A file with syntax errors is reported and not changed. Go is left to gofmt.`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.checkFlags(paths); err != nil {
				return usageError(cmd, err)
			}
			// Lock files would be counted as left out, though --all formats none.
			takes := func(l *workspace.Language) bool { return l.Formatter != nil || l.Generated == nil }
			return a.eachFile(a.workspace.Walk(paths...).Only(takes), f.file)
		},
	}
	a.addWalkFlags(cmd)
	cmd.Flags().Func("width", "the `columns` in a line", f.style.SetWidth)
	cmd.Flags().Func("indent", "the `spaces` in one level of indentation, or \"tab\"", f.style.SetIndent)
	cmd.Flags().Func("line-end", "the `end` of each line: lf, crlf or cr", f.style.SetLineEnd)
	cmd.Flags().BoolVarP(&f.write, "write", "w", false, "write each file in place")
	cmd.Flags().BoolVar(&f.check, "check", false, "list the files that would change, and exit with 1 if there are any")
	cmd.Flags().StringVar(&a.workspace.StdinName, "stdin-name", "",
		"the `path` that gives standard input its language and its settings; it need not exist")
	return cmd
}

func (f *fmtRun) checkFlags(paths []string) error {
	switch {
	case f.write && f.check:
		return errors.New("-w and --check exclude each other")
	case f.write && slices.Contains(paths, workspace.StdinPath):
		return errWriteStdin
	case f.workspace.StdinName != "" && !slices.Equal(paths, []string{workspace.StdinPath}):
		return errors.New(`--stdin-name takes "-" as the only path`)
	}
	return nil
}

func (f *fmtRun) file(file *workspace.File, r *report) {
	switch text, err := f.style.Format(file); {
	case errors.Is(err, workspace.ErrNoFormatter) && !file.Named:
	case errors.Is(err, workspace.ErrIgnored):
		if file.Named {
			r.warn(file, fmt.Errorf("not formatted: %w", err))
		}
		if file.Named && !f.write && !f.check {
			r.stdout.WriteString(file.Text) // an editor replaces its text with this
		}
	case errors.Is(err, workspace.ErrUnknownSettings):
		r.fail(fmt.Errorf("%s: %w; pass --width and --indent", file.Name(), err))
	case errors.Is(err, workspace.ErrNoFormatter), errors.Is(err, format.ErrRefused):
		r.refuse(file, err)
	case errors.Is(err, rewrite.ErrBroken):
		r.stderr.WriteString(file.SyntaxErrors().Show(f.stderr.colour))
		r.refuse(file, errors.New("not formatted, because it has syntax errors"))
	case err != nil:
		r.fail(fmt.Errorf("%s: %w", file.Name(), err))
	case !f.write && !f.check:
		r.stdout.WriteString(text)
	case text == file.Text:
	case f.check:
		fmt.Fprintln(&r.stdout, file.Name())
		r.status = findings
	default:
		r.write(files.Change{Path: file.Path, Old: file.Text, New: text})
	}
}
