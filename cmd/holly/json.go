package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A jsonVerb is a subcommand of "holly json". It is given the arguments before
// the file.
type jsonVerb struct {
	use, short string
	operands   int
	edits      bool
	run        func(lang *parser.Language, root red.Node, args []string) (jsonOutcome, error)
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

func jsonGet(_ *parser.Language, root red.Node, args []string) (jsonOutcome, error) {
	value, err := jsonedit.Get(root, args[0])
	return jsonOutcome{text: value.Text() + "\n"}, err
}

func jsonSet(lang *parser.Language, root red.Node, args []string) (jsonOutcome, error) {
	result, err := jsonedit.Set(lang, root, args[0], args[1])
	if err != nil {
		return jsonOutcome{}, err
	}
	out, kept := jsonOutcome{text: result.Root.FullText()}, map[string]int{}
	for c := range result.Root.Comments() {
		kept[c.Text]++
	}
	for c := range root.Comments() {
		if kept[c.Text]--; kept[c.Text] < 0 {
			out.dropped = append(out.dropped, c)
		}
	}
	return out, nil
}

func jsonRemove(lang *parser.Language, root red.Node, args []string) (jsonOutcome, error) {
	result, err := jsonedit.Remove(lang, root, args[0])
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
	s, write, path := &selector{lenient: true}, false, ""
	cmd := &cobra.Command{Use: verb.use, Short: verb.short}
	s.addFlags(cmd)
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
		if write && path == stdinPath {
			return errWriteStdin
		}
		return nil
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.runJSON(verb, s, args, path, write) }
	return cmd
}

func (a *app) runJSON(verb jsonVerb, s *selector, args []string, path string, write bool) error {
	if s.chosen == nil && languageOf(path) == nil { // standard input, or a name such as .babelrc
		s.chosen = languageNamed(json.JSONC.Name())
	}
	in, err := a.open(s, path)
	if err != nil {
		return err
	}
	if in.lang.family != "json" {
		return fmt.Errorf("%s: its language is %s, not JSON", in.name(), in.lang.Name())
	}
	root := in.parse()
	out, err := verb.run(in.lang.Language, root, args)
	switch {
	case errors.Is(err, jsonedit.ErrPointer) || errors.Is(err, jsonedit.ErrValue):
		return err
	case errors.Is(err, rewrite.ErrBroken):
		printDiagnostics(a.stderr, a.stderr.colour, in.name(), root, root.Diagnostics())
		a.worsen(findings)
	case err != nil:
		fmt.Fprintf(a.stderr, "holly: %s: %s\n", in.name(), printable(err.Error()))
		a.worsen(findings)
	case write:
		if err := files.Write(files.Change{Path: path, Old: in.text, New: out.text}); err != nil {
			return fileError(in.name(), err)
		}
	default:
		fmt.Fprint(a.stdout, out.text)
	}
	for _, c := range out.dropped {
		fmt.Fprintf(a.stderr, "holly: %s: removed with the old value: %s\n", in.name(), printable(c.Text))
	}
	return nil
}
