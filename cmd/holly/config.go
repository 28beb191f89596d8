package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A configCommand is "holly json", "holly yaml" or "holly toml".
type configCommand struct {
	name     string
	language *workspace.Language // of standard input, and of a name such as .apprc
	format   func(*parser.Language) *config.Format
	example  string
}

var configCommands = []configCommand{
	{
		"json", lang.JSONC, jsonedit.Format,
		`  holly json get /compilerOptions/target tsconfig.json
  holly json set -w /compilerOptions/lib/- '"dom"' tsconfig.json
  holly json remove -w /scripts/prepare package.json`,
	},
	{
		"yaml", lang.YAML, func(*parser.Language) *config.Format { return yamledit.Format },
		`  holly yaml get --doc 1 --raw /metadata/name deploy.yaml
  holly yaml set -w --string /image/tag 1.10 values.yaml
  holly yaml remove -w /services/db/ports compose.yaml`,
	},
	{
		"toml", lang.TOML, func(*parser.Language) *config.Format { return tomledit.Format },
		`  holly toml get --raw /package/version Cargo.toml
  holly toml set -w /project/dependencies/- '"rich"' pyproject.toml
  holly toml remove -w /tool/black pyproject.toml`,
	},
}

// A configRun is one run of a subcommand, with its flags and operands.
type configRun struct {
	configCommand
	verb     configVerb
	operands []string // before the file
	path     string
	document int // or -1, if none is chosen

	write, asJSON, raw, isString bool
}

// A configVerb is a subcommand.
type configVerb struct {
	use, short string
	operands   int
	addFlags   func(*cobra.Command, *configRun)
	run        func(*configRun, *workspace.File, *config.Document) (configOutcome, error)
}

// A configOutcome is the text to print or write, and the comments that went with a
// replaced value.
type configOutcome struct {
	text    string
	dropped []red.Trivia
}

var configVerbs = []configVerb{
	{"get [--json | --raw] POINTER FILE", "Print a value as it is written", 1, addGetFlags, (*configRun).get},
	{
		"set [-w] [--string] POINTER VALUE FILE", "Replace or add a value, and any parents that it lacks",
		2, addSetFlags, (*configRun).set,
	},
	{
		"remove [-w] POINTER FILE", "Remove a member or an element, with its own comments",
		1, addWriteFlag, (*configRun).remove,
	},
}

func addGetFlags(cmd *cobra.Command, r *configRun) {
	cmd.Flags().BoolVar(&r.asJSON, "json", false, "print the decoded value, as JSON on one line")
	cmd.Flags().BoolVar(&r.raw, "raw", false, "print a string without quotes or escapes, and all else as --json does")
	cmd.MarkFlagsMutuallyExclusive("json", "raw")
}

func addSetFlags(cmd *cobra.Command, r *configRun) {
	addWriteFlag(cmd, r)
	cmd.Flags().BoolVar(&r.isString, "string", false, "take VALUE as a string, with no quotes or escapes")
}

func addWriteFlag(cmd *cobra.Command, r *configRun) {
	cmd.Flags().BoolVarP(&r.write, "write", "w", false, "write the file in place")
}

func (r *configRun) get(_ *workspace.File, doc *config.Document) (configOutcome, error) {
	v, err := doc.Get(r.operands[0])
	switch {
	case err != nil:
		return configOutcome{}, err
	case r.raw && !utf8.ValidString(v.Text):
		return configOutcome{}, errors.New("the string has half of a surrogate pair, which only --json can print")
	case r.raw && v.Kind != data.Null && !v.Kind.HasEntries():
		return configOutcome{text: v.Text + "\n"}, nil
	case r.raw || r.asJSON:
		text, err := v.MarshalJSON()
		return configOutcome{text: string(text) + "\n"}, err
	default:
		return configOutcome{text: strings.TrimSuffix(doc.Text(v), "\n") + "\n"}, nil
	}
}

func (r *configRun) set(f *workspace.File, doc *config.Document) (_ configOutcome, err error) {
	var value any = r.operands[1]
	if !r.isString {
		value, err = jsonedit.ParseValue(f.Language.Editing(), r.operands[1])
		if err != nil {
			return configOutcome{}, err
		}
	}
	result, err := doc.Edit(config.Set(r.operands[0], value))
	if err != nil {
		return configOutcome{}, err
	}
	text, err := syntax.Apply(f.Text, result.Edits...) // which is faster than to read the tree
	return configOutcome{text, doc.DroppedComments(result)}, err
}

func (r *configRun) remove(f *workspace.File, doc *config.Document) (configOutcome, error) {
	result, err := doc.Edit(config.Remove(r.operands[0]))
	if err != nil {
		return configOutcome{}, err
	}
	text, err := syntax.Apply(f.Text, result.Edits...)
	return configOutcome{text: text}, err
}

func (a *app) configCommand(c configCommand) *cobra.Command {
	short := "Read or change a value in a " + strings.ToUpper(c.name) + " file, keeping its comments and layout"
	cmd := &cobra.Command{
		Use:   c.name + " get|set|remove",
		Short: short,
		Long: short + `.

POINTER is a JSON Pointer, such as /servers/0/port. The step "-" appends to a list.
In a key, write "~" as "~0" and "/" as "~1". VALUE is JSON, so a string needs its
quotes, or --string. Without -w, the new text is printed.`,
		Example: c.example,
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("say what to do"))
		},
	}
	for _, verb := range configVerbs {
		cmd.AddCommand(a.configVerbCommand(&configRun{configCommand: c, verb: verb, document: -1}))
	}
	return cmd
}

func (a *app) configVerbCommand(r *configRun) *cobra.Command {
	cmd := &cobra.Command{Use: r.verb.use, Short: r.verb.short}
	a.addLanguageFlags(cmd)
	_ = cmd.Flags().MarkHidden("grammar") // the flag exists
	r.verb.addFlags(cmd, r)
	cmd.Flags().Func("doc", "take document `N` of a file that has several, counting from 0", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("it must be a number, counting from 0")
		}
		r.document = n
		return nil
	})
	// A value such as -1 is no flag, so flags are read before the operands, and
	// then again after them.
	cmd.Flags().SetInterspersed(false)
	cmd.Args = withUsage(r.readOperands)
	cmd.RunE = func(*cobra.Command, []string) error { return a.runConfig(r) }
	return cmd
}

func (r *configRun) readOperands(cmd *cobra.Command, args []string) error {
	count, flags := r.verb.operands, cmd.Flags()
	flags.SetInterspersed(true)
	if err := flags.Parse(append([]string{}, args[min(count, len(args)):]...)); err != nil {
		return err
	}
	if len(args) <= count || flags.NArg() != 1 {
		return fmt.Errorf("wrong number of arguments: it takes %d", count+1)
	}
	r.operands, r.path = args[:count], flags.Arg(0)
	if r.write && r.path == workspace.StdinPath {
		return errWriteStdin
	}
	return nil
}

func (a *app) runConfig(r *configRun) error {
	if a.workspace.Chosen == nil && a.workspace.Languages.ForFile(r.path) == nil {
		a.workspace.Chosen = r.language
	}
	f, err := a.workspace.Open(r.path)
	if err != nil {
		return err
	}
	if !f.Language.Editing().Description().SameKinds(r.language.Parser.Description()) {
		return fmt.Errorf("%s: its language is %s, not %s", f.Name(), f.Language.Name(), strings.ToUpper(r.name))
	}
	out, err := r.on(f)
	switch {
	case errors.Is(err, config.ErrPointer) || errors.Is(err, config.ErrValue):
		return err
	case errors.Is(err, config.ErrSeveral):
		return fmt.Errorf("%s: %w", f.Name(), err)
	case errors.Is(err, rewrite.ErrBroken) && mistakesOf(f).Len() > 0:
		a.reportErrors(mistakesOf(f))
	case err != nil:
		fmt.Fprintf(a.stderr, "holly: %s: %s\n", f.Name(), workspace.Printable(err.Error()))
		a.worsen(findings)
	case r.write:
		if err := files.Write(files.Change{Path: r.path, Old: f.Text, New: out.text}); err != nil {
			return withPathFirst(r.path, err)
		}
	default:
		fmt.Fprint(a.stdout, out.text)
	}
	for _, c := range out.dropped {
		fmt.Fprintf(a.stderr, "holly: %s: removed with the old value: %s\n", f.Name(), workspace.Printable(c.Text))
	}
	return nil
}

// mistakesOf returns those that keep a file from being read. A key that is defined twice is no syntax error.
func mistakesOf(f *workspace.File) workspace.Diagnostics {
	if f.Language.Lenient != nil {
		return f.SyntaxErrors()
	}
	return f.Check()
}

// on runs the verb on the chosen document of a file.
func (r *configRun) on(f *workspace.File) (configOutcome, error) {
	all, err := config.OpenAll(r.format(f.Language.Editing()), f.Root())
	switch {
	case err != nil:
		return configOutcome{}, err
	case r.document < 0 && len(all) > 1:
		return configOutcome{}, fmt.Errorf("%w; choose one of the %d with --doc, from 0 to %d",
			config.ErrSeveral, len(all), len(all)-1)
	case r.document >= len(all):
		return configOutcome{}, fmt.Errorf("--doc %d is %w: the file has %d, counted from 0",
			r.document, config.ErrOutOfRange, len(all))
	default:
		return r.verb.run(r, f, all[max(r.document, 0)])
	}
}
