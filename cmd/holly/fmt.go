package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/format"
)

// A fmtRun is one run of "holly fmt".
type fmtRun struct {
	*app
	selector     selector
	style        style
	write, check bool
	stdinName    string
}

func (a *app) fmtCommand() *cobra.Command {
	f := &fmtRun{app: a, selector: selector{lenient: true}}
	cmd := &cobra.Command{
		Use:   "fmt [-w | --check] PATH...",
		Short: "Format files and folders",
		Long: `Format files and folders, and print the new text.

Indentation, width and line ends come from the flags, then from .editorconfig.
The defaults are 2 spaces, 80 columns and the line ends that the file has.
A file with syntax errors is reported and not changed. Go is left to gofmt.`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.prepare(paths); err != nil {
				return usageError(cmd, err)
			}
			return a.eachFile(&f.selector, paths, f.file)
		},
	}
	f.selector.addFlags(cmd)
	f.style.addFlags(cmd)
	cmd.Flags().BoolVarP(&f.write, "write", "w", false, "write each file in place")
	cmd.Flags().BoolVar(&f.check, "check", false, "list the files that would change, and exit with 1 if there are any")
	cmd.Flags().StringVar(&f.stdinName, "stdin-name", "", "the `path` that gives standard input its language and its .editorconfig; it need not exist")
	return cmd
}

func (f *fmtRun) prepare(paths []string) error {
	switch {
	case f.write && f.check:
		return errors.New("-w and --check exclude each other")
	case f.write && slices.Contains(paths, stdinPath):
		return errWriteStdin
	case f.stdinName != "" && !slices.Equal(paths, []string{stdinPath}):
		return errors.New(`--stdin-name takes "-" as the only path`)
	case isJSONLines(f.stdinName, "") && (f.selector.chosen == nil || f.selector.chosen.family == "json"):
		return fmt.Errorf("%s: %w", f.stdinName, errJSONLines)
	case f.stdinName != "" && f.selector.chosen == nil:
		if f.selector.chosen = languageOf(f.stdinName); f.selector.chosen == nil {
			return fmt.Errorf("%s: cannot tell the language from the name; give --lang", f.stdinName)
		}
	}
	return nil
}

// path returns the name that decides how an input is formatted. Standard input
// with none counts as a file of its language in the working folder.
func (f *fmtRun) path(in *input) string {
	switch {
	case in.path != stdinPath:
		return in.path
	case f.stdinName != "":
		return f.stdinName
	case len(f.selector.chosen.files) > 0:
		return strings.ReplaceAll(f.selector.chosen.files[0], "*", "stdin")
	default:
		return "stdin"
	}
}

func (f *fmtRun) file(in *input, r *report) {
	formatter, err := in.lang.formatter(f.path(in))
	if err != nil {
		if in.named {
			r.refuse(in, err)
		}
		return
	}
	options, err := f.style.options(f.path(in), format.Options{})
	if err != nil {
		r.fail(fmt.Errorf("%s: %w", in.name(), err))
		return
	}
	root := in.parse()
	if root.HasErrors() {
		printDiagnostics(&r.stderr, f.stderr.colour, in.name(), root, root.Diagnostics())
		r.refuse(in, errors.New("not formatted, because it has syntax errors"))
		return
	}
	switch text, err := formatter.Text(root, options); {
	case err != nil:
		r.refuse(in, err)
	case !f.write && !f.check:
		r.stdout.WriteString(text)
	case text == in.text:
	case f.check:
		fmt.Fprintln(&r.stdout, in.name())
		r.status = findings
	default:
		r.write(in, text)
	}
}
