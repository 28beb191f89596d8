package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/workspace"
)

// A jsonVerb is a subcommand of "holly json". It is given the arguments before
// the file.
type jsonVerb struct {
	use, short string
	operands   int
	edits      bool
	run        func(f *workspace.File, args []string) (jsonOutcome, error)
}

// A jsonOutcome is the text to print or write, and the comments that went with a
// replaced value.
type jsonOutcome struct {
	text    string
	dropped []red.Trivia
}

var jsonVerbs = []jsonVerb{
	{"get POINTER FILE", "Print a value as it is written", 1, false, jsonGet},
	{"set [-w] POINTER VALUE FILE", "Replace or add a value, and any parents that it lacks", 2, true, jsonSet},
	{"remove [-w] POINTER FILE", "Remove a member or an element, with its own comments", 1, true, jsonRemove},
}

func jsonGet(f *workspace.File, args []string) (jsonOutcome, error) {
	value, err := jsonedit.Get(f.Root(), args[0])
	return jsonOutcome{text: value.Text() + "\n"}, err
}

func jsonSet(f *workspace.File, args []string) (jsonOutcome, error) {
	result, err := jsonedit.Set(f.Language.Editing(), f.Root(), args[0], args[1])
	if err != nil {
		return jsonOutcome{}, err
	}
	return jsonOutcome{result.Root.FullText(), f.CommentsMissingFrom(result.Root)}, nil
}

func jsonRemove(f *workspace.File, args []string) (jsonOutcome, error) {
	result, err := jsonedit.Remove(f.Language.Editing(), f.Root(), args[0])
	return jsonOutcome{text: result.Root.FullText()}, err
}

func (a *app) jsonCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "json get|set|remove",
		Short: "Read or change a value in a JSON file, keeping its comments and layout",
		Long: `Read or change a value in a JSON, JSONC or JSON5 file, keeping its comments and layout.

POINTER is a JSON Pointer, such as /compilerOptions/lib/0. The step "-" appends to
an array. In a key, write "~" as "~0" and "/" as "~1". VALUE is JSON, so a string
needs its quotes. Without -w, the new text is printed.`,
		Example: `  holly json get /compilerOptions/target tsconfig.json
  holly json set -w /compilerOptions/lib/- '"dom"' tsconfig.json
  holly json remove -w /scripts/prepare package.json`,
		Args: withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("say what to do"))
		},
	}
	for _, verb := range jsonVerbs {
		cmd.AddCommand(a.jsonVerbCommand(verb))
	}
	return cmd
}

func (a *app) jsonVerbCommand(verb jsonVerb) *cobra.Command {
	write, path := false, ""
	cmd := &cobra.Command{Use: verb.use, Short: verb.short}
	a.addLanguageFlags(cmd)
	_ = cmd.Flags().MarkHidden("grammar") // the flag exists
	if verb.edits {
		cmd.Flags().BoolVarP(&write, "write", "w", false, "write the file in place")
	}
	// A value such as -1 is no flag, so flags are read before the operands, and
	// then again after them.
	cmd.Flags().SetInterspersed(false)
	cmd.Args = withUsage(func(cmd *cobra.Command, args []string) error {
		cmd.Flags().SetInterspersed(true)
		if err := cmd.Flags().Parse(append([]string{}, args[min(verb.operands, len(args)):]...)); err != nil {
			return err
		}
		if path = cmd.Flags().Arg(0); len(args) <= verb.operands || cmd.Flags().NArg() != 1 {
			return fmt.Errorf("wrong number of arguments: it takes %d", verb.operands+1)
		}
		if write && path == workspace.StdinPath {
			return errWriteStdin
		}
		return nil
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.runJSON(verb, args, path, write) }
	return cmd
}

func (a *app) runJSON(verb jsonVerb, args []string, path string, write bool) error {
	// standard input, or a name such as .apprc
	if a.workspace.Chosen == nil && a.workspace.Languages.ForFile(path) == nil {
		a.workspace.Chosen = lang.JSONC
	}
	f, err := a.workspace.Open(path)
	if err != nil {
		return err
	}
	if f.Language.Family != lang.JSON.Family {
		return fmt.Errorf("%s: its language is %s, not JSON", f.Name(), f.Language.Name())
	}
	out, err := verb.run(f, args)
	switch {
	case errors.Is(err, jsonedit.ErrPointer) || errors.Is(err, jsonedit.ErrValue):
		return err
	case errors.Is(err, rewrite.ErrBroken):
		a.reportErrors(f.SyntaxErrors())
	case err != nil:
		fmt.Fprintf(a.stderr, "holly: %s: %s\n", f.Name(), workspace.Printable(err.Error()))
		a.worsen(findings)
	case write:
		if err := files.Write(files.Change{Path: path, Old: f.Text, New: out.text}); err != nil {
			return withPathFirst(path, err)
		}
	default:
		fmt.Fprint(a.stdout, out.text)
	}
	for _, c := range out.dropped {
		fmt.Fprintf(a.stderr, "holly: %s: removed with the old value: %s\n", f.Name(), workspace.Printable(c.Text))
	}
	return nil
}
