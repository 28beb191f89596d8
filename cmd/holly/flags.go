package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

var errWriteStdin = errors.New("-w cannot write to standard input")

// addLanguageFlags gives cmd the flags that choose a language, which are read
// before it runs.
func (a *app) addLanguageFlags(cmd *cobra.Command) {
	names := a.workspace.Languages.Names()
	name := cmd.Flags().String("lang", "",
		"the language, in place of what the file's name says: "+strings.Join(names, ", "))
	// the flag exists
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	grammar := cmd.Flags().String("grammar", "", "a .holly file that defines the language")
	_ = cmd.MarkFlagFilename("grammar", "holly") // the flag exists
	cmd.MarkFlagsMutuallyExclusive("lang", "grammar")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		switch {
		case *name != "":
			if a.workspace.Chosen = a.workspace.Languages.Named(*name); a.workspace.Chosen == nil {
				err = fmt.Errorf("unknown language %q; the languages are %s", *name, strings.Join(names, ", "))
			}
		case *grammar == workspace.StdinPath:
			err = errors.New("--grammar takes a file, not standard input")
		case *grammar != "":
			a.workspace.Chosen, err = lang.Load(*grammar)
		}
		return err
	}
}

// addWalkFlags gives cmd the flags of a command that takes folders.
func (a *app) addWalkFlags(cmd *cobra.Command) {
	a.addLanguageFlags(cmd)
	cmd.Flags().BoolVar(&a.workspace.All, "all", false,
		"also take generated files, vendor, node_modules, testdata and the like")
	cmd.Flags().StringArrayVar(&a.workspace.Exclude, "exclude", nil,
		"leave out what this `pattern` matches, as in .gitignore; repeatable")
}

const patternHelp = `A pattern is code, in which $X stands for any node, $$$XS for any number of
elements of a list, and $_ and $$$ for the same with no name. A repeated name must
match equal code. Space and comments do not matter. Put it in single quotes, and
after "--" if it starts with a dash.

In Go, a qualifier means that package, whatever a file calls it. Languages in
which the pattern does not parse are passed over, and so are the files of a folder
that lack its words.`

// addSearchFlags gives cmd the flags that search and rewrite share.
func (a *app) addSearchFlags(cmd *cobra.Command, s *workspace.Search) {
	a.addWalkFlags(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Inside, "inside", nil,
		"match only inside a match of this `pattern`, or inside a kind of node such as FuncDecl")
	flags.StringArrayVar(&s.NotInside, "not-inside", nil,
		"match only outside of what --inside would mean by this `pattern`")
	flags.Func("where", "`NAME=REGEXP`: match only where the regular expression is found in the text of $NAME",
		func(text string) error {
			constraint, err := workspace.ParseConstraint(text)
			s.Where = append(s.Where, constraint)
			return err
		})
	flags.StringArrayVar(&s.Imports, "import", nil,
		"`[NAME=]PATH`: the Go package or Python module that a qualifier means; repeatable")
}

// withAdvice adds to an error the flag that would help.
func withAdvice(err error) error {
	switch {
	case errors.Is(err, workspace.ErrUnknownLanguage):
		return fmt.Errorf("%w; give --lang", err)
	case errors.Is(err, workspace.ErrTwoLanguages):
		return fmt.Errorf("%w, so nothing was changed; choose one with --lang", err)
	default:
		return err
	}
}
